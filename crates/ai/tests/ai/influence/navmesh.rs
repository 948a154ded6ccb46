use std::f32::consts::SQRT_2;

use throng_math::{Vector3, scalar};
use throng_nav::{Path, PathRules, PathSearch};

use super::*;

/// The most that eight-way steps add to a straight walk.
const OCTILE_EXCESS: f32 = 1.083;

fn path(navmesh: &NavMesh, from: Point, to: Point, rules: &PathRules<'_>) -> Path {
    let mut path = Path::new();
    PathSearch::new().find_with(navmesh, from, to, rules, &mut path).unwrap();
    path
}

#[test]
fn on_a_navmesh_influence_walks_as_far_as_a_path_does() {
    let (mut navmesh, source) = (yard(), at(-5.0, 0.0));
    let mut map = InfluenceMap::on_navmesh(&navmesh, 1.0).unwrap();
    let layer = yardstick(&mut map, source);
    for (is_open, across) in [(true, 9.9..10.5), (false, 24.0..27.5), (true, 9.9..10.5)] {
        navmesh.set_door_open(1, is_open).unwrap();
        map.follow_navmesh(&navmesh).unwrap();
        settle(&mut map, 0.0);
        assert!(across.contains(&(FAR - map.value(layer, at(5.0, 0.0)))), "{}", map.value(layer, at(5.0, 0.0)));
        for (place, value) in map.samples(layer) {
            let (walk, shortest) = (FAR - value, path(&navmesh, source, place, &PathRules::default()).length());
            assert!(walk > shortest - 1.0 && walk < shortest * OCTILE_EXCESS + 1.0, "{place}: {walk}, {shortest}");
        }
    }
    // Both sides of the wall are in one cell, and each reads its own sample.
    assert!(map.value(layer, at(-0.4, -9.0)) > map.value(layer, at(0.45, -9.0)) + 2.0);
}

#[test]
fn how_the_ground_is_cut_into_polygons_makes_no_difference() {
    // Some corners are on the borders of cells, and some cuts run through their corners.
    let corners = [at(-6.5, -6.5), at(-6.5, 6.5), at(6.5, 6.5), at(9.2, -1.3), at(6.5, -6.5), at(0.5, 0.5)];
    let cuts: [&[&[u32]]; 3] = [
        &[&[0, 1, 2, 3, 4]],
        &[&[0, 1, 2], &[0, 2, 4], &[2, 3, 4]],
        &[&[0, 1, 5], &[1, 2, 5], &[2, 3, 5], &[3, 4, 5], &[4, 0, 5]],
    ];
    let maps = cuts.map(|polygons| {
        let navmesh = NavMesh::from_polygons(&corners, polygons, &BakeSettings::default()).unwrap();
        let mut map = InfluenceMap::on_navmesh(&navmesh, 1.0).unwrap();
        (yardstick(&mut map, at(-2.0, 1.0)), map)
    });
    let (layer, whole) = &maps[0];
    assert!((FAR - whole.value(*layer, at(5.0, 4.0)) - (4.0 + 3.0 * SQRT_2)).abs() < 1e-3);
    for (_, map) in &maps[1..] {
        assert_eq!(map.samples(*layer).count(), whole.samples(*layer).count());
        for (a, b) in map.samples(*layer).zip(whole.samples(*layer)) {
            assert!((a.0 - b.0).norm() < 1e-3 && (a.1 - b.1).abs() < 1e-2, "{a:?} {b:?}");
        }
    }
}

#[test]
fn an_upper_floor_is_reached_by_its_ramp() {
    let [a, b, c, d] =
        [(0.0, 3.0, 0.0), (0.0, 3.0, 4.0), (12.0, 0.0, 4.0), (12.0, 0.0, 0.0)].map(|(x, y, z)| Point::new(x, y, z));
    let level = [floor([-8.0, -4.0, 16.0, 8.0], 0.0), floor([-8.0, 0.0, 0.0, 4.0], 3.0), vec![[a, b, c], [a, c, d]]];
    let navmesh = bake(&level.concat());
    let (below, above) = (at(-4.0, 2.0), Point::new(-4.0, 3.0, 2.0));
    let mut map = InfluenceMap::on_navmesh(&navmesh, 1.0).unwrap();
    let layer = yardstick(&mut map, above);
    let shortest = path(&navmesh, above, below, &PathRules::default()).length();
    assert!(shortest > 25.0 && map.value(layer, above) == FAR);
    assert!((FAR - map.value(layer, below) - shortest).abs() < 0.1 * shortest);
}

