//! Genetic programming.

use throng_jobs::Jobs;
use throng_math::Rng;

use super::branch::Node;
use super::population::Population;
use super::{Branch, EvolutionSettings, Generation, Grammar};
use crate::LearnError;

/// Evolves typed trees, such as behaviour trees or formulas. You say what a tree means, by walking or printing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Programs {
    pub(super) grammar: Grammar,
    pub(super) population: Population<Node>,
}

impl Programs {
    /// A population of random trees, small and large.
    pub fn new(grammar: Grammar, settings: EvolutionSettings) -> Result<Self, LearnError> {
        settings.check(grammar.limits.max_nodes)?;
        Ok(Self { population: Population::new(&grammar, &settings), grammar })
    }

    /// Judges every tree, and breeds the next generation, as [`Tuning::advance`](super::Tuning::advance) does.
    pub fn advance(
        &mut self,
        jobs: &Jobs,
        fitness: impl Fn(Branch<'_>, &mut Rng) -> f32 + Sync,
    ) -> Result<Generation, LearnError> {
        self.judge(jobs, &fitness)
    }

    /// Not generic, so that it is compiled once.
    fn judge(
        &mut self,
        jobs: &Jobs,
        fitness: &(dyn Fn(Branch<'_>, &mut Rng) -> f32 + Sync),
    ) -> Result<Generation, LearnError> {
        let grammar = &self.grammar;
        self.population.advance(grammar, jobs, &|nodes, rng| fitness(Branch { grammar, nodes }, rng))
    }

    /// The first in rank of the last generation that was judged, and its fitness; `None` before any was.
    pub fn best(&self) -> Option<(Branch<'_>, f32)> {
        self.population.best.as_ref().map(|(nodes, fitness)| (Branch { grammar: &self.grammar, nodes }, *fitness))
    }
}
