//! Grids at a bit for each cell: shortest paths, cell costs, wide agents and flow fields.
//!
//! Moves go eight ways, are 1 or √2 cells long, and cut no corner: a diagonal step needs both cells beside it open.
//!
//! ```
//! use throng_nav::grid::{Cell, Grid, GridPath, GridSearch, PreparedGrid};
//!
//! let wall = |cell: Cell| cell.column == 2 && cell.row < 4;
//! let grid = PreparedGrid::new(Grid::from_fn(5, 5, |cell| !wall(cell))?);
//!
//! let (mut search, mut path) = (GridSearch::new(), GridPath::new());
//! search.find(&grid, Cell::new(1, 0), Cell::new(3, 0), &mut path)?;
//! assert_eq!(path.corners(), [Cell::new(1, 0), Cell::new(1, 4), Cell::new(3, 4), Cell::new(3, 0)]);
//! assert_eq!(path.length(), 10.0);
//! # Ok::<(), throng_nav::grid::GridError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Making a grid | [`Grid::from_fn`], [`Grid::from_level`], [`Grid::for_agent`], [`Grid::set_cost`] |
//! | Many paths on a grid that seldom changes | [`PreparedGrid`], [`GridSearch`] |
//! | Paths with no preparation | [`GraphSearch`](crate::graph::GraphSearch), since a grid is a graph |
//! | Many agents with one goal | [`GridFlowField`] |

mod cells;
mod flow;
mod landmarks;
mod level;
mod moves;
mod path;
mod prepared;
mod search;
mod subgoal_search;
mod subgoals;
mod wide;

use thiserror::Error;

pub use self::cells::{Cell, Grid};
pub use self::flow::GridFlowField;
pub use self::path::GridPath;
pub use self::prepared::PreparedGrid;
pub use self::search::GridSearch;
use crate::BakeError;

/// Why a grid could not be made, changed or searched.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum GridError {
    /// There are no cells, or too many.
    #[error(
        "a grid can't be {width} by {height} cells: a side has from 1 to {}, and the whole at most {}",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    )]
    Size {
        /// How many columns were asked for.
        width: usize,
        /// How many rows.
        height: usize,
    },
    /// The origin is not finite, or the cell size is not above 0.
    #[error("a grid needs a finite origin and a cell size above 0")]
    Placement,
    /// A cell that was to be changed is not in the grid.
    #[error("column {}, row {} is outside the grid", .0.column, .0.row)]
    Outside(Cell),
    /// A cell was given a cost of 0.
    #[error("a cell's cost is from 1 to 255; to make a road cheaper, raise the cost of the rest")]
    ZeroCost,
    /// The start of a path is blocked or outside the grid.
    #[error("the start is on no open cell")]
    StartBlocked,
    /// The agent's box doesn't fit at the place that a level's grid was to spread from.
    #[error("the agent can't stand at the seed; give a point on open floor, away from walls")]
    SeedBlocked,
    /// A level or its settings can't be used.
    #[error(transparent)]
    Level(#[from] BakeError),
}
