use super::subgoal_search::SubgoalSearch;
use super::{Cell, GridError, GridPath, PreparedGrid};
use crate::graph::{GraphSearch, Route, Strategy};

/// Scratch space for paths on any [`PreparedGrid`]. Keep it and reuse it, and nothing allocates once it is warm.
#[derive(Clone, Debug, Default)]
pub struct GridSearch {
    over_subgoals: SubgoalSearch,
    over_cells: GraphSearch,
    route: Route<Cell>,
}

impl GridSearch {
    /// Empty scratch space.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fills `path` with a cheapest way from an open cell to a goal. If the goal is blocked, cut off or outside the
    /// grid, the path is partial, and ends at the nearest cell that can be reached. After an error it is empty.
    pub fn find(&mut self, grid: &PreparedGrid, start: Cell, goal: Cell, path: &mut GridPath) -> Result<(), GridError> {
        path.clear();
        if !grid.grid().is_open(start) {
            return Err(GridError::StartBlocked);
        }
        path.is_partial = !grid.connects(start, goal);
        let end = if path.is_partial { grid.nearest_reachable(start, goal) } else { goal };

        if let Some(shortcuts) = &grid.shortcuts {
            self.over_subgoals.find(shortcuts, start, end, path);
        } else {
            let found = self.over_cells.find(grid.grid(), Strategy::AStar, start, end, &mut self.route);
            found.expect("both ends are open");
            self.route.nodes().iter().for_each(|&cell| path.push(cell));
            path.cost = Some(self.route.cost());
        }
        Ok(())
    }
}
