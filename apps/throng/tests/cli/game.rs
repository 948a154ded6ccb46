//! Scripts, replays and saves, and what is drawn of a game.

use crate::{Desk, HEIST, stderr};

#[test]
fn a_script_wins_and_its_recording_needs_no_other_flag() {
    let desk = Desk::new();
    let flags = "--seed 3 --tick-rate 30 --agents 7 --difficulty hard --seconds 8 --script theft.script";
    let played = desk.json(&format!("simulate heist.toml {flags} --record theft.replay"));
    assert!(played["outcome"] == "won" && played["ended_at"].as_u64() < Some(240), "{played}");

    let replayed = desk.json("simulate heist.toml --replay theft.replay --threads 1");
    for key in ["agents", "ticks", "state_hash", "outcome", "ended_at"] {
        assert_eq!(replayed[key], played[key], "{key}");
    }
    assert!(desk.json("simulate heist.toml --seconds 8")["outcome"].is_null());
}

#[test]
fn a_replay_of_other_content_says_so_and_where_it_first_differs() {
    let desk = Desk::new();
    desk.write("moved.toml", HEIST.replace("[-6, 0, -6]", "[-6, 0, 6]"));
    for (recorded, other) in [("heist.toml", "moved.toml"), ("yard.obj", "yard.obj --speed 2")] {
        let hash =
            desk.json(&format!("simulate {recorded} --agents 9 --seconds 2 --record run.replay"))["state_hash"].clone();
        let same = desk.run(&format!("simulate {recorded} --replay run.replay"));
        assert!(same.status.success() && same.stderr.is_empty(), "{}", stderr(&same));
        assert!(String::from_utf8(same.stdout).unwrap().contains(hash.as_str().unwrap()));

        let output = desk.run(&format!("simulate {other} --replay run.replay"));
        assert!(output.status.code() == Some(1) && output.stdout.starts_with(b"9 agents, 120 ticks"));
        assert!(
            ["other content", "after tick 60"].iter().all(|words| stderr(&output).contains(words)),
            "{}",
            stderr(&output)
        );
    }
}

#[test]
fn a_save_keeps_the_crown_and_two_loads_go_on_alike() {
    let desk = Desk::new();
    desk.write("home.script", "behavior script\n    run_to start\n");
    let saved = desk.json("simulate heist.toml --agents 4 --script theft.script --seconds 3 --save half.save");
    assert!(saved["outcome"].is_null());
    let [first, second] = [1, 3].map(|threads| {
        desk.json(&format!("simulate heist.toml --load half.save --script home.script --seconds 4 --threads {threads}"))
    });
    assert!(first["outcome"] == "won" && first["agents"] == 4 && first["state_hash"] == second["state_hash"]);
}

#[test]
fn files_that_are_not_what_they_should_be_are_refused() {
    let desk = Desk::new();
    desk.json("simulate heist.toml --seconds 1 --record run.replay --save run.save");
    desk.write("half.replay", &desk.read("run.replay")[..60]);
    desk.write("typo.script", "behavior script\n    run_to prise\n");
    for (flags, words) in [
        ("heist.toml --replay half.replay", ["half.replay", "as a replay"]),
        ("heist.toml --replay run.save", ["run.save", "as a replay"]),
        ("heist.toml --load run.replay", ["run.replay", "as a saved game"]),
        ("heist.toml --load gone.save", ["gone.save", "can't read"]),
        ("heist.toml --script typo.script", ["typo.script:2", "prize"]),
        ("heist.toml --record gone/run.replay", ["run.replay", "can't write"]),
        ("heist.toml --save gone/run.save", ["run.save", "can't write"]),
        ("heist.toml --agents 100000", ["heist.toml", "room for"]),
        ("yard.obj --difficulty hard", ["yard.obj", "--difficulty"]),
    ] {
        desk.refuses(&format!("simulate {flags}"), &words);
    }
    for flags in ["--difficulty fiendish", "--load run.save --record other.replay"] {
        assert_eq!(desk.run(&format!("simulate heist.toml {flags}")).status.code(), Some(2), "{flags}");
    }
}

/// The picture of a scene, and how many characters and things were drawn in it.
fn shoot(desk: &Desk, flags: &str) -> (image::RgbImage, u64) {
    let report = desk.json(&format!("play {flags} --size 120x90 --quality low --screenshot shot.png"));
    (image::open(desk.path("shot.png")).unwrap().into_rgb8(), report["drawn"]["characters"].as_u64().unwrap())
}

