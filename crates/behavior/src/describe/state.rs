use std::fmt::Debug;

use super::{Condition, Effect, MAX_DEPTH, Named, Node};
use crate::{Place, time};

/// A state of a [machine](Node::machine), which may hold other states.
///
/// On each tick a machine takes one set of transitions, chosen and ordered as in a microstep of W3C's SCXML, and then
/// ticks the activities of the states that it is in, from the outside in. So transitions can't loop within a tick,
/// and an event is simply a fact that holds for one tick.
#[derive(Clone, Debug)]
pub struct State<A, F> {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) is_concurrent: bool,
    pub(crate) history: Option<History>,
    /// For a final state, whether it stands for success.
    pub(crate) ending: Option<bool>,
    pub(crate) on_entry: Vec<Effect<A>>,
    pub(crate) on_exit: Vec<Effect<A>>,
    pub(crate) activity: Option<Node<A, F>>,
    pub(crate) transitions: Vec<Transition<A, F>>,
    pub(crate) children: Vec<Self>,
    pub(super) height: usize,
}

/// What a state remembers of where it was when it was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// Which child it was in. That child starts afresh, unless it has a history of its own.
    Shallow,
    /// Which states it was in, all the way down.
    Deep,
}

impl<A, F> State<A, F> {
    /// A state that is in one of its children at a time, if it has any, and starts in the first. Its name must be
    /// unique in its machine.
    #[track_caller]
    pub fn new(name: &str) -> Self {
        Self::at(Place::of_caller(), name)
    }

    /// A state that is in all its children at once.
    #[track_caller]
    pub fn concurrent(name: &str) -> Self {
        Self { is_concurrent: true, ..Self::new(name) }
    }

    /// A final state: its parent has finished, with success or failure, when it gets here. A concurrent state has
    /// succeeded when all its children have, and failed when one has.
    #[track_caller]
    pub fn ending(name: &str, is_success: bool) -> Self {
        Self { ending: Some(is_success), ..Self::new(name) }
    }

    /// Adds a state inside it.
    #[must_use]
    pub fn with_child(mut self, child: Self) -> Self {
        self.add_child(child);
        self
    }

    /// Makes it go back to where it was when it was left, unless it had finished, or a transition names a state
    /// inside it. Activities start afresh.
    #[must_use]
    pub fn with_history(self, history: History) -> Self {
        Self { history: Some(history), ..self }
    }

    /// Sets what it does on each tick. An activity that ends starts again on the next tick, unless the state is left.
    #[must_use]
    pub fn with_activity(mut self, activity: Node<A, F>) -> Self {
        self.set_activity(activity);
        self
    }

    /// Adds a way out. A state's own transitions are tried in order, and before those of the states around it.
    #[must_use]
    pub fn with_transition(mut self, transition: Transition<A, F>) -> Self {
        self.transitions.push(transition);
        self
    }

    pub(crate) fn at(place: Place, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            place,
            is_concurrent: false,
            history: None,
            ending: None,
            on_entry: Vec::new(),
            on_exit: Vec::new(),
            activity: None,
            transitions: Vec::new(),
            children: Vec::new(),
            height: 1,
        }
    }

    pub(crate) fn add_child(&mut self, child: Self) {
        self.height = self.height.max(child.height + 1);
        // The height alone gets a machine refused, and keeping the child could overflow the stack on a drop.
        if self.height <= MAX_DEPTH {
            self.children.push(child);
        }
    }

    pub(crate) fn set_activity(&mut self, activity: Node<A, F>) {
        self.height = self.height.max(activity.0.height + 1);
        self.activity = Some(activity);
    }

    /// The state as the text format has it, where the outermost one is the machine.
    pub(crate) fn label(&self, is_outermost: bool) -> String {
        let (keyword, ending) = match self.ending {
            None => (if is_outermost { "machine" } else { "state" }, ""),
            Some(is_success) => ("final", if is_success { "" } else { "fails" }),
        };
        let history = match self.history {
            None => "",
            Some(History::Shallow) => "history",
            Some(History::Deep) => "deep_history",
        };
        let concurrent = if self.is_concurrent { "concurrent" } else { "" };
        let words = [keyword, &self.name, concurrent, history, ending];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl<A: Debug, F> State<A, F> {
    /// Adds an action that is called once as it is entered. If the action would keep running, it is halted.
    #[must_use]
    #[track_caller]
    pub fn on_entry(mut self, action: A) -> Self {
        self.on_entry.push((Place::of_caller(), Named::by_debug(action)));
        self
    }

    /// Adds an action that is called once as it is left, after its activity has been halted.
    #[must_use]
    #[track_caller]
    pub fn on_exit(mut self, action: A) -> Self {
        self.on_exit.push((Place::of_caller(), Named::by_debug(action)));
        self
    }
}

/// A way from one [`State`] to another, which is taken when all that it asks for is so.
///
/// It leaves its source, and enters its target, even if one holds the other or they are the same. Only the outermost
/// state is never left: its transitions apply in any state, but for their own target. There, one that holds keeps the
/// machine from taking those after it to another state.
#[derive(Clone, Debug)]
pub struct Transition<A, F> {
    pub(crate) place: Place,
    pub(crate) target: Option<String>,
    pub(crate) outcome: Option<bool>,
    pub(crate) after: Option<f32>,
    pub(crate) condition: Option<Condition<F>>,
    pub(crate) effects: Vec<Effect<A>>,
}

impl<A, F> Transition<A, F> {
    /// A transition to the state of this name.
    #[track_caller]
    pub fn to(target: &str) -> Self {
        Self { target: Some(target.to_owned()), ..Self::in_place() }
    }

    /// A transition that only calls its actions, and leaves no state.
    #[track_caller]
    pub fn in_place() -> Self {
        Self::at(Place::of_caller())
    }

    /// Asks that a condition holds.
    #[must_use]
    pub fn when(self, condition: Condition<F>) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// Asks that the machine has been in the source for some seconds.
    #[must_use]
    pub fn after(self, seconds: f32) -> Self {
        Self { after: Some(seconds), ..self }
    }

    /// Asks that the source's activity succeeded on the last tick, or that the source
    /// [has finished](State::ending) with success.
    #[must_use]
    pub fn on_success(self) -> Self {
        Self { outcome: Some(true), ..self }
    }

    /// Asks that the source's activity failed on the last tick, or that the source has finished with failure.
    #[must_use]
    pub fn on_failure(self) -> Self {
        Self { outcome: Some(false), ..self }
    }

    /// Adds an action that is called once, after states are left and before any is entered.
    #[must_use]
    #[track_caller]
    pub fn with_action(mut self, action: A) -> Self
    where
        A: Debug,
    {
        self.effects.push((Place::of_caller(), Named::by_debug(action)));
        self
    }

    pub(crate) fn at(place: Place) -> Self {
        Self { place, target: None, outcome: None, after: None, condition: None, effects: Vec::new() }
    }

    pub(crate) fn label(&self) -> String {
        let parts = [
            self.outcome.map(|is_success| if is_success { "on success" } else { "on failure" }.to_owned()),
            self.after.map(|seconds| format!("after {}", time::label(seconds))),
            self.condition.as_ref().map(|condition| format!("when {condition}")),
            self.target.as_ref().map(|target| format!("-> {target}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
