//! A few agents at a time.

use std::f32::consts::FRAC_PI_2;

use throng_crowd::{AgentSettings, Crowd, CrowdSettings, Status};
use throng_math::{Point3, Vector3, heading};
use throng_nav::BakeSettings;

use crate::scene::{Rectangle, Scene, at, count_closer_than, distance_to, floor};

const ROOM: Rectangle = [-10.0, -10.0, 10.0, 10.0];

#[test]
fn an_agent_stops_at_its_goal_says_so_once_and_keeps_still() {
    for (tick_rate, speed) in [(60.0, 1.4), (10.0, 1.4), (240.0, 0.7), (10.0, 6.0)] {
        let mut scene = Scene { dt: 1.0 / tick_rate, ..Scene::of(&[ROOM]) };
        let id = scene.send(at(-3.0, 0.0), at(3.0, 2.0));
        scene.crowd.set_speed(id, speed).unwrap();
        scene.stand(at(3.8, 2.4));
        scene.run(15.0);
        assert!((scene.position(id) - at(3.0, 2.0)).xz().norm() < 0.25, "{tick_rate} Hz, {speed} m/s");

        let rest = (scene.crowd.positions().to_vec(), scene.crowd.headings().to_vec());
        scene.watch(1.0, |scene| assert_eq!((scene.crowd.positions(), scene.crowd.headings()), (&*rest.0, &*rest.1)));
        assert_eq!(scene.events_of(id), [Status::Arrived]);
    }
}

#[test]
fn a_trip_takes_its_length_over_the_speed_at_any_tick_rate() {
    for tick_rate in [10.0, 30.0, 60.0, 144.0] {
        let mut scene = Scene { dt: 1.0 / tick_rate, ..Scene::of(&[[0.0, 0.0, 20.0, 4.0], [16.0, 0.0, 20.0, 20.0]]) };
        let id = scene.send(at(2.0, 2.0), at(18.0, 18.0));
        let taut = 2.0 * (at(16.3, 3.7) - at(2.0, 2.0)).norm() / 1.4;
        scene.run(taut - 0.3);
        assert_eq!(scene.status(id), Status::Walking);
        scene.run(2.0);
        assert_eq!(scene.status(id), Status::Arrived, "{tick_rate} Hz");
    }
}

#[test]
fn a_stopped_agent_halts_and_is_idle() {
    let mut scene = Scene::of(&[ROOM]);
    let id = scene.send(at(-8.0, 0.0), at(8.0, 0.0));
    scene.run(2.0);
    scene.crowd.stop(id).unwrap();
    let stopped_at = scene.position(id);
    scene.run(5.0);
    assert!((scene.position(id) - stopped_at).norm() < 0.7);
    assert_eq!((scene.status(id), scene.crowd.velocities()[0]), (Status::Idle, Vector3::zeros()));
}

#[test]
fn headings_turn_smoothly_to_the_way_of_travel() {
    let mut scene = Scene::of(&[ROOM]);
    let id = scene.send(at(8.0, 0.0), at(-8.0, 0.0));
    scene.crowd.set_heading(id, FRAC_PI_2).unwrap();
    let mut facing = FRAC_PI_2;
    scene.watch(2.0, |scene| {
        assert!(heading::wrap(scene.crowd.headings()[0] - facing).abs() < 0.12);
        facing = scene.crowd.headings()[0];
    });
    assert!((facing + FRAC_PI_2).abs() < 0.01);
}

#[test]
fn two_agents_exactly_head_on_along_an_axis_pass() {
    for end in [at(4.0, 0.0), at(0.0, 4.0)] {
        let mut scene = Scene::of(&[ROOM]);
        let pair = [scene.send(-end, end), scene.send(end, -end)];
        scene.watch(8.0, |scene| assert!((scene.position(pair[0]) - scene.position(pair[1])).norm() > 0.6));
        assert_eq!(scene.crowd.statuses(), [Status::Arrived; 2]);
    }
}

#[test]
fn an_agents_radius_is_not_counted_twice_at_walls() {
    let mut scene = Scene::of(&[[-6.0, -3.0, -2.0, 3.0], [-2.0, -0.5, 2.0, 0.5], [2.0, -3.0, 6.0, 3.0]]);
    let by_the_wall = scene.navmesh.nearest(at(4.0, 3.0)).unwrap().position();
    let settings = AgentSettings::default().with_arrival_radius(0.02);
    let id = scene.crowd.add(&scene.navmesh, at(-4.0, 2.0), settings).unwrap();
    scene.crowd.set_goal(&scene.navmesh, id, by_the_wall).unwrap();
    scene.run(12.0);
    assert_eq!(scene.status(id), Status::Arrived);
    assert!(3.0 - scene.position(id).z < 0.55);
}

#[test]
fn agents_stay_on_the_navmesh_however_they_are_pushed() {
    let floors = [[0.0, 0.0, 3.0, 3.0], [3.0, 0.0, 9.0, 1.2]];
    let mut scene = Scene { dt: 0.1, ..Scene::of(&floors) };
    for _ in 0..80 {
        let id = scene.send(at(1.5, 1.5), at(8.0, 0.6));
        scene.crowd.set_speed(id, 20.0).unwrap();
    }
    scene.watch(5.0, |scene| {
        for &position in scene.crowd.positions() {
            assert!(floors.iter().any(|&floor| distance_to(floor, position) == 0.0), "{position}");
            assert!((scene.navmesh.nearest(position).unwrap().position() - position).norm() < 1e-3, "{position}");
        }
    });
}

