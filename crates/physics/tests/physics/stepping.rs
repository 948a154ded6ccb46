use throng_math::{Point3, Vector3};
use throng_physics::{Body, Physics, Placement, Shape};

use crate::scene::{assert_near, ball, cube, floored, heap, run, weightless};

#[test]
fn the_outcome_is_the_same_at_30_and_240_frames_a_second() {
    let play = |rate: u16| {
        let ((mut physics, bodies), mut events) = (heap(), Vec::new());
        for _ in 0..3 * rate {
            let push = |physics: &mut Physics| physics.add_force(bodies[0], Vector3::x() * 20.0, None).unwrap();
            physics.advance(1.0 / f32::from(rate), push).unwrap();
            events.extend_from_slice(physics.events());
        }
        (physics.steps(), physics.state_hash(), events)
    };
    let slow = play(30);
    assert!(slow.0 == 180 && slow.2.len() > 30);
    assert!(slow == play(240) && slow == play(144));
}

#[test]
fn a_stall_is_made_up_for_only_so_far() {
    let mut physics = weightless();
    assert_eq!(physics.advance(3600.0, |_| {}), Ok(8));
    assert_eq!(physics.advance(1.0 / 60.0, |_| {}), Ok(1));
}

#[test]
fn interpolation_moves_evenly_one_step_behind_and_does_not_smear_a_teleport() {
    let mut physics = weightless();
    let id = physics.add(&ball(0.5, 1.0, [0.0; 3]).with_velocity(Vector3::x() * 6.0)).unwrap();
    for frame in 1..100_u8 {
        physics.advance(0.007, |_| {}).unwrap();
        let behind = (f32::from(frame) * 0.007 - 1.0 / 60.0).max(0.0);
        assert_near(physics.interpolated(id).unwrap().translation.x, 6.0 * behind, 1e-4);
    }
    physics.teleport(id, &Placement::translation(0.0, 9.0, 0.0)).unwrap();
    assert_near(physics.interpolated(id).unwrap().translation.y, 9.0, 1e-5);
}

#[test]
fn a_restored_world_repeats_itself_bit_for_bit() {
    let (mut physics, bodies) = heap();
    let go_on = |physics: &mut Physics| {
        physics.add(&ball(0.4, 50.0, [-3.0, 0.5, 0.0]).with_velocity(Vector3::x() * 9.0)).unwrap();
        run(physics, 90);
        (physics.state_hash(), physics.contacts().to_vec())
    };
    for (steps, &removed) in [0, 45, 200].into_iter().zip(&bodies) {
        run(&mut physics, steps);
        physics.remove(removed).unwrap();
        let (snapshot, hash) = (physics.snapshot(), physics.state_hash());
        let first = go_on(&mut physics);
        physics.restore(&snapshot);
        assert!(physics.state_hash() == hash && hash != first.0);
        assert_eq!(go_on(&mut physics), first);
    }
}

#[test]
fn a_kinematic_platform_carries_a_sleeping_crate_which_falls_when_it_is_gone() {
    let (mut physics, _) = floored();
    let deck = Body::kinematic(Shape::cuboid(Vector3::new(3.0, 0.2, 3.0)).unwrap()).at(Point3::new(0.0, 1.0, 0.0));
    let deck = physics.add(&deck).unwrap();
    let load = physics.add(&Body::dynamic(cube(1.0), 20.0).at(Point3::new(0.0, 1.6, 0.0))).unwrap();
    run(&mut physics, 120);
    for step in 1..=120_u8 {
        let along = f32::from(step) / 120.0;
        physics.move_to(deck, &Placement::translation(along, 1.0 + along, 0.0)).unwrap();
        physics.step();
    }
    run(&mut physics, 120);
    let carried = physics.body(load).unwrap().position();
    // When the deck stops dead, the crate hops for 2v / g, and so goes 5 cm further.
    assert!((carried - Point3::new(1.05, 2.6, 0.0)).norm() < 0.01, "{carried}");
    physics.remove(deck).unwrap();
    run(&mut physics, 120);
    assert_near(physics.body(load).unwrap().position().y, 0.5, 0.01);
}
