//! The convex region that a node divides.

use throng_math::Aabb;

use super::piece::Divider;
use crate::solids::{Point, Vector, clip};

/// A convex polyhedron. It only guides the build: no answer depends on its being exact.
#[derive(Debug)]
pub(super) struct Cell {
    walls: Vec<Wall>,
}

#[derive(Debug)]
struct Wall {
    inward: Divider,
    corners: Vec<Point>,
}

impl Cell {
    /// A box grown by `margin`.
    pub(super) fn around(bounds: &Aabb, margin: f64) -> Self {
        let ends = [bounds.min.cast() - Vector::repeat(margin), bounds.max.cast() + Vector::repeat(margin)];
        let wall = |axis: usize, end: usize| {
            let corners = [[end, 0, 0], [end, 1, 0], [end, 1, 1], [end, 0, 1]]
                .map(|pick| Point::from([0, 1, 2].map(|other| ends[pick[(other + 3 - axis) % 3]][other])));
            let inward = Divider::new(ends[end], Vector::ith(axis, if end == 0 { 1.0 } else { -1.0 }))?;
            Some(Wall { inward, corners: corners.to_vec() })
        };
        Self { walls: (0..3).flat_map(|axis| [wall(axis, 0), wall(axis, 1)]).flatten().collect() }
    }

    /// Each corner comes once for every wall that it belongs to.
    pub(super) fn corners(&self) -> impl Iterator<Item = Point> {
        self.walls.iter().flat_map(|wall| wall.corners.iter().copied())
    }

    /// A point well inside, unless nothing is left of it.
    pub(super) fn middle(&self) -> Option<Point> {
        let count = self.corners().count();
        (count > 0).then(|| (self.corners().map(|corner| corner.coords).sum::<Vector>() / count as f64).into())
    }

    /// About what share of its volume is in front of a plane. It is exact for a box cut parallel to a side.
    pub(super) fn share_in_front(&self, divider: &Divider) -> f64 {
        let heights = self.corners().map(|corner| divider.height(corner));
        let (front, all) =
            heights.fold((0.0, 0.0), |(front, all), height| (front + height.max(0.0), all + height.abs()));
        if all > 0.0 { front / all } else { 0.5 }
    }

    /// The parts in front of a plane and behind it.
    pub(super) fn split(&self, divider: &Divider) -> [Self; 2] {
        let section = self.section(divider);
        [*divider, divider.flipped()].map(|inward| {
            let cut = |wall: &Wall| {
                let mut corners = Vec::with_capacity(wall.corners.len() + 1);
                clip(&wall.corners, |corner| inward.height(corner), &mut corners);
                Wall { inward: wall.inward, corners }
            };
            let walls = self.walls.iter().map(cut).chain([Wall { inward, corners: section.clone() }]);
            Self { walls: walls.filter(|wall| wall.corners.len() >= 3).collect() }
        })
    }

    /// The polygon in which a plane meets it: a square that is large enough, trimmed by every wall.
    fn section(&self, divider: &Divider) -> Vec<Point> {
        let Some(middle) = self.middle() else { return Vec::new() };
        let reach = 2.0 * self.corners().map(|corner| (corner - middle).norm_squared()).fold(0.0, f64::max).sqrt();
        let centre = middle - divider.normal * divider.height(middle);
        let across = divider.normal.cross(&Vector::ith(divider.normal.iamin(), 1.0)).normalize() * reach;
        let along = divider.normal.cross(&across);
        let mut corners = vec![centre + across, centre + along, centre - across, centre - along];
        let mut kept = Vec::new();
        for wall in &self.walls {
            clip(&corners, |corner| wall.inward.height(corner), &mut kept);
            std::mem::swap(&mut corners, &mut kept);
        }
        corners
    }
}
