//! The game's say before and after each response.

use throng_math::nalgebra::SVector;

use super::body::checked_velocity;
use super::{BodyId, CollisionError};
use crate::Contact;
use crate::vector::Vec3;

/// Two bodies that meet during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision<const D: usize> {
    /// The lower id first. The contact and the velocities are in this order.
    pub bodies: [BodyId; 2],
    /// In seconds from the start of the step.
    pub time: f32,
    /// Where they meet.
    pub contact: Contact<D>,
    /// Their velocities before the response, in metres a second.
    pub velocities: [SVector<f32, D>; 2],
}

impl<const D: usize> Collision<D> {
    /// If a body is one of the two: the other, and the unit vector from that one's surface toward it.
    pub fn seen_by(&self, body: BodyId) -> Option<(BodyId, SVector<f32, D>)> {
        match self.bodies {
            [first, second] if first == body => Some((second, -self.contact.normal)),
            [first, second] if second == body => Some((first, self.contact.normal)),
            _ => None,
        }
    }
}

/// The stages before and after each response, called in order of time. Pass `&mut ()` for neither.
pub trait Hooks<const D: usize> {
    /// Says whether the bodies respond. If not, they pass through each other for the rest of the step, and there is no
    /// epilogue.
    fn prologue(&mut self, _collision: &Collision<D>) -> bool {
        true
    }

    /// Follows the response: the place for sound, damage and changes that later collisions must see.
    fn epilogue(&mut self, _collision: &Collision<D>, _effects: &mut Effects<D>) {}
}

impl<const D: usize> Hooks<D> for () {}

/// Changes that an epilogue makes to any bodies, at the time of its collision. One that names a body that is gone does
/// nothing.
#[derive(Debug)]
pub struct Effects<const D: usize>(pub(super) Vec<(BodyId, Effect)>);

#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    Remove,
    Velocity(Vec3),
}

impl<const D: usize> Effects<D> {
    /// Takes a body out of the world, so that it hits nothing more.
    pub fn remove(&mut self, body: BodyId) {
        self.0.push((body, Effect::Remove));
    }

    /// Gives a body another velocity, in metres a second.
    pub fn set_velocity(&mut self, body: BodyId, velocity: SVector<f32, D>) -> Result<(), CollisionError> {
        self.0.push((body, Effect::Velocity(checked_velocity(velocity)?)));
        Ok(())
    }
}
