//! Decision trees, learned from discrete and continuous features, pruned, and printed as rules.
//!
//! Name each [`Feature`] and class, gather [`Examples`], and [`learn`](DecisionTree::learn) a [`DecisionTree`].

mod examples;
mod grow;
mod record;
mod rules;

pub use examples::{Examples, Feature};

use throng_math::setters;

use self::examples::Schema;
use crate::LearnError;
use crate::error::{check_count, check_number};

const MAX_DEPTH: usize = 32;

/// How large a [`DecisionTree`] grows, and when it answers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeSettings {
    /// The most questions on the way to an answer, in `0..=32`.
    pub max_depth: usize,
    /// The fewest examples that an answer may rest on, in `1..=1_000_000`.
    pub min_examples: usize,
    /// How hard it is pruned, in `0..=100`. At 1, a branch stays if it saves more bits in stating the examples' classes
    /// than it takes to state the branch. At 0, every branch that tells anything stays.
    pub pruning: f32,
    /// The share of a leaf's examples that must agree for it to answer, in `0..=1`.
    pub min_agreement: f32,
}

impl Default for TreeSettings {
    fn default() -> Self {
        Self { max_depth: 12, min_examples: 2, pruning: 1.0, min_agreement: 0.6 }
    }
}

impl TreeSettings {
    setters! {
        with_max_depth: max_depth: usize,
        with_min_examples: min_examples: usize,
        with_pruning: pruning: f32,
        with_min_agreement: min_agreement: f32,
    }

    fn check(&self) -> Result<(), LearnError> {
        check_count("the greatest depth", self.max_depth, 0..=MAX_DEPTH)?;
        check_count("the fewest examples", self.min_examples, 1..=1_000_000)?;
        check_number("the pruning", self.pruning, 0.0..=100.0)?;
        check_number("the least agreement", self.min_agreement, 0.0..=1.0)
    }
}

/// A [`DecisionTree`]'s answer, and what it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The class, by its place in the list.
    pub class: usize,
    /// How many of the examples were like this one.
    pub examples: usize,
    /// How many of those had this class.
    pub agreeing: usize,
}

/// Whether a continuous feature is below a value, or a discrete one equals it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Question {
    feature: usize,
    value: f32,
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Leaf(Verdict),
    /// The branch for yes, and the one for no.
    Fork(Question, Box<[Node; 2]>),
}

/// Sorts cases into classes by a few questions. Printed, it is a list of rules, one to a line.
#[derive(Clone, Debug, PartialEq)]
pub struct DecisionTree {
    schema: Schema,
    settings: TreeSettings,
    root: Node,
}

impl DecisionTree {
    /// Grows a tree by information gain, and prunes it by description length.
    ///
    /// Each level of depth costs a sort of the examples for each feature.
    pub fn learn(examples: &Examples, settings: &TreeSettings) -> Result<Self, LearnError> {
        settings.check()?;
        if examples.is_empty() {
            return Err(LearnError::Empty("examples"));
        }
        Ok(Self { schema: examples.schema.clone(), settings: *settings, root: grow::tree(examples, settings) })
    }

    /// The class of a case with a value for each feature; `None` if the examples like it were too few, or disagreed.
    pub fn classify(&self, values: &[f32]) -> Result<Option<Verdict>, LearnError> {
        self.schema.check_values(values)?;
        let mut node = &self.root;
        loop {
            match node {
                Node::Leaf(verdict) => return Ok(self.trusts(verdict).then_some(*verdict)),
                Node::Fork(question, branches) => {
                    node = &branches[usize::from(!self.schema.says_yes(*question, values))];
                }
            }
        }
    }

    fn trusts(&self, verdict: &Verdict) -> bool {
        verdict.examples >= self.settings.min_examples
            && verdict.agreeing as f32 / verdict.examples as f32 >= self.settings.min_agreement
    }
}
