//! What the first release stored. These files are never edited or written again.

use std::fs;
use std::path::{Path, PathBuf};

use throng_jobs::Jobs;
use throng_world::game::{Difficulty, Game, GameSettings, Loading, Replay, SIMULATION_REVISION, Save, Setup};
use throng_world::scene::Scene;

use super::{Session, feet, members};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/world/game/version-1").join(name)
}

fn setup() -> Setup {
    Setup::load(&Scene::open(path("scene.toml")).unwrap(), Loading::default(), &Jobs::serial()).unwrap()
}

#[test]
fn its_scene_behaviours_and_script_play() {
    let mut session = Session::new(&setup(), GameSettings::default().with_difficulty(Difficulty::Easy));
    let sizes = ["guard", "captain", "band", "villager"].map(|group| members(&session.game, group).len());
    assert_eq!((sizes, session.game.players()[0].full_health), ([2, 1, 3, 10], 9));
    let (player, nobody) = (0, session.game.world().crowd().len());
    assert_eq!([player, nobody].map(|index| session.game.tint_of(index)), [Some([0.02, 0.16, 0.06]), None]);
    session.follow(&fs::read_to_string(path("raid.script")).unwrap());
    assert!(session.until(60.0, |game| game.carried(0).eq(["crown"])).is_some());

    assert!(Scene::open(path("drawbridge.toml")).is_ok());
}

#[test]
fn its_save_goes_on_with_the_crown() {
    let game = Game::load(&setup(), &Save::from_bytes(&fs::read(path("raid.save")).unwrap()).unwrap()).unwrap();
    assert_eq!((game.ticks(), game.settings().difficulty, game.crowd_size()), (840, Difficulty::Easy, 10));
    assert!(game.carried(0).eq(["crown"]) && feet(&game, 0).z < -10.0);
}

#[test]
fn its_replay_plays_and_differs_only_if_the_revision_does() {
    let replay = Replay::from_bytes(&fs::read(path("raid.replay")).unwrap()).unwrap();
    assert_eq!((replay.ticks(), replay.settings().seed, replay.revision()), (840, 9, 1));
    let mut game = Game::new(&setup(), replay.settings()).unwrap();
    for tick in 0..replay.ticks() {
        game.tick(replay.inputs(tick), &Jobs::serial());
        let outcome = replay.check(tick + 1, || game.state_hash());
        assert!(outcome.is_ok() || SIMULATION_REVISION != replay.revision(), "{outcome:?}: raise the revision");
    }
}
