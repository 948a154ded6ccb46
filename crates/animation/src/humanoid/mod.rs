//! Which joints of a skeleton are its legs, spine, arms and head, and which way it faces.
//!
//! Bones are found by the names that Mixamo, Rigify, Unreal and VRM give them, and else from the skeleton's shape.
//! [Planting](crate::planting) and [retargeting](crate::retarget) build on the result.
//!
//! ```
//! use throng_animation::humanoid::{Bone, Humanoid, Side};
//! use throng_animation::{Joint, Skeleton};
//! use throng_math::Transform;
//!
//! let at = |offset: [f32; 3]| Transform::from_translation(offset.into());
//! let joint = |parent, offset| Joint { parent, rest: at(offset), ..Joint::default() };
//! let mut joints = vec![joint(None, [0.0, 1.0, 0.0]), joint(Some(0), [0.0, 0.6, 0.0])];
//! for x in [-0.1, 0.1] {
//!     let thigh = joints.len();
//!     joints.push(joint(Some(0), [x, -0.05, 0.0]));
//!     joints.push(joint(Some(thigh), [0.0, -0.45, 0.03]));
//!     joints.push(joint(Some(thigh + 1), [0.0, -0.45, -0.03]));
//! }
//! let humanoid = Humanoid::find(&Skeleton::new(joints)?)?;
//! assert_eq!(humanoid.joint(Bone::Foot(Side::Left)), Some(7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bone;
pub(crate) mod facing;
mod limbs;
pub(crate) mod names;
mod settings;
mod shape;

use throng_math::{Affine, Point3, Vector3, heading};

pub use self::bone::{Arm, Bone, Leg, Side};
use self::limbs::{Named, Trunk};
pub use self::settings::{HumanoidError, HumanoidSettings};
use self::shape::Shape;
use crate::{Clip, Pose, Skeleton};

/// The head, or else the chest, is further above the hips than this share of its distance from them.
const UPRIGHT: f32 = 0.7;

/// A skeleton that stands upright on two legs, and the joints that make its body. Left and right are the true ones,
/// whatever the names say.
#[derive(Clone, Debug, PartialEq)]
pub struct Humanoid {
    stance: Pose,
    /// Of the stance, in model space.
    matrices: Vec<Affine>,
    trunk: Trunk,
    legs: [Leg; 2],
    arms: Option<[Arm; 2]>,
    facing: f32,
}

impl Humanoid {
    /// Finds the body in a skeleton's rest pose.
    pub fn find(skeleton: &Skeleton) -> Result<Self, HumanoidError> {
        Self::find_with(skeleton, None, &HumanoidSettings::default())
    }

    /// Finds the body, with the help of settings and of a clip that walks or runs ahead. The clip shows which way is
    /// forward, and how the character stands if its rest pose lies down.
    pub fn find_with(
        skeleton: &Skeleton,
        walk: Option<&Clip>,
        settings: &HumanoidSettings,
    ) -> Result<Self, HumanoidError> {
        let (given, walk) = (settings.joints_in(skeleton)?, walk.filter(|walk| walk.skeleton() == skeleton));
        Self::standing(Pose::rest(skeleton), walk, &given, settings.facing).or_else(|error| {
            let (walk, mut stance) = (walk.ok_or(error)?, Pose::rest(skeleton));
            walk.sample(walk.start(), &mut stance);
            Self::standing(stance, Some(walk), &given, settings.facing)
        })
    }

    fn standing(stance: Pose, walk: Option<&Clip>, given: &Named, facing: Option<f32>) -> Result<Self, HumanoidError> {
        let mut matrices = vec![Affine::IDENTITY; stance.skeleton().len()];
        stance.to_model_space(&mut matrices);
        let (shape, named) = (Shape::new(stance.skeleton(), &matrices), names::read(stance.skeleton()));
        let place = |joint: usize| shape.places[joint].coords;

        let (given_legs, named_legs) = (limbs::named_legs(&shape, given), limbs::named_legs(&shape, &named));
        let mut legs = given_legs.or(named_legs).or_else(|| shape.legs()).ok_or(HumanoidError::NoLegs)?;
        let is_left_first = match facing {
            _ if given_legs.is_some() => true,
            Some(facing) => facing::ahead_of(place, &legs).dot(&heading::direction(facing)) >= 0.0,
            None => facing::is_left_first(&shape, &legs, named_legs.is_some(), walk),
        };
        if !is_left_first {
            legs.reverse();
        }
        let facing = facing.unwrap_or_else(|| facing::squared(heading::of(facing::ahead_of(place, &legs))));

        let leftward = Vector3::y().cross(&heading::direction(facing));
        let known_arms = limbs::named_arms(&shape, given).or_else(|| limbs::named_arms(&shape, &named));
        let mut arms = known_arms.or_else(|| shape.arms(&legs, leftward));
        if let Some(arms) = arms.as_mut().filter(|[a, b]| shape.span(b.upper_arm, a.upper_arm).dot(&leftward) < 0.0) {
            arms.reverse();
        }
        settings::overrule(given, &mut legs, arms.as_mut());
        if !legs.iter().all(|leg| limbs::is_leg(&shape, leg)) || legs[0].foot == legs[1].foot {
            return Err(HumanoidError::NoLegs);
        }

        let trunk = Trunk::find(&shape, &legs, arms.as_ref(), named.get(&Bone::Head).copied(), given);
        let trunk = trunk.ok_or(HumanoidError::NoLegs)?;
        let rises = |span: Vector3<f32>| span.y > span.norm() * UPRIGHT;
        let pelvis = (place(legs[0].thigh) + place(legs[1].thigh)) / 2.0;
        let top = trunk.head.or(trunk.spine.last().copied());
        let stands = legs.iter().all(|leg| rises(shape.span(leg.foot, leg.thigh)));
        if !stands || (given_legs.is_none() && top.is_some_and(|top| !rises(place(top) - pelvis))) {
            return Err(HumanoidError::NotUpright);
        }
        Ok(Self { stance, matrices, trunk, legs, arms, facing })
    }

