//! Reads lines as the nodes of a tree.

use std::collections::BTreeMap;

use super::outline::Line;
use super::{Arguments, Vocabulary};
use crate::compile::too_deep;
use crate::describe::{Kind, MAX_DEPTH};
use crate::error::suggest;
use crate::{BuildError, Commitment, Node, Place, Rule, Score};

/// The words that begin a node.
#[rustfmt::skip]
pub(super) const KEYWORDS: [&str; 19] = [
    "sequence", "selector", "random_sequence", "random_selector", "parallel", "rules", "layers", "choose", "machine",
    "invert", "repeat", "retry", "cooldown", "time_limit", "when", "check", "wait", "succeed", "fail",
];

/// Words that begin a line only in certain places, and those places.
const OUT_OF_PLACE: [(&[&str], &str); 4] = [
    (&["priority", "otherwise"], "directly under `rules` or `layers`"),
    (&["option"], "directly under `choose`"),
    (&["state", "final", "enter", "exit", "do", "on", "after"], "directly under `machine` or `state`"),
    (&["behavior", "behaviour"], "at the left margin"),
];

pub(super) struct TreeReader<'a, A, F> {
    pub(super) vocabulary: &'a Vocabulary<'a, A, F>,
    definitions: BTreeMap<&'a str, &'a Line<'a>>,
    finished: BTreeMap<&'a str, Node<A, F>>,
    /// The definitions that are being read, each for the one before it.
    reading: Vec<&'a str>,
    depth: usize,
}

impl<'a, A, F> TreeReader<'a, A, F> {
    pub(super) fn new(vocabulary: &'a Vocabulary<'a, A, F>, definitions: BTreeMap<&'a str, &'a Line<'a>>) -> Self {
        Self { vocabulary, definitions, finished: BTreeMap::new(), reading: Vec::new(), depth: 0 }
    }

    /// Reads a definition once, however often it is used.
    pub(super) fn definition(
        &mut self,
        name: &'a str,
        line: &'a Line<'a>,
        used_at: &Place,
    ) -> Result<Node<A, F>, BuildError> {
        if let Some(node) = self.finished.get(name) {
            return Ok(node.clone());
        }
        if let Some(first) = self.reading.iter().position(|&outer| outer == name) {
            let cycle = self.reading[first..].join(" -> ");
            return Err(used_at.error(format!("`{name}` uses itself: {cycle} -> {name}; to loop, use `repeat`")));
        }
        self.reading.push(name);
        let node = Node::at(line.place.clone(), Kind::Named(name.into(), self.body(line)?));
        self.reading.pop();
        self.finished.insert(name, node.clone());
        Ok(node)
    }

    /// What is indented under a line, as one node: several lines are a sequence.
    pub(super) fn body(&mut self, line: &'a Line<'a>) -> Result<Node<A, F>, BuildError> {
        Ok(match <[_; 1]>::try_from(self.each(line, Self::node)?) {
            Ok([only]) => only,
            Err(children) => Node::at(line.place.clone(), Kind::Series { goes_on: true, is_random: false, children }),
        })
    }

    /// Reads the lines under a line, of which there must be some.
    pub(super) fn each<T>(
        &mut self,
        line: &'a Line<'a>,
        mut read: impl FnMut(&mut Self, &'a Line<'a>) -> Result<T, BuildError>,
    ) -> Result<Vec<T>, BuildError> {
        if line.children.is_empty() {
            return Err(line.place.error(format!("`{}` needs something indented under it", line.tokens[0])));
        }
        if self.depth == MAX_DEPTH {
            return Err(too_deep(&line.place));
        }
        self.depth += 1;
        let children = line.children.iter().map(|child| read(self, child)).collect();
        self.depth -= 1;
        children
    }

    fn node(&mut self, line: &'a Line<'a>) -> Result<Node<A, F>, BuildError> {
        let mut words = Arguments::of(line);
        let kind = match words.peek().unwrap_or_default() {
            name if KEYWORDS.contains(&name) => self.keyword(line, &mut words)?,
            name if self.vocabulary.is_action(name) => {
                let action = self.vocabulary.read_action(&mut words)?;
                finish_leaf(line, &words)?;
                Kind::Action(action)
            }
            _ => return self.reference(line, &mut words),
        };
        Ok(Node::at(line.place.clone(), kind))
    }

    fn keyword(&mut self, line: &'a Line<'a>, words: &mut Arguments<'a>) -> Result<Kind<A, F>, BuildError> {
        let keyword = words.name()?;
        let leaf = match keyword {
            "check" => Kind::Check(self.vocabulary.read_condition(words)?),
            "wait" => Kind::Wait(words.duration()?),
            "succeed" | "fail" => Kind::Series { goes_on: keyword == "succeed", is_random: false, children: vec![] },
            "machine" => return Ok(Kind::Machine(Box::new(self.machine(line, words)?))),
            _ => return self.branch(keyword, line, words),
        };
        finish_leaf(line, words)?;
        Ok(leaf)
    }

