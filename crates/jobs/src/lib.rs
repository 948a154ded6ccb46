//! A work-stealing job system: parallel loops over borrowed data, task graphs and background jobs.
//!
//! [`Jobs`] stands for the threads that work may use: persistent workers, the calling thread alone, or a pool that
//! you already have. The caller always works too, jobs may start jobs of their own, and a panic in a job is raised
//! again in its caller once the rest have stopped. Loops allocate nothing.
//!
//! ```
//! use throng_jobs::Jobs;
//!
//! let jobs = Jobs::new(4)?;
//! let speeds = vec![1.5_f32; 10_000];
//! let mut distances = vec![0.0_f32; 10_000];
//!
//! jobs.for_chunks((&mut distances[..], &speeds[..]), 256, |_, (distances, speeds)| {
//!     for (distance, speed) in distances.iter_mut().zip(speeds) {
//!         *distance += speed * 2.0;
//!     }
//! });
//! assert!(distances.iter().all(|&distance| distance == 3.0));
//! # Ok::<(), throng_jobs::StartError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Loops | [`Jobs::for_chunks`], [`Jobs::for_each`], [`Jobs::map`], [`Jobs::join`], [`Scratch`] |
//! | Tasks that depend on each other | [`TaskGraph`] |
//! | Long work | [`Jobs::spawn`], [`Background`], [`Progress`] |
//! | Your own thread pool | [`Executor`] |

mod background;
mod batch;
mod gate;
mod graph;
mod jobs;
mod loops;
#[cfg(test)]
mod model_checks;
mod pool;
mod progress;
mod scratch;
mod split;
mod sync;

pub use background::Background;
pub use graph::{TaskGraph, TaskId};
pub use jobs::{Executor, Jobs, StartError};
pub use progress::Progress;
pub use scratch::Scratch;
pub use split::Split;
