use std::fmt::{self, Debug};
use std::ops::Not;

use super::Named;
use crate::Agent;
use crate::jumps::Jumps;

/// A question about an agent's facts: tests joined by `and`, `or` and `!`.
///
/// Facts are sensed from left to right, until the answer is known. One that is NaN fails every test.
#[derive(Clone, Debug)]
pub struct Condition<F> {
    tests: Vec<Test<F>>,
    text: String,
    /// Whether `or` is the outermost operator of the text, or `and`, or neither.
    joint: Option<Joint>,
}

#[derive(Clone, Debug)]
struct Test<F> {
    fact: Named<F>,
    /// The test is passed from `low` to `high`, both included.
    low: f32,
    high: f32,
    jumps: Jumps,
    is_flag: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Joint {
    And,
    Or,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

impl<F: Debug> Condition<F> {
    /// Holds when a yes-or-no fact is yes: more than 0.
    pub fn is(fact: F) -> Self {
        Self::flag(Named::by_debug(fact))
    }

    /// Holds when a fact is less than a number.
    pub fn below(fact: F, number: f32) -> Self {
        Self::compare(Named::by_debug(fact), Comparison::Below, number)
    }

    /// Holds when a fact is more than a number.
    pub fn above(fact: F, number: f32) -> Self {
        Self::compare(Named::by_debug(fact), Comparison::Above, number)
    }

    /// Holds when a fact is exactly a number, as a count can be.
    pub fn equals(fact: F, number: f32) -> Self {
        Self::compare(Named::by_debug(fact), Comparison::Equal, number)
    }
}

impl<F> Condition<F> {
    /// Holds when both do.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        self.join(Joint::And, other)
    }

    /// Holds when either does.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        self.join(Joint::Or, other)
    }

    pub(crate) fn flag(fact: Named<F>) -> Self {
        let text = fact.name.to_string();
        let test = Test { fact, low: f32::MIN_POSITIVE, high: f32::INFINITY, jumps: Jumps::OUT, is_flag: true };
        Self { tests: vec![test], text, joint: None }
    }

    pub(crate) fn compare(fact: Named<F>, comparison: Comparison, number: f32) -> Self {
        let (sign, low, high) = match comparison {
            Comparison::Below => ("<", f32::NEG_INFINITY, number.next_down()),
            Comparison::AtMost => ("<=", f32::NEG_INFINITY, number),
            Comparison::Equal => ("==", number, number),
            Comparison::AtLeast => (">=", number, f32::INFINITY),
            Comparison::Above => (">", number.next_up(), f32::INFINITY),
        };
        let text = format!("{} {sign} {number}", fact.name);
        Self { tests: vec![Test { fact, low, high, jumps: Jumps::OUT, is_flag: false }], text, joint: None }
    }

    fn join(mut self, joint: Joint, mut other: Self) -> Self {
        let second = self.tests.len();
        self.tests.iter_mut().for_each(|test| test.jumps.chain(joint == Joint::And, second));
        other.tests.iter_mut().for_each(|test| test.jumps.shift(second));
        let text = match joint {
            Joint::And => format!("{} and {}", self.text_within(Some(joint)), other.text_within(Some(joint))),
            Joint::Or => format!("{self} or {other}"),
        };
        self.tests.append(&mut other.tests);
        Self { tests: self.tests, text, joint: Some(joint) }
    }

    /// The text, in brackets unless it is a single test or has the same joint as what it becomes part of.
    fn text_within(&self, joint: Option<Joint>) -> String {
        if self.joint.is_none() || self.joint == joint { self.text.clone() } else { format!("({self})") }
    }

    #[inline]
    pub(crate) fn holds(&self, agent: &impl Agent<Fact = F>) -> bool {
        let mut at = 0;
        while let Some(test) = self.tests.get(at) {
            let value = agent.sense(&test.fact.value);
            at = test.jumps.next((test.low <= value) & (value <= test.high));
        }
        at == Jumps::SUCCEEDED
    }

    pub(crate) fn len(&self) -> usize {
        self.tests.len()
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        match self.tests.iter().find(|test| test.low.is_nan() || test.high.is_nan()) {
            Some(test) => Err(format!("`{}` is compared with NaN", test.fact.name)),
            None => Ok(()),
        }
    }

    /// What its facts are now, in words.
    pub(crate) fn readings(&self, agent: &impl Agent<Fact = F>) -> String {
        let reading = |test: &Test<F>| match agent.sense(&test.fact.value) {
            value if test.is_flag => format!("{} is {}", test.fact.name, value >= test.low),
            value => format!("{} is {value}", test.fact.name),
        };
        let mut readings: Vec<_> = self.tests.iter().map(reading).collect();
        readings.dedup();
        readings.join(", ")
    }
}

impl<F> Not for Condition<F> {
    type Output = Self;

    fn not(mut self) -> Self {
        self.tests.iter_mut().for_each(|test| test.jumps.invert());
        Self { text: format!("not {}", self.text_within(None)), joint: None, ..self }
    }
}

impl<F> fmt::Display for Condition<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
