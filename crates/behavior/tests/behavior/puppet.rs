//! An agent whose facts and outcomes a test sets, and which writes down all that it is asked to do.

use std::collections::BTreeMap;
use std::fmt;

use throng_behavior::{
    ActionResult, Agent, Behavior, BuildError, Condition, Library, Memory, Node, Status, TickError, Turn, Vocabulary,
};
use throng_math::Rng;

/// Seconds.
pub(crate) const DT: f32 = 0.25;
/// These keep running, unless a test says otherwise. `say` with any word succeeds at once.
pub(crate) const ACTIONS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
pub(crate) const FLAGS: [&str; 4] = ["p", "q", "r", "s"];
pub(crate) const NUMBERS: [&str; 2] = ["x", "y"];

#[derive(Clone, PartialEq)]
pub(crate) struct Name(pub(crate) String);

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

pub(crate) type Tree = Node<Name, Name>;

pub(crate) fn name(name: &str) -> Name {
    Name(name.to_owned())
}

pub(crate) fn action(action: &str) -> Tree {
    Node::action(name(action))
}

pub(crate) fn flag(flag: &str) -> Condition<Name> {
    Condition::is(name(flag))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Puppet {
    pub(crate) facts: BTreeMap<&'static str, f32>,
    /// `None` raises an error.
    pub(crate) outcomes: BTreeMap<&'static str, Option<Status>>,
    /// `+a` for the first tick of an action, `a` for a later one, `-a` for a halt, and a bare word for `say`.
    pub(crate) log: Vec<String>,
}

impl Puppet {
    pub(crate) fn fact(&self, fact: &str) -> f32 {
        self.facts.get(fact).copied().unwrap_or(0.0)
    }

    pub(crate) fn perform(&mut self, action: &str, is_first: bool) -> Option<Status> {
        let is_lasting = ACTIONS.contains(&action);
        self.log.push(format!("{}{action}", if is_first && is_lasting { "+" } else { "" }));
        self.outcomes.get(action).copied().unwrap_or(Some(if is_lasting { Status::Running } else { Status::Success }))
    }

    /// Changes a few facts, and decides anew how every action will go.
    pub(crate) fn stir(&mut self, rng: &mut Rng) {
        for fact in FLAGS.into_iter().chain(NUMBERS) {
            if rng.chance(0.25) {
                self.facts.insert(fact, rng.below(if FLAGS.contains(&fact) { 2 } else { 5 }) as f32);
            }
        }
        for action in ACTIONS {
            let outcome = match rng.below(200) {
                0 => None,
                1..40 => Some(Status::Success),
                40..65 => Some(Status::Failure),
                _ => Some(Status::Running),
            };
            self.outcomes.insert(action, outcome);
        }
    }
}

impl Agent for Puppet {
    type Action = Name;
    type Fact = Name;

    fn sense(&self, fact: &Name) -> f32 {
        self.fact(&fact.0)
    }

    fn act(&mut self, action: &Name, turn: Turn<'_>) -> ActionResult {
        self.perform(&action.0, turn.is_first).ok_or("the strings are cut".into())
    }

    fn halt(&mut self, action: &Name) {
        self.log.push(format!("-{}", action.0));
    }
}

pub(crate) fn vocabulary() -> Vocabulary<'static, Name, Name> {
    let mut vocabulary = Vocabulary::new().with_action("say", |words| Ok(name(words.text()?)));
    for action in ACTIONS {
        vocabulary = vocabulary.with_action(action, move |_| Ok(name(action)));
    }
    for flag in FLAGS {
        vocabulary = vocabulary.with_flag(flag, move |_| Ok(name(flag)));
    }
    for number in NUMBERS {
        vocabulary = vocabulary.with_number(number, move |_| Ok(name(number)));
    }
    vocabulary
}

pub(crate) fn load(text: &str) -> Result<Library<Name, Name>, BuildError> {
    Library::load(&vocabulary(), [("test.behavior", text)])
}

/// A puppet with a behaviour.
#[derive(Clone)]
pub(crate) struct Show {
    pub(crate) behavior: Behavior<Name, Name>,
    pub(crate) puppet: Puppet,
    pub(crate) memory: Memory,
    pub(crate) rng: Rng,
    pub(crate) status: Option<Status>,
}

impl Show {
    pub(crate) fn new(behavior: Behavior<Name, Name>) -> Self {
        Self { memory: behavior.memory(), behavior, puppet: Puppet::default(), rng: Rng::new(1), status: None }
    }

    pub(crate) fn of(tree: &Tree) -> Self {
        Self::new(Behavior::new(tree).unwrap())
    }

    /// Of an indented text, whose first line is line 1.
    pub(crate) fn read(body: &str) -> Self {
        let library = load(&format!("behavior main{body}")).unwrap_or_else(|error| panic!("{error}"));
        Self::new(library.get("main").unwrap().clone())
    }

    pub(crate) fn set(&mut self, fact: &'static str, value: impl Into<f64>) -> &mut Self {
        self.puppet.facts.insert(fact, value.into() as f32);
        self
    }

    pub(crate) fn end(&mut self, action: &'static str, status: impl Into<Option<Status>>) -> &mut Self {
        self.puppet.outcomes.insert(action, status.into());
        self
    }

    pub(crate) fn try_tick(&mut self, dt: f32) -> Result<Status, TickError> {
        self.behavior.tick(&mut self.puppet, &mut self.memory, &mut self.rng, dt)
    }

    /// What the puppet was asked to do in one more tick.
    pub(crate) fn tick(&mut self) -> String {
        self.status = self.try_tick(DT).ok();
        self.take_log()
    }

    /// A tick during which a flag is set.
    pub(crate) fn event(&mut self, flag: &'static str) -> String {
        let log = self.set(flag, 1).tick();
        self.set(flag, 0);
        log
    }

    pub(crate) fn halt(&mut self) -> String {
        self.behavior.halt(&mut self.puppet, &mut self.memory, &mut self.rng).unwrap();
        self.take_log()
    }

    pub(crate) fn explain(&self) -> String {
        self.behavior.explain(&self.puppet, &self.memory).to_string()
    }

    fn take_log(&mut self) -> String {
        std::mem::take(&mut self.puppet.log).join(" ")
    }
}
