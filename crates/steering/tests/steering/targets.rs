use throng_math::{Point3, Rng, Vector3, heading};
use throng_steering::behavior::{Arrive, Behavior, Evade, Face, Flee, Pursue, Seek, Wander};
use throng_steering::{Control, Limits, Mover};

use crate::trial::{DT, assert_near, at, end, least, most, run, run_at, walker};

#[test]
fn seek_reaches_full_speed_through_mud_and_overshoots() {
    let mover = Mover::new(Point3::origin(), Limits::default().with_viscous_drag(1.5));
    let track = run(mover, 8.0, &mut Seek::new(at(10.0, 0.0)));
    assert_near(track[200].velocity.x, 2.0, 1e-3);
    assert!(most(&track, |mover| mover.position.x) > 10.05);
}

#[test]
fn flee_ends_at_the_panic_radius() {
    let mut flee = Flee::new(at(0.0, 0.0)).with_panic_radius(5.0);
    assert!(flee.steer(&walker(3.0, 0.0), DT).acceleration.x > 0.0);
    assert_eq!(flee.steer(&walker(6.0, 0.0), DT), Control::NONE);
}

#[test]
fn arrival_never_overshoots_whatever_the_mover_or_the_tick_rate() {
    let mut rng = Rng::new(2);
    for case in 0..60 {
        let limits = Limits::default()
            .with_max_speed(rng.range(1.0..20.0))
            .with_max_acceleration(rng.range(1.0..30.0))
            .with_response_time(rng.range(0.02..0.5))
            .with_flies(case % 2 == 0);
        let target = Point3::new(30.0, if limits.flies { 10.0 } else { 0.0 }, 0.0);
        let mut arrive = Arrive::new(target).with_slowing_radius(rng.range(0.0..4.0));
        let track = run_at([0.1, DT][case % 3 % 2], Mover::new(Point3::origin(), limits), 60.0, &mut arrive);
        assert!(most(&track, |mover| mover.position.x) < 30.05, "{limits:?}");
        assert!((end(&track).position - target).norm() <= 0.05 && end(&track).velocity.norm() < 1e-3);
    }
}

#[test]
fn speed_falls_in_proportion_inside_the_slowing_radius() {
    let nimble = Limits::default().with_response_time(0.02).with_max_acceleration(100.0);
    let track = run(Mover::new(at(-20.0, 0.0), nimble), 20.0, &mut Arrive::new(at(0.0, 0.0)).with_slowing_radius(8.0));
    for mover in &track[30..] {
        assert_near(mover.velocity.x, (-mover.position.x / 4.0).min(2.0), 0.02);
    }
}

#[test]
fn facing_turns_the_short_way_and_does_not_swing_past() {
    for dt in [0.1, DT] {
        let track = run_at(dt, walker(0.0, 0.0).with_heading(2.5), 4.0, &mut Face::Heading(-2.5));
        assert!(least(&track, |mover| mover.heading.abs()) > 2.499);
        assert_near(end(&track).heading, -2.5, 1e-3);
    }
    assert_near(end(&run(walker(1.0, 1.0), 3.0, &mut Face::Point(at(2.0, 0.0)))).heading, 2.356, 1e-2);
    let drifting = walker(0.0, 0.0).with_velocity(-Vector3::x());
    assert_near(end(&run(drifting, 3.0, &mut Face::Travel)).heading, -1.571, 1e-2);
}

#[test]
fn a_bad_time_step_does_not_spoil_a_wanderer() {
    let (mover, mut wander) = (Mover::new(Point3::origin(), Limits::default()), Wander::new(Rng::new(5)));
    for dt in [f32::NAN, -1.0, f32::INFINITY] {
        wander.steer(&mover, dt);
    }
    assert_eq!(wander, Wander::new(Rng::new(5)));
}

#[test]
fn a_wanderer_turns_both_ways_smoothly_and_repeats_for_a_seed() {
    for flies in [false, true] {
        let mover = Mover::new(Point3::origin(), Limits::default().with_flies(flies));
        let track = run(mover, 60.0, &mut Wander::new(Rng::new(5)));
        assert_eq!(track, run(mover, 60.0, &mut Wander::new(Rng::new(5))));
        assert!(least(&track[120..], |mover| mover.velocity.norm()) > 1.7);
        assert_eq!(most(&track, |mover| mover.position.y.abs()) > 1.0, flies);
        let turn = |pair: &[Mover]| heading::wrap(heading::of(pair[1].velocity) - heading::of(pair[0].velocity));
        let turns: Vec<_> = track[120..].windows(2).map(turn).collect();
        assert!(turns.iter().any(|&turn| turn > 0.01) && turns.iter().any(|&turn| turn < -0.01));
        let reversals = turns.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
        assert!(reversals < turns.len() / 8, "{reversals}");
    }
}

#[test]
fn pursuit_aims_at_the_point_of_interception() {
    // A 3-4-5 triangle: the quarry goes 3 m while the pursuer goes 5.
    let pursue = Pursue::new(at(4.0, 0.0), Vector3::z() * 1.2);
    assert!((pursue.aim(&walker(0.0, 0.0)) - at(4.0, 3.0)).norm() < 1e-5);
    let as_fast = Pursue::new(at(4.0, 0.0), -Vector3::x() * 2.0);
    assert!((as_fast.aim(&walker(0.0, 0.0)) - at(2.0, 0.0)).norm() < 1e-5);
    let too_fast = Pursue::new(at(4.0, 0.0), Vector3::z() * 9.0).with_max_prediction(1.0);
    assert_eq!(too_fast.aim(&walker(0.0, 0.0)), at(4.0, 9.0));
}

/// The gap after each step between a walker at the origin and something that keeps a velocity.
fn gaps(start: Point3<f32>, velocity: Vector3<f32>, steer: impl Fn(&Mover, Point3<f32>) -> Control) -> Vec<f32> {
    let mut mover = walker(0.0, 0.0);
    let gap = |step| {
        let other = start + velocity * (step as f32 * DT);
        mover.advance(steer(&mover, other), DT).unwrap();
        (mover.position - other).norm()
    };
    (0..1200).map(gap).collect()
}

#[test]
fn pursuit_catches_sooner_than_seeking() {
    let (start, velocity) = (at(8.0, 0.0), Vector3::z() * 1.5);
    let caught = |gaps: Vec<f32>| gaps.iter().position(|&gap| gap < 0.2).unwrap() as f32 * DT;
    let pursuing = caught(gaps(start, velocity, |mover, quarry| Pursue::new(quarry, velocity).steer(mover, DT)));
    let seeking = caught(gaps(start, velocity, |mover, quarry| Seek::new(quarry).steer(mover, DT)));
    // Without inertia, interception takes 6.05 s and the curve of pursuit 9.14 s.
    assert!(pursuing < 7.0 && seeking > 8.8, "{pursuing} {seeking}");
}

#[test]
fn evasion_dodges_a_charge_that_runs_down_one_who_flees() {
    let (start, velocity) = (at(-12.0, 0.0), Vector3::x() * 6.0);
    let nearest = |gaps: Vec<f32>| gaps.into_iter().fold(f32::INFINITY, f32::min);
    assert!(nearest(gaps(start, velocity, |mover, bull| Evade::new(bull, velocity).steer(mover, DT))) > 2.5);
    assert!(nearest(gaps(start, velocity, |mover, bull| Flee::new(bull).steer(mover, DT))) < 0.1);
}
