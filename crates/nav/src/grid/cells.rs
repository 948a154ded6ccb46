use std::fmt;

use throng_math::{Point3, Vector3};

use super::GridError;
use crate::plan;

/// A place on a grid, or outside it. Columns run along X and rows along Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted from 0.
    pub column: i32,
    /// Counted from 0.
    pub row: i32,
}

impl Cell {
    /// The cell in a column and a row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    #[inline]
    pub(crate) fn offset(self, [across, down]: [i32; 2]) -> Self {
        Self::new(self.column + across, self.row + down)
    }

    /// The columns and the rows from this cell to another.
    #[inline]
    pub(super) fn to(self, other: Self) -> [i32; 2] {
        [other.column - self.column, other.row - self.row]
    }
}

/// Square cells that are open or blocked, at a bit each. All that is outside it is blocked.
///
/// A cell's centre is at `[column, 0, row]` unless the grid is [placed](Self::with_placement) elsewhere.
#[derive(Clone, PartialEq)]
pub struct Grid {
    width: usize,
    height: usize,
    open: Vec<u64>,
    /// Empty until a cost is set.
    pub(super) costs: Vec<u8>,
    /// The floor of each cell, over the origin. Empty unless the grid was made from a level.
    pub(super) floors: Vec<f32>,
    pub(super) origin: Point3<f32>,
    cell_size: f32,
}

impl Grid {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: usize = 16_384;
    /// The most cells: 4,096 squared.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A grid whose cells are open where a function says so.
    pub fn from_fn(width: usize, height: usize, mut is_open: impl FnMut(Cell) -> bool) -> Result<Self, GridError> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) || width * height > Self::MAX_CELLS {
            return Err(GridError::Size { width, height });
        }
        let (open, costs, floors) = (vec![0; (width * height).div_ceil(64)], Vec::new(), Vec::new());
        let mut grid = Self { width, height, open, costs, floors, origin: Point3::origin(), cell_size: 1.0 };
        grid.cells().enumerate().for_each(|(index, cell)| grid.set_bit(index, is_open(cell)));
        Ok(grid)
    }

    /// Puts the centre of the first cell at `origin`, and makes cells `cell_size` metres wide.
    pub fn with_placement(self, origin: Point3<f32>, cell_size: f32) -> Result<Self, GridError> {
        let is_valid = cell_size > 0.0 && origin.iter().chain([&cell_size]).all(|number| number.is_finite());
        if is_valid { Ok(Self { origin, cell_size, ..self }) } else { Err(GridError::Placement) }
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The width of a cell, in metres.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// Every cell, open or not, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = 0..self.width as i32;
        (0..self.height as i32).flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }

    /// Whether an agent may be in a cell.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.slot(cell).is_some_and(|index| self.open[index / 64] >> (index % 64) & 1 == 1)
    }

    /// Opens or blocks a cell.
    pub fn set_open(&mut self, cell: Cell, is_open: bool) -> Result<(), GridError> {
        self.set_bit(self.slot(cell).ok_or(GridError::Outside(cell))?, is_open);
        Ok(())
    }

    /// What a cell's width of travel costs in a cell: 1 unless it was set.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        self.slot(cell).and_then(|index| self.costs.get(index)).copied().unwrap_or(1)
    }

    /// Sets a cell's cost, from 1 to 255. A step costs its length in cells times the mean cost of its two ends.
    /// From the first call on, the grid takes a byte more for each cell.
    pub fn set_cost(&mut self, cell: Cell, cost: u8) -> Result<(), GridError> {
        let index = self.slot(cell).ok_or(GridError::Outside(cell))?;
        if cost == 0 {
            return Err(GridError::ZeroCost);
        }
        self.costs.resize(self.width * self.height, 1);
        self.costs[index] = cost;
        Ok(())
    }

    /// The middle of a cell, on its floor.
    #[inline]
    pub fn center(&self, cell: Cell) -> Point3<f32> {
        let floor = self.slot(cell).and_then(|index| self.floors.get(index)).copied().unwrap_or(0.0);
        self.origin + Vector3::new(cell.column as f32 * self.cell_size, floor, cell.row as f32 * self.cell_size)
    }

    /// The cell under or over a point. It may be outside the grid, and is if the point is not finite.
    #[inline]
    pub fn cell_at(&self, point: Point3<f32>) -> Cell {
        let along = |axis: usize| (point[axis] - self.origin[axis]) / self.cell_size + 0.5;
        let [column, row] = [along(0), along(2)].map(|along| if along.is_nan() { -1 } else { plan::floor(along) });
        Cell::new(column, row)
    }

    /// A cell's place in the arrays, open or not.
    #[inline]
    pub(super) fn slot(&self, cell: Cell) -> Option<usize> {
        let (column, row) = (cell.column as usize, cell.row as usize);
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    pub(super) fn set_bit(&mut self, index: usize, is_open: bool) {
        let word = &mut self.open[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_open) << (index % 64);
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Grid")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("origin", &self.origin)
            .field("cell_size", &self.cell_size)
            .finish_non_exhaustive()
    }
}
