use throng_ai::aim::{Aim, AimSettings};
use throng_math::{Point3, Rng, Vector3, scalar};

const BOW: Point3<f32> = Point3::new(0.0, 1.5, 0.0);
const STILL: Vector3<f32> = Vector3::new(0.0, 0.0, 0.0);
const ARCHERS: u64 = 60;
/// Seconds between shots.
const PAUSE: f32 = 2.0;

/// An arrow that is slower than the archer reckons, in air that it knows nothing of. Returns the way from the target to
/// the arrow when that passes it or lands.
fn fly(direction: Vector3<f32>, mut target: Point3<f32>, velocity: Vector3<f32>) -> Vector3<f32> {
    const STEP: f32 = 0.004;
    let (wind, gravity) = (Vector3::new(4.0, 0.0, 0.0), Vector3::new(0.0, -9.81, 0.0));
    let (mut arrow, mut speed) = (BOW, direction * 36.0);
    while arrow.y > 0.0 && (arrow - BOW).xz().norm() < (target - BOW).xz().norm() {
        speed += (gravity + (wind - speed) * (wind - speed).norm() * 0.002) * STEP;
        arrow += speed * STEP;
        target += velocity * STEP;
    }
    arrow - target
}

/// The mean miss of each shot, over many archers. `target` gives its place and velocity at each shot.
fn misses<const SHOTS: usize>(skill: f32, target: impl Fn(usize) -> (Point3<f32>, Vector3<f32>)) -> [f32; SHOTS] {
    let mut means = [0.0; SHOTS];
    for archer in 0..ARCHERS {
        let (mut aim, mut rng) = (Aim::new(AimSettings::default().with_skill(skill)).unwrap(), Rng::stream(1, archer));
        for (index, mean) in means.iter_mut().enumerate() {
            let (place, velocity) = target(index);
            let shot = aim.shoot(BOW, place, velocity, &mut rng).unwrap();
            let miss = fly(shot.direction(), place, velocity);
            aim.observe(&shot, miss, &mut rng).unwrap();
            *mean += miss.norm() / ARCHERS as f32;
        }
    }
    means
}

fn butt(_: usize) -> (Point3<f32>, Vector3<f32>) {
    (Point3::new(0.0, 1.2, 50.0), STILL)
}

#[test]
fn misses_shrink_and_sooner_with_more_skill() {
    let [novice, fair, master] = [0.0, 0.5, 1.0].map(|skill| misses::<24>(skill, butt));
    for misses in [novice, fair, master] {
        assert!(misses[0] > 3.0 && misses[1] < misses[0] && misses[2] < misses[1] && misses[23] < misses[0] / 8.0);
    }
    let walked_in = |misses: [f32; 24]| misses.iter().position(|&miss| miss < 1.0).unwrap();
    assert!(walked_in(master) < walked_in(fair) && walked_in(fair) < walked_in(novice));
    assert_eq!([novice, fair, master].map(walked_in), [10, 3, 1], "the manual gives these");
    assert!(master[23] < 0.15 && master[23] < fair[23] && fair[23] < novice[23]);
}

#[test]
fn the_aim_settles_on_the_angle_that_the_equation_gives() {
    let (range, speed) = (70.0, 30.0);
    let target = BOW + Vector3::x() * range;
    let settings = AimSettings::default().with_skill(0.8).with_holdover(0.0).with_worst_tremor(0.0);
    let (mut aim, mut rng, mut direction) = (Aim::new(settings).unwrap(), Rng::new(2), STILL);
    for _ in 0..40 {
        let shot = aim.shoot(BOW, target, STILL, &mut rng).unwrap();
        direction = shot.direction();
        let flight = (2.0 * speed * direction.y / 9.81).max(0.0);
        let landing = BOW + Vector3::new(direction.x, 0.0, direction.z) * speed * flight;
        aim.observe(&shot, landing - target, &mut rng).unwrap();
    }
    let elevation = scalar::atan2(direction.y, direction.x);
    assert!((scalar::sin(2.0 * elevation) - 9.81 * range / (speed * speed)).abs() < 1e-3, "{elevation}");
    assert!(direction.z.abs() < 1e-4 && (direction.norm() - 1.0).abs() < 1e-5);
}

#[test]
fn a_walking_target_is_walked_in_on() {
    let velocity = Vector3::new(1.4, 0.0, -0.3);
    let walker = |shot: usize| (Point3::new(-15.0, 1.2, 45.0) + velocity * PAUSE * shot as f32, velocity);
    let misses = misses::<10>(0.8, walker);
    assert!(misses[0] > 3.0 && misses[5..].iter().all(|&miss| miss < 0.5), "{misses:?}");
}

#[test]
fn a_target_that_has_moved_must_be_walked_in_on_again() {
    let after = |place: Point3<f32>| misses::<20>(0.7, |shot| if shot < 10 { butt(shot) } else { (place, STILL) });
    let (stepped, fled) = (after(Point3::new(1.0, 1.2, 50.0)), after(Point3::new(-45.0, 1.2, 25.0)));
    assert!(stepped[10] < 1.5 * stepped[9]);
    assert!(fled[10] > 5.0 * fled[9] && fled[19] < 1.5 * fled[9], "{fled:?}");
}

#[test]
fn a_volley_is_not_corrected_many_times_over() {
    let (mut aim, mut rng) = (Aim::new(AimSettings::default().with_skill(1.0)).unwrap(), Rng::new(3));
    let target = Point3::new(0.0, 12.0, 40.0);
    let volley = [(); 5].map(|()| aim.shoot(BOW, target, STILL, &mut rng).unwrap());
    volley.iter().for_each(|shot| aim.observe(shot, fly(shot.direction(), target, STILL), &mut rng).unwrap());
    let next = aim.shoot(BOW, target, STILL, &mut rng).unwrap();
    let [before, after] = [volley[0], next].map(|shot| fly(shot.direction(), target, STILL).norm());
    assert!(after < 0.3 * before, "{before} {after}");
}

#[test]
fn hopeless_shots_stay_finite_and_bad_ones_are_refused() {
    let (mut aim, mut rng) = (Aim::new(AimSettings::default()).unwrap(), Rng::new(4));
    for (way, velocity) in [(Vector3::y(), STILL), (Vector3::z() * 9e5, STILL), (Vector3::x(), -Vector3::x() * 40.0)] {
        for _ in 0..50 {
            let shot = aim.shoot(BOW, BOW + way, velocity, &mut rng).unwrap();
            assert!((shot.direction().norm() - 1.0).abs() < 1e-4 && shot.direction().dot(&way) > 0.0);
            aim.observe(&shot, -way, &mut rng).unwrap();
        }
    }
    let shot = aim.shoot(BOW, butt(0).0, STILL, &mut rng).unwrap();
    let (before, unknown) = (aim.clone(), Vector3::repeat(f32::NAN));
    assert!(aim.shoot(BOW, BOW, STILL, &mut rng).is_err() && aim.shoot(BOW, BOW + unknown, STILL, &mut rng).is_err());
    assert!(aim.shoot(BOW, butt(0).0, unknown, &mut rng).is_err() && aim.observe(&shot, unknown, &mut rng).is_err());
    assert!(aim == before && Aim::new(AimSettings::default().with_skill(1.5)).is_err());
    aim.reset();
    assert_eq!(aim, Aim::new(AimSettings::default()).unwrap());
}
