use throng_math::{Point3, Vector3};

use crate::Mesh;
use crate::mesh::unit_or_up;

/// Faces that meet at less than 30° shade as one curved surface; this is that angle's cosine.
const SMOOTH_COSINE: f32 = 0.866;

/// A vertex with more directions than this around it is a spike, and the rest of its faces shade flat. The cap keeps
/// the work linear.
const MAX_SURFACES: usize = 32;

/// Faces that shade as one where they meet at a point.
struct Surface {
    /// The normal of the first, which the others are compared with.
    first: Vector3<f32>,
    /// Their normals, weighted by area.
    sum: Vector3<f32>,
}

impl Mesh {
    /// Replaces the normals with ones that are smooth across gentle bends and flat up to sharp edges.
    ///
    /// A vertex on a sharp edge is split: its copies go after the old vertices, which keep their indices. A mesh with
    /// an index out of range is left as it is, for [`Level::check`](crate::Level::check) to report. Detail levels
    /// are dropped, since they know nothing of the copies.
    pub fn make_normals(&mut self) {
        let faces: Vec<_> = self.triangle_corners().map(|[a, b, c]| (b - a).cross(&(c - a))).collect();
        if faces.len() != self.triangles.len() {
            return;
        }
        let corner_normals = self.corner_normals(&faces);
        let copied = self.split_vertices(&corner_normals);
        self.append_copies(&copied);
        self.detail_levels.clear();
    }

    /// A normal for each corner of each triangle. Corners meet by position, so a seam in the texture shows no crease.
    fn corner_normals(&self, faces: &[Vector3<f32>]) -> Vec<Vector3<f32>> {
        let vertices = self.triangles.as_flattened();
        let place = |position: Point3<f32>| [0, 1, 2].map(|axis| (position[axis] + 0.0).to_bits());
        let mut corners: Vec<_> =
            vertices.iter().map(|&vertex| place(self.positions[vertex as usize])).zip(0..).collect();
        corners.sort_unstable();

        let mut normals = vec![Vector3::y(); vertices.len()];
        let (mut surfaces, mut surface_of) = (Vec::<Surface>::new(), Vec::new());
        for meeting in corners.chunk_by(|a, b| a.0 == b.0) {
            surfaces.clear();
            surface_of.clear();
            for &(_, corner) in meeting {
                let face: Vector3<f32> = faces[corner / 3];
                let first = unit_or_up(face);
                let near = surfaces.iter().take(MAX_SURFACES).position(|other| other.first.dot(&first) > SMOOTH_COSINE);
                surface_of.push(near.unwrap_or(surfaces.len()));
                match near {
                    Some(near) => surfaces[near].sum += face,
                    None => surfaces.push(Surface { first, sum: face }),
                }
            }
            for (&(_, corner), &surface) in meeting.iter().zip(&surface_of) {
                normals[corner] = unit_or_up(surfaces[surface].sum);
            }
        }
        normals
    }

    /// Points each corner at a vertex with its normal, and returns the vertex that each new one is a copy of.
    fn split_vertices(&mut self, corner_normals: &[Vector3<f32>]) -> Vec<usize> {
        let vertices = self.triangles.as_flattened_mut();
        let key = |(&vertex, normal): (&u32, &Vector3<f32>)| (vertex, [0, 1, 2].map(|axis| normal[axis].to_bits()));
        let mut corners: Vec<_> = vertices.iter().zip(corner_normals).map(key).zip(0..).collect();
        corners.sort_unstable();

        self.normals = vec![Vector3::y(); self.positions.len()];
        let (mut copied, mut previous) = (Vec::new(), None);
        for alike in corners.chunk_by(|a, b| a.0 == b.0) {
            let ((original, _), first_corner): (_, usize) = alike[0];
            if previous.replace(original) == Some(original) {
                alike.iter().for_each(|&(_, corner)| vertices[corner] = self.normals.len() as u32);
                self.normals.push(corner_normals[first_corner]);
                copied.push(original as usize);
            } else {
                self.normals[original as usize] = corner_normals[first_corner];
            }
        }
        copied
    }

    fn append_copies(&mut self, copied: &[usize]) {
        fn append<T: Copy>(list: &mut Vec<T>, copied: &[usize]) {
            let copies: Vec<T> = copied.iter().filter_map(|&vertex| list.get(vertex).copied()).collect();
            list.extend(copies);
        }
        append(&mut self.positions, copied);
        append(&mut self.uvs, copied);
        append(&mut self.colors, copied);
        append(&mut self.influences, copied);
        for target in &mut self.morph_targets {
            append(&mut target.positions, copied);
            target.normals.clear();
        }
    }
}
