//! Movement on a grid, from the middle of one cell to the middle of the next.
//!
//! ```
//! use throng_math::Rng;
//! use throng_steering::cells::{CellMover, Pattern};
//!
//! let beat = Pattern::through(&[[0, 0], [6, 0], [6, 4], [0, 4], [0, 0]]);
//! let (mut guard, mut rng) = (CellMover::new([0, 0]), Rng::new(0));
//! for _ in 0..600 {
//!     guard.advance(2.0, 1.0 / 60.0, |cell, came_from| beat.step(cell, came_from, &mut rng))?;
//!     assert!(beat.contains(guard.cell()));
//! }
//! # Ok::<(), throng_steering::SteeringError>(())
//! ```

mod line;
mod mover;
mod pattern;

pub use line::line;
pub use mover::CellMover;
pub use pattern::Pattern;

/// A column and a row.
pub type Cell = [i32; 2];