/// How many pixels have the green of the player's clothes, and their mean column and row.
fn player_in(picture: &image::RgbImage) -> (u32, [u32; 2]) {
    let is_green = |&(.., pixel): &(_, _, &image::Rgb<u8>)| pixel[1] / 2 > pixel[0].max(pixel[2]);
    let (count, x, y) =
        picture.enumerate_pixels().filter(is_green).fold((0, 0, 0), |it, (x, y, _)| (it.0 + 1, it.1 + x, it.2 + y));
    (count, [x, y].map(|sum| sum / count.max(1)))
}

#[test]
fn the_camera_follows_the_player_and_keeps_on_its_side_of_a_wall() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    let (in_the_open, [column, _]) =
        player_in(&shoot(&desk, "heist.toml --agents 0 --script theft.script --frames 70").0);
    assert!(in_the_open > 20 && (54..66).contains(&column), "{in_the_open} pixels round column {column}");

    // With its back to the pillar, from inside which it couldn't be seen.
    desk.write("backed.toml", HEIST.replace("[6, 0, 8]", "[4, 0, 0]").replace("[6, 0, -2]", "[9, 0, 0]"));
    let (backed, _) = player_in(&shoot(&desk, "backed.toml --agents 0").0);
    assert!(backed > 2 * in_the_open, "{backed} pixels, and {in_the_open} in the open");
}

#[test]
fn a_door_hides_a_room_until_it_is_opened_and_culling_changes_no_picture() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    desk.write("cells.map", cells());
    desk.write(
        "cells.toml",
        "level.file = 'cells.map'\nplaces = { beyond = [4, 0, 0] }\n\
         player = { at = 'start', toward = 'beyond' }\ngroup = [{ name = 'prisoner', at = 'beyond', speed = 0 }]\n",
    );
    desk.write("open.script", "behavior script\n    wait 0.2\n    open\n");
    let mut pictures = Vec::new();
    for (frames, is_shut) in [(2, true), (28, false), (60, false)] {
        let flags = format!("cells.toml --script open.script --frames {frames} --camera -4,1.5,0.3:4,1,0");
        let [(culled, few), (whole, all)] =
            ["all", "none"].map(|mode| shoot(&desk, &format!("{flags} --culling {mode}")));
        assert!(culled == whole && !pictures.contains(&culled), "after {frames} ticks");
        assert_eq!(all - few, u64::from(is_shut), "after {frames} ticks");
        pictures.push(culled);
    }
}

/// A Quake map of two sealed rooms, 6 m square, with a door between them at x = 0.
fn cells() -> String {
    let brush = |[x0, y0, z0, x1, y1, z1]: [i32; 6]| {
        let planes = [
            [[x0, 0, 0], [x0, 1, 0], [x0, 0, 1]],
            [[x1, 0, 0], [x1, 0, 1], [x1, 1, 0]],
            [[0, y0, 0], [0, y0, 1], [1, y0, 0]],
            [[0, y1, 0], [1, y1, 0], [0, y1, 1]],
            [[0, 0, z0], [1, 0, z0], [0, 1, z0]],
            [[0, 0, z1], [0, 1, z1], [1, 0, z1]],
        ];
        let face =
            |points: [[i32; 3]; 3]| points.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + "stone 0 0 0 1 1\n";
        format!("{{\n{}}}\n", planes.map(face).concat())
    };
    let walls = [
        [-208, -112, -16, 208, 112, 0],
        [-208, -112, 96, 208, 112, 112],
        [-208, -112, 0, -192, 112, 96],
        [192, -112, 0, 208, 112, 96],
        [-192, -112, 0, 192, -96, 96],
        [-192, 96, 0, 192, 112, 96],
        [-4, -96, 0, 4, -24, 96],
        [-4, 24, 0, 4, 96, 96],
    ];
    let (walls, door) = (walls.map(brush).concat(), brush([-2, -24, 0, 2, 24, 96]));
    format!(
        "{{\n\"classname\" \"worldspawn\"\n{walls}}}\n{{\n\"classname\" \"func_door\"\n{door}}}\n\
         {{\n\"classname\" \"info_player_start\"\n\"origin\" \"-40 0 24\"\n}}\n"
    )
}
