//! From polygons to a tree.

use throng_math::{Aabb, Point3};

use super::box_tree::BoxTrees;
use super::cell::Cell;
use super::choice::choose;
use super::piece::{Divider, Piece, Placing, area_vector};
use super::{BspError, BspTree, Fragment, Link, Node, Triangle};
use crate::solids::{Point, edges, is_finite};

/// Corners nearer to a plane than this share of the greatest coordinate are on it: rounding to `f32` moves them so far.
const TOLERANCE: f64 = 2.0 * f32::EPSILON as f64;
/// A fragment may be one tolerance past a plane and two more from its fan, and its stored corners are rounded.
const MARGIN_IN_TOLERANCES: f64 = 4.0;
/// The room round the polygons in which queries are expected, as a share of their greatest extent.
const SURROUNDINGS: f64 = 0.05;
/// Building and queries recurse once for each plane.
const MOST_DEPTH: usize = 256;
/// Building gives up after this many cuts, and `CUTS_PER_POLYGON` more for each polygon.
pub(super) const FREE_CUTS: usize = 1 << 18;
const CUTS_PER_POLYGON: usize = 32;

pub(super) fn build(polygons: &[impl AsRef<[Point3<f32>]>], free_cuts: usize) -> Result<BspTree, BspError> {
    if let Some(index) = polygons.iter().position(|polygon| !polygon.as_ref().iter().all(is_finite)) {
        return Err(BspError::NotFinite(index));
    }
    let with_area = polygons.iter().enumerate().flat_map(|(index, polygon)| fan(polygon.as_ref(), index));
    let bounds = Aabb::around(with_area.flat_map(|triangle| triangle.corners));
    let mut builder = Builder::new(bounds, free_cuts + CUTS_PER_POLYGON * polygons.len());
    let mut pieces = Vec::new();
    for (index, polygon) in polygons.iter().enumerate() {
        builder.admit(polygon.as_ref(), index, &mut pieces)?;
    }
    builder.finish(pieces)
}

/// The triangles round a polygon's first corner, without those that have no area.
fn fan(corners: &[Point3<f32>], polygon: usize) -> impl Iterator<Item = Triangle> {
    let triangles = corners.windows(2).map(move |pair| Triangle { corners: [corners[0], pair[0], pair[1]], polygon });
    triangles.filter(|triangle| triangle.facet().area_vector().norm() > 0.0)
}

/// Whether no corner is further than `tolerance` outside any edge. Rounding turns a short edge, so it gets more.
fn is_convex(corners: &[Point], plane: &Divider, tolerance: f64) -> bool {
    edges(corners).all(|(from, to)| {
        let (inward, length) = (plane.normal.cross(&(to - from)), (to - from).norm());
        corners.iter().map(|corner| corner - from).all(|arm| inward.dot(&arm) >= -tolerance * (length + arm.norm()))
    })
}

struct Builder {
    tree: BspTree,
    tolerance: f64,
    cuts_left: usize,
    /// The planes from the root to the cell in hand, each facing it.
    path: Vec<Divider>,
}

impl Builder {
    fn new(bounds: Aabb, cuts_left: usize) -> Self {
        let greatest = if bounds.is_empty() { 0.0 } else { bounds.min.coords.amax().max(bounds.max.coords.amax()) };
        let tolerance = TOLERANCE * f64::from(greatest);
        let tree = BspTree {
            root: Link::Empty,
            nodes: Vec::new(),
            fragments: Vec::new(),
            corners: Vec::new(),
            triangles: Vec::new(),
            fragment_boxes: BoxTrees::default(),
            triangle_boxes: BoxTrees::default(),
            bounds,
            margin: MARGIN_IN_TOLERANCES * tolerance,
            depth: 0,
        };
        Self { tree, tolerance, cuts_left, path: Vec::new() }
    }

    /// Makes one piece of a flat polygon, and one of each triangle of a bent one.
    fn admit(&mut self, polygon: &[Point3<f32>], index: usize, pieces: &mut Vec<Piece>) -> Result<(), BspError> {
        let first = self.tree.triangles.len();
        self.tree.triangles.extend(fan(polygon, index));
        let triangles = first..self.tree.triangles.len();
        if triangles.is_empty() {
            return Ok(());
        }
        let corners: Vec<Point> = polygon.iter().map(|corner| corner.cast()).collect();
        let plane = Divider::new(corners[0], area_vector(&corners))
            .filter(|plane| is_convex(&corners, plane, self.tolerance))
            .ok_or(BspError::NotConvex(index))?;
        if corners.iter().all(|&corner| plane.height(corner).abs() <= self.tolerance) {
            pieces.push(Piece { corners, plane, triangles });
            return Ok(());
        }
        pieces.extend(triangles.filter_map(|triangle| {
            let facet = self.tree.triangles[triangle].facet();
            let plane = Divider::new(facet.0[0], facet.area_vector())?;
            Some(Piece { corners: facet.0.to_vec(), plane, triangles: triangle..triangle + 1 })
        }));
        Ok(())
    }

