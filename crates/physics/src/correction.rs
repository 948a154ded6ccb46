//! How fast the solver may put things right.
//!
//! rapier has one cap for two things: the metres a second at which overlapping bodies part, and the radians a second at
//! which a joint returns within its limits. Above 5, crates that start inside each other fly apart. Below 30, a
//! ragdoll's whirling arm outruns it and winds up. But the cap only ever holds back a deep contact, so it can be
//! lifted for as long as there is none.

use rapier3d::prelude::ContactPair;

use crate::Physics;

const GENTLE: f32 = 3.0;
const BRISK: f32 = 100.0;
/// Metres. A contact that is shallower than this asks for less than the gentle cap.
const DEEP: f32 = 0.15;

impl Physics {
    /// Lifts the cap for the next step, if that is wanted and the last step left no deep contact.
    pub(crate) fn correct_briskly(&mut self, is_wanted: bool) {
        let is_deep = |pair: &ContactPair| pair.find_deepest_contact().is_some_and(|(_, contact)| contact.dist < -DEEP);
        let is_brisk = is_wanted && !self.rapier.narrow_phase.contact_pairs().any(is_deep);
        self.rapier.integration_parameters.normalized_max_corrective_velocity = if is_brisk { BRISK } else { GENTLE };
    }
}
