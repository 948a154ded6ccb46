//! The tree of nodes.

use throng_math::{Affine, Matrix3, Matrix4, Quaternion, Transform, UnitQuaternion, Vector3};

use super::schema::{Node, Root, item};
use crate::error::{Result, Within, fault};

/// How a file's nodes hang together. All lists but `order` are indexed by node.
pub(super) struct Scene {
    /// Every node, depth first, so each comes after its parent.
    pub(super) order: Vec<usize>,
    pub(super) parents: Vec<Option<usize>>,
    /// Whether it is in the default scene.
    pub(super) is_shown: Vec<bool>,
    pub(super) locals: Vec<Transform>,
    pub(super) worlds: Vec<Affine>,
}

impl Scene {
    pub(super) fn new(root: &Root) -> Result<Self> {
        let parents = parents(&root.nodes)?;
        let order = depth_first(&root.nodes, &parents)?;
        let locals: Vec<Transform> = root.nodes.iter().map(local_transform).collect();
        let mut is_shown = listed_in_default_scene(root)?;
        let mut worlds: Vec<Affine> = locals.iter().map(Transform::to_affine).collect();
        for &node in &order {
            if let Some(parent) = parents[node] {
                is_shown[node] |= is_shown[parent];
                worlds[node] = worlds[parent] * worlds[node];
            }
            if !worlds[node].is_finite() {
                return Err(fault!("node {node}: its transform is too large to compute with"));
            }
        }
        Ok(Self { order, parents, is_shown, locals, worlds })
    }

    /// The nodes of the default scene that carry a mesh.
    pub(super) fn mesh_nodes(&self, root: &Root) -> Vec<usize> {
        self.order.iter().copied().filter(|&node| self.is_shown[node] && root.nodes[node].mesh.is_some()).collect()
    }

    /// For each node, what it says or else what its nearest ancestor that says anything does.
    pub(super) fn inherited<T: Copy>(&self, root: &Root, says: impl Fn(&Node) -> Option<T>) -> Vec<Option<T>> {
        let mut values: Vec<Option<T>> = root.nodes.iter().map(says).collect();
        for &node in &self.order {
            values[node] = values[node].or(self.parents[node].and_then(|parent| values[parent]));
        }
        values
    }
}

fn parents(nodes: &[Node]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            item(nodes, "node", child).within("node", parent)?;
            if let Some(other) = parents[child].replace(parent).filter(|&other| other != parent) {
                return Err(fault!("node {child} is a child of both node {other} and node {parent}"));
            }
        }
    }
    Ok(parents)
}

fn depth_first(nodes: &[Node], parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let (mut order, mut is_placed) = (Vec::with_capacity(nodes.len()), vec![false; nodes.len()]);
    let mut pending: Vec<usize> = (0..nodes.len()).rev().filter(|&node| parents[node].is_none()).collect();
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut is_placed[node], true) {
            order.push(node);
            pending.extend(nodes[node].children.iter().rev());
        }
    }
    // A node that no root reaches is in a cycle or hangs from one, and enough steps up are sure to end inside it.
    let stray = is_placed.iter().position(|is_placed| !is_placed);
    match std::iter::successors(stray, |&node| parents[node]).nth(nodes.len()) {
        Some(node) => Err(fault!("node {node} is its own ancestor; nodes must form trees")),
        None => Ok(order),
    }
}

/// A file with no scene is taken to show every node.
fn listed_in_default_scene(root: &Root) -> Result<Vec<bool>> {
    let mut is_listed = vec![root.scenes.is_empty(); root.nodes.len()];
    if !root.scenes.is_empty() {
        let scene = root.scene.unwrap_or(0);
        for &node in &item(&root.scenes, "scene", scene)?.nodes {
            item(&root.nodes, "node", node).within("scene", scene)?;
            is_listed[node] = true;
        }
    }
    Ok(is_listed)
}

fn local_transform(node: &Node) -> Transform {
    match node.matrix {
        Some(columns) => decompose(&Affine::from_matrix(&Matrix4::from_column_slice(&columns))),
        None => transform(node.translation, node.rotation, node.scale),
    }
}

/// A transform from glTF's three properties. A quaternion of no length is no rotation.
pub(super) fn transform(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Transform {
    Transform {
        translation: translation.unwrap_or_default().into(),
        rotation: rotation.and_then(|xyzw| UnitQuaternion::try_new(Quaternion::from(xyzw), 0.0)).unwrap_or_default(),
        scale: scale.unwrap_or([1.0; 3]).into(),
    }
}

/// Splits a matrix that has no shear, as glTF promises. A mirror becomes a negative X scale.
fn decompose(matrix: &Affine) -> Transform {
    let linear = matrix.linear().cast::<f64>();
    let mut scale = Vector3::from_fn(|axis, _| linear.column(axis).norm());
    scale.x *= if linear.determinant() < 0.0 { -1.0 } else { 1.0 };

    // An axis that is scaled to nothing has lost its direction, but the others still need theirs.
    let known = [0, 1, 2].map(|axis| (scale[axis] != 0.0).then(|| linear.column(axis) / scale[axis]));
    let rotation = match known {
        [Some(x), Some(y), Some(z)] => from_axes([x, y, z]),
        [None, Some(y), Some(z)] => from_axes([y.cross(&z), y, z]),
        [Some(x), None, Some(z)] => from_axes([x, z.cross(&x), z]),
        [Some(x), Some(y), None] => from_axes([x, y, x.cross(&y)]),
        _ => UnitQuaternion::identity(),
    };
    Transform { translation: matrix.translation(), rotation, scale: scale.cast() }
}

fn from_axes(axes: [Vector3<f64>; 3]) -> UnitQuaternion<f32> {
    let rotation = throng_math::nalgebra::Rotation3::from_matrix_unchecked(Matrix3::from_columns(&axes));
    UnitQuaternion::new_normalize(UnitQuaternion::from_rotation_matrix(&rotation).into_inner().cast())
}
