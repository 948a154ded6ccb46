//! Games from scenes: the built-in castle, and small ones in the yard that `throng new` writes.
//!
//! The yard is 28 m by 44 m. A wall crosses it from z = -4 to -4.5, with a door in the middle and a stretch 1.25 m high
//! from x = 10 on.

mod castle;
mod costs;
mod limits;
mod people;
mod player;
mod scenes;
mod storage;
mod version_1;

use std::fs;

use tempfile::TempDir;
use throng_jobs::Jobs;
use throng_math::{Point3, Vector2};
use throng_world::Event;
use throng_world::game::{Game, GameEvent, GameSettings, Input, Loading, Move, Pace, Script, Setup};
use throng_world::scene::{Scene, SceneError, TEMPLATE};

const HEAD: &str =
    "behaviors = ['people.behavior', 'more.behavior']\nkinds = ['thief', 'fallen']\n[level]\nfile = 'level.map'\n";

/// The template's files, with others beside them or in their place.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    TEMPLATE.iter().chain(files).for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn load(folder: &TempDir) -> Result<Setup, SceneError> {
    Setup::load(&Scene::open(folder.path().join("scene.toml"))?, Loading::default(), &Jobs::serial())
}

/// A game in the yard, with a player at a place who faces the wall, and some more tables and behaviours.
fn yard(x: f32, z: f32, tables: &str, behaviors: &str) -> Session {
    let scene = format!("{HEAD}[player]\nat = [{x}, 0, {z}]\ntoward = [{x}, 0, -30]\nkind = 'thief'\n{tables}");
    let setup = load(&folder(&[("scene.toml", &scene), ("more.behavior", behaviors)])).unwrap();
    Session::new(&setup, GameSettings::default())
}

/// A game, and all that has happened in it.
struct Session {
    game: Game,
    events: Vec<GameEvent>,
    script: Option<Script>,
}

impl Session {
    fn new(setup: &Setup, settings: GameSettings) -> Self {
        Self { game: Game::new(setup, settings).unwrap(), events: Vec::new(), script: None }
    }

    fn follow(&mut self, script: &str) {
        self.script = Some(Script::parse(self.game.setup(), 0, "test.script", script).unwrap());
    }

    fn tick(&mut self, inputs: &[Input]) {
        let mut inputs = inputs.to_vec();
        self.script.iter_mut().for_each(|script| script.play(&self.game, &mut inputs));
        let events = self.game.tick(&inputs, &Jobs::serial());
        let is_fault = |it: &&GameEvent| matches!(it, GameEvent::Refused { .. } | GameEvent::World(Event::Faulted(..)));
        assert_eq!(events.iter().find(is_fault), None);
        self.events.extend_from_slice(events);
    }

    fn make(&mut self, action: Move) {
        self.tick(&[Input::Player(0, action)]);
    }

    fn go(&mut self, x: f32, z: f32, pace: Pace) {
        self.make(Move::Go(Vector2::new(x, z), pace));
    }

    /// The seconds until something holds, if it does within some.
    fn until(&mut self, seconds: f32, mut holds: impl FnMut(&Game) -> bool) -> Option<f32> {
        let rate = self.game.settings().tick_rate as f32;
        let ticks = (0..(seconds * rate) as u32).position(|_| {
            self.tick(&[]);
            holds(&self.game)
        });
        ticks.map(|ticks| (ticks + 1) as f32 / rate)
    }

    fn wait(&mut self, seconds: f32) {
        self.until(seconds, |_| false);
    }

    fn feet(&self, index: usize) -> Point3<f32> {
        feet(&self.game, index)
    }

    fn count(&self, is: impl Fn(&GameEvent) -> bool) -> usize {
        self.events.iter().filter(|event| is(event)).count()
    }
}

fn feet(game: &Game, index: usize) -> Point3<f32> {
    game.world().crowd().positions()[index]
}

fn is_down(game: &Game, index: usize) -> bool {
    game.world().is_down(game.world().crowd().ids()[index])
}

fn suspicion(game: &Game, index: usize, kind: u8) -> f32 {
    game.world().beliefs(game.world().crowd().ids()[index]).unwrap().about(kind).map_or(0.0, |belief| belief.suspicion)
}

/// The indices of a group's agents.
fn members(game: &Game, group: &str) -> Vec<usize> {
    (0..game.world().crowd().len()).filter(|&index| game.group_of(index).is_some_and(|it| it.name == group)).collect()
}
