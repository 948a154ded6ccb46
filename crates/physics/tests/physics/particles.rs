use std::f32::consts::{FRAC_PI_2, PI, TAU};

use throng_math::{Point3, Rng, Vector3, scalar};
use throng_physics::PhysicsError;
use throng_physics::particles::{Enforcement, Floor, Outcome, ParticleSettings, Particles};

use crate::scene::{G, assert_near, block, floored};

const DT: f32 = 1.0 / 60.0;

/// A weight of 2 kg that hangs from the origin.
fn hanging(at: [f32; 3], length: std::ops::RangeInclusive<f32>) -> Particles {
    let mut particles = Particles::new();
    let ends = [particles.add_pinned(Point3::origin()).unwrap(), particles.add(at.into(), 2.0).unwrap()];
    particles.link(ends, length).unwrap();
    particles
}

/// Knots a tenth of a metre apart along X, each joined to the last by a rod.
fn rope(masses: impl IntoIterator<Item = Option<f32>>, height: f32) -> Particles {
    let mut rope = Particles::new();
    for (knot, mass) in masses.into_iter().enumerate() {
        let at = Point3::new(0.1 * knot as f32, height, 0.0);
        match mass {
            Some(mass) => rope.add(at, mass).unwrap(),
            None => rope.add_pinned(at).unwrap(),
        };
        if knot > 0 {
            rope.link([knot - 1, knot], 0.1..=0.1).unwrap();
        }
    }
    rope
}

#[test]
fn a_pendulum_has_the_period_of_its_closed_form() {
    let (sin, cos) = scalar::sin_cos(0.2);
    let (mut pendulum, settings) =
        (hanging([2.0 * sin, -2.0 * cos, 0.0], 2.0..=2.0), ParticleSettings::default().with_drag(0.0));
    let mut crossings = Vec::new();
    for step in 0..900_u16 {
        let before = pendulum.positions()[1].x;
        assert_eq!(pendulum.step(&settings, DT, &()).unwrap().outcome, Outcome::Satisfied);
        let after = pendulum.positions()[1].x;
        crossings.extend((before > 0.0 && after <= 0.0).then(|| (f32::from(step) + before / (before - after)) * DT));
    }
    assert_near((crossings[4] - crossings[0]) / 4.0, TAU * (2.0 / G).sqrt() * (1.0 + 0.2 * 0.2 / 16.0), 0.005);
}

#[test]
fn a_penalty_spring_stretches_by_hookes_law_however_stiff() {
    for stiffness in [50.0, 2000.0, 1e9] {
        let settings =
            ParticleSettings::default().with_enforcement(Enforcement::PenaltySprings { stiffness }).with_drag(3.0);
        let mut spring = hanging([0.0, -1.0, 0.0], 1.0..=1.0);
        let last = (0..600).map(|_| spring.step(&settings, DT, &()).unwrap()).last().unwrap();
        assert_near(-spring.positions()[1].y, 1.0 + 2.0 * G / stiffness, 1e-3);
        assert_eq!(last.outcome, if stiffness < 1e9 { Outcome::Settled } else { Outcome::Satisfied });
    }
}

#[test]
fn zero_tolerance_stops_a_weight_where_its_string_goes_taut() {
    let (mut string, settings) = (hanging([0.6, 0.0, 0.0], 0.0..=1.0), ParticleSettings::default());
    for _ in 0..120 {
        let solution = string.step(&settings.with_enforcement(Enforcement::ZeroTolerance), DT, &()).unwrap();
        assert!(solution.outcome == Outcome::Satisfied && string.positions()[1].coords.norm() <= 1.001);
    }
    assert!((string.positions()[1] - Point3::new(0.6, -0.8, 0.0)).norm() < 2e-3);
}

#[test]
fn a_chain_hangs_in_a_catenary() {
    let mut chain = rope((0..=20).map(|knot| (knot % 20 != 0).then_some(1.0)), 0.0);
    // With a = 0.75, a length of 2 spans 2a asinh(1 / a) = 1.5 ln 3, and sags by sqrt(1 + a²) - a.
    chain.put(20, Point3::new(1.647_918, 0.0, 0.0), Vector3::zeros()).unwrap();
    let settings = ParticleSettings::default().with_drag(4.0).with_max_iterations(300).with_tolerance(1e-4);
    (0..300).for_each(|_| _ = chain.step(&settings, DT, &()).unwrap());
    assert_near(chain.positions()[10].y, -0.5, 0.005);
}

