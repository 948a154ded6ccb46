//! Sight, hearing and being told, and what an agent comes to believe through them.
//!
//! The truth is in the [`Stimuli`] and the [`Scenery`]. [`Stimuli::perceive`] is the only way from there into an
//! agent's [`Beliefs`], which hold copies and no reference. So a decision that is given only the beliefs can't cheat.
//!
//! | For | See |
//! |---|---|
//! | What there is to sense | [`Stimuli`], [`Figure`], [`Signal`], [`Report`] |
//! | What is in the way | [`Scenery`] |
//! | Who senses it | [`Perceiver`], [`Senses`] |
//! | What comes of it | [`Beliefs`], [`Belief`], [`Alert`] |

mod attention;
mod belief;
mod beliefs;
mod earshots;
mod figure;
mod perceive;
mod scenery;
mod settings;
mod signal;
mod stimuli;

pub use belief::{Alert, Alertness, Belief, Sense, Subject};
pub use beliefs::Beliefs;
pub use figure::Figure;
pub use perceive::{Perceiver, SenseScratch};
pub use scenery::Scenery;
pub use settings::Senses;
pub use signal::{Report, Signal};
pub use stimuli::Stimuli;
