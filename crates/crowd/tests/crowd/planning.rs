//! Path requests, and the corridors that they give.

use std::collections::BTreeMap;

use throng_crowd::{Crowd, CrowdScratch, CrowdSettings, Status};
use throng_math::{Aabb, Point3, Rng, Vector3, heading};
use throng_nav::{Path, PathSearch};

use crate::scene::{Rectangle, Scene, at};

/// Two long halls, side by side and joined at the far end.
const HAIRPIN: [Rectangle; 3] = [[0.0, 0.0, 20.0, 3.0], [17.0, 0.0, 20.0, 7.0], [0.0, 4.0, 20.0, 7.0]];

#[test]
fn a_chaser_whose_goal_is_set_on_every_tick_finds_the_long_way_round() {
    for budget in [1, 20_000] {
        let crowd = Crowd::new(CrowdSettings::default().with_search_budget(budget)).unwrap();
        let mut scene = Scene { crowd, ..Scene::of(&HAIRPIN) };
        let id = scene.stand(at(2.0, 1.5));
        let mut angle = 0.0;
        scene.watch(35.0, |scene| {
            angle += scene.dt;
            scene.crowd.set_goal(&scene.navmesh, id, at(2.0, 5.5) + heading::direction(angle) * 0.5).unwrap();
        });
        assert!((scene.position(id) - at(2.0, 5.5)).norm() < 1.0, "budget {budget}: {}", scene.position(id));
    }
}

#[test]
fn a_small_budget_serves_everyone_in_turn_while_one_keeps_asking() {
    let crowd = Crowd::new(CrowdSettings::default().with_search_budget(4)).unwrap();
    let mut scene =
        Scene { crowd, ..Scene::of(&[[0.0, 0.0, 40.0, 3.0], [37.0, 0.0, 40.0, 7.0], [0.0, 4.0, 40.0, 7.0]]) };
    let ids: Vec<_> = (0..10).map(|i| scene.send(at(1.0 + 3.5 * i as f32, 1.5), at(1.0, 5.5))).collect();
    let mut set_off = Vec::new();
    let mut goals = [at(1.0, 1.5), at(1.0, 5.5)].into_iter().cycle();
    scene.watch(2.0, |scene| {
        scene.crowd.set_goal(&scene.navmesh, ids[0], goals.next().unwrap()).unwrap();
        let is_new = |&i: &usize| scene.crowd.velocities()[i] != Vector3::zeros() && !set_off.contains(&i);
        let newly: Vec<_> = (0..10).filter(is_new).collect();
        assert!(newly.len() <= 1, "{newly:?} were served in one step");
        set_off.extend(newly);
    });
    assert_eq!(set_off, (0..10).collect::<Vec<_>>());
}

#[test]
fn an_unreachable_goal_is_reported_once_and_approached() {
    let mut scene = Scene::of(&[[0.0, 0.0, 8.0, 4.0], [10.0, 0.0, 14.0, 4.0]]);
    let id = scene.send(at(1.0, 1.0), at(12.0, 2.0));
    scene.step();
    assert_eq!(scene.status(id), Status::Unreachable);
    scene.watch(10.0, |scene| scene.crowd.set_goal(&scene.navmesh, id, at(12.0, 2.0)).unwrap());
    assert_eq!(scene.events_of(id), [Status::Unreachable]);
    assert!((scene.position(id) - at(7.7, 2.0)).xz().norm() < 0.5, "{}", scene.position(id));
}

/// Halls in a row along Z, with doors at alternate ends. The last is at z = 2 `count` - 1.3.
fn slalom(count: u32, search_budget: u32) -> Scene {
    let halls = (0..count).flat_map(|i| {
        let (z, door) = (i as f32 * 2.0, (i % 2) as f32 * 2.5);
        [[0.0, z, 4.0, z + 1.5], [door, z, door + 1.5, z + 2.0]]
    });
    let crowd = Crowd::new(CrowdSettings::default().with_search_budget(search_budget)).unwrap();
    Scene { crowd, dt: 1.0 / 30.0, ..Scene::of(&halls.collect::<Vec<_>>()) }
}

