//! A navmesh that changes under the crowd, and ground that is better avoided.

use throng_crowd::{AgentSettings, Crowd, CrowdSettings, Status};
use throng_math::{Aabb, Point3, Rng};
use throng_nav::{BakeSettings, Path, PathRules, PathSearch};

use crate::scene::{Rectangle, Scene, at, distance_to, floor};

/// Two rooms, with a 1.5 m door at z = 0 and a wider one at z = 9.
const TWO_DOORS: [Rectangle; 4] =
    [[-14.0, -8.0, -0.5, 12.0], [0.5, -8.0, 14.0, 12.0], [-0.5, -0.75, 0.5, 0.75], [-0.5, 7.5, 0.5, 10.5]];
const NEAR_DOOR: Rectangle = [-0.5, -1.0, 0.5, 1.0];
const FAR_DOOR: Rectangle = [-0.5, 7.0, 0.5, 11.0];

fn block([x0, z0, x1, z1]: Rectangle, y: f32) -> [Point3<f32>; 8] {
    Aabb::new(Point3::new(x0, y, z0), Point3::new(x1, y + 2.0, z1)).corners()
}

#[test]
fn the_crowd_and_single_queries_see_the_same_carved_mesh() {
    for dt in [1.0 / 60.0, 0.1] {
        let mut scene = Scene { dt, ..Scene::of(&TWO_DOORS) };
        let id = scene.send(at(-8.0, 0.0), at(8.0, 0.0));
        scene.run(2.0);
        scene.navmesh.add_obstacle(&block(NEAR_DOOR, 0.0)).unwrap();
        let (mut path, mut last, mut walked) = (Path::new(), scene.position(id), 0.0);
        PathSearch::new().find(&scene.navmesh, last, at(8.0, 0.0), &mut path).unwrap();
        scene.watch(20.0, |scene| {
            walked += (std::mem::replace(&mut last, scene.position(id)) - last).norm();
            assert!(distance_to(NEAR_DOOR, last) > 0.29);
        });
        assert_eq!(scene.events_of(id), [Status::Arrived]);
        assert!((0.98..1.15).contains(&(walked / path.length())), "{walked} m, and the path {} m", path.length());
    }
}

#[test]
fn agents_wait_at_a_shut_door_and_go_on_when_it_opens() {
    let mut scene = Scene { dt: 0.1, ..Scene::of(&TWO_DOORS[..3]) };
    scene.navmesh.add_door(&block(NEAR_DOOR, 0.0), 4).unwrap();
    let ids: Vec<_> = (0..5).map(|i| scene.send(at(-8.0, i as f32), at(8.0, i as f32))).collect();
    scene.run(1.0);
    scene.navmesh.set_door_open(4, false).unwrap();
    scene.run(15.0);
    assert!(scene.crowd.positions().iter().all(|position| (-2.0..0.0).contains(&position.x)));
    scene.navmesh.set_door_open(4, true).unwrap();
    scene.run(18.0);
    assert!(ids.iter().all(|&id| scene.events_of(id) == [Status::Unreachable, Status::Arrived]), "{:?}", scene.events);
}

#[test]
fn nobody_in_the_jam_at_a_shut_door_misses_that_another_has_opened() {
    let crowd = Crowd::new(CrowdSettings::default().with_search_budget(40)).unwrap();
    let mut scene = Scene { crowd, dt: 0.1, ..Scene::of(&TWO_DOORS) };
    for (door, place) in (0..).zip([NEAR_DOOR, FAR_DOOR]) {
        scene.navmesh.add_door(&block(place, 0.0), door).unwrap();
        scene.navmesh.set_door_open(door, false).unwrap();
    }
    (0..150).for_each(|i| _ = scene.send(at(-3.0 - (i / 15) as f32, (i % 15) as f32 * 0.8 - 7.0), at(8.0, -4.0)));
    scene.run(9.0);
    assert!(scene.crowd.statuses().iter().all(|&status| status == Status::Unreachable));
    scene.navmesh.set_door_open(1, true).unwrap();
    scene.run(60.0);
    assert!(!scene.crowd.statuses().contains(&Status::Unreachable), "{:?}", scene.crowd.statuses());
}

#[test]
fn an_agent_under_a_new_obstacle_steps_out_on_its_own_floor() {
    let floors = [floor([-12.0, -12.0, 12.0, 12.0], 0.0), floor([-12.0, -12.0, 12.0, 12.0], 2.5)];
    let mut scene = Scene::baked(floors.as_flattened(), &BakeSettings::default());
    let id = scene.stand(Point3::new(1.0, 2.5, 0.0));
    scene.navmesh.add_obstacle(&block([-5.0, -8.0, 5.0, 8.0], 2.6)).unwrap();
    let mut last = scene.position(id);
    scene.watch(5.0, |scene| assert!((std::mem::replace(&mut last, scene.position(id)) - last).norm() < 0.04));
    assert!((5.25..6.2).contains(&last.x) && last.z.abs() < 0.5 && (last.y - 2.5).abs() < 0.05, "{last}");
}

