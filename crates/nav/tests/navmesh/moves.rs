use throng_math::{Rng, Vector3};
use throng_nav::{BakeSettings, Path, PathSearch};

use crate::levels::*;
use crate::oracle::*;
use crate::paths::awkward_places;

#[test]
fn a_slide_never_leaves_the_mesh_or_its_region_and_names_each_polygon_on_the_way() {
    for navmesh in awkward_navmeshes() {
        let mut rng = Rng::new(1);
        for mut walker in awkward_places(&navmesh, 60, &mut rng) {
            let region = navmesh.region(walker);
            for step in 0..100 {
                let reach = [0.0, 1e-5, 0.03, 0.5, 20.0][step % 5];
                let target = walker.position() + Vector3::new(rng.range(-1.0..1.0), 0.0, rng.range(-1.0..1.0)) * reach;
                let (before, mut polygon) = (walker, walker.polygon());
                walker = navmesh.slide_through(walker, target, |next| {
                    assert!(navmesh.portal(polygon, next).is_some());
                    polygon = next;
                });
                assert_on_mesh(&navmesh, walker);
                assert_eq!((walker.polygon(), navmesh.region(walker)), (polygon, region));
                let [was, is] = [before, walker].map(|place| flat_length(&[place.position(), target]));
                assert!(is <= was + 2.0 * ROUNDING, "{before:?} moved away from {target}");
            }
        }
    }
}

#[test]
fn no_slide_or_walk_goes_further_than_it_was_asked_to() {
    let doorway = [[-20.0, -15.0, -0.25, 15.0], [-0.25, -1.0, 0.25, 1.0], [0.25, -15.0, 15.0, 15.0]];
    let doorway = doorway.map(|extent| floor(extent, 0.0)).concat();
    let doors = [bake(&doorway, &BakeSettings::default().with_agent_radius(0.25)), bake(&two_doors(), &person())];
    for navmesh in doors.into_iter().chain(awkward_navmeshes()) {
        let (walls, mut rng) = (walls(&navmesh), Rng::new(5));
        for trial in 0..20_000 {
            let wall = walls[rng.below(walls.len() as u32) as usize];
            let along = (wall.end - wall.start).normalize();
            let across = Vector3::new(-along.z, 0.0, along.x);
            let on_wall = wall.start + (wall.end - wall.start) * rng.unit();
            let from = navmesh.nearest(on_wall + across * rng.range(-1e-6..1e-6)).unwrap();

            // Most of the moves graze the wall.
            let (length, slant) = ([0.001, 0.01, 0.1, 2.0][trial % 4], [1e-5, 1e-4, 1e-3, 0.03, 1.0][trial % 5]);
            let way = along * rng.range(-1.0..1.0) + across * slant * rng.range(-1.0..1.0);
            let target = from.position() + way * length;
            let asked = flat_length(&[from.position(), target]);
            for end in [navmesh.slide(from, target), navmesh.walk(from, target).end] {
                assert_on_mesh(&navmesh, end);
                let gone = flat_length(&[from.position(), end.position()]);
                assert!(gone <= asked + 2.0 * ROUNDING, "{from:?} toward {target} got to {end:?}");
            }
        }
    }
}

#[test]
fn pushing_at_a_wall_keeps_the_part_of_the_move_that_is_along_it() {
    let navmesh = bake(&floor([0.0, 0.0, 30.0, 5.0], 0.0), &person().with_tile_cells(16));
    let mut walker = navmesh.nearest(at(1.0, 0.0, 0.0)).unwrap();
    let wall = walker.position().z;
    for _ in 0..400 {
        walker = navmesh.slide(walker, walker.position() + Vector3::new(0.07, 0.0, -0.1));
    }
    assert!((walker.position() - at(29.0, 0.0, wall)).norm() < 0.01, "{walker:?}");
}

#[test]
fn sliding_from_corner_to_corner_follows_any_path_to_its_end() {
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for navmesh in awkward_navmeshes().iter().filter(|navmesh| navmesh.settings().agent_radius > 0.0) {
        for ends in awkward_places(navmesh, 200, &mut Rng::new(2)).windows(2) {
            search.find_between(navmesh, ends[0], ends[1], &mut path).unwrap();
            let mut walker = ends[0];
            for &corner in path.points() {
                assert!(!navmesh.walk(walker, corner).is_blocked, "{walker:?} to {corner} of {path:?}");
                walker = navmesh.slide(walker, corner);
            }
            assert!((walker.position() - path.end().unwrap().position()).norm() < 0.3, "{walker:?} and {path:?}");
        }
    }
}

#[test]
fn a_walk_is_blocked_exactly_when_its_line_crosses_a_wall() {
    let navmesh = bake(&boxes(4, 10), &person());
    let (graph, walls, mut rng) = (VisibilityGraph::new(&navmesh), walls(&navmesh), Rng::new(3));
    for _ in 0..2000 {
        let [start, goal] = [(); 2].map(|()| navmesh.random_point(navmesh.largest_region(), &mut rng).unwrap());
        let (walk, line) = (navmesh.walk(start, goal.position()), [start.position(), goal.position()]);
        assert_eq!(walk.is_blocked, graph.sight(line[0], line[1]).is_infinite(), "{line:?}");
        let end = walk.end.position();
        assert!(distance_to_segment(line[0], line[1], end) < 1e-3);
        let is_at_wall = walls.iter().any(|wall| distance_to_segment(wall.start, wall.end, end) < 1e-3);
        assert!(if walk.is_blocked { is_at_wall } else { walk.end == goal });
    }
}

#[test]
fn a_walk_stays_on_its_floor() {
    let navmesh = bake(&storeys(), &person());
    let walk = navmesh.walk(navmesh.nearest(at(-3.0, 0.0, 0.0)).unwrap(), at(3.0, 4.0, 0.0));
    assert_eq!((walk.is_blocked, walk.end.position()), (false, at(3.0, 0.0, 0.0)));
}

#[test]
fn a_wild_target_leaves_the_walker_on_the_mesh() {
    let navmesh = bake(&boxes(5, 10), &person());
    let walker = navmesh.random_point(navmesh.largest_region(), &mut Rng::new(4)).unwrap();
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e20, -1e9, 0.0];
    for target in wild.into_iter().flat_map(|x| wild.map(|z| at(x, f32::NAN, z))) {
        assert_on_mesh(&navmesh, navmesh.slide(walker, target));
        assert_on_mesh(&navmesh, navmesh.walk(walker, target).end);
        if let Some(nearest) = navmesh.nearest_within(at(target.x, 0.0, target.z), f32::INFINITY) {
            assert_on_mesh(&navmesh, nearest);
        }
    }
}