    /// The skeleton that it was found in.
    pub fn skeleton(&self) -> &Skeleton {
        self.stance.skeleton()
    }

    /// The pose that it was found standing in: the rest pose, unless that lies down.
    pub fn stance(&self) -> &Pose {
        &self.stance
    }

    /// The joint of a bone. The hips, thighs, shins and feet always have one.
    pub fn joint(&self, bone: Bone) -> Option<usize> {
        match bone {
            Bone::Hips => Some(self.trunk.hips),
            Bone::Chest => self.trunk.spine.last().copied(),
            Bone::Neck => self.trunk.neck,
            Bone::Head => self.trunk.head,
            Bone::Shoulder(side) => self.arm(side)?.shoulder,
            Bone::UpperArm(side) => Some(self.arm(side)?.upper_arm),
            Bone::Forearm(side) => Some(self.arm(side)?.forearm),
            Bone::Hand(side) => self.arm(side)?.hand,
            Bone::Thigh(side) => Some(self.leg(side).thigh),
            Bone::Shin(side) => Some(self.leg(side).shin),
            Bone::Foot(side) => Some(self.leg(side).foot),
            Bone::Toe(side) => self.leg(side).toe,
        }
    }

    /// The joint that carries both the legs and the spine.
    pub fn hips(&self) -> usize {
        self.trunk.hips
    }

    /// The joints from above the hips to the chest.
    pub fn spine(&self) -> &[usize] {
        &self.trunk.spine
    }

    /// The joints of a leg.
    pub fn leg(&self, side: Side) -> Leg {
        self.legs[side as usize]
    }

    /// The joints of an arm, if it has arms.
    pub fn arm(&self, side: Side) -> Option<Arm> {
        self.arms.map(|arms| arms[side as usize])
    }

    /// The [heading] that it faces in its own space: 0 for +Z.
    pub fn facing(&self) -> f32 {
        self.facing
    }

    /// The heading that it faces during a clip, which may turn it from its stance.
    pub(crate) fn facing_in(&self, clip: &Clip) -> f32 {
        let standing = facing::ahead_of(|joint| self.place(joint).coords, &self.legs);
        let turn = heading::of(facing::mean_ahead(&facing::glance(clip), &self.legs)) - heading::of(standing);
        // Hips that are held at an angle don't turn the walk, so only whole quarters count.
        let quarter = std::f32::consts::FRAC_PI_2;
        heading::wrap(self.facing + (heading::wrap(turn) / quarter).round() * quarter)
    }

    /// Each joint's model-space matrix in the stance.
    pub(crate) fn matrices(&self) -> &[Affine] {
        &self.matrices
    }

    /// Where a joint is in the stance.
    pub(crate) fn place(&self, joint: usize) -> Point3<f32> {
        self.matrices[joint].translation().into()
    }

    /// The way that a knee points in the stance: ahead, unless it is well bent another way, as a bird's is.
    pub(crate) fn kneecap(&self, leg: Leg) -> Vector3<f32> {
        /// A knee that sticks out by this share of the leg's length counts as much as the way ahead.
        const WELL_BENT: f32 = 0.1;

        let (hip, knee) = (self.place(leg.thigh), self.place(leg.shin));
        let line = self.place(leg.foot) - hip;
        let way = knee - hip + heading::direction(self.facing) * line.norm() * WELL_BENT;
        way - line * (way.dot(&line) / line.norm_squared())
    }

    /// From the hip to the ankle when straight, in the model's units.
    pub(crate) fn leg_length(&self) -> f32 {
        let [thigh, shin, foot] = [self.legs[0].thigh, self.legs[0].shin, self.legs[0].foot].map(|at| self.place(at));
        (shin - thigh).norm() + (foot - shin).norm()
    }
}
