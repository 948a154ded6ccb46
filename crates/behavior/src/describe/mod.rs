//! What a behaviour is made of, as people write it. Rust builds these directly, and the text format reads into them.

mod condition;
mod node;
mod score;
mod state;

use std::fmt::Debug;
use std::sync::Arc;

pub(crate) use condition::Comparison;
pub use condition::Condition;
pub(crate) use node::Kind;
pub use node::{Node, Rule};
pub use score::{Commitment, Score};
pub use state::{History, State, Transition};

use crate::Place;

/// How deep nodes and states may nest. It bounds every recursion in the crate.
pub(crate) const MAX_DEPTH: usize = 64;

/// One of the user's actions or facts, with the words that stand for it in messages.
#[derive(Clone, Debug)]
pub(crate) struct Named<T> {
    pub(crate) value: T,
    pub(crate) name: Arc<str>,
}

impl<T: Debug> Named<T> {
    fn by_debug(value: T) -> Self {
        Self { name: format!("{value:?}").into(), value }
    }
}

/// An action that a state machine calls once, and where it was written.
pub(crate) type Effect<A> = (Place, Named<A>);
