use std::f32::consts::TAU;

use throng_jobs::Jobs;
use throng_math::simd::supported_levels;
use throng_math::{Point3, Rng, Vector3, heading};
use throng_steering::{Avoidance, AvoidanceSettings, Body, SteeringError};

const DT: f32 = 1.0 / 60.0;

fn walker(x: f32, z: f32, radius: f32, velocity: Vector3<f32>) -> Body {
    Body::new(Point3::new(x, 0.0, z), radius).with_preferred_velocity(velocity).with_max_speed(1.3 * velocity.norm())
}

fn step(avoidance: &mut Avoidance, bodies: &mut [Body], dt: f32, jobs: &Jobs) {
    avoidance.steer(&AvoidanceSettings::default(), bodies, dt, jobs).unwrap();
    for body in bodies {
        assert!(body.velocity.norm() <= body.max_speed * 1.0001);
        body.position += body.velocity * dt;
    }
}

/// The least distance between two centres, as a share of the distance at which they touch.
fn closest(bodies: &[Body]) -> f32 {
    let pairs = bodies.iter().enumerate().flat_map(|(i, a)| bodies[..i].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| (a.position - b.position).norm() / (a.radius + b.radius)).fold(f32::INFINITY, f32::min)
}

/// Returns the [`closest`] that they came.
fn run(bodies: &mut [Body], seconds: f32, dt: f32) -> f32 {
    let (mut avoidance, jobs) = (Avoidance::new(), Jobs::serial());
    (0..(seconds / dt).round() as usize).fold(f32::INFINITY, |least, _| {
        step(&mut avoidance, bodies, dt, &jobs);
        least.min(closest(bodies))
    })
}

fn throng(count: usize, reach: f32) -> Vec<Body> {
    let mut rng = Rng::new(7);
    let mut body = || {
        let velocity = heading::direction(rng.range(0.0..TAU)) * rng.range(0.5..2.0);
        walker(rng.range(-reach..reach), rng.range(-reach..reach), rng.range(0.2..0.5), velocity)
    };
    (0..count).map(|_| body()).collect()
}

#[test]
fn a_lone_body_takes_up_its_preferred_velocity_exponentially() {
    let mut bodies = [walker(0.0, 0.0, 0.3, Vector3::x())];
    run(&mut bodies, AvoidanceSettings::default().response_time, 0.001);
    let one_minus_one_over_e = 0.632;
    assert!((bodies[0].velocity - Vector3::x() * one_minus_one_over_e).norm() < 0.002);
}

#[test]
fn an_exactly_head_on_pair_passes_on_the_right_without_touching() {
    for direction in [Vector3::x(), Vector3::z(), Vector3::new(0.6, 0.0, 0.8)] {
        for dt in [DT, 0.1] {
            let mut bodies = [direction, -direction].map(|way| walker(-4.0 * way.x, -4.0 * way.z, 0.3, way * 1.4));
            assert!(run(&mut bodies, 8.0, dt) > 1.0);
            assert!(bodies[0].position.coords.dot(&direction) > 5.0);
            assert!(bodies[0].position.coords.dot(&direction.cross(&Vector3::y())) > 0.25);
        }
    }
}

#[test]
fn a_pair_that_starts_nose_to_nose_gets_past() {
    let mut bodies = [walker(-0.3, 0.0, 0.3, Vector3::x()), walker(0.3, 0.0, 0.3, -Vector3::x())];
    assert!(run(&mut bodies, 5.0, DT) > 0.99);
    assert!(bodies[0].position.x > 2.0 && bodies[1].position.x < -2.0);
}

#[test]
fn bodies_of_different_size_and_speed_pass_each_other() {
    for (radius, velocity) in [(1.5, -0.5), (0.1, -4.0), (0.6, 0.4)] {
        let mut bodies =
            [walker(-5.0, 0.0, 0.3, Vector3::x() * 2.0), walker(3.0, 0.0, radius, Vector3::x() * velocity)];
        assert!(run(&mut bodies, 10.0, DT) > 0.99, "radius {radius}");
        assert!(bodies[0].position.x > 11.0, "radius {radius}: {}", bodies[0].position);
    }
}

#[test]
fn bodies_on_different_floors_ignore_each_other() {
    let mut alone = [walker(-2.0, 0.0, 0.3, Vector3::x())];
    let mut stacked = [alone[0], walker(2.0, 0.0, 0.3, -Vector3::x())];
    stacked[1].position.y = 2.0;
    run(&mut alone, 4.0, DT);
    run(&mut stacked, 4.0, DT);
    assert_eq!(stacked[0], alone[0]);
}

