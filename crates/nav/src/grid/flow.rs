use std::cmp::Reverse;
use std::collections::BinaryHeap;

use throng_math::{Point3, Vector3};

use super::{Cell, Grid};
use crate::graph::Graph;

/// The cheapest way to the nearest goal from every cell at once, for any number of agents.
///
/// It is asked with the grid that it was filled from.
///
/// ```
/// use throng_math::{Point3, Vector3};
/// use throng_nav::grid::{Cell, Grid, GridFlowField};
///
/// let grid = Grid::from_fn(10, 10, |_| true)?;
/// let mut field = GridFlowField::new();
/// field.fill(&grid, [Cell::new(9, 2)]);
/// assert_eq!(field.cost(&grid, Cell::new(4, 2)), Some(5.0));
/// assert_eq!(field.direction(&grid, Point3::new(4.2, 0.0, 2.0)), Some(Vector3::x()));
/// # Ok::<(), throng_nav::grid::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GridFlowField {
    costs: Vec<f64>,
    /// The columns and rows to the next cell.
    steps: Vec<[i8; 2]>,
    frontier: BinaryHeap<Reverse<(u64, u32)>>,
}

impl GridFlowField {
    /// A field that leads nowhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes it lead to some goals, by Dijkstra's search out from them. Those that aren't open are left out.
    pub fn fill(&mut self, grid: &Grid, goals: impl IntoIterator<Item = Cell>) {
        self.costs.clear();
        self.costs.resize(grid.node_count(), f64::INFINITY);
        self.steps.clear();
        self.steps.resize(grid.node_count(), [0; 2]);
        for goal in goals.into_iter().filter_map(|goal| grid.index_of(goal)) {
            self.costs[goal] = 0.0;
            self.frontier.push(Reverse((0, goal as u32)));
        }
        while let Some(Reverse((bits, index))) = self.frontier.pop() {
            let (so_far, cell) = (f64::from_bits(bits), grid.node_at(index as usize));
            if so_far > self.costs[index as usize] {
                continue;
            }
            // A move costs the same both ways.
            grid.for_each_move(cell, |from, step| {
                let cost = so_far + f64::from(step);
                if let Some(index) = grid.slot(from).filter(|&index| cost < self.costs[index]) {
                    (self.costs[index], self.steps[index]) = (cost, from.to(cell).map(|along| along as i8));
                    self.frontier.push(Reverse((cost.to_bits(), index as u32)));
                }
            });
        }
    }

    /// What the way from a cell costs, if there is one.
    pub fn cost(&self, grid: &Grid, cell: Cell) -> Option<f32> {
        self.costs.get(grid.slot(cell)?).map(|&cost| cost as f32).filter(|cost| cost.is_finite())
    }

    /// The cell to go to next. `None` at a goal, and where none can be reached.
    pub fn next(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let step = self.steps.get(grid.slot(cell)?).filter(|&&step| step != [0; 2])?;
        Some(cell.offset(step.map(i32::from)))
    }

    /// The level unit vector from a point to the centre of its [`next`](Self::next) cell. Following it from anywhere
    /// in a cell enters no blocked one.
    pub fn direction(&self, grid: &Grid, point: Point3<f32>) -> Option<Vector3<f32>> {
        let way = grid.center(self.next(grid, grid.cell_at(point))?) - point;
        Vector3::new(way.x, 0.0, way.z).try_normalize(0.0)
    }
}
