use std::f32::consts::TAU;

use throng_math::setters;

use super::Sense;
use crate::AiError;
use crate::error::check_range;

/// How keen an agent is. Any number of agents can share one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Senses {
    /// How far it sees, in metres, in `0..=10000`.
    pub sight_range: f32,
    /// The whole angle of its cone of sight as seen from above, in radians, in `0..=2π`.
    pub field_of_view: f32,
    /// The height of its eyes and ears above its feet, in metres, in `0..=100`.
    pub eye_height: f32,
    /// Multiplies how far sounds carry to it, in `0..=100`. At 0 it is deaf.
    pub hearing: f32,
    /// The seconds from seeing something to knowing of it, in `0..=60`, as are the next two.
    pub sight_reaction: f32,
    /// The seconds from a noise to knowing of it.
    pub hearing_reaction: f32,
    /// The seconds from being told of something to knowing of it.
    pub telling_reaction: f32,
    /// The suspicion that it gains in a second, in `0..=1000`, of one who walks upright, alone and in full light right
    /// before it. At 1 it is [alarmed](super::Alertness::Alarmed).
    pub vigilance: f32,
    /// The suspicion that it loses in a second, in `0..=1000`, of what is out of sight.
    pub calming: f32,
    /// The suspicion at which it is [suspicious](super::Alertness::Suspicious), in `0.01..=1`.
    pub suspicious_at: f32,
    /// The seconds after which it forgets what it has had no news of, in `0.1..=1e9`.
    pub memory: f32,
    /// A bit for each kind.
    interests: [u64; 4],
}

impl Default for Senses {
    fn default() -> Self {
        Self {
            sight_range: 25.0,
            field_of_view: 130_f32.to_radians(),
            eye_height: 1.65,
            hearing: 1.0,
            sight_reaction: 0.3,
            hearing_reaction: 0.2,
            telling_reaction: 0.7,
            vigilance: 2.0,
            calming: 0.03,
            suspicious_at: 0.3,
            memory: 40.0,
            interests: [u64::MAX; 4],
        }
    }
}

impl Senses {
    /// Sets [`sight_range`](Self::sight_range) and [`field_of_view`](Self::field_of_view).
    #[must_use]
    pub fn with_sight(self, sight_range: f32, field_of_view: f32) -> Self {
        Self { sight_range, field_of_view, ..self }
    }

    setters! {
        with_hearing: hearing: f32,
        with_memory: memory: f32,
    }

    /// Sets the seconds that it takes to react to a sight, a noise and being told.
    #[must_use]
    pub fn with_reactions(self, sight_reaction: f32, hearing_reaction: f32, telling_reaction: f32) -> Self {
        Self { sight_reaction, hearing_reaction, telling_reaction, ..self }
    }

    /// Sets [`vigilance`](Self::vigilance) and [`calming`](Self::calming).
    #[must_use]
    pub fn with_temper(self, vigilance: f32, calming: f32) -> Self {
        Self { vigilance, calming, ..self }
    }

    /// Has it notice only some [kinds](super::Subject::kind) of thing. By default it notices all.
    #[must_use]
    pub fn with_interests(self, kinds: impl IntoIterator<Item = u8>) -> Self {
        let mut interests = [0; 4];
        kinds.into_iter().for_each(|kind| interests[usize::from(kind / 64)] |= 1 << (kind % 64));
        Self { interests, ..self }
    }

    /// Whether it notices a kind of thing.
    #[inline]
    pub(crate) fn is_interested_in(&self, kind: u8) -> bool {
        self.interests[usize::from(kind / 64)] >> (kind % 64) & 1 == 1
    }

    /// Confirms that every number is in its range. Senses that fail this give nonsense, but never a panic.
    pub fn check(&self) -> Result<(), AiError> {
        check_range("sight range", self.sight_range, 0.0..=1e4)?;
        check_range("field of view", self.field_of_view, 0.0..=TAU)?;
        check_range("eye height", self.eye_height, 0.0..=100.0)?;
        check_range("hearing", self.hearing, 0.0..=100.0)?;
        check_range("reaction time to a sight", self.sight_reaction, 0.0..=60.0)?;
        check_range("reaction time to a noise", self.hearing_reaction, 0.0..=60.0)?;
        check_range("reaction time to being told", self.telling_reaction, 0.0..=60.0)?;
        check_range("vigilance", self.vigilance, 0.0..=1000.0)?;
        check_range("calming", self.calming, 0.0..=1000.0)?;
        check_range("threshold of suspicion", self.suspicious_at, 0.01..=1.0)?;
        check_range("span of memory", self.memory, 0.1..=1e9)
    }

    pub(super) fn reaction(&self, sense: Sense) -> f32 {
        match sense {
            Sense::Sight => self.sight_reaction,
            Sense::Hearing => self.hearing_reaction,
            Sense::Told => self.telling_reaction,
        }
    }
}
