//! Finds the planes that a level's mirrors lie in.

use throng_math::{Aabb, Plane, Point3};
use throng_model::{Level, Material, Mesh};

/// As many as `mirror_layers` of `frame.wgsl` holds. Smaller ones reflect only the sky.
pub(crate) const MOST_MIRRORS: usize = 8;

/// How far a corner may be from its mirror's plane, in metres.
const FLATNESS: f32 = 0.004;
/// The least cosine between a corner's normal and the plane's. A polished ball has no mirrors.
const SMOOTHNESS: f32 = 0.999;
/// A triangle that is smaller than this, in square metres, begins no mirror of its own.
const LEAST_AREA: f32 = 0.005;

/// All the mirroring triangles of one plane.
#[derive(Clone, Debug)]
pub(crate) struct Mirror {
    pub(crate) plane: Plane,
    pub(crate) double_sided: bool,
    /// Whether a normal map bends its image.
    pub(crate) ripples: bool,
    /// The number and the box of each of its chunks.
    pub(crate) chunks: Vec<(usize, Aabb)>,
}

impl Mirror {
    /// The mirrors with the largest triangles, as yet with no chunks.
    pub(super) fn find(level: &Level) -> Vec<Self> {
        let reflects = |it: &Material| it.mirror && !it.unlit && it.metallic.max(it.specular) > 0.0;
        let meshes = level.meshes.iter().filter(|mesh| reflects(&level.materials[mesh.material]));
        let mut triangles: Vec<_> = meshes.flat_map(|mesh| mesh.triangles.iter().map(move |&it| (mesh, it))).collect();
        let area = |&(mesh, triangle): &(&Mesh, [u32; 3])| {
            let [a, b, c] = corners(mesh, triangle);
            (b - a).cross(&(c - a)).norm() * 0.5
        };
        triangles.retain(|triangle| area(triangle) >= LEAST_AREA);
        triangles.sort_by(|a, b| area(b).total_cmp(&area(a)));

        let mut mirrors: Vec<Self> = Vec::new();
        for (mesh, triangle) in triangles {
            if mirrors.len() < MOST_MIRRORS
                && !mirrors.iter().any(|mirror| mirror.holds(mesh, triangle))
                && let Some(plane) = Plane::through(corners(mesh, triangle))
            {
                let double_sided = level.materials[mesh.material].double_sided;
                let mirror = Self { plane, double_sided, ripples: false, chunks: Vec::new() };
                mirrors.extend(mirror.holds(mesh, triangle).then_some(mirror));
            }
        }
        mirrors
    }

    pub(super) fn holds(&self, mesh: &Mesh, triangle: [u32; 3]) -> bool {
        triangle.into_iter().all(|vertex| {
            self.plane.signed_distance(mesh.positions[vertex as usize]).abs() <= FLATNESS
                && self.plane.normal().dot(&mesh.normals[vertex as usize]) >= SMOOTHNESS
        })
    }
}

fn corners(mesh: &Mesh, triangle: [u32; 3]) -> [Point3<f32>; 3] {
    triangle.map(|vertex| mesh.positions[vertex as usize])
}
