//! Cuts a triangle into rows of cells. X and Z are in cells here, and Y in metres.

use throng_math::Point3;

use super::heightfield::{greater, lesser};
use super::window::Window;
use crate::ground::span_of;

/// A triangle must reach this far into a cell to count there, so that rounding decides nothing. In cells.
pub(super) const TOUCH: f32 = 1.0 / 64.0;

/// The cell that a coordinate is in; on the line between two, either. Adding this constant leaves the nearest whole
/// number in the low bits, which costs a third of what a checked conversion does.
#[inline]
fn cell_of(coordinate: f32) -> i32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    (coordinate - 0.5 + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32
}

/// The first and the last cell that an interval reaches into. There is always one, so nothing is too thin to block.
#[inline]
fn cells_between(low: f32, high: f32) -> (i32, i32) {
    let first = cell_of(low + TOUCH);
    (first, cell_of(high - TOUCH).max(first))
}

/// A point of a row, seen along Z.
#[derive(Clone, Copy)]
struct Profile {
    x: f32,
    y: f32,
}

impl Profile {
    fn of(point: Point3<f32>) -> Self {
        Self { x: point.x, y: point.y }
    }

    /// Where an edge crosses a Z that lies between its ends.
    #[inline]
    fn crossing(from: Point3<f32>, to: Point3<f32>, z: f32) -> Self {
        let share = (z - from.z) / (to.z - from.z);
        Self { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
    }
}

/// The part of a triangle in one row.
pub(super) struct Slice {
    pub row: i32,
    /// The first and the last column within the window.
    pub first: i32,
    pub last: i32,
    /// A convex ring, some of whose points may be the same.
    ring: [Profile; 5],
}

impl Slice {
    /// The least and the greatest height.
    #[inline]
    pub(super) fn heights(&self) -> (f32, f32) {
        span_of(self.ring.iter().map(|point| point.y))
    }

    /// The least and the greatest height in each column. What lies beyond the window lands in its outermost ring.
    #[inline]
    pub(super) fn heights_by_cell(&self, heights: &mut Vec<(f32, f32)>) {
        heights.clear();
        heights.resize((self.last - self.first + 1) as usize, (f32::INFINITY, f32::NEG_INFINITY));
        let mut cover = |column: i32, y: f32| {
            let (low, high) = &mut heights[(column - self.first) as usize];
            (*low, *high) = (lesser(*low, y), greater(*high, y));
        };

        let columns = self.ring.map(|point| cell_of(point.x).max(self.first).min(self.last));
        for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)] {
            let (start, end) = (self.ring[from], self.ring[to]);
            cover(columns[from], start.y);
            let rise = (end.y - start.y) / (end.x - start.x);
            for west in columns[from].min(columns[to])..columns[from].max(columns[to]) {
                let y = start.y + rise * ((west + 1) as f32 - start.x);
                cover(west, y);
                cover(west + 1, y);
            }
        }
    }
}

/// The slices of a triangle that lie in a window.
pub(super) struct SlicedTriangle {
    /// In order of Z.
    corners: [Point3<f32>; 3],
    /// The rows of the three corners.
    corner_rows: [i32; 3],
    row: i32,
    last_row: i32,
    last_column: i32,
    /// Where the long edge and the short ones enter the next row.
    entry: [Profile; 2],
}

impl SlicedTriangle {
    #[inline(always)]
    pub(super) fn new(mut corners: [Point3<f32>; 3], window: &Window) -> Self {
        for (a, b) in [(0, 1), (1, 2), (0, 1)] {
            if corners[a].z > corners[b].z {
                corners.swap(a, b);
            }
        }
        let (first, last) = cells_between(corners[0].z, corners[2].z);
        let mut sliced = Self {
            corners,
            corner_rows: [first, cell_of(corners[1].z).clamp(first, last), last],
            row: first.max(0),
            last_row: last.min(window.depth - 1),
            last_column: window.width - 1,
            entry: [Profile::of(corners[0]); 2],
        };
        if first < 0 {
            sliced.entry = sliced.exit(-1);
        }
        sliced
    }

    /// Where the long edge and the short ones leave a row.
    #[inline(always)]
    fn exit(&self, row: i32) -> [Profile; 2] {
        let [a, b, c] = self.corners;
        if row >= self.corner_rows[2] {
            return [Profile::of(c); 2];
        }
        let z = (row + 1) as f32;
        let (from, to) = if z < b.z { (a, b) } else { (b, c) };
        [Profile::crossing(a, c, z), Profile::crossing(from, to, z)]
    }
}

impl Iterator for SlicedTriangle {
    type Item = Slice;

    #[inline(always)]
    fn next(&mut self) -> Option<Slice> {
        while self.row <= self.last_row {
            let (row, entry, exit) = (self.row, self.entry, self.exit(self.row));
            (self.row, self.entry) = (row + 1, exit);

            let middle = if row == self.corner_rows[1] { Profile::of(self.corners[1]) } else { entry[1] };
            let ring = [entry[0], exit[0], exit[1], middle, entry[1]];
            let (west, east) = span_of(ring.iter().map(|point| point.x));
            let (first, last) = cells_between(west, east);
            if last >= 0 && first <= self.last_column {
                return Some(Slice { row, first: first.max(0), last: last.min(self.last_column), ring });
            }
        }
        None
    }
}
