use throng_math::{Point3, Vector3, setters};

use super::Subject;
use crate::AiError;
use crate::error::{check_finite, check_range};

/// How plain a figure is at the limit of sight, where it is 1 close by.
const AT_THE_LIMIT: f32 = 0.1;

/// How plain it is in pitch dark.
const IN_THE_DARK: f32 = 0.1;

/// How plain it is when it keeps still. At a walk it is 1, and more if it is faster.
const KEEPING_STILL: f32 = 0.5;

/// Metres a second.
const WALK: f32 = 1.4;

/// The most that speed makes of it.
const AT_A_SPRINT: f32 = 2.0;

/// The number of bystanders who halve it.
const COVER_OF_A_CROWD: f32 = 1.5;

/// Something that can be seen: a person, a body, an open chest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Which one it is. No perceiver notices a figure that has its own id.
    pub id: u64,
    /// What [sort of thing](Subject::kind) it is.
    pub kind: u8,
    /// Where its feet are.
    pub position: Point3<f32>,
    /// Metres a second.
    pub velocity: Vector3<f32>,
    /// How far above its feet it is looked at, in metres, in `0..=100`: its head, which is lower when it crouches.
    pub height: f32,
    /// How much its bearing draws the eye, in `0..=100`: 1 upright, less crouched, more with a sword drawn.
    pub stance: f32,
    /// How many others are close around it.
    pub bystanders: u8,
}

impl Figure {
    /// A person who stands upright, still and alone.
    pub fn new(id: u64, kind: u8, position: Point3<f32>) -> Self {
        Self { id, kind, position, velocity: Vector3::zeros(), height: 1.6, stance: 1.0, bystanders: 0 }
    }

    setters! {
        with_velocity: velocity: Vector3<f32>,
        with_bystanders: bystanders: u8,
    }

    /// Sets [`height`](Self::height) and [`stance`](Self::stance).
    #[must_use]
    pub fn with_posture(self, height: f32, stance: f32) -> Self {
        Self { height, stance, ..self }
    }

    /// Confirms that every number is finite and in its range.
    pub fn check(&self) -> Result<(), AiError> {
        check_finite("figure's position", self.position)?;
        check_finite("figure's velocity", self.velocity.into())?;
        check_range("figure's height", self.height, 0.0..=100.0)?;
        check_range("figure's stance", self.stance, 0.0..=100.0)
    }

    #[inline]
    pub(super) fn subject(&self) -> Subject {
        Subject { kind: self.kind, id: Some(self.id) }
    }

    #[inline]
    pub(super) fn head(&self) -> Point3<f32> {
        self.position + Vector3::y() * self.height
    }

    /// How fast it rouses suspicion, from a `nearness` and in a `light` that are both in `0..=1`.
    pub(super) fn plainness(&self, nearness: f32, light: f32) -> f32 {
        let from = |least: f32, share: f32| least + (1.0 - least) * share;
        let motion = from(KEEPING_STILL, self.velocity.norm() / WALK).min(AT_A_SPRINT);
        let cover = 1.0 + f32::from(self.bystanders) / COVER_OF_A_CROWD;
        from(AT_THE_LIMIT, nearness) * from(IN_THE_DARK, light) * self.stance * motion / cover
    }
}
