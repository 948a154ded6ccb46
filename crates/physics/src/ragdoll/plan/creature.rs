//! The bones of a ragdoll of any other build: those that carry enough of the skin.

use throng_animation::Skeleton;
use throng_math::Vector3;

use super::flesh::Flesh;
use super::limit::{Limit, Ranges};
use super::{Bone, MOST_PARTS};

/// Nothing says what its joints are for, so each keeps near the stance.
const RANGES: Ranges = [[-55.0, 55.0], [-20.0, 20.0], [-35.0, 35.0]];
/// A bone carries at least this share of the skin; more, if there would be too many.
const LEAST_SKIN: f32 = 0.015;

/// The bones, and for each joint the one that carries it.
pub(super) fn bones(skeleton: &Skeleton, flesh: &Flesh) -> (Vec<Bone>, Vec<usize>) {
    let mut areas = vec![0.0; skeleton.len()];
    flesh.patches.iter().for_each(|patch| areas[patch.joint] += patch.area);
    let tree = Tree::new(skeleton, flesh, &areas);
    let mut least = LEAST_SKIN * areas.iter().sum::<f32>();
    let mut is_bone = tree.choose(&areas, least);
    while is_bone.iter().filter(|&&is_bone| is_bone).count() > MOST_PARTS {
        least *= 1.2;
        is_bone = tree.choose(&areas, least);
    }

    let (mut joints, mut carriers) = (Vec::new(), vec![0; skeleton.len()]);
    for &joint in &tree.order {
        let inherited = tree.parents[joint].map_or(0, |parent| carriers[parent]);
        carriers[joint] = if is_bone[joint] { joints.len() } else { inherited };
        joints.extend(is_bone[joint].then_some((joint, inherited)));
    }
    let bone = |(index, &(joint, parent)): (usize, &(usize, usize))| {
        let own = flesh.patches.iter().filter(|patch| carriers[patch.joint] == index);
        let along: Vector3<f32> = own.map(|patch| (patch.place - flesh.place(joint)) * patch.area).sum();
        Bone { joint, parent, limit: Limit::new(along, Vector3::x(), along, RANGES), span: [None; 2], share: None }
    };
    (joints.iter().enumerate().map(bone).collect(), carriers)
}

/// The joints that carry skin or hang from one that does, as one tree.
struct Tree {
    /// Parents first.
    order: Vec<usize>,
    parents: Vec<Option<usize>>,
}

impl Tree {
    /// The branch with the most skin is the body. Any other, such as a paw that hangs from the root so that it can be
    /// animated, is grafted on where the body's skin is nearest.
    fn new(skeleton: &Skeleton, flesh: &Flesh, areas: &[f32]) -> Self {
        let mut parents: Vec<_> = skeleton.joints().iter().map(|joint| joint.parent).collect();
        let (mut tops, mut branch_areas) = (vec![None; areas.len()], vec![0.0_f32; areas.len()]);
        for (joint, &area) in areas.iter().enumerate() {
            tops[joint] = parents[joint].and_then(|parent| tops[parent]).or((area > 0.0).then_some(joint));
            tops[joint].inspect(|&top: &usize| branch_areas[top] += area);
        }
        let body = (0..areas.len()).max_by(|&a, &b| branch_areas[a].total_cmp(&branch_areas[b]));
        let mut order: Vec<usize> = (0..areas.len()).filter(|&joint| tops[joint].is_some()).collect();
        order.sort_by_key(|&joint| tops[joint] != body);
        for &top in order.iter().filter(|&&joint| tops[joint] == Some(joint)) {
            let on_body = flesh.patches.iter().filter(|patch| Some(top) != body && tops[patch.joint] == body);
            let distances = on_body.map(|patch| ((patch.place - flesh.place(top)).norm_squared(), patch.joint));
            parents[top] = distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, joint)| joint);
        }
        Self { order, parents }
    }

    /// For each joint, whether it is a bone. One that has too little skin hands it to its parent.
    fn choose(&self, areas: &[f32], least: f32) -> Vec<bool> {
        let (mut areas, mut is_bone) = (areas.to_vec(), vec![false; areas.len()]);
        for &joint in self.order.iter().rev() {
            match self.parents[joint] {
                Some(parent) if areas[joint] < least => areas[parent] += areas[joint],
                _ => is_bone[joint] = true,
            }
        }
        is_bone
    }
}
