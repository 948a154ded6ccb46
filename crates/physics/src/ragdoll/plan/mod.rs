//! What a character's ragdoll is made of.
//!
//! Everything is measured in the *stance*: the character upright at the origin, in metres and facing +Z. A part's own
//! space has the stance's axes, and its origin at the part's joint.

mod capsule;
mod creature;
mod flesh;
mod humanoid;
mod limit;

use std::sync::Arc;

use throng_math::{Affine, Matrix3, Point3, UnitQuaternion, Vector3};
use throng_model::{Character, Fit};

pub(super) use self::capsule::Capsule;
use self::flesh::Flesh;
pub(super) use self::limit::Limit;
use super::rise::GetUps;
use crate::error::{PhysicsError, check_mass, check_range};

/// The most parts that a ragdoll has.
pub(super) const MOST_PARTS: usize = 20;
/// Kilograms a cubic metre.
const DENSITY: f32 = 1000.0;
/// The range of a ragdoll's mass over the square of its size, in kilograms a square metre. It keeps a cartoon, whose
/// head may hold half a tonne of water, as easy to knock over as a person. A creature may be lighter.
const BUILDS: [f32; 2] = [20.0, 25.0];
/// No part of a creature is lighter than this share of the heaviest, or the solver could not hold the two together.
const LIGHTEST: f32 = 0.1;

/// The parts, masses and joints of one character's ragdoll. Clones share their data.
#[derive(Clone, Debug)]
pub struct RagdollPlan(pub(super) Arc<Plan>);

#[derive(Debug)]
pub(super) struct Plan {
    /// Parents first. The first is the hips, and is its own parent.
    pub(super) parts: Vec<Part>,
    /// For each joint of the skeleton, the part that carries it.
    pub(super) carriers: Vec<usize>,
    /// Metres: the longest side of the box around its skin.
    pub(super) size: f32,
    pub(super) get_ups: GetUps,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) joint: usize,
    pub(super) parent: usize,
    /// From the part's space to its joint's, which may be scaled or mirrored.
    pub(super) to_joint: Matrix3<f32>,
    pub(super) capsule: Capsule,
    pub(super) mass: f32,
    pub(super) limit: Limit,
    /// A bit for each part that it overlaps even in the stance, and so must pass through.
    pub(super) ghosts: u32,
}

/// A part before it has a shape.
struct Bone {
    joint: usize,
    parent: usize,
    /// Its shape is measured along the axes of the limit's frame.
    limit: Limit,
    /// Where along the bone its shape starts and ends, in metres, if that is not left to the skin.
    span: [Option<f32>; 2],
    /// Its share of the mass, if that is not left to its volume.
    share: Option<f32>,
}

impl RagdollPlan {
    /// Fits a ragdoll to a character's skin, at the size that `fit` gives it. A humanoid gets a person's joints and
    /// masses. Anything else gets a part for each bone that carries enough skin.
    pub fn new(character: &Character, fit: &Fit) -> Result<Self, PhysicsError> {
        character.check().map_err(|error| PhysicsError::UnfitCharacter(error.to_string()))?;
        if fit.humanoid.as_ref().is_some_and(|humanoid| *humanoid.skeleton() != character.skeleton) {
            return Err(PhysicsError::UnfitCharacter("the fit is another character's".into()));
        }
        let flesh = Flesh::of(character, fit)?;
        check_range("the size of a ragdoll", flesh.size, 0.05..=100.0)?;
        let (bones, carriers) = match &fit.humanoid {
            Some(humanoid) => humanoid::bones(humanoid, &flesh),
            None => creature::bones(&character.skeleton, &flesh),
        };
        let mut parts: Vec<Part> = (0..bones.len()).map(|index| shape(index, &bones, &carriers, &flesh)).collect();
        weigh(&mut parts, &bones, &flesh, fit.humanoid.is_some());
        parts.iter().try_for_each(|part| check_mass(part.mass))?;
        keep_apart(&mut parts, &flesh);
        let get_ups = GetUps::find(character, fit, &parts[0]);
        Ok(Self(Arc::new(Plan { parts, carriers, size: flesh.size, get_ups })))
    }

