//! The stored forms of both kinds of evolution. Each goes on after loading as if it had never stopped.

use serde::{Deserialize, Serialize};
use throng_store::Section;

use super::branch::Node;
use super::kind::Constant;
use super::population::Population;
use super::tuning::Ranges;
use super::{EvolutionSettings, Grammar, GrammarSettings, Kind, Programs, Tuning};
use crate::error::{check_finite, check_index, check_length};
use crate::{LearnError, record};

const TUNING: Section = Section::new(*b"LTUN", 1);
const PROGRAMS: Section = Section::new(*b"LPRO", 1);

#[derive(Serialize, Deserialize)]
struct PopulationRecord<Part> {
    elite: usize,
    tournament: usize,
    crossover: f32,
    mutation: f32,
    mutation_size: f32,
    seed: u64,
    judged: u64,
    best: Option<(Vec<Part>, f32)>,
    members: Vec<Vec<Part>>,
}

#[derive(Serialize, Deserialize)]
struct TuningRecord {
    ranges: Vec<[f32; 2]>,
    population: PopulationRecord<f32>,
}

#[derive(Serialize, Deserialize)]
struct KindRecord {
    gives: String,
    text: String,
    children: Vec<String>,
    /// The ends of each range, and its decimal places.
    constants: Vec<([f32; 2], usize)>,
}

/// A kind, and its constants. A tree is its nodes in preorder.
type NodeRecord = (usize, Vec<f32>);

#[derive(Serialize, Deserialize)]
struct ProgramsRecord {
    root: String,
    kinds: Vec<KindRecord>,
    max_nodes: usize,
    max_depth: usize,
    node_cost: f32,
    population: PopulationRecord<NodeRecord>,
}

impl<Stored> PopulationRecord<Stored> {
    fn of<Part>(population: &Population<Part>, store: impl Fn(&Part) -> Stored) -> Self {
        let EvolutionSettings { elite, tournament, crossover, mutation, mutation_size, seed, .. } = population.settings;
        let store = |member: &Vec<Part>| member.iter().map(&store).collect();
        let best = population.best.as_ref().map(|(member, fitness)| (store(member), *fitness));
        let (judged, members) = (population.judged, population.members.iter().map(store).collect());
        Self { elite, tournament, crossover, mutation, mutation_size, seed, judged, best, members }
    }

    /// `parts` is the most that a member may have.
    fn restore<Part>(
        self,
        parts: usize,
        restore: impl Fn(Vec<Stored>) -> Result<Vec<Part>, LearnError>,
    ) -> Result<Population<Part>, LearnError> {
        let Self { elite, tournament, crossover, mutation, mutation_size, seed, judged, best, members } = self;
        let population = members.len();
        let settings = EvolutionSettings { population, elite, tournament, crossover, mutation, mutation_size, seed };
        settings.check(parts)?;
        let best = best.map(|(member, fitness)| {
            check_finite("the stored fitness", fitness).and_then(|()| Ok((restore(member)?, fitness)))
        });
        let members = members.into_iter().map(&restore).collect::<Result<_, _>>()?;
        Ok(Population { settings, members, judged, best: best.transpose()? })
    }
}

impl Tuning {
    /// The population, with its ranges and settings, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let ranges = self.ranges.0.iter().map(|range| [*range.start(), *range.end()]).collect();
        record::write(
            TUNING,
            &TuningRecord { ranges, population: PopulationRecord::of(&self.population, |&gene| gene) },
        )
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let TuningRecord { ranges, population } = record::read(TUNING, bytes)?;
        let ranges = Ranges::new(ranges.into_iter().map(|[start, end]| start..=end).collect())?;
        let population = population.restore(ranges.0.len(), |genes| ranges.check(&genes).map(|()| genes))?;
        Ok(Self { ranges, population })
    }
}

impl Programs {
    /// The population, with its grammar and settings, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Grammar { kinds, root, limits: GrammarSettings { max_nodes, max_depth, node_cost }, .. } =
            self.grammar.clone();
        let store = |node: &Node| (node.kind, node.constants[..kinds[node.kind].constants.len()].to_vec());
        let (root, population) = (kinds[root].gives.clone(), PopulationRecord::of(&self.population, store));
        let kinds = kinds.into_iter().map(KindRecord::of).collect();
        record::write(PROGRAMS, &ProgramsRecord { root, kinds, max_nodes, max_depth, node_cost, population })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let ProgramsRecord { root, kinds, max_nodes, max_depth, node_cost, population } =
            record::read(PROGRAMS, bytes)?;
        let kinds = kinds.into_iter().map(KindRecord::restore).collect();
        let grammar = Grammar::new(&root, kinds, GrammarSettings { max_nodes, max_depth, node_cost })?;
        let population = population.restore(max_nodes, |nodes| restore_tree(&grammar, &nodes))?;
        Ok(Self { grammar, population })
    }
}

fn restore_tree(grammar: &Grammar, records: &[NodeRecord]) -> Result<Vec<Node>, LearnError> {
    let mut nodes = Vec::with_capacity(records.len());
    for (kind, values) in records {
        check_index("a node's kind", *kind, grammar.kinds.len())?;
        check_length("constants in a stored node", values.len(), grammar.kinds[*kind].constants.len())?;
        nodes.push(Node::new(*kind, std::array::from_fn(|place| values.get(place).copied().unwrap_or(0.0))));
    }
    grammar.check_tree(&nodes)?;
    grammar.measure(&mut nodes);
    Ok(nodes)
}

impl KindRecord {
    fn of(Kind { gives, text, children, constants }: Kind) -> Self {
        let constants = constants.iter().map(|it| ([*it.range.start(), *it.range.end()], it.decimals)).collect();
        Self { gives, text, children, constants }
    }

    fn restore(self) -> Kind {
        let constants =
            self.constants.iter().map(|&([start, end], decimals)| Constant { range: start..=end, decimals });
        Kind { constants: constants.collect(), gives: self.gives, text: self.text, children: self.children }
    }
}
