use throng_math::setters;

use crate::LearnError;
use crate::error::{check_count, check_number};

const MAX_POPULATION: usize = 1 << 16;
/// The most genes or nodes in a whole population.
const MAX_PARTS: usize = 1 << 22;

/// How a population is bred.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EvolutionSettings {
    /// How many members there are, in `2..=65_536`. Together they may have 2²² genes or nodes.
    pub population: usize,
    /// How many of the fittest pass to the next generation unchanged; fewer than the population.
    pub elite: usize,
    /// A parent is the fittest of this many members drawn at random, in `1..=64`. More converges sooner, and explores
    /// less.
    pub tournament: usize,
    /// The chance that a child has two parents and not one, in `0..=1`.
    pub crossover: f32,
    /// The chance that a child is mutated, in `0..=1`.
    pub mutation: f32,
    /// The standard deviation of a number's mutation, as a share of its range, in `0..=1`.
    pub mutation_size: f32,
    /// Decides the first generation, all breeding, and the random numbers that fitness is given.
    pub seed: u64,
}

impl Default for EvolutionSettings {
    fn default() -> Self {
        Self { population: 64, elite: 2, tournament: 3, crossover: 0.8, mutation: 0.5, mutation_size: 0.1, seed: 0 }
    }
}

impl EvolutionSettings {
    setters! {
        with_population: population: usize,
        with_elite: elite: usize,
        with_tournament: tournament: usize,
        with_crossover: crossover: f32,
        with_mutation: mutation: f32,
        with_mutation_size: mutation_size: f32,
        with_seed: seed: u64,
    }

    /// `parts` is the most genes or nodes that a member has.
    pub(super) fn check(&self, parts: usize) -> Result<(), LearnError> {
        check_count("the population", self.population, 2..=MAX_POPULATION.min(MAX_PARTS / parts))?;
        check_count("the elite", self.elite, 0..=self.population - 1)?;
        check_count("the size of a tournament", self.tournament, 1..=64)?;
        check_number("the chance of crossover", self.crossover, 0.0..=1.0)?;
        check_number("the chance of mutation", self.mutation, 0.0..=1.0)?;
        check_number("the size of a mutation", self.mutation_size, 0.0..=1.0)
    }
}
