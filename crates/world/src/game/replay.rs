//! A record of a run, from which it can be played again exactly.

use serde::{Deserialize, Serialize};
use throng_math::{Vector2, Vector3};
use throng_store::{Reader, Section, Writer};

use super::save::{LoadError, SettingsRecord};
use super::{Difficulty, GameSettings, Input, Move, Pace};

/// Goes up whenever the same content and inputs may come out otherwise. State hashes hold within one revision.
pub const SIMULATION_REVISION: u32 = 1;

const SECTION: Section = Section::new(*b"RPLY", 1);

/// The ticks between two state hashes.
const HASHING: u64 = 60;

/// What a game was made of: enough to tell whether it is the same again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provenance {
    /// The name of its scene or level.
    pub name: String,
    /// A hash of all in it that the simulation depends on.
    pub fingerprint: u64,
}

impl Provenance {
    /// For content of your own.
    pub fn new(name: impl Into<String>, fingerprint: u64) -> Self {
        Self { name: name.into(), fingerprint }
    }
}

/// The inputs of a run from its first tick, with a state hash now and then.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    provenance: Provenance,
    revision: u32,
    settings: GameSettings,
    ticks: u64,
    /// In the order of their ticks, as the hashes are.
    input_ticks: Vec<u64>,
    inputs: Vec<Input>,
    /// Each with the number of ticks that it was taken after.
    hashes: Vec<(u64, u64)>,
}

/// A run has stopped being what was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run differs from the replay after tick {differs}, and last matched it after tick {matched}")]
#[non_exhaustive]
pub struct Divergence {
    /// The number of ticks at the last hash before.
    pub matched: u64,
    /// The number of ticks at the hash that differs.
    pub differs: u64,
}

#[derive(Serialize, Deserialize)]
struct Record {
    name: String,
    fingerprint: u64,
    revision: u32,
    settings: SettingsRecord,
    ticks: u64,
    inputs: Vec<(u64, InputRecord)>,
    hashes: Vec<(u64, u64)>,
}

/// New variants go at the end.
#[derive(Serialize, Deserialize)]
enum InputRecord {
    Restart(u8),
    Crowd(u32),
    Go(u32, [f32; 2], u8),
    Jump(u32),
    Use(u32),
    Throw(u32, [f32; 3]),
    Shove(u32),
    Strike(u32),
}

impl Replay {
    /// An empty one, for a run that is about to have its first tick.
    pub fn new(provenance: Provenance, settings: GameSettings) -> Self {
        let (input_ticks, inputs, hashes) = Default::default();
        Self { provenance, revision: SIMULATION_REVISION, settings, ticks: 0, input_ticks, inputs, hashes }
    }

    /// Adds the tick that has just been run. `state_hash` is called for one tick in sixty.
    pub fn record(&mut self, inputs: &[Input], state_hash: impl FnOnce() -> u64) {
        self.input_ticks.extend(inputs.iter().map(|_| self.ticks));
        self.inputs.extend(inputs);
        self.ticks += 1;
        self.hashes.extend(self.ticks.is_multiple_of(HASHING).then(|| (self.ticks, state_hash())));
    }

    /// Adds the hash of the state that it ends in, so that its last ticks are checked too.
    pub fn finish(&mut self, state_hash: u64) {
        self.hashes.pop_if(|&mut (ticks, _)| ticks == self.ticks);
        self.hashes.push((self.ticks, state_hash));
    }

    /// What it was recorded with. With other content it still plays, but is unlikely to match.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// The [`SIMULATION_REVISION`] that recorded it. The same holds of another.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// What to make the game with.
    pub fn settings(&self) -> GameSettings {
        self.settings
    }

    /// How many ticks it has.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The inputs of a tick, counted from 0.
    pub fn inputs(&self, tick: u64) -> &[Input] {
        &self.inputs
            [self.input_ticks.partition_point(|&it| it < tick)..self.input_ticks.partition_point(|&it| it <= tick)]
    }

    /// Compares the state after some number of ticks with what was recorded. `state_hash` is called only if a hash was.
    pub fn check(&self, ticks: u64, state_hash: impl FnOnce() -> u64) -> Result<(), Divergence> {
        match self.hashes.binary_search_by_key(&ticks, |&(ticks, _)| ticks) {
            Ok(index) if self.hashes[index].1 != state_hash() => Err(Divergence {
                matched: index.checked_sub(1).map_or(0, |before| self.hashes[before].0),
                differs: ticks,
            }),
            _ => Ok(()),
        }
    }

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self {
            provenance: Provenance { name, fingerprint },
            revision,
            settings,
            ticks,
            input_ticks,
            inputs,
            hashes,
        } = self.clone();
        let inputs = input_ticks.into_iter().zip(inputs.into_iter().map(InputRecord::of)).collect();
        let record =
            Record { name, fingerprint, revision, settings: SettingsRecord::of(settings), ticks, inputs, hashes };
        Writer::new().add(SECTION, &record).expect("the record is plain data").finish()
    }

    /// Reads a file of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let Record { name, fingerprint, revision, settings, ticks, inputs, hashes } =
            Reader::new(bytes)?.read(SECTION)?;
        if !(inputs.is_sorted_by_key(|it| it.0) && hashes.is_sorted_by_key(|it| it.0)) {
            return Err(LoadError::Invalid("its ticks are out of order"));
        }
        // Or else a file of a few bytes could ask for years of play.
        if ticks / HASHING > hashes.len() as u64 {
            return Err(LoadError::Invalid("its length is past the limit of 60 ticks for each state hash"));
        }
        let input_ticks = inputs.iter().map(|&(tick, _)| tick).collect();
        let inputs = inputs.into_iter().map(|(_, input)| input.read()).collect::<Option<_>>();
        let inputs = inputs.ok_or(LoadError::Invalid("it has an input that no game takes"))?;
        Ok(Self {
            provenance: Provenance { name, fingerprint },
            revision,
            settings: settings.read()?,
            ticks,
            input_ticks,
            inputs,
            hashes,
        })
    }
}

impl InputRecord {
    fn of(input: Input) -> Self {
        match input {
            Input::Restart(difficulty) => Self::Restart(difficulty as u8),
            Input::Crowd(count) => Self::Crowd(count),
            Input::Player(player, Move::Go(way, pace)) => Self::Go(player, way.into(), pace as u8),
            Input::Player(player, Move::Jump) => Self::Jump(player),
            Input::Player(player, Move::Use) => Self::Use(player),
            Input::Player(player, Move::Throw(direction)) => Self::Throw(player, direction.into()),
            Input::Player(player, Move::Shove) => Self::Shove(player),
            Input::Player(player, Move::Strike) => Self::Strike(player),
        }
    }

    fn read(self) -> Option<Input> {
        Some(match self {
            Self::Restart(difficulty) => Input::Restart(*Difficulty::ALL.get(usize::from(difficulty))?),
            Self::Crowd(count) => Input::Crowd(count),
            Self::Go(player, way, pace) => {
                Input::Player(player, Move::Go(Vector2::from(way), *Pace::ALL.get(usize::from(pace))?))
            }
            Self::Jump(player) => Input::Player(player, Move::Jump),
            Self::Use(player) => Input::Player(player, Move::Use),
            Self::Throw(player, direction) => Input::Player(player, Move::Throw(Vector3::from(direction))),
            Self::Shove(player) => Input::Player(player, Move::Shove),
            Self::Strike(player) => Input::Player(player, Move::Strike),
        })
    }
}
