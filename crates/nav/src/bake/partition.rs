//! Cuts outlines into convex polygons: a constrained Delaunay triangulation, from which every edge is then removed
//! that can be (Hertel and Mehlhorn, 1983). No corner is added, so a taut path bends only at walls.

use std::cmp::Reverse;
use std::iter;

use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::contour::Outline;
use crate::plan::{self, Lattice, lattice_side};
use crate::tile::{BaseCorner, Border, MAX_CORNERS};

type Delaunay = ConstrainedDelaunayTriangulation<Point2<f64>>;

pub(super) fn into_convex(outlines: &[Outline]) -> Vec<Vec<BaseCorner>> {
    let mut faces = Faces::triangulate(outlines);
    faces.merge();
    faces.into_polygons()
}

/// One side of an edge, with its face on its left.
#[derive(Clone, Copy)]
struct HalfEdge {
    start: Lattice,
    border: Border,
    next: usize,
    previous: usize,
    twin: usize,
    /// Whether it is still a side of some walkable face.
    is_ground: bool,
}

struct Faces(Vec<HalfEdge>);

impl Faces {
    fn triangulate(outlines: &[Outline]) -> Self {
        // With Z first, the triangulation's counter-clockwise is ours.
        let mut delaunay = Delaunay::new();
        let mut insert = |corner: &BaseCorner| {
            let vertex = delaunay.insert(Point2::new(f64::from(corner.at[1]), f64::from(corner.at[0])));
            (vertex.expect("small whole numbers are valid coordinates"), corner.border)
        };
        let rings: Vec<Vec<_>> = outlines.iter().map(|outline| outline.iter().map(&mut insert).collect()).collect();
        let mut seams = Vec::new();
        for (&(from, border), &(to, _)) in rings.iter().flat_map(|ring| plan::ring_pairs(ring)) {
            let edges = delaunay.try_add_constraint(from, to);
            if border == Border::Seam {
                seams.extend(edges);
            }
        }

        let half_edges = delaunay.directed_edges().map(|edge| HalfEdge {
            start: [edge.from().position().y as i32, edge.from().position().x as i32],
            border: if edge.is_constraint_edge() { Border::Wall } else { Border::Inner },
            next: edge.next().index(),
            previous: edge.prev().index(),
            twin: edge.rev().index(),
            is_ground: false,
        });
        let mut faces = Self(half_edges.collect());
        for seam in seams {
            faces.0[seam.index()].border = Border::Seam;
        }
        if let Some(outside) = delaunay.outer_face().adjacent_edge() {
            faces.mark_ground(outside.index());
        }
        faces
    }

    /// Floods in from outside: ground begins or ends wherever an outline is crossed.
    fn mark_ground(&mut self, outside: usize) {
        let mut is_seen = vec![false; self.0.len()];
        let mut pending = vec![(outside, false)];
        while let Some((mut index, is_ground)) = pending.pop() {
            while !is_seen[index] {
                is_seen[index] = true;
                let edge = &mut self.0[index];
                edge.is_ground = is_ground;
                pending.push((edge.twin, is_ground == (edge.border == Border::Inner)));
                index = edge.next;
            }
        }
    }

    /// Long edges go first, which leaves the narrow places as portals.
    fn merge(&mut self) {
        let is_removable = |&index: &usize| {
            let edge = &self.0[index];
            edge.is_ground && edge.border == Border::Inner && index < edge.twin
        };
        let mut candidates: Vec<usize> = (0..self.0.len()).filter(is_removable).collect();
        candidates.sort_by_cached_key(|&index| {
            let (start, end) = (self.0[index].start, self.end(index));
            Reverse((end[0] - start[0]).pow(2) + (end[1] - start[1]).pow(2))
        });

        for index in candidates {
            let sides = [index, self.0[index].twin];
            let corners = || sides.iter().map(|&side| self.ring(side).count() - 1).sum::<usize>();
            if sides.iter().all(|&side| self.is_convex_without(side)) && corners() <= MAX_CORNERS {
                for side in sides {
                    let (before, after) = (self.0[side].previous, self.0[self.0[side].twin].next);
                    self.0[before].next = after;
                    self.0[after].previous = before;
                    self.0[side].is_ground = false;
                }
            }
        }
    }

    /// Whether the corner at which an edge starts would still be convex with the edge gone.
    fn is_convex_without(&self, index: usize) -> bool {
        let edge = &self.0[index];
        lattice_side(self.0[edge.previous].start, edge.start, self.end(self.0[edge.twin].next)) >= 0
    }

    fn end(&self, index: usize) -> Lattice {
        self.0[self.0[index].twin].start
    }

    fn ring(&self, first: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(first), move |&index| Some(self.0[index].next).filter(|&next| next != first))
    }

    fn into_polygons(self) -> Vec<Vec<BaseCorner>> {
        let leads_its_ring = |&first: &usize| self.0[first].is_ground && self.ring(first).all(|index| index >= first);
        let corner = |index: usize| BaseCorner { at: self.0[index].start, border: self.0[index].border };
        (0..self.0.len()).filter(leads_its_ring).map(|first| self.ring(first).map(corner).collect()).collect()
    }
}