    /// Its whole mass, in kilograms.
    pub fn mass(&self) -> f32 {
        self.0.mass()
    }
}

impl Plan {
    pub(super) fn mass(&self) -> f32 {
        self.parts.iter().map(|part| part.mass).sum()
    }

    /// A part, its parent, and so on to the hips.
    pub(super) fn ancestry(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&part| (part > 0).then(|| self.parts[part].parent))
    }
}

fn shape(index: usize, bones: &[Bone], carriers: &[usize], flesh: &Flesh) -> Part {
    let Bone { joint, parent, limit, span, .. } = bones[index];
    let from_joint = |point: Point3<f32>| Point3::from(point - flesh.place(joint));
    let own = flesh.patches.iter().filter(|patch| carriers[patch.joint] == index);
    let mut points: Vec<_> = own.map(|patch| (from_joint(patch.place), patch.area)).collect();
    if points.is_empty() {
        let children = bones.iter().skip(1).filter(|bone| bone.parent == index);
        points.extend(children.map(|child| (from_joint(flesh.place(child.joint)), 1.0)));
    }
    let to_joint = flesh.joints[joint].inverse().unwrap_or(Affine::IDENTITY).linear();
    let capsule = Capsule::around(&points, limit.in_part, span, flesh.size);
    Part { joint, parent, to_joint, capsule, mass: 0.0, limit, ghosts: 0 }
}

fn weigh(parts: &mut [Part], bones: &[Bone], flesh: &Flesh, is_humanoid: bool) {
    let volumes = || parts.iter().map(|part| part.capsule.volume());
    let lengths = if is_humanoid { [flesh.height; 2] } else { [0.0, flesh.size] };
    let [least, most] = [0, 1].map(|end| BUILDS[end] * lengths[end] * lengths[end]);
    let (whole, largest) = ((volumes().sum::<f32>() * DENSITY).max(least).min(most), volumes().fold(0.0, f32::max));
    let share = |(bone, volume): (&Bone, f32)| bone.share.unwrap_or(volume.max(largest * LIGHTEST));
    let shares: Vec<f32> = bones.iter().zip(volumes()).map(share).collect();
    for (part, share) in parts.iter_mut().zip(&shares) {
        part.mass = whole * share / shares.iter().sum::<f32>();
    }
}

/// Thins parts that graze each other in the stance, so that they can collide. Those that lie deep in each other can't.
fn keep_apart(parts: &mut [Part], flesh: &Flesh) {
    /// The share of its radius that a part gives up to one neighbour, at most.
    const MOST_THINNING: f32 = 0.2;

    let pairs = (0..parts.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    for [first, second] in pairs.filter(|&[first, second]| parts[second].parent != first).collect::<Vec<_>>() {
        let [a, b] = [first, second].map(|part| parts[part].capsule.at(&flesh.place(parts[part].joint).into()));
        let thinning = a.overlap(&b) / (a.radius + b.radius);
        for (part, other) in [(first, second), (second, first)] {
            if thinning > MOST_THINNING {
                parts[part].ghosts |= 1 << other;
            } else if thinning > 0.0 {
                parts[part].capsule.radius *= 1.0 - thinning;
            }
        }
    }
}

/// The rotation that takes Y along one vector, and X as near to another as it can.
pub(super) fn rotation_with(x: Vector3<f32>, y: Vector3<f32>) -> UnitQuaternion<f32> {
    let y = y.try_normalize(f32::MIN_POSITIVE).unwrap_or_else(Vector3::y);
    let any_across = || Vector3::ith(y.iamin(), 1.0).cross(&y).normalize();
    let z = x.cross(&y).try_normalize(1e-4 * x.norm()).unwrap_or_else(any_across);
    UnitQuaternion::new_normalize(*UnitQuaternion::from_basis_unchecked(&[y.cross(&z), y, z]))
}
