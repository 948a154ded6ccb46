use throng_learning::LearnError;
use throng_learning::bayes::{BayesNet, Variable};
use throng_math::Rng;

use crate::assert_near;

/// A variable of two states, with the chance of state 1 for each row.
fn flag(name: &str, parents: &[usize], chances: &[f32]) -> Variable {
    let table: Vec<f32> = chances.iter().flat_map(|&chance| [1.0 - chance, chance]).collect();
    Variable::new(name, 2).with_parents(parents).with_table(&table)
}

/// Pearl's network, with the numbers of Russell and Norvig.
fn alarm() -> BayesNet {
    let variables = vec![
        flag("burglary", &[], &[0.001]),
        flag("earthquake", &[], &[0.002]),
        flag("alarm", &[0, 1], &[0.001, 0.29, 0.94, 0.95]),
        flag("john calls", &[2], &[0.05, 0.9]),
        flag("mary calls", &[2], &[0.01, 0.7]),
    ];
    BayesNet::new(variables).unwrap()
}

fn belief(network: &BayesNet, query: usize, evidence: &[(usize, usize)]) -> Vec<f32> {
    network.infer(query, evidence).unwrap().unwrap().probabilities
}

/// A network as plain lists. Parents come later in them, so that the order given is not one that could be sampled.
struct Plain {
    states: Vec<usize>,
    parents: Vec<Vec<usize>>,
    tables: Vec<Vec<f32>>,
}

impl Plain {
    fn random(count: usize, rng: &mut Rng) -> Self {
        let states: Vec<usize> = (0..count).map(|_| 2 + rng.below(2) as usize).collect();
        let (mut parents, mut tables) = (Vec::new(), Vec::new());
        for index in 0..count {
            let mut chosen: Vec<usize> = (index + 1..count).filter(|_| rng.chance(0.4)).take(3).collect();
            let turn = rng.below(chosen.len() as u32) as usize;
            chosen.rotate_left(turn);
            let rows = (0..chosen.iter().map(|&parent| states[parent]).product()).flat_map(|_: usize| {
                let mut row: Vec<f32> = (0..states[index]).map(|_| rng.range(0.05..1.0)).collect();
                row[0] *= f32::from(rng.chance(0.8));
                let sum: f32 = row.iter().sum();
                row.into_iter().map(move |weight| weight / sum)
            });
            tables.push(rows.collect());
            parents.push(chosen);
        }
        Self { states, parents, tables }
    }

    fn network(&self, has_tables: bool) -> BayesNet {
        let variables = (0..self.states.len()).map(|index| {
            let variable = Variable::new("", self.states[index]).with_parents(&self.parents[index]);
            if has_tables { variable.with_table(&self.tables[index]) } else { variable }
        });
        BayesNet::new(variables.collect()).unwrap()
    }

    fn row(&self, index: usize, case: &[usize]) -> &[f32] {
        let row = self.parents[index].iter().fold(0, |row, &parent| row * self.states[parent] + case[parent]);
        &self.tables[index][row * self.states[index]..][..self.states[index]]
    }

    /// The joint probability of each state of the query and the evidence, by a walk over every case.
    fn enumerate(&self, query: usize, evidence: &[(usize, usize)]) -> Vec<f64> {
        let (mut sums, mut case) = (vec![0.0; self.states[query]], self.states.clone());
        for mut number in 0..self.states.iter().product() {
            for (state, states) in case.iter_mut().zip(&self.states) {
                (*state, number) = (number % states, number / states);
            }
            if evidence.iter().all(|&(index, state)| case[index] == state) {
                let chances = (0..case.len()).map(|index| f64::from(self.row(index, &case)[case[index]]));
                sums[case[query]] += chances.product::<f64>();
            }
        }
        sums
    }

    fn sample(&self, rng: &mut Rng) -> Vec<Option<usize>> {
        let mut case = vec![0; self.states.len()];
        for index in (0..case.len()).rev() {
            let (row, draw) = (self.row(index, &case), rng.unit());
            case[index] = (1..row.len()).filter(|&state| row[..state].iter().sum::<f32>() <= draw).count();
        }
        case.into_iter().map(|state| rng.chance(0.9).then_some(state)).collect()
    }
}

#[test]
fn a_burglary_has_the_published_probability_when_both_call() {
    let network = alarm();
    assert_near(belief(&network, network.find("burglary").unwrap(), &[(3, 1), (4, 1)])[1], 0.284, 5e-4);
}

#[test]
fn inference_matches_enumeration_on_random_networks() {
    let (mut rng, mut impossible) = (Rng::new(1), 0);
    for round in 0..400 {
        let count = 1 + round % 8;
        let plain = Plain::random(count, &mut rng);
        let mut evidence: Vec<_> = (0..count).map(|index| (index, rng.below(2) as usize)).collect();
        evidence.retain(|_| rng.chance(0.35));
        let query = rng.below(count as u32) as usize;

        let (expected, network) = (plain.enumerate(query, &evidence), plain.network(true));
        let total: f64 = expected.iter().sum();
        if total == 0.0 {
            assert_eq!(network.infer(query, &evidence), Err(LearnError::ImpossibleEvidence));
            impossible += 1;
            continue;
        }
        let found = belief(&network, query, &evidence);
        assert_eq!(found.len(), expected.len());
        found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected / total, 1e-5));
    }
    assert!((5..100).contains(&impossible), "{impossible}");
}

