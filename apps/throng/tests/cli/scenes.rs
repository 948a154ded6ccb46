//! A scene in place of a level, and `throng new`.

use crate::{Desk, HEIST, YARD};

#[test]
fn a_new_game_can_be_won_and_nothing_is_overwritten() {
    let desk = Desk::new();
    assert!(String::from_utf8(desk.run("new mine").stdout).unwrap().contains("throng play mine"));
    let report = desk.json("inspect mine/scene.toml");
    assert!(report["kind"] == "scene" && report["scene"]["has_goal"] == true, "{report}");
    desk.write(
        "win.script",
        "behavior script\n    layers\n        when threatened: strike\n        otherwise\n            \
                              run_to prize\n            use\n            run_to home\n",
    );
    assert_eq!(desk.json("simulate mine/scene.toml --script win.script --seconds 40")["outcome"], "won");

    std::fs::remove_file(desk.path("mine/scene.toml")).unwrap();
    desk.write("mine/level.map", "my own");
    desk.refuses("new mine", &["is there already"]);
    assert!(desk.read("mine/level.map") == b"my own" && !desk.path("mine/scene.toml").exists());
    desk.refuses("new yard.obj", &["yard.obj", "folder"]);
}

#[test]
fn reports_and_traces_cover_the_scenes_crowd_alone() {
    let desk = Desk::new();
    assert_eq!(desk.json("simulate heist.toml --seconds 0")["agents"], 12);
    assert_eq!(desk.json("simulate heist.toml --agents 3 --seconds 1 --trace trace.csv --trace-every 60")["agents"], 3);
    let trace = String::from_utf8(desk.read("trace.csv")).unwrap();
    let rows: Vec<_> = trace.lines().skip(1).map(|row| &row[..8]).collect();
    assert!(rows == ["1.0000,0", "1.0000,1", "1.0000,2"] && !trace.contains(",6.0000,"), "{trace}");

    desk.write("trips", "-8 0 6 8 0 6\n");
    let [in_the_scene, in_the_level] =
        ["heist.toml", "yard.obj"].map(|level| desk.json(&format!("simulate {level} --trips trips --seconds 1")));
    assert_eq!(in_the_scene["state_hash"], in_the_level["state_hash"]);
}

#[test]
fn a_scene_stands_for_its_level_with_its_scale_and_up_axis() {
    let desk = Desk::new();
    let z_up = YARD.lines().map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => format!("v {x} {} {y}\n", -z.parse::<f32>().unwrap()),
        _ => format!("{line}\n"),
    });
    desk.write("z.obj", z_up.collect::<String>());
    desk.write("large.toml", "level = { file = 'z.obj', scale = 2, up = 'z' }\n");
    let path = |level: &str| desk.json(&format!("path {level} --from -15,0,1 --to 15,0,1"));
    assert!(path("large.toml")["status"] == "complete" && path("large.toml") == path("z.obj --scale 2 --up z"));
    assert_eq!(path("large.toml --scale 3"), path("z.obj --scale 3 --up z"));
    assert_eq!(desk.json("inspect large.toml")["size"][0], 40.0);
    assert_eq!(desk.json("visible large.toml --from -15,1,9 --to 15,1,9")["visible"], true);

    desk.json("bake large.toml");
    desk.write("baked.toml", "level.file = 'large.throng'\n");
    assert_eq!(path("baked.toml"), path("large.toml"));
    desk.refuses("bake large.toml --export-geometry z.obj", &["z.obj", "the level itself"]);
}

#[test]
fn flags_for_the_level_and_the_characters_overrule_a_scene() {
    let desk = Desk::new();
    let hash = |flags| desk.json(&format!("simulate heist.toml --seconds 1 {flags}"))["state_hash"].clone();
    let usual = hash("");
    assert_eq!(hash("--scale 1"), usual);
    for flags in ["--scale 2", "--agent-radius 0.2", "--speed 2", "--walk Run"] {
        assert_ne!(hash(flags), usual, "{flags}");
    }
}

#[test]
fn a_mistake_is_named_with_its_file_its_line_and_the_nearest_name() {
    let desk = Desk::new();
    for (wrong, words) in [
        (HEIST.replace("title", "titel"), ["typo.toml:1", "`title`"]),
        (HEIST.replace("at = 'post'", "at = 'psot'"), ["typo.toml:7", "`post`"]),
        (HEIST.replace("yard.obj", "gone.obj"), ["typo.toml:2", "gone.obj"]),
    ] {
        desk.write("typo.toml", wrong);
        ["simulate", "inspect"].into_iter().for_each(|command| desk.refuses(&format!("{command} typo.toml"), &words));
    }
    desk.refuses("path gone.toml --from 0,0,0 --to 1,0,0", &["gone.toml", "can't be read"]);
}
