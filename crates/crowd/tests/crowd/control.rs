//! Priority, teleports, steering, and agents that the caller drives.

use throng_crowd::{AgentSettings, Status, Steering};
use throng_math::{Point3, Vector3};

use crate::scene::{Rectangle, Scene, at};

const ROOM: Rectangle = [-10.0, -10.0, 10.0, 10.0];
const TICKS: [f32; 2] = [1.0 / 60.0, 0.1];

#[test]
fn the_lower_priority_gives_way() {
    for dt in TICKS {
        let mut scene = Scene { dt, ..Scene::of(&[ROOM]) };
        let (king, page) = (scene.send(at(-5.0, 0.0), at(5.0, 0.0)), scene.send(at(5.0, 0.0), at(-5.0, 0.0)));
        scene.crowd.set_agent_settings(king, AgentSettings::default().with_priority(20.0)).unwrap();
        let mut strayed = [0.0_f32; 2];
        scene.watch(10.0, |scene| {
            strayed = [0, 1].map(|i| strayed[i].max(scene.crowd.positions()[i].z.abs()));
            assert!((scene.position(king) - scene.position(page)).norm() > 0.59);
        });
        assert!(strayed[0] < 0.15 && strayed[1] > 0.5, "{strayed:?}");
        assert_eq!(scene.crowd.statuses(), [Status::Arrived; 2]);
    }
}

#[test]
fn one_who_stands_steps_aside_for_one_who_walks() {
    let mut scene = Scene::of(&[ROOM]);
    let (walker, stander) = (scene.send(at(-5.0, 0.0), at(5.0, 0.0)), scene.stand(at(0.0, 0.0)));
    let mut strayed = 0.0_f32;
    scene.watch(9.0, |scene| strayed = strayed.max(scene.position(walker).z.abs()));
    let aside = scene.position(stander);
    assert!(aside.z.abs() > strayed && aside.x.abs() < 0.5, "{aside}, and the walker {strayed}");
}

#[test]
fn a_teleported_agent_finds_its_way_from_where_it_lands() {
    let mut scene = Scene::of(&[[0.0, 0.0, 10.0, 3.0], [7.0, 0.0, 10.0, 7.0], [0.0, 4.0, 10.0, 7.0]]);
    let id = scene.send(at(1.0, 1.5), at(5.0, 1.5));
    scene.run(1.0);
    scene.crowd.teleport(&scene.navmesh, id, at(5.0, 5.5)).unwrap();
    assert_eq!((scene.position(id).xz(), scene.crowd.velocities()[0]), (at(5.0, 5.5).xz(), Vector3::zeros()));
    scene.run(12.0);
    assert!((scene.position(id) - at(5.0, 1.5)).norm() < 0.3);

    scene.crowd.teleport(&scene.navmesh, id, at(1.0, 1.5)).unwrap();
    scene.run(1.0);
    assert_eq!((scene.status(id), scene.events_of(id)), (Status::Idle, vec![Status::Arrived]));
}

#[test]
fn steering_is_blended_with_the_path_by_its_weight() {
    let response_time = 0.4;
    for (steering, expected) in [
        (Steering::Velocity(Vector3::z() * 2.0, 0.25), Vector3::new(0.75 * 1.4, 0.0, 0.5)),
        (Steering::Velocity(Vector3::z() * 4.0, 1.0), Vector3::z() * 4.0),
        (Steering::Acceleration(Vector3::z() * 2.0, 0.5), Vector3::new(1.4, 0.0, response_time)),
        (Steering::None, Vector3::x() * 1.4),
    ] {
        let mut scene = Scene::of(&[[0.0, 0.0, 200.0, 14.0]]);
        let id = scene.send(at(1.0, 1.0), at(199.0, 1.0));
        scene.crowd.set_steering(id, steering).unwrap();
        scene.run(2.5);
        assert!((scene.crowd.velocities()[0] - expected).norm() < 0.02, "{steering:?}");
    }
}

