//! Closed shapes, all made by stretching a skin over a stack of rings.

use std::f32::consts::TAU;

use throng_math::{Affine, scalar};

use crate::{Point, Vector};

/// A closed surface whose faces wind anticlockwise when seen from outside.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    /// The points of each ring in turn.
    pub points: Vec<Point>,
    pub faces: Vec<Face>,
}

/// A polygon of a [`Solid`], whose first corner sees all the others.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    /// Indices of the solid's points.
    pub corners: Vec<usize>,
    /// The ring that it caps, or the first of the two that it joins.
    pub ring: usize,
}

impl Face {
    /// Keeps the first corner first, since triangles fan out from it.
    fn flip(&mut self) {
        self.corners[1..].reverse();
    }
}

impl Solid {
    /// Joins each ring to the next and caps both ends. The rings are equally long and run the same way round,
    /// whichever that is; the first or last may be a single point instead, which makes a tip.
    pub(crate) fn loft(rings: &[Vec<Point>]) -> Self {
        let mut points = Vec::new();
        let mut loops: Vec<Vec<usize>> = Vec::new();
        for ring in rings {
            loops.push((points.len()..points.len() + ring.len()).collect());
            points.extend(ring);
        }

        let last = loops.len() - 1;
        let mut faces = [0, last].map(|ring| Face { corners: loops[ring].clone(), ring }).to_vec();
        faces[0].flip();
        for (ring, pair) in loops.windows(2).enumerate() {
            for side in 0..pair[0].len().max(pair[1].len()) {
                let corner = |end: usize, step: usize| pair[end][(side + step) % pair[end].len()];
                let mut corners = vec![corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
                corners.dedup();
                faces.push(Face { corners, ring });
            }
        }
        faces.retain(|face| face.corners.len() >= 3);
        Self { points, faces }.wound_outward()
    }

    /// A box between two opposite corners.
    pub(crate) fn block([x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) -> Self {
        let ring = |y| [[x0, y, z0], [x1, y, z0], [x1, y, z1], [x0, y, z1]].map(Point::from).to_vec();
        Self::loft(&[ring(y0), ring(y1)])
    }

    /// An outline of `[x, y]` points, drawn out from one z to another. Its first point must see all the others.
    pub(crate) fn prism(outline: &[[f32; 2]], from_z: f32, to_z: f32) -> Self {
        Self::loft(&[from_z, to_z].map(|z| outline.iter().map(|&[x, y]| Point::new(x, y, z)).collect()))
    }

    /// Like [`Self::prism`], for an outline of `[y, z]` points that is drawn out along X.
    pub(crate) fn molding(outline: &[[f32; 2]], from_x: f32, to_x: f32) -> Self {
        Self::loft(&[from_x, to_x].map(|x| outline.iter().map(|&[y, z]| Point::new(x, y, z)).collect()))
    }

    /// A profile of `[radius, y]` points, turned about the Y axis. A flat side faces +Z.
    pub(crate) fn lathe(sides: usize, profile: &[[f32; 2]]) -> Self {
        let rings: Vec<_> =
            profile.iter().map(|&[radius, y]| oval(Point::new(0.0, y, 0.0), [radius; 2], sides)).collect();
        Self::loft(&rings)
    }

    /// A stack of level rectangles about the Y axis, each `[half width, half depth, y]`.
    pub(crate) fn tiers(profile: &[[f32; 3]]) -> Self {
        let rectangle = |&[x, z, y]: &[f32; 3]| {
            let corners = [[-x, y, -z], [x, y, -z], [x, y, z], [-x, y, z]];
            corners[..if x == 0.0 && z == 0.0 { 1 } else { 4 }].iter().copied().map(Point::from).collect()
        };
        Self::loft(&profile.iter().map(rectangle).collect::<Vec<_>>())
    }

    /// A square bar between two points.
    pub(crate) fn beam(from: [f32; 3], to: [f32; 3], thickness: f32) -> Self {
        let along = Vector::from(to) - Vector::from(from);
        let across = along.cross(&Vector::y()).try_normalize(1e-6).unwrap_or(Vector::x()) * thickness / 2.0;
        let up = across.cross(&along.normalize());
        let square = [across + up, across - up, -across - up, up - across];
        Self::loft(&[from, to].map(|end| square.iter().map(|offset| Point::from(end) + offset).collect()))
    }

    /// The same shape moved by a map, which may mirror it.
    pub(crate) fn placed(mut self, map: &Affine) -> Self {
        self.points.iter_mut().for_each(|point| *point = map.transform_point(*point));
        self.wound_outward()
    }

    pub(crate) fn polygon(&self, face: &Face) -> Vec<Point> {
        face.corners.iter().map(|&corner| self.points[corner]).collect()
    }

    /// For each point, the mean normal of the surface round it.
    pub(crate) fn smooth_normals(&self) -> Vec<Vector> {
        let mut sums = vec![Vector::zeros(); self.points.len()];
        for face in &self.faces {
            let share = area(&self.polygon(face)) / face.corners.len() as f32;
            face.corners.iter().for_each(|&corner| sums[corner] += share);
        }
        sums.iter().map(Vector::normalize).collect()
    }

    /// Negative if the faces wind inward.
    fn volume(&self) -> f32 {
        let cone = |face: &Face| area(&self.polygon(face)).dot(&(self.points[face.corners[0]] - self.points[0])) / 3.0;
        self.faces.iter().map(cone).sum()
    }

    fn wound_outward(mut self) -> Self {
        if self.volume() < 0.0 {
            self.faces.iter_mut().for_each(Face::flip);
        }
        self
    }
}

/// A level ring with these radii along X and Z and a flat side toward +Z; with no radius, a single point.
pub(crate) fn oval(center: Point, [radius_x, radius_z]: [f32; 2], sides: usize) -> Vec<Point> {
    let corner = |side| {
        let (sin, cos) = scalar::sin_cos(TAU * (side as f32 + 0.5) / sides as f32);
        center + Vector::new(radius_x * sin, 0.0, radius_z * cos)
    };
    if radius_x == 0.0 { vec![center] } else { (0..sides).map(corner).collect() }
}

/// A polygon's normal, as long as its area is large.
pub(crate) fn area(polygon: &[Point]) -> Vector {
    fan(polygon).map(|[a, b, c]| (b - a).cross(&(c - a)) / 2.0).sum()
}

/// A polygon as triangles that share its first corner.
pub(crate) fn fan<T: Copy>(polygon: &[T]) -> impl Iterator<Item = [T; 3]> {
    polygon[1..].windows(2).map(|edge| [polygon[0], edge[0], edge[1]])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use throng_math::Matrix3;

    use super::*;

    /// One of each shape, either way round, with its volume in closed form.
    fn samples() -> Vec<(Solid, f32)> {
        let mirror = Affine::new(Matrix3::from_diagonal(&Vector::new(-1.0, 1.0, 1.0)), Vector::x());
        vec![
            (Solid::block([0.0; 3], [1.0, 2.0, 3.0]), 6.0),
            (Solid::block([0.0; 3], [-1.0, 2.0, 3.0]), 6.0),
            (Solid::block([0.0; 3], [1.0, 2.0, 3.0]).placed(&mirror), 6.0),
            (Solid::prism(&[[0.0, 0.0], [0.0, 2.0], [3.0, 0.0]], 1.0, 5.0), 12.0),
            (Solid::molding(&[[0.0, 0.0], [0.0, 2.0], [3.0, 0.0]], 1.0, 5.0), 12.0),
            (Solid::lathe(4, &[[0.0, -3.0], [1.0, 0.0], [0.0, 3.0]]), 4.0),
            (Solid::tiers(&[[1.0, 2.0, 0.0], [0.0, 0.0, 3.0]]), 8.0),
            (Solid::beam([0.0; 3], [3.0, 4.0, 0.0], 2.0), 20.0),
            (Solid::beam([0.0; 3], [0.0, 4.0, 0.0], 2.0), 16.0),
        ]
    }

    #[test]
    fn shapes_enclose_their_volume_from_outside() {
        for (solid, volume) in samples() {
            assert!((solid.volume() - volume).abs() < 1e-4, "{solid:?}");
        }
    }

    #[test]
    fn triangles_stay_inside_a_concave_outline() {
        let chevron = [[0.0, 2.0], [2.0, 0.0], [2.0, 1.0], [0.0, 3.0], [-2.0, 1.0], [-2.0, 0.0]];
        for solid in [Solid::prism(&chevron, 0.0, 1.0), Solid::prism(&chevron, 1.0, 0.0)] {
            for cap in solid.faces[..2].iter().map(|face| solid.polygon(face)) {
                assert_eq!(fan(&cap).map(|triangle| area(&triangle).norm()).sum::<f32>(), 4.0);
            }
        }
    }

    #[test]
    fn every_edge_is_walked_once_in_each_direction() {
        for (solid, _) in samples() {
            let mut edges = BTreeSet::new();
            for Face { corners, .. } in &solid.faces {
                for edge in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    assert!(edges.insert(edge));
                }
            }
            assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))), "{solid:?}");
        }
    }
}
