//! Inverse kinematics: turning joints so that a bone points at a target, or a limb's end gets to it.
//!
//! A solver is made once for a skeleton and shared by its characters. It changes a [`Pose`](crate::Pose) in place,
//! keeps no state and allocates nothing. Targets are in model space. Axes are given as they lie in model space in the
//! rest pose, so the same numbers suit any rig, whatever its bones' own axes.
//!
//! ```
//! use throng_animation::ik::TwoBoneIk;
//! use throng_animation::{Joint, Pose, Skeleton};
//! use throng_math::{Point3, Transform, Vector3};
//!
//! let joint = |parent, y| Joint { parent, rest: Transform::from_translation(Vector3::y() * y), ..Joint::default() };
//! let leg = Skeleton::new(vec![joint(None, 0.9), joint(Some(0), -0.45), joint(Some(1), -0.45)])?;
//! let solver = TwoBoneIk::new(&leg, [0, 1, 2], Vector3::z())?;
//!
//! let mut pose = Pose::rest(&leg);
//! let on_a_step = Point3::new(0.0, 0.3, 0.1);
//! assert!(solver.solve(&mut pose, on_a_step, None, 1.0).is_reached);
//! assert!(pose.model_matrix(1).translation().z > 0.3);
//! # Ok::<(), throng_animation::AnimationError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Eyes, a head, a camera, a sole | [`AimIk`] |
//! | An arm or a leg | [`TwoBoneIk`], or on another animator's joints [`Limb`] |
//! | A spine, a tail, two hands on one spear | [`ChainIk`] |

mod aim;
mod chain;
mod limb;
mod limit;
mod space;
mod sweep;
mod two_bone;

pub use aim::AimIk;
pub use chain::ChainIk;
pub use limb::{Bend, Limb};
pub use limit::Limit;
pub use two_bone::TwoBoneIk;

/// How near a solver got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Whether the end is at the target, within the solver's tolerance.
    pub is_reached: bool,
    /// How far the end is from the target, in model space. Infinite if the target is not finite.
    pub distance: f32,
    /// How many times the solver went over its joints.
    pub iterations: u32,
}

impl Reach {
    const NOWHERE: Self = Self { is_reached: false, distance: f32::INFINITY, iterations: 0 };

    fn new(distance: f32, tolerance: f32, iterations: u32) -> Self {
        if distance.is_finite() {
            Self { is_reached: distance <= tolerance, distance, iterations }
        } else {
            Self::NOWHERE
        }
    }
}
