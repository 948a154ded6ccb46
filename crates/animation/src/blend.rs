//! Combining poses: two, many, or one added on top of another. Rotations blend by nlerp, along the short arc.

use throng_math::simd::*;

use crate::channels::Block;
use crate::lanes::{Quaternions, Row};
use crate::mask::unit_interval;
use crate::{JointMask, Pose};

/// A pose, and how much of it to use.
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a> {
    pose: &'a Pose,
    weight: f32,
    mask: Option<&'a JointMask>,
}

impl<'a> Layer<'a> {
    /// A layer over the whole body. Its weight is clamped to `0..=1`.
    pub fn new(pose: &'a Pose, weight: f32) -> Self {
        Self { pose, weight: unit_interval(weight), mask: None }
    }

    /// This layer with its weight multiplied, joint by joint, by a mask's.
    pub fn with_mask(self, mask: &'a JointMask) -> Self {
        Self { mask: Some(mask), ..self }
    }

    fn assert_fits(&self, pose: &Pose) {
        assert!(self.pose.skeleton() == pose.skeleton(), "the poses must be of one skeleton");
        assert!(self.mask.is_none_or(|mask| mask.skeleton() == pose.skeleton()), "the mask is for another skeleton");
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, index: usize) -> (&Block, f32x8<S>) {
        let mask = self.mask.map_or(&Row::ONE, |mask| mask.row(index));
        (&self.pose.channels().blocks()[index], mask.load(simd) * self.weight)
    }

    fn morph(&self, joint: usize, channel: usize) -> (f32, f32) {
        (self.pose.channels().values()[channel], self.mask.map_or(1.0, |mask| mask.weight(joint)) * self.weight)
    }
}

impl Pose {
    /// Moves this pose toward a layer's, by the layer's weight.
    ///
    /// # Panics
    /// If the layer is for another skeleton.
    pub fn blend(&mut self, layer: Layer<'_>) {
        layer.assert_fits(self);
        let (skeleton, channels) = self.parts_mut();
        dispatch!(Level::new(), simd => {
            for (index, block) in channels.blocks_mut().iter_mut().enumerate() {
                let (target, weight) = layer.block(simd, index);
                blend_block(simd, block, target, weight);
            }
        });
        for (joint, channel) in skeleton.morphs() {
            let ((target, weight), value) = (layer.morph(joint, channel), &mut channels.values_mut()[channel]);
            *value += (target - *value) * weight;
        }
    }

    /// Replaces this pose with the weighted mean of any number of layers.
    ///
    /// Weights are relative: they needn't sum to 1. A joint that no layer has any weight for stays as it is.
    ///
    /// # Panics
    /// If a layer is for another skeleton.
    pub fn mix(&mut self, layers: &[Layer<'_>]) {
        layers.iter().for_each(|layer| layer.assert_fits(self));
        let (skeleton, channels) = self.parts_mut();
        dispatch!(Level::new(), simd => {
            for (index, block) in channels.blocks_mut().iter_mut().enumerate() {
                mix_block(simd, block, layers, index);
            }
        });
        for (joint, channel) in skeleton.morphs() {
            let terms = layers.iter().map(|layer| layer.morph(joint, channel));
            let (sum, total) = terms.fold((0.0, 0.0), |(sum, total), (value, w)| (sum + value * w, total + w));
            if total > NO_WEIGHT {
                channels.values_mut()[channel] = sum / total;
            }
        }
    }

    /// Adds how a layer's pose differs from `reference`, scaled by the layer's weight: a flinch or a breath on top of
    /// whatever else plays. Adding a whole layer to its own reference gives the layer's pose.
    ///
    /// # Panics
    /// If the layer or the reference is for another skeleton.
    pub fn add_difference(&mut self, layer: Layer<'_>, reference: &Pose) {
        layer.assert_fits(self);
        layer.assert_fits(reference);
        let ((skeleton, channels), reference) = (self.parts_mut(), reference.channels());
        dispatch!(Level::new(), simd => {
            for (index, block) in channels.blocks_mut().iter_mut().enumerate() {
                let (target, weight) = layer.block(simd, index);
                add_block(simd, block, target, &reference.blocks()[index], weight);
            }
        });
        for (joint, channel) in skeleton.morphs() {
            let (target, weight) = layer.morph(joint, channel);
            channels.values_mut()[channel] += (target - reference.values()[channel]) * weight;
        }
    }
}

/// A total weight this small is none; dividing by it could overflow.
const NO_WEIGHT: f32 = 1e-12;

#[inline(always)]
pub(crate) fn blend_block<S: Simd>(simd: S, block: &mut Block, target: &Block, weight: f32x8<S>) {
    for axis in 0..3 {
        lerp_row(simd, &mut block.translation[axis], &target.translation[axis], weight);
        lerp_row(simd, &mut block.scale[axis], &target.scale[axis], weight);
    }
    let (from, to) = (Quaternions::load(simd, &block.rotation), Quaternions::load(simd, &target.rotation));
    from.nlerp(to, weight).store(&mut block.rotation);
}

#[inline(always)]
fn lerp_row<S: Simd>(simd: S, row: &mut Row, target: &Row, weight: f32x8<S>) {
    let from = row.load(simd);
    row.store(from + (target.load(simd) - from) * weight);
}

#[inline(always)]
fn mix_block<S: Simd>(simd: S, block: &mut Block, layers: &[Layer<'_>], index: usize) {
    let zero = f32x8::splat(simd, 0.0);
    let mut total = zero;
    for layer in layers {
        total += layer.block(simd, index).1;
    }
    let is_weighted = total.simd_gt(NO_WEIGHT);
    let (kept, scale) = (is_weighted.select(zero, zero + 1.0), is_weighted.select(1.0 / total, zero));

    let mut rotation = Quaternions::load(simd, &block.rotation).scaled(kept);
    for row in block.translation.iter_mut().chain(&mut block.scale) {
        row.store(row.load(simd) * kept);
    }
    for layer in layers {
        let (term, weight) = layer.block(simd, index);
        let share = weight * scale;
        rotation = rotation.plus_nearest(Quaternions::load(simd, &term.rotation), share);
        for axis in 0..3 {
            let (translation, scale) = (&mut block.translation[axis], &mut block.scale[axis]);
            translation.store(translation.load(simd) + term.translation[axis].load(simd) * share);
            scale.store(scale.load(simd) + term.scale[axis].load(simd) * share);
        }
    }
    rotation.normalized().store(&mut block.rotation);
}

#[inline(always)]
fn add_block<S: Simd>(simd: S, block: &mut Block, target: &Block, reference: &Block, weight: f32x8<S>) {
    for axis in 0..3 {
        let shift = target.translation[axis].load(simd) - reference.translation[axis].load(simd);
        block.translation[axis].store(block.translation[axis].load(simd) + shift * weight);

        // No factor leads from a scale of zero to another, so there the difference is added instead.
        let (scale, from) = (block.scale[axis].load(simd), reference.scale[axis].load(simd));
        let growth = (target.scale[axis].load(simd) - from) * weight;
        block.scale[axis].store(scale + from.simd_eq(0.0).select(growth, growth * (scale / from)));
    }
    let turn = Quaternions::load(simd, &reference.rotation).conjugate() * Quaternions::load(simd, &target.rotation);
    let rotation = Quaternions::load(simd, &block.rotation) * Quaternions::identity(simd).nlerp(turn, weight);
    rotation.normalized().store(&mut block.rotation);
}