#[test]
fn a_long_search_is_spread_over_steps_and_a_snapshot_carries_it_on() {
    let (mut scene, mut search) = (slalom(30, 4), PathSearch::new());
    let (start, goal) = (at(2.0, 0.7), at(2.0, 58.7));
    search.find(&scene.navmesh, start, goal, &mut Path::new()).unwrap();
    let steps = search.nodes_visited() / 4;
    assert!(steps > 10);

    let id = scene.send(start, goal);
    (0..steps - 1).for_each(|_| scene.step());
    assert_eq!(scene.crowd.velocities(), [Vector3::zeros()]);
    let snapshot = scene.crowd.clone();
    (0..8).for_each(|_| scene.step());
    assert_ne!(scene.position(id).xz(), start.xz());

    let expected = scene.hash();
    (scene.crowd, scene.scratch) = (snapshot, CrowdScratch::new());
    (0..8).for_each(|_| scene.step());
    assert_eq!(scene.hash(), expected);
}

#[test]
fn many_long_searches_at_once_keep_to_the_budget_and_outlive_a_snapshot() {
    const BUDGET: usize = 1000;
    let (mut scene, mut search, goal) = (slalom(120, BUDGET as u32), PathSearch::new(), at(2.0, 238.7));
    let mut nodes = 0;
    for start in (0..60).map(|hall| at(2.0, 0.7 + 2.0 * hall as f32)) {
        search.find(&scene.navmesh, start, goal, &mut Path::new()).unwrap();
        nodes += search.nodes_visited();
        scene.send(start, goal);
    }
    let waiting = |scene: &Scene| {
        scene.crowd.ids().iter().filter(|&&id| scene.crowd.way_ahead(&scene.navmesh, id).next().is_none()).count()
    };
    (0..nodes / BUDGET - 1).for_each(|_| scene.step());
    assert!((1..30).contains(&waiting(&scene)), "{} wait, of {nodes} nodes", waiting(&scene));

    let snapshot = scene.crowd.clone();
    (0..4).for_each(|_| scene.step());
    assert_eq!(waiting(&scene), 0);
    let expected = scene.hash();
    (scene.crowd, scene.scratch) = (snapshot, CrowdScratch::new());
    (0..4).for_each(|_| scene.step());
    assert_eq!(scene.hash(), expected);
}

#[test]
fn orders_and_obstacles_in_the_middle_of_long_searches_leave_nobody_behind() {
    for seed in 0..4 {
        let (mut scene, mut rng) = (Scene { dt: 0.1, ..slalom(12, 2) }, Rng::new(seed));
        let mut goals = BTreeMap::new();
        let cart = |z: f32| Aabb::new(at(-1.0, z), Point3::new(0.1, 2.0, z + 0.2)).corners();
        let obstacle = scene.navmesh.add_obstacle(&cart(0.0)).unwrap();
        scene.watch(40.0, |scene| {
            let place = at(rng.range(1.0..3.0), 2.0 * rng.below(12) as f32 + 0.7);
            let id = scene.crowd.ids().get(rng.below(3) as usize).copied();
            match (id, rng.below(24)) {
                (None, _) => drop(goals.insert(scene.send(at(2.0, 0.7), place), place)),
                (Some(id), 0) => drop(scene.crowd.remove(id)),
                (Some(id), 1) => scene.crowd.teleport(&scene.navmesh, id, place).unwrap(),
                (Some(id), 2..5) => {
                    scene.crowd.set_goal(&scene.navmesh, id, place).unwrap();
                    goals.insert(id, place);
                }
                (_, 5..8) => scene.navmesh.move_volume(obstacle, &cart(place.z)).unwrap(),
                _ => {}
            }
            assert!(!scene.crowd.statuses().contains(&Status::Unreachable), "seed {seed}");
        });
        let walking = scene.crowd.ids().iter().copied().filter(|&id| scene.status(id) == Status::Walking);
        let walking: Vec<_> = walking.collect();
        assert!(!walking.is_empty());
        let mut gaps = vec![f32::INFINITY; walking.len()];
        scene.watch(100.0, |scene| {
            for (gap, id) in gaps.iter_mut().zip(&walking) {
                *gap = gap.min((scene.position(*id) - goals[id]).norm());
            }
        });
        assert!(gaps.iter().all(|&gap| gap < 1.0), "seed {seed}: {gaps:?}, {:?}", scene.crowd.statuses());
    }
}

