//! The building site: places solids, and turns their faces into flat-shaded, textured triangles.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use throng_math::{Affine, Matrix3};

use super::materials::{Brush, Mapping, Material, Role};
use crate::gltf::{Triangle, Vertex};
use crate::solid::{self, Solid};
use crate::{Point, Vector};

#[derive(Debug)]
pub(super) struct Site {
    pub batches: BTreeMap<(Role, Material), Vec<Triangle>>,
    /// Where the light of each torch comes from.
    pub lamps: Vec<Point>,
    /// The places that a game finds by name.
    pub points: Vec<(String, Point)>,
    /// From the space that is being drawn in to the world.
    frame: Affine,
}

impl Site {
    pub(super) fn new() -> Self {
        Self {
            batches: BTreeMap::new(),
            lamps: Vec::new(),
            points: Vec::new(),
            frame: Affine::standing(Point::origin(), 0.0, 1.0),
        }
    }

    /// Draws something with its origin at a place, turned from +Z toward +X by an angle in degrees.
    pub(super) fn at(&mut self, place: impl Into<Point>, degrees: f32, draw: impl FnOnce(&mut Self)) {
        self.within(Affine::standing(place.into(), degrees.to_radians(), 1.0), draw);
    }

    /// Draws something, and its mirror image across x = 0.
    pub(super) fn mirrored(&mut self, draw: impl Fn(&mut Self)) {
        draw(self);
        self.flipped(draw);
    }

    /// Draws only the mirror image of something across x = 0.
    pub(super) fn flipped(&mut self, draw: impl FnOnce(&mut Self)) {
        self.within(Affine::new(Matrix3::from_diagonal(&Vector::new(-1.0, 1.0, 1.0)), Vector::zeros()), draw);
    }

    /// Draws something several times, evenly round the Y axis.
    pub(super) fn around(&mut self, count: usize, draw: impl Fn(&mut Self)) {
        for copy in 0..count {
            self.within(Affine::standing(Point::origin(), TAU * copy as f32 / count as f32, 1.0), &draw);
        }
    }

    pub(super) fn within(&mut self, map: Affine, draw: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = Affine::from_matrix(&(outer.to_matrix() * map.to_matrix()));
        draw(self);
        self.frame = outer;
    }

    pub(super) fn add(&mut self, brush: Brush, solid: Solid) {
        let solid = solid.placed(&self.frame);
        for face in &solid.faces {
            self.add_face(brush, &solid.polygon(face));
        }
    }

    pub(super) fn add_lamp(&mut self, place: [f32; 3]) {
        self.lamps.push(self.frame.transform_point(place.into()));
    }

    pub(super) fn add_point(&mut self, name: &str, place: impl Into<Point>) {
        self.points.push((name.into(), self.frame.transform_point(place.into())));
    }

    /// Adds `kind_1`, or the first of `kind_2`, `kind_3` and so on that is not taken.
    pub(super) fn add_numbered_point(&mut self, kind: &str, place: impl Into<Point>) {
        let mut names = (1..=self.points.len() + 1).map(|number| format!("{kind}_{number}"));
        let name = names.find(|name| self.points.iter().all(|(taken, _)| taken != name));
        self.add_point(&name.expect("there are more names than points"), place);
    }

    pub(super) fn block(&mut self, brush: Brush, corner: [f32; 3], opposite: [f32; 3]) {
        self.add(brush, Solid::block(corner, opposite));
    }

    /// Adds a polygon that is seen from one side only.
    pub(super) fn add_sheet(&mut self, brush: Brush, polygon: &[Point]) {
        let mut placed: Vec<_> = polygon.iter().map(|&corner| self.frame.transform_point(corner)).collect();
        if self.frame.linear().determinant() < 0.0 {
            placed.reverse();
        }
        self.add_face(brush, &placed);
    }

    /// Adds an untextured solid that is shaded as if it had no edges, and so needs few vertices.
    pub(super) fn add_rounded(&mut self, brush: Brush, solid: Solid) {
        let solid = solid.placed(&self.frame);
        let (normals, color) = (solid.smooth_normals(), brush.color.linear());
        let vertex = |point: usize| Vertex {
            position: solid.points[point],
            normal: normals[point],
            color,
            uv: None,
            influences: None,
        };
        let triangles = solid.faces.iter().flat_map(|face| solid::fan(&face.corners));
        self.batch(brush.role, Material::Plain).extend(triangles.map(|corners| corners.map(vertex)));
    }

    /// Adds a polygon that is given in world space.
    fn add_face(&mut self, brush: Brush, polygon: &[Point]) {
        let Some(normal) = solid::area(polygon).try_normalize(1e-6) else { return };
        let color = brush.color.linear();
        let uv = brush.material.mapping().map(|mapping| projection(mapping, polygon, normal));
        let vertex =
            |position| Vertex { position, normal, color, uv: uv.as_ref().map(|uv| uv(position)), influences: None };

        // No light falls on undersides or barriers, so they need no vertices to hold it.
        let pieces = match *polygon {
            [a, b, c, d] if normal.y > -0.9 && brush.role != Role::Barrier => {
                subdivide([a, b, c, d], brush.material.vertex_spacing())
            }
            _ => vec![polygon.to_vec()],
        };
        let triangles = pieces.iter().flat_map(|piece| solid::fan(piece)).map(|corners| corners.map(vertex));
        self.batch(brush.role, brush.material).extend(triangles);
    }

    pub(super) fn batch(&mut self, role: Role, material: Material) -> &mut Vec<Triangle> {
        self.batches.entry((role, material)).or_default()
    }
}

/// Cuts a quadrilateral into a grid of smaller ones.
fn subdivide([a, b, c, d]: [Point; 4], spacing: f32) -> Vec<Vec<Point>> {
    // The slack keeps faces that share an edge from being cut differently by rounding.
    let cuts = |one: Vector, other: Vector| (one.norm().max(other.norm()) / spacing - 1e-3).ceil().max(1.0) as usize;
    let (columns, rows) = (cuts(b - a, c - d), cuts(d - a, c - b));
    let point = |(column, row): (usize, usize)| {
        let across = column as f32 / columns as f32;
        a.lerp(&b, across).lerp(&d.lerp(&c, across), row as f32 / rows as f32)
    };
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    cells.map(|(x, y)| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(point).to_vec()).collect()
}

/// The texture coordinates of the points of a face: u runs level, and v down its slope.
fn projection(mapping: Mapping, polygon: &[Point], normal: Vector) -> impl Fn(Point) -> [f32; 2] {
    let across = Vector::y().cross(&normal).try_normalize(0.1).unwrap_or(Vector::x());
    let axes = [across, across.cross(&normal)].map(|axis| match mapping {
        Mapping::Tiled(size) => (axis, 0.0, size),
        Mapping::Fitted(size) => {
            let along = || polygon.iter().map(|point| axis.dot(&point.coords));
            let (start, end) = (along().fold(f32::MAX, f32::min), along().fold(f32::MIN, f32::max));
            (axis, start, (end - start) / ((end - start) / size).round().max(1.0))
        }
    });
    move |point| axes.map(|(axis, start, size)| (axis.dot(&point.coords) - start) / size)
}
