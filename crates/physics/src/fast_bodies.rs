//! Continuous collision.
//!
//! rapier's own stops a fast body at what it hits but leaves it its speed, which the next step's soft contact can't
//! take off in time: an arrow creeps through a thin wall, and a ball bounces higher than it fell. A contact that is
//! foreseen is rigid, and has neither fault. So every body looks a little way ahead, and one that is too fast for that
//! is first brought that near to what it is going to hit.

use crate::convert::vector;
use crate::{BodyId, Filter, Physics};

/// Metres. A body that looked further would now and then hit an edge that it should only have passed.
pub(crate) const FORESIGHT: f32 = 0.5;

impl Physics {
    /// Moves a body up to just short of what it would reach in this step.
    pub(crate) fn close_in(&mut self, id: BodyId) {
        let body = &self.rapier.bodies[id.handle()];
        let (collider, motion) =
            (&self.rapier.colliders[body.colliders()[0]], body.linvel() * self.ledger.settings.step);
        let filter = Filter::default().with_except(Some(id)).with_skip_dynamic(!body.is_ccd_enabled());
        let Some(hit) = self.sweep(collider.shape(), collider.position(), vector(motion), filter) else { return };
        let share = hit.t - FORESIGHT / 2.0 / motion.length();
        // One that foresees nothing, as a part of a ragdoll, is held by joints and must not be moved alone.
        if share > 0.0 && body.soft_ccd_prediction() > 0.0 {
            let nearer = body.translation() + motion * share;
            self.rapier.bodies[id.handle()].set_translation(nearer, true);
        }
    }
}