#[test]
fn a_map_that_follows_changes_ends_as_a_new_one_would() {
    let (mut navmesh, mut rng) = (yard(), Rng::new(2));
    let mut map = InfluenceMap::on_navmesh(&navmesh, 0.8).unwrap();
    let layer = yardstick(&mut map, at(-13.6, 13.6));
    let mut random_block = || {
        let (x, z) = (rng.range(-11.0..10.0), rng.range(-12.0..8.0));
        block([x, z, x + rng.range(0.1..3.0), z + rng.range(0.1..3.0)])
    };
    let crates = [(); 4].map(|()| navmesh.add_obstacle(&random_block()).unwrap());
    let mut passes = 0;
    for tick in 0..40 {
        navmesh.move_volume(crates[tick % 4], &random_block()).unwrap();
        navmesh.set_door_open(1, tick % 3 == 0).unwrap();
        map.follow_navmesh(&navmesh).unwrap();
        passes += u32::from(map.update(0.0, 10).unwrap());

        let (mut followed, mut fresh) = (map.clone(), InfluenceMap::on_navmesh(&navmesh, 0.8).unwrap());
        (0..2).for_each(|_| settle(&mut followed, 0.0));
        yardstick(&mut fresh, at(-13.6, 13.6));
        assert_eq!(followed.samples(layer).count(), fresh.samples(layer).count());
        for (place, _) in fresh.samples(layer) {
            assert!((followed.value(layer, place) - fresh.value(layer, place)).abs() < 0.01, "{tick}: {place}");
        }
    }
    assert!(passes > 5, "ground that never rests must not starve the map");
}

#[test]
fn lasting_influence_outlives_a_change_of_ground() {
    let mut navmesh = yard();
    let mut map = InfluenceMap::on_navmesh(&navmesh, 1.0).unwrap();
    let deaths = map.add_lasting_layer(Falloff::Linear { reach: 8.0 }, f32::INFINITY).unwrap();
    map.mark(deaths, at(-1.0, 0.0), 1.0).unwrap();
    settle(&mut map, 0.0);
    let probes = [at(-2.0, 0.0), at(1.0, 0.0), at(4.0, 1.0), at(-0.45, 3.0), at(0.45, 3.0)];
    let before = probes.map(|probe| map.value(deaths, probe));
    assert!(before.iter().all(|&value| value > 0.2));

    navmesh.set_door_open(1, false).unwrap();
    navmesh.add_obstacle(&block([3.0, 3.0, 4.0, 4.0])).unwrap();
    map.follow_navmesh(&navmesh).unwrap();
    settle(&mut map, 1e6);
    assert_eq!(probes.map(|probe| map.value(deaths, probe)), before);

    map.follow_grid(&Grid::from_fn(50, 50, |_| true).unwrap().with_placement(at(-20.0, -20.0), 1.0).unwrap()).unwrap();
    assert_eq!(map.value(deaths, probes[2]), before[2]);
}

#[test]
fn a_route_where_agents_keep_dying_is_avoided_until_that_fades() {
    let navmesh = yard();
    let mut map = InfluenceMap::on_navmesh(&navmesh, 1.0).unwrap();
    let deaths = map.add_lasting_layer(Falloff::Linear { reach: 4.0 }, 60.0).unwrap();
    let takes_the_door = |map: &InfluenceMap| {
        let danger = |point| map.value(deaths, point);
        let way = path(&navmesh, at(-8.0, 0.0), at(8.0, 0.0), &PathRules::default().with_layer(&danger));
        assert!(!way.is_partial());
        way.polygons().iter().any(|&polygon| navmesh.door_of(polygon) == Some(1))
    };
    // The way round is 12 m longer, and each death adds 4 m to the way through.
    let mut dead = 0;
    while takes_the_door(&map) && dead < 10 {
        map.mark(deaths, at(0.0, 0.3), 1.0).unwrap();
        settle(&mut map, 1.0);
        dead += 1;
    }
    assert!((3..=4).contains(&dead), "{dead}");
    settle(&mut map, 60.0);
    assert!(takes_the_door(&map));
}