#[test]
fn tables_learned_from_cases_with_gaps_approach_those_that_made_them() {
    let mut rng = Rng::new(2);
    let plain = Plain::random(6, &mut rng);
    let mut network = plain.network(false);
    (0..20_000).for_each(|_| network.observe(&plain.sample(&mut rng)).unwrap());
    for query in 1..6 {
        let expected = plain.enumerate(query, &[(0, 1)]);
        assert_near(belief(&network, query, &[(0, 1)])[1], expected[1] / expected.iter().sum::<f64>(), 0.02);
    }
}

#[test]
fn counts_are_weighed_against_the_trust_in_a_table() {
    let given = flag("", &[], &[0.5]);
    let plain = Variable::new("", 2);
    let variables = vec![given.clone(), given.with_trust(12.0), plain.clone(), plain.with_trust(0.0)];
    let mut network = BayesNet::new(variables).unwrap();
    [1, 1, 0, 1].into_iter().for_each(|state| network.observe(&[Some(state); 4]).unwrap());
    for (query, expected) in [0.5, 9.0 / 16.0, 4.0 / 6.0, 0.75].into_iter().enumerate() {
        assert_near(belief(&network, query, &[])[1], expected, 1e-6);
    }
}

#[test]
fn it_does_not_answer_from_rows_that_it_has_never_seen() {
    let variables = vec![flag("night", &[], &[0.2]), Variable::new("ambush", 2).with_parents(&[0])];
    let mut network = BayesNet::new(variables).unwrap();
    assert_eq!(network.infer(1, &[]), Ok(None));
    network.observe(&[Some(0), Some(1)]).unwrap();
    assert_eq!(network.infer(1, &[(0, 1)]), Ok(None));
    assert_near(network.infer(1, &[(0, 0)]).unwrap().unwrap().support, 1.0, 1e-6);
    assert_near(network.infer(1, &[]).unwrap().unwrap().support, 0.8, 1e-6);
}

#[test]
fn much_unlikely_evidence_does_not_underflow() {
    let signs = (1..=201).map(|index| flag("", &[0], if index % 2 == 0 { &[3e-4, 1e-4] } else { &[1e-4, 3e-4] }));
    let network = BayesNet::new([flag("cause", &[], &[0.5])].into_iter().chain(signs).collect()).unwrap();
    let evidence: Vec<_> = (1..=201).map(|index| (index, 1)).collect();
    assert_near(belief(&network, 0, &evidence)[1], 0.75, 1e-4);
}

#[test]
fn a_cycle_is_refused_by_the_name_of_a_variable_on_it() {
    let variable = |name, parent| Variable::new(name, 2).with_parents(&[parent]);
    let looped = BayesNet::new(vec![variable("tail", 1), variable("hen", 2), variable("egg", 1)]);
    assert_eq!(looped, Err(LearnError::Cycle("hen".to_owned())));
    assert_eq!(BayesNet::new(vec![variable("self", 0)]), Err(LearnError::Cycle("self".to_owned())));
}

#[test]
fn a_network_too_tangled_for_exact_inference_is_refused_when_it_is_made() {
    let grid = |side: usize| {
        let cell = |index: usize| {
            let parents = [index.checked_sub(side), (!index.is_multiple_of(side)).then(|| index - 1)];
            Variable::new("", 4).with_parents(&parents.into_iter().flatten().collect::<Vec<_>>())
        };
        BayesNet::new((0..side * side).map(cell).collect())
    };
    assert!(grid(5).is_ok());
    assert!(grid(16).unwrap_err().to_string().contains("inference"));
}

#[test]
fn bad_tables_cases_and_evidence_are_refused() {
    let with_table = |table: &[f32]| BayesNet::new(vec![Variable::new("rain", 2).with_table(table)]);
    assert_eq!(
        with_table(&[0.5, 0.25]).unwrap_err().to_string(),
        "`rain` has a table whose row 0 sums to 0.75, not to 1"
    );
    assert!([&[f32::NAN, 1.0][..], &[-0.5, 1.5], &[1.0], &[]].iter().all(|table| with_table(table).is_err()));
    assert!(BayesNet::new(Vec::new()).is_err() && BayesNet::new(vec![flag("", &[1], &[0.5, 0.5])]).is_err());

    let mut network = alarm();
    assert!([&[None; 5][..], &[Some(2); 5], &[Some(0); 4]].iter().all(|case| network.observe(case).is_err()));
    assert!(network.infer(5, &[]).is_err() && network.infer(0, &[(1, 2)]).is_err());
    assert_eq!(network.infer(0, &[(1, 0), (1, 1)]), Err(LearnError::ImpossibleEvidence));
}
