//! Conditions and scores.

use super::vocabulary::FactType;
use super::words::finite;
use super::{Arguments, Vocabulary};
use crate::describe::{Comparison, MAX_DEPTH};
use crate::{BuildError, Condition, Score};

/// Each sign, its comparison, and whether that is negated.
const COMPARISONS: [(&str, Comparison, bool); 7] = [
    ("<", Comparison::Below, false),
    ("<=", Comparison::AtMost, false),
    ("==", Comparison::Equal, false),
    ("=", Comparison::Equal, false),
    ("!=", Comparison::Equal, true),
    (">=", Comparison::AtLeast, false),
    (">", Comparison::Above, false),
];

impl<A, F> Vocabulary<'_, A, F> {
    /// `not` binds tighter than `and`, and `and` tighter than `or`.
    pub(super) fn read_condition(&self, words: &mut Arguments<'_>) -> Result<Condition<F>, BuildError> {
        self.read_either(words, 0)
    }

    fn read_either(&self, words: &mut Arguments<'_>, depth: usize) -> Result<Condition<F>, BuildError> {
        let mut either = self.read_both(words, depth)?;
        while words.accept("or") || words.accept("||") {
            either = either.or(self.read_both(words, depth)?);
        }
        Ok(either)
    }

    fn read_both(&self, words: &mut Arguments<'_>, depth: usize) -> Result<Condition<F>, BuildError> {
        let mut both = self.read_term(words, depth)?;
        while words.accept("and") || words.accept("&&") {
            both = both.and(self.read_term(words, depth)?);
        }
        Ok(both)
    }

    fn read_term(&self, words: &mut Arguments<'_>, depth: usize) -> Result<Condition<F>, BuildError> {
        if depth > MAX_DEPTH {
            Err(words.error(format!("this condition nests more than {MAX_DEPTH} deep")))
        } else if words.accept("not") || words.accept("!") {
            Ok(!self.read_term(words, depth + 1)?)
        } else if words.accept("(") {
            let inside = self.read_either(words, depth + 1)?;
            words.expect(")")?;
            Ok(inside)
        } else {
            self.read_test(words)
        }
    }

    fn read_test(&self, words: &mut Arguments<'_>) -> Result<Condition<F>, BuildError> {
        let (fact, fact_type) = self.read_fact(words)?;
        let name = &fact.name;
        match (fact_type, COMPARISONS.into_iter().find(|(sign, ..)| words.accept(sign))) {
            (FactType::Flag, None) => Ok(Condition::flag(fact)),
            (FactType::Flag, Some(_)) => {
                Err(words.error(format!("`{name}` is yes or no, and not a number; write `{name}` or `not {name}`")))
            }
            (FactType::Number, None) => {
                Err(words.error(format!("`{name}` is a number, and not yes or no; compare it, as in `{name} > 0`")))
            }
            (FactType::Number, Some((_, comparison, is_negated))) => {
                let test = Condition::compare(fact, comparison, words.number()?);
                Ok(if is_negated { !test } else { test })
            }
        }
    }

    /// Numbers, facts and ramps (`fact from 10 to 0`), joined by `*`.
    pub(super) fn read_score(&self, words: &mut Arguments<'_>) -> Result<Score<F>, BuildError> {
        let mut score = Score { place: words.place.clone(), weight: 1.0, factors: Vec::new() };
        loop {
            if words.peek().and_then(finite).is_some() {
                score.weight *= words.number()?;
            } else {
                let (fact, _) = self.read_fact(words)?;
                score.factors.push((fact, words.accept("from").then(|| read_ramp(words)).transpose()?));
            }
            if !words.accept("*") {
                return Ok(score);
            }
        }
    }
}

fn read_ramp(words: &mut Arguments<'_>) -> Result<[f32; 2], BuildError> {
    let from = words.number()?;
    words.expect("to")?;
    Ok([from, words.number()?])
}
