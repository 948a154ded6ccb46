use std::cmp::Reverse;
use std::fmt::Debug;
use std::sync::Arc;

use super::{Commitment, Condition, MAX_DEPTH, Named, Score, State};
use crate::{Place, time};

/// A behaviour tree, or any branch of one, with actions `A` and facts `F`.
///
/// Rules, scored choices and state machines are nodes too, so each can hold the others. A clone shares the branch.
/// A node remembers the line of Rust that made it, and [`Behavior::new`](crate::Behavior::new) reports any mistake.
///
/// Durations are in seconds, from 0 to 12 hours or infinite, and count from the tick on which the node begins.
#[derive(Debug)]
pub struct Node<A, F>(pub(crate) Arc<Definition<A, F>>);

#[derive(Debug)]
pub(crate) struct Definition<A, F> {
    pub(crate) place: Place,
    /// The node as the text format has it, without its children.
    pub(crate) label: Arc<str>,
    pub(crate) kind: Kind<A, F>,
    pub(crate) height: usize,
}

#[derive(Debug)]
pub(crate) enum Kind<A, F> {
    Action(Named<A>),
    Check(Condition<F>),
    Wait(f32),
    /// A sequence, which goes on while its children succeed, or a selector, which goes on while they fail.
    Series {
        goes_on: bool,
        is_random: bool,
        children: Vec<Node<A, F>>,
    },
    Parallel {
        needed: usize,
        children: Vec<Node<A, F>>,
    },
    Invert(Node<A, F>),
    /// A repeat, which goes on while its child succeeds, or a retry, which goes on while it fails.
    Loop {
        goes_on: bool,
        times: Option<u32>,
        child: Node<A, F>,
    },
    Cooldown(f32, Node<A, F>),
    TimeLimit(f32, Node<A, F>),
    Guard(Condition<F>, Node<A, F>),
    Named(Arc<str>, Node<A, F>),
    Rules(Vec<Node<A, F>>),
    Layers(Vec<Node<A, F>>),
    Choose(Commitment, Vec<(Score<F>, Node<A, F>)>),
    Machine(Box<State<A, F>>),
    /// Stands for a branch that was let go, as it nested so deep that even dropping it could overflow the stack.
    TooDeep,
}

impl<A, F> Node<A, F> {
    /// A leaf that the agent [carries out](crate::Agent::act).
    #[track_caller]
    pub fn action(action: A) -> Self
    where
        A: Debug,
    {
        Self::new(Kind::Action(Named::by_debug(action)))
    }

    /// A leaf that succeeds if a condition holds, and otherwise fails.
    #[track_caller]
    pub fn check(condition: Condition<F>) -> Self {
        Self::new(Kind::Check(condition))
    }

    /// A leaf that succeeds after a time.
    #[track_caller]
    pub fn wait(seconds: f32) -> Self {
        Self::new(Kind::Wait(seconds))
    }

    /// Runs its children in turn, and fails as soon as one does. It goes on from the child that was running.
    #[track_caller]
    pub fn sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Series { goes_on: true, is_random: false, children: Vec::from_iter(children) })
    }

    /// Runs its children in turn, and succeeds as soon as one does. It goes on from the child that was running; to
    /// have earlier children tried again on each tick, use [`rules`](Self::rules).
    #[track_caller]
    pub fn selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Series { goes_on: false, is_random: false, children: Vec::from_iter(children) })
    }

    /// A [sequence](Self::sequence) in a new random order each time.
    #[track_caller]
    pub fn random_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Series { goes_on: true, is_random: true, children: Vec::from_iter(children) })
    }

    /// A [selector](Self::selector) in a new random order each time.
    #[track_caller]
    pub fn random_selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Series { goes_on: false, is_random: true, children: Vec::from_iter(children) })
    }

    /// Ticks all its unfinished children. It succeeds as soon as `needed` of them have, fails as soon as that is out
    /// of reach, and then halts the rest.
    #[track_caller]
    pub fn parallel(needed: usize, children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Parallel { needed, children: Vec::from_iter(children) })
    }

    /// Runs the first rule that doesn't fail, by priority and then in the order given, and ends as that rule does.
    ///
    /// The rules above a running one are looked at on every tick. One pre-empts it unless its conditions and
    /// cooldowns show that it would fail before it did anything.
    #[track_caller]
    pub fn rules(rules: impl IntoIterator<Item = Rule<A, F>>) -> Self {
        Self::new(Kind::Rules(Rule::ranked(rules)))
    }

    /// Subsumption: as [`rules`](Self::rules), but a layer that is overridden keeps its place.
    ///
    /// Its running actions are halted and its timers stand still, and it leaves no state. When the layers above it
    /// end, it begins those actions again and goes on. The node ends when the lowest layer does.
    #[track_caller]
    pub fn layers(layers: impl IntoIterator<Item = Rule<A, F>>) -> Self {
        Self::new(Kind::Layers(Rule::ranked(layers)))
    }

    /// Runs the option with the highest score, scores them again on every tick, and ends as its option does.
    ///
    /// It passes over options that score 0 or would fail before they did anything, and fails if that leaves none.
    #[track_caller]
    pub fn choose(commitment: Commitment, options: impl IntoIterator<Item = (Score<F>, Self)>) -> Self {
        Self::new(Kind::Choose(commitment, Vec::from_iter(options)))
    }

    /// A state machine, given as the state that holds all the others. It runs until that state
    /// [has finished](State::ending), or is pre-empted; either way it leaves all its states.
    pub fn machine(root: State<A, F>) -> Self {
        Self::at(root.place.clone(), Kind::Machine(Box::new(root)))
    }

    /// Turns success into failure, and failure into success.
    #[must_use]
    #[track_caller]
    pub fn invert(self) -> Self {
        Self::new(Kind::Invert(self))
    }

    /// Runs it until it has succeeded some `times`, or for ever, and fails if it does. Each round takes a new tick.
    #[must_use]
    #[track_caller]
    pub fn repeat(self, times: impl Into<Option<u32>>) -> Self {
        Self::new(Kind::Loop { goes_on: true, times: times.into(), child: self })
    }

    /// Runs it until it succeeds, and fails once it has failed some `times`, if given. Each try takes a new tick.
    #[must_use]
    #[track_caller]
    pub fn retry(self, times: impl Into<Option<u32>>) -> Self {
        Self::new(Kind::Loop { goes_on: false, times: times.into(), child: self })
    }

    /// Fails without running it, for a time after each success. Each use of a shared branch cools down by itself.
    #[must_use]
    #[track_caller]
    pub fn cooldown(self, seconds: f32) -> Self {
        Self::new(Kind::Cooldown(seconds, self))
    }

    /// Halts it and fails, if it is still running after a time.
    #[must_use]
    #[track_caller]
    pub fn time_limit(self, seconds: f32) -> Self {
        Self::new(Kind::TimeLimit(seconds, self))
    }

    /// A guard: checks a condition before each tick of it, and halts it and fails if that doesn't hold.
    #[must_use]
    #[track_caller]
    pub fn when(self, condition: Condition<F>) -> Self {
        Self::new(Kind::Guard(condition, self))
    }

    /// Gives it a name, for [explanations](crate::Behavior::explain).
    #[must_use]
    #[track_caller]
    pub fn named(self, name: &str) -> Self {
        Self::new(Kind::Named(name.into(), self))
    }

    #[track_caller]
    fn new(kind: Kind<A, F>) -> Self {
        Self::at(Place::of_caller(), kind)
    }

    pub(crate) fn at(place: Place, kind: Kind<A, F>) -> Self {
        let height = kind.height();
        let kind = if height > MAX_DEPTH { Kind::TooDeep } else { kind };
        Self(Arc::new(Definition { place, label: kind.label().into(), kind, height }))
    }
}

