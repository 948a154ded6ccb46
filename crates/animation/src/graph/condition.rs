//! A test of one parameter.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::Parameter;

/// Each operator and the orderings that satisfy it, with the longer before those that they begin with.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    pub(super) parameter: Parameter,
    allowed: &'static [Ordering],
    threshold: f32,
}

impl Condition {
    pub(super) fn is_set(parameter: Parameter) -> Self {
        Self { parameter, allowed: &[Less, Greater], threshold: 0.0 }
    }

    pub(super) fn parse(text: &str, find: impl Fn(&str) -> Result<Parameter, String>) -> Result<Self, String> {
        for (operator, allowed) in OPERATORS {
            if let Some((name, number)) = text.split_once(operator) {
                let threshold = number.trim().parse().ok().filter(|number: &f32| number.is_finite());
                let threshold = threshold.ok_or_else(|| format!("\"{text}\" must end in a number"))?;
                return Ok(Self { parameter: find(name.trim())?, allowed, threshold });
            }
        }
        match text.trim().strip_prefix('!') {
            Some(name) => Ok(Self { allowed: &[Equal], ..Self::is_set(find(name.trim())?) }),
            None => find(text.trim()).map(Self::is_set),
        }
    }

    pub(super) fn holds(&self, value: f32) -> bool {
        value.partial_cmp(&self.threshold).is_some_and(|ordering| self.allowed.contains(&ordering))
    }
}
