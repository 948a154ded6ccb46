use throng_animation::{Joint, Skeleton};
use throng_model::SourceNode;

use super::parts;
use super::scene::Scene;
use super::schema::Root;
use crate::error::{Fault, Result, Within};
use crate::limits;

/// A skeleton made of a file's nodes, and the ways from one to the other.
pub(super) struct Rig {
    pub(super) skeleton: Skeleton,
    /// For each node.
    pub(super) joint_of: Vec<Option<usize>>,
    /// For each joint.
    pub(super) source_nodes: Vec<SourceNode>,
    /// For each joint.
    pub(super) morph_weight_counts: Vec<usize>,
}

impl Rig {
    /// Takes the nodes of the default scene, any others that are needed, and the ancestors of both.
    pub(super) fn new(root: &Root, scene: &Scene, needed: impl Iterator<Item = usize>) -> Result<Self> {
        let nodes = with_ancestors(scene, needed);
        let mut joint_of = vec![None; root.nodes.len()];
        nodes.iter().enumerate().for_each(|(joint, &node)| joint_of[node] = Some(joint));
        let joint = |&node: &usize| Joint {
            name: root.nodes[node].name.clone().unwrap_or_default(),
            parent: scene.parents[node].and_then(|parent| joint_of[parent]),
            rest: scene.locals[node],
        };
        let mut skeleton = Skeleton::new(nodes.iter().map(joint).collect()).map_err(Fault::new)?;

        let (mut morph_weight_counts, mut total) = (Vec::with_capacity(nodes.len()), 0);
        for (joint, &node) in nodes.iter().enumerate() {
            let weights = parts::morph_weights(root, &root.nodes[node]);
            total += weights.len();
            limits::MESHES.check([total])?;
            if !weights.is_empty() {
                skeleton = skeleton.with_morph_weights(joint, &weights).map_err(Fault::new).within("node", node)?;
            }
            morph_weight_counts.push(weights.len());
        }
        limits::JOINT_CLIPS.check([(nodes.len() + total).saturating_mul(root.animations.len())])?;

        let mut source_nodes: Vec<_> = nodes.iter().map(|&index| SourceNode { index, is_bone: false }).collect();
        for joint in root.skins.iter().flat_map(|skin| &skin.joints).filter_map(|&node| *joint_of.get(node)?) {
            source_nodes[joint].is_bone = true;
        }
        Ok(Self { skeleton, joint_of, source_nodes, morph_weight_counts })
    }
}

fn with_ancestors(scene: &Scene, needed: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut is_kept = scene.is_shown.clone();
    needed.for_each(|node| is_kept[node] = true);
    for &node in scene.order.iter().rev() {
        if let Some(parent) = scene.parents[node] {
            is_kept[parent] |= is_kept[node];
        }
    }
    scene.order.iter().copied().filter(|&node| is_kept[node]).collect()
}
