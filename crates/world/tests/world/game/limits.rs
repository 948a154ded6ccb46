//! Small files that ask for more than a game may have.

use std::fs::{self, File};

use throng_store::{Section, Writer};
use throng_world::game::{Game, GameSettings, Replay};
use throng_world::scene::Scene;

use super::{folder, load};

const LEVEL: &str = "level.file = 'level.map'\n";

#[track_caller]
fn assert_says<T>(result: Result<T, impl ToString>, words: &str) {
    let message = result.err().expect("it should be refused").to_string();
    assert!(message.contains(words), "{message}");
}

fn numbered(count: usize, line: &str) -> String {
    (0..count).map(|number| line.replace('#', &number.to_string())).collect()
}

#[test]
fn a_list_that_is_too_long_is_refused_at_its_line() {
    let cases = [
        (format!("behaviors = [{}]", numbered(257, "'#',\n")), 258, "256 behaviour files"),
        (format!("kinds = [{}]", numbered(257, "'#',\n")), 258, "256 kinds"),
        (numbered(257, "characters.#.file = 'a.glb'\n"), 101, "256 characters"),
        (format!("characters.a = {{ file = '', clips = [{}] }}", numbered(4097, "'#',")), 2, "4096 files of clips"),
        (format!("group = [{}]", numbered(4097, "{ name = '#' },\n")), 4098, "4096 groups"),
    ];
    for (text, line, limit) in cases {
        let words = format!("a.toml:{line}: this takes the scene past the limit of {limit}");
        assert_says(Scene::parse("a.toml", &format!("{LEVEL}{text}")), &words);
    }
    assert_says(Scene::parse("a.toml", &format!("{LEVEL}kinds = {}", "[".repeat(100_000))), "a.toml:2: ");
}

#[test]
fn what_stands_at_many_places_is_counted_for_each() {
    let places = numbered(200, "places.p# = [#, 0, 0]\n");
    let cases = [
        (format!("[[light]]\nat = [{}]", "'p*',".repeat(501)), "100000 uses of places"),
        ("[[light]]\nat = 'p*'\n".repeat(501), "100000 uses of places"),
        ("[[prop]]\nmodel = 'builtin:crate.glb'\nat = 'p*'\n".repeat(51), "10000 props"),
        ("[[prop]]\nmodel = 'builtin:crate.glb'\nat = 'p7'\n".repeat(65), "64 props in one cubic metre"),
        ("[[flock]]\nmodel = 'builtin:bird.glb'\nat = 'p*'\ncount = 501".to_owned(), "100000 animals"),
    ];
    for (tables, limit) in cases {
        let scene = format!("{LEVEL}{places}{tables}");
        assert_says(load(&folder(&[("scene.toml", &scene)])), &format!("past the limit of {limit}"));
    }
}

#[test]
fn all_groups_together_must_fit_the_level() {
    let scene = format!("{LEVEL}[player]\nat = 'home'\n[[group]]\nname = 'mob'\ncrowd = true\nat = 'square'");
    let setup = load(&folder(&[("scene.toml", &scene)])).unwrap();
    let start = |settings| Game::new(&setup, settings);
    assert_says(start(GameSettings::default().with_crowd(999_999)), "1000000 agents don't fit: there is room for 1");
    assert_says(start(GameSettings::default().with_crowd(1_000_001)), "at most 1000000 agents in the crowd");
    assert_says(start(GameSettings::default().with_players(257)), "at most 256 players");

    let scene = format!("{LEVEL}{}", numbered(100, "[[group]]\nname = '#'\ncount = 500\n"));
    let setup = load(&folder(&[("scene.toml", &scene)])).unwrap();
    assert_says(Game::new(&setup, GameSettings::default()), "agents don't fit: there is room for 1");
}

#[test]
fn a_file_that_a_scene_names_is_measured_before_it_is_read() {
    let scene = |level: &str| format!("behaviors = ['people.behavior']\nlevel.file = '{level}'");
    for (level, long, limit) in [("level.map", "people.behavior", 4_194_304), ("a.throng", "a.throng", 4_000_000_000)] {
        let folder = folder(&[("scene.toml", &scene(level))]);
        let path = folder.path().join(long);
        File::create(&path).unwrap().set_len(limit + 1).unwrap();
        assert_says(load(&folder), &format!("bytes is past the limit of {limit}"));
        fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
        assert_says(load(&folder), "it is a folder");
    }
}

#[test]
fn a_short_replay_cannot_ask_for_years_of_play() {
    let (settings, nothing) = ((0_u64, 60_u32, 1_u8, 1_u32, None::<u32>), Vec::<u8>::new());
    let lasting = |ticks: u64| {
        let record = ("scene.toml", 0_u64, 1_u32, settings, ticks, &nothing, &nothing);
        Replay::from_bytes(&Writer::new().add(Section::new(*b"RPLY", 1), &record).unwrap().finish())
    };
    assert_eq!(lasting(59).unwrap().ticks(), 59);
    assert_says(lasting(1 << 40), "past the limit of 60 ticks for each state hash");
}
