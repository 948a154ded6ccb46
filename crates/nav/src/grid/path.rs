use std::f64::consts::SQRT_2;

use super::Cell;
use super::moves::steps_between;

/// A way over a grid, as straight and diagonal runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GridPath {
    corners: Vec<Cell>,
    /// `None` where every cell costs 1.
    pub(super) cost: Option<f32>,
    pub(super) is_partial: bool,
}

impl GridPath {
    /// An empty path, for a search to fill.
    pub fn new() -> Self {
        Self::default()
    }

    /// The start, each cell where it turns, and the end.
    pub fn corners(&self) -> &[Cell] {
        &self.corners
    }

    /// Every cell on it, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let run = |&[from, to]: &[Cell; 2]| {
            let step = heading(from, to);
            std::iter::successors(Some(from), move |cell| Some(cell.offset(step))).take_while(move |&cell| cell != to)
        };
        self.corners.array_windows().flat_map(run).chain(self.corners.last().copied())
    }

    /// Its length, in cells.
    pub fn length(&self) -> f32 {
        let runs = self.corners.array_windows().map(|&[from, to]| steps_between(from, to));
        let (straight, diagonal) = runs.fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
        (f64::from(straight) + f64::from(diagonal) * SQRT_2) as f32
    }

    /// The sum of its steps' costs, which is its length where every cell costs 1.
    pub fn cost(&self) -> f32 {
        self.cost.unwrap_or_else(|| self.length())
    }

    /// Whether the goal can't be reached, so that it ends at the nearest cell that can.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    pub(super) fn clear(&mut self) {
        self.corners.clear();
        (self.cost, self.is_partial) = (None, false);
    }

    /// Adds a cell that one run leads to.
    pub(super) fn push(&mut self, cell: Cell) {
        match &mut self.corners[..] {
            [.., last] if *last == cell => {}
            [.., before, last] if heading(*before, *last) == heading(*last, cell) => *last = cell,
            _ => self.corners.push(cell),
        }
    }

    /// Adds the diagonal run and then the straight one that lead to a cell.
    pub(super) fn push_diagonal_first(&mut self, cell: Cell) {
        if let Some(&last) = self.corners.last() {
            let diagonal = steps_between(last, cell).1 as i32;
            self.push(last.offset(heading(last, cell).map(|along| along * diagonal)));
        }
        self.push(cell);
    }
}

/// The step that leads toward a cell: a diagonal one unless it is in the same row or column.
#[inline]
pub(super) fn heading(from: Cell, to: Cell) -> [i32; 2] {
    from.to(to).map(i32::signum)
}
