use throng_ai::AiError;
use throng_ai::senses::{Figure, Senses};
use throng_math::Point3;

use super::Behavior;

/// A part that any number of agents can play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Role {
    /// What they do.
    pub behavior: Behavior,
    /// How keen they are, and what they take an interest in.
    pub senses: Senses,
    /// Whether they open the content's [latched doors](crate::Content::with_latches) when there is no other way.
    pub opens_doors: bool,
}

impl Role {
    /// Its senses are checked when a world is made.
    pub fn new(behavior: Behavior, senses: Senses) -> Self {
        Self { behavior, senses, opens_doors: false }
    }

    /// Sets [`opens_doors`](Self::opens_doors).
    #[must_use]
    pub fn with_opens_doors(self, opens_doors: bool) -> Self {
        Self { opens_doors, ..self }
    }
}

/// What others take an agent for. By default it is part of the crowd, and nobody notices it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// The [kind](super::Subject::kind) of thing that it is seen as.
    pub kind: Option<u8>,
    /// The kind that it is seen as, in place of that, while it lies on the ground.
    pub fallen_kind: Option<u8>,
    /// The height of its head, in metres, in `0..=100`. It is hidden by whatever hides that.
    pub height: f32,
    /// How much its bearing draws the eye, in `0..=100`: 1 upright, less crouched, more with a sword drawn.
    pub stance: f32,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { kind: None, fallen_kind: None, height: 1.6, stance: 1.0 }
    }
}

impl Appearance {
    /// One who stands upright, and is seen as a kind of thing.
    pub fn of_kind(kind: u8) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    /// Sets [`fallen_kind`](Self::fallen_kind).
    #[must_use]
    pub fn with_fallen_kind(self, kind: u8) -> Self {
        Self { fallen_kind: Some(kind), ..self }
    }

    /// Sets [`height`](Self::height) and [`stance`](Self::stance).
    #[must_use]
    pub fn with_posture(self, height: f32, stance: f32) -> Self {
        Self { height, stance, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), AiError> {
        Figure::new(0, 0, Point3::origin()).with_posture(self.height, self.stance).check()
    }
}
