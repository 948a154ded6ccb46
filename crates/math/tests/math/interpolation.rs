//! The table in [`Interpolation`]'s documentation, a column to a test.

use throng_math::rotation::Interpolation::{self, ExponentialMap, Lerp, LogQuaternion, Nlerp, Slerp};
use throng_math::{Rng, UnitQuaternion};

use crate::{apart, random_rotation, turn};

type Ends = (UnitQuaternion<f32>, UnitQuaternion<f32>);

const METHODS: [Interpolation; 5] = [Lerp, Nlerp, Slerp, ExponentialMap, LogQuaternion];

fn random_ends() -> Vec<Ends> {
    let mut rng = Rng::new(1);
    (0..50).map(|_| (random_rotation(&mut rng), random_rotation(&mut rng))).collect()
}

fn ends_about_one_axis() -> Vec<Ends> {
    [(10.0, 100.0), (150.0, 210.0), (350.0, 20.0), (-90.0, 60.0)].map(|(a, b)| (turn(1, a), turn(1, b))).to_vec()
}

/// The angles of a hundred equal steps of the parameter.
fn steps(method: Interpolation, (from, to): Ends) -> Vec<f32> {
    let at = |step: u8| method.between(from, to, f32::from(step) / 100.0);
    (0..100).map(|step| apart(at(step), at(step + 1))).collect()
}

/// The greatest speed over the least.
fn unevenness(method: Interpolation, ends: Ends) -> f32 {
    let steps = steps(method, ends);
    steps.iter().copied().fold(0.0, f32::max) / steps.iter().copied().fold(f32::MAX, f32::min)
}

fn those(have_it: impl Fn(Interpolation) -> bool) -> Vec<Interpolation> {
    METHODS.into_iter().filter(|&method| have_it(method)).collect()
}

#[test]
fn every_method_joins_its_ends() {
    for (method, (from, to)) in METHODS.into_iter().cycle().zip(random_ends()) {
        assert!(apart(method.between(from, to, 0.0), from) < 2e-6 && apart(method.between(from, to, 1.0), to) < 2e-6);
        assert!(apart(method.between(from, from, 0.3), from) < 2e-6);
    }
}

#[test]
fn which_take_the_shortest_path() {
    let is_direct = |method, ends: Ends| steps(method, ends).iter().sum::<f32>() < apart(ends.0, ends.1) + 1e-3;
    let always = |all: Vec<Ends>| those(|method| all.iter().all(|&ends| is_direct(method, ends)));
    assert_eq!(always(random_ends()), [Nlerp, Slerp]);
    assert_eq!(always(ends_about_one_axis()), [Nlerp, Slerp, LogQuaternion]);
    assert!(random_ends().into_iter().all(|(from, to)| is_direct(Lerp, (from, to)) == (from.dot(&to) > 0.0)));
}

#[test]
fn which_keep_a_constant_speed() {
    let always = |all: Vec<Ends>| those(|method| all.iter().all(|&ends| unevenness(method, ends) < 1.001));
    assert_eq!(always(random_ends()), [Slerp]);
    assert_eq!(always(ends_about_one_axis()), [Slerp, ExponentialMap, LogQuaternion]);

    let across = (turn(0, 60.0), turn(1, 60.0));
    assert!(unevenness(ExponentialMap, across) < 1.02 && unevenness(LogQuaternion, across) < 1.02);
    for (degrees, stated) in [(30.0, 1.02), (90.0, 1.17)] {
        assert!((unevenness(Nlerp, (turn(0, 0.0), turn(0, degrees))) - stated).abs() < 0.005);
    }
}

#[test]
fn which_blend_in_any_order() {
    let ignores_order = |method: Interpolation| {
        let mut rng = Rng::new(2);
        (0..50).all(|_| {
            let mut rotations = [1.0, 1.0, 0.5, 0.2].map(|weight| (random_rotation(&mut rng), weight));
            let first = method.blend(&rotations).unwrap();
            rotations.rotate_left(1);
            apart(method.blend(&rotations).unwrap(), first) < 1e-4
        })
    };
    assert_eq!(those(ignores_order), [Lerp, Nlerp, ExponentialMap, LogQuaternion]);
}

#[test]
fn slerp_and_nlerp_match_nalgebra() {
    for (from, to) in random_ends() {
        assert!(apart(Slerp.between(from, to, 0.3), from.slerp(&to, 0.3)) < 1e-5);
        let near = UnitQuaternion::new_unchecked(*to * from.dot(&to).signum());
        assert!(apart(Nlerp.blend(&[(from, 7.0), (to, 3.0)]).unwrap(), from.nlerp(&near, 0.3)) < 1e-5);
    }
}

#[test]
fn a_blend_is_the_weighted_mean_of_what_has_weight() {
    let rotations = [(turn(2, 10.0), 2.0), (turn(0, 90.0), 0.0), (turn(2, 40.0), 1.0), (turn(1, 90.0), f32::NAN)];
    for method in METHODS {
        assert!(apart(method.blend(&rotations).unwrap(), turn(2, 20.0)) < 0.001);
        assert_eq!((method.blend(&[]), method.blend(&rotations[1..2])), (None, None));
    }
}
