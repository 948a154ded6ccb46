//! Reads lines as the states and transitions of a machine.

use super::Arguments;
use super::outline::Line;
use super::tree::{TreeReader, finish_leaf};
use crate::describe::Effect;
use crate::error::suggest;
use crate::{BuildError, History, State, Transition};

/// The words that begin a line inside a state.
const PARTS: [&str; 9] = ["state", "final", "enter", "exit", "do", "on", "after", "when", "->"];

impl<'a, A, F> TreeReader<'a, A, F> {
    pub(super) fn machine(&mut self, line: &'a Line<'a>, words: &mut Arguments<'a>) -> Result<State<A, F>, BuildError> {
        // No word can be empty, so this name is never that of another state.
        self.state(State::at(line.place.clone(), ""), line, words)
    }

    fn state(
        &mut self,
        mut state: State<A, F>,
        line: &'a Line<'a>,
        words: &mut Arguments<'a>,
    ) -> Result<State<A, F>, BuildError> {
        while !words.is_empty() {
            if state.ending.is_some() {
                words.expect("fails")?;
                state.ending = Some(false);
            } else if words.accept("concurrent") {
                state.is_concurrent = true;
            } else if words.accept("history") {
                state.history = Some(History::Shallow);
            } else if words.accept("deep_history") {
                state.history = Some(History::Deep);
            } else {
                return Err(words.expected("`concurrent`, `history` or `deep_history`"));
            }
        }
        if !line.children.is_empty() {
            self.each(line, |this, part| this.part(&mut state, part))?;
        }
        Ok(state)
    }

    fn part(&mut self, state: &mut State<A, F>, line: &'a Line<'a>) -> Result<(), BuildError> {
        let mut words = Arguments::of(line);
        match words.peek().unwrap_or_default() {
            "on" | "after" | "when" | "->" => state.transitions.push(self.transition(line, &mut words)?),
            "state" | "final" => {
                let ending = (words.name()? == "final").then_some(true);
                let mut child = State::at(line.place.clone(), words.name()?);
                child.ending = ending;
                state.add_child(self.state(child, line, &mut words)?);
            }
            keyword @ ("enter" | "exit" | "do") => {
                words.name()?;
                words.finish()?;
                match keyword {
                    "enter" => state.on_entry.append(&mut self.effects(line)?),
                    "exit" => state.on_exit.append(&mut self.effects(line)?),
                    _ if state.activity.is_some() => return Err(words.error("a state can have only one `do`")),
                    _ => state.set_activity(self.body(line)?),
                }
            }
            name if self.vocabulary.is_action(name) => {
                return Err(words.error(format!("say when `{name}` is done: put `do:`, `enter:` or `exit:` before it")));
            }
            _ => {
                let name = words.name()?;
                return Err(words.error(format!("`{name}` can't begin a line in a state{}", suggest(name, PARTS))));
            }
        }
        Ok(())
    }

    fn transition(&mut self, line: &'a Line<'a>, words: &mut Arguments<'a>) -> Result<Transition<A, F>, BuildError> {
        let mut transition = Transition::at(line.place.clone());
        while !words.is_empty() {
            if transition.outcome.is_none() && words.accept("on") {
                transition.outcome = Some(words.one_of(&["failure", "success"])? == 1);
            } else if transition.after.is_none() && words.accept("after") {
                transition.after = Some(words.duration()?);
            } else if transition.condition.is_none() && words.accept("when") {
                transition.condition = Some(self.vocabulary.read_condition(words)?);
            } else if transition.target.is_none() && words.accept("->") {
                transition.target = Some(words.name()?.to_owned());
            } else {
                return Err(words.expected(if transition.target.is_some() { "the end of the line" } else { "`->`" }));
            }
        }
        if !line.children.is_empty() {
            transition.effects = self.effects(line)?;
        } else if transition.target.is_none() {
            return Err(words.expected("`->` and a state, or `:` and an action"));
        }
        Ok(transition)
    }

    fn effects(&mut self, line: &'a Line<'a>) -> Result<Vec<Effect<A>>, BuildError> {
        self.each(line, |this, line| {
            let mut words = Arguments::of(line);
            let action = this.vocabulary.read_action(&mut words)?;
            finish_leaf(line, &words)?;
            Ok((line.place.clone(), action))
        })
    }
}