#[test]
fn an_agent_under_a_new_obstacle_never_steps_out_through_a_thin_wall() {
    let (room, next_door, far_way) = ([0.0, 0.0, 14.0, 14.0], [-5.0, 0.0, -0.3, 14.0], [-1.0, 12.0, 1.0, 14.0]);
    let mut scene = Scene { dt: 0.1, ..Scene::of(&[room, next_door, far_way]) };
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let id = scene.stand(at(rng.range(0.0..2.0), rng.range(0.0..7.0)));
        let cart = scene.navmesh.add_obstacle(&block([0.0, -1.0, 6.0, 9.0], 0.0)).unwrap();
        let start = scene.position(id);
        scene.step();
        let place = scene.crowd.location(id).unwrap().position();
        let shortest = (6.3 - start.x).min(9.3 - start.z);
        assert!(place.x > 0.0 && ((place - start).norm() - shortest).abs() < 0.15, "from {start} to {place}");
        scene.navmesh.remove_volume(cart).unwrap();
        scene.crowd.remove(id).unwrap();
    }
}

#[test]
fn a_goal_under_an_obstacle_is_unreachable_until_that_is_gone() {
    let mut scene = Scene::of(&TWO_DOORS[..1]);
    let id = scene.send(at(-13.0, 0.0), at(-5.0, 0.0));
    scene.step();
    let cart = scene.navmesh.add_obstacle(&block([-7.5, -3.0, -2.0, 3.0], 0.0)).unwrap();
    scene.run(6.0);
    scene.navmesh.remove_volume(cart).unwrap();
    scene.run(4.0);
    assert_eq!(scene.events_of(id), [Status::Unreachable, Status::Arrived]);
    assert!((scene.position(id) - at(-5.0, 0.0)).norm() < 0.3);
}

#[test]
fn a_change_that_no_path_crosses_changes_nobody() {
    let [left_alone, changed] = [false, true].map(|is_changed| {
        let mut scene = Scene::of(&[TWO_DOORS.as_slice(), &[[20.0, 0.0, 30.0, 10.0]]].concat());
        scene.send(at(-8.0, 4.0), at(8.0, 0.0));
        scene.run(1.0);
        if is_changed {
            scene.navmesh.add_obstacle(&block([24.0, 4.0, 26.0, 6.0], 0.0)).unwrap();
        }
        scene.run(1.0);
        scene.hash()
    });
    assert_eq!(left_alone, changed);
}

#[test]
fn a_crowd_gets_there_among_obstacles_that_move_on_every_tick() {
    let (mut scene, mut rng) = (Scene { dt: 0.1, ..Scene::of(&TWO_DOORS) }, Rng::new(1));
    for i in 0..40 {
        let (x, z) = (10.0 + (i / 10) as f32, (i % 10) as f32);
        scene.send(at(-x, z), at(x, z));
    }
    let mut carts =
        [(); 4].map(|()| (scene.navmesh.add_obstacle(&block(FAR_DOOR, 9.0)).unwrap(), rng.range(-8.0..12.0)));
    scene.watch(60.0, |scene| {
        for ((cart, z), x) in carts.iter_mut().zip([-7.0, -4.0, 3.0, 6.0]) {
            *z = (*z + 8.1) % 20.0 - 8.0;
            scene.navmesh.move_volume(*cart, &block([x, *z, x + 1.0, *z + 1.5], 0.0)).unwrap();
        }
        let is_on_a_floor =
            |&position: &Point3<f32>| TWO_DOORS.iter().any(|&floor| distance_to(floor, position) == 0.0);
        assert!(scene.crowd.positions().iter().all(is_on_a_floor));
    });
    assert_eq!(scene.crowd.statuses(), [Status::Arrived; 40]);
}

#[test]
fn each_agent_goes_by_its_own_area_costs() {
    let mud = [-10.0, -3.0, -5.0, 3.0];
    let settings =
        CrowdSettings::default().with_path_rules([PathRules::default(), PathRules::default().with_area_cost(1, 9.0)]);
    let waded = [0, 1].map(|rules| {
        let mut scene = Scene { crowd: Crowd::new(settings.clone()).unwrap(), ..Scene::of(&TWO_DOORS[..1]) };
        scene.navmesh.add_area(&block(mud, -0.5), 1).unwrap();
        let id = scene.send(at(-13.0, 0.0), at(-2.0, 0.0));
        scene.crowd.set_agent_settings(id, AgentSettings::default().with_path_rules(rules)).unwrap();
        let mut seconds = 0.0;
        scene.watch(14.0, |scene| seconds += f32::from(distance_to(mud, scene.position(id)) == 0.0) * scene.dt);
        assert_eq!(scene.status(id), Status::Arrived);
        seconds
    });
    assert!(waded[0] > 3.0 && waded[1] < 0.5, "{waded:?}");
}

#[test]
fn a_jam_at_one_door_spills_over_to_another() {
    let [waiting, detouring] = [0.0, 40.0].map(|max_detour| {
        let crowd = Crowd::new(CrowdSettings::default().with_max_detour(max_detour)).unwrap();
        let mut scene = Scene { crowd, dt: 0.1, ..Scene::of(&TWO_DOORS) };
        for i in 0..120 {
            let (x, z) = (3.5 + (i / 12) as f32, (i % 12) as f32 * 0.9 - 7.0);
            scene.send(at(-x, z), at(13.0, z));
        }
        let mut seconds = 0.0;
        scene.watch(100.0, |scene| {
            seconds += f32::from(!scene.crowd.is_empty()) * scene.dt;
            while let Some(index) = scene.crowd.positions().iter().position(|position| position.x > 3.0) {
                scene.crowd.remove(scene.crowd.ids()[index]).unwrap();
            }
        });
        seconds
    });
    assert!(detouring < 0.7 * waiting, "{detouring} s with detours, and {waiting} s without");
}
