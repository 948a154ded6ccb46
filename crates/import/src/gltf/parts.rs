//! The meshes that nodes carry, read once each and copied to every node that uses them.

use std::collections::BTreeMap;

use throng_math::Affine;
use throng_model::Mesh;

use super::document::Document;
use super::primitive::{self, Shape};
use super::scene;
use super::schema::{self, Node, Root, item};
use crate::context::Context;
use crate::error::{Result, Within, fault};
use crate::limits;

/// One primitive on one node, in the node's space or, if it is skinned, the skin's.
pub(super) struct Part {
    pub(super) node: usize,
    /// The skin whose joints the mesh's influences index. Without one, the mesh has no influences.
    pub(super) skin: Option<usize>,
    pub(super) mesh: Mesh,
    pub(super) unweighted_vertices: usize,
}

/// The parts of some nodes that have a mesh, in order.
pub(super) fn read(document: &Document<'_>, nodes: &[usize], context: &mut Context<'_>) -> Result<Vec<Part>> {
    let root = &document.root;
    check_totals(root, nodes)?;
    let shapes = read_shapes(document, nodes, context)?;
    let parts = context.jobs.map(nodes, |&index| {
        let shapes = root.nodes[index].mesh.and_then(|mesh| shapes.get(&mesh));
        place(document, index, shapes.map_or(&[], Vec::as_slice)).within("node", index)
    });
    Ok(parts.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The weight of each of a node's morph targets when no clip sets them.
pub(super) fn morph_weights(root: &Root, node: &Node) -> Vec<f32> {
    let Some(mesh) = node.mesh.and_then(|mesh| root.meshes.get(mesh)) else { return Vec::new() };
    let given = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
    let count = mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
    (0..count).map(|target| given.get(target).copied().unwrap_or(0.0)).collect()
}

fn check_totals(root: &Root, nodes: &[usize]) -> Result<()> {
    let (mut meshes, mut vertices, mut triangles, mut names) = (0, 0, 0, 0);
    for &index in nodes {
        let node = &root.nodes[index];
        let mesh = item(&root.meshes, "mesh", node.mesh.unwrap_or_default()).within("node", index)?;
        let copies = instance_count(root, node).unwrap_or(1).max(1);
        let add = |total: usize, each: usize| total.saturating_add(each.saturating_mul(copies));
        let name = node.name.as_ref().or(mesh.name.as_ref()).map_or(0, String::len);
        for primitive in &mesh.primitives {
            let (own_vertices, own_triangles) = primitive::declared_size(root, primitive);
            let shapes = 1 + primitive.targets.len();
            meshes = add(meshes, shapes);
            vertices = add(vertices, own_vertices.saturating_mul(shapes));
            triangles = add(triangles, own_triangles);
            let targets = (0..primitive.targets.len()).map(|target| primitive::target_name(primitive, mesh, target));
            names = add(names, name + targets.map(str::len).sum::<usize>());
        }
        limits::MESHES.check([meshes])?;
    }
    limits::NAME_BYTES.check([names])?;
    limits::VERTICES.check([vertices])?;
    limits::TRIANGLES.check([triangles])
}

/// The primitives of each mesh that the nodes use.
fn read_shapes(
    document: &Document<'_>,
    nodes: &[usize],
    context: &mut Context<'_>,
) -> Result<BTreeMap<usize, Vec<Shape>>> {
    let root = &document.root;
    let mut shapes: BTreeMap<usize, Vec<Shape>> =
        nodes.iter().filter_map(|&node| Some((root.nodes[node].mesh?, Vec::new()))).collect();
    let mut wanted: Vec<(usize, usize, _)> = shapes
        .keys()
        .flat_map(|&mesh| root.meshes[mesh].primitives.iter().zip(0..).map(move |(it, index)| (mesh, index, it)))
        .collect();
    if let Some((mesh, ..)) = wanted.iter().find(|(.., primitive)| !primitive::has_triangles(primitive)) {
        context.warn(fault!("mesh {mesh} has points or lines; they and any others are not drawn"));
    }
    wanted.retain(|(.., primitive)| primitive::has_vertices(primitive));

    let results = context.jobs.map(&wanted, |&(mesh, index, primitive)| {
        primitive::read(document, primitive, &root.meshes[mesh])
            .within("mesh", format_args!("{mesh}, primitive {index}"))
    });
    for ((mesh, ..), shape) in wanted.into_iter().zip(results) {
        shapes.entry(mesh).or_default().push(shape?);
    }
    Ok(shapes)
}

fn place(document: &Document<'_>, index: usize, shapes: &[Shape]) -> Result<Vec<Part>> {
    let (root, node) = (&document.root, &document.root.nodes[index]);
    let mesh_name = node.mesh.and_then(|mesh| root.meshes[mesh].name.as_ref());
    let weights = morph_weights(root, node);
    let part = |shape: &Shape| {
        let Shape { mut mesh, unweighted_vertices } = shape.clone();
        mesh.name = node.name.as_ref().or(mesh_name).cloned().unwrap_or_default();
        mesh.morph_targets.iter_mut().zip(&weights).for_each(|(target, &weight)| target.rest_weight = weight);
        let skin = node.skin.filter(|_| !mesh.influences.is_empty());
        if skin.is_none() {
            mesh.influences = Vec::new();
        }
        Part { node: index, skin, mesh, unweighted_vertices: skin.map_or(0, |_| unweighted_vertices) }
    };

    let Some(instancing) = node.extensions.instancing.as_ref().filter(|_| !shapes.is_empty()) else {
        return Ok(shapes.iter().map(part).collect());
    };
    let placements = instances(document, instancing, instance_count(root, node).unwrap_or(0))?;
    let copies = placements.iter().flat_map(|placement| {
        shapes.iter().map(part).map(|mut part| {
            part.mesh.transform(placement);
            part
        })
    });
    Ok(copies.collect())
}

/// How many copies `EXT_mesh_gpu_instancing` makes of a node's mesh.
fn instance_count(root: &Root, node: &Node) -> Option<usize> {
    let attributes = node.extensions.instancing.as_ref()?.attributes.values();
    attributes.filter_map(|&accessor| root.accessors.get(accessor)).map(|accessor| accessor.count).max()
}

fn instances(document: &Document<'_>, instancing: &schema::Instancing, count: usize) -> Result<Vec<Affine>> {
    fn list<const N: usize>(document: &Document<'_>, accessor: Option<&usize>) -> Result<Vec<[f32; N]>> {
        accessor.map_or(Ok(Vec::new()), |&accessor| Ok(document.numbers(accessor)?.elements()?.to_vec()))
    }
    let translations = list(document, instancing.attributes.get("TRANSLATION"))?;
    let rotations = list(document, instancing.attributes.get("ROTATION"))?;
    let scales = list(document, instancing.attributes.get("SCALE"))?;
    let placement = |copy: usize| {
        scene::transform(translations.get(copy).copied(), rotations.get(copy).copied(), scales.get(copy).copied())
    };
    Ok((0..count).map(|copy| placement(copy).to_affine()).collect())
}