#[test]
fn rough_walkers_get_through_a_maze_that_takes_many_corridors() {
    const SIDE: u32 = 24;
    let mut rng = Rng::new(7);
    let cells = (0..SIDE * SIDE).map(|cell| (3.0 * (cell % SIDE) as f32, 3.0 * (cell / SIDE) as f32));
    let passages = cells.flat_map(|(x, z)| [[x, z, x + 5.0, z + 2.0], [x, z, x + 2.0, z + 5.0]]);
    let mut scene = Scene { dt: 0.1, ..Scene::of(&passages.filter(|_| rng.chance(0.56)).collect::<Vec<_>>()) };
    let (mut search, mut path, mut longest) = (PathSearch::new(), Path::new(), 0.0);
    for _ in 0..2000 {
        let region = scene.navmesh.largest_region();
        let [start, goal] = [(); 2].map(|()| scene.navmesh.random_point(region, &mut rng).unwrap());
        search.find_between(&scene.navmesh, start, goal, &mut path).unwrap();
        if path.polygons().len() > 50 && scene.crowd.len() < 12 {
            let id = scene.send(start.position(), goal.position());
            scene.crowd.set_rough(id, true).unwrap();
            longest = path.length().max(longest);
        }
    }
    scene.run(2.0 * longest / 1.4);
    assert_eq!(scene.crowd.statuses(), [Status::Arrived; 12]);
}

#[test]
fn a_path_of_more_polygons_than_a_corridor_holds_is_walked_to_its_end() {
    let mut scene = slalom(80, 20_000);
    let (start, goal, mut path) = (at(2.0, 0.7), at(2.0, 158.7), Path::new());
    PathSearch::new().find(&scene.navmesh, start, goal, &mut path).unwrap();
    assert!(path.polygons().len() > 150);

    let id = scene.send(start, goal);
    scene.run(1.6 * path.length() / 1.4);
    assert_eq!(scene.events_of(id), [Status::Arrived], "at {}", scene.position(id));
}

#[test]
fn a_corridor_survives_being_pushed_back_round_a_corner_without_a_search() {
    let floors = [[0.0, 0.0, 8.0, 1.0], [7.0, 0.0, 8.0, 12.0], [0.0, -4.0, 1.0, 1.0]];
    let mut scene = Scene::of(&floors);
    scene.crowd = Crowd::new(CrowdSettings::default().with_stuck_after(3600.0)).unwrap();
    let weak = scene.send(at(7.5, 2.0), at(7.5, 11.0));
    scene.crowd.set_speed(weak, 0.5).unwrap();
    let strong: Vec<_> = (0..3).map(|i| scene.send(at(7.5, 4.0 + i as f32), at(0.5, -3.0))).collect();
    for _ in 0..2400 {
        if scene.position(weak).x > 5.0 {
            scene.step();
        }
    }
    assert!(scene.position(weak).x <= 5.0, "it was only pushed to {}", scene.position(weak));

    for id in strong {
        scene.crowd.remove(id).unwrap();
    }
    scene.run(32.0);
    assert_eq!(scene.events_of(weak), [Status::Arrived]);
}

#[test]
fn a_goal_beyond_a_ledge_is_unreachable_and_one_against_a_wall_is_not() {
    for (goal, status) in [(at(9.2, 2.0), Status::Unreachable), (at(8.0, 4.0), Status::Arrived)] {
        let mut scene = Scene::of(&[[0.0, 0.0, 8.0, 4.0]]);
        let id = scene.send(at(4.0, 2.0), goal);
        scene.run(6.0);
        assert_eq!(scene.events_of(id), [status]);
        assert!(scene.position(id).x > 7.2);
    }
}
