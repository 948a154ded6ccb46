use throng_math::{Point3, Rng, Vector3, heading, scalar};
use throng_steering::behavior::Seek;
use throng_steering::kinematic::{self, Arrive, Wander, Waypoints};
use throng_steering::{Control, Limits, Mover, SteeringError};

use crate::trial::{DT, assert_near, at, end, most, run, run_at, walker};

fn pushed(limits: Limits, acceleration: f32, seconds: f32, dt: f32) -> Mover {
    let mut push = |_: &Mover, _| Control::accelerate(Vector3::z() * acceleration);
    end(&run_at(dt, Mover::new(Point3::origin(), limits.with_max_speed(100.0)), seconds, &mut push))
}

#[test]
fn motion_in_mud_matches_the_closed_form_at_any_tick_rate() {
    for (drag, dt) in [0.5, 2.0, 500.0].into_iter().flat_map(|drag| [1.0, 0.1, 1.0 / 240.0].map(|dt| (drag, dt))) {
        let mover = pushed(Limits::default().with_viscous_drag(drag), 4.0, 3.0, dt);
        let speed = 4.0 / drag * (1.0 - scalar::exp(-3.0 * drag));
        assert_near(mover.velocity.z, speed, 1e-3);
        assert_near(mover.position.z, (4.0 * 3.0 - speed) / drag, 2e-3);
    }
    assert_near(pushed(Limits::default(), 4.0, 3.0, 0.1).position.z, 18.0, 1e-3);
}

#[test]
fn speed_in_air_follows_the_hyperbolic_tangent() {
    for dt in [0.5, 0.1, 1.0 / 240.0] {
        // The terminal speed is sqrt(4 / 0.25) = 4, and the time constant is 1 s.
        let growth = scalar::exp(2.0 * 1.5);
        let mover = pushed(Limits::default().with_air_drag(0.25), 4.0, 1.5, dt);
        assert_near(mover.velocity.z, 4.0 * (growth - 1.0) / (growth + 1.0), 2e-3);
    }
}

#[test]
fn no_control_breaks_a_limit() {
    let mut rng = Rng::new(1);
    for (flies, sidesteps) in [(false, true), (true, true), (false, false), (true, false)] {
        let limits = Limits::default().with_flies(flies).with_sidesteps(sidesteps).with_max_turn_rate(2.0);
        let mut mover = Mover::new(Point3::origin(), limits);
        for _ in 0..2000 {
            let (before, dt) = (mover, rng.range(0.001..0.2));
            let acceleration = Vector3::from([(); 3].map(|()| rng.range(-50.0..50.0)));
            mover.advance(Control { acceleration, turn_acceleration: rng.range(-500.0..500.0) }, dt).unwrap();
            assert!((mover.position - before.position).norm() <= limits.max_speed * dt + 1e-4);
            assert!((mover.velocity - before.velocity).norm() <= limits.max_acceleration * dt + 1e-4);
            assert!(heading::wrap(mover.heading - before.heading).abs() <= 2.0 * dt + 1e-5);
            assert!(sidesteps || mover.velocity.cross(&heading::direction(mover.heading)).y.abs() < 1e-5);
        }
        assert_eq!(mover.position.y != 0.0, flies);
    }
}

#[test]
fn a_cart_turns_round_for_a_target_straight_behind_it() {
    let cart = Mover::new(Point3::origin(), Limits::default().with_sidesteps(false).with_max_turn_rate(1.0));
    let track = run(cart.with_velocity(Vector3::z() * 2.0), 12.0, &mut Seek::new(at(0.0, -10.0)));
    assert!(most(&track, |cart| -cart.position.z) > 9.5);
}

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let mut mover = walker(1.0, 2.0);
    assert_eq!(mover.advance(Control::turn(f32::NAN), DT), Err(SteeringError::NotFinite("control")));
    assert_eq!(mover.glide(Vector3::x() * f32::INFINITY, DT), Err(SteeringError::NotFinite("velocity")));
    for dt in [f32::NAN, -1.0, f32::INFINITY] {
        assert!(mover.advance(Control::NONE, dt).is_err());
    }
    mover.advance(Control::accelerate(Vector3::x()), 0.0).unwrap();
    assert_eq!(mover, walker(1.0, 2.0));
    mover.limits.max_turn_rate = -1.0;
    let message = mover.advance(Control::NONE, DT).unwrap_err().to_string();
    assert_eq!(message, "the turn rate limit is -1, but must be from 0 to 1000");
}

#[test]
fn kinematic_seek_and_flee_go_straight_at_full_speed() {
    let (mover, target) = (walker(0.0, 0.0), Point3::new(3.0, 7.0, 4.0));
    assert!((kinematic::seek(&mover, target) - Vector3::new(1.2, 0.0, 1.6)).norm() < 1e-6);
    assert_eq!(kinematic::flee(&mover, target), -kinematic::seek(&mover, target));
    assert_eq!(kinematic::flee(&mover, mover.position), Vector3::z() * 2.0);
}

#[test]
fn kinematic_arrival_decays_with_its_time_to_target_and_stops_in_the_capture_radius() {
    let arrive = Arrive::new(at(1.0, 0.0)).with_time_to_target(1.0).with_capture_radius(0.2);
    let (mut mover, mut seconds) = (walker(0.0, 0.0), 0.0);
    while !arrive.has_arrived(&mover) {
        mover.glide(arrive.velocity(&mover, 0.001), 0.001).unwrap();
        seconds += 0.001;
    }
    assert_near(scalar::exp(-seconds), 0.2, 1e-3);
    assert_eq!(arrive.velocity(&mover, DT), Vector3::zeros());
}

#[test]
fn kinematic_wander_drifts_as_much_at_any_tick_rate() {
    for steps in [10, 120] {
        let turned = |seed| {
            let (mut mover, mut wander) = (walker(0.0, 0.0), Wander::new(Rng::new(seed)).with_drift(0.5));
            for _ in 0..steps {
                mover.glide(wander.velocity(&mover, 1.0 / steps as f32), 1.0 / steps as f32).unwrap();
            }
            heading::of(mover.velocity)
        };
        assert_near(((0..500).map(turned).map(|turn| turn * turn).sum::<f32>() / 500.0).sqrt(), 0.5, 0.05);
    }
}

#[test]
fn waypoints_are_visited_in_order_even_with_long_steps() {
    for (looping, expected) in
        [(false, vec![Some(0), Some(1), Some(2), None]), (true, [0, 1, 2, 0, 1].map(Some).to_vec())]
    {
        let mut round = Waypoints::new([at(3.0, 0.0), at(3.0, 4.0), at(0.0, 0.0)]).with_looping(looping);
        let (mut mover, mut visited) = (walker(0.0, 0.0), Vec::new());
        for _ in 0..10 {
            mover.glide(round.velocity(&mover, 1.0), 1.0).unwrap();
            visited.push(round.next());
        }
        visited.dedup();
        assert_eq!(visited, expected);
    }
    assert_eq!(Waypoints::new([]).velocity(&walker(0.0, 0.0), DT), Vector3::zeros());
}
