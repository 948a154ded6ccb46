//! The separating-axis test. Two polytopes are apart just when their shadows are apart on the normal of a face or, in
//! 3D, on an axis at right angles to an edge of each. The axis where they overlap least gives the smallest move.

use std::ops::ControlFlow;

use super::separation;
use crate::convex::{Convex, Core, Edge, Piece};
use crate::vector::Vec3;

/// Edges with a smaller sine between them are parallel, and the faces beside them give the same axes.
const PARALLEL: f64 = 1e-9;
/// An edge is still furthest along an axis that one of its faces follows by this sine.
const LEVEL: f64 = 1e-6;

const X: Vec3 = Vec3::new(1.0, 0.0, 0.0);
const Y: Vec3 = Vec3::new(0.0, 1.0, 0.0);
const Z: Vec3 = Vec3::new(0.0, 0.0, 1.0);
const BOX_NORMALS: [Vec3; 6] =
    [X, Vec3::new(-1.0, 0.0, 0.0), Y, Vec3::new(0.0, -1.0, 0.0), Z, Vec3::new(0.0, 0.0, -1.0)];
/// Each stands for four parallel edges, one of which is furthest along any axis, so it has no wings.
const BOX_EDGES: [Edge; 3] = [wingless(X), wingless(Y), wingless(Z)];

const fn wingless(direction: Vec3) -> Edge {
    Edge { direction, wings: [Vec3::new(0.0, 0.0, 0.0); 2] }
}

/// A piece whose sides are all flat.
pub(crate) struct Polytope<'a> {
    piece: Piece<'a>,
    normals: &'a [Vec3],
    edges: &'a [Edge],
}

impl<'a> Polytope<'a> {
    pub(crate) fn new(piece: Piece<'a>) -> Option<Self> {
        let Convex { core, radius, is_planar, .. } = piece.convex;
        let (normals, edges): (&[Vec3], &[Edge]) = match core {
            Core::Cuboid(_) if *is_planar => (&BOX_NORMALS[..4], &[]),
            Core::Cuboid(_) => (&BOX_NORMALS, &BOX_EDGES),
            Core::Polygon(polygon) => (&polygon.normals, &[]),
            Core::Polyhedron(polyhedron) => (&polyhedron.normals, &polyhedron.edges),
            _ => return None,
        };
        (*radius == 0.0).then_some(Self { piece, normals, edges })
    }
}

/// The smallest move of `a` that leaves it only touching `b`, or `None` if they are apart.
pub(crate) fn separating_move(a: &Polytope<'_>, b: &Polytope<'_>) -> Option<Vec3> {
    let (mut most, mut best) = (f64::NEG_INFINITY, Vec3::zeros());
    let outcome = try_axes(a, b, |axis| {
        let distance = separation(&a.piece, &b.piece, axis);
        if distance > most {
            (most, best) = (distance, axis);
        }
        if distance <= 0.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome.is_continue().then(|| best * most)
}

/// Each axis is a unit vector that might point from `a` to `b`.
fn try_axes(a: &Polytope<'_>, b: &Polytope<'_>, mut test: impl FnMut(Vec3) -> ControlFlow<()>) -> ControlFlow<()> {
    a.normals.iter().try_for_each(|&normal| test(a.piece.frame.vector_out(normal)))?;
    b.normals.iter().try_for_each(|&normal| test(b.piece.frame.vector_out(-normal)))?;

    let relative = a.piece.frame.frame_in(b.piece.frame);
    for second in b.edges {
        let (direction, wings) =
            (relative.vector_out(second.direction), second.wings.map(|wing| relative.vector_out(-wing)));
        for first in a.edges {
            let Some(across) = first.direction.cross(&direction).try_normalize(PARALLEL) else { continue };
            // Only edges that face each other make a side of the Minkowski difference (Gregorius, 2013).
            let faces = |axis: &Vec3| first.wings.iter().chain(&wings).all(|wing| wing.dot(axis) <= LEVEL);
            [across, -across].into_iter().filter(faces).try_for_each(|axis| test(a.piece.frame.vector_out(axis)))?;
        }
    }
    ControlFlow::Continue(())
}
