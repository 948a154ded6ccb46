//! What a save holds. An agent is named by its place among all the record's agents, in order.

use serde::{Deserialize, Serialize};

use super::LoadError;
use crate::game::{Difficulty, GameSettings};

/// More ticks than a game can have had, and few enough to count on from.
const MOST_TICKS: u64 = 1 << 39;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) name: String,
    pub(super) fingerprint: u64,
    pub(super) settings: SettingsRecord,
    /// The size that the scene gave its crowd.
    pub(super) crowd_count: u32,
    /// In all, and since the last restart.
    pub(super) ticks: [u64; 2],
    pub(super) has_won: Option<bool>,
    pub(super) health: Vec<u32>,
    /// The players are first, with no name.
    pub(super) groups: Vec<GroupRecord>,
    /// Each with whether it is open.
    pub(super) doors: Vec<(String, bool)>,
    /// Those that are carried, each with its player.
    pub(super) pickups: Vec<(String, u32)>,
    /// The first place of each, and whether it has fired.
    pub(super) triggers: Vec<([f32; 3], bool)>,
    /// A place and a quaternion.
    pub(super) props: Vec<([f32; 3], [f32; 4])>,
    /// A place and a heading.
    pub(super) herds: Vec<Vec<([f32; 3], f32)>>,
    /// Whether it is a fall, its place and its strength.
    pub(super) marks: Vec<(bool, [f32; 3], f32)>,
    pub(super) deeds: Vec<DeedRecord>,
    /// Where it hangs, what it says, and the seconds that it has left.
    pub(super) notices: Vec<([f32; 3], ReportRecord, f32)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::game) struct SettingsRecord {
    seed: u64,
    tick_rate: u32,
    difficulty: u8,
    players: u32,
    crowd: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct GroupRecord {
    pub(super) name: Option<String>,
    pub(super) waypoint: u32,
    pub(super) members: Vec<AgentRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct AgentRecord {
    pub(super) position: [f32; 3],
    pub(super) heading: f32,
    /// If it is down, the seconds that it stays so.
    pub(super) down_for: Option<f32>,
    /// The seconds since each need was nothing.
    pub(super) needs: Vec<f32>,
    pub(super) mind: Option<MindRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MindRecord {
    pub(super) memory: Vec<u8>,
    pub(super) home: [f32; 3],
    pub(super) waypoint: u32,
    pub(super) notes: Vec<f32>,
    /// Each with its sense: sight, hearing or being told.
    pub(super) beliefs: Vec<(ReportRecord, u8)>,
    /// A place and a heading.
    pub(super) post: Option<([f32; 3], f32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ReportRecord {
    pub(super) kind: String,
    pub(super) agent: Option<u32>,
    pub(super) position: [f32; 3],
    pub(super) suspicion: f32,
    pub(super) age: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct DeedRecord {
    pub(super) player: u32,
    pub(super) worth: f32,
    /// Each with its certainty.
    pub(super) knowers: Vec<(u32, f32)>,
}

impl SettingsRecord {
    pub(in crate::game) fn of(GameSettings { seed, tick_rate, difficulty, players, crowd }: GameSettings) -> Self {
        Self { seed, tick_rate, difficulty: difficulty as u8, players, crowd }
    }

    pub(in crate::game) fn read(self) -> Result<GameSettings, LoadError> {
        let Self { seed, tick_rate, difficulty, players, crowd } = self;
        let difficulty =
            *Difficulty::ALL.get(usize::from(difficulty)).ok_or(LoadError::Invalid("it has no difficulty"))?;
        Ok(GameSettings { seed, tick_rate, difficulty, players, crowd })
    }
}

impl Record {
    /// Checks what would go into a game with no check of its own.
    pub(super) fn check(&self) -> Result<(), LoadError> {
        self.settings.read()?;
        let agents = self.groups.iter().flat_map(|group| &group.members);
        let minds = agents.clone().filter_map(|agent| agent.mind.as_ref());
        let animals = self.herds.iter().flatten().copied();
        let spots = minds
            .clone()
            .filter_map(|mind| mind.post)
            .chain(animals)
            .flat_map(|([x, y, z], heading)| [x, y, z, heading]);
        let own = agents.flat_map(|agent| agent.position.iter().chain(&agent.needs).chain([&agent.heading]));
        let mut numbers = spots.chain(own.chain(minds.flat_map(|mind| &mind.home)).copied());
        match numbers.all(|number| number.abs() < 1e12) && self.ticks.iter().all(|&ticks| ticks < MOST_TICKS) {
            true => Ok(()),
            false => Err(LoadError::Invalid("a number in it is out of range")),
        }
    }
}
