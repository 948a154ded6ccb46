//! Pushing dynamic bodies. All vectors and points are in world space, and each call wakes its body.

use rapier3d::prelude::RigidBody;
use throng_math::{Point3, Vector3};

use crate::convert::to_rapier;
use crate::error::{PhysicsError, check_point, check_vector, check_velocity};
use crate::{BodyId, BodyKind, Physics};

/// In SI units. More could overflow on the lightest body.
const STRONGEST: f32 = 1e12;

impl Physics {
    /// Pushes with a force, in newtons, throughout the next step: at a point, or at the centre of mass.
    pub fn add_force(&mut self, id: BodyId, force: Vector3<f32>, at: Option<Point3<f32>>) -> Result<(), PhysicsError> {
        let body = self.body_to_push(id, "a component of a force", force, at)?;
        body.add_force_at_point(to_rapier(force), at.map_or(body.center_of_mass(), |at| to_rapier(at.coords)), true);
        self.ledger.forced.push(id);
        Ok(())
    }

    /// Twists with a torque, in newton metres, throughout the next step.
    pub fn add_torque(&mut self, id: BodyId, torque: Vector3<f32>) -> Result<(), PhysicsError> {
        self.body_to_push(id, "a component of a torque", torque, None)?.add_torque(to_rapier(torque), true);
        self.ledger.forced.push(id);
        Ok(())
    }

    /// Strikes with an impulse, in newton seconds: at a point, or at the centre of mass.
    pub fn apply_impulse(
        &mut self,
        id: BodyId,
        impulse: Vector3<f32>,
        at: Option<Point3<f32>>,
    ) -> Result<(), PhysicsError> {
        let body = self.body_to_push(id, "a component of an impulse", impulse, at)?;
        let at = at.map_or(body.center_of_mass(), |at| to_rapier(at.coords));
        body.apply_impulse_at_point(to_rapier(impulse), at, true);
        Ok(())
    }

    /// Adds to its angular momentum, in newton metre seconds.
    pub fn apply_angular_impulse(&mut self, id: BodyId, impulse: Vector3<f32>) -> Result<(), PhysicsError> {
        self.body_to_push(id, "a component of an impulse", impulse, None)?
            .apply_torque_impulse(to_rapier(impulse), true);
        Ok(())
    }

    /// Sets its velocity and its spin.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vector3<f32>, spin: Vector3<f32>) -> Result<(), PhysicsError> {
        [velocity, spin].into_iter().try_for_each(check_velocity)?;
        let body = self.body_mut(id, BodyKind::Dynamic)?;
        body.set_linvel(to_rapier(velocity), true);
        body.set_angvel(to_rapier(spin), true);
        Ok(())
    }

    /// Whether an impulse at a point would be refused for its numbers.
    #[doc(hidden)]
    pub fn check_blow(impulse: Vector3<f32>, at: Point3<f32>) -> Result<(), PhysicsError> {
        check_vector("a component of an impulse", impulse, STRONGEST).and(check_point(at))
    }

    fn body_to_push(
        &mut self,
        id: BodyId,
        name: &'static str,
        push: Vector3<f32>,
        at: Option<Point3<f32>>,
    ) -> Result<&mut RigidBody, PhysicsError> {
        check_vector(name, push, STRONGEST)?;
        at.into_iter().try_for_each(check_point)?;
        self.body_mut(id, BodyKind::Dynamic)
    }
}
