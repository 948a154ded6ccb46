use throng_math::{Point3, Rng, UnitQuaternion, Vector3, heading, scalar};
use throng_physics::{Body, Controller, ControllerSettings, Physics, Placement, Shape, Stride};

use crate::scene::{G, assert_near, block, cube, floored};

fn stand(physics: &mut Physics, feet: [f32; 3]) -> Controller {
    Controller::new(physics, feet.into(), ControllerSettings::default()).unwrap()
}

/// Where it is after each step.
fn walk(physics: &mut Physics, player: &mut Controller, velocity: [f32; 2], steps: usize) -> Vec<Controller> {
    let step = |_| {
        player.walk(physics, Vector3::new(velocity[0], 0.0, velocity[1]), false).unwrap();
        physics.step();
        player.clone()
    };
    (0..steps).map(step).collect()
}

/// A ramp that rises along X from x = 2.
fn ramp(degrees: f32) -> Body {
    let top = 20.0 * scalar::tan(degrees.to_radians());
    let [a, b, c, d] = [[2.0, 0.0, -9.0], [2.0, 0.0, 9.0], [22.0, top, 9.0], [22.0, top, -9.0]].map(Point3::from);
    Body::fixed(Shape::mesh(&[[a, b, c], [a, c, d]]).unwrap())
}

#[test]
fn stairs_are_walked_up_and_down_at_full_speed_without_leaving_the_ground() {
    for speed in [0.5, 2.0, 6.0] {
        let (mut physics, _) = floored();
        for step in (0..8_u8).map(f32::from) {
            physics.add(&block([1.0 + 0.28 * step, 0.0, -2.0], [9.0, 0.2 * (step + 1.0), 2.0])).unwrap();
        }
        let (mut player, steps) = (stand(&mut physics, [0.0; 3]), (300.0 / speed) as usize);
        for (velocity, end) in [(speed, [5.0, 1.6, 0.0]), (-speed, [0.0; 3])] {
            assert!(walk(&mut physics, &mut player, [velocity, 0.0], steps).iter().all(|step| step.ground().is_some()));
            assert!((player.feet() - Point3::from(end)).norm() < 0.01, "{speed}: {}", player.feet());
        }
    }
}

#[test]
fn a_ledge_is_climbed_only_if_it_is_a_step_high_and_has_headroom() {
    for (height, ceiling, is_climbed) in [(0.49, 9.0, true), (0.55, 9.0, false), (0.4, 2.0, false)] {
        let (mut physics, _) = floored();
        physics.add(&block([1.0, 0.0, -2.0], [9.0, height, 2.0])).unwrap();
        physics.add(&block([-5.0, ceiling, -2.0], [9.0, 10.0, 2.0])).unwrap();
        let mut player = stand(&mut physics, [0.0; 3]);
        walk(&mut physics, &mut player, [2.0, 0.0], 90);
        assert_eq!(player.feet().x > 1.05, is_climbed, "{height}: {}", player.feet());
        assert_near(player.feet().y, if is_climbed { height } else { 0.0 }, 0.01);
    }
}

#[test]
fn a_step_with_a_bevelled_face_is_climbed_as_an_upright_one_is() {
    for (height, is_climbed) in [(0.1, true), (0.45, true), (0.7, false)] {
        let (mut physics, _) = floored();
        let profile = [[1.0, 0.0], [1.0 + 0.6 * height, height], [9.0, height], [9.0, 0.0]];
        let corners: Vec<_> = profile.iter().flat_map(|&[x, y]| [-2.0, 2.0].map(|z| Point3::new(x, y, z))).collect();
        physics.add(&Body::fixed(Shape::convex_hull(&corners).unwrap())).unwrap();
        let mut player = stand(&mut physics, [0.0; 3]);
        walk(&mut physics, &mut player, [1.0, 0.0], 150);
        assert_eq!(player.feet().x > 2.0, is_climbed, "{height}: {}", player.feet());
    }
}

