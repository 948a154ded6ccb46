use throng_learning::{NGram, NGramSettings};
use throng_math::Rng;

use crate::assert_near;

fn after(actions: &[usize], settings: &NGramSettings) -> NGram {
    let mut predictor = NGram::new(3, *settings).unwrap();
    actions.iter().for_each(|&action| predictor.observe(action).unwrap());
    predictor
}

/// How often each action has followed the last `length`, found by reading the whole record.
fn followers(record: &[usize], length: usize, half_life: f64) -> [f64; 3] {
    let mut weights = [0.0; 3];
    for at in (length..record.len()).filter(|&at| record.ends_with(&record[at - length..at])) {
        weights[record[at]] += libm::pow(0.5, (record.len() - 1 - at) as f64 / half_life);
    }
    weights
}

#[test]
fn predictions_match_a_search_of_the_whole_record() {
    let mut histories_used = [0; 5];
    for (seed, half_life, smoothing) in [(1, f32::INFINITY, 0.0), (2, 25.0, 0.0), (3, 60.0, 2.0)] {
        let settings = NGramSettings::default().with_history(4).with_half_life(half_life).with_smoothing(smoothing);
        let (mut predictor, mut record, mut rng) = (after(&[], &settings), Vec::new(), Rng::new(seed));
        for _ in 0..300 {
            let action = rng.below(3).min(rng.below(3)) as usize;
            predictor.observe(action).unwrap();
            record.push(action);

            let tallies = (0..=4).map(|length| followers(&record, length, half_life.into()));
            let believed: Vec<_> = tallies.filter(|tally| tally.iter().sum::<f64>() >= 1.5).collect();
            let found = predictor.predict();
            assert_eq!(found.as_ref().map(|found| found.history), believed.len().checked_sub(1));
            let Some(found) = found else { continue };
            histories_used[found.history] += 1;
            for action in 0..3 {
                let blend = |shorter: f64, tally: &[f64; 3]| {
                    (tally[action] + f64::from(smoothing) * shorter)
                        / (tally.iter().sum::<f64>() + f64::from(smoothing))
                };
                assert_near(found.probabilities()[action], believed.iter().fold(1.0 / 3.0, blend), 1e-4);
                assert!(found.probabilities()[action] <= found.probabilities()[found.action]);
            }
        }
    }
    assert!(histories_used.iter().all(|&count| count > 0), "{histories_used:?}");
}

#[test]
fn a_fading_memory_relearns_and_a_perfect_one_does_not() {
    let record = [[0, 0, 1].repeat(200), [0, 0, 2].repeat(15), vec![0, 0]].concat();
    let next =
        |half_life| after(&record, &NGramSettings::default().with_half_life(half_life).with_history(2)).predict();
    assert_eq!(next(30.0).unwrap().action, 2);
    assert_eq!(next(f32::INFINITY).unwrap().action, 1);
}

#[test]
fn nothing_is_learned_across_a_break() {
    let mut predictor = after(&[], &NGramSettings::default());
    for _ in 0..10 {
        predictor.break_sequence();
        [0, 1].into_iter().for_each(|action| predictor.observe(action).unwrap());
    }
    assert_eq!(predictor.predict().unwrap().history, 0);
}

#[test]
fn samples_follow_the_probabilities() {
    let settings = NGramSettings::default().with_history(0).with_smoothing(0.0).with_half_life(f32::INFINITY);
    let (prediction, mut rng) = (after(&[2, 0, 2, 2], &settings).predict().unwrap(), Rng::new(1));
    let mut counts = [0.0; 3];
    (0..4000).for_each(|_| counts[prediction.sample(&mut rng)] += 1.0);
    assert_near(counts[0], 1000.0, 90.0);
    assert_eq!(counts[1], 0.0);
}

#[test]
fn observing_and_predicting_allocate_nothing() {
    let mut predictor = after(&[0, 1], &NGramSettings::default());
    let allocations = allocation_counter::measure(|| {
        (0..100).for_each(|step| predictor.observe(step % 3).unwrap());
        assert_eq!(predictor.predict().unwrap().action, 1);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn bad_actions_settings_and_sizes_are_refused() {
    let settings = NGramSettings::default();
    assert_eq!(after(&[], &settings).observe(3).unwrap_err().to_string(), "the action is 3, but must be from 0 to 2");
    assert!(NGram::new(1, settings).is_err());
    assert!(NGram::new(3, settings.with_half_life(f32::NAN)).is_err());
    assert!(NGram::new(64, settings.with_history(12)).is_err());
}
