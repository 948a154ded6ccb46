//! Level of detail and budget: how often each agent thinks, and whose turn it is when there is too much to do.
//!
//! Work is counted and never timed, so the same agents think on the same ticks on every machine.

mod levels;
mod schedule;

pub use levels::{Detail, DetailSettings};
pub use schedule::{Schedule, Turns};
