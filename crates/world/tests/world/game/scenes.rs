//! Scene files as people write them, mistakes and all.

use std::fs;

use throng_jobs::Jobs;
use throng_world::game::{Difficulty, GameSettings, Loading, Outcome, Script, Setup};
use throng_world::mind::{Deed, Status};
use throng_world::scene::{Scene, TEMPLATE};

use super::{Session, folder, load};

const SCENE: &str = TEMPLATE[0].1;
const RAID: &str = "behavior script\n  layers\n    when threatened: strike\n    otherwise\n      run_to prize\n      use\n      run_to home";

#[test]
fn the_template_can_be_won_in_its_own_level_and_in_one_with_no_named_points() {
    let corridor = "v 0 0 0\nv 0 0 40\nv 6 0 40\nv 6 0 0\nv 30 0 40\nv 30 0 34\nv 6 0 34\nf 1 2 3 4\nf 7 3 5 6";
    let elsewhere = SCENE.replace("level.map", "corridor.obj");
    for scene in [SCENE, &elsewhere] {
        let setup = load(&folder(&[("scene.toml", scene), ("corridor.obj", corridor)])).unwrap();
        let mut session = Session::new(&setup, GameSettings::default().with_difficulty(Difficulty::Easy));
        session.follow(RAID);
        session.until(90.0, |game| game.outcome().is_some());
        assert_eq!(session.game.outcome(), Some(Outcome::Won));
    }
}

#[test]
fn a_mistake_gives_its_file_its_line_and_the_nearest_name() {
    let mistakes = [
        ("count = 30", "cuont = 30", "did you mean `count`?"),
        ("count = 30", "count = -3", "from 0 to 1000000"),
        ("count = 30", "count = 2.5", "whole number"),
        ("count = 30", "count = \"many\"", "not a string"),
        ("count = 30", "count = ", ""),
        ("sight = 15", "sight = nan", "not NaN"),
        ("[lose]", "[loose]", "did you mean `lose`?"),
        ("at = \"post_1\"", "at = \"psot_1\"", "did you mean `post_1`?"),
        ("at = \"post_1\"", "at = \"gate_*\"", "there is no place `gate_*`"),
        ("at = \"post_1\"", "at = [0, 90, 0]", "nobody can stand"),
        ("at = \"post_1\"", "at = [1, 2]", "a place is needed"),
        ("at = \"post_1\"", "at = [[0, 0, 5], \"psot_1\"]", "did you mean `post_1`?"),
        ("at = \"prize\"", "at = [[0, 0, 5], [0, 0, 6]]", "one place is needed here, not 2"),
        ("at = \"square\"", "at = \"home\"", "inside this prop"),
        ("behavior = \"guard\"", "behavior = \"gaurd\"", "did you mean `guard`?"),
        ("senses = \"guard\"", "senses = \"guards\"", "did you mean `guard`?"),
        ("kind = \"thief\"", "kind = \"theif\"", "did you mean `thief`?"),
        ("carrying = \"crown\"", "carrying = \"crow\"", "did you mean `crown`?"),
        ("character = \"guard\"", "character = \"Guard\"", "did you mean `guard`?"),
        ("name = \"villager\"", "name = \"guard\"", "has this name already"),
        ("builtin:crate.glb", "builtin:crates.glb", "did you mean `builtin:crate.glb`?"),
        ("builtin:crate.glb", "barrel.glb", "barrel.glb"),
        ("\"level.map\"", "\"levels\\level.map\"", "single quotes"),
        ("\"level.map\"", "\"maps\\new.map\"", "single quotes"),
        ("\"level.map\"", "\"nowhere.map\"", "nowhere.map"),
        ("[\"people.behavior\"]", "[\"poeple.behavior\"]", "can't read"),
    ];
    for (right, wrong, advice) in mistakes {
        let line = SCENE[..SCENE.find(right).unwrap()].lines().count()
            + usize::from(SCENE[..SCENE.find(right).unwrap()].ends_with('\n'));
        let error = load(&folder(&[("scene.toml", &SCENE.replacen(right, wrong, 1))])).unwrap_err().to_string();
        assert!(error.contains(&format!("scene.toml:{line}: ")) && error.contains(advice), "{wrong}: {error}");
    }
    let error = load(&folder(&[("people.behavior", "behavior guard\n  patrol post_3")])).unwrap_err().to_string();
    assert!(error.contains("people.behavior:2: ") && error.contains("did you mean `post_1`?"), "{error}");
}

#[test]
fn a_table_that_could_not_work_is_refused() {
    let tables = [
        ("[[pickup]]\nname = 'crown'\nmodel = 'builtin:crown.glb'\nat = 'square'", "another pickup has this name"),
        ("[[group]]\nname = 'gang'\nmarch = { route = 'square' }", "to march, it needs a `behavior`"),
        ("[captain]\ndefends = 'post_*'\nfrom = 'home'\ngroup = 'guard'\ncommands = 'guard'", "one place is needed"),
        ("[captain]\nfrom = 'post_*'\ndefends = 'home'\ngroup = 'guard'\ncommands = 'guard'", "one place is needed"),
    ];
    for (table, advice) in tables {
        let error = load(&folder(&[("scene.toml", &format!("{SCENE}{table}"))])).unwrap_err().to_string();
        assert!(error.contains(&format!("scene.toml:{}: {advice}", SCENE.lines().count() + 2)), "{error}");
    }
}

#[test]
fn a_script_says_whether_it_ended_by_failing() {
    let setup = load(&folder(&[])).unwrap();
    // No door is in reach of the start.
    for (step, fails) in [("jump", false), ("open", true)] {
        let mut session = Session::new(&setup, GameSettings::default());
        session.follow(&format!("behavior script: {step}"));
        session.wait(0.5);
        let script = session.script.unwrap();
        assert_eq!((script.has_ended(), script.has_failed()), (true, fails), "{step}");
    }
}

#[test]
fn a_scene_saved_on_windows_is_the_same_scene() {
    let scene = SCENE.replace("\"level.map\"", r"'parts\level.map'");
    let scene = scene.replace("\"people.behavior\"", r"'.\parts\people.behavior'");
    let files = [("scene.toml", &*scene), ("parts/people.behavior", TEMPLATE[1].1), ("parts/level.map", TEMPLATE[2].1)];
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    let saved_as = |encode: &dyn Fn(&str) -> Vec<u8>| {
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), encode(text)).unwrap());
        load(&folder).unwrap()
    };
    let clean = saved_as(&|text| text.into());
    assert!(clean.files().contains(&folder.path().join("parts/level.map")));

    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(saved_as(&|text| windows(text).into()).provenance(), clean.provenance());
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = saved_as(&|text| windows(text).encode_utf16().flat_map(unit).collect());
        assert_eq!(utf16.provenance(), clean.provenance());
    }
    assert!(Script::parse(&clean, 0, "raid.script", &windows(RAID)).is_ok());
}

#[test]
fn a_scene_can_use_a_programs_own_leaves() {
    let folder = folder(&[("people.behavior", "behavior guard: salute\nbehavior villager: wander")]);
    let loading = Loading::default().with_words(|words, _| {
        words.with_action("salute", |_| Ok(Deed::new(|mind, _| Ok(mind.set_note(0, 7.0).map(|()| Status::Running)?))))
    });
    let setup = Setup::load(&Scene::open(folder.path().join("scene.toml")).unwrap(), loading, &Jobs::serial()).unwrap();
    let mut session = Session::new(&setup, GameSettings::default());
    session.wait(0.2);
    assert_eq!(session.game.world().notes(session.game.world().crowd().ids()[1]).unwrap()[0], 7.0);
}
