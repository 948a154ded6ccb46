//! What makes meshes, materials and textures safe to draw.

use crate::{DetailLevel, Material, Mesh, ModelError, Texture};

/// Checks the lists that characters and levels have in common. `skin_len` is given for a character.
pub(crate) fn parts(
    meshes: &[Mesh],
    materials: &[Material],
    textures: &[Texture],
    skin_len: Option<usize>,
) -> Result<(), ModelError> {
    for (index, texture) in textures.iter().enumerate() {
        texture.check().map_err(invalid("texture", index, ""))?;
    }
    for (index, material) in materials.iter().enumerate() {
        material.check(textures.len()).map_err(invalid("material", index, &material.name))?;
    }
    for (index, mesh) in meshes.iter().enumerate() {
        list_lengths(mesh)
            .and_then(|()| indices(mesh, materials.len()))
            .and_then(|()| detail_levels(mesh))
            .and_then(|()| finite_numbers(mesh))
            .and_then(|()| skin_len.map_or(Ok(()), |skin_len| influences(mesh, skin_len)))
            .map_err(invalid("mesh", index, &mesh.name))?;
    }
    Ok(())
}

pub(crate) fn invalid(kind: &str, index: usize, name: &str) -> impl FnOnce(String) -> ModelError {
    move |cause| {
        let part = if name.is_empty() { format!("{kind} {index}") } else { format!("{kind} {index} ({name:?})") };
        ModelError::Invalid { part, cause }
    }
}

fn list_lengths(mesh: &Mesh) -> Result<(), String> {
    let vertex_count = mesh.positions.len();
    let attributes = [("uvs", mesh.uvs.len()), ("colours", mesh.colors.len()), ("influences", mesh.influences.len())];
    let offsets = mesh.morph_targets.iter().flat_map(|target| [target.positions.len(), target.normals.len()]);
    let optional = attributes.into_iter().chain(offsets.map(|length| ("morph offsets", length)));
    let mut present = optional.filter(|&(_, length)| length != 0).chain([("normals", mesh.normals.len())]);
    match present.find(|&(_, length)| length != vertex_count) {
        Some((list, length)) => Err(format!("it has {vertex_count} positions, but {length} {list}")),
        None => Ok(()),
    }
}

fn indices(mesh: &Mesh, material_count: usize) -> Result<(), String> {
    if mesh.material >= material_count {
        return Err(format!("it uses material {}, but there are {material_count}", mesh.material));
    }
    corners_in_range(&mesh.triangles, mesh.positions.len())
}

fn detail_levels(mesh: &Mesh) -> Result<(), String> {
    let mut least = 0.0;
    for (index, DetailLevel { triangles, error }) in mesh.detail_levels.iter().enumerate() {
        corners_in_range(triangles, mesh.positions.len()).map_err(|cause| format!("detail level {index}: {cause}"))?;
        if !(least..f32::INFINITY).contains(error) {
            return Err(format!(
                "detail level {index} has the error {error}, which must be finite and at least {least}"
            ));
        }
        least = *error;
    }
    Ok(())
}

fn corners_in_range(triangles: &[[u32; 3]], count: usize) -> Result<(), String> {
    let corners = triangles.as_flattened();
    match corners.iter().position(|&vertex| vertex as usize >= count) {
        Some(corner) => Err(format!("triangle {} uses vertex {}, but there are {count}", corner / 3, corners[corner])),
        None => Ok(()),
    }
}

fn finite_numbers(mesh: &Mesh) -> Result<(), String> {
    fn check<const N: usize>(what: &str, mut items: impl Iterator<Item = [f32; N]>) -> Result<(), String> {
        match items.position(|item| !item.iter().all(|number| number.is_finite())) {
            Some(index) => Err(format!("{what} {index} is not a finite number")),
            None => Ok(()),
        }
    }
    check("the position of vertex", mesh.positions.iter().map(|&position| position.into()))?;
    check::<3>("the normal of vertex", mesh.normals.iter().map(|&normal| normal.into()))?;
    check("the uv of vertex", mesh.uvs.iter().copied())?;
    check("the colour of vertex", mesh.colors.iter().copied())?;
    check("the weight of morph target", mesh.morph_targets.iter().map(|target| [target.rest_weight]))?;
    let mut offsets = mesh.morph_targets.iter().flat_map(|target| [&target.positions, &target.normals]);
    offsets.try_for_each(|list| check::<3>("the morph offset of vertex", list.iter().map(|&offset| offset.into())))
}

fn influences(mesh: &Mesh, skin_len: usize) -> Result<(), String> {
    if mesh.influences.len() != mesh.positions.len() {
        return Err("it has no influences; bind a rigid part with `Influences::rigid`".to_owned());
    }
    let mut vertices = mesh.influences.iter().enumerate();
    vertices.try_for_each(|(index, vertex)| vertex.check(skin_len).map_err(|cause| format!("vertex {index} {cause}")))
}
