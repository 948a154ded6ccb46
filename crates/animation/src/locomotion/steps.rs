//! What the feet are doing at a gait.

use throng_math::scalar;

use super::{Gait, Locomotion};
use crate::humanoid::Side;
use crate::planting::Contact;

/// Below this pace the steps are too short to take, and both feet stay down.
const STANDING_PACE: f32 = 0.05;

/// However short the step, a foot is lifted by this many leg lengths...
const CLEARANCE: f32 = 0.05;

/// ...once it has been in the air for this share of a stride.
const LIFTING_TIME: f32 = 0.2;

impl Locomotion {
    /// What the left and the right foot are meant to do at a gait, for a [`Planter`](crate::planting::Planter). `None`
    /// unless the character is a humanoid whose feet step in its walk and its run.
    pub fn contacts(&self, gait: Gait) -> Option<[Contact; 2]> {
        let (walk, run, leg) = (self.walk.contacts.as_ref()?, self.run.contacts.as_ref()?, self.leg_length?);
        if gait.pace < STANDING_PACE {
            return Some([Contact::Down; 2]);
        }
        let (strides, running) = (gait.phase * self.strides, (gait.pace - 1.0).max(0.0));
        Some([0, 1].map(|side| {
            let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
            let airtimes = [walk[side].airtime(self.walk.share(strides)), run[side].airtime(self.run.share(strides))];
            let airtime = mix(airtimes[0], airtimes[1], running);
            let moving = mix(walk[side].height, run[side].height, running);
            let height = mix(self.standing_heights[side], moving, gait.pace.min(1.0));
            if airtime < 0.0 {
                Contact::DownAt(height)
            } else {
                Contact::UpAbove(height + leg * CLEARANCE * scalar::smoothstep(airtime / LIFTING_TIME))
            }
        }))
    }

    /// The feet that land between one tick's gait and the next's. It follows from the simulation alone, so it suits
    /// what others can hear; a [`Planter`](crate::planting::Planter) tells just where a foot is seen to land.
    pub fn footsteps(&self, from: Gait, to: Gait) -> impl Iterator<Item = Side> + use<> {
        /// Moments of the tick that are looked at, so that a long tick can't pass over a runner's brief contact.
        const LOOKS: usize = 4;

        let looks: [_; LOOKS + 1] = std::array::from_fn(|look| {
            let gait = if look == LOOKS { to } else { Gait::lerp(from, to, look as f32 / LOOKS as f32) };
            self.contacts(gait).map_or([true; 2], |contacts| contacts.map(Contact::is_down))
        });
        let lands = move |&side: &Side| looks.array_windows().any(|[a, b]| !a[side as usize] && b[side as usize]);
        Side::BOTH.into_iter().filter(lands)
    }
}
