//! The space that a character takes up, whatever its gait.

use throng_math::{Aabb, Affine};

use super::{Gait, Locomotion};
use crate::{PoseScratch, Skin, SkinBounds};

impl Locomotion {
    /// A box around the skin at every gait, in the model's own units, for culling a character before it is posed.
    ///
    /// It holds poses that span the clips and their blends, a thousand for each stride, with a margin for those in
    /// between. That takes milliseconds, so keep the result.
    ///
    /// # Panics
    /// If the skin is for another skeleton.
    pub fn bounds(&self, skin: &Skin, vertices: &SkinBounds) -> Aabb {
        const PHASES: usize = 64;
        const IDLE_PHASES: usize = 12;
        const IDLE_POSES_PER_SECOND: f32 = 30.0;
        /// Of each kind. A prime, so that in a long clip they don't all fall on one moment of the stride.
        const MOST_STEPS: usize = 20_011;
        /// As a share of the box's diagonal.
        const MARGIN: f32 = 0.04;

        let share = |step: usize, steps: usize| step as f32 / steps as f32;
        let gait = |phase, idle_phase, pace| Gait { phase, idle_phase, pace, grade: 0.0 };
        let idle_steps = ((self.idle.stride_time * IDLE_POSES_PER_SECOND) as usize).clamp(PHASES * 4, MOST_STEPS);
        let idling = (0..idle_steps).map(|step| gait(0.0, share(step, idle_steps), 0.0));
        let moving_steps = (PHASES * self.strides as usize).min(MOST_STEPS);
        let moving = (0..moving_steps).flat_map(|step| {
            let phase = share(step, moving_steps);
            let starting =
                (0..IDLE_PHASES).map(move |idle| gait(phase, share(idle, IDLE_PHASES), share(idle % 3 + 1, 4)));
            starting.chain([1.0, 1.25, 1.5, 1.75, 2.0].map(|pace| gait(phase, 0.0, pace)))
        });

        let (mut scratch, mut palette) = (PoseScratch::new(), vec![Affine::IDENTITY; skin.len()]);
        let bounds = idling.chain(moving).fold(Aabb::EMPTY, |bounds, gait| {
            skin.pose(&[self.playback(gait)], &mut scratch, &mut palette);
            bounds.union(&vertices.posed(&palette))
        });
        if bounds.is_empty() { bounds } else { bounds.grown(bounds.size().norm() * MARGIN) }
    }
}
