//! Grids, checked against relaxation to a fixed point.

mod levels;
mod paths;

use std::f64::consts::SQRT_2;

use throng_math::Rng;
use throng_nav::grid::{Cell, Grid};

/// A grid from rows of `.` and `#`.
pub(crate) fn drawn(rows: &[&str]) -> Grid {
    let is_open = |cell: Cell| rows[cell.row as usize].as_bytes()[cell.column as usize] == b'.';
    Grid::from_fn(rows[0].len(), rows.len(), is_open).unwrap()
}

/// Blocks and specks, from nearly none to so many that the grid falls apart.
pub(crate) fn littered(rng: &mut Rng) -> Grid {
    let (width, height, specks) = (1 + rng.below(30), 1 + rng.below(30), rng.unit() * rng.unit() * 0.4);
    let mut grid = Grid::from_fn(width as usize, height as usize, |_| !rng.chance(specks)).unwrap();
    for _ in 0..rng.below(8) {
        let (corner, across, down) = (any_cell(&grid, rng), rng.below(8) as i32, rng.below(8) as i32);
        for cell in grid.cells() {
            if (0..across).contains(&(cell.column - corner.column)) && (0..down).contains(&(cell.row - corner.row)) {
                grid.set_open(cell, false).unwrap();
            }
        }
    }
    grid
}

pub(crate) fn any_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    Cell::new(rng.below(grid.width() as u32) as i32, rng.below(grid.height() as u32) as i32)
}

fn slot(grid: &Grid, cell: Cell) -> usize {
    cell.row as usize * grid.width() + cell.column as usize
}

/// What a step costs, if it is legal.
fn step_cost(grid: &Grid, from: Cell, to: Cell) -> Option<f64> {
    let (across, down) = ((to.column - from.column).abs(), (to.row - from.row).abs());
    let touched = [from, to, Cell::new(from.column, to.row), Cell::new(to.column, from.row)];
    let length = if across == down { SQRT_2 } else { 1.0 };
    (across.max(down) == 1 && touched.iter().all(|&cell| grid.is_open(cell)))
        .then(|| length * (f64::from(grid.cost(from)) + f64::from(grid.cost(to))) / 2.0)
}

/// The least cost from a cell to each other, row by row.
fn least_costs(grid: &Grid, start: Cell) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; grid.width() * grid.height()];
    costs[slot(grid, start)] = 0.0;
    let mut changed = std::collections::VecDeque::from([start]);
    while let Some(from) = changed.pop_front() {
        for to in (0..9).map(|way| Cell::new(from.column + way % 3 - 1, from.row + way / 3 - 1)) {
            let cost = step_cost(grid, from, to).map(|step| costs[slot(grid, from)] + step);
            if let Some(cost) = cost.filter(|&cost| cost < costs[slot(grid, to)] - 1e-9) {
                costs[slot(grid, to)] = cost;
                changed.push_back(to);
            }
        }
    }
    costs
}
