use throng_math::setters;

use crate::scene::tables::{self, Difficulties};
use crate::scene::values::or;

/// How hard a game is. The scene says what each means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Slow guards, and more health.
    Easy,
    /// The scene as it is written.
    #[default]
    Normal,
    /// Keen guards, and less health.
    Hard,
}

impl Difficulty {
    /// All three, the easiest first. `difficulty as usize` is its index here.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// What a game starts with, besides its scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameSettings {
    /// Fixes all randomness.
    pub seed: u64,
    /// Ticks in a second, in `1..=1000`. The default is 60.
    pub tick_rate: u32,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// How many play, up to 256. The default is 1. A scene with no player has none.
    pub players: u32,
    /// The size of the scene's crowd, up to a million. The default is the scene's own.
    pub crowd: Option<u32>,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self { seed: 0, tick_rate: 60, difficulty: Difficulty::Normal, players: 1, crowd: None }
    }
}

impl GameSettings {
    setters! {
        with_seed: seed: u64,
        with_tick_rate: tick_rate: u32,
        with_difficulty: difficulty: Difficulty,
        with_players: players: u32,
    }

    /// Sets [`crowd`](Self::crowd).
    #[must_use]
    pub fn with_crowd(self, crowd: u32) -> Self {
        Self { crowd: Some(crowd), ..self }
    }
}

/// What one difficulty means.
#[derive(Clone, Copy, Debug)]
pub(super) struct Odds {
    /// The blows that end a player.
    pub(super) health: u32,
    /// Multiplies the vigilance of all but the crowd, as the next does their reaction times.
    pub(super) vigilance: f32,
    pub(super) slowness: f32,
    /// The chance that a guard's blow lands.
    pub(super) swordplay: f32,
    /// An archer's skill.
    pub(super) archery: f32,
}

const USUAL_ODDS: [Odds; 3] = [
    Odds { health: 6, vigilance: 0.6, slowness: 1.6, swordplay: 0.4, archery: 0.1 },
    Odds { health: 4, vigilance: 1.0, slowness: 1.0, swordplay: 0.7, archery: 0.5 },
    Odds { health: 2, vigilance: 1.6, slowness: 0.6, swordplay: 0.9, archery: 0.9 },
];

impl Odds {
    pub(super) fn read(written: Option<&Difficulties>) -> [Self; 3] {
        let tables = written.map_or([None; 3], |it| [&it.easy, &it.normal, &it.hard].map(Option::as_ref));
        std::array::from_fn(|index| {
            tables[index].map_or(USUAL_ODDS[index], |table| USUAL_ODDS[index].changed_by(table))
        })
    }

    fn changed_by(self, table: &tables::Difficulty) -> Self {
        Self {
            health: table.health.map_or(self.health, |count| count.0),
            vigilance: or(table.vigilance, self.vigilance),
            slowness: or(table.slowness, self.slowness),
            swordplay: or(table.swordplay, self.swordplay),
            archery: or(table.archery, self.archery),
        }
    }
}
