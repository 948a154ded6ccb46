//! Gathers what is left of the faces into meshes and barriers.

use std::collections::BTreeMap;

use throng_model::{Level, Mesh};

use super::burial::Fragment;
use super::contents::{self, Contents, Surface};
use super::marks::Marks;
use super::materials::{Look, Pictures};
use super::parse::Map;
use super::patch::Curve;
use super::solids::{Face, Solids};
use super::weld;
use crate::context::Context;
use crate::error::Result;

/// What the triangles of one mesh have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    door: Option<usize>,
    look: Look,
    is_solid: bool,
    occludes: bool,
}

pub(super) fn level(
    map: &Map<'_>,
    solids: &Solids<'_>,
    mut fragments: Vec<Fragment>,
    curves: Vec<Curve<'_>>,
    marks: &mut Marks,
    context: &mut Context<'_>,
) -> Result<Level> {
    weld::weld(&mut fragments, context.jobs)?;
    let batch = |entity: usize, contents: Contents, texture: &str, surface: Surface| {
        let alpha = contents::alpha_of(&map.entities[entity]).filter(|_| !contents.is_opaque());
        let (texture, alpha) = (texture.to_ascii_lowercase(), alpha.map(|alpha| (alpha * 255.0) as u8));
        let look = Look { texture, surface, alpha, double_sided: contents == Contents::Liquid };
        let door = marks.of_door.get(&entity).copied().filter(|_| contents == Contents::Door);
        Batch { door, look, is_solid: contents.is_solid(), occludes: contents.is_opaque() || door.is_some() }
    };

    let mut level = Level::default();
    let mut batches: BTreeMap<Batch, Vec<&Fragment>> = BTreeMap::new();
    for fragment in &fragments {
        let (solid, face) = (&solids.all[fragment.solid], solids.face(fragment));
        // Nobody is meant to stand on the sky.
        let is_solid = fragment.is_solid && !(face.surface == Surface::Sky && face.plane.z > 0.0);
        if let Some((texture, surface)) = appearance(face, solid.contents, &solid.faces) {
            let batch = Batch { is_solid, ..batch(solid.entity, solid.contents, texture, surface) };
            batches.entry(batch).or_default().push(fragment);
        } else if is_solid {
            let triangles = weld::triangles(&fragment.corners).into_iter();
            level.barriers.extend(triangles.map(|triangle| triangle.map(|corner| fragment.corners[corner].cast())));
        }
    }
    let mut curved = Vec::new();
    for curve in curves {
        let (mut batch, mesh) = (batch(curve.entity, curve.contents, curve.texture, curve.surface), curve.to_mesh());
        batch.look.double_sided = true;
        if curve.contents == Contents::Clip {
            level.barriers.extend(mesh.triangle_corners().flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]));
        } else if !mesh.triangles.is_empty() {
            curved.push((batch, mesh));
        }
    }

    let looks = batches.keys().chain(curved.iter().map(|(batch, _)| batch)).map(|batch| &batch.look);
    let pictures =
        Pictures::find(looks.filter(|it| it.has_picture()).map(|it| it.texture.as_str()).collect(), map, context);
    let flat = batches.into_iter().map(|(batch, fragments)| {
        let mesh = mesh_of(&fragments, solids, pictures.size(&batch.look.texture));
        (batch, mesh)
    });
    add_meshes(&mut level, flat.chain(curved), &pictures, marks);
    level.textures = pictures.textures;
    Ok(level)
}

/// The texture that a face is drawn with, if it is. What blocks sight always is, since it hides what is behind it:
/// a face that its author skipped looks like the rest of its brush.
fn appearance<'a>(face: &Face<'a>, contents: Contents, siblings: &[Face<'a>]) -> Option<(&'a str, Surface)> {
    let is_drawn = |face: &Face<'_>| match face.surface {
        Surface::Plain | Surface::Sky | Surface::CutOut | Surface::Glass => contents != Contents::Clip,
        Surface::Liquid(_) => contents != Contents::Clip && !contents::short_name(face.side.texture).ends_with("skip"),
        Surface::Skip | Surface::Clip | Surface::Hint | Surface::Tool => false,
    };
    match face.surface {
        Surface::Liquid(_) if contents.is_opaque() => Some((face.side.texture, Surface::Plain)),
        Surface::Plain if contents == Contents::Liquid => Some((face.side.texture, Surface::Liquid(Some("water")))),
        _ if is_drawn(face) => Some((face.side.texture, face.surface)),
        _ if contents.is_opaque() => {
            let sibling = siblings.iter().find(|it| matches!(it.surface, Surface::Plain | Surface::Sky));
            Some(sibling.map_or((face.side.texture, Surface::Skip), |it| (it.side.texture, it.surface)))
        }
        _ => None,
    }
}

fn mesh_of(fragments: &[&Fragment], solids: &Solids<'_>, picture_size: [f64; 2]) -> Mesh {
    let mut mesh = Mesh::default();
    for fragment in fragments {
        let (face, first) = (solids.face(fragment), mesh.positions.len());
        let rows = face.side.projection.rows(face.plane.xyz(), picture_size);
        for corner in &fragment.corners {
            mesh.positions.push(corner.cast());
            mesh.normals.push(face.plane.xyz().cast());
            mesh.uvs.push(rows.map(|row| row.dot(&corner.to_homogeneous()) as f32));
        }
        let triangles = weld::triangles(&fragment.corners).into_iter();
        mesh.triangles.extend(triangles.map(|triangle| triangle.map(|corner| (first + corner) as u32)));
    }
    mesh
}

fn add_meshes(level: &mut Level, meshes: impl Iterator<Item = (Batch, Mesh)>, pictures: &Pictures, marks: &mut Marks) {
    let mut material_of = BTreeMap::new();
    for (batch, mut mesh) in meshes.filter(|(_, mesh)| !mesh.triangles.is_empty()) {
        (mesh.name, mesh.solid, mesh.occludes) = (batch.look.texture.clone(), batch.is_solid, batch.occludes);
        mesh.material = *material_of.entry(batch.look).or_insert_with_key(|look| {
            level.materials.push(pictures.material(look));
            level.materials.len() - 1
        });
        if let Some(door) = batch.door {
            marks.add_mesh(door, level.meshes.len());
        }
        level.meshes.push(mesh);
    }
}
