//! What goes into a frame of planting, and what comes out.

use throng_math::{Affine, Point3, Vector3, heading};

use super::{Contact, Planter};
use crate::humanoid::Side;
use crate::mask::unit_interval;

/// A longer frame than this, in seconds, is cut short.
const LONGEST_FRAME: f32 = 1.0;

/// How a character stands in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// From the model's space to the world. It keeps the model upright and scales it evenly.
    pub placement: Affine,
    /// What the left and the right foot are meant to do. Without, a foot is down while it is low and slow.
    pub contacts: Option<[Contact; 2]>,
    /// How much of the planting shows, in `0..=1`. Ease it in and out.
    pub weight: f32,
}

impl Stance {
    /// Fully planted, with contacts inferred from the motion.
    pub fn new(placement: Affine) -> Self {
        Self { placement, contacts: None, weight: 1.0 }
    }

    /// Sets [`contacts`](Self::contacts).
    #[must_use]
    pub fn with_contacts(self, contacts: impl Into<Option<[Contact; 2]>>) -> Self {
        Self { contacts: contacts.into(), ..self }
    }

    /// Sets [`weight`](Self::weight).
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

/// A foot has come down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// Which foot.
    pub side: Side,
    /// The ground under its ankle, in world space.
    pub position: Point3<f32>,
    /// The unit normal of that ground.
    pub normal: Vector3<f32>,
}

/// What follows from a [`Stance`]. Lengths are in world units.
pub(super) struct Frame {
    pub(super) to_world: Affine,
    pub(super) to_model: Affine,
    /// On the floor that the character is placed on.
    pub(super) origin: Point3<f32>,
    pub(super) heading: f32,
    pub(super) scale: f32,
    pub(super) leg: f32,
    pub(super) weight: f32,
    pub(super) dt: f32,
}

impl Frame {
    /// `None` for a placement that is flat or not finite.
    pub(super) fn new(planter: &Planter, Stance { placement, weight, .. }: Stance, dt: f32) -> Option<Self> {
        let scale = placement.transform_vector(Vector3::y()).norm();
        Some(Self {
            to_world: placement,
            to_model: placement.inverse()?,
            origin: placement.transform_point(Point3::new(0.0, planter.floor, 0.0)),
            heading: heading::of(placement.transform_vector(heading::direction(planter.facing))),
            scale,
            leg: Some(planter.leg_length * scale).filter(|leg| leg.is_normal())?,
            weight: unit_interval(weight),
            dt: if dt > 0.0 { dt.min(LONGEST_FRAME) } else { 0.0 },
        })
    }

    /// A change in this frame, as one a second.
    pub(super) fn rate(&self, change: Vector3<f32>) -> Vector3<f32> {
        if self.dt > 0.0 { change / self.dt } else { Vector3::zeros() }
    }
}
