//! A genetic algorithm over numbers within ranges.

use std::ops::RangeInclusive;

use throng_jobs::Jobs;
use throng_math::Rng;

use super::population::{Fitness, Population, Species};
use super::{EvolutionSettings, Generation};
use crate::error::{check_count, check_length, check_number};
use crate::{LearnError, draws};

const MAX_GENES: usize = 1 << 16;
/// The greatest magnitude of a gene or a constant.
const LIMIT: f32 = 1e9;
/// How far beyond either parent a child's gene may lie, as a share of their difference: the α of BLX-α.
const OVERSHOOT: f32 = 0.5;

/// Evolves a list of numbers, such as the weights of a flock's rules or of a neural network.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub(super) ranges: Ranges,
    pub(super) population: Population<f32>,
}

impl Tuning {
    /// A random population with a gene for each of `1..=65_536` ranges, whose ends are in `-1e9..=1e9`.
    pub fn new(ranges: &[RangeInclusive<f32>], settings: EvolutionSettings) -> Result<Self, LearnError> {
        let ranges = Ranges::new(ranges.to_vec())?;
        settings.check(ranges.0.len())?;
        Ok(Self { population: Population::new(&ranges, &settings), ranges })
    }

    /// Puts genes of yours, such as those that the game has now, into the next generation in place of its last member.
    pub fn adopt(&mut self, genes: &[f32]) -> Result<(), LearnError> {
        self.ranges.check(genes)?;
        self.population.members.pop();
        self.population.members.insert(0, genes.to_vec());
        Ok(())
    }

    /// Judges every member, and breeds the next generation. A greater fitness is better, and it must be finite.
    ///
    /// All members of a generation are given the same random numbers, so that they face the same trial. The next
    /// generation is given others, so that none gets by on knowing one trial.
    pub fn advance(
        &mut self,
        jobs: &Jobs,
        fitness: impl Fn(&[f32], &mut Rng) -> f32 + Sync,
    ) -> Result<Generation, LearnError> {
        self.judge(jobs, &fitness)
    }

    /// Not generic, so that it is compiled once.
    fn judge(&mut self, jobs: &Jobs, fitness: Fitness<'_, f32>) -> Result<Generation, LearnError> {
        self.population.advance(&self.ranges, jobs, fitness)
    }

    /// The best member of the last generation that was judged, and its fitness; `None` before any was.
    pub fn best(&self) -> Option<(&[f32], f32)> {
        self.population.best.as_ref().map(|(genes, fitness)| (&genes[..], *fitness))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ranges(pub(super) Vec<RangeInclusive<f32>>);

impl Ranges {
    pub(super) fn new(ranges: Vec<RangeInclusive<f32>>) -> Result<Self, LearnError> {
        check_count("the number of genes", ranges.len(), 1..=MAX_GENES)?;
        ranges.iter().try_for_each(check_range)?;
        Ok(Self(ranges))
    }

    pub(super) fn check(&self, genes: &[f32]) -> Result<(), LearnError> {
        check_length("genes", genes.len(), self.0.len())?;
        genes.iter().zip(&self.0).try_for_each(|(&gene, range)| check_number("a gene", gene, range.clone()))
    }
}

impl Species for Ranges {
    type Part = f32;

    fn random(&self, rng: &mut Rng) -> Vec<f32> {
        self.0.iter().map(|range| within(range, rng.range(*range.start()..*range.end()))).collect()
    }

    fn cross(&self, mother: &[f32], father: &[f32], rng: &mut Rng) -> Vec<f32> {
        let blend = |(range, (a, b))| within(range, a + (b - a) * rng.range(-OVERSHOOT..1.0 + OVERSHOOT));
        self.0.iter().zip(mother.iter().copied().zip(father.iter().copied())).map(blend).collect()
    }

    /// Moves one gene, and each of the others with a chance of one in their number.
    fn mutate(&self, genes: &mut Vec<f32>, size: f32, rng: &mut Rng) {
        let (certain, chance) = (draws::index(rng, genes.len()), 1.0 / genes.len() as f32);
        for (index, (gene, range)) in genes.iter_mut().zip(&self.0).enumerate() {
            if index == certain || rng.chance(chance) {
                *gene = nudged(range, *gene, size, rng);
            }
        }
    }

    fn part_cost(&self) -> f32 {
        0.0
    }
}

pub(super) fn check_range(range: &RangeInclusive<f32>) -> Result<(), LearnError> {
    check_number("the start of a range", *range.start(), -LIMIT..=LIMIT)?;
    check_number("the end of a range", *range.end(), *range.start()..=LIMIT)
}

pub(super) fn within(range: &RangeInclusive<f32>, value: f32) -> f32 {
    value.clamp(*range.start(), *range.end())
}

pub(super) fn nudged(range: &RangeInclusive<f32>, value: f32, size: f32, rng: &mut Rng) -> f32 {
    within(range, value + draws::normal(rng) * size * (range.end() - range.start()))
}
