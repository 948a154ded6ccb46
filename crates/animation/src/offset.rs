//! How one pose differs from another, in a form that can be scaled and summed.

use throng_math::simd::*;

use crate::Pose;
use crate::channels::{Block, Channels};
use crate::lanes::Quaternions;

/// A difference for each channel of a pose.
///
/// A rotation's is the turn in its parent's space as modified Rodrigues parameters: the axis times the tangent of a
/// quarter of the angle. Up to half a turn that is nearly in proportion to the angle, and it takes no trigonometry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offset(Channels);

impl Offset {
    /// Becomes what must be added to `from` to give `to`.
    pub(crate) fn measure(&mut self, from: &Pose, to: &Pose) {
        self.0.copy_from(to.channels());
        self.0.values_mut().iter_mut().zip(from.channels().values()).for_each(|(value, from)| *value -= from);
        let ends = from.channels().blocks().iter().zip(to.channels().blocks());
        dispatch!(Level::new(), simd => {
            for (block, (from, to)) in self.0.blocks_mut().iter_mut().zip(ends) {
                let turn = Quaternions::load(simd, &to.rotation) * Quaternions::load(simd, &from.rotation).conjugate();
                turn.scaled((1.0 / (turn.w.abs() + 1.0)).copysign(turn.w)).store(&mut block.rotation);
            }
        });
    }

    /// Becomes `own` times itself plus `theirs` times another.
    pub(crate) fn combine(&mut self, own: f32, other: &Self, theirs: f32) {
        for (value, other) in self.0.values_mut().iter_mut().zip(other.0.values()) {
            *value = *value * own + other * theirs;
        }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.copy_from(&other.0);
    }

    /// Adds a multiple of itself to a pose of the skeleton that it was measured on.
    pub(crate) fn add_to(&self, pose: &mut Pose, factor: f32) {
        let (skeleton, channels) = pose.parts_mut();
        dispatch!(Level::new(), simd => {
            for (block, offset) in channels.blocks_mut().iter_mut().zip(self.0.blocks()) {
                add_block(simd, block, offset, factor);
            }
        });
        for (_, channel) in skeleton.morphs() {
            channels.values_mut()[channel] += self.0.values()[channel] * factor;
        }
    }
}

#[inline(always)]
fn add_block<S: Simd>(simd: S, block: &mut Block, offset: &Block, factor: f32) {
    for axis in 0..3 {
        let (translation, scale) = (&mut block.translation[axis], &mut block.scale[axis]);
        translation.store(translation.load(simd) + offset.translation[axis].load(simd) * factor);
        scale.store(scale.load(simd) + offset.scale[axis].load(simd) * factor);
    }
    let Quaternions { x, y, z, .. } = Quaternions::load(simd, &offset.rotation).scaled(f32x8::splat(simd, factor));
    let turn = Quaternions { x, y, z, w: (1.0 - (x * x + y * y + z * z)) * 0.5 };
    (turn * Quaternions::load(simd, &block.rotation)).normalized().store(&mut block.rotation);
}
