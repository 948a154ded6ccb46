//! Scene files as people write them, mistakes and all.

use std::fs;

use throng_jobs::Jobs;
use throng_math::Rng;
use throng_world::game::{Difficulty, Game, GameSettings, Loading, Outcome, Setup};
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
    let (clean, folder) = (load(&folder(&[])).unwrap(), folder(&[]));
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    fs::write(folder.path().join("people.behavior"), windows(TEMPLATE[1].1)).unwrap();
    let utf16: Vec<u8> = windows(SCENE).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows(SCENE).into_bytes(), utf16] {
        fs::write(folder.path().join("scene.toml"), bytes).unwrap();
        assert_eq!(load(&folder).unwrap().provenance(), clean.provenance());
    }
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::rename(folder.path().join("level.map"), folder.path().join("maps/level.map")).unwrap();
    fs::write(folder.path().join("scene.toml"), SCENE.replace("\"level.map\"", r"'maps\level.map'")).unwrap();
    assert!(load(&folder).unwrap().files().contains(&folder.path().join("maps/level.map")));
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

#[test]
fn a_mangled_scene_is_refused_or_plays_and_never_panics() {
    let (folder, mut rng, mut played) = (folder(&[]), Rng::new(1), 0);
    let values = ["0", "1", "0.001", "30", "-1", "[]", "\"home\"", "[0, 0, 0]", "true", "[\"home\", \"prize\"]"];
    let lines: Vec<_> = SCENE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    for _ in 0..60 {
        let (mut lines, line) =
            (lines.iter().map(ToString::to_string).collect::<Vec<_>>(), rng.below(lines.len() as u32) as usize);
        lines[line] = match lines[line].split_once('=') {
            Some((key, _)) if rng.chance(0.7) => format!("{key}= {}", values[rng.below(values.len() as u32) as usize]),
            _ => String::new(),
        };
        fs::write(folder.path().join("scene.toml"), lines.join("\n")).unwrap();
        if let Ok(Ok(mut game)) = load(&folder).map(|setup| Game::new(&setup, GameSettings::default())) {
            (0..30).for_each(|_| _ = game.tick(&[], &Jobs::serial()));
            played += 1;
        }
    }
    assert!((10..55).contains(&played), "{played}");
}