#[test]
fn a_gentle_slope_is_climbed_and_stood_on_and_a_steep_one_is_slid_down() {
    for degrees in [20.0, 44.0, 47.0, 70.0] {
        let (mut physics, _) = floored();
        physics.add(&ramp(degrees)).unwrap();
        let (mut player, rise) = (stand(&mut physics, [0.0; 3]), scalar::tan(degrees.to_radians()));
        walk(&mut physics, &mut player, [2.0, 0.0], 150);
        walk(&mut physics, &mut player, [0.0, 0.0], 60);
        assert_near(player.feet().y, if degrees < 45.0 { 3.0 * rise } else { 0.0 }, 0.02);
        player.teleport(&mut physics, Point3::new(5.0, 3.0 * rise + 1.0, 0.0)).unwrap();
        walk(&mut physics, &mut player, [0.0, 0.0], 180);
        assert_near(player.feet().y, if degrees < 45.0 { 3.0 * rise } else { 0.0 }, 0.02);
    }
}

#[test]
fn it_slides_along_a_wall_of_many_pieces_and_rests_in_a_corner() {
    let (mut physics, _) = floored();
    for piece in (0..8_u8).map(f32::from) {
        physics.add(&block([piece - 1.0, 0.0, 1.0], [piece, 3.0, 1.2])).unwrap();
    }
    physics.add(&block([7.0, 0.0, -3.0], [7.2, 3.0, 3.0])).unwrap();
    let mut player = stand(&mut physics, [0.0; 3]);
    walk(&mut physics, &mut player, [2.0, 2.0], 150);
    assert_near(player.feet().x, 5.0, 0.05);
    let corner = walk(&mut physics, &mut player, [2.0, 2.0], 120);
    assert!(corner[80..].iter().all(|step| (step.feet() - Point3::new(6.69, 0.0, 0.69)).norm() < 0.012));
    assert!(player.velocity().norm() < 0.05);
}

#[test]
fn a_jump_reaches_its_height_unless_a_ceiling_stops_it_and_cannot_be_repeated_in_the_air() {
    for (ceiling, peak) in [(9.0, 1.0), (2.3, 0.49)] {
        let (mut physics, _) = floored();
        physics.add(&block([-5.0, ceiling, -5.0], [5.0, 10.0, 5.0])).unwrap();
        let (mut player, mut highest, mut strides) =
            (stand(&mut physics, [0.5, 0.0, 0.2]), 0.0_f32, Vec::<Stride>::new());
        while strides.last().is_none_or(|stride| stride.landed.is_none()) && strides.len() < 200 {
            strides.push(player.walk(&mut physics, Vector3::zeros(), true).unwrap());
            highest = highest.max(player.feet().y);
        }
        assert_near(highest, peak, 0.01);
        assert_eq!(strides.iter().filter(|stride| stride.jumped).count(), 1);
        assert_near(strides[strides.len() - 1].landed.unwrap(), (2.0 * G * peak).sqrt(), 0.2);
        assert_near(player.feet().y, 0.0, 1e-4);
    }
}

#[test]
fn it_rides_a_platform_that_moves_rises_and_turns() {
    let (mut physics, _) = floored();
    let place = |time: f32| {
        let position = Vector3::new(2.0 * time, 4.0 + 3.0 * scalar::sin(time), 0.0);
        Placement::from_parts(position.into(), UnitQuaternion::from_scaled_axis(Vector3::y() * 0.5 * time))
    };
    let deck = Body::kinematic(Shape::cuboid(Vector3::new(4.0, 0.2, 4.0)).unwrap()).with_placement(place(0.0));
    let deck = physics.add(&deck).unwrap();
    let (mut player, mut turned) = (stand(&mut physics, [1.0, 4.1, 0.0]), 0.0);
    for step in 1..=240_u8 {
        physics.move_to(deck, &place(f32::from(step) / 60.0)).unwrap();
        physics.step();
        turned += player.walk(&mut physics, Vector3::zeros(), false).unwrap().turn;
        assert_eq!(player.ground(), Some(deck));
    }
    assert!((player.feet() - place(4.0) * Point3::new(1.0, 0.1, 0.0)).norm() < 0.01);
    assert_near(turned, 2.0, 1e-3);
}

