//! Limbs told by a skeleton's shape: pairs of like chains that part from one joint.

use throng_math::{Aabb, Affine, Point3, Vector3};

use super::{Arm, Leg};
use crate::Skeleton;

/// A leg ends within this share of its own length of the ground.
const NEAR_GROUND: f32 = 0.25;

/// The ankle is lower than this share of the hip's height.
const HIGHEST_ANKLE: f32 = 1.0 / 3.0;

/// The shorter of a pair of limbs is at least this share of the longer.
const LIKENESS: f32 = 0.85;

/// Joints within this share of a leg's length of each other are at one place.
const SAME_PLACE: f32 = 0.03;

/// A collar bone is shorter than this share of the two bones after it, and starts nearer to the spine than...
const LONGEST_COLLAR: f32 = 0.45;

/// ...this share of how far out it ends.
const INNERMOST_COLLAR: f32 = 0.7;

/// Of the chains that part from one joint, only so many, the longest, are compared.
const MOST_BRANCHES: usize = 16;

/// A skeleton as it stands.
pub(super) struct Shape<'a> {
    pub(super) skeleton: &'a Skeleton,
    pub(super) places: Vec<Point3<f32>>,
    children: Vec<Vec<usize>>,
}

impl<'a> Shape<'a> {
    pub(super) fn new(skeleton: &'a Skeleton, matrices: &[Affine]) -> Self {
        let mut children = vec![Vec::new(); skeleton.len()];
        for (index, joint) in skeleton.joints().iter().enumerate() {
            joint.parent.inspect(|&parent| children[parent].push(index));
        }
        Self { skeleton, places: matrices.iter().map(|matrix| matrix.translation().into()).collect(), children }
    }

    pub(super) fn span(&self, from: usize, to: usize) -> Vector3<f32> {
        self.places[to] - self.places[from]
    }

    pub(super) fn descends(&self, joint: usize, ancestor: usize) -> bool {
        joint != ancestor && self.skeleton.ancestry(joint).any(|link| link == ancestor)
    }

    pub(super) fn common_ancestor(&self, mut a: usize, mut b: usize) -> Option<usize> {
        while a != b {
            (a, b) = (a.min(b), self.skeleton.joints()[a.max(b)].parent?);
        }
        Some(a)
    }

    /// The joints below `from`, down to `to`.
    pub(super) fn chain(&self, from: usize, to: usize) -> Vec<usize> {
        let mut chain: Vec<_> = self.skeleton.ancestry(to).take_while(|&link| link != from).collect();
        chain.reverse();
        chain
    }

