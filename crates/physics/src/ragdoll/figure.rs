//! Between a skeleton's matrices and the placements of a ragdoll's parts.

use throng_math::rotation::{self, Interpolation};
use throng_math::{Affine, Point3, Vector3};

use super::plan::{MOST_PARTS, Part, Plan, rotation_with};
use crate::Placement;
use crate::error::{PhysicsError, check_placement, check_range};

/// Metres, and radians, a second. A part is given no more, so that a jump in an animation doesn't fling it.
pub(super) const FASTEST: f32 = 40.0;

/// A character at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// From the character's own space to the world, as [`Fit::placement`](throng_model::Fit::placement) gives it.
    pub placement: Affine,
    /// Each joint's matrix in the character's own space.
    pub joints: &'a [Affine],
}

impl<'a> Frame<'a> {
    /// A pose at a placement.
    pub fn new(placement: Affine, joints: &'a [Affine]) -> Self {
        Self { placement, joints }
    }
}

/// A character at two moments, which give its velocities.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Motion<'a> {
    /// The earlier.
    pub before: Frame<'a>,
    /// The later.
    pub now: Frame<'a>,
    /// The seconds between them, in `0.00001..=1`.
    pub dt: f32,
}

impl<'a> Motion<'a> {
    /// A character that went from one frame to another in `dt` seconds.
    pub fn new(before: Frame<'a>, now: Frame<'a>, dt: f32) -> Self {
        Self { before, now, dt }
    }

    /// A character that is not moving.
    pub fn still(frame: Frame<'a>) -> Self {
        Self { before: frame, now: frame, dt: 1.0 }
    }

    pub(super) fn check(&self, plan: &Plan) -> Result<(), PhysicsError> {
        check_range("the time between two frames", self.dt, 1e-5..=1.0)?;
        for frame in [self.before, self.now] {
            let is_whole = frame.joints.len() == plan.carriers.len() && frame.joints.iter().all(Affine::is_finite);
            if !is_whole || frame.placement.inverse().is_none() {
                return Err(PhysicsError::BadFrame(plan.carriers.len()));
            }
            plan.parts.iter().try_for_each(|part| check_placement(&frame.place(part)))?;
        }
        Ok(())
    }
}

impl Frame<'_> {
    /// Where a part is in the world.
    pub(super) fn place(&self, part: &Part) -> Placement {
        let joint = self.placement * self.joints[part.joint];
        let axes = joint.linear() * part.to_joint;
        Placement::from_parts(joint.translation().into(), rotation_with(axes.column(0).into(), axes.column(1).into()))
    }
}

/// A ragdoll's pose, whatever moves it.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    /// Each part in the world, now and `dt` seconds ago.
    pub(super) parts: Vec<Placement>,
    pub(super) before: Vec<Placement>,
    pub(super) dt: f32,
    /// Each joint's matrix in the space of the part that carries it. Scale, and the bend of fingers, are kept here.
    pub(super) joints: Vec<Affine>,
    /// The character's placement, less the position of the hips, so that it goes along with them.
    hanging: Affine,
}

impl Figure {
    pub(super) fn new(plan: &Plan, motion: &Motion<'_>) -> Self {
        let mut figure =
            Self { parts: Vec::new(), before: Vec::new(), dt: 0.0, joints: Vec::new(), hanging: Affine::IDENTITY };
        figure.read(plan, motion);
        figure
    }

    pub(super) fn read(&mut self, plan: &Plan, motion: &Motion<'_>) {
        for (placements, frame) in [(&mut self.before, motion.before), (&mut self.parts, motion.now)] {
            placements.clear();
            placements.extend(plan.parts.iter().map(|part| frame.place(part)));
        }
        let (Frame { placement, joints }, mut to_parts) = (motion.now, [Affine::IDENTITY; MOST_PARTS]);
        to_parts.iter_mut().zip(&self.parts).for_each(|(to_part, part)| *to_part = affine(&part.inverse()) * placement);
        self.joints.clear();
        self.joints.extend(joints.iter().zip(&plan.carriers).map(|(&joint, &part)| to_parts[part] * joint));
        self.hanging = Affine::new(placement.linear(), placement.translation() - self.parts[0].translation.vector);
        self.dt = motion.dt;
    }

    /// Writes the joints as they were a share of the way from `before` to now, and returns the character's placement.
    pub(super) fn write(&self, plan: &Plan, progress: f32, joints: &mut [Affine]) -> Affine {
        let hips = self.before[0].translation.vector.lerp(&self.parts[0].translation.vector, progress);
        let placement = Affine::new(self.hanging.linear(), self.hanging.translation() + hips);
        let to_model = placement.inverse().unwrap_or(Affine::IDENTITY);
        let mut parts = [Affine::IDENTITY; MOST_PARTS];
        for ((part, before), now) in parts.iter_mut().zip(&self.before).zip(&self.parts) {
            *part = to_model * affine(&between(before, now, progress));
        }
        for ((joint, &in_part), &part) in joints.iter_mut().zip(&self.joints).zip(&plan.carriers) {
            *joint = parts[part] * in_part;
        }
        placement
    }

    /// Begins a step.
    pub(super) fn age(&mut self, dt: f32) {
        self.before.copy_from_slice(&self.parts);
        self.dt = dt;
    }

    /// The middle of the hips.
    pub(super) fn position(&self, plan: &Plan) -> Point3<f32> {
        self.parts[0] * plan.parts[0].capsule.centre()
    }

    /// The velocity of a point that is given in a part's space.
    pub(super) fn velocity(&self, part: usize, point: Point3<f32>) -> Vector3<f32> {
        ((self.parts[part] * point - self.before[part] * point) / self.dt).cap_magnitude(FASTEST)
    }

    pub(super) fn spin(&self, part: usize) -> Vector3<f32> {
        let turn = self.parts[part].rotation * self.before[part].rotation.inverse();
        (rotation::log(turn) / self.dt).cap_magnitude(FASTEST)
    }

    /// A part in its parent's space.
    pub(super) fn local(&self, plan: &Plan, part: usize) -> Placement {
        self.parts[plan.parts[part].parent].inv_mul(&self.parts[part])
    }
}

pub(super) fn between(from: &Placement, to: &Placement, share: f32) -> Placement {
    let rotation = Interpolation::Nlerp.between(from.rotation, to.rotation, share);
    Placement::from_parts(from.translation.vector.lerp(&to.translation.vector, share).into(), rotation)
}

fn affine(placement: &Placement) -> Affine {
    Affine::new(placement.rotation.to_rotation_matrix().into_inner(), placement.translation.vector)
}
