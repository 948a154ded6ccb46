//! Agents that sense, think and act.
//!
//! A [`Role`] is a behaviour and a set of senses. Add it to the [`Content`](crate::Content), and give agents the task
//! of [playing](crate::Task::Play) it. Its leaves are the words of a [`Glossary`], and any of your own:
//!
//! ```
//! use throng_math::Point3;
//! use throng_world::mind::{Deed, Glossary, Library, Role, Senses, Status};
//!
//! let glossary = Glossary::new().with_kinds(["thief"]).with_place("gate", Point3::new(0.0, 0.0, 20.0));
//! let vocabulary = glossary.vocabulary().with_action("face_south", |_| {
//!     Ok(Deed::new(|mind, _| Ok(if mind.face(0.0)? { Status::Success } else { Status::Running })))
//! });
//! let text = "
//! behavior sentry
//!     rules
//!         when alarmed_by thief: chase thief
//!         otherwise
//!             walk_to gate
//!             face_south
//!             wait forever
//! ";
//! let library = Library::load(&vocabulary, [("sentry.behavior", text)])?;
//! let sentry = Role::new(library.get("sentry").ok_or("no sentry")?.clone(), Senses::default());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Casting | [`Role`], [`Appearance`], [`Glossary`] |
//! | Writing leaves | [`Deed`], [`Question`], [`Mind`] |
//! | Looking in | [`World::beliefs`](crate::World::beliefs), [`World::explain`](crate::World::explain) |

mod errand;
mod glossary;
mod inspect;
mod latches;
mod leaf;
mod minds;
mod orders;
mod role;
mod sitting;
mod stages;
mod survey;
mod thinker;
mod view;
mod words;

pub use throng_ai::detail::{Detail, DetailSettings};
pub use throng_ai::senses::{Alert, Alertness, Belief, Beliefs, Report, Scenery, Sense, Senses, Signal, Subject};
pub use throng_behavior::{ActionResult, Library, Status};

pub use self::glossary::Glossary;
pub(crate) use self::latches::Latches;
pub use self::leaf::{Deed, Question};
pub(crate) use self::minds::Minds;
pub use self::role::{Appearance, Role};
pub(crate) use self::stages::MindScratch;
pub use self::view::Mind;
pub use self::words::Words;
#[cfg(feature = "game")]
pub(crate) use self::words::{about, metres_or};

/// A behaviour that agents of the world can have.
pub type Behavior = throng_behavior::Behavior<Deed, Question>;

/// How many [notes](Mind::note) each agent has.
pub const NOTES: usize = 8;
