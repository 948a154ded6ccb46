use std::fmt::{self, Debug};

use throng_math::setters;

use super::Named;
use crate::{Agent, Place};

/// How much an agent wants one option of a [choice](crate::Node::choose): a weight, times some facts.
#[derive(Clone, Debug)]
pub struct Score<F> {
    pub(crate) place: Place,
    pub(crate) weight: f32,
    pub(crate) factors: Vec<Factor<F>>,
}

/// A fact, and the values of it that count as 0 and as 1, if it is not to count as it is.
type Factor<F> = (Named<F>, Option<[f32; 2]>);

impl<F: Debug> Score<F> {
    /// Multiplies it by a fact, or by 0 if the fact is negative. A yes-or-no fact switches the option on and off.
    #[must_use]
    pub fn times(mut self, fact: F) -> Self {
        self.factors.push((Named::by_debug(fact), None));
        self
    }

    /// Multiplies it by a ramp, which rises from 0 where a fact is `from` to 1 where it is `to`, and is level beyond.
    #[must_use]
    pub fn times_ramp(mut self, fact: F, from: f32, to: f32) -> Self {
        self.factors.push((Named::by_debug(fact), Some([from, to])));
        self
    }
}

impl<F> Score<F> {
    /// A constant score.
    #[track_caller]
    pub fn new(weight: f32) -> Self {
        Self { place: Place::of_caller(), weight, factors: Vec::new() }
    }

    /// Its value now, which is 0 if a fact is NaN.
    pub(crate) fn value(&self, agent: &impl Agent<Fact = F>) -> f32 {
        self.factors.iter().fold(self.weight, |score, (fact, ramp)| {
            let value = agent.sense(&fact.value);
            let factor = ramp.map_or(value, |[from, to]| ((value - from) / (to - from)).clamp(0.0, 1.0));
            if factor > 0.0 && score > 0.0 { score * factor } else { 0.0 }
        })
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if !(0.0..f32::INFINITY).contains(&self.weight) {
            return Err(format!("the weight is {}, but must be finite and not negative", self.weight));
        }
        let is_bad = |[from, to]: [f32; 2]| !(to - from).is_normal();
        match self.factors.iter().find(|(_, ramp)| ramp.is_some_and(is_bad)) {
            Some((fact, _)) => Err(format!("the ramp of `{}` needs two different, finite ends", fact.name)),
            None => Ok(()),
        }
    }
}

impl<F> fmt::Display for Score<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.weight)?;
        self.factors.iter().try_for_each(|(fact, ramp)| match ramp {
            Some([from, to]) => write!(formatter, " * {} from {from} to {to}", fact.name),
            None => write!(formatter, " * {}", fact.name),
        })
    }
}

/// How firmly a [choice](crate::Node::choose) keeps to its running option, so that an agent doesn't flip-flop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Commitment {
    /// The share by which another option must outscore the running one, to take over. 0.2 by default.
    pub margin: f32,
    /// Seconds for which a new option is kept whatever the others score, unless its own falls to 0. None by default.
    pub hold: f32,
}

impl Default for Commitment {
    fn default() -> Self {
        Self { margin: 0.2, hold: 0.0 }
    }
}

impl Commitment {
    setters! {
        with_margin: margin: f32,
        with_hold: hold: f32,
    }
}
