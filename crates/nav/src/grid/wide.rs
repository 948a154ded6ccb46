//! Grids for agents that cover several cells.

use throng_math::Vector3;

use super::Grid;

impl Grid {
    /// The grid for an agent that covers a square of `side` by `side` cells.
    ///
    /// A cell of it stands for the square that has the cell as its first, in the lowest column and row. It is open if
    /// the whole square is, and costs as much as the square's dearest cell. The grid is moved so that
    /// [`center`](Self::center) and [`cell_at`](Self::cell_at) speak of the agent's middle.
    #[must_use]
    pub fn for_agent(&self, side: usize) -> Self {
        let side = side.clamp(1, Self::MAX_SIDE + 1);
        let mut wide = self.clone();
        // Two squares that touch or overlap cover a larger one, so the side can double with each pass.
        let mut covered = 1;
        while covered < side {
            let step = covered.min(side - covered);
            wide.combine_with_cells_at([step as i32, 0]);
            wide.combine_with_cells_at([0, step as i32]);
            covered += step;
        }
        let to_middle = (side as i32 - 1) / 2;
        for (floor, cell) in wide.floors.iter_mut().zip(self.cells()) {
            *floor = self.center(cell.offset([to_middle; 2])).y - self.origin.y;
        }
        wide.origin += Vector3::new(1.0, 0.0, 1.0) * (side - 1) as f32 * 0.5 * self.cell_size();
        wide
    }

    /// Gives each cell the worse of itself and a later cell.
    fn combine_with_cells_at(&mut self, offset: [i32; 2]) {
        for (index, cell) in self.cells().enumerate() {
            let other = cell.offset(offset);
            self.set_bit(index, self.is_open(cell) && self.is_open(other));
            if !self.costs.is_empty() {
                self.costs[index] = self.costs[index].max(self.cost(other));
            }
        }
    }
}
