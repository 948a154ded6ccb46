use throng_math::{Point3, Rng, Vector3};
use throng_physics::{Body, Physics, Shape};

use crate::scene::{G, assert_near, ball, block, cube, empty, floored, run, weightless};

#[test]
fn a_projectile_follows_its_parabola() {
    let mut physics = empty();
    let stone = physics.add(&ball(0.1, 1.0, [0.0; 3]).with_velocity(Vector3::new(5.0, 12.0, 0.0))).unwrap();
    run(&mut physics, 120);
    let stone = physics.body(stone).unwrap();
    assert_near(stone.position().x, 10.0, 1e-3);
    // Euler's method is out by half of g t times its substep.
    assert_near(stone.position().y, 24.0 - G * 2.0, G / 240.0 + 1e-3);
    assert_near(stone.velocity.y, 12.0 - G * 2.0, 1e-3);
}

#[test]
fn forces_torques_and_impulses_obey_newton_and_euler() {
    let mut physics = weightless();
    // A solid ball of 5 kg and 1 m has a moment of inertia of 2.
    let [pushed, struck] = [0.0, 50.0].map(|z| physics.add(&ball(1.0, 5.0, [0.0, 0.0, z])).unwrap());
    physics.apply_impulse(struck, Vector3::x() * 10.0, Some(Point3::new(0.0, -1.0, 50.0))).unwrap();
    physics.apply_angular_impulse(struck, Vector3::y() * 2.0).unwrap();
    for _ in 0..60 {
        physics.add_force(pushed, Vector3::x() * 10.0, None).unwrap();
        physics.add_torque(pushed, Vector3::y() * 3.0).unwrap();
        physics.step();
    }
    run(&mut physics, 30);
    for (id, spin) in [(pushed, Vector3::y() * 1.5), (struck, Vector3::new(0.0, 1.0, 5.0))] {
        let body = physics.body(id).unwrap();
        assert!((body.velocity - Vector3::x() * 2.0).norm() < 1e-3 && (body.spin - spin).norm() < 1e-3, "{body:?}");
    }
}

#[test]
fn a_collision_keeps_momentum_and_gains_no_energy() {
    let mut rng = Rng::new(1);
    for _ in 0..30 {
        let (mut physics, restitution) = (weightless(), rng.range(0.0..1.3).min(1.0));
        let shot = ball(0.5, rng.range(1.0..50.0), [-2.0, rng.range(-0.4..0.4), 0.0]).with_restitution(restitution);
        physics.add(&shot.with_velocity(Vector3::x() * rng.range(2.0..9.0))).unwrap();
        let target = physics.add(&ball(0.5, rng.range(1.0..50.0), [0.0; 3])).unwrap();
        let totals = |physics: &Physics| {
            let each =
                physics.bodies().map(|(_, body)| (body.velocity * body.mass, body.velocity.norm_squared() * body.mass));
            each.fold((Vector3::zeros(), 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1))
        };
        let (momentum, energy) = totals(&physics);
        run(&mut physics, 60);
        assert!(physics.body(target).unwrap().velocity.x > 0.03);
        assert!((totals(&physics).0 - momentum).norm() < 1e-4 * momentum.norm());
        assert!(totals(&physics).1 <= energy * 1.001, "{restitution}: {} from {energy}", totals(&physics).1);
    }
}

#[test]
fn a_bounce_never_gains_energy() {
    for restitution in [0.5, 0.9, 1.0] {
        let (mut physics, _) = floored();
        let id = physics.add(&ball(0.2, 1.0, [0.5, 3.2, 0.3]).with_restitution(restitution)).unwrap();
        let heads: Vec<_> = (0..1200)
            .map(|_| {
                physics.step();
                let body = physics.body(id).unwrap();
                body.position().y - 0.2 + body.velocity.norm_squared() / (2.0 * G)
            })
            .collect();
        assert!(heads.iter().all(|&head| head <= 3.001), "{restitution}: {:?}", heads.iter().copied().reduce(f32::max));
        assert_near(heads[70], 3.0 * restitution * restitution, 0.2);
    }
}

#[test]
fn friction_stops_a_box_where_it_should_and_never_reverses_it() {
    for (friction, speed) in [(0.2, 6.0), (0.6, 6.0), (1.0, 0.3)] {
        let (mut physics, _) = floored();
        let slab =
            Body::dynamic(Shape::cuboid(Vector3::new(1.0, 0.2, 1.0)).unwrap(), 10.0).at(Point3::new(0.0, 0.1, 0.3));
        let id = physics.add(&slab.with_friction(friction).with_velocity(Vector3::x() * speed)).unwrap();
        for _ in 0..180 {
            physics.step();
            let body = physics.body(id).unwrap();
            assert!(body.velocity.x > -0.01 && body.position().y < 0.11, "{body:?}");
        }
        let distance = speed * speed / (2.0 * f32::midpoint(friction, 0.6) * G);
        assert_near(physics.body(id).unwrap().position().x, distance, 0.03 * distance + 0.01);
    }
}

#[test]
fn a_dropped_box_sleeps_and_does_not_chatter() {
    let (mut physics, _) = floored();
    let id = physics
        .add(&Body::dynamic(cube(1.0), 20.0).at(Point3::new(0.0, 3.0, 0.0)).with_spin(Vector3::repeat(2.0)))
        .unwrap();
    run(&mut physics, 300);
    let rest = physics.body(id).unwrap();
    assert!(rest.is_asleep);
    assert_near(rest.position().y, 0.5, 0.01);
    for _ in 0..60 {
        physics.step();
        assert_eq!((physics.body(id), physics.events()), (Some(rest), &[][..]));
    }
}

#[test]
fn nothing_blows_up_under_a_great_weight_or_from_overlap() {
    let (mut physics, _) = floored();
    physics.add(&Body::dynamic(cube(1.0), 1.0).at(Point3::new(-9.0, 0.5, 0.0))).unwrap();
    physics.add(&Body::dynamic(cube(1.0), 1000.0).at(Point3::new(-9.0, 2.0, 0.0))).unwrap();
    for mass in [1.0, 1000.0, 5.0, 1.0, 30.0, 1.0] {
        physics.add(&Body::dynamic(cube(1.0), mass).at(Point3::new(3.0, 0.6, 0.0))).unwrap();
    }
    for frame in 0..300 {
        physics.advance(if frame % 20 == 0 { 1.0 } else { 1.0 / 60.0 }, |_| {}).unwrap();
        for (_, body) in physics.bodies() {
            assert!(body.velocity.norm() < 15.0 && body.position().coords.norm() < 20.0, "{body:?}");
            assert!(body.position().y >= 0.0, "{body:?}");
        }
    }
}

#[test]
fn a_fast_arrow_stops_at_a_thin_wall_and_a_bullet_at_a_thin_loose_board() {
    for is_loose in [false, true] {
        let mut physics = weightless();
        let wall = block([10.0, -2.0, -2.0], [10.02, 2.0, 2.0]);
        let board = Body::dynamic(wall.shape.clone(), 1000.0).with_placement(wall.placement);
        physics.add(if is_loose { &board } else { &wall }).unwrap();
        let arrow = ball(0.02, 0.05, [0.0; 3]).with_velocity(Vector3::x() * 350.0).with_bullet(is_loose);
        let arrow = physics.add(&arrow).unwrap();
        run(&mut physics, 10);
        assert_near(physics.body(arrow).unwrap().position().x, 9.98, 0.05);
    }
}