    /// The child that lies furthest from a joint, unless all lie on it.
    pub(super) fn furthest_child(&self, joint: usize) -> Option<usize> {
        let distance = |child: &usize| self.span(joint, *child).norm();
        let apart = self.children[joint].iter().copied().filter(|child| distance(child) > 0.0);
        apart.max_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// For each joint, the one that scores highest among itself and its descendants.
    fn tips(&self, score: impl Fn(usize) -> f32) -> Vec<usize> {
        let mut tips: Vec<usize> = (0..self.places.len()).collect();
        for (index, joint) in self.skeleton.joints().iter().enumerate().rev() {
            if let Some(parent) = joint.parent.filter(|&parent| score(tips[index]) >= score(tips[parent])) {
                tips[parent] = tips[index];
            }
        }
        tips
    }

    /// The longest two chains that part from one joint, lie apart and are alike in `length`, which is 0 for no limb.
    fn best_pair(&self, tips: &[usize], length: impl Fn(usize, usize) -> f32) -> Option<[Vec<usize>; 2]> {
        let mut best = (0.0, None);
        for (fork, children) in self.children.iter().enumerate().filter(|(_, children)| children.len() > 1) {
            let mut limbs: Vec<_> = children.iter().map(|&first| (length(first, tips[first]), tips[first])).collect();
            limbs.sort_by(|a, b| b.0.total_cmp(&a.0));
            limbs.truncate(MOST_BRANCHES);
            for [(longer, a), (shorter, b)] in limbs.array_windows().copied() {
                let lie_apart = self.span(a, b).xz().norm() > longer * SAME_PLACE;
                if shorter > best.0 && shorter > longer * LIKENESS && lie_apart {
                    best = (shorter, Some((fork, [a, b])));
                }
            }
        }
        best.1.map(|(fork, tips)| tips.map(|tip| self.chain(fork, tip)))
    }

    fn has_two_bones(&self, first: usize, tip: usize) -> bool {
        self.skeleton.ancestry(tip).take(2).all(|link| link != first)
    }

    pub(super) fn legs(&self) -> Option<[Leg; 2]> {
        let ground = Aabb::around(self.places.iter().copied()).min.y;
        let tips = self.tips(|joint| -self.places[joint].y);
        let pair = self.best_pair(&tips, |first, tip| {
            let drop = -self.span(first, tip).y;
            let is_leg = self.has_two_bones(first, tip) && self.places[tip].y - ground < drop * NEAR_GROUND;
            if is_leg { drop } else { 0.0 }
        })?;
        Some([self.leg_along(&pair[0], ground)?, self.leg_along(&pair[1], ground)?])
    }

    fn leg_along(&self, chain: &[usize], ground: f32) -> Option<Leg> {
        let points_down = |&[from, to]: &[usize; 2]| -self.span(from, to).y > self.span(from, to).xz().norm() / 3.0;
        let chain = &chain[chain.array_windows().position(points_down)?..];
        let is_low =
            |&joint: &usize| self.places[joint].y - ground < (self.places[chain[0]].y - ground) * HIGHEST_ANKLE;
        let ankle = chain.get(2..)?.iter().position(is_low).map_or(chain.len() - 1, |index| index + 2);
        let (thigh, shin) = (chain[0], self.middle(&chain[..=ankle])?);
        let foot = self.loose_foot(thigh, chain[ankle]).unwrap_or(chain[ankle]);
        Some(Leg { thigh, shin, foot, toe: self.furthest_child(foot) })
    }

    /// For a leg that ends at the ankle: a foot that lies there but hangs from something else.
    fn loose_foot(&self, thigh: usize, ankle: usize) -> Option<usize> {
        let is_foot = |&joint: &usize| !self.descends(joint, thigh) && self.furthest_child(joint).is_some();
        self.joints_at_ankle(thigh, ankle).find(is_foot).filter(|_| self.children[ankle].is_empty())
    }

    pub(super) fn joints_at_ankle(&self, thigh: usize, ankle: usize) -> impl Iterator<Item = usize> {
        let reach = self.span(thigh, ankle).norm() * SAME_PLACE;
        (0..self.places.len()).filter(move |&joint| self.span(ankle, joint).norm() < reach)
    }

    /// The inner joint of a chain that is nearest to halfway: the knee or the elbow, among twist joints.
    fn middle(&self, chain: &[usize]) -> Option<usize> {
        let [first, inner @ .., last] = chain else { return None };
        let imbalance = |joint: &usize| (self.span(*first, *joint).norm() - self.span(*joint, *last).norm()).abs();
        inner.iter().copied().min_by(|a, b| imbalance(a).total_cmp(&imbalance(b)))
    }

    /// The pair of chains above the hips that reach furthest to the sides. `across` is a unit vector to either side.
    pub(super) fn arms(&self, legs: &[Leg; 2], across: Vector3<f32>) -> Option<[Arm; 2]> {
        let centre = self.places[legs[0].thigh] + self.span(legs[0].thigh, legs[1].thigh) / 2.0;
        let outward = |joint: usize| (self.places[joint] - centre).dot(&across).abs();
        let mut reach = vec![0.0; self.places.len()];
        for (index, joint) in self.skeleton.joints().iter().enumerate() {
            reach[index] = joint.parent.map_or(0.0, |parent| reach[parent] + self.span(parent, index).norm());
        }
        let pair = self.best_pair(&self.tips(|joint| reach[joint]), |first, tip| {
            let is_leg = legs.iter().any(|leg| leg.thigh == first || self.descends(leg.thigh, first));
            let is_arm = !is_leg && self.places[first].y > centre.y && outward(tip) > outward(first);
            if is_arm { reach[tip] - reach[first] } else { 0.0 }
        })?;
        let arm_along = |chain: &[usize]| {
            let length = |from: usize, to: usize| self.span(chain[from], chain[to]).norm();
            let has_collar = chain.len() > 3
                && length(0, 1) < (length(1, 2) + length(2, 3)) * LONGEST_COLLAR
                && outward(chain[0]) < outward(chain[1]) * INNERMOST_COLLAR;
            let (shoulder, chain) = (has_collar.then(|| chain[0]), &chain[usize::from(has_collar)..]);
            Some(Arm { shoulder, upper_arm: chain[0], forearm: *chain.get(1)?, hand: chain.get(2).copied() })
        };
        Some([arm_along(&pair[0])?, arm_along(&pair[1])?])
    }

    /// The way from a joint to the highest of its descendants that is in none of some limbs, and rises.
    pub(super) fn rising_chain(&self, from: usize, limbs: &[usize]) -> Vec<usize> {
        let tips = self.tips(|joint| self.places[joint].y);
        let is_limb = |first: usize| limbs.iter().any(|&limb| limb == first || self.descends(limb, first));
        let ends = self.children[from].iter().filter(|&&first| !is_limb(first)).map(|&first| tips[first]);
        let top = ends.max_by(|&a, &b| self.places[a].y.total_cmp(&self.places[b].y));
        top.filter(|&top| self.span(from, top).y > 0.0).map_or_else(Vec::new, |top| self.chain(from, top))
    }
}
