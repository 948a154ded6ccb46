//! Wavefront OBJ levels. Pieces of the file are parsed in parallel and joined, then each material's mesh is built.

mod assemble;
mod materials;
mod parse;
mod polygon;
mod statements;

use std::collections::BTreeMap;

use throng_model::Level;

use self::parse::{Face, Obj};
use crate::context::Context;
use crate::error::{Result, fault};
use crate::{limits, text, tidy};

pub(crate) fn level(bytes: &[u8], context: &mut Context<'_>) -> Result<Level> {
    let obj = Obj::parse(&text::decode_text(bytes), context)?;
    if obj.faces.is_empty() {
        return Err(fault!("there are no faces (lines that start with `f`) in it to make a level of"));
    }
    limits::VERTICES.check([obj.positions.len()])?;
    limits::TRIANGLES.check(obj.faces.iter().map(|face| face.corners.len() - 2))?;

    let (material_names, batches) = batch_faces(&obj);
    let batches: Vec<_> = batches.into_iter().collect();
    let meshes = context.jobs.map(&batches, |(batch, faces)| {
        let mut mesh = assemble::mesh(&obj, faces)?;
        mesh.material = batch.material;
        mesh.name = material_names[batch.material].to_owned();
        Ok(mesh)
    });
    let mut meshes = meshes.into_iter().collect::<Result<Vec<_>>>()?;
    let (materials, textures) = materials::load(&obj.libraries, &material_names, &mut meshes, context);
    Ok(Level::new(meshes, materials, textures))
}

/// What faces must have in common to share a mesh.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    material: usize,
    has_normals: bool,
}

/// Sorts the faces into meshes, and lists the names of the materials that they use.
fn batch_faces(obj: &Obj) -> (Vec<&str>, BTreeMap<Batch, Vec<&Face>>) {
    let is_navmesh = |face: &Face| obj.objects.at(face.line).is_some_and(tidy::is_navmesh);
    let is_all_navmesh = obj.faces.iter().all(is_navmesh);

    let (mut names, mut index_of_name) = (Vec::new(), BTreeMap::new());
    let mut batches = BTreeMap::<Batch, Vec<&Face>>::new();
    for face in obj.faces.iter().filter(|face| is_all_navmesh || !is_navmesh(face)) {
        let name = obj.materials.at(face.line).unwrap_or_default();
        let material = *index_of_name.entry(name).or_insert_with(|| {
            names.push(name);
            names.len() - 1
        });
        let has_normals = obj.corners[face.corners.clone()].iter().all(|corner| corner.normal.is_some());
        batches.entry(Batch { material, has_normals }).or_default().push(face);
    }
    (names, batches)
}
