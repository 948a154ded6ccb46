//! Genetic algorithms over lists of numbers, and genetic programming over typed trees.
//!
//! [`Tuning`] evolves numbers within ranges. [`Programs`] evolves trees of the [`Kind`]s of node in a [`Grammar`]. Each
//! call to `advance` judges one generation on the job system, and breeds the next.
//!
//! ```
//! use throng_jobs::Jobs;
//! use throng_learning::evolve::{Branch, EvolutionSettings, Grammar, GrammarSettings, Kind, Programs};
//!
//! let kinds = vec![
//!     Kind::new("number", "x"),
//!     Kind::new("number", "{}").with_constant(0.0..=3.0, 0),
//!     Kind::new("number", "({} + {})").with_children(&["number", "number"]),
//!     Kind::new("number", "({} * {})").with_children(&["number", "number"]),
//! ];
//! fn value(branch: Branch<'_>, x: f32) -> f32 {
//!     let children = branch.children().map(|child| value(child, x));
//!     match branch.kind() {
//!         0 => x,
//!         1 => branch.constants()[0],
//!         2 => children.sum(),
//!         _ => children.product(),
//!     }
//! }
//!
//! let grammar = Grammar::new("number", kinds, GrammarSettings::default().with_max_nodes(9))?;
//! let mut programs = Programs::new(grammar, EvolutionSettings::default())?;
//! for _ in 0..30 {
//!     let error = |tree: Branch<'_>, x: f32| (value(tree, x) - (x * x + 2.0)).abs();
//!     programs.advance(&Jobs::serial(), |tree, _| -(0..5).map(|x| error(tree, x as f32)).sum::<f32>())?;
//! }
//! let (best, _) = programs.best().ok_or("none has been judged")?;
//! assert_eq!(value(best, 10.0), 102.0, "{best}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod branch;
mod breed;
mod grammar;
mod kind;
mod population;
mod programs;
mod record;
mod settings;
mod tuning;

pub use branch::Branch;
pub use grammar::{Grammar, GrammarSettings};
pub use kind::Kind;
pub use population::Generation;
pub use programs::Programs;
pub use settings::EvolutionSettings;
pub use tuning::Tuning;
