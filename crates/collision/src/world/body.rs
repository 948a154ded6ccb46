//! What a world holds.

use throng_math::OutOfRange;
use throng_math::nalgebra::SVector;
use throng_spatial::ItemId;

use crate::vector::{Vec3, is_finite, lift, lower};
use crate::{Placed, Pose, Shape};

/// Why a [`CollisionWorld`](crate::CollisionWorld) refused a call. It is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CollisionError {
    /// The body has been removed.
    #[error("the body has been removed")]
    NoSuchBody,
    /// The named value is NaN or infinite.
    #[error("the {0} is NaN or infinite")]
    NotFinite(&'static str),
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

/// Names a body. Once the body is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(super) ItemId);

impl BodyId {
    /// A small number that no other body in the world has, for keeping data in a list. It is reused after a removal.
    pub fn index(self) -> usize {
        self.0.index()
    }
}

/// Which bodies meet: two do if each is on a layer that the other's mask has. A layer is a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers {
    /// The layers that it is on.
    pub member_of: u32,
    /// The layers that it meets.
    pub mask: u32,
}

impl Layers {
    /// On every layer, and meeting every layer.
    pub const ALL: Self = Self::new(u32::MAX, u32::MAX);

    /// On some layers, and meeting those of a mask.
    pub const fn new(member_of: u32, mask: u32) -> Self {
        Self { member_of, mask }
    }

    /// Whether each is in the other's mask.
    pub const fn meets(self, other: Self) -> bool {
        self.member_of & other.mask != 0 && other.member_of & self.mask != 0
    }
}

/// What a body does when it meets another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// It keeps its course, as a wall or a lift does. Two such bodies pass through each other.
    Unmoved,
    /// It rebounds with this share of its closing speed, in `0..=1`.
    Bounce(f32),
    /// It loses its closing speed, and keeps the rest.
    Slide,
    /// It comes to rest or, if the other is unmoved, takes that one's velocity.
    Stop,
    /// It blocks nothing, and reports the bodies that enter, stay in and leave it, other triggers apart.
    Trigger,
}

/// A shape with a place, a velocity and a way to respond.
#[derive(Clone, Debug)]
pub struct Body<const D: usize> {
    pub(super) shape: Shape<D>,
    pub(super) pose: Pose<D>,
    pub(super) velocity: Vec3,
    pub(super) response: Response,
    pub(super) mass: f32,
    pub(super) layers: Layers,
}

impl<const D: usize> Body<D> {
    /// A body of 1 kg at rest, on every layer.
    pub fn new(shape: Shape<D>, pose: Pose<D>, response: Response) -> Self {
        Self { shape, pose, velocity: Vec3::zeros(), response, mass: 1.0, layers: Layers::ALL }
    }

    /// With a velocity in metres a second.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<SVector<f32, D>>) -> Self {
        Self { velocity: lift(velocity.into()), ..self }
    }

    /// With a mass in kilograms. When two bodies bounce or slide, the lighter gives way more.
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// On other layers.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Its shape at its pose.
    pub fn placed(&self) -> Placed<'_, D> {
        self.shape.at(&self.pose)
    }

    /// Where it is.
    pub fn pose(&self) -> &Pose<D> {
        &self.pose
    }

    /// In metres a second.
    pub fn velocity(&self) -> SVector<f32, D> {
        lower(self.velocity)
    }

    /// What it does when it meets another.
    pub fn response(&self) -> Response {
        self.response
    }

    /// Which bodies it meets.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    pub(super) fn is_trigger(&self) -> bool {
        self.response == Response::Trigger
    }

    pub(super) fn check(&self) -> Result<(), CollisionError> {
        check_pose(&self.pose)?;
        checked_velocity(self.velocity())?;
        if let Response::Bounce(share) = self.response {
            OutOfRange::check("the bounce", share, 0.0..=1.0)?;
        }
        Ok(OutOfRange::check("the mass", self.mass, OutOfRange::POSITIVE)?)
    }
}

pub(super) fn check_pose<const D: usize>(pose: &Pose<D>) -> Result<(), CollisionError> {
    if pose.0.is_finite() { Ok(()) } else { Err(CollisionError::NotFinite("pose")) }
}

pub(super) fn checked_velocity<const D: usize>(velocity: SVector<f32, D>) -> Result<Vec3, CollisionError> {
    Some(lift(velocity)).filter(|&velocity| is_finite(velocity)).ok_or(CollisionError::NotFinite("velocity"))
}
