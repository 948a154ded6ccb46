use std::f32::consts::TAU;
use std::sync::Mutex;

use throng_jobs::Jobs;
use throng_learning::evolve::{EvolutionSettings, Tuning};
use throng_math::{Rng, scalar};

use crate::assert_near;

/// Rastrigin's function, upside down and moved: a peak at every whole number, and the highest, 0, at 1, 2 and 3.
fn hills(genes: &[f32], _: &mut Rng) -> f32 {
    let offsets = genes.iter().zip([1.0, 2.0, 3.0]).map(|(gene, peak)| gene - peak);
    -offsets.map(|x| x * x + 10.0 - 10.0 * scalar::cos(TAU * x)).sum::<f32>()
}

fn in_the_hills(settings: &EvolutionSettings) -> Tuning {
    Tuning::new(&[-5.0..=5.0, -5.0..=5.0, -5.0..=5.0], *settings).unwrap()
}

#[test]
fn the_highest_of_a_thousand_peaks_is_found_and_never_lost() {
    for seed in 0..5 {
        let mut tuning = in_the_hills(&EvolutionSettings::default().with_seed(seed));
        assert_eq!(tuning.best(), None);
        let generations: Vec<_> = (0..100).map(|_| tuning.advance(&Jobs::serial(), hills).unwrap()).collect();
        assert!(generations.is_sorted_by_key(|generation| generation.best));
        assert!(generations.iter().zip(1..).all(|(it, number)| it.number == number && it.mean <= it.best));
        let (genes, _) = tuning.best().unwrap();
        genes.iter().zip([1.0, 2.0, 3.0]).for_each(|(&gene, peak)| assert_near(gene, peak, 0.02));
    }
}

#[test]
fn genes_stay_in_their_ranges_when_fitness_lies_beyond() {
    let mut tuning = Tuning::new(&[2.0..=3.0, -1.0..=-1.0], EvolutionSettings::default()).unwrap();
    (0..20).for_each(|_| _ = tuning.advance(&Jobs::serial(), |genes, _| genes[0] + genes[1]).unwrap());
    assert_eq!(tuning.best(), Some((&[3.0, -1.0][..], 2.0)));
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let [one, four, other] = [(1, 7), (4, 7), (1, 8)].map(|(threads, seed)| {
        let (mut tuning, jobs) =
            (in_the_hills(&EvolutionSettings::default().with_seed(seed)), Jobs::new(threads).unwrap());
        (0..10)
            .for_each(|_| _ = tuning.advance(&jobs, |genes, rng| hills(genes, rng) + genes[0] * rng.unit()).unwrap());
        tuning
    });
    assert!(one == four && one.best() != other.best());
}

#[test]
fn a_generation_shares_one_trial_and_the_next_has_another() {
    let (mut tuning, draws) = (in_the_hills(&EvolutionSettings::default()), Mutex::new(Vec::new()));
    let note = |_: &[f32], rng: &mut Rng| {
        draws.lock().unwrap().push(rng.next_u32());
        0.0
    };
    (0..3).for_each(|_| _ = tuning.advance(&Jobs::serial(), note).unwrap());
    assert!(draws.into_inner().unwrap().chunk_by(|a, b| a == b).map(<[_]>::len).eq([64; 3]));
}

#[test]
fn adopted_genes_are_judged() {
    let mut tuning = in_the_hills(&EvolutionSettings::default());
    tuning.adopt(&[1.0, 2.0, 3.0]).unwrap();
    tuning.adopt(&[0.0; 3]).unwrap();
    assert_eq!(tuning.advance(&Jobs::serial(), hills).unwrap().best, 0.0);
    assert!(tuning.adopt(&[6.0, 0.0, 0.0]).is_err() && tuning.adopt(&[0.0]).is_err());
}

#[test]
fn a_fitness_of_nan_is_an_error_that_changes_nothing() {
    let settings = EvolutionSettings::default();
    let mut tuning = in_the_hills(&settings);
    assert!(tuning.advance(&Jobs::serial(), |genes, _| genes[0].sqrt()).is_err());
    assert_eq!(tuning, in_the_hills(&settings));
    assert!([&[][..], &[1.0..=0.0], &[0.0..=f32::NAN]].iter().all(|ranges| Tuning::new(ranges, settings).is_err()));
    assert!(Tuning::new(&[0.0..=1.0], settings.with_elite(64)).is_err());
}