#[test]
fn among_hills_and_rubble_influence_reaches_just_what_a_walker_can() {
    let height = |x: f32, z: f32| Point::new(x, 2.0 * scalar::sin(x * 0.25) * scalar::cos(z * 0.2), z);
    let hills = (0..30 * 30).flat_map(|index| {
        let (x, z) = ((index % 30) as f32, (index / 30) as f32);
        floor([x, z, x + 1.0, z + 1.0], 0.0).into_iter().map(|corners| corners.map(|at| height(at.x, at.z)))
    });
    let (mut navmesh, mut rng) = (bake(&hills.collect::<Vec<_>>()), Rng::new(4));
    let mut maps = [0.6, 1.0, 2.3].map(|spacing| InfluenceMap::on_navmesh(&navmesh, spacing).unwrap());
    for _ in 0..45 {
        let start = at(rng.range(0.0..30.0), rng.range(0.0..30.0));
        let end = start + Vector3::new(rng.range(-7.0..7.0), 0.0, rng.range(-7.0..7.0));
        let fence = [start, end, end + Vector3::new(0.05, 0.0, 0.05)];
        navmesh.add_obstacle(&[-5.0, 5.0].map(|y| fence.map(|post| post + Vector3::y() * y)).concat()).unwrap();
        maps.iter_mut().for_each(|map| map.follow_navmesh(&navmesh).unwrap());
    }
    for mut map in maps {
        let blank = map.add_layer(Falloff::Linear { reach: 1.0 }).unwrap();
        let places: Vec<_> = map.samples(blank).map(|(place, _)| place).collect();
        let source = navmesh.nearest(places[places.len() / 2]).unwrap().position();
        let (layer, mut reached) = (yardstick(&mut map, source), 0);
        for (place, value) in map.samples(layer) {
            assert!((place - height(place.x, place.z)).norm() < 0.15, "{place} is off the ground");
            assert_eq!(value > 0.0, !path(&navmesh, source, place, &PathRules::default()).is_partial(), "{place}");
            reached += usize::from(value > 0.0);
        }
        assert!((10..places.len()).contains(&reached), "{reached} of {}", places.len());
    }
}

#[test]
fn a_rebake_may_join_two_banks_and_widen_the_level() {
    let mut level = [floor([0.0, 0.0, 8.0, 8.0], 0.0), floor([12.0, 0.0, 20.0, 8.0], 0.0)].concat();
    let mut navmesh = bake(&level);
    let mut map = InfluenceMap::on_navmesh(&navmesh, 1.0).unwrap();
    let deaths = map.add_lasting_layer(Falloff::Linear { reach: 4.0 }, f32::INFINITY).unwrap();
    map.mark(deaths, at(15.0, 4.0), 1.0).unwrap();
    let layer = yardstick(&mut map, at(4.0, 4.0));
    for (added, probe) in [([8.0, 2.0, 12.0, 6.0], at(16.0, 4.0)), ([-10.0, 2.0, 0.0, 6.0], at(-8.0, 4.0))] {
        assert_eq!(map.value(layer, probe), 0.0);
        level.extend(floor(added, 0.0));
        let rebake = navmesh.rebake(&Aabb::around(block(added))).unwrap();
        navmesh.swap_in(rebake.run(&level, &Jobs::serial()).unwrap()).unwrap();
        assert_eq!(map.update(0.0, 20), Ok(false));
        map.follow_navmesh(&navmesh).unwrap();
        (0..2).for_each(|_| settle(&mut map, 0.0));
        assert!((FAR - map.value(layer, probe) - 12.0).abs() < 1e-3);
        assert!((map.value(deaths, at(17.0, 4.0)) - 0.5).abs() < 1e-3);
    }
}
