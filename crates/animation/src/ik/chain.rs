//! Any number of bones.

use throng_math::{Point3, Vector3};

use super::Reach;
use super::limit::{Limit, Pivot};
use super::space::unit;
use super::sweep::Sweep;
use crate::{AnimationError, Pose, Skeleton};

/// Unless it is told otherwise, a chain stops within this share of its length from the target, or after this many
/// iterations.
const TOLERANCE: f32 = 1e-3;
const MAX_ITERATIONS: u32 = 32;

/// An iteration that leaves more than this share of the distance has stalled.
const STALLED: f32 = 0.7;

/// Iterations that change the distance by less than this share of the tolerance get nowhere.
const NO_PROGRESS: f32 = 1e-3;

/// Brings the tip of a chain of joints to a target by cyclic coordinate descent, within each joint's [`Limit`].
///
/// Plain descent crawls, or never starts, when the chain is nearly straight and the target lies along it. So whenever
/// it stalls, the chain is first folded or unfolded to span the right distance.
#[derive(Clone, Debug)]
pub struct ChainIk {
    skeleton: Skeleton,
    /// From the last joint up to the first.
    pivots: Vec<Pivot>,
    /// In the last joint's own space.
    tip: Point3<f32>,
    tolerance: f32,
    max_iterations: u32,
}

impl ChainIk {
    /// A solver for the joints from `first` down to `last`, which are all free. Its tip is at `last`.
    pub fn new(skeleton: &Skeleton, first: usize, last: usize) -> Result<Self, AnimationError> {
        [first, last].iter().try_for_each(|&joint| skeleton.check_joint(joint))?;
        let Some(count) = skeleton.ancestry(last).position(|joint| joint == first) else {
            return Err(AnimationError::Chain { joint: last, fault: "a chain's last joint must hang from its first" });
        };
        let rest = skeleton.rest_matrices();
        let (mut pivots, mut length, mut below) = (Vec::new(), 0.0, None::<usize>);
        let mut offset = skeleton.joints()[last].rest.rotation.inverse() * skeleton.joints()[last].rest.translation;
        for joint in skeleton.ancestry(last).take(count + 1) {
            if let Some(below) = below {
                offset = skeleton.joints()[below].rest.translation.component_mul(&skeleton.joints()[joint].rest.scale);
                length += (rest[below].translation() - rest[joint].translation()).norm();
            }
            pivots.push(Pivot::free(skeleton, joint, unit(offset).unwrap_or(Vector3::y())));
            below = Some(joint);
        }
        let (tip, tolerance) = (Point3::origin(), length * TOLERANCE);
        Ok(Self { skeleton: skeleton.clone(), pivots, tip, tolerance, max_iterations: MAX_ITERATIONS })
    }

    /// This solver with a limit on one of its joints.
    pub fn with_limit(mut self, joint: usize, limit: Limit) -> Result<Self, AnimationError> {
        let pivot = self.pivots.iter_mut().find(|pivot| pivot.joint == joint);
        let pivot =
            pivot.ok_or(AnimationError::Chain { joint, fault: "it is given a limit but is not in the chain" })?;
        pivot.set_limit(&self.skeleton, limit)?;
        Ok(self)
    }

    /// This solver with its tip at a point in the last joint's own space: a fingertip, or a grip on a spear.
    pub fn with_tip(self, tip: Point3<f32>) -> Self {
        Self { tip, ..self }
    }

    /// This solver stopping within another distance of the target than a thousandth of the chain's length.
    pub fn with_tolerance(self, distance: f32) -> Self {
        Self { tolerance: distance.max(0.0), ..self }
    }

    /// This solver giving up after another number of iterations than 32.
    pub fn with_max_iterations(self, max_iterations: u32) -> Self {
        Self { max_iterations, ..self }
    }

    /// Where the tip is in model space.
    pub fn tip(&self, pose: &Pose) -> Point3<f32> {
        pose.model_matrix(self.pivots[0].joint).transform_point(self.tip)
    }

    /// Turns the joints, from where they are in the pose, until the tip is at a target in model space. A pose whose
    /// tip is there already stays as it is, even outside its limits.
    ///
    /// # Panics
    /// If the pose is of another skeleton.
    pub fn solve(&self, pose: &mut Pose, target: Point3<f32>) -> Reach {
        let sweep = Sweep { pivots: &self.pivots, tip: self.tip };
        self.descend(pose, |pose| (self.tip(pose) - target).norm(), |pose, fold| sweep.run(pose, target, fold))
    }

    /// Closes a loop of bones, by turning both chains until their tips meet. For two hands on one spear, one tip is the
    /// free hand, and the other is the grip for it on the spear in the holding hand.
    ///
    /// Joints that carry both tips stay as they are. The tolerance and the cap on iterations are this solver's.
    ///
    /// # Panics
    /// If the pose or the other chain is of another skeleton.
    pub fn close_loop(&self, other: &Self, pose: &mut Pose) -> Reach {
        assert!(other.skeleton == self.skeleton, "the two chains are of different skeletons");
        let (ours, theirs) = (self.apart_from(other), other.apart_from(self));
        let gap = |pose: &Pose| other.tip(pose) - self.tip(pose);
        let meet = |pose: &mut Pose, fold| {
            ours.run(pose, self.tip(pose) + gap(pose) / 2.0, fold);
            theirs.run(pose, self.tip(pose), fold);
            ours.run(pose, other.tip(pose), false);
        };
        self.descend(pose, |pose| gap(pose).norm(), meet)
    }

    /// The part of this chain that doesn't also carry another's tip.
    fn apart_from(&self, other: &Self) -> Sweep<'_> {
        let is_shared = |joint| self.skeleton.ancestry(other.pivots[0].joint).any(|link| link == joint);
        Sweep { pivots: &self.pivots[..self.pivots.partition_point(|pivot| !is_shared(pivot.joint))], tip: self.tip }
    }

    fn descend(&self, pose: &mut Pose, measure: impl Fn(&Pose) -> f32, step: impl Fn(&mut Pose, bool)) -> Reach {
        assert!(pose.skeleton() == &self.skeleton, "the pose is of another skeleton");
        // Against a limit a fold can lose ground, so the last iterations only descend.
        let last_fold = self.max_iterations - self.max_iterations / 4;
        let (mut distance, mut iterations, mut fold) = (measure(pose), 0, false);
        while distance > self.tolerance && distance.is_finite() && iterations < self.max_iterations {
            step(pose, fold);
            iterations += 1;
            let before = std::mem::replace(&mut distance, measure(pose));
            if fold && (before - distance).abs() <= self.tolerance * NO_PROGRESS {
                break;
            }
            fold = distance > before * STALLED && !fold && iterations < last_fold;
        }
        Reach::new(distance, self.tolerance, iterations)
    }
}
