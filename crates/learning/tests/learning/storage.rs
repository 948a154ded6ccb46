//! Every stored format: its fixture, going on after loading, and bytes that were changed beneath the checksum.

use std::fmt::Debug;

use throng_jobs::Jobs;
use throng_learning::bayes::{BayesNet, Variable};
use throng_learning::decision::{DecisionTree, Examples, TreeSettings};
use throng_learning::evolve::{EvolutionSettings, GrammarSettings, Programs, Tuning};
use throng_learning::neural::{Network, NetworkSettings, Output};
use throng_learning::search::{GameSearch, SearchSettings};
use throng_learning::{
    Intent, LearnError, NGram, NGramSettings, PlayerModel, PlayerModelSettings, WeaknessSettings, Weaknesses,
};
use throng_math::Rng;

use crate::games::TicTacToe;
use crate::{decision, programs};

const MUTANTS: usize = 3000;
/// Where the file's length, the section's length and the record are, and how long the checksum is.
const FILE_LENGTH_AT: usize = 12;
const SECTION_LENGTH_AT: usize = 28;
const RECORD_AT: usize = 36;
const CHECKSUM: usize = 8;

/// A file with a few changes to its record, and with lengths and a checksum that are right.
fn mutant(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut record = file[RECORD_AT..file.len() - CHECKSUM].to_vec();
    for _ in 0..=rng.below(2) {
        // Sizes and settings come first, so half of the changes go there.
        let reach = if rng.chance(0.5) { record.len().min(40) } else { record.len() };
        let at = rng.below(reach as u32) as usize;
        let (replaced, with): (usize, &[u8]) = match rng.below(8) {
            0 => (1, &[]),
            1 => (0, &[rng.below(4) as u8]),
            2 => (1, &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1]),
            3 => (4, &[f32::NAN, f32::INFINITY, f32::MAX, -1.0, 0.0, 1e-45][rng.below(6) as usize].to_le_bytes()),
            4 => (1, &[record[at] ^ 1 << rng.below(8)]),
            _ => (1, &[rng.below(12) as u8]),
        };
        record = [&record[..at], with, &record[record.len().min(at + replaced)..]].concat();
    }
    let mut file = [&file[..RECORD_AT], &record].concat();
    for (at, length) in [(FILE_LENGTH_AT, file.len() + CHECKSUM), (SECTION_LENGTH_AT, record.len())] {
        file[at..at + 8].copy_from_slice(&(length as u64).to_le_bytes());
    }
    file.extend(xxhash_rust::xxh3::xxh3_64(&file).to_le_bytes());
    file
}

struct Format<T> {
    save: fn(&T) -> Vec<u8>,
    load: fn(&[u8]) -> Result<T, LearnError>,
    /// Uses the learner in every way, and teaches it more.
    exercise: fn(&mut T),
}

impl<T: Debug + PartialEq> Format<T> {
    /// The fixture was made by the same steps as `learner`, so this also shows that every CPU gives the same bits.
    fn check(&self, fixture: &[u8], mut learner: T) {
        (self.exercise)(&mut learner);
        let mut loaded = (self.load)(fixture).unwrap();
        assert_eq!(loaded, learner);
        assert_eq!((self.save)(&learner), fixture);
        [&mut loaded, &mut learner].into_iter().for_each(self.exercise);
        assert_eq!(loaded, learner);

        assert!((0..fixture.len()).all(|length| (self.load)(&fixture[..length]).is_err()));
        let (mut rng, mut accepted) = (Rng::new(1), 0);
        for _ in 0..MUTANTS {
            let (file, mut result) = (mutant(fixture, &mut rng), None);
            let allocations = allocation_counter::measure(|| result = (self.load)(&file).ok());
            assert!(allocations.bytes_max < 4 << 20);
            if let Some(mut learner) = result {
                (self.exercise)(&mut learner);
                assert_eq!((self.load)(&(self.save)(&learner)).as_ref(), Ok(&learner));
                accepted += 1;
            }
        }
        assert!((MUTANTS / 50..MUTANTS * 4 / 5).contains(&accepted), "{accepted} were accepted");
    }
}

#[test]
fn an_n_gram() {
    let exercise = |predictor: &mut NGram| {
        for action in [0, 1, 1, 0, 1, 1, 0] {
            predictor.observe(action).unwrap();
            assert!(
                predictor.predict().is_none_or(|next| (next.probabilities().iter().sum::<f32>() - 1.0).abs() < 1e-4)
            );
        }
    };
    let predictor = NGram::new(2, NGramSettings::default().with_history(2)).unwrap();
    Format { save: NGram::to_bytes, load: NGram::from_bytes, exercise }
        .check(include_bytes!("fixtures/ngram-1.bin"), predictor);
}

#[test]
fn a_player_model() {
    let exercise = |model: &mut PlayerModel| {
        let mut rng = Rng::new(1);
        (0..9).for_each(|_| model.observe(model.challenge(Intent::Exploit, &mut rng), rng.unit()).unwrap());
        assert!(model.estimate(0).is_none_or(|estimate| (0.0..=1.0).contains(&estimate.confidence)));
    };
    let format = Format { save: PlayerModel::to_bytes, load: PlayerModel::from_bytes, exercise };
    format.check(include_bytes!("fixtures/player-1.bin"), PlayerModel::new(3, PlayerModelSettings::default()).unwrap());
}