#[test]
fn an_agent_passes_through_a_standing_group() {
    let mut scene = Scene::of(&[[-10.0, -1.5, 10.0, 1.5]]);
    for i in 0..12 {
        scene.stand(at((i / 4) as f32 * 0.65, (i % 4) as f32 * 0.65 - 0.975));
    }
    let id = scene.send(at(-5.0, 0.0), at(8.0, 0.0));
    scene.run(25.0);
    assert_eq!(scene.events_of(id), [Status::Arrived]);
}

#[test]
fn agents_that_cannot_pass_report_it_and_go_on_when_the_way_clears() {
    let crowd = Crowd::new(CrowdSettings::default().with_squeeze(0.0)).unwrap();
    let mut scene = Scene { crowd, ..Scene::of(&[[-10.0, -0.5, 10.0, 0.5]]) };
    let pair = [scene.send(at(-2.0, 0.0), at(8.0, 0.0)), scene.send(at(2.0, 0.0), at(-8.0, 0.0))];
    scene.run(20.0);
    assert_eq!(pair.map(|id| scene.events_of(id)), [[Status::Stuck]; 2]);

    scene.crowd.remove(pair[1]).unwrap();
    scene.run(5.0);
    assert_eq!(scene.status(pair[0]), Status::Walking);
    scene.run(10.0);
    assert_eq!(scene.events_of(pair[0]), [Status::Stuck, Status::Arrived]);
}

#[test]
fn agents_wedged_in_a_narrow_passage_squeeze_past_in_the_end() {
    let mut scene = Scene::of(&[[-10.0, -0.5, 10.0, 0.5]]);
    scene.send(at(-2.0, 0.0), at(8.0, 0.0));
    scene.send(at(2.0, 0.0), at(-8.0, 0.0));
    scene.run(30.0);
    assert_eq!(scene.crowd.statuses(), [Status::Arrived; 2]);
}

#[test]
fn an_agent_walks_under_another_undisturbed() {
    let floors = [floor(ROOM, 0.0), floor(ROOM, 2.5)].concat();
    let [alone, with_company] = [false, true].map(|has_company| {
        let mut scene = Scene::baked(&floors, &BakeSettings::default());
        let id = scene.send(at(-3.0, 0.0), at(3.0, 0.0));
        if has_company {
            scene.send(Point3::new(3.0, 2.5, 0.0), Point3::new(-3.0, 2.5, 0.0));
        }
        scene.run(3.0);
        scene.position(id)
    });
    assert!(alone.x > 0.0 && alone.y < 0.5);
    assert_eq!(alone, with_company);
}

#[test]
fn agents_far_from_the_origin_walk_like_those_near_it() {
    let [near, far] = [0.0, 5000.0].map(|o| {
        let mut scene = Scene::of(&[[o, o, o + 12.0, o + 12.0]]);
        let id = scene.send(at(o + 1.0, o + 1.0), at(o + 11.0, o + 3.0));
        scene.run(5.0);
        scene.position(id) - at(o, o)
    });
    assert!((near - far).norm() < 0.1, "{near} {far}");
}

#[test]
fn steps_too_short_for_a_far_position_to_show_add_up() {
    let [near, far] = [0.0, 5000.0].map(|o| {
        let mut scene = Scene { dt: 0.001, ..Scene::of(&[[o, o, o + 12.0, o + 12.0]]) };
        let id = scene.send(at(o + 1.0, o + 1.0), at(o + 11.0, o + 3.0));
        scene.crowd.set_speed(id, 0.2).unwrap();
        scene.run(5.0);
        scene.position(id) - at(o, o)
    });
    assert!(near.x > 1.8 && (near - far).norm() < 0.01, "{near} {far}");
}

#[test]
fn rounding_far_from_the_origin_does_not_bounce_agents_off_walls() {
    let mut scene = Scene { dt: 0.001, ..Scene::of(&[[5000.0, 5000.0, 5010.0, 5001.5]]) };
    for _ in 0..10 {
        let id = scene.send(at(5001.0, 5000.7), at(5009.0, 5000.7));
        scene.crowd.set_speed(id, 0.1).unwrap();
    }
    let top_speed = 2.0 * AgentSettings::default().radius;
    scene.watch(3.0, |scene| assert!(scene.crowd.velocities().iter().all(|v| v.norm() <= 1.001 * top_speed)));
}

#[test]
fn a_slow_agent_turns_as_readily_as_a_brisk_one() {
    let mut scene = Scene::of(&[ROOM]);
    let id = scene.send(at(8.0, 0.0), at(-8.0, 0.0));
    scene.crowd.set_speed(id, 0.05).unwrap();
    scene.run(2.0);
    assert!((scene.crowd.headings()[0] + FRAC_PI_2).abs() < 0.01);
}

#[test]
fn agents_added_at_one_point_spread_out() {
    let mut scene = Scene::of(&[ROOM]);
    for _ in 0..200 {
        scene.stand(at(0.0, 0.0));
    }
    scene.run(10.0);
    assert_eq!(count_closer_than(scene.crowd.positions(), 0.5), 0);
}

#[test]
fn the_way_ahead_goes_round_the_corner_to_the_goal() {
    let mut scene = Scene::of(&[[0.0, 0.0, 20.0, 4.0], [16.0, 0.0, 20.0, 20.0]]);
    let (walker, idler) = (scene.send(at(2.0, 2.0), at(18.0, 18.0)), scene.stand(at(18.0, 1.0)));
    scene.run(1.0);
    let way: Vec<_> = scene.crowd.way_ahead(&scene.navmesh, walker).collect();
    assert!((way[0] - at(16.3, 3.7)).norm() < 0.6 && (way[way.len() - 1] - at(18.0, 18.0)).norm() < 0.1, "{way:?}");
    assert_eq!(scene.crowd.way_ahead(&scene.navmesh, idler).count(), 0);
}
