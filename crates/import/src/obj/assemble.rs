use throng_math::Vector3;
use throng_model::Mesh;

use super::parse::{Corner, Face, Obj};
use super::polygon;
use crate::error::Result;
use crate::textures::srgb_to_linear;
use crate::tidy;

/// Builds a mesh of some faces, with a vertex for each distinct corner.
pub(super) fn mesh(obj: &Obj, faces: &[&Face]) -> Result<Mesh> {
    let mut uses: Vec<(Corner, usize)> = triangle_corners(obj, faces)?.into_iter().zip(0..).collect();
    uses.sort_unstable();

    let mut mesh = Mesh::default();
    mesh.triangles = vec![[0; 3]; uses.len() / 3];
    let mut vertices = Vec::new();
    for alike in uses.chunk_by(|a, b| a.0 == b.0) {
        alike.iter().for_each(|&(_, place)| mesh.triangles.as_flattened_mut()[place] = vertices.len() as u32);
        vertices.push(alike[0].0);
    }

    mesh.positions = vertices.iter().map(|vertex| obj.positions[vertex.position as usize]).collect();
    mesh.normals = attribute(&vertices, Vector3::zeros(), |vertex| Some(obj.normals[vertex.normal? as usize]));
    mesh.uvs = attribute(&vertices, [0.0; 2], |vertex| Some(obj.uvs[vertex.uv? as usize]));
    mesh.colors = colors(obj, &vertices);
    tidy::normals(&mut mesh);
    Ok(mesh)
}

/// Three corners for each triangle of the faces, but for those that use one vertex twice.
fn triangle_corners(obj: &Obj, faces: &[&Face]) -> Result<Vec<Corner>> {
    let (mut all, mut points, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for face in faces {
        let corners = &obj.corners[face.corners.clone()];
        points.clear();
        points.extend(corners.iter().map(|corner| obj.positions[corner.position as usize]));
        polygon::triangulate(&points, &mut triangles).map_err(|fault| fault.on_line(face.line))?;
        for [a, b, c] in triangles.iter().map(|triangle| triangle.map(|corner| corners[corner])) {
            if a.position != b.position && b.position != c.position && c.position != a.position {
                all.extend([a, b, c]);
            }
        }
    }
    Ok(all)
}

/// A value for every vertex, or an empty list if none has one.
fn attribute<T: Copy>(vertices: &[Corner], absent: T, value: impl Fn(&Corner) -> Option<T>) -> Vec<T> {
    if vertices.iter().all(|vertex| value(vertex).is_none()) {
        return Vec::new();
    }
    vertices.iter().map(|vertex| value(vertex).unwrap_or(absent)).collect()
}

fn colors(obj: &Obj, vertices: &[Corner]) -> Vec<[f32; 4]> {
    let written = |vertex: &Corner| obj.colors[vertex.position as usize];
    let are_bytes = vertices.iter().filter_map(written).flatten().any(|channel| channel >= 2.0);
    let full = if are_bytes { 255.0 } else { 1.0 };
    attribute(vertices, [1.0; 4], |vertex| {
        let [red, green, blue] = written(vertex)?.map(|channel| srgb_to_linear((channel / full).clamp(0.0, 1.0)));
        Some([red, green, blue, 1.0])
    })
}
