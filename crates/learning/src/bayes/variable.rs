//! A variable as it is described, and its table as it is learned.

use super::factor::Weight;
use crate::LearnError;
use crate::error::{check_count, check_index, check_number, check_numbers};

const MAX_STATES: usize = 256;
const MAX_PARENTS: usize = 19;
/// How far from 1 a given row may sum.
const ROW_TOLERANCE: f32 = 1e-3;

/// One variable of a [`BayesNet`](super::BayesNet).
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub(super) name: String,
    pub(super) states: usize,
    pub(super) parents: Vec<usize>,
    pub(super) given: Option<Vec<f32>>,
    pub(super) trust: Option<f32>,
}

impl Variable {
    /// A variable with `2..=256` states, numbered from 0, whose table is to be learned.
    pub fn new(name: &str, states: usize) -> Self {
        Self { name: name.to_owned(), states, parents: Vec::new(), given: None, trust: None }
    }

    /// Sets the variables that it depends on, by their places in the network.
    #[must_use]
    pub fn with_parents(self, parents: &[usize]) -> Self {
        Self { parents: parents.to_vec(), ..self }
    }

    /// Gives its table: a row for each combination of its parents' states, with the last parent changing fastest. A row
    /// has the probability of each of its own states, and sums to 1.
    #[must_use]
    pub fn with_table(self, table: &[f32]) -> Self {
        Self { given: Some(table.to_vec()), ..self }
    }

    /// Sets how many cases each row counts for before any is observed, from 0 up to infinity. Unless this is called, a
    /// given table never changes, and one that is learned starts with a case of each state (Laplace's rule).
    #[must_use]
    pub fn with_trust(self, cases: f32) -> Self {
        Self { trust: Some(cases), ..self }
    }

    pub(super) fn check(&self, variables: usize) -> Result<(), LearnError> {
        check_count("the number of a variable's states", self.states, 2..=MAX_STATES)?;
        check_count("the number of a variable's parents", self.parents.len(), 0..=MAX_PARENTS)?;
        check_number("the trust in a table", self.trust.unwrap_or(0.0), 0.0..=f32::INFINITY)?;
        for (place, parent) in self.parents.iter().enumerate() {
            check_index("a parent", *parent, variables)?;
            if self.parents[..place].contains(parent) {
                return Err(self.problem(format_args!("has variable {parent} as a parent twice")));
            }
        }
        Ok(())
    }

    pub(super) fn table_size(&self, all: &[Self]) -> usize {
        self.parents.iter().fold(self.states, |size, &parent| size.saturating_mul(all[parent].states))
    }

    fn problem(&self, problem: std::fmt::Arguments<'_>) -> LearnError {
        LearnError::Inconsistent(format!("`{}` {problem}", self.name))
    }
}

/// A checked variable, and how often each entry of its table has been seen.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    pub(super) variable: Variable,
    pub(super) counts: Vec<u32>,
}

impl Table {
    pub(super) fn new(variable: Variable, size: usize) -> Result<Self, LearnError> {
        if let Some(given) = &variable.given {
            if given.len() != size {
                return Err(variable.problem(format_args!("needs a table of {size} entries, not {}", given.len())));
            }
            check_numbers("a probability", given, 0.0..=1.0)?;
            let mut sums = given.chunks(variable.states).map(|row| row.iter().sum::<f32>()).enumerate();
            if let Some((row, sum)) = sums.find(|(_, sum)| (sum - 1.0).abs() > ROW_TOLERANCE) {
                return Err(variable.problem(format_args!("has a table whose row {row} sums to {sum}, not to 1")));
            }
        }
        Ok(Self { variable, counts: vec![0; size] })
    }

    pub(super) fn count(&mut self, entry: usize) {
        self.counts[entry] = self.counts[entry].saturating_add(1);
    }

    /// The probabilities as they now stand: the means of a Dirichlet distribution for each row.
    pub(super) fn weights(&self) -> Vec<Weight> {
        let Variable { states, given, trust, .. } = &self.variable;
        let trust = f64::from(trust.unwrap_or(if given.is_some() { f32::INFINITY } else { *states as f32 }));
        let mut weights = Vec::with_capacity(self.counts.len());
        for (row, counts) in self.counts.chunks(*states).enumerate() {
            let first = |state: usize| given.as_ref().map_or(1.0, |given| f64::from(given[row * states + state]));
            let first_sum: f64 = (0..*states).map(first).sum();
            let cases: f64 = counts.iter().copied().map(f64::from).sum();
            for (state, &count) in counts.iter().enumerate() {
                let prior = first(state) / first_sum;
                let is_prior = cases == 0.0 || trust.is_infinite();
                let all = if is_prior { prior } else { (prior * trust + f64::from(count)) / (trust + cases) };
                weights.push(Weight { all, supported: if given.is_some() || cases > 0.0 { all } else { 0.0 } });
            }
        }
        weights
    }
}
