use std::collections::BTreeMap;
use std::fmt;

use super::Arguments;
use crate::describe::Named;
use crate::error::suggest;
use crate::{BuildError, Node};

type Reader<'a, T> = Box<dyn Fn(&mut Arguments<'_>) -> Result<T, BuildError> + Send + Sync + 'a>;

/// The names that behaviour files may use, and what each stands for.
///
/// An entry is a function that reads its own [`Arguments`], if it has any, as a file is loaded. A later entry replaces
/// an earlier one of the same name. Where a line begins, the format's own keywords come first.
pub struct Vocabulary<'a, A, F> {
    entries: BTreeMap<String, Entry<'a, A, F>>,
}

enum Entry<'a, A, F> {
    Action(Reader<'a, A>),
    Fact(FactType, Reader<'a, F>),
    Node(Node<A, F>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FactType {
    Flag,
    Number,
}

impl<'a, A, F> Vocabulary<'a, A, F> {
    /// A vocabulary with no names.
    pub fn new() -> Self {
        Self { entries: BTreeMap::new() }
    }

    /// Adds an action.
    #[must_use]
    pub fn with_action<R>(self, name: &str, read: R) -> Self
    where
        R: Fn(&mut Arguments<'_>) -> Result<A, BuildError> + Send + Sync + 'a,
    {
        self.with(name, Entry::Action(Box::new(read)))
    }

    /// Adds a yes-or-no fact, which is a condition by itself.
    #[must_use]
    pub fn with_flag<R>(self, name: &str, read: R) -> Self
    where
        R: Fn(&mut Arguments<'_>) -> Result<F, BuildError> + Send + Sync + 'a,
    {
        self.with(name, Entry::Fact(FactType::Flag, Box::new(read)))
    }

    /// Adds a fact that is a number, which a condition must compare with something.
    #[must_use]
    pub fn with_number<R>(self, name: &str, read: R) -> Self
    where
        R: Fn(&mut Arguments<'_>) -> Result<F, BuildError> + Send + Sync + 'a,
    {
        self.with(name, Entry::Fact(FactType::Number, Box::new(read)))
    }

    /// Adds a branch that was built in Rust.
    #[must_use]
    pub fn with_node(self, name: &str, node: Node<A, F>) -> Self {
        self.with(name, Entry::Node(node))
    }

    fn with(mut self, name: &str, entry: Entry<'a, A, F>) -> Self {
        self.entries.insert(name.to_owned(), entry);
        self
    }

    /// What a name stands for, in words.
    pub(super) fn describe(&self, name: &str) -> Option<&'static str> {
        Some(match self.entries.get(name)? {
            Entry::Action(_) => "an action",
            Entry::Fact(..) => "a fact",
            Entry::Node(_) => "a behaviour",
        })
    }

    pub(super) fn node(&self, name: &str) -> Option<&Node<A, F>> {
        if let Entry::Node(node) = self.entries.get(name)? { Some(node) } else { None }
    }

    pub(super) fn is_action(&self, name: &str) -> bool {
        matches!(self.entries.get(name), Some(Entry::Action(_)))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub(super) fn read_action(&self, words: &mut Arguments<'_>) -> Result<Named<A>, BuildError> {
        let (value, name) = words.recording(|words| {
            let name = words.name()?;
            match self.entries.get(name) {
                Some(Entry::Action(read)) => read(words),
                _ => Err(words.error(self.misuse(name, "an action"))),
            }
        })?;
        Ok(Named { value, name: name.into() })
    }

    pub(super) fn read_fact(&self, words: &mut Arguments<'_>) -> Result<(Named<F>, FactType), BuildError> {
        let ((value, fact_type), name) = words.recording(|words| {
            let name = words.name()?;
            match self.entries.get(name) {
                Some(Entry::Fact(fact_type, read)) => Ok((read(words)?, *fact_type)),
                _ => Err(words.error(self.misuse(name, "a fact"))),
            }
        })?;
        Ok((Named { value, name: name.into() }, fact_type))
    }

    fn misuse(&self, name: &str, wanted: &str) -> String {
        let fitting = self.names().filter(|name| self.describe(name) == Some(wanted));
        match self.describe(name) {
            Some(what) => format!("`{name}` is {what}, but {wanted} is needed here"),
            None => format!("`{name}` is not the name of {wanted}{}", suggest(name, fitting)),
        }
    }
}

impl<A, F> Default for Vocabulary<'_, A, F> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A, F> fmt::Debug for Vocabulary<'_, A, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.names()).finish()
    }
}
