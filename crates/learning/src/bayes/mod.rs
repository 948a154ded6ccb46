//! Discrete Bayesian networks, with exact inference, and tables that are given or learned from counts.
//!
//! List each [`Variable`] with its parents, make a [`BayesNet`] of them, and [`infer`](BayesNet::infer).

mod elimination;
mod factor;
mod record;
mod variable;

pub use variable::Variable;

use self::factor::Factor;
use self::variable::Table;
use crate::LearnError;
use crate::error::{check_count, check_index, check_length};

const MAX_VARIABLES: usize = 256;
/// The most entries in all tables together.
const MAX_ENTRIES: usize = 1 << 20;
/// With less support than this, an answer is mostly a guess.
const MIN_SUPPORT: f64 = 0.5;

/// What a [`BayesNet`] believes of one variable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Belief {
    /// The probability of each state. They sum to 1.
    pub probabilities: Vec<f32>,
    /// How much of the answer rests only on rows of tables that were given or have been observed, in `0.5..=1`.
    pub support: f32,
}

/// Variables that depend on each other without a cycle. They are known by their places in the list, from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct BayesNet {
    tables: Vec<Table>,
    /// The order in which variables are summed out.
    order: Vec<usize>,
}

impl BayesNet {
    /// Checks `1..=256` variables, which may come in any order.
    ///
    /// The cost of exact inference depends on how tangled the network is. It is worked out here, and a network is
    /// refused if its tables have more than 2²⁰ entries, or if an inference might form more than 2²².
    pub fn new(variables: Vec<Variable>) -> Result<Self, LearnError> {
        check_count("the number of variables", variables.len(), 1..=MAX_VARIABLES)?;
        variables.iter().try_for_each(|variable| variable.check(variables.len()))?;
        if let Some(index) = (0..variables.len()).find(|&index| is_own_ancestor(&variables, index)) {
            return Err(LearnError::Cycle(variables[index].name.clone()));
        }
        let sizes: Vec<usize> = variables.iter().map(|variable| variable.table_size(&variables)).collect();
        let entries = sizes.iter().fold(0_usize, |sum, &size| sum.saturating_add(size));
        check_count("the number of entries in the tables", entries, 0..=MAX_ENTRIES)?;
        let order = elimination::order(&variables)?;
        let tables = variables.into_iter().zip(sizes).map(|(variable, size)| Table::new(variable, size));
        Ok(Self { tables: tables.collect::<Result<_, _>>()?, order })
    }

    /// The place of the first variable with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.tables.iter().position(|table| table.variable.name == name)
    }

    /// Counts one case: the state of each variable, or `None` where it wasn't seen. A table learns from a case in which
    /// its variable and all its parents were seen.
    pub fn observe(&mut self, case: &[Option<usize>]) -> Result<(), LearnError> {
        check_length("states in the case", case.len(), self.tables.len())?;
        for (table, state) in self.tables.iter().zip(case) {
            check_index("an observed state", state.unwrap_or(0), table.variable.states)?;
        }
        if case.iter().all(Option::is_none) {
            return Err(LearnError::Empty("observed states"));
        }
        for index in 0..self.tables.len() {
            let entry =
                self.family(index).try_fold(0, |entry, member| Some(entry * self.states(member) + case[member]?));
            if let Some(entry) = entry {
                self.tables[index].count(entry);
            }
        }
        Ok(())
    }

    /// The exact probabilities of a variable's states, given pairs of a variable and the state that it is in.
    ///
    /// `None` if more than half of the answer would rest on rows that were neither given nor observed. Evidence of
    /// probability zero is an error.
    pub fn infer(&self, query: usize, evidence: &[(usize, usize)]) -> Result<Option<Belief>, LearnError> {
        check_index("the variable asked about", query, self.tables.len())?;
        let mut known = vec![None; self.tables.len()];
        for &(variable, state) in evidence {
            check_index("a variable of the evidence", variable, self.tables.len())?;
            check_index("a state of the evidence", state, self.states(variable))?;
            if known[variable].replace(state).is_some_and(|other| other != state) {
                return Err(LearnError::ImpossibleEvidence);
            }
        }
        // What is neither asked about nor seen, nor an ancestor of such, sums to 1.
        let seen = (0..known.len()).filter(|&index| known[index].is_some());
        let matters = ancestry(known.len(), seen.chain([query]).collect(), &|index| &self.tables[index].variable);
        let factors = (0..known.len()).filter(|&index| matters[index]).map(|index| self.factor(index, &known));
        let weights = elimination::sum_out(factors.collect(), &self.order, query).into_weights();

        let total: f64 = weights.iter().map(|weight| weight.all).sum();
        if total == 0.0 {
            return Err(LearnError::ImpossibleEvidence);
        }
        let support = weights.iter().map(|weight| weight.supported).sum::<f64>() / total;
        let probabilities = match known[query] {
            Some(seen) => (0..self.states(query)).map(|state| f32::from(state == seen)).collect(),
            None => weights.iter().map(|weight| (weight.all / total) as f32).collect(),
        };
        Ok((support >= MIN_SUPPORT).then_some(Belief { probabilities, support: support as f32 }))
    }

    fn states(&self, index: usize) -> usize {
        self.tables[index].variable.states
    }

    /// A variable's parents, and then itself: the axes of its table.
    fn family(&self, index: usize) -> impl Iterator<Item = usize> {
        self.tables[index].variable.parents.iter().copied().chain([index])
    }

    fn factor(&self, index: usize, known: &[Option<usize>]) -> Factor {
        let axes: Vec<_> = self.family(index).map(|member| (member, self.states(member))).collect();
        Factor::of_table(&axes, &self.tables[index].weights(), known)
    }
}

/// Marks these variables and all their ancestors.
fn ancestry<'a>(count: usize, mut open: Vec<usize>, variable: &dyn Fn(usize) -> &'a Variable) -> Vec<bool> {
    let mut marked = vec![false; count];
    while let Some(index) = open.pop() {
        if !std::mem::replace(&mut marked[index], true) {
            open.extend(&variable(index).parents);
        }
    }
    marked
}

fn is_own_ancestor(variables: &[Variable], index: usize) -> bool {
    ancestry(variables.len(), variables[index].parents.clone(), &|other| &variables[other])[index]
}
