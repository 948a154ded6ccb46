//! Handles, indices and bad input.

use throng_crowd::{AgentSettings, Crowd, CrowdError, CrowdSettings, Stage, Status};
use throng_steering::AvoidanceSettings;

use crate::scene::{Scene, at};

fn room() -> Scene {
    Scene::of(&[[0.0, 0.0, 10.0, 10.0]])
}

#[test]
fn an_array_that_mirrors_pushes_and_swap_removes_stays_in_step() {
    let mut scene = room();
    let mut mirror: Vec<_> = (1..9).map(|x| (scene.stand(at(x as f32, 1.0)), x as f32)).collect();
    for victim in [0, 6, 2, 2] {
        let index = scene.crowd.remove(mirror[victim].0).unwrap();
        mirror.swap_remove(index);
        for (index, &(id, x)) in mirror.iter().enumerate() {
            assert_eq!((scene.crowd.index_of(id), scene.crowd.ids()[index]), (Some(index), id));
            assert_eq!(scene.crowd.positions()[index].x, x);
        }
    }
    assert_eq!(scene.crowd.len(), 4);
}

#[test]
fn a_stale_handle_names_nobody_even_when_its_slot_is_reused() {
    let mut scene = room();
    let stale = scene.stand(at(1.0, 1.0));
    scene.crowd.remove(stale).unwrap();
    let heir = scene.stand(at(1.0, 1.0));
    assert_ne!(heir.to_bits(), stale.to_bits());

    let Scene { crowd, navmesh, .. } = &mut scene;
    let refused = Err(CrowdError::NoSuchAgent(stale));
    assert_eq!(crowd.set_goal(navmesh, stale, at(5.0, 5.0)), refused);
    assert_eq!(crowd.set_speed(stale, 1.0), refused);
    assert_eq!(crowd.set_heading(stale, 1.0), refused);
    assert_eq!(crowd.stop(stale), refused);
    assert_eq!(crowd.remove(stale).map(drop), refused);
    assert_eq!((crowd.index_of(stale), crowd.location(stale), crowd.agent_settings(stale)), (None, None, None));
}

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let mut scene = room();
    let id = scene.send(at(1.0, 1.0), at(9.0, 9.0));
    let before = scene.hash();
    let Scene { crowd, navmesh, jobs, scratch, .. } = &mut scene;
    let agent = AgentSettings::default();
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        assert!(crowd.add(navmesh, at(bad, 1.0), agent).is_err());
        for settings in [agent.with_radius(bad), agent.with_speed(bad), agent.with_arrival_radius(bad)] {
            assert!(crowd.add(navmesh, at(1.0, 1.0), settings).is_err());
        }
        assert!(crowd.set_goal(navmesh, id, at(1.0, bad)).is_err());
        assert!(crowd.set_speed(id, bad).is_err());
        assert!(crowd.set_heading(id, bad).is_err());
        assert!(crowd.step(navmesh, bad, jobs, scratch).is_err());
        assert!(Crowd::new(CrowdSettings::default().with_stuck_after(bad)).is_err());
        let avoidance = AvoidanceSettings::default().with_horizon(bad);
        assert!(Crowd::new(CrowdSettings::default().with_avoidance(avoidance)).is_err());
    }
    assert!(Crowd::new(CrowdSettings::default().with_search_budget(0)).is_err());
    assert_eq!(crowd.add(navmesh, at(500.0, 0.0), agent), Err(CrowdError::OffMesh(at(500.0, 0.0))));
    let message = crowd.set_speed(id, -1.0).unwrap_err().to_string();
    assert_eq!(message, "the agent's speed is -1, but must be from 0 to 100");
    assert_eq!(scene.hash(), before);
}

#[test]
fn the_extremes_of_valid_settings_step_without_error() {
    for (dt, response_time) in [(1e-4, 0.01), (1.0, 0.01), (1.0, 10.0)] {
        let avoidance = AvoidanceSettings::default().with_response_time(response_time);
        let mut scene =
            Scene { dt, crowd: Crowd::new(CrowdSettings::default().with_avoidance(avoidance)).unwrap(), ..room() };
        for (radius, speed) in [(0.001, 100.0), (100.0, 0.0), (100.0, 100.0), (0.001, 0.0)] {
            let settings = AgentSettings::default().with_radius(radius).with_speed(speed);
            let id = scene.crowd.add(&scene.navmesh, at(5.0, 5.0), settings).unwrap();
            scene.crowd.set_goal(&scene.navmesh, id, at(9.0, 9.0)).unwrap();
        }
        (0..20).for_each(|_| scene.step());
        assert!(scene.crowd.positions().iter().all(|&position| (position - at(5.0, 5.0)).amax() < 5.0));
        assert!(scene.crowd.headings().iter().all(|heading| heading.is_finite()));
    }
}

#[test]
fn a_goal_on_another_navmesh_is_unreachable() {
    let other = Scene::of(&[[20.0, 0.0, 40.0, 3.0], [37.0, 0.0, 40.0, 9.0], [20.0, 6.0, 40.0, 9.0]]).navmesh;
    let mut scene = room();
    let id = scene.stand(at(1.0, 1.0));
    scene.crowd.set_goal(&other, id, at(21.0, 8.0)).unwrap();
    scene.run(1.0);
    assert_eq!(scene.events_of(id), [Status::Unreachable]);
}

#[test]
fn stages_are_reported_in_order_and_a_long_step_is_split() {
    let Scene { mut crowd, navmesh, jobs, mut scratch, .. } = room();
    for (tick_rate, parts) in [(60.0, 1), (30.0, 1), (10.0, 3)] {
        let mut stages = Vec::new();
        crowd
            .step_observed((&navmesh).into(), 1.0 / tick_rate, &jobs, &mut scratch, |stage| stages.push(stage))
            .unwrap();
        assert_eq!(stages, [vec![Stage::Plan], [Stage::Steer, Stage::Move].repeat(parts)].concat());
    }
}
