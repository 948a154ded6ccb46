//! Many agents with one goal, or one route.

use std::f32::consts::TAU;

use throng_crowd::{AgentSettings, Status};
use throng_math::{Point3, Rng, Vector3, heading};

use crate::scene::{Rectangle, Scene, at, count_closer_than};

const FIELD: Rectangle = [-20.0, -12.0, 12.0, 12.0];

fn send_a_hundred(floors: &[Rectangle], dt: f32, mut goal: impl FnMut() -> Point3<f32>) -> Scene {
    let mut scene = Scene { dt, ..Scene::of(floors) };
    for i in 0..100 {
        scene.send(at(-19.0 + (i / 10) as f32, -4.5 + (i % 10) as f32), goal());
    }
    scene
}

/// Everyone has the status, stands still, and is within `reach` of the point.
fn assert_settled(scene: &Scene, status: Status, middle: Point3<f32>, reach: f32) {
    assert_eq!(scene.crowd.statuses().iter().filter(|&&other| other != status).count(), 0);
    let fastest = scene.crowd.velocities().iter().map(Vector3::norm).fold(0.0, f32::max);
    assert!(fastest < 0.002, "one moves at {fastest} m/s");
    assert_eq!(count_closer_than(scene.crowd.positions(), 0.57), 0);
    let furthest = scene.crowd.positions().iter().map(|position| (position - middle).norm()).fold(0.0, f32::max);
    assert!(furthest < reach, "one is {furthest} m off");
}

#[test]
fn agents_sent_to_one_point_settle_round_it_and_report_once() {
    for dt in [1.0 / 60.0, 0.1] {
        let mut scene = send_a_hundred(&[FIELD], dt, || at(3.0, 0.0));
        scene.run(40.0);
        // Packed tight, they would fill a disc of radius 3.15 m.
        assert_settled(&scene, Status::Arrived, at(3.0, 0.0), 5.5);
        assert_eq!(scene.events.len(), 100);
    }
}

#[test]
fn agents_whose_goals_are_close_together_do_not_mill_about() {
    let mut rng = Rng::new(1);
    let mut scene = send_a_hundred(&[FIELD], 0.1, || at(rng.range(2.0..4.0), rng.range(-1.0..1.0)));
    scene.run(40.0);
    assert_settled(&scene, Status::Arrived, at(3.0, 0.0), 6.0);
}

#[test]
fn a_gathering_at_the_end_of_a_crooked_passage_backs_up_round_the_corner() {
    let floors = [[-20.0, -6.0, -8.0, 6.0], [-8.0, -1.5, 3.0, 1.5], [0.0, -1.5, 3.0, 6.0]];
    let mut scene = send_a_hundred(&floors, 0.1, || at(1.5, 5.0));
    scene.run(70.0);
    assert_settled(&scene, Status::Arrived, at(1.5, 5.0), 18.0);
}

#[test]
fn agents_gather_as_near_as_they_can_get_to_an_unreachable_goal() {
    let mut scene = send_a_hundred(&[[-20.0, -12.0, 0.0, 12.0], [5.0, -2.0, 9.0, 2.0]], 0.1, || at(7.0, 0.0));
    scene.run(45.0);
    assert_settled(&scene, Status::Unreachable, at(0.0, 0.0), 8.0);
}

#[test]
fn an_agent_walks_to_its_own_free_place_in_a_formation() {
    let mut scene = Scene::of(&[FIELD]);
    for place in (0..25).filter(|&i| i != 12).map(|i| at((i / 5) as f32, (i % 5) as f32)) {
        scene.send(place, place);
    }
    let late = scene.send(at(-4.0, 2.0), at(2.0, 2.0));
    scene.run(15.0);
    assert!((scene.position(late) - at(2.0, 2.0)).norm() < 0.3, "{}", scene.position(late));
}

#[test]
fn an_agent_that_does_not_gather_makes_its_way_to_the_goal_itself() {
    let mut scene = Scene::of(&[FIELD]);
    for i in 0..20 {
        scene.send(at(-3.0 + (i / 5) as f32, -2.0 + (i % 5) as f32), at(3.0, 0.0));
    }
    let id = scene.crowd.add(&scene.navmesh, at(-19.0, 0.0), AgentSettings::default().with_gathers(false)).unwrap();
    scene.crowd.set_goal(&scene.navmesh, id, at(3.0, 0.0)).unwrap();
    scene.run(30.0);
    assert!((scene.position(id) - at(3.0, 0.0)).norm() < 0.4, "{}", scene.position(id));
}

#[test]
fn agents_that_set_off_in_file_spread_over_their_route() {
    let straight = vec![[-45.0, -3.0, 45.0, 3.0]];
    let bent = vec![[-45.0, -3.0, 13.0, 3.0], [7.0, -3.0, 13.0, 40.0]];
    for (floors, goal) in [(straight, at(44.0, 0.0)), (bent, at(10.0, 39.0))] {
        let mut scene = Scene { dt: 0.1, ..Scene::of(&floors) };
        let ids: Vec<_> = (0..20).map(|i| scene.send(at(-15.0 - 1.5 * i as f32, 0.0), goal)).collect();
        let mut lines = [None; 20];
        scene.watch(45.0, |scene| {
            for (line, position) in lines.iter_mut().zip(ids.iter().map(|&id| scene.position(id))) {
                *line = line.or((position.x > 5.0).then_some(position.z));
            }
        });
        let stagger = lines.windows(2).map(|pair| (pair[0].unwrap() - pair[1].unwrap()).abs()).sum::<f32>() / 19.0;
        assert!(stagger > 0.3, "each passes {stagger} m beside the last: {lines:?}");
    }
}

#[test]
fn agents_that_close_on_one_exit_from_all_sides_all_get_there() {
    for (count, dt) in [(3, 0.1), (6, 1.0 / 60.0), (6, 0.1), (17, 1.0 / 60.0), (40, 0.1)] {
        let mut scene = Scene { dt, ..Scene::of(&[FIELD]) };
        for start in (0..count).map(|i| heading::direction(TAU * i as f32 / count as f32) * 5.0) {
            let id = scene.send(start.into(), at(0.0, 0.0));
            scene.crowd.set_agent_settings(id, AgentSettings::default().with_gathers(false)).unwrap();
        }
        scene.watch(6.0 + count as f32, |scene| {
            while let Some(index) = scene.crowd.statuses().iter().position(|&status| status == Status::Arrived) {
                assert!(scene.crowd.positions()[index].coords.norm() < 0.4);
                scene.crowd.remove(scene.crowd.ids()[index]).unwrap();
            }
        });
        assert_eq!(scene.crowd.len(), 0, "of {count}, in steps of {dt} s");
    }
}
