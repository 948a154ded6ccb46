use std::f32::consts::SQRT_2;

use throng_math::Point2;

use super::Cell;
use crate::error::{SteeringError, check_range, check_time_step};

/// Something that moves from cell to cell at a steady speed, and chooses only in the middle of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellMover {
    from: Cell,
    to: Cell,
    /// How far it still is from the middle of `to`, in cells.
    left: f32,
}

impl CellMover {
    /// A mover at rest in a cell.
    pub fn new(cell: Cell) -> Self {
        Self { from: cell, to: cell, left: 0.0 }
    }

    /// The cell that it is in, or is committed to entering.
    pub fn cell(&self) -> Cell {
        self.to
    }

    /// Where it is, in cells. Whole numbers are their middles.
    pub fn position(&self) -> Point2<f32> {
        let [from, to] = [self.from, self.to].map(|cell| Point2::from(cell.map(|index| index as f32)));
        to.lerp(&from, self.left / step_length(self.from, self.to))
    }

    /// Moves for `dt` seconds at `speed` cells a second, in `0..=10_000`. A diagonal step is √2 long.
    ///
    /// In the middle of a cell, `choose` is given that cell and the one it came from, and names the next, or `None`
    /// to stay. For a cell that is not a neighbour, it takes one step along the [`line`](super::line) there.
    pub fn advance(
        &mut self,
        speed: f32,
        dt: f32,
        mut choose: impl FnMut(Cell, Cell) -> Option<Cell>,
    ) -> Result<(), SteeringError> {
        check_range("the speed", speed, 0.0..=1e4)?;
        check_time_step(dt)?;
        self.left -= speed * dt;
        while self.left < 0.0 {
            match choose(self.to, self.from).and_then(|wanted| super::line(self.to, wanted).nth(1)) {
                Some(next) => *self = Self { from: self.to, to: next, left: self.left + step_length(self.to, next) },
                None => self.left = 0.0,
            }
        }
        Ok(())
    }
}

fn step_length(from: Cell, to: Cell) -> f32 {
    if from[0] != to[0] && from[1] != to[1] { SQRT_2 } else { 1.0 }
}