#[test]
fn a_controller_that_takes_the_offer_gets_round_corners_and_other_agents() {
    // The second controller is sluggish, like root motion.
    for (dt, lag) in [(1.0 / 60.0, 0.0), (1.0 / 60.0, 0.3), (0.1, 0.0)] {
        let mut scene = Scene { dt, ..Scene::of(&[[0.0, 0.0, 12.0, 3.0], [9.0, 0.0, 12.0, 12.0]]) };
        let (id, other) = (scene.send(at(1.0, 1.5), at(10.5, 11.0)), scene.send(at(8.0, 1.5), at(1.0, 1.5)));
        let (mut real, mut velocity) = (scene.position(id), Vector3::zeros());
        scene.crowd.drive(&scene.navmesh, id, real).unwrap();
        scene.watch(17.0, |scene| {
            assert_eq!(scene.position(id), real);
            velocity += (scene.crowd.offered_velocity(id).unwrap() - velocity) * (dt / (lag + dt));
            real += velocity * dt;
            scene.crowd.drive(&scene.navmesh, id, real).unwrap();
            assert!((real - scene.position(other)).norm() > 0.55);
        });
        assert_eq!(scene.crowd.statuses(), [Status::Arrived; 2], "{dt} s, {lag} s: {real}");
    }
}

#[test]
fn a_player_who_ignores_the_offer_is_avoided() {
    for dt in TICKS {
        let mut scene = Scene { dt, ..Scene::of(&[ROOM]) };
        let player = scene.stand(at(-6.0, 0.0));
        let others = [scene.stand(at(-2.0, 0.0)), scene.stand(at(0.0, 0.1)), scene.send(at(8.0, 0.0), at(-8.0, 0.0))];
        let mut real = scene.position(player);
        scene.watch(8.0, |scene| {
            real.x += 1.5 * dt;
            scene.crowd.drive(&scene.navmesh, player, real).unwrap();
            assert!(others.iter().all(|&other| (scene.position(other) - real).norm() > 0.5), "{dt} s, at {real}");
        });
        assert!((scene.crowd.velocities()[0] - Vector3::x() * 1.5).norm() < 1e-3);
    }
}

#[test]
fn a_player_can_jump_a_gap_and_steps_back_onto_the_navmesh_when_released() {
    let mut scene = Scene::of(&[[-6.0, -2.0, -0.5, 2.0], [0.5, -2.0, 6.0, 2.0]]);
    let id = scene.stand(at(-2.0, 0.0));
    for step in -20..=20 {
        scene.crowd.drive(&scene.navmesh, id, Point3::new(step as f32 * 0.1, 0.5, step.max(0) as f32 * 0.1)).unwrap();
        scene.step();
    }
    scene.crowd.release(id).unwrap();
    scene.crowd.set_goal(&scene.navmesh, id, at(5.0, 0.0)).unwrap();
    let mut last = scene.position(id);
    scene.watch(5.0, |scene| assert!((std::mem::replace(&mut last, scene.position(id)) - last).norm() < 0.04));
    assert_eq!((scene.events_of(id), scene.crowd.offered_velocity(id)), (vec![Status::Arrived], None));
}

#[test]
fn a_player_who_falls_far_from_the_navmesh_keeps_the_last_location_and_comes_back_to_it() {
    let mut scene = Scene { dt: 0.1, ..Scene::of(&[ROOM]) };
    let id = scene.stand(at(2.0, 1.0));
    let brink = scene.crowd.location(id).unwrap();
    for position in [Point3::new(1e8, -1e8, 1e8), Point3::new(5.0, -8.0, 1.0)] {
        scene.crowd.drive(&scene.navmesh, id, position).unwrap();
        scene.run(0.2);
        assert_eq!((scene.position(id), scene.crowd.location(id)), (position, Some(brink)));
    }
    scene.crowd.release(id).unwrap();
    scene.run(6.0);
    assert!((scene.position(id) - brink.position()).norm() < 0.8, "{}", scene.position(id));
}

#[test]
fn bad_steering_and_bad_places_are_refused_and_change_nothing() {
    let mut scene = Scene::of(&[ROOM]);
    let id = scene.send(at(0.0, 0.0), at(5.0, 0.0));
    let before = scene.hash();
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        for steering in [Steering::Velocity, Steering::Acceleration] {
            assert!(scene.crowd.set_steering(id, steering(Vector3::x(), bad)).is_err());
            assert!(scene.crowd.set_steering(id, steering(Vector3::x() * bad, 1.0)).is_err());
        }
        assert!(scene.crowd.teleport(&scene.navmesh, id, at(bad, 0.0)).is_err());
        assert!(scene.crowd.drive(&scene.navmesh, id, at(bad, 0.0)).is_err());
        assert!(scene.crowd.set_agent_settings(id, AgentSettings::default().with_priority(bad)).is_err());
    }
    assert_eq!(scene.hash(), before);
}
