//! Some meshes of a character at rest, welded into one surface and simplified by meshoptimizer's edge collapses.
//!
//! The simplifier keeps every seam between vertices, and a flat-shaded mesh is all seams. So it is given one point for
//! all the vertices that differ only in their normals, and each corner that comes back picks the one that suits it.

use meshoptimizer_rs::{Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace};
use throng_math::{Point3, Vector3};
use throng_model::{Character, Mesh, Posed};

use super::paint::Paint;

/// Red, green, blue and alpha; texture coordinates; the pivot; and how far morph targets move the point.
const ATTRIBUTES: usize = 10;
/// What it costs to get an attribute wrong by 1 over a patch, in widths of that patch. Lengths are in heights.
const COLOR_WEIGHT: f32 = 1.0;
const UV_WEIGHT: f32 = 0.5;
const MOTION_WEIGHT: f32 = 3.0;

/// A vertex is compared with at most so many points in its place, which keeps the work linear.
const MOST_RIVALS: usize = 16;

/// The character at rest, with what tells how it would move.
pub(super) struct Rest<'a> {
    pub(super) character: &'a Character,
    pub(super) posed: Posed<'a>,
    /// For each mesh.
    pub(super) vertices: Vec<Vec<Point3<f32>>>,
    /// For each entry of the skin, where its joint is.
    pub(super) pivots: Vec<Vector3<f32>>,
    pub(super) height: f32,
}

/// The vertices of one mesh that are one to the simplifier, each with its normal at rest.
struct Point {
    mesh: usize,
    vertices: Vec<(u32, Vector3<f32>)>,
}

#[derive(Default)]
pub(super) struct Surface {
    points: Vec<Point>,
    positions: Vec<[f32; 3]>,
    attributes: Vec<[f32; ATTRIBUTES]>,
    corners: Vec<u32>,
}

/// Fewer triangles for a surface, each with the index of its mesh.
pub(super) struct Simplified {
    pub(super) triangles: Vec<(usize, [u32; 3])>,
    pub(super) error: f32,
}

impl Surface {
    pub(super) fn new(rest: &Rest<'_>, meshes: &[usize]) -> Self {
        let mut surface = Self::default();
        meshes.iter().for_each(|&mesh| surface.add(rest, mesh));
        surface
    }

    fn add(&mut self, rest: &Rest<'_>, index: usize) {
        let (mesh, positions) = (&rest.character.meshes[index], &rest.vertices[index]);
        let mut paint = Paint::new(mesh, &rest.character.materials[mesh.material], &rest.character.textures);
        let place = |vertex: u32| [0, 1, 2].map(|axis| (positions[vertex as usize][axis] + 0.0).to_bits());
        let mut used: Vec<_> = mesh.triangles.as_flattened().iter().map(|&vertex| (place(vertex), vertex)).collect();
        used.sort_unstable();
        used.dedup();

        let mut point_of = vec![0; positions.len()];
        for together in used.chunk_by(|a, b| a.0 == b.0) {
            let first = self.points.len();
            for vertex in together.iter().map(|&(_, vertex)| vertex as usize) {
                let alike = (first..self.points.len()).take(MOST_RIVALS).find(|&point| {
                    let other = self.points[point].vertices[0].0 as usize;
                    move_as_one(mesh, vertex, other) && paint.is_seamless(vertex, other)
                });
                let point = alike.unwrap_or(self.points.len());
                if alike.is_none() {
                    self.points.push(Point { mesh: index, vertices: Vec::new() });
                    self.positions.push(positions[vertex].into());
                    self.attributes.push(attributes(rest, mesh, &paint, vertex));
                }
                let normal = mesh.influences[vertex].blend(rest.posed.palette()).transform_vector(mesh.normals[vertex]);
                self.points[point].vertices.push((vertex as u32, normal));
                point_of[vertex] = point as u32;
            }
        }
        self.corners.extend(mesh.triangles.as_flattened().iter().map(|&vertex| point_of[vertex as usize]));
    }

    /// Stops at an error in model units, or at a share of the triangles. `None` if the simplifier refuses the surface.
    pub(super) fn simplified(&self, error: f32, least_share: f32) -> Option<Simplified> {
        let settings = SimplifySettings {
            target_index_count: (self.corners.len() as f32 * least_share) as usize,
            target_error: error,
            options: SimplifyOptions::ERROR_ABSOLUTE | SimplifyOptions::PRUNE,
        };
        let attributes = self.attributes.as_flattened();
        let simplified = meshoptimizer_rs::simplify_with_attributes(
            &self.corners,
            Positions::from_packed(&self.positions),
            Attributes::from_interleaved(attributes, self.points.len(), ATTRIBUTES, ATTRIBUTES, 0).ok()?,
            &[1.0; ATTRIBUTES],
            None,
            settings,
            &mut Workspace::default(),
        )
        .ok()?;
        let triangles = simplified.indices.as_chunks().0.iter().map(|&points| self.unwelded(points));
        Some(Simplified { triangles: triangles.collect::<Option<_>>()?, error: simplified.error })
    }

    /// `None` if the points are of different meshes, which the seams between those rule out.
    fn unwelded(&self, points: [u32; 3]) -> Option<(usize, [u32; 3])> {
        let [a, b, c] = points.map(|point| Point3::from(self.positions[point as usize]));
        let face = (b - a).cross(&(c - a));
        let best_facing = |point: &Point| {
            point.vertices.iter().max_by(|a, b| a.1.dot(&face).total_cmp(&b.1.dot(&face))).map(|&(vertex, _)| vertex)
        };
        let [a, b, c] = points.map(|point| &self.points[point as usize]);
        (a.mesh == b.mesh && a.mesh == c.mesh).then_some((a.mesh, [best_facing(a)?, best_facing(b)?, best_facing(c)?]))
    }
}

fn move_as_one(mesh: &Mesh, a: usize, b: usize) -> bool {
    mesh.influences[a] == mesh.influences[b]
        && mesh.morph_targets.iter().all(|target| target.positions.get(a) == target.positions.get(b))
}

/// A wrong skin weight moves a vertex by about its share of the bone's length, once the joint bends. The weighted mean
/// of the joints' places changes by just that, and so keeps a knee that is straight at rest.
fn attributes(rest: &Rest<'_>, mesh: &Mesh, paint: &Paint<'_>, vertex: usize) -> [f32; ATTRIBUTES] {
    let influences = &mesh.influences[vertex];
    let pivot: Vector3<f32> = influences.iter().map(|(entry, weight)| rest.pivots[entry] * weight).sum();
    let skinning = influences.blend(rest.posed.palette());
    let offsets = mesh.morph_targets.iter().filter_map(|target| target.positions.get(vertex));
    let reach = offsets.map(|&offset| skinning.transform_vector(offset).norm()).fold(0.0, f32::max);

    let [red, green, blue, alpha] = (paint.color(vertex) * COLOR_WEIGHT).into();
    let [u, v] = paint.uv(vertex).map(|it| it * UV_WEIGHT);
    let [x, y, z, reach] = (pivot.push(reach) * (MOTION_WEIGHT / rest.height)).into();
    [red, green, blue, alpha, u, v, x, y, z, reach]
}
