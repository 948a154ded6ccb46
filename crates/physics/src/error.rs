use std::ops::RangeInclusive;

use throng_math::{OutOfRange, Point3, Vector3};

use crate::{BodyKind, Placement};

/// Metres. Further from the origin, an `f32` is too coarse for contacts.
const FURTHEST: f32 = 1e6;

/// Why a call was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The handle is of a body that has been removed.
    #[error("the body has been removed")]
    NoSuchBody,
    /// The call is for another kind of body.
    #[error("the body is {found:?}, but must be {needed:?} for this")]
    WrongKind {
        /// What it is.
        found: BodyKind,
        /// What the call needs.
        needed: BodyKind,
    },
    /// Points or triangles enclose no volume, or cover no area.
    #[error("the shape is empty or flat")]
    EmptyShape,
    /// A mesh or a height field was to move under forces, or to be cast.
    #[error("a mesh or a height field has no inside, so it can't be dynamic or be cast; use its convex hull")]
    NotSolid,
    /// A constraint names a particle that there is not, or one particle twice.
    #[error("a constraint needs different particles of the same system")]
    BadParticles,
    /// A ragdoll can't be planned for a character.
    #[error("the character can't be a ragdoll: {0}")]
    UnfitCharacter(String),
    /// A pose is not one of the ragdoll's character.
    #[error("a ragdoll's pose needs a finite matrix for each of its {0} joints, and a placement that can be undone")]
    BadFrame(usize),
    /// The call is for an agent that is not a ragdoll.
    #[error("agent {0} is not a ragdoll")]
    NoSuchRagdoll(u32),
}

pub(crate) fn check_range(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), PhysicsError> {
    Ok(OutOfRange::check(name, value, range)?)
}

/// Refuses a vector with a component that is NaN or beyond `most`.
pub(crate) fn check_vector(name: &'static str, vector: Vector3<f32>, most: f32) -> Result<(), PhysicsError> {
    vector.iter().try_for_each(|&component| check_range(name, component, -most..=most))
}

pub(crate) fn check_point(point: Point3<f32>) -> Result<(), PhysicsError> {
    check_vector("a coordinate of a position", point.coords, FURTHEST)
}

pub(crate) fn check_placement(placement: &Placement) -> Result<(), PhysicsError> {
    check_point(placement.translation.vector.into())?;
    check_range("the length of the rotation's quaternion", placement.rotation.coords.norm(), 0.99..=1.01)
}

pub(crate) fn check_velocity(velocity: Vector3<f32>) -> Result<(), PhysicsError> {
    check_vector("a component of a velocity", velocity, 1e4)
}

pub(crate) fn check_mass(mass: f32) -> Result<(), PhysicsError> {
    check_range("the mass", mass, 1e-4..=1e9)
}
