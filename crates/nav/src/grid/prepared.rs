use std::fmt;

use super::landmarks::Landmarks;
use super::moves::STRAIGHTS;
use super::subgoals::Subgoals;
use super::{Cell, Grid};
use crate::graph::Graph;

/// The part that a blocked cell is in.
const NO_PART: u32 = u32::MAX;

/// A grid with what makes its searches quick: its connected parts and, if all its cells cost 1, a subgoal graph with
/// landmarks. That takes 16 bytes a cell and some more for each corner.
#[derive(Clone)]
pub struct PreparedGrid {
    grid: Grid,
    parts: Vec<u32>,
    pub(super) shortcuts: Option<(Subgoals, Landmarks)>,
}

impl PreparedGrid {
    /// Prepares a grid.
    pub fn new(grid: Grid) -> Self {
        let parts = connected_parts(&grid);
        let shortcuts = grid.costs.iter().all(|&cost| cost == 1).then(|| {
            let subgoals = Subgoals::new(&grid);
            let part_of = |&cell: &Cell| grid.slot(cell).map_or(NO_PART, |index| parts[index]);
            let landmarks = Landmarks::new(&subgoals, &subgoals.cells.iter().map(part_of).collect::<Vec<_>>());
            (subgoals, landmarks)
        });
        Self { grid, parts, shortcuts }
    }

    /// The grid itself.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Gives the grid back, to be changed and prepared again.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// Whether there is a path between two cells. It takes no search.
    pub fn connects(&self, a: Cell, b: Cell) -> bool {
        self.part(a) != NO_PART && self.part(a) == self.part(b)
    }

    fn part(&self, cell: Cell) -> u32 {
        self.grid.slot(cell).map_or(NO_PART, |index| self.parts[index])
    }

    /// Of the cells that can be reached from an open one, the nearest to a goal in a straight line.
    pub(super) fn nearest_reachable(&self, start: Cell, goal: Cell) -> Cell {
        let gap = |a: Cell, b: Cell| {
            u128::from(a.column.abs_diff(b.column)).pow(2) + u128::from(a.row.abs_diff(b.row)).pow(2)
        };
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        let middle = Cell::new(goal.column.clamp(0, width - 1), goal.row.clamp(0, height - 1));
        let mut nearest = (gap(start, goal), start);
        // Square rings round the goal, until one is too far out to hold anything nearer.
        for ring in 0..width.max(height) {
            if (ring as u128).pow(2) + gap(middle, goal) >= nearest.0 {
                break;
            }
            for along in -ring..=ring {
                let cells = [[along, -ring], [along, ring], [-ring, along], [ring, along]].map(|by| middle.offset(by));
                for cell in cells.into_iter().filter(|&cell| self.part(cell) == self.part(start)) {
                    nearest = nearest.min((gap(cell, goal), cell));
                }
            }
        }
        nearest.1
    }
}

/// A number for each cell's part. No corner is cut, so straight moves connect all that diagonal ones do.
fn connected_parts(grid: &Grid) -> Vec<u32> {
    let mut parts = vec![NO_PART; grid.node_count()];
    let (mut waiting, mut count) = (Vec::new(), 0);
    for seed in grid.cells() {
        let mut claim = |cell: Cell, waiting: &mut Vec<Cell>| {
            if let Some(index) = grid.index_of(cell).filter(|&index| parts[index] == NO_PART) {
                parts[index] = count;
                waiting.push(cell);
            }
        };
        claim(seed, &mut waiting);
        let is_new_part = !waiting.is_empty();
        while let Some(cell) = waiting.pop() {
            STRAIGHTS.into_iter().for_each(|step| claim(cell.offset(step), &mut waiting));
        }
        count += u32::from(is_new_part);
    }
    parts
}

impl fmt::Debug for PreparedGrid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PreparedGrid").field("grid", &self.grid).finish_non_exhaustive()
    }
}