#[test]
fn coincident_bodies_separate_and_come_to_rest() {
    for (count, at) in [(2, 0.0), (3, 5000.0), (60, 0.0)] {
        let mut bodies = vec![Body::new(Point3::new(at, 0.0, at), 0.3); count];
        run(&mut bodies, 10.0, DT);
        assert!(closest(&bodies) > 0.99, "{count} bodies");
        assert!(bodies.iter().all(|body| body.velocity == Vector3::zeros()), "{count} bodies");
    }
}

#[test]
fn a_crush_toward_one_point_leaves_nobody_inside_another() {
    let mut bodies: Vec<_> = (0..144).map(|i| walker((i % 12) as f32, (i / 12) as f32, 0.3, Vector3::x())).collect();
    let (mut avoidance, jobs, middle) = (Avoidance::new(), Jobs::serial(), Point3::new(5.4, 0.0, 5.6));
    for _ in 0..400 {
        for body in &mut bodies {
            body.preferred_velocity = (middle - body.position).cap_magnitude(1.0);
        }
        step(&mut avoidance, &mut bodies, Avoidance::MAX_FIRM_STEP, &jobs);
        assert!(closest(&bodies) > 0.9);
    }
    assert!(bodies.iter().all(|body| (body.position - middle).norm() < 5.0));
}

#[test]
fn bodies_that_go_every_way_keep_their_courses_and_do_not_all_veer_right() {
    let mut bodies = throng(900, 19.0);
    let (mut avoidance, starts) = (Avoidance::new(), bodies.clone());
    (0..90).for_each(|_| step(&mut avoidance, &mut bodies, 1.0 / 30.0, &Jobs::serial()));
    let (mut ahead, mut right) = (0.0, 0.0);
    for (body, start) in bodies.iter().zip(&starts) {
        let (travel, way) = (body.position - start.position, body.preferred_velocity.normalize());
        ahead += travel.dot(&way);
        right += travel.dot(&way.cross(&Vector3::y()));
    }
    assert!(right.abs() < 0.3 * ahead, "{right} m to the right in {ahead} m");
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_bits() {
    let bits_after = |mut avoidance: Avoidance, threads: usize| {
        let (mut bodies, jobs) = (throng(700, 12.0), Jobs::new(threads).unwrap());
        (0..30).for_each(|_| step(&mut avoidance, &mut bodies, DT, &jobs));
        bodies.iter().map(|body| (body.position.map(f32::to_bits), body.velocity.map(f32::to_bits))).collect::<Vec<_>>()
    };
    let mut used = Avoidance::new();
    step(&mut used, &mut throng(900, 5.0), DT, &Jobs::serial());
    let expected = bits_after(used, 3);
    for level in supported_levels() {
        assert!(bits_after(Avoidance::with_level(level), 1) == expected, "{level:?}");
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let (mut avoidance, jobs, settings) = (Avoidance::new(), Jobs::serial(), AvoidanceSettings::default());
    let good = walker(0.0, 0.0, 0.3, Vector3::x());
    for bad in [
        Body::new(Point3::new(f32::NAN, 0.0, 0.0), 0.3),
        Body::new(Point3::new(0.0, 0.0, 1e30), 0.3),
        Body::new(Point3::origin(), -1.0),
        good.with_velocity(Vector3::repeat(f32::INFINITY)),
        good.with_preferred_velocity(Vector3::repeat(f32::NAN)),
        good.with_max_speed(f32::NAN),
        good.with_priority(0.0),
        good.with_to_go(f32::NAN),
    ] {
        let mut bodies = [good, bad];
        assert_eq!(avoidance.steer(&settings, &mut bodies, DT, &jobs), Err(SteeringError::BadBody(1)));
        assert_eq!(bodies[0], good);
    }
    for dt in [0.0, -1.0, f32::NAN, 2.0] {
        assert!(avoidance.steer(&settings, &mut [good], dt, &jobs).is_err());
    }
    assert!(avoidance.steer(&settings.with_range(f32::NAN), &mut [good], DT, &jobs).is_err());
    assert_eq!(avoidance.steer(&settings, &mut [], DT, &jobs), Ok(()));
}

#[test]
fn the_extremes_of_valid_input_give_finite_velocities() {
    let fast = Vector3::repeat(1e3);
    let mut bodies = [
        Body::new(Point3::origin(), 0.0).with_max_speed(0.0),
        Body::new(Point3::origin(), 0.0),
        Body::new(Point3::new(1.0, 0.0, 0.0), 1e3)
            .with_velocity(-fast)
            .with_preferred_velocity(fast)
            .with_max_speed(1e3),
        Body::new(Point3::new(1e9, 0.0, -1e9), 0.3).with_velocity(fast),
    ];
    for dt in [1e-4, 1.0] {
        Avoidance::new().steer(&AvoidanceSettings::default(), &mut bodies, dt, &Jobs::serial()).unwrap();
        assert!(bodies.iter().all(|body| body.velocity.norm().is_finite()));
    }
}
