//! The eight moves, and the grid as a graph of them.

use std::f32::consts::SQRT_2;

use throng_math::Point3;

use super::{Cell, Grid};
use crate::graph::Graph;

/// In columns and rows. Each is a quarter turn from the one before.
pub(super) const STRAIGHTS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// Each lies between the straight move of its number and the next.
pub(super) const DIAGONALS: [[i32; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

/// How many straight and how many diagonal steps lead from one cell to another with nothing in the way.
#[inline]
pub(super) fn steps_between(from: Cell, to: Cell) -> (u32, u32) {
    let [across, down] = from.to(to).map(i32::unsigned_abs);
    (across.abs_diff(down), across.min(down))
}

impl Grid {
    /// Tells `visit` each cell that is one move from an open cell, and the move's cost.
    #[inline]
    pub(super) fn for_each_move(&self, from: Cell, mut visit: impl FnMut(Cell, f32)) {
        let here = f32::from(self.cost(from));
        let mut go = |to: Cell, length: f32| visit(to, length * 0.5 * (here + f32::from(self.cost(to))));
        let open = STRAIGHTS.map(|step| self.is_open(from.offset(step)));
        for way in 0..4 {
            if open[way] {
                go(from.offset(STRAIGHTS[way]), 1.0);
            }
            if open[way] && open[(way + 1) % 4] && self.is_open(from.offset(DIAGONALS[way])) {
                go(from.offset(DIAGONALS[way]), SQRT_2);
            }
        }
    }
}

/// The nodes are the open cells. Costs are in cells, whatever their size.
impl Graph for Grid {
    type Node = Cell;

    fn node_count(&self) -> usize {
        self.width() * self.height()
    }

    #[inline]
    fn index_of(&self, cell: Cell) -> Option<usize> {
        self.slot(cell).filter(|_| self.is_open(cell))
    }

    #[inline]
    fn node_at(&self, index: usize) -> Cell {
        let (index, width) = (index as i32, self.width() as i32);
        Cell::new(index % width, index / width)
    }

    fn position(&self, index: usize) -> Point3<f32> {
        self.center(self.node_at(index))
    }

    #[inline]
    fn for_each_edge(&self, index: usize, mut visit: impl FnMut(usize, f32)) {
        let from = self.node_at(index);
        if self.is_open(from) {
            self.for_each_move(from, |to, cost| visit(to.row as usize * self.width() + to.column as usize, cost));
        }
    }

    #[inline]
    fn estimate(&self, from: usize, to: usize) -> f32 {
        let (straight, diagonal) = steps_between(self.node_at(from), self.node_at(to));
        straight as f32 + diagonal as f32 * SQRT_2
    }
}
