//! One pass of cyclic coordinate descent.
//!
//! A pass goes from the tip up, and carries its few points from each joint's space into the next. So it takes time in
//! proportion to the chain's length, needs no buffer, and is exact under any scale.

use throng_math::rotation::exp;
use throng_math::{Point3, Transform, UnitQuaternion, Vector3, scalar};

use super::limit::Pivot;
use super::space::{across, angle_about, any_perpendicular, unit};
use crate::Pose;

/// Two arms within this sine of one line span no plane.
const IN_LINE: f32 = 1e-4;

/// A joint folds over to its other side only if that is better by this share of its arms' length.
const WORTH_CROSSING: f32 = 1e-3;

pub(super) struct Sweep<'a> {
    /// From the last joint up to the first, each the child of the next.
    pub(super) pivots: &'a [Pivot],
    /// In the last joint's own space.
    pub(super) tip: Point3<f32>,
}

impl Sweep<'_> {
    /// Turns each joint to point the tip at a target in model space, perhaps after folding the chain.
    pub(super) fn run(&self, pose: &mut Pose, target: Point3<f32>, fold: bool) {
        if fold {
            self.fold(pose, target);
        }
        self.climb(pose, target, |_, pivot, rotation, tip, target| pivot.turned(rotation, tip, target));
    }

    /// Bends or straightens the inner joints, each by its share, until the tip is as far from the first joint as the
    /// target is, and then swings the first joint at the target.
    fn fold(&self, pose: &mut Pose, target: Point3<f32>) {
        let Some((first, inner)) = self.pivots.split_last() else { return };
        let Some(from_model) = pose.parent_matrix(first.joint).inverse() else { return };
        let base = pose.model_position(first.joint);
        let span = (target - base).norm();
        let tip_in_model = |pose: &Pose| pose.model_matrix(self.pivots[0].joint).transform_point(self.tip);

        // Spans are carried as a ratio, since each joint's space may have units of its own.
        let mut stretch = span / (tip_in_model(pose) - base).norm();
        Sweep { pivots: inner, tip: self.tip }.climb(pose, base, |index, pivot, rotation, tip, base| {
            let now = (tip - base).norm();
            let wanted = now + now * (stretch - 1.0) / (inner.len() - index) as f32;
            let folded = folded(pivot, rotation, tip, base, wanted);
            stretch *= now / (folded * rotation.inverse() * tip - base).norm();
            folded
        });

        let [tip, target] = [tip_in_model(pose), target].map(|point| from_model.transform_vector(point - base));
        pose.set_rotation(first.joint, first.turned(pose.transform(first.joint).rotation, tip, target));
    }

    /// Gives each joint the rotation that `turn` picks from the joint's place in the chain, its rotation, and the arms
    /// from it to the tip and to a fixed point, in its parent's space.
    fn climb(
        &self,
        pose: &mut Pose,
        fixed: Point3<f32>,
        mut turn: impl FnMut(usize, &Pivot, UnitQuaternion<f32>, Vector3<f32>, Vector3<f32>) -> UnitQuaternion<f32>,
    ) {
        let Some(from_model) = self.pivots.first().and_then(|last| pose.model_matrix(last.joint).inverse()) else {
            return;
        };
        let arm = |local: &Transform, point: Vector3<f32>| local.rotation * point.component_mul(&local.scale);
        let (mut tip, mut fixed) = (self.tip.coords, from_model.transform_point(fixed).coords);
        for (index, pivot) in self.pivots.iter().enumerate() {
            let before = pose.transform(pivot.joint);
            let to_fixed = arm(&before, fixed);
            if tip != Vector3::zeros() {
                pose.set_rotation(pivot.joint, turn(index, pivot, before.rotation, arm(&before, tip), to_fixed));
            }
            tip = before.translation + arm(&pose.transform(pivot.joint), tip);
            fixed = before.translation + to_fixed;
        }
    }
}

/// The rotation, within a joint's limit, that puts the tip at a distance from the base.
fn folded(
    pivot: &Pivot,
    rotation: UnitQuaternion<f32>,
    tip: Vector3<f32>,
    base: Vector3<f32>,
    distance: f32,
) -> UnitQuaternion<f32> {
    let normal = Some(tip.cross(&base)).filter(|normal| normal.norm() > tip.norm() * base.norm() * IN_LINE);
    let axis = pivot.hinge().or(normal.and_then(unit)).unwrap_or_else(|| any_perpendicular(tip));

    // The law of cosines, in the plane that the tip turns in.
    let (near, far, along) = (across(tip, axis).norm(), across(base, axis).norm(), (tip - base).dot(&axis));
    let cosine = (near * near + far * far + along * along - distance * distance) / (2.0 * near * far);
    if !cosine.is_finite() {
        return rotation;
    }
    let now = angle_about(axis, base, tip);
    let opening = scalar::acos(cosine).copysign(now);
    let [same_side, other_side] =
        [opening, -opening].map(|angle| pivot.turned(rotation, tip, exp(axis * (angle - now)) * tip));
    let miss = |turned: UnitQuaternion<f32>| ((turned * rotation.inverse() * tip - base).norm() - distance).abs();
    if miss(other_side) + (near + far) * WORTH_CROSSING < miss(same_side) { other_side } else { same_side }
}
