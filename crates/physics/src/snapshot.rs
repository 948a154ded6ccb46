//! Exact copies of a world, for rolling back.

use rapier3d::prelude::PhysicsWorld;

use crate::Physics;

/// A world as it once was, with its solver's caches. Shapes are shared, not copied.
#[derive(Clone, Debug)]
pub struct Snapshot(Physics);

impl Physics {
    /// An exact copy. The world goes on from it, bit for bit, as it did the first time.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    /// Goes back to a snapshot. Drop the handles of bodies added since, for they will be given out again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        *self = snapshot.0.clone();
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        let world = &self.rapier;
        // The pipelines that are left out hold only scratch space.
        let rapier = PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            ccd_solver: world.ccd_solver.clone(),
            ..PhysicsWorld::new()
        };
        Self { rapier, ledger: self.ledger.clone() }
    }
}