    fn branch(
        &mut self,
        keyword: &str,
        line: &'a Line<'a>,
        words: &mut Arguments<'a>,
    ) -> Result<Kind<A, F>, BuildError> {
        Ok(match keyword {
            "parallel" => {
                let needed = whole(words, read_needed)?.unwrap_or(line.children.len());
                Kind::Parallel { needed, children: self.each(line, Self::node)? }
            }
            "repeat" | "retry" => {
                let times = whole(words, read_times)?;
                Kind::Loop { goes_on: keyword == "repeat", times, child: self.body(line)? }
            }
            "cooldown" => Kind::Cooldown(whole(words, Arguments::duration)?, self.body(line)?),
            "time_limit" => Kind::TimeLimit(whole(words, Arguments::duration)?, self.body(line)?),
            "when" => Kind::Guard(whole(words, |words| self.vocabulary.read_condition(words))?, self.body(line)?),
            "choose" => Kind::Choose(whole(words, read_commitment)?, self.each(line, Self::option)?),
            _ if !words.is_empty() => return Err(words.expected("`:` or the end of the line")),
            "invert" => Kind::Invert(self.body(line)?),
            "rules" => Kind::Rules(Rule::ranked(self.each(line, Self::rule)?)),
            "layers" => Kind::Layers(Rule::ranked(self.each(line, Self::rule)?)),
            series => Kind::Series {
                goes_on: series.ends_with("sequence"),
                is_random: series.starts_with("random"),
                children: self.each(line, Self::node)?,
            },
        })
    }

    fn rule(&mut self, line: &'a Line<'a>) -> Result<Rule<A, F>, BuildError> {
        let mut words = Arguments::of(line);
        if words.accept("priority") {
            let priority = whole(&mut words, Arguments::integer)?;
            Ok(Rule::new(self.body(line)?).with_priority(priority))
        } else if words.accept("otherwise") {
            words.finish()?;
            Ok(Rule::otherwise(self.body(line)?))
        } else {
            Ok(Rule::new(self.node(line)?))
        }
    }

    fn option(&mut self, line: &'a Line<'a>) -> Result<(Score<F>, Node<A, F>), BuildError> {
        let mut words = Arguments::of(line);
        words.expect("option")?;
        Ok((whole(&mut words, |words| self.vocabulary.read_score(words))?, self.body(line)?))
    }

    fn reference(&mut self, line: &'a Line<'a>, words: &mut Arguments<'a>) -> Result<Node<A, F>, BuildError> {
        let name = words.name()?;
        let node = match (self.definitions.get(name), self.vocabulary.node(name)) {
            (Some(definition), _) => self.definition(name, definition, &line.place)?,
            (None, Some(node)) => Node::at(line.place.clone(), Kind::Named(name.into(), node.clone())),
            (None, None) => return Err(words.error(self.why_not_a_node(name))),
        };
        finish_leaf(line, words)?;
        Ok(node)
    }

    fn why_not_a_node(&self, name: &str) -> String {
        if let Some((_, place)) = OUT_OF_PLACE.iter().find(|(words, _)| words.contains(&name)) {
            format!("`{name}` belongs {place}")
        } else if name == "if" {
            "for `if`, write `when` to check on every tick, or `check` as a step of a sequence to check once".to_owned()
        } else if self.vocabulary.describe(name).is_some() {
            format!("`{name}` is a fact, and not something to do; put `check` or `when` before it")
        } else {
            let out_of_place = OUT_OF_PLACE.iter().flat_map(|(words, _)| words.iter().copied());
            let own = self.vocabulary.names().chain(self.definitions.keys().copied());
            let known = own.chain(KEYWORDS).chain(out_of_place);
            format!("`{name}` is no action, behaviour or keyword{}", suggest(name, known))
        }
    }
}

/// Reads something that must be all that is left of a line.
fn whole<'a, T>(
    words: &mut Arguments<'a>,
    read: impl FnOnce(&mut Arguments<'a>) -> Result<T, BuildError>,
) -> Result<T, BuildError> {
    let value = read(words)?;
    words.finish()?;
    Ok(value)
}

/// Checks that nothing follows on a line, or under it.
pub(super) fn finish_leaf(line: &Line<'_>, words: &Arguments<'_>) -> Result<(), BuildError> {
    words.finish()?;
    match line.children.first() {
        Some(child) => Err(child.place.error(format!("nothing can be indented under `{}`", line.tokens[0]))),
        None => Ok(()),
    }
}

/// How many branches of a `parallel` must succeed, unless all must.
fn read_needed(words: &mut Arguments<'_>) -> Result<Option<usize>, BuildError> {
    if words.is_empty() || words.accept("all") {
        return Ok(None);
    }
    Ok(Some(if words.accept("any") { 1 } else { words.integer()? }))
}

fn read_times(words: &mut Arguments<'_>) -> Result<Option<u32>, BuildError> {
    if words.is_empty() || words.accept("forever") {
        return Ok(None);
    }
    let times = words.integer()?;
    words.accept("times");
    Ok(Some(times))
}

fn read_commitment(words: &mut Arguments<'_>) -> Result<Commitment, BuildError> {
    let mut commitment = Commitment::default();
    while !words.is_empty() {
        if words.accept("margin") {
            commitment.margin = words.number()?;
        } else if words.accept("hold") {
            commitment.hold = words.duration()?;
        } else {
            return Err(words.expected("`margin` or `hold`"));
        }
    }
    Ok(commitment)
}
