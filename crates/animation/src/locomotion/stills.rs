//! A few poses that stand in for all gaits, for characters that are too far away to be posed one by one.

use throng_math::Affine;

use super::gait::fraction;
use super::{Gait, Locomotion};
use crate::{PoseScratch, Skin};

/// How many are taken of the idle.
const IDLE_STILLS: usize = 4;
/// And of a stride of the walk, and of the run: about a dozen a second.
const STRIDE_STILLS: usize = 12;

impl Locomotion {
    /// The palettes of some poses that are spread over the idle, the walk and the run, one after another.
    ///
    /// # Panics
    /// Unless the skin is for this skeleton.
    pub fn stills(&self, skin: &Skin) -> Vec<Affine> {
        let shares = |count: usize| (0..count).map(move |still| (still as f32 + 0.5) / count as f32);
        let moving = |pace| shares(STRIDE_STILLS).map(move |share| Gait { pace, ..Gait::new(share / self.strides) });
        let gaits: Vec<_> = shares(IDLE_STILLS).map(Gait::new).chain(moving(1.0)).chain(moving(2.0)).collect();
        let mut palettes = vec![Affine::IDENTITY; gaits.len() * skin.len()];
        self.pose(&gaits, skin, &mut PoseScratch::default(), &mut palettes);
        palettes
    }

    /// Which of the [`stills`](Self::stills) is most like a gait.
    #[inline]
    pub fn still_of(&self, gait: Gait) -> usize {
        let among = |count: usize, share: f32| ((share * count as f32) as usize).min(count - 1);
        if gait.pace < 0.5 {
            return among(IDLE_STILLS, gait.idle_phase);
        }
        let first = IDLE_STILLS + if gait.pace < 1.5 { 0 } else { STRIDE_STILLS };
        first + among(STRIDE_STILLS, fraction(gait.phase * self.strides))
    }
}
