//! Solid space as a sorted list of spans in each cell. Heights are kept as they are, not rounded to voxels.

use std::iter;

use throng_math::{Point3, Vector3};

use super::binning::Bin;
use super::raster::{Slice, SlicedTriangle, TOUCH};
use super::window::Window;
use super::{Rules, Triangle, normal_of};
use crate::plan;

/// No span, and so no floor.
pub(super) const NONE: u32 = u32::MAX;

/// Solid space, with any gaps in it that the agent doesn't fit in.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: f32,
    pub high: f32,
    /// The height, at the cell's centre, of the highest floor triangle in it; minus infinity if there is none.
    pub ground: f32,
    /// The span above.
    next: u32,
}

impl Span {
    const EMPTY: Self = Self::new(f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY);

    const fn new(low: f32, high: f32, ground: f32) -> Self {
        Self { low, high, ground, next: NONE }
    }

    #[inline]
    fn absorb(&mut self, other: &Self) {
        self.low = lesser(self.low, other.low);
        self.high = greater(self.high, other.high);
        self.ground = greater(self.ground, other.ground);
    }

    #[inline]
    pub(super) fn is_solid(&self) -> bool {
        self.low != f32::INFINITY
    }

    /// Whether its top is a floor, or a floor with something on it that can be stepped over.
    #[inline]
    pub(super) fn is_floor(&self, rules: &Rules) -> bool {
        self.high - self.ground <= rules.step
    }
}

/// One instruction, where `f32::min` spends three on NaNs that can't be here.
#[inline]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[derive(Default)]
pub(super) struct Heightfield {
    /// A cell's lowest span has the cell's own index, and the others follow the last cell.
    pub spans: Vec<Span>,
    headroom: f32,
    /// The heights that a steep triangle covers in each cell of a row.
    row_heights: Vec<(f32, f32)>,
}

impl Heightfield {
    pub(super) fn voxelise(&mut self, triangles: &[Triangle], bin: &Bin, window: &Window, rules: &Rules) {
        self.clear(window, rules);
        for &index in &bin.triangles {
            self.add(&triangles[index as usize], window, rules);
        }
    }

    /// Becomes what voxelising would give, from the spans of an agent that is no taller.
    pub(super) fn copy_from(&mut self, other: &Self, window: &Window, rules: &Rules) {
        self.clear(window, rules);
        for cell in 0..window.cell_count() {
            for (_, span) in other.column(cell).filter(|(_, span)| span.is_solid()) {
                self.insert(cell, Span::new(span.low, span.high, span.ground));
            }
        }
    }

    fn clear(&mut self, window: &Window, rules: &Rules) {
        self.spans.clear();
        self.spans.resize(window.cell_count(), Span::EMPTY);
        self.headroom = rules.headroom;
    }

    /// The spans of a cell, from the bottom up. An empty cell has one, which is no floor and overlaps nothing.
    #[inline]
    pub(super) fn column(&self, cell: usize) -> impl Iterator<Item = (u32, &Span)> {
        let mut at = cell as u32;
        iter::from_fn(move || {
            let (index, span) = (at, self.spans.get(at as usize)?);
            at = span.next;
            Some((index, span))
        })
    }

    /// Where the open space over a span ends.
    #[inline]
    pub(super) fn ceiling(&self, span: &Span) -> f32 {
        self.spans.get(span.next as usize).map_or(f32::INFINITY, |above| above.low)
    }

    /// The result doesn't depend on the order in which triangles are added.
    fn add(&mut self, triangle: &Triangle, window: &Window, rules: &Rules) {
        let normal = normal_of(triangle);
        let corners =
            triangle.map(|corner| plan::lift(window.grid.to_cells(plan::flatten(corner), window.corner), corner.y));
        if rules.is_floor(normal) || rules.is_floor(-normal) {
            self.add_level(corners, normal, window);
        } else if normal != Vector3::zeros() {
            self.add_steep(corners, normal, window);
        }
    }

    /// A floor or a ceiling, whose plane tells its heights in a cell well enough.
    fn add_level(&mut self, corners: [Point3<f32>; 3], normal: Vector3<f32>, window: &Window) {
        let [rise_x, rise_z] = [normal.x, normal.z].map(|lean| -lean / normal.y * window.grid.cell_size);
        let half_rise = (rise_x.abs() + rise_z.abs()) / 2.0;
        let anchor = corners[0];
        for slice in SlicedTriangle::new(corners, window) {
            let (lowest, highest) = slice.heights();
            let row_height = anchor.y + rise_z * (slice.row as f32 + 0.5 - anchor.z);
            for x in slice.first..slice.last + 1 {
                let centre = row_height + rise_x * (x as f32 + 0.5 - anchor.x);
                let [low, high] = [centre - half_rise, centre + half_rise].map(|y| lesser(greater(y, lowest), highest));
                let ground = if normal.y > 0.0 { lesser(centre, highest) } else { f32::NEG_INFINITY };
                self.insert(window.index([x, slice.row]), Span::new(low, high, ground));
            }
        }
    }

    /// A wall, which is clipped to each cell exactly so that the side of a stair is no higher than the stair.
    fn add_steep(&mut self, corners: [Point3<f32>; 3], normal: Vector3<f32>, window: &Window) {
        // A face that lies on a grid line goes to the cell behind it, whichever way it looks.
        let inward = Vector3::new(normal.x, 0.0, normal.z) * (-2.0 * TOUCH / greater(normal.x.abs(), normal.z.abs()));
        for slice in SlicedTriangle::new(corners.map(|corner| corner + inward), window) {
            self.add_steep_slice(&slice, window);
        }
    }

    #[inline(always)]
    fn add_steep_slice(&mut self, slice: &Slice, window: &Window) {
        let first_cell = window.index([slice.first, slice.row]);
        if slice.first == slice.last {
            let (low, high) = slice.heights();
            return self.insert(first_cell, Span::new(low, high, f32::NEG_INFINITY));
        }
        slice.heights_by_cell(&mut self.row_heights);
        for offset in 0..self.row_heights.len() {
            let (low, high) = self.row_heights[offset];
            self.insert(first_cell + offset, Span::new(low, high, f32::NEG_INFINITY));
        }
    }

    #[inline(always)]
    fn insert(&mut self, cell: usize, new: Span) {
        let lowest = &mut self.spans[cell];
        let is_near = new.low < lowest.high + self.headroom && lowest.low < new.high + self.headroom;
        if lowest.next == NONE && (is_near || !lowest.is_solid()) {
            lowest.absorb(&new);
        } else {
            self.insert_among_others(cell, new);
        }
    }

    #[inline(always)]
    fn insert_among_others(&mut self, mut at: usize, new: Span) {
        let spare = self.spans.len() as u32;
        while new.low >= self.spans[at].high + self.headroom {
            if self.spans[at].next == NONE {
                self.spans[at].next = spare;
                return self.spans.push(new);
            }
            at = self.spans[at].next as usize;
        }

        let mut span = self.spans[at];
        if span.low >= new.high + self.headroom {
            self.spans[at] = Span { next: spare, ..new };
            return self.spans.push(span);
        }
        span.absorb(&new);
        while let Some(above) = self.spans.get(span.next as usize).filter(|above| above.low < span.high + self.headroom)
        {
            span.absorb(above);
            span.next = above.next;
        }
        self.spans[at] = span;
    }
}
