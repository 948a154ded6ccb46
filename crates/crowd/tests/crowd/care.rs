//! Agents who mind danger, and those who get less care.

use throng_crowd::{AgentSettings, Status, Surroundings};
use throng_math::{Point3, Rng};

use crate::scene::{Scene, at, count_closer_than};

#[test]
fn only_a_wary_agent_takes_the_long_way_round_a_danger() {
    // Two halls, joined by a passage straight ahead and by another 10 m to the side.
    let floors = [[0.0, 0.0, 6.0, 14.0], [10.0, 0.0, 16.0, 14.0], [6.0, 1.0, 10.0, 3.0], [6.0, 11.0, 10.0, 13.0]];
    let danger = |point: Point3<f32>| f32::from((point - at(8.0, 2.0)).norm() < 2.0);
    let furthest = [0.0, 1.0, 20.0].map(|wariness| {
        let (mut scene, mut furthest) = (Scene::of(&floors), 0.0_f32);
        let agent = scene.send(at(2.0, 2.0), at(14.0, 2.0));
        scene.crowd.set_agent_settings(agent, AgentSettings::default().with_wariness(wariness)).unwrap();
        for _ in 0..1500 {
            let surroundings = Surroundings::with_danger(&scene.navmesh, &danger);
            scene.crowd.step_observed(surroundings, scene.dt, &scene.jobs, &mut scene.scratch, |_| {}).unwrap();
            furthest = furthest.max(scene.position(agent).z);
        }
        assert_eq!(scene.status(agent), Status::Arrived);
        furthest
    });
    assert_eq!(furthest.map(|z| z > 10.0), [false, false, true]);
}

#[test]
fn a_rough_agent_does_not_swerve_early_but_still_passes_one_who_is_head_on() {
    let early_swerves = [false, true].map(|is_rough| {
        let (mut scene, mut swerve) = (Scene::of(&[[-10.0, -5.0, 10.0, 5.0]]), 0.0_f32);
        let pair = [-8.0, 8.0].map(|x| scene.send(at(x, 0.0), at(-x, 0.0)));
        pair.iter().for_each(|&agent| scene.crowd.set_rough(agent, is_rough).unwrap());
        scene.watch(20.0, |scene| {
            let [a, b] = pair.map(|agent| scene.position(agent));
            assert!((a - b).norm() > 0.5);
            swerve = swerve.max(if b.x - a.x > 0.7 { a.z.abs() } else { 0.0 });
        });
        assert_eq!(pair.map(|agent| scene.status(agent)), [Status::Arrived; 2]);
        swerve
    });
    assert!(early_swerves[0] > 0.05 && early_swerves[1] == 0.0, "{early_swerves:?}");
}

#[test]
fn a_rough_crowd_gets_through_a_gate_both_ways() {
    let mut scene = Scene::of(&[[-14.0, -8.0, -1.0, 8.0], [-1.0, -2.0, 1.0, 2.0], [1.0, -8.0, 14.0, 8.0]]);
    let mut rng = Rng::new(1);
    for place in 0..100_u8 {
        let side = if place < 50 { -1.0 } else { 1.0 };
        let start = at(side * (6.0 + f32::from(place % 5)), f32::from(place % 50 / 5) - 5.0);
        let agent = scene.send(start, at(-side * rng.range(7.0..13.0), rng.range(-7.0..7.0)));
        scene.crowd.set_rough(agent, true).unwrap();
    }
    scene.watch(70.0, |scene| assert_eq!(count_closer_than(scene.crowd.positions(), 0.3), 0));
    assert!(scene.crowd.statuses().iter().all(|&status| status == Status::Arrived));
}

#[test]
fn an_agent_turns_to_face_a_heading_until_it_is_sent_on() {
    let mut scene = Scene::of(&[[-10.0, -10.0, 10.0, 10.0]]);
    let agent = scene.stand(at(0.0, 0.0));
    scene.crowd.face(agent, 3.0).unwrap();
    scene.run(0.2);
    assert!((0.3..1.5).contains(&scene.crowd.headings()[0]));
    scene.run(1.0);
    assert!((scene.crowd.headings()[0] - 3.0).abs() < 1e-5);
    scene.crowd.set_goal(&scene.navmesh, agent, at(0.0, 8.0)).unwrap();
    scene.run(3.0);
    assert!(scene.crowd.headings()[0].abs() < 0.05 && scene.crowd.face(agent, f32::NAN).is_err());
}
