//! Scenes, and the scripts, replays and saves of their games. All are in the level of `throng new`.

use std::fs;
use std::sync::LazyLock;

use throng_bake::Agent;
use throng_jobs::Jobs;
use throng_math::Vector3;
use throng_model::Level;
use throng_nav::NavMesh;
use throng_world::game::{Difficulty, Game, GameSettings, Input, Loading, Move, Replay, Save, Script, Setup};
use throng_world::scene::{Scene, TEMPLATE};

use super::levels;
use crate::{Verdict, packing, usage};

const SCENE: &str = include_str!("../../seeds/yard.toml");
const BEHAVIORS: &str = include_str!("../../seeds/yard.behavior");
const CAPTAIN: &str = "[captain]\ngroup = 'guard'\ncommands = 'gang'\ndefends = 'prize'\nfrom = 'home'\nwithin = 45\n";
const SCRIPT: &str = "behavior script
    parallel any
        retry: repeat: when threatened and not is_open door: cooldown 1.5s: strike
        sequence
            use
            throw_at square
            time_limit 0.3s: run_to post_1
            jump
            shove
            sneak_to home
            open
";

/// A larger count is not wrong, only slow.
const MOST_PEOPLE: u32 = 100;
const TICK_RATE: u32 = 10;
const TICKS: u64 = 12;

static YARD: LazyLock<(Level, NavMesh)> = LazyLock::new(|| {
    let (name, text) = TEMPLATE[2];
    let level = levels::import(name, text.as_bytes(), &[]).unwrap();
    let navmesh = usage::coarse_navmesh(&level, Agent::default()).unwrap();
    (level, navmesh)
});

static SETUP: LazyLock<Setup> = LazyLock::new(|| load(SCENE.as_bytes(), BEHAVIORS.as_bytes()).unwrap());

fn load(scene: &[u8], behaviors: &[u8]) -> Result<Setup, Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir().expect("there is a place for temporary files");
    fs::write(folder.path().join("people.behavior"), behaviors).expect("the folder is ours");
    let scene = Scene::parse(folder.path().join("scene.toml"), &throng_import::decode_text(scene))?;
    if scene.files().iter().any(|file| file.parent() != Some(folder.path())) {
        return Err("it names a file outside its folder".into());
    }
    let (level, navmesh) = YARD.clone();
    let loading = Loading::default().with_level(level, navmesh).with_cast(vec![usage::STAND_IN.clone()]);
    Ok(Setup::load(&scene, loading, &Jobs::serial())?)
}

fn settings() -> GameSettings {
    GameSettings::default().with_tick_rate(TICK_RATE)
}

/// A scene and its behaviours.
pub(crate) fn scene(input: &[u8]) -> Verdict {
    let [scene, behaviors] = packing::first_parts(input);
    let (setup, text) = (load(scene, behaviors)?, throng_import::decode_text(scene));
    let counts = text.lines().filter_map(|line| line.strip_prefix("count = ")?.trim().parse::<f32>().ok());
    if counts.sum::<f32>() <= MOST_PEOPLE as f32 {
        usage::game(Game::new(&setup, settings())?);
    }
    Ok(())
}

pub(crate) fn scene_seeds() -> Vec<Vec<u8>> {
    [[SCENE, BEHAVIORS], [&format!("{SCENE}{CAPTAIN}"), BEHAVIORS], [TEMPLATE[0].1, TEMPLATE[1].1]]
        .map(|parts| packing::join(&parts))
        .into()
}

pub(crate) fn script(input: &[u8]) -> Verdict {
    follow(Script::parse(&SETUP, 0, "a.script", &throng_import::decode_text(input))?, &[]);
    Ok(())
}

pub(crate) fn script_seeds() -> Vec<Vec<u8>> {
    vec![SCRIPT.into()]
}

/// A game that has begun with some inputs and then followed a script, and its replay.
fn follow(mut script: Script, first: &[Input]) -> (Game, Replay) {
    let (mut game, mut inputs) = (Game::new(&SETUP, settings()).unwrap(), first.to_vec());
    let mut replay = Replay::new(SETUP.provenance().clone(), settings());
    for _ in 0..TICKS {
        script.play(&game, &mut inputs);
        game.tick(&inputs, &Jobs::serial());
        replay.record(&inputs, || game.state_hash());
        inputs.clear();
    }
    replay.finish(game.state_hash());
    (game, replay)
}

fn played(first: &[Input]) -> (Game, Replay) {
    follow(Script::parse(&SETUP, 0, "a.script", SCRIPT).unwrap(), first)
}

pub(crate) fn replay(input: &[u8]) -> Verdict {
    let replay = Replay::from_bytes(&packing::seal(input))?;
    let mut game = Game::new(&SETUP, replay.settings())?;
    for tick in 0..replay.ticks().min(TICKS) {
        game.tick(replay.inputs(tick), &Jobs::serial());
        _ = replay.check(tick + 1, || game.state_hash());
    }
    Ok(())
}

pub(crate) fn replay_seeds() -> Vec<Vec<u8>> {
    let throw = Input::Player(0, Move::Throw(Vector3::new(0.5, 0.1, -1.0)));
    let (_, replay) = played(&[Input::Restart(Difficulty::Hard), Input::Crowd(5), throw]);
    vec![packing::unseal(&replay.to_bytes())]
}

pub(crate) fn save(input: &[u8]) -> Verdict {
    usage::game(Game::load(&SETUP, &Save::from_bytes(&packing::seal(input))?)?);
    Ok(())
}

/// One is of another scene, as after an edit.
pub(crate) fn save_seeds() -> Vec<Vec<u8>> {
    let (game, _) = played(&[Input::Player(0, Move::Strike)]);
    let older = include_bytes!("../../seeds/older.save");
    vec![packing::unseal(&game.save().to_bytes()), packing::unseal(older)]
}
