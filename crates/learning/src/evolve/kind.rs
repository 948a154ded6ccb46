//! The kinds of node that a program is made of.

use std::ops::RangeInclusive;

use throng_math::Rng;

use super::tuning::{check_range, nudged, within};
use crate::LearnError;
use crate::error::check_count;

pub(super) const MAX_CONSTANTS: usize = 3;
const MAX_CHILDREN: usize = 8;
const MAX_DECIMALS: usize = 6;
/// Where a constant or a child goes in a kind's text.
pub(super) const BLANK: &str = "{}";

/// A kind of node: its type, the types of its children, the ranges of its constants, and how it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub(super) gives: String,
    pub(super) text: String,
    pub(super) children: Vec<String>,
    pub(super) constants: Vec<Constant>,
}

impl Kind {
    /// A kind that can stand wherever the type `gives` is wanted. Types are names of your choice.
    ///
    /// When a tree is printed, each `{}` in `text` is filled by the next constant, and then by the next child. Children
    /// that are left over go on lines of their own, indented. So `"when {}"`, with a condition and a node for children,
    /// prints as a behaviour file has it.
    pub fn new(gives: &str, text: &str) -> Self {
        Self { gives: gives.to_owned(), text: text.to_owned(), children: Vec::new(), constants: Vec::new() }
    }

    /// Sets the types of its children, of which it may have 8.
    #[must_use]
    pub fn with_children(self, types: &[&str]) -> Self {
        Self { children: types.iter().map(|&name| name.to_owned()).collect(), ..self }
    }

    /// Adds a number that evolves, within a range in `-1e9..=1e9` and with `0..=6` decimal places. A kind may have 3,
    /// and each needs a `{}` in its text.
    #[must_use]
    pub fn with_constant(mut self, range: RangeInclusive<f32>, decimals: usize) -> Self {
        self.constants.push(Constant { range, decimals });
        self
    }

    pub(super) fn check(&self) -> Result<(), LearnError> {
        check_count("the number of a kind's children", self.children.len(), 0..=MAX_CHILDREN)?;
        check_count("the number of a kind's constants", self.constants.len(), 0..=MAX_CONSTANTS)?;
        for constant in &self.constants {
            check_range(&constant.range)?;
            check_count("the number of decimal places", constant.decimals, 0..=MAX_DECIMALS)?;
        }
        let (text, constants, children) = (&self.text, self.constants.len(), self.children.len());
        if (constants..=constants + children).contains(&text.matches(BLANK).count()) {
            return Ok(());
        }
        Err(LearnError::Inconsistent(format!(
            "`{text}` needs a {BLANK} for each of its {constants} constants, and may have {children} more"
        )))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Constant {
    pub(super) range: RangeInclusive<f32>,
    pub(super) decimals: usize,
}

impl Constant {
    pub(super) fn random(&self, rng: &mut Rng) -> f32 {
        // Without the margin, rounding would make the ends half as likely as the rest.
        let margin = 0.5 / self.steps_in_one() as f32;
        self.rounded(rng.range(self.range.start() - margin..self.range.end() + margin))
    }

    /// A value near this one, or any value if its steps are so coarse that the nudge is lost.
    pub(super) fn mutated(&self, value: f32, size: f32, rng: &mut Rng) -> f32 {
        let near = self.rounded(nudged(&self.range, value, size, rng));
        if near == value { self.random(rng) } else { near }
    }

    fn rounded(&self, value: f32) -> f32 {
        // Adding zero keeps "-0" out of the text.
        within(&self.range, ((f64::from(value) * self.steps_in_one()).round() / self.steps_in_one()) as f32) + 0.0
    }

    fn steps_in_one(&self) -> f64 {
        10_u32.pow(self.decimals as u32).into()
    }
}
