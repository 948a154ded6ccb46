use throng_math::simd::*;
use throng_math::{Affine, Transform};

use crate::channels::Channels;
use crate::{Skeleton, cascade};

/// Where each joint of a skeleton is relative to its parent, and the morph weights. Keep it and reuse it.
///
/// Methods that take a joint panic if the skeleton has no such joint.
#[derive(Debug, PartialEq)]
pub struct Pose {
    skeleton: Skeleton,
    channels: Channels,
}

impl Pose {
    /// A skeleton's rest pose.
    pub fn rest(skeleton: &Skeleton) -> Self {
        Self { skeleton: skeleton.clone(), channels: skeleton.rest().clone() }
    }

    /// The skeleton that it is a pose of.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// A joint's transform relative to its parent.
    pub fn transform(&self, joint: usize) -> Transform {
        self.assert_has(joint);
        self.channels.transform(joint)
    }

    /// Moves a joint relative to its parent.
    pub fn set_transform(&mut self, joint: usize, transform: &Transform) {
        self.assert_has(joint);
        self.channels.set_transform(joint, transform);
    }

    /// A joint's morph weights; most have none.
    pub fn morph_weights(&self, joint: usize) -> &[f32] {
        self.assert_has(joint);
        &self.channels.values()[self.skeleton.morph_channels(joint)]
    }

    /// A joint's morph weights, to change.
    pub fn morph_weights_mut(&mut self, joint: usize) -> &mut [f32] {
        self.assert_has(joint);
        &mut self.channels.values_mut()[self.skeleton.morph_channels(joint)]
    }

    /// Writes every joint's matrix in model space.
    ///
    /// # Panics
    /// Unless `matrices` has exactly one place for each joint.
    pub fn to_model_space(&self, matrices: &mut [Affine]) {
        assert_eq!(matrices.len(), self.skeleton.len(), "there must be a matrix for each joint");
        dispatch!(Level::new(), simd => cascade::to_model_space(simd, &self.skeleton, &self.channels, matrices));
    }

    /// One joint's matrix in model space, from its own chain of ancestors alone.
    pub fn model_matrix(&self, joint: usize) -> Affine {
        self.assert_has(joint);
        let chain = self.skeleton.ancestry(joint).map(|link| self.channels.transform(link).to_affine());
        chain.fold(Affine::IDENTITY, |below, local| local * below)
    }

    /// Makes this a pose of `skeleton`. The caller must then fill the channels.
    pub(crate) fn channels_for(&mut self, skeleton: &Skeleton) -> &mut Channels {
        if !self.skeleton.is_shared_with(skeleton) {
            self.skeleton = skeleton.clone();
        }
        &mut self.channels
    }

    pub(crate) fn channels(&self) -> &Channels {
        &self.channels
    }

    pub(crate) fn parts_mut(&mut self) -> (&Skeleton, &mut Channels) {
        (&self.skeleton, &mut self.channels)
    }

    /// The last block has spare lanes, so indexing alone would not catch every stray joint.
    fn assert_has(&self, joint: usize) {
        assert!(joint < self.skeleton.len(), "there is no joint {joint} among {}", self.skeleton.len());
    }
}

impl Clone for Pose {
    fn clone(&self) -> Self {
        Self { skeleton: self.skeleton.clone(), channels: self.channels.clone() }
    }

    /// Doesn't allocate when both are poses of one skeleton.
    fn clone_from(&mut self, source: &Self) {
        self.channels_for(&source.skeleton).copy_from(&source.channels);
    }
}