impl<A, F> Clone for Node<A, F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<A, F> Kind<A, F> {
    fn height(&self) -> usize {
        let height = |node: &Node<A, F>| node.0.height;
        1 + match self {
            Self::Action(_) | Self::Check(_) | Self::Wait(_) | Self::TooDeep => 0,
            Self::Invert(child)
            | Self::Loop { child, .. }
            | Self::Cooldown(_, child)
            | Self::TimeLimit(_, child)
            | Self::Guard(_, child)
            | Self::Named(_, child) => height(child),
            Self::Series { children, .. }
            | Self::Parallel { children, .. }
            | Self::Rules(children)
            | Self::Layers(children) => children.iter().map(height).max().unwrap_or(0),
            Self::Choose(_, options) => options.iter().map(|(_, child)| height(child)).max().unwrap_or(0),
            Self::Machine(root) => root.height,
        }
    }

    fn label(&self) -> String {
        match self {
            Self::Action(Named { name, .. }) | Self::Named(name, _) => name.to_string(),
            Self::Check(condition) => format!("check {condition}"),
            Self::Wait(seconds) => format!("wait {}", time::label(*seconds)),
            Self::Series { goes_on, children, .. } if children.is_empty() => {
                if *goes_on { "succeed" } else { "fail" }.to_owned()
            }
            Self::Series { goes_on, is_random, .. } => {
                format!("{}{}", if *is_random { "random_" } else { "" }, if *goes_on { "sequence" } else { "selector" })
            }
            Self::Parallel { needed, .. } => format!("parallel {needed}"),
            Self::Invert(_) => "invert".to_owned(),
            Self::Loop { goes_on, times, .. } => {
                let times = times.map_or("forever".to_owned(), |times| times.to_string());
                format!("{} {times}", if *goes_on { "repeat" } else { "retry" })
            }
            Self::Cooldown(seconds, _) => format!("cooldown {}", time::label(*seconds)),
            Self::TimeLimit(seconds, _) => format!("time_limit {}", time::label(*seconds)),
            Self::Guard(condition, _) => format!("when {condition}"),
            Self::Rules(_) => "rules".to_owned(),
            Self::Layers(_) => "layers".to_owned(),
            Self::Choose(Commitment { margin, hold }, _) => {
                format!("choose margin {margin} hold {}", time::label(*hold))
            }
            Self::Machine(root) => root.label(true),
            Self::TooDeep => String::new(),
        }
    }
}

/// One of some [rules](Node::rules) or [layers](Node::layers).
#[derive(Clone, Debug)]
pub struct Rule<A, F> {
    node: Node<A, F>,
    priority: i32,
}

impl<A, F> Rule<A, F> {
    /// A rule of priority 0 that applies whenever its node doesn't fail.
    pub fn new(node: Node<A, F>) -> Self {
        Self { node, priority: 0 }
    }

    /// A rule of priority 0 that applies for as long as a condition holds.
    #[track_caller]
    pub fn when(condition: Condition<F>, then: Node<A, F>) -> Self {
        Self::new(then.when(condition))
    }

    /// A rule that comes after all others.
    pub fn otherwise(then: Node<A, F>) -> Self {
        Self::new(then).with_priority(i32::MIN)
    }

    /// Puts it before the rules of lower priority.
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    pub(crate) fn ranked(rules: impl IntoIterator<Item = Self>) -> Vec<Node<A, F>> {
        let mut rules = Vec::from_iter(rules);
        rules.sort_by_key(|rule| Reverse(rule.priority));
        rules.into_iter().map(|rule| rule.node).collect()
    }
}
