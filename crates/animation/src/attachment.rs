//! Things that ride on a character, and characters that ride on things.

use throng_math::rotation::{Interpolation, log};
use throng_math::{Affine, Transform, UnitQuaternion, Vector3, heading, scalar};

use crate::mask::unit_interval;
use crate::motion::Motion;
use crate::{AnimationError, Pose, Skeleton};

/// A place on a skeleton where things are held: a grip in a hand, a sheath on a hip, the seat of the trousers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Socket {
    joint: usize,
    /// From the socket's space to the joint's.
    offset: Affine,
}

impl Socket {
    /// A socket that follows a joint, and has this placement in model space in the rest pose. So neither the bone's own
    /// axes nor an armature's scale reach what it holds.
    pub fn new(skeleton: &Skeleton, joint: usize, at_rest: Affine) -> Result<Self, AnimationError> {
        skeleton.check_joint(joint)?;
        let offset = Pose::rest(skeleton).model_matrix(joint).inverse().map(|to_joint| to_joint * at_rest);
        let offset = offset.filter(Affine::is_finite).ok_or(AnimationError::NotFinite { what: "socket", joint })?;
        Ok(Self { joint, offset })
    }

    /// Where it is in the world, on a character with this pose and placement.
    ///
    /// # Panics
    /// If the pose is of a skeleton that lacks its joint.
    pub fn placement(&self, pose: &Pose, character: &Affine) -> Affine {
        *character * pose.model_matrix(self.joint) * self.offset
    }

    /// The other way round: where a character with this pose must be placed for the socket to be at an anchor, such as
    /// a saddle or a rope. `None` if the pose scales the joint to nothing.
    ///
    /// # Panics
    /// If the pose is of a skeleton that lacks its joint.
    pub fn hang_from(&self, pose: &Pose, anchor: &Affine) -> Option<Affine> {
        Some(*anchor * self.placement(pose, &Affine::IDENTITY).inverse()?)
    }
}

/// Something's hold on a moving carrier: a sword's on a [`Socket`], or a character's on a cart.
///
/// Taking hold and letting go never move the thing. Placements are in the world, and may be scaled but not sheared.
///
/// ```
/// use throng_animation::Attachment;
/// use throng_math::{Affine, Point3};
///
/// let cart = |z| Affine::standing(Point3::new(0.0, 0.5, z), 0.0, 1.0);
/// let rider = Affine::standing(Point3::new(0.3, 0.5, 0.0), 1.0, 1.0);
/// let mut hold = Attachment::new(&rider, &cart(0.0)).unwrap();
/// assert_eq!(hold.follow(&cart(0.2), 0.1).translation().z, 0.2);
/// assert_eq!(hold.release().velocity.z, 2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attachment {
    /// From the thing's space to the carrier's.
    offset: Transform,
    settling: Option<Settling>,
    latest: Release,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Settling {
    elapsed: f32,
    duration: f32,
}

/// Where a thing is and how it moves as it is let go, for physics or a jump to go on from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Release {
    /// In the world.
    pub placement: Affine,
    /// Of its origin, in units a second.
    pub velocity: Vector3<f32>,
    /// Its axis of spin, times radians a second.
    pub spin: Vector3<f32>,
}

impl Attachment {
    /// Takes hold of a thing where it is. `None` if either placement is flat or not finite.
    pub fn new(thing: &Affine, carrier: &Affine) -> Option<Self> {
        let offset = decompose(&(carrier.inverse()? * *thing))?;
        let latest = Release { placement: *thing, velocity: Vector3::zeros(), spin: Vector3::zeros() };
        Some(Self { offset, settling: None, latest })
    }

    /// This hold drawing the thing to the carrier's own origin and axes over some seconds, as a sword that is picked up
    /// settles into the grip. The thing keeps its size.
    pub fn with_settling(self, seconds: f32) -> Self {
        Self { settling: Some(Settling { elapsed: 0.0, duration: seconds }), ..self }
    }

    /// Moves the thing over its carrier, as a character's root motion does when it walks about on a deck.
    pub fn walk(&mut self, motion: Motion) {
        let Transform { translation, rotation, scale } = &mut self.offset;
        *translation += *rotation * motion.translation.component_mul(scale);
        *rotation *= throng_math::rotation::exp(Vector3::y() * heading::wrap(motion.turn));
        rotation.renormalize();
    }

    /// Carries the thing to where the carrier is, `dt` seconds after the last call, and gives its placement.
    pub fn follow(&mut self, carrier: &Affine, dt: f32) -> Affine {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.settle(dt);
        let (before, placement) = (self.latest.placement, *carrier * self.offset.to_affine());
        self.latest.placement = placement;
        if let (Some(from), Some(to), true) = (decompose(&before), decompose(&placement), dt > 0.0) {
            self.latest.velocity = (to.translation - from.translation) / dt;
            self.latest.spin = log(to.rotation * from.rotation.inverse()) / dt;
        }
        placement
    }

    /// Lets go.
    pub fn release(self) -> Release {
        self.latest
    }

    fn settle(&mut self, dt: f32) {
        let Some(Settling { elapsed, duration }) = self.settling else { return };
        let left = |elapsed: f32| {
            let share = unit_interval(1.0 - elapsed / duration);
            scalar::smoothstep(share)
        };
        let kept = if duration > 0.0 { unit_interval(left(elapsed + dt) / left(elapsed)) } else { 0.0 };
        self.offset.translation *= kept;
        self.offset.rotation = Interpolation::Slerp.between(UnitQuaternion::identity(), self.offset.rotation, kept);
        self.settling = (kept > 0.0).then_some(Settling { elapsed: elapsed + dt, duration });
    }
}

fn decompose(placement: &Affine) -> Option<Transform> {
    let linear = placement.linear();
    let mut scale = Vector3::from_fn(|axis, _| linear.column(axis).norm());
    scale.x = scale.x.copysign(linear.determinant());
    let axes = [0, 1, 2].map(|axis| linear.column(axis) / scale[axis]);
    let rotation = UnitQuaternion::new_normalize(*UnitQuaternion::from_basis_unchecked(&axes));
    Some(Transform { translation: placement.translation(), rotation, scale }).filter(Transform::is_finite)
}
