use throng_math::simd::LANES;

use crate::Skeleton;
use crate::lanes::Row;

/// How much each joint, with its morph weights, takes part in a [`Layer`](crate::Layer).
///
/// Weights are clamped to `0..=1`. Joints that the skeleton lacks are ignored.
#[derive(Clone, Debug, PartialEq)]
pub struct JointMask {
    skeleton: Skeleton,
    weights: Vec<Row>,
}

impl JointMask {
    /// A mask that gives every joint one weight.
    pub fn uniform(skeleton: &Skeleton, weight: f32) -> Self {
        let row = Row([unit_interval(weight); LANES]);
        Self { skeleton: skeleton.clone(), weights: vec![row; skeleton.len().div_ceil(LANES)] }
    }

    /// This mask with another weight for one joint.
    pub fn with_joint(mut self, joint: usize, weight: f32) -> Self {
        if joint < self.skeleton.len() {
            self.weights[joint / LANES].0[joint % LANES] = unit_interval(weight);
        }
        self
    }

    /// This mask with another weight for a joint and all its descendants: the upper body, say.
    pub fn with_branch(mut self, root: usize, weight: f32) -> Self {
        let mut is_inside = vec![false; self.skeleton.len()];
        for joint in root..is_inside.len() {
            let parent = self.skeleton.joints()[joint].parent;
            is_inside[joint] = joint == root || parent.is_some_and(|parent| is_inside[parent]);
            if is_inside[joint] {
                self = self.with_joint(joint, weight);
            }
        }
        self
    }

    /// A joint's weight, or 0 if there is no such joint.
    pub fn weight(&self, joint: usize) -> f32 {
        if joint < self.skeleton.len() { self.weights[joint / LANES].0[joint % LANES] } else { 0.0 }
    }

    pub(crate) fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    #[inline]
    pub(crate) fn row(&self, block: usize) -> &Row {
        &self.weights[block]
    }
}

/// Clamps to `0..=1`, and turns NaN into 0.
#[inline]
pub(crate) fn unit_interval(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