    fn finish(mut self, pieces: Vec<Piece>) -> Result<BspTree, BspError> {
        if !pieces.is_empty() {
            let boxes = self.tree.triangles.iter().map(|triangle| Aabb::around(triangle.corners));
            self.tree.triangle_boxes.add(&mut boxes.enumerate().collect::<Vec<_>>());
            let bounds = self.tree.bounds;
            let extent = (bounds.max.cast::<f64>() - bounds.min.cast::<f64>()).max();
            self.tree.root = self.divide(pieces, &Cell::around(&bounds, SURROUNDINGS * extent))?;
        }
        Ok(self.tree)
    }

    fn divide(&mut self, pieces: Vec<Piece>, cell: &Cell) -> Result<Link, BspError> {
        let depth = self.path.len();
        self.tree.depth = self.tree.depth.max(depth);
        let Some(divider) = choose(&pieces, cell, depth, self.tolerance) else { return Ok(self.leaf(cell)) };
        if depth == MOST_DEPTH {
            return Err(BspError::TooTangled);
        }
        let [front, back, coplanar] = self.sort(pieces, &divider)?;
        let node = self.add_node(divider, coplanar);
        let [front_cell, back_cell] = cell.split(&divider);
        self.tree.nodes[node].front = self.descend(divider, front, &front_cell)?;
        self.tree.nodes[node].back = self.descend(divider.flipped(), back, &back_cell)?;
        Ok(Link::Node(node as u32))
    }

    fn descend(&mut self, inward: Divider, pieces: Vec<Piece>, cell: &Cell) -> Result<Link, BspError> {
        self.path.push(inward);
        let link = self.divide(pieces, cell);
        self.path.pop();
        link
    }

    /// The pieces in front of a plane, behind it and in it.
    fn sort(&mut self, pieces: Vec<Piece>, divider: &Divider) -> Result<[Vec<Piece>; 3], BspError> {
        let (mut front, mut back, mut coplanar) = (Vec::new(), Vec::new(), Vec::new());
        for piece in pieces {
            match piece.placing(divider, self.tolerance) {
                Placing::Front => front.push(piece),
                Placing::Back => back.push(piece),
                Placing::Coplanar => coplanar.push(piece),
                Placing::Crossing => {
                    self.cuts_left = self.cuts_left.checked_sub(1).ok_or(BspError::TooTangled)?;
                    front.push(piece.in_front(divider, self.tolerance));
                    back.push(piece.in_front(&divider.flipped(), self.tolerance));
                }
            }
        }
        Ok([front, back, coplanar])
    }

    fn add_node(&mut self, divider: Divider, coplanar: Vec<Piece>) -> usize {
        let tree = &mut self.tree;
        let first = tree.fragments.len();
        let mut boxes = Vec::with_capacity(coplanar.len());
        for piece in coplanar {
            let corners = tree.corners.len()..tree.corners.len() + piece.corners.len();
            tree.corners.extend(piece.corners.iter().map(|corner| corner.cast::<f32>()));
            boxes.push((tree.fragments.len(), Aabb::around(tree.corners[corners.clone()].iter().copied())));
            tree.fragments.push(Fragment { corners, triangles: piece.triangles });
        }
        let (fragments, boxes) = (first..tree.fragments.len(), tree.fragment_boxes.add(&mut boxes));
        tree.nodes.push(Node { divider, front: Link::Empty, back: Link::Empty, fragments, boxes });
        tree.nodes.len() - 1
    }

    /// No surface comes further into a leaf than the margin, so one point beyond it speaks for all. The facing of the
    /// last polygon would not do: it misleads where solids touch or overlap.
    fn leaf(&self, cell: &Cell) -> Link {
        let is_clear = |point: &Point| self.path.iter().all(|wall| wall.height(*point) > self.tree.margin);
        match cell.middle().filter(is_clear) {
            Some(point) if self.tree.winding_number(point) > 0 => Link::Solid,
            Some(_) => Link::Empty,
            None => Link::Sliver,
        }
    }
}
