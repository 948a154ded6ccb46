//! The square cells that a map is cut into, seen from above.

use throng_math::{Aabb, Point2, Point3, Vector2};
use throng_nav::grid::{Cell, Grid};

use crate::AiError;

/// 2,048 squared.
const MOST_CELLS: u64 = 1 << 22;

/// In columns and rows. The first four are straight, each a quarter turn from the one before. Step `4 + n` lies between
/// straight step `n` and the next.
pub(super) const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A place seen from above, in cells. Its whole parts are the column and the row.
pub(super) type Plan = Point2<f32>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    /// The X and Z of the first cell's low corner.
    pub corner: Vector2<f32>,
    pub spacing: f32,
    cells_a_metre: f32,
    pub columns: u32,
    pub rows: u32,
}

impl Lattice {
    fn new(corner: Vector2<f32>, spacing: f32, [columns, rows]: [u32; 2]) -> Result<Self, AiError> {
        let cells = u64::from(columns) * u64::from(rows);
        if cells > MOST_CELLS {
            return Err(AiError::TooManyCells { cells, limit: MOST_CELLS });
        }
        Ok(Self { corner, spacing, cells_a_metre: 1.0 / spacing, columns, rows })
    }

    pub(super) fn of_grid(grid: &Grid) -> Result<Self, AiError> {
        let corner = grid.center(Cell::new(0, 0)).coords.xz().add_scalar(-0.5 * grid.cell_size());
        Self::new(corner, grid.cell_size(), [grid.width() as u32, grid.height() as u32])
    }

    /// Covers a box with a cell to spare. The cells' centres are at multiples of the spacing, whatever the box.
    pub(super) fn around(bounds: &Aabb, spacing: f32) -> Result<Self, AiError> {
        if bounds.is_empty() {
            return Self::new(Vector2::zeros(), spacing, [1, 1]);
        }
        let first = bounds.min.coords.xz().map(|low| (low / spacing).floor() - 1.0);
        let last = bounds.max.coords.xz().map(|high| (high / spacing).ceil() + 1.0);
        Self::new(first.add_scalar(-0.5) * spacing, spacing, (last - first).map(|span| (span + 1.0) as u32).into())
    }

    pub(super) fn cell_count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    pub(super) fn whole(&self) -> Block {
        Block { low: [0, 0], high: [self.columns as i32 - 1, self.rows as i32 - 1] }
    }

    #[inline]
    pub(super) fn to_plan(self, point: Point3<f32>) -> Plan {
        Plan::new((point.x - self.corner.x) * self.cells_a_metre, (point.z - self.corner.y) * self.cells_a_metre)
    }

    pub(super) fn to_world(self, place: Plan) -> Point3<f32> {
        Point3::new(self.corner.x + place.x * self.spacing, 0.0, self.corner.y + place.y * self.spacing)
    }

    /// The number of the cell over or under a point. NaN has none.
    #[inline]
    pub(super) fn cell_at(&self, point: Point3<f32>) -> Option<u32> {
        let place = self.to_plan(point);
        let (column, row) = (place.x as u32, place.y as u32);
        (place.x >= 0.0 && place.y >= 0.0 && column < self.columns && row < self.rows)
            .then(|| row * self.columns + column)
    }

    /// The number of a cell that is in the lattice.
    pub(super) fn number(&self, [column, row]: [i32; 2]) -> u32 {
        row as u32 * self.columns + column as u32
    }

    /// The number of the cell that is one of the [`STEPS`] from another, which must lead to one.
    #[inline]
    pub(super) fn step(&self, cell: u32, way: usize) -> u32 {
        cell.wrapping_add_signed(STEPS[way][1] * self.columns as i32 + STEPS[way][0])
    }
}

/// A rectangle of cells, with both its corners.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub low: [i32; 2],
    pub high: [i32; 2],
}

impl Block {
    pub(super) fn of(cell: [i32; 2]) -> Self {
        Self { low: cell, high: cell }
    }

    pub(super) fn at(place: Plan) -> Self {
        Self::of([place.x.floor() as i32, place.y.floor() as i32])
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].max(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].min(other.high[axis])),
        }
    }

    /// With the cells that touch it.
    pub(super) fn grown(self) -> Self {
        Self { low: self.low.map(|low| low.saturating_sub(1)), high: self.high.map(|high| high.saturating_add(1)) }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }

    pub(super) fn contains(self, cell: [i32; 2]) -> bool {
        self.meets(Self::of(cell))
    }

    /// Row by row.
    pub(super) fn cells(self) -> impl Iterator<Item = [i32; 2]> {
        (self.low[1]..=self.high[1]).flat_map(move |row| (self.low[0]..=self.high[0]).map(move |column| [column, row]))
    }

    /// Where a cell of it comes among its [`cells`](Self::cells).
    pub(super) fn place_of(self, [column, row]: [i32; 2]) -> usize {
        ((row - self.low[1]) * (self.high[0] - self.low[0] + 1) + column - self.low[0]) as usize
    }
}