#[test]
fn it_pushes_a_crate_that_friction_allows_and_not_a_heavier_one() {
    // Friction holds 500 N at 85 kg.
    for (mass, is_moved) in [(5.0, true), (50.0, true), (120.0, false)] {
        let (mut physics, _) = floored();
        let load = physics.add(&Body::dynamic(cube(1.0), mass).at(Point3::new(1.0, 0.5, 0.0))).unwrap();
        let mut player = stand(&mut physics, [0.0; 3]);
        walk(&mut physics, &mut player, [1.5, 0.0], 180);
        let load = physics.body(load).unwrap();
        assert!(if is_moved { load.position().x > 4.0 } else { load.position().x < 1.05 }, "{mass}: {load:?}");
        assert_near(load.position().x - player.feet().x, 0.82, 0.05);
    }
}

#[test]
fn a_moving_wall_shoves_it_and_a_low_roof_keeps_it_crouched() {
    let (mut physics, _) = floored();
    let wall = physics.add(&Body::kinematic(cube(2.0)).at(Point3::new(-2.0, 1.0, 0.0))).unwrap();
    physics.add(&block([1.0, 1.4, -2.0], [4.0, 2.0, 2.0])).unwrap();
    let mut player = stand(&mut physics, [0.0; 3]);
    assert_eq!(player.set_height(&mut physics, 1.2), Ok(true));
    for step in 1..=150_u8 {
        physics.move_to(wall, &Placement::translation(f32::from(step) / 50.0 - 2.0, 1.0, 0.0)).unwrap();
        walk(&mut physics, &mut player, [0.0, 0.0], 1);
    }
    assert_near(player.feet().x, 2.3, 0.03);
    assert_eq!(player.set_height(&mut physics, 1.8), Ok(false));
    walk(&mut physics, &mut player, [2.0, 0.0], 90);
    assert_eq!(player.set_height(&mut physics, 1.8), Ok(true));
}

#[test]
fn no_running_and_jumping_gets_it_out_of_a_cluttered_room() {
    for seed in 0..6 {
        let ((mut physics, _), mut rng) = (floored(), Rng::new(seed));
        for side in [-5.0, 5.0] {
            physics.add(&block([side - 0.01, 0.0, -6.0], [side + 0.01, 30.0, 6.0])).unwrap();
            physics.add(&block([-6.0, 0.0, side - 0.01], [6.0, 30.0, side + 0.01])).unwrap();
        }
        for _ in 0..14 {
            let [at, turn] = [(); 2].map(|()| Vector3::new(rng.range(-4.0..4.0), 0.3, rng.range(-4.0..4.0)));
            physics.add(&Body::fixed(cube(rng.range(0.4..1.6))).with_placement(Placement::new(at, turn))).unwrap();
        }
        let (mut player, mut wanted, mut travelled) = (stand(&mut physics, [0.0, 4.0, 0.0]), Vector3::zeros(), 0.0);
        for step in 0..1500 {
            if step % 40 == 0 {
                wanted = heading::direction(rng.range(0.0..6.3)) * rng.range(1.0..9.0);
            }
            let before = player.feet();
            player.walk(&mut physics, wanted, rng.chance(0.01)).unwrap();
            physics.step();
            let feet = player.feet();
            assert!(
                feet.x.abs() < 4.72 && feet.z.abs() < 4.72 && (-0.02..4.1).contains(&feet.y),
                "seed {seed}: {feet}"
            );
            travelled += if step > 1000 { (feet - before).norm() } else { 0.0 };
        }
        assert!(travelled > 8.0, "seed {seed}: stuck at {}", player.feet());
    }
}
