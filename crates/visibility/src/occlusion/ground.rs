//! A coarse stand-in for terrain that has too many triangles to draw.
//!
//! It stays under the surface. So a ray that starts above the terrain and meets the stand-in has met the terrain first.

use std::ops::Range;

use throng_math::{Aabb, Point3};

use super::Triangle;

/// The stand-in's cells along each side.
const COARSE_CELLS: usize = 192;
/// The most cells along each side of the grid that tells whether an eye is above the terrain.
const FINE_CELLS: usize = 2048;

/// How high unbroken terrain rises over each part of its rectangle.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    tops: Grid,
}

#[derive(Clone, Debug)]
struct Grid {
    bounds: Aabb,
    side: usize,
    heights: Vec<f32>,
}

impl Ground {
    /// The ground and its stand-in, if the triangles are a rectangle of terrain with no holes and no overhangs.
    pub(super) fn of(triangles: &[Triangle]) -> Option<(Self, Vec<Triangle>)> {
        let bounds = Aabb::around(triangles.as_flattened().iter().copied());
        let faces_up = |[a, b, c]: &Triangle| (b - a).cross(&(c - a)).y > 0.0;
        if !(triangles.iter().all(faces_up) && is_unbroken(triangles, &bounds)) {
            return None;
        }
        let mut bottoms = Grid::new(bounds, COARSE_CELLS, f32::MAX);
        let mut tops = Grid::new(bounds, (triangles.len() / 2).isqrt().clamp(1, FINE_CELLS), f32::MIN);
        for around in triangles.iter().map(|&triangle| Aabb::around(triangle)) {
            bottoms.cells(&around).for_each(|cell| bottoms.heights[cell] = bottoms.heights[cell].min(around.min.y));
            tops.cells(&around).for_each(|cell| tops.heights[cell] = tops.heights[cell].max(around.max.y));
        }
        Some((Self { tops }, bottoms.surface_below()))
    }

    /// Whether all of a box is over the terrain and clear of it.
    pub(super) fn is_below(&self, space: &Aabb) -> bool {
        let Aabb { min, max } = self.tops.bounds;
        [0, 2].into_iter().all(|axis| min[axis] < space.min[axis] && space.max[axis] < max[axis])
            && self.tops.cells(space).all(|cell| self.tops.heights[cell] < space.min.y)
    }
}

/// Whether every edge but those of the rim is also run the other way. The hashes of such a pair cancel.
fn is_unbroken(triangles: &[Triangle], bounds: &Aabb) -> bool {
    let is_on_rim = |from: &Point3<f32>, to: &Point3<f32>| {
        [0, 2]
            .into_iter()
            .any(|axis| from[axis] == to[axis] && [bounds.min[axis], bounds.max[axis]].contains(&to[axis]))
    };
    let mix = |hash: u64, number: &f32| {
        let mixed = (hash ^ u64::from((number + 0.0).to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ (mixed >> 29)
    };
    let hash = |from: &Point3<f32>, to: &Point3<f32>| from.iter().chain(to.iter()).fold(1, mix);
    let edges = triangles.iter().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
    let inner = edges.filter(|(from, to)| !is_on_rim(from, to));
    inner.fold(0, |sum: u64, (from, to)| sum.wrapping_add(hash(from, to)).wrapping_sub(hash(to, from))) == 0
}

impl Grid {
    fn new(bounds: Aabb, side: usize, height: f32) -> Self {
        Self { bounds, side, heights: vec![height; side * side] }
    }

    /// The cells under a box that has some width and length.
    fn cells(&self, space: &Aabb) -> impl Iterator<Item = usize> + use<> {
        let (side, [columns, rows]) = (self.side, [0, 2].map(|axis| self.span(space, axis)));
        rows.flat_map(move |row| columns.clone().map(move |column| row * side + column))
    }

    fn span(&self, space: &Aabb, axis: usize) -> Range<usize> {
        let [start, length] = [self.bounds.min[axis], self.bounds.size()[axis]].map(f64::from);
        let [from, to] = [space.min, space.max].map(|at| (f64::from(at[axis]) - start) / length * self.side as f64);
        (from as usize).min(self.side - 1)..(to.ceil() as usize).min(self.side)
    }

    /// Each corner is as low as the lowest cell that it touches.
    fn surface_below(&self) -> Vec<Triangle> {
        let beside = |line: usize| [line.saturating_sub(1), line.min(self.side - 1)];
        let corner = |(column, row): (usize, usize)| {
            let cells = beside(row).into_iter().flat_map(|row| beside(column).map(|column| row * self.side + column));
            let along =
                |axis: usize, line| self.bounds.min[axis] + self.bounds.size()[axis] * (line as f32 / self.side as f32);
            Point3::new(along(0, column), cells.map(|cell| self.heights[cell]).fold(f32::MAX, f32::min), along(2, row))
        };
        let cells = (0..self.side).flat_map(|row| (0..self.side).map(move |column| (column, row)));
        let squares = cells.map(|(x, z)| [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(corner));
        squares.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
    }
}
