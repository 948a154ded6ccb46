//! Small learners that are safe to ship in a game: predictors, classifiers, evolution and game-tree search.
//!
//! Each is bounded in memory and in work per call, gives the same bits on every CPU, says when it doesn't know yet, and
//! has `to_bytes` and `from_bytes`. Here a guard learns what the player does next:
//!
//! ```
//! use throng_learning::{NGram, NGramSettings};
//!
//! let [high, low, thrust] = [0, 1, 2];
//! let mut habits = NGram::new(3, NGramSettings::default())?;
//! assert!(habits.predict().is_none());
//!
//! for attack in [high, high, low, thrust].repeat(5) {
//!     habits.observe(attack)?;
//! }
//! habits.observe(high)?;
//! habits.observe(high)?;
//!
//! let habits = NGram::from_bytes(&habits.to_bytes())?;
//! let next = habits.predict().ok_or("it has seen too little")?;
//! assert_eq!(next.action, low);
//! assert!(next.probabilities()[low] > 0.9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | What the player does next | [`NGram`] |
//! | What the player is good and bad at | [`PlayerModel`] |
//! | Not failing in the same way twice | [`Weaknesses`] |
//! | Causes, from evidence | [`bayes`] |
//! | Rules that can be read, from examples | [`decision`] |
//! | Any function from examples, for a whole crowd | [`neural`] |
//! | Tuning numbers and growing programs | [`evolve`] |
//! | Thinking ahead in a game of turns | [`search`] |

#![forbid(unsafe_code)]

pub mod bayes;
pub mod decision;
mod draws;
mod error;
pub mod evolve;
mod fading;
pub mod neural;
mod ngram;
mod player;
mod record;
pub mod search;
mod weakness;

pub use error::LearnError;
pub use ngram::{NGram, NGramSettings, Prediction};
pub use player::{Estimate, Intent, PlayerModel, PlayerModelSettings};
pub use weakness::{WeaknessSettings, Weaknesses};

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_store as store;
