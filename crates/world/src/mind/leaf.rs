//! The leaves of a behaviour in the world. The built-in ones are made just as a user's are.

use std::fmt;
use std::sync::Arc;

use throng_behavior::{ActionResult, Agent, Turn};

use super::Mind;

type Act = dyn Fn(&mut Mind<'_>, Turn<'_>) -> ActionResult + Send + Sync;
type Halt = dyn Fn(&mut Mind<'_>) + Send + Sync;
type Ask = dyn Fn(&Mind<'_>) -> f32 + Send + Sync;

/// Something that an agent can do: a function that is called on each of its turns while the leaf runs.
///
/// Agents think in parallel, and a snapshot holds only what is in the world. So keep state in the agent's
/// [notes](Mind::note), and draw random numbers from the turn. An error or a panic is reported as
/// [`Event::Faulted`](crate::Event::Faulted), and the agent starts afresh.
#[derive(Clone)]
pub struct Deed {
    name: &'static str,
    act: Arc<Act>,
    halt: Option<Arc<Halt>>,
}

impl Deed {
    /// A deed that stops the agent's walk if it is pre-empted.
    pub fn new(act: impl Fn(&mut Mind<'_>, Turn<'_>) -> ActionResult + Send + Sync + 'static) -> Self {
        Self { name: "deed", act: Arc::new(act), halt: None }
    }

    /// Sets what it does when it is pre-empted, in place of that.
    #[must_use]
    pub fn on_halt(self, halt: impl Fn(&mut Mind<'_>) + Send + Sync + 'static) -> Self {
        Self { halt: Some(Arc::new(halt)), ..self }
    }

    /// Names it in explanations and errors, for a tree that is built in Rust. In a file, its line names it.
    #[must_use]
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

/// Something that an agent can ask itself. The answer is a number, or 1 for yes and 0 for no.
#[derive(Clone)]
pub struct Question {
    name: &'static str,
    ask: Arc<Ask>,
}

impl Question {
    /// One whose answer is a number.
    pub fn number(ask: impl Fn(&Mind<'_>) -> f32 + Send + Sync + 'static) -> Self {
        Self { name: "question", ask: Arc::new(ask) }
    }

    /// One whose answer is yes or no.
    pub fn flag(ask: impl Fn(&Mind<'_>) -> bool + Send + Sync + 'static) -> Self {
        Self::number(move |mind| f32::from(ask(mind)))
    }

    /// Names it in explanations, for a tree that is built in Rust.
    #[must_use]
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

impl Agent for Mind<'_> {
    type Action = Deed;
    type Fact = Question;

    fn sense(&self, question: &Question) -> f32 {
        (question.ask)(self)
    }

    fn act(&mut self, deed: &Deed, turn: Turn<'_>) -> ActionResult {
        (deed.act)(self, turn)
    }

    fn halt(&mut self, deed: &Deed) {
        match &deed.halt {
            Some(halt) => halt(self),
            None => self.stop(),
        }
    }
}

impl fmt::Debug for Deed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
