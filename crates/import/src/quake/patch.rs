//! Quake 3's curved surfaces: grids of quadratic Bézier patches.

use throng_math::nalgebra::Vector5;
use throng_model::Mesh;

use super::contents::{Contents, Surface};
use super::parse::{Map, Patch};
use super::polygon::{Point, WORLD_EDGE};

/// How many quads each way a patch of three by three control points becomes.
const STEPS: usize = 4;

/// A patch as triangles.
pub(super) struct Curve<'a> {
    pub(super) entity: usize,
    pub(super) texture: &'a str,
    pub(super) surface: Surface,
    pub(super) contents: Contents,
    /// Positions, each with its texture coordinates.
    vertices: Vec<Vector5<f64>>,
    triangles: Vec<[usize; 3]>,
}

/// The patches that are drawn or solid.
pub(super) fn surfaces<'a>(map: &Map<'a>) -> Vec<Curve<'a>> {
    let mut curves = Vec::new();
    for (index, entity) in map.entities.iter().enumerate() {
        let Some(allowed) = Contents::allowed_by(entity).filter(|&it| it > Contents::Hint) else { continue };
        for patch in &entity.patches {
            let surface = Surface::named(patch.texture, true);
            let contents = match surface {
                Surface::Tool | Surface::Hint => continue,
                Surface::Clip | Surface::Skip => Contents::Clip,
                Surface::Liquid(_) => Contents::Liquid,
                _ => allowed.min(Contents::Detail),
            };
            let (vertices, triangles) = tessellate(patch);
            let mut curve = Curve { entity: index, texture: patch.texture, surface, contents, vertices, triangles };
            curve.retain(|[a, b, c]| {
                let is_in_the_world = [a, b, c].iter().all(|corner| corner.coords.norm() < WORLD_EDGE);
                is_in_the_world && (b - a).cross(&(c - a)).norm() > 1e-6
            });
            curves.push(curve);
        }
    }
    curves
}

impl Curve<'_> {
    pub(super) fn retain(&mut self, keeps: impl Fn([Point; 3]) -> bool) {
        self.triangles.retain(|triangle| keeps(triangle.map(|vertex| self.vertices[vertex].xyz().into())));
    }

    pub(super) fn to_mesh(&self) -> Mesh {
        let vertices = || self.triangles.iter().flatten().map(|&vertex| self.vertices[vertex].cast::<f32>());
        let mut mesh = Mesh::default();
        mesh.positions = vertices().map(|vertex| vertex.xyz().into()).collect();
        mesh.uvs =
            vertices().map(|vertex| [vertex[3], vertex[4]].map(|it| if it.is_finite() { it } else { 0.0 })).collect();
        mesh.triangles = (0..self.triangles.len() as u32).map(|index| [0, 1, 2].map(|step| 3 * index + step)).collect();
        mesh.make_normals();
        mesh
    }
}

fn tessellate(patch: &Patch<'_>) -> (Vec<Vector5<f64>>, Vec<[usize; 3]>) {
    let rows = patch.rows.iter().map(|row| along(&row.iter().map(|&point| point.into()).collect::<Vec<_>>()));
    let rows: Vec<Vec<_>> = rows.collect();
    let columns = (0..rows[0].len()).map(|column| along(&rows.iter().map(|row| row[column]).collect::<Vec<_>>()));
    let vertices: Vec<_> = columns.flatten().collect();

    let height = vertices.len() / rows[0].len();
    let quads = (0..vertices.len() - height).filter(|corner| corner % height != height - 1);
    let triangles = quads.flat_map(|at| [[at, at + 1, at + height], [at + 1, at + height + 1, at + height]]).collect();
    (vertices, triangles)
}

/// Points on a chain of quadratic curves, each of which starts where the one before it ends.
fn along(controls: &[Vector5<f64>]) -> Vec<Vector5<f64>> {
    let steps = controls.windows(3).step_by(2).flat_map(|curve| {
        let shares = (0..STEPS).map(|step| step as f64 / STEPS as f64);
        shares.map(|share| curve[0].lerp(&curve[1], share).lerp(&curve[1].lerp(&curve[2], share), share))
    });
    steps.chain(controls.last().copied()).collect()
}
