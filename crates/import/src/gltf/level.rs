use throng_math::Affine;
use throng_model::{Level, Mesh};

use super::document::Document;
use super::marks::Marks;
use super::palette::{self, Palette};
use super::scene::Scene;
use super::schema::{self, Node, Root};
use super::{lights, materials, parts};
use crate::context::Context;
use crate::error::Result;
use crate::tidy;

/// The default scene at rest, in the file's world space.
pub(crate) fn level(bytes: &[u8], context: &mut Context<'_>) -> Result<Level> {
    let document = Document::open(bytes, context)?;
    let (root, scene) = (&document.root, Scene::new(&document.root)?);
    let mut parts = parts::read(&document, &scenery(root, &scene), context)?;
    parts.retain(|part| !part.mesh.triangles.is_empty());

    let marks = Marks::read(root, &scene, context);
    let is_solid = scene.inherited(root, |node| schema::switch(&node.extras, "solid"));
    let is_drawn = scene.inherited(root, |node| schema::switch(&node.extras, "drawn"));
    let occludes = scene.inherited(root, |node| schema::switch(&node.extras, "occludes"));
    let at_rest = Palette::bind(&document, parts.iter_mut().filter(|part| part.skin.is_some()))?.at_rest(&scene);
    let is_mirrored = palette::mirrors(&at_rest);
    context.jobs.for_chunks(&mut parts[..], 1, |_, parts| {
        let part = &mut parts[0];
        part.mesh.solid = is_solid[part.node].unwrap_or(true) && !marks.is_fitting(part.node);
        part.mesh.occludes = occludes[part.node].unwrap_or(true) && !marks.is_water(part.node);
        if part.skin.is_some() {
            palette::rewind_mirrored(&mut part.mesh, &is_mirrored);
            freeze_skin(&mut part.mesh, &at_rest);
        } else {
            part.mesh.transform(&scene.worlds[part.node]);
        }
    });

    let (shown, hidden): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| is_drawn[part.node].unwrap_or(true));
    let starts = marks.starts(&scene);
    let marks = marks.shaped(&shown, &hidden, &scene);
    let mut meshes: Vec<Mesh> = shown.into_iter().map(|part| part.mesh).collect();
    let (materials, textures) = materials::load(&document, &mut meshes, context);
    let mut level = Level::new(meshes, materials, textures).with_marks(marks);
    level.barriers =
        hidden.iter().filter(|part| part.mesh.solid).flat_map(|part| part.mesh.triangle_corners()).collect();
    (level.starts, level.lights) = (starts, lights::read(root, &scene, context));
    Ok(level)
}

/// The nodes with meshes, but for a navmesh. In a file that holds nothing else, that is the level.
fn scenery(root: &Root, scene: &Scene) -> Vec<usize> {
    let says_navmesh = |node: &Node| node.name.as_deref().is_some_and(tidy::is_navmesh).then_some(());
    let in_navmesh = scene.inherited(root, says_navmesh);
    let (scenery, navmesh): (Vec<_>, Vec<_>) =
        scene.mesh_nodes(root).into_iter().partition(|&node| in_navmesh[node].is_none());
    if scenery.is_empty() { navmesh } else { scenery }
}

/// Makes a statue of a skinned mesh.
fn freeze_skin(mesh: &mut Mesh, palette: &[Affine]) {
    mesh.freeze_morph_targets();
    let influences = std::mem::take(&mut mesh.influences);
    for ((position, normal), influences) in mesh.positions.iter_mut().zip(&mut mesh.normals).zip(influences) {
        let matrix = influences.blend(palette);
        (*position, *normal) = (matrix.transform_point(*position), matrix.transform_vector(*normal));
    }
    tidy::normals(mesh);
}
