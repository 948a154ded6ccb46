use throng_learning::{Intent, PlayerModel, PlayerModelSettings};
use throng_math::Rng;

use crate::assert_near;

fn unfading(traits: usize) -> PlayerModel {
    PlayerModel::new(traits, PlayerModelSettings::default().with_half_life(f32::INFINITY)).unwrap()
}

#[test]
fn an_estimate_is_the_beta_distribution_of_the_counts() {
    let mut model = unfading(2);
    for (seen, value) in [1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0].into_iter().enumerate() {
        assert_eq!(model.estimate(0).is_some(), seen >= 3);
        model.observe(0, value).unwrap();
    }
    // Beta(7, 3) has mean 7/10 and variance 21/1100; the uniform distribution has variance 1/12.
    let estimate = model.estimate(0).unwrap();
    assert_near(estimate.value, 0.7, 1e-6);
    assert_near(estimate.deviation, (21.0_f64 / 1100.0).sqrt(), 1e-6);
    assert_near(estimate.confidence, 1.0 - (12.0_f64 * 21.0 / 1100.0).sqrt(), 1e-6);
    assert_eq!((model.estimate(1), model.estimate(2), model.weakest()), (None, None, Some(0)));
}

#[test]
fn the_truth_is_within_two_deviations_nineteen_times_in_twenty() {
    let (mut model, mut rng) = (unfading(2000), Rng::new(1));
    let covered = (0..2000).filter(|&index| {
        let truth = rng.unit();
        (0..30).for_each(|_| model.observe(index, rng.chance(truth).into()).unwrap());
        let estimate = model.estimate(index).unwrap();
        (estimate.value - truth).abs() < 2.0 * estimate.deviation
    });
    assert_near(covered.count() as f32 / 2000.0, 0.955, 0.015);
}

#[test]
fn an_old_observation_counts_for_half_after_a_half_life() {
    let mut model = PlayerModel::new(1, PlayerModelSettings::default()).unwrap();
    (0..500).chain(0..20).enumerate().for_each(|(step, _)| model.observe(0, f32::from(step >= 500)).unwrap());
    assert_near(model.estimate(0).unwrap().value, 0.5, 1e-4);
}

#[test]
fn a_player_fails_more_when_exploited_and_less_when_spared() {
    let skills = [0.6, 0.2, 0.9, 0.65];
    let success_rate = |intent| {
        let (mut model, mut rng) = (PlayerModel::new(4, PlayerModelSettings::default()).unwrap(), Rng::new(2));
        let successes = (0..600).filter(|_| {
            let index = model.challenge(intent, &mut rng);
            let has_succeeded = rng.chance(skills[index]);
            model.observe(index, has_succeeded.into()).unwrap();
            has_succeeded
        });
        (successes.count() as f32 / 600.0, model.weakest())
    };
    let (exploited, weakest) = success_rate(Intent::Exploit);
    assert_near(exploited, 0.2, 0.06);
    assert_eq!(weakest, Some(1));
    assert_near(success_rate(Intent::Spare).0, 0.9, 0.06);
}

#[test]
fn bad_observations_are_refused() {
    let mut model = unfading(2);
    assert!([(0, f32::NAN), (0, 1.1), (2, 0.5)].iter().all(|&(index, value)| model.observe(index, value).is_err()));
    assert_eq!(model, unfading(2));
    assert!(PlayerModel::new(0, PlayerModelSettings::default()).is_err());
}
