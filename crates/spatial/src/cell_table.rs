//! Maps the cells of an endless plane to a bounded table of buckets.
//!
//! The hash is the plainest there is: the plane is wrapped round a torus. Unlike a scrambling hash it keeps the cells
//! of a row side by side, so that a query reads a few long runs and not many short ones.

use std::ops::Range;

use throng_math::{Aabb, Point3};

/// Cells are this many times narrower along X than along Z. Narrow cells trim the ends of a run at no cost to a
/// query, whereas every further row is another run.
const COLUMNS_PER_CELL_SIZE: f32 = 2.0;

/// Which bucket each place on the ground falls in.
#[derive(Clone, Copy, Debug)]
pub struct CellTable {
    columns: Axis,
    rows: Axis,
}

impl CellTable {
    /// A table that covers `bounds` once if `most_buckets` allows it, and else wraps.
    pub(crate) fn new(bounds: &Aabb, cell_size: f32, most_buckets: usize) -> Self {
        let mut columns = Axis::new(bounds.min.x, bounds.max.x, COLUMNS_PER_CELL_SIZE / cell_size);
        let mut rows = Axis::new(bounds.min.z, bounds.max.z, 1.0 / cell_size);
        while columns.bits + rows.bits > most_buckets.max(1).ilog2() {
            let longer = if columns.bits > rows.bits { &mut columns } else { &mut rows };
            longer.bits -= 1;
        }
        Self { columns, rows }
    }

    pub(crate) fn bucket_count(&self) -> usize {
        self.columns.period() * self.rows.period()
    }

    /// The bucket under or over a point.
    #[inline]
    pub fn bucket(&self, point: Point3<f32>) -> u32 {
        let (row, column) = (self.rows.wrap(self.rows.cell(point.z)), self.columns.wrap(self.columns.cell(point.x)));
        (row << self.columns.bits | column) as u32
    }

    /// The ranges of buckets under a box, with no bucket given twice.
    #[inline(always)]
    pub(crate) fn buckets_under(&self, area: &Aabb) -> BucketRanges {
        let rows = self.rows.cells(area.min.z, area.max.z);
        let columns = self.columns.cells(area.min.x, area.max.x);
        let first_column = self.columns.wrap(columns.start);
        let columns = first_column..first_column + columns.len();
        BucketRanges { row_axis: self.rows, row_length: self.columns.period(), rows, columns, wrapped: None }
    }
}

/// One range of buckets for each row, or two where the columns cross the table's edge.
#[derive(Debug)]
pub(crate) struct BucketRanges {
    row_axis: Axis,
    row_length: usize,
    rows: Range<usize>,
    columns: Range<usize>,
    wrapped: Option<Range<usize>>,
}

impl Iterator for BucketRanges {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.wrapped.is_some() {
            return self.wrapped.take();
        }
        let row = self.row_axis.wrap(self.rows.next()?) * self.row_length;
        if self.columns.end > self.row_length {
            self.wrapped = Some(row..row + self.columns.end - self.row_length);
        }
        Some(row + self.columns.start..row + self.columns.end.min(self.row_length))
    }
}

/// The cells along one axis, counted from the first that holds a point.
#[derive(Clone, Copy, Debug)]
struct Axis {
    cells_per_metre: f32,
    first: i32,
    last: i32,
    /// The axis repeats every `2^bits` cells.
    bits: u32,
}

impl Axis {
    /// Cell numbers stay within this, so that their differences fit an `i32`.
    const FURTHEST_CELL: f32 = (1 << 29) as f32;

    fn new(min: f32, max: f32, cells_per_metre: f32) -> Self {
        let cell = |at: f32| (at * cells_per_metre).clamp(-Self::FURTHEST_CELL, Self::FURTHEST_CELL) as i32;
        let (first, last) = (cell(min), cell(max).max(cell(min)));
        Self { cells_per_metre, first, last, bits: (last.abs_diff(first) + 1).next_power_of_two().ilog2() }
    }

    #[inline(always)]
    fn period(&self) -> usize {
        1 << self.bits
    }

    /// Rounding toward zero makes the cell at the origin twice as wide. A query only needs cells to be in order, and
    /// baseline x86-64 has no instruction for `floor`.
    #[inline(always)]
    fn cell(&self, at: f32) -> usize {
        (((at * self.cells_per_metre) as i32).max(self.first).min(self.last) - self.first) as usize
    }

    #[inline(always)]
    fn wrap(&self, cell: usize) -> usize {
        cell & (self.period() - 1)
    }

    /// The cells between two coordinates, but at most one period of them.
    #[inline(always)]
    fn cells(&self, min: f32, max: f32) -> Range<usize> {
        let first = self.cell(min);
        first..(self.cell(max) + 1).min(first + self.period())
    }
}
