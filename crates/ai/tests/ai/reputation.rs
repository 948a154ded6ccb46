use std::collections::BTreeMap;

use throng_ai::AiError;
use throng_ai::reputation::{Reputation, ReputationSettings};
use throng_math::Rng;
use throng_store::StateHasher;

const THIEF: u64 = u64::MAX;
/// Added to an agent's number, it gives the next agent in the same slot.
const REBORN: u64 = 1 << 32;

fn town() -> Reputation {
    Reputation::new(ReputationSettings::default()).unwrap()
}

fn hash(town: &Reputation) -> u64 {
    let mut hasher = StateHasher::new();
    town.hash_into(&mut hasher);
    hasher.finish()
}

fn gossip(town: &mut Reputation, agents: u32, talks: u32, rng: &mut Rng) {
    for _ in 0..talks {
        town.talk(rng.below(agents).into(), rng.below(agents).into()).unwrap();
    }
}

#[test]
fn an_opinion_weakens_with_each_mouth_between_it_and_a_witness() {
    let (mut town, mut rng) = (town(), Rng::new(1));
    let friends: Vec<_> = (0..70).map(|_| [rng.below(60) as usize, rng.below(60) as usize]).collect();
    town.record(THIEF, -2.0, [(0, 1.0), (1, 1.0)]).unwrap();
    let mut mouths = [99; 60];
    mouths[..2].fill(0);
    for _ in 0..60 {
        for [speaker, listener] in friends.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            town.talk(speaker as u64, listener as u64).unwrap();
            mouths[listener] = mouths[listener].min(mouths[speaker] + 1);
        }
    }
    assert!((0..=5).all(|count| mouths.contains(&count)), "{mouths:?}");
    for (agent, mouths) in (0..).zip(mouths) {
        let expected = [-2.0, -1.2, -0.72, -0.432, -0.259].get(mouths).unwrap_or(&0.0);
        assert!((town.opinion(agent, THIEF) - expected).abs() < 0.015, "{mouths}: {}", town.opinion(agent, THIEF));
        assert_eq!(town.opinion(agent, 7), 0.0);
    }
}

#[test]
fn two_deeds_add_up_and_one_heard_twice_does_not() {
    let mut town = town();
    let theft = town.record(THIEF, -1.0, [(0, 1.0), (1, 1.0), (1, 0.5)]).unwrap();
    let murder = town.record(THIEF, -5.0, [(0, 1.0)]).unwrap();
    assert_eq!([0, 0, 0, 1].map(|speaker| town.talk(speaker, 2).unwrap()), [Some(murder), Some(theft), None, None]);
    assert_eq!(town.talk(2, 1), Ok(Some(murder)));
    assert_eq!((town.talk(2, 0), town.opinion(0, THIEF), town.certainty(1, theft)), (Ok(None), -6.0, 1.0));
    assert!((town.opinion(2, THIEF) + 3.6).abs() < 1e-5);

    assert_eq!((town.witness(2, theft, 1.0), town.knowers(theft)), (Ok(true), 3));
    town.advance(7200.0).unwrap();
    assert!((town.opinion(2, THIEF) + 1.0).abs() < 1e-5);
}

#[test]
fn with_no_surviving_witness_nothing_spreads() {
    let informed = |silenced: &[u64]| {
        let mut town = town();
        let murder = town.record(THIEF, -5.0, [(3, 1.0), (4, 1.0)]).unwrap();
        silenced.iter().for_each(|&witness| town.forget(witness));
        // It takes the room of a deed that nobody knows of.
        town.record(9, 1.0, [(5, 1.0)]).unwrap();
        gossip(&mut town, 50, 5000, &mut Rng::new(2));
        let informed = (0..50).filter(|&agent| town.opinion(agent, THIEF) < 0.0).count();
        assert_eq!((town.knowers(murder) as usize, town.witness(0, murder, 1.0)), (informed, Ok(informed > 0)));
        informed
    };
    assert_eq!([informed(&[3]), informed(&[3, 4])], [50, 0]);
}

#[test]
fn a_mind_keeps_the_eight_deeds_that_weigh_most() {
    let (mut town, mut rng) = (town(), Rng::new(3));
    let mut weights = BTreeMap::new();
    for doer in 0..200 {
        let worth = rng.range(-1.0..1.0);
        town.record(doer, worth, [(0, 1.0)]).unwrap();
        weights.insert(doer, worth);
        town.advance(36.0).unwrap();
        weights.values_mut().for_each(|weight| *weight *= throng_math::scalar::pow(0.5, 0.01));
    }
    let mut ranked: Vec<_> = weights.into_iter().collect();
    ranked.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    for (rank, (doer, weight)) in ranked.into_iter().enumerate() {
        assert!((town.opinion(0, doer) - if rank < 8 { weight } else { 0.0 }).abs() < 1e-4, "{rank}");
    }
}

#[test]
fn a_new_agent_inherits_nothing_from_its_slot() {
    let mut town = town();
    let theft = town.record(THIEF, -1.0, [(0, 1.0)]).unwrap();
    assert_eq!((town.opinion(REBORN, THIEF), town.talk(REBORN, 1)), (0.0, Ok(None)));
    assert_eq!((town.talk(0, REBORN), town.knowers(theft)), (Ok(None), 0));
    assert_eq!(town.talk(1, 0), Err(AiError::NoSuchAgent(0)));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut town = town();
    let empty = hash(&town);
    town.record(THIEF, -1.0, [(0, 1.0)]).unwrap();
    let before = hash(&town);
    assert!(town.record(THIEF, f32::NAN, [(1, 1.0)]).is_err() && town.advance(-1.0).is_err());
    assert!(town.record(THIEF, 1.0, [(1, 1.0), (2, 1.5)]).is_err());
    assert!(matches!(town.talk(0, u32::MAX.into()), Err(AiError::AgentSlot { .. })));
    assert!(hash(&town) == before && before != empty);
    assert!(Reputation::new(ReputationSettings::default().with_hearsay(1.5)).is_err());
}

#[test]
fn memory_is_bounded_however_much_happens() {
    let (mut town, mut rng) = (town(), Rng::new(4));
    let mut live = |town: &mut Reputation| {
        for _ in 0..3000 {
            town.record(THIEF, rng.range(-1.0..1.0), [(rng.below(100).into(), 1.0)]).unwrap();
            town.advance(10.0).unwrap();
            gossip(town, 100, 5, &mut rng);
        }
    };
    town.record(THIEF, 1.0, [(99_999, 1.0)]).unwrap();
    live(&mut town);
    assert_eq!(allocation_counter::measure(|| live(&mut town)).count_total, 0);
    assert!(allocation_counter::measure(|| drop(town.clone())).bytes_total < 37 * 100_000);
}
