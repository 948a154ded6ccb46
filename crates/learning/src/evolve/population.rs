//! What both kinds of evolution share: judging, tournaments and the elite.

use throng_jobs::Jobs;
use throng_math::Rng;

use super::EvolutionSettings;
use crate::error::check_finite;
use crate::{LearnError, draws};

/// How a generation did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// How many generations have been judged, this one included.
    pub number: u64,
    /// The fitness of its best member.
    pub best: f32,
    /// The mean fitness of its members.
    pub mean: f32,
}

/// What differs between the kinds of evolution. A member is a list of parts: genes or nodes.
pub(super) trait Species: Sync {
    type Part: Clone + Sync;

    fn random(&self, rng: &mut Rng) -> Vec<Self::Part>;
    fn cross(&self, mother: &[Self::Part], father: &[Self::Part], rng: &mut Rng) -> Vec<Self::Part>;
    fn mutate(&self, member: &mut Vec<Self::Part>, size: f32, rng: &mut Rng);
    /// What each part takes from a member's fitness when members are ranked.
    fn part_cost(&self) -> f32;
}

pub(super) type Fitness<'a, Part> = &'a (dyn Fn(&[Part], &mut Rng) -> f32 + Sync);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Population<Part> {
    pub(super) settings: EvolutionSettings,
    /// Those that are to be judged next.
    pub(super) members: Vec<Vec<Part>>,
    pub(super) judged: u64,
    /// The first in rank of the last generation that was judged.
    pub(super) best: Option<(Vec<Part>, f32)>,
}

impl<Part: Clone + Sync> Population<Part> {
    pub(super) fn new(species: &impl Species<Part = Part>, settings: &EvolutionSettings) -> Self {
        let mut rng = Rng::new(settings.seed);
        let members = (0..settings.population).map(|_| species.random(&mut rng)).collect();
        Self { settings: *settings, members, judged: 0, best: None }
    }

    pub(super) fn advance(
        &mut self,
        species: &impl Species<Part = Part>,
        jobs: &Jobs,
        fitness: Fitness<'_, Part>,
    ) -> Result<Generation, LearnError> {
        // Each generation has two streams of its own, so a stored population needs no generator's state.
        let number = self.judged.saturating_add(1);
        let [trial, mut rng] = [0, 1].map(|stream| Rng::stream(self.settings.seed, number << 1 | stream));
        let scores = jobs.map(&self.members, |member| fitness(member, &mut trial.clone()));
        scores.iter().try_for_each(|&score| check_finite("a fitness", score))?;

        let size = |index: usize| self.members[index].len();
        // Adding zero makes -0 the equal of 0.
        let merit = |index: usize| scores[index] - species.part_cost() * size(index) as f32 + 0.0;
        let mut ranked: Vec<usize> = (0..scores.len()).collect();
        ranked.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)).then(size(a).cmp(&size(b))));

        let best = scores[ranked[0]];
        let mean = (scores.iter().copied().map(f64::from).sum::<f64>() / scores.len() as f64) as f32;
        self.best = Some((self.members[ranked[0]].clone(), best));
        self.members = self.breed(species, &ranked, &mut rng);
        self.judged = number;
        Ok(Generation { number, best, mean })
    }

    fn breed(&self, species: &impl Species<Part = Part>, ranked: &[usize], rng: &mut Rng) -> Vec<Vec<Part>> {
        let EvolutionSettings { population, elite, tournament, crossover, mutation, mutation_size, .. } = self.settings;
        let parent = |rng: &mut Rng| {
            let rank = (0..tournament).map(|_| draws::index(rng, population)).min().unwrap_or(0);
            &self.members[ranked[rank]]
        };
        let children = (elite..population).map(|_| {
            let mother = parent(rng);
            let mut child =
                if rng.chance(crossover) { species.cross(mother, parent(rng), rng) } else { mother.clone() };
            if rng.chance(mutation) {
                species.mutate(&mut child, mutation_size, rng);
            }
            child
        });
        ranked[..elite].iter().map(|&index| self.members[index].clone()).chain(children).collect()
    }
}
