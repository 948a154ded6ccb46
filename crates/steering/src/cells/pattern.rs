use std::collections::BTreeSet;

use throng_math::Rng;

use super::{Cell, line};

const SIDES: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const CORNERS: [Cell; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A mask of the cells that a mover keeps to. It goes on along them, picks at random where they fork, and turns back
/// only at a dead end. Collect it from cells, or trace it [`through`](Self::through) corners.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    cells: BTreeSet<Cell>,
}

impl Pattern {
    /// The cells along straight lines through some corners.
    pub fn through(corners: &[Cell]) -> Self {
        corners.windows(2).flat_map(|pair| line(pair[0], pair[1])).chain(corners.first().copied()).collect()
    }

    /// Whether a cell is in the mask.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// The cells, by column and then by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied()
    }

    /// The cell to go to from `cell`, having come from `came_from`; `None` if no neighbour is in the mask.
    pub fn step(&self, cell: Cell, came_from: Cell, rng: &mut Rng) -> Option<Cell> {
        let onward = || self.neighbors(cell).filter(|&next| next != came_from);
        onward().nth(rng.below(onward().count() as u32) as usize).or_else(|| self.neighbors(cell).next())
    }

    /// A corner counts only where no side leads to it. Otherwise each bend would be a fork, with a way back in it.
    fn neighbors(&self, [x, y]: Cell) -> impl Iterator<Item = Cell> {
        let marked = move |[dx, dy]: Cell| Some([x.checked_add(dx)?, y.checked_add(dy)?]).filter(|&c| self.contains(c));
        let corners = CORNERS.into_iter().filter(move |&[dx, dy]| marked([dx, 0]).or(marked([0, dy])).is_none());
        SIDES.into_iter().chain(corners).filter_map(marked)
    }
}

impl FromIterator<Cell> for Pattern {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self { cells: cells.into_iter().collect() }
    }
}

impl Extend<Cell> for Pattern {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        self.cells.extend(cells);
    }
}