#[test]
fn an_angle_is_brought_into_range_from_straight_or_folded_with_the_centre_of_mass_kept() {
    for (start, range) in [(0.2, 1.0..=FRAC_PI_2), (0.0, 2.0..=PI)] {
        let mut limb = rope([Some(1.0), Some(2.0), Some(1.0)], 0.0);
        limb.put(2, Point3::new(start, 0.0, 0.0), Vector3::zeros()).unwrap();
        limb.limit_angle([0, 1, 2], range.clone()).unwrap();
        let settings = ParticleSettings::default().with_gravity(Vector3::zeros()).with_max_iterations(100);
        assert_eq!(limb.step(&settings, DT, &()).unwrap().outcome, Outcome::Satisfied);
        let [a, b, c] = limb.positions().try_into().map(|ends: [Point3<f32>; 3]| ends.map(|end| end.coords)).unwrap();
        let angle = (a - b).angle(&(c - b));
        assert_near(angle, angle.clamp(*range.start(), *range.end()), 2e-3);
        assert!((a + b * 2.0 + c - Vector3::x() * (0.2 + start)).norm() < 1e-5);
    }
}

#[test]
fn the_outcome_tells_a_conflict_from_a_cap() {
    let mut torn = rope([None, Some(1.0), None], 0.0);
    torn.put(2, Point3::new(1.0, 0.0, 0.0), Vector3::zeros()).unwrap();
    let solution = torn.step(&ParticleSettings::default(), DT, &()).unwrap();
    assert_eq!(solution.outcome, Outcome::Settled);
    assert_near(solution.error, 0.8, 1e-3);

    let mut yanked = rope((0..30).map(|knot| (knot > 0).then_some(1.0)), 0.0);
    yanked.put(0, Point3::new(-1.0, 0.0, 0.0), Vector3::zeros()).unwrap();
    let solution = yanked.step(&ParticleSettings::default(), DT, &()).unwrap();
    assert_eq!((solution.outcome, solution.iterations), (Outcome::Capped, 20));
}

#[test]
fn great_mass_ratios_and_long_frames_stay_bounded() {
    let springs = Enforcement::PenaltySprings { stiffness: 1e7 };
    for enforcement in [Enforcement::Relaxation, springs, Enforcement::ZeroTolerance] {
        let mut rng = Rng::new(3);
        let mut flail = rope((0..8).map(|knot| (knot > 0).then_some(if knot == 7 { 1000.0 } else { 1.0 })), 0.0);
        (1..7).for_each(|knot| flail.limit_angle([knot - 1, knot, knot + 1], 2.0..=PI).unwrap());
        for _ in 0..600 {
            let dt = if rng.chance(0.1) { 1.0 } else { DT };
            flail.step(&ParticleSettings::default().with_enforcement(enforcement), dt, &Floor(-50.0)).unwrap();
            assert!(flail.positions().iter().all(|knot| knot.coords.norm() < 40.0), "{enforcement:?}");
        }
    }
}

#[test]
fn friction_stops_a_particle_where_it_should_and_holds_it() {
    let (mut puck, settings) = (rope([Some(1.0)], 0.03), ParticleSettings::default().with_drag(0.0));
    puck.put(0, puck.positions()[0], Vector3::x() * 4.0).unwrap();
    for _ in 0..120 {
        puck.step(&settings, DT, &Floor(0.0)).unwrap();
        assert!(puck.velocities()[0].x >= 0.0);
    }
    assert_near(puck.positions()[0].x, 16.0 / (2.0 * 0.6 * G), 0.05);
    assert_eq!(allocation_counter::measure(|| _ = puck.step(&settings, DT, &Floor(0.0))).count_total, 0);
}

#[test]
fn a_rope_dropped_from_high_up_drapes_over_a_body() {
    let (mut physics, _) = floored();
    physics.add(&block([0.6, 0.0, -1.0], [1.4, 0.4, 1.0])).unwrap();
    let mut rope = rope([Some(0.1); 21], 6.0);
    (0..240).for_each(|_| _ = rope.step(&ParticleSettings::default(), DT, &physics).unwrap());
    assert_near(rope.positions()[10].y, 0.43, 0.01);
    assert_near(rope.positions()[0].y, 0.03, 0.02);
    assert!(rope.positions().iter().all(|knot| knot.y > 0.02));
}

#[test]
fn bad_particles_and_constraints_are_refused() {
    let mut pair = rope([Some(1.0); 2], 0.0);
    let before = pair.clone();
    assert_eq!(pair.link([0, 0], 1.0..=1.0), Err(PhysicsError::BadParticles));
    assert_eq!(pair.limit_angle([0, 1, 2], 0.0..=1.0), Err(PhysicsError::BadParticles));
    assert!(pair.add(Point3::origin(), 0.0).is_err() && pair.link([0, 1], f32::NAN..=1.0).is_err());
    assert!(pair.step(&ParticleSettings::default(), f32::NAN, &()).is_err());
    assert_eq!(pair, before);
}