#[test]
fn weaknesses() {
    let exercise = |memory: &mut Weaknesses| {
        let mut rng = Rng::new(1);
        (0..6).for_each(|step| memory.record_failure(step % 2, memory.choose(step % 2, &[0, 1, 2], &mut rng).unwrap()));
        memory.record_success(1, 1);
    };
    let memory = Weaknesses::new(WeaknessSettings::default().with_capacity(5)).unwrap();
    let format = Format { save: Weaknesses::to_bytes, load: Weaknesses::from_bytes, exercise };
    format.check(include_bytes!("fixtures/weaknesses-1.bin"), memory);
}

#[test]
fn a_bayesian_network() {
    let exercise = |network: &mut BayesNet| {
        _ = network.observe(&[Some(1), Some(2), Some(0)]);
        let beliefs = (0..3).filter_map(|query| network.infer(query, &[(2, 0)]).ok().flatten());
        beliefs.for_each(|belief| crate::assert_near(belief.probabilities.iter().sum(), 1.0, 1e-4));
    };
    let variables = vec![
        Variable::new("a", 2).with_table(&[0.25, 0.75]).with_trust(4.0),
        Variable::new("b", 3).with_parents(&[0]),
        Variable::new("c", 2).with_parents(&[1, 0]),
    ];
    let format = Format { save: BayesNet::to_bytes, load: BayesNet::from_bytes, exercise };
    format.check(include_bytes!("fixtures/bayes-1.bin"), BayesNet::new(variables).unwrap());
}

#[test]
fn a_decision_tree() {
    let exercise = |tree: &mut DecisionTree| {
        (0..3_u8).for_each(|step| _ = tree.classify(&[0.2 * f32::from(step), 9.0, step.into(), 0.0]));
        assert!(tree.to_string().ends_with(")\n"));
    };
    let tree = DecisionTree::learn(&decision::fights(200, 0.0), &TreeSettings::default()).unwrap();
    let format = Format { save: DecisionTree::to_bytes, load: DecisionTree::from_bytes, exercise };
    format.check(include_bytes!("fixtures/tree-1.bin"), tree);
}

#[test]
fn examples() {
    let exercise = |examples: &mut Examples| {
        _ = examples.push(&[0.5, 3.0, 2.0, 0.0], 1);
        _ = DecisionTree::learn(examples, &TreeSettings::default().with_pruning(0.0)).map(|tree| tree.to_string());
    };
    let format = Format { save: Examples::to_bytes, load: Examples::from_bytes, exercise };
    format.check(include_bytes!("fixtures/examples-1.bin"), decision::fights(6, 0.5));
}

#[test]
fn a_neural_network() {
    let exercise = |network: &mut Network| {
        let (inputs, mut outputs) = ([0.5, -1.0, 0.25, 0.75, 0.0, 1.0], [0.0; 6]);
        _ = network.train(&inputs, &[1.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
        // So that the fixture pins the bits of inference too.
        if network.infer(&inputs, &mut outputs, &Jobs::serial()).is_ok() {
            _ = network.train(&outputs, &[0.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
        }
    };
    let network = Network::new(&[2, 3, 2], NetworkSettings::default().with_output(Output::Classes).with_batch(2));
    let format = Format { save: Network::to_bytes, load: Network::from_bytes, exercise };
    format.check(include_bytes!("fixtures/network-1.bin"), network.unwrap());
}

#[test]
fn a_tuning() {
    let exercise = |tuning: &mut Tuning| {
        (0..2).for_each(|_| _ = tuning.advance(&Jobs::serial(), |genes, rng| genes[0] * rng.unit()).unwrap());
    };
    let tuning = Tuning::new(&[0.0..=1.0, -9.0..=9.0], EvolutionSettings::default().with_population(5)).unwrap();
    let format = Format { save: Tuning::to_bytes, load: Tuning::from_bytes, exercise };
    format.check(include_bytes!("fixtures/tuning-1.bin"), tuning);
}

#[test]
fn programs() {
    let exercise = |programs: &mut Programs| {
        (0..2).for_each(|_| _ = programs.advance(&Jobs::serial(), |tree, _| tree.to_string().len() as f32).unwrap());
    };
    let grammar = programs::grammar(&GrammarSettings::default().with_max_nodes(12).with_max_depth(5));
    let programs = Programs::new(grammar, EvolutionSettings::default().with_population(12)).unwrap();
    let format = Format { save: Programs::to_bytes, load: Programs::from_bytes, exercise };
    format.check(include_bytes!("fixtures/programs-1.bin"), programs);
}

#[test]
fn a_game_search() {
    let exercise = |search: &mut GameSearch| {
        let decision = search.decide(&TicTacToe([0o021, 0o102]), &SearchSettings::default(), &mut Rng::new(1));
        assert_eq!(decision.unwrap().map(|decision| (decision.best, decision.value)), Some((8, 1.0)));
    };
    let format = Format { save: GameSearch::to_bytes, load: GameSearch::from_bytes, exercise };
    format.check(include_bytes!("fixtures/search-1.bin"), GameSearch::new(16).unwrap());
}

#[test]
fn one_learners_file_is_not_taken_for_anothers() {
    assert!(matches!(NGram::from_bytes(include_bytes!("fixtures/player-1.bin")), Err(LearnError::Store(_))));
}
