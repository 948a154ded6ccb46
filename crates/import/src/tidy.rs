//! Repairs that files of every format need.

use throng_math::Vector3;
use throng_model::{AlphaMode, Level, MarkKind, Material, Mesh, Texture};

/// The type of ground under water.
pub(crate) const WATER: &str = "water";
/// In metres. Water that is modelled as a surface is taken to be so deep.
const WATER_DEPTH: f32 = 2.0;

/// Whether a node or an object is a navmesh from another tool, which lies on the floor and is no part of it.
pub(crate) fn is_navmesh(name: &str) -> bool {
    name.eq_ignore_ascii_case("navmesh")
}

/// Makes the normals unit vectors. One that has no direction takes a face's; if none has any, all are made anew.
pub(crate) fn normals(mesh: &mut Mesh) {
    let mut is_good: Vec<bool> = mesh.normals.iter_mut().map(|normal| normal.normalize_mut().is_normal()).collect();
    if !is_good.contains(&true) {
        return mesh.make_normals();
    }
    if !is_good.contains(&false) {
        return;
    }
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        let mut face = (b - a).cross(&(c - a));
        let has_area = face.normalize_mut().is_normal();
        for vertex in triangle.map(|vertex| vertex as usize) {
            if has_area && !is_good[vertex] {
                (mesh.normals[vertex], is_good[vertex]) = (face, true);
            }
        }
    }
    for (normal, _) in mesh.normals.iter_mut().zip(is_good).filter(|(_, is_good)| !is_good) {
        *normal = Vector3::y();
    }
}

/// Makes opaque the materials that say they blend but let nothing through, which exporters write for any picture
/// with an alpha channel. They would be sorted every frame for nothing, and hide nothing behind them.
pub(crate) fn needless_blending(materials: &mut [Material], meshes: &[Mesh], textures: &[Texture]) {
    let is_opaque: Vec<bool> = textures.iter().map(Texture::is_opaque).collect();
    let mut has_clear_vertices = vec![false; materials.len()];
    for mesh in meshes {
        has_clear_vertices[mesh.material] |= mesh.colors.iter().any(|color| color[3] < 1.0);
    }
    for (material, has_clear_vertices) in materials.iter_mut().zip(has_clear_vertices) {
        let has_clear_pixels = material.texture.is_some_and(|texture| !is_opaque[texture]);
        let lets_light_through = material.base_color[3] < 1.0 || has_clear_pixels || has_clear_vertices;
        if material.alpha == AlphaMode::Blend && !lets_light_through {
            material.alpha = AlphaMode::Opaque;
        }
    }
}

/// Gives a volume to water that has only a surface, so that the bed under it is in it.
pub(crate) fn deepen_water(level: &mut Level) {
    let is_sheet = |mesh: &Mesh| !mesh.solid && mesh.normals.iter().all(|normal| normal.y.abs() > 0.5);
    let pools =
        level.marks.iter_mut().filter(|mark| matches!(&mark.kind, MarkKind::Area { ground } if ground == WATER));
    for pool in pools.filter(|it| !it.meshes.is_empty() && it.meshes.iter().all(|&mesh| is_sheet(&level.meshes[mesh])))
    {
        let bed: Vec<_> = pool.points.iter().map(|point| point - Vector3::y() * WATER_DEPTH).collect();
        pool.points.extend(bed);
    }
}

/// Drops the pictures that were read only to tell whether they block sight.
pub(crate) fn drop_textures(level: &mut Level) {
    level.textures.clear();
    level.materials.iter_mut().flat_map(Material::textures_mut).for_each(|texture| *texture = None);
}
