//! Deciding what to do: behaviour trees, state machines, rules, scored choices, planning and task assignment.
//!
//! You name what a character can do and sense, and implement [`Agent`]. One [`Behavior`] then serves any number of
//! characters, each with a few bytes of [`Memory`]:
//!
//! ```
//! use throng_behavior::math::Rng;
//! use throng_behavior::{ActionResult, Agent, Behavior, Condition, Node, Rule, Status, Turn};
//!
//! #[derive(Clone, Debug)]
//! enum Action { Flee, Graze }
//! #[derive(Clone, Debug)]
//! struct WolfDistance;
//! struct Sheep { wolf_distance: f32 }
//!
//! impl Agent for Sheep {
//!     type Action = Action;
//!     type Fact = WolfDistance;
//!
//!     fn sense(&self, _: &WolfDistance) -> f32 {
//!         self.wolf_distance
//!     }
//!
//!     fn act(&mut self, action: &Action, turn: Turn<'_>) -> ActionResult {
//!         if let Action::Flee = action {
//!             self.wolf_distance += 4.0 * turn.dt;
//!         }
//!         Ok(Status::Running)
//!     }
//! }
//!
//! let behavior = Behavior::new(&Node::rules([
//!     Rule::when(Condition::below(WolfDistance, 10.0), Node::action(Action::Flee)),
//!     Rule::otherwise(Node::action(Action::Graze)),
//! ]))?;
//! let (mut sheep, mut memory, mut rng) = (Sheep { wolf_distance: 3.0 }, behavior.memory(), Rng::new(1));
//! for _ in 0..5 {
//!     behavior.tick(&mut sheep, &mut memory, &mut rng, 1.0)?;
//! }
//! let why = "> rules\n  - when WolfDistance < 10  (WolfDistance is 11)\n  > Graze\n";
//! assert_eq!(behavior.explain(&sheep, &memory).to_string(), why);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Running | [`Behavior`], [`Agent`], [`Memory`], [`Explanation`] |
//! | Trees, rules and scored choices | [`Node`], [`Rule`], [`Condition`], [`Score`] |
//! | State machines | [`State`], [`Transition`] |
//! | The same from text | [`Library`], [`Vocabulary`] |
//! | Chaining steps to a goal | [`plan`] |
//! | Deciding for a group | [`TaskBoard`], [`Hierarchy`] |

#![forbid(unsafe_code)]

mod agent;
mod behavior;
mod compile;
mod describe;
mod error;
mod explain;
mod hierarchy;
mod jumps;
mod memory;
pub mod plan;
mod program;
mod run;
mod tasks;
mod text;
mod time;

pub use agent::{ActionResult, Agent, Status, Turn};
pub use behavior::Behavior;
pub use describe::{Commitment, Condition, History, Node, Rule, Score, State, Transition};
#[doc(hidden)]
pub use error::suggest;
pub use error::{BuildError, Place, TickError};
pub use explain::{ExplainedLine, Explanation};
pub use hierarchy::{Briefing, Hierarchy, HierarchyError};
pub use memory::Memory;
pub use tasks::TaskBoard;
pub use text::{Arguments, Library, Vocabulary};

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_math as math;
pub use throng_store as store;
