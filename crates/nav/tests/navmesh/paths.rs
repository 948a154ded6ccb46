use throng_math::{Rng, Vector3, scalar};
use throng_nav::{Location, NavMesh, Path, PathSearch};

use crate::levels::*;
use crate::oracle::*;

/// Places inside polygons, on their edges and at their corners.
pub(crate) fn awkward_places(navmesh: &NavMesh, count: usize, rng: &mut Rng) -> Vec<Location> {
    let edges: Vec<_> = navmesh.polygons().flat_map(|polygon| navmesh.edges(polygon)).collect();
    let place = |index: usize| {
        let edge = edges[rng.below(edges.len() as u32) as usize];
        match index % 3 {
            0 => navmesh.random_point(navmesh.largest_region(), rng),
            1 => navmesh.nearest(edge.start),
            _ => navmesh.nearest(edge.start + (edge.end - edge.start) * rng.unit()),
        }
    };
    (0..count).filter_map(place).collect()
}

/// The corridor is unbroken, and each leg of the path is inside it.
fn assert_stays_on_mesh(navmesh: &NavMesh, path: &Path) {
    assert!(path.polygons().windows(2).all(|pair| navmesh.portal(pair[0], pair[1]).is_some()));
    assert_on_mesh(navmesh, path.end().unwrap());
    for leg in path.points().windows(2) {
        for point in (0..=8).map(|eighths| leg[0] + (leg[1] - leg[0]) * (eighths as f32 / 8.0)) {
            let is_inside = path.polygons().iter().any(|&polygon| depth_in(navmesh, polygon, point) > -2.0 * ROUNDING);
            assert!(is_inside, "{point} of {path:?}");
        }
    }
}

#[test]
fn open_ground_gives_a_straight_line_however_it_is_cut() {
    let navmesh = bake(&floor([-15.0, -15.0, 15.0, 15.0], 0.0), &person().with_tile_cells(16));
    assert!(navmesh.polygon_count() > 300);
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for ends in awkward_places(&navmesh, 1500, &mut Rng::new(1)).windows(2) {
        search.find_between(&navmesh, ends[0], ends[1], &mut path).unwrap();
        assert_eq!(path.points(), [ends[0].position(), ends[1].position()]);
    }
}

#[test]
fn the_way_round_a_pillar_has_the_length_of_its_tangents_and_arcs() {
    let navmesh =
        bake(&[floor([-10.0, -10.0, 10.0, 10.0], 0.0), block([-2.0, -2.0, 2.0, 2.0], 5.0)].concat(), &person());
    let (radius, to_corner) = (0.3, 29.0_f32.sqrt());
    let turn = scalar::atan2(2.0, 5.0) + std::f32::consts::FRAC_PI_2 - scalar::acos(radius / to_corner);
    let expected = 4.0 + 2.0 * ((29.0 - radius * radius).sqrt() + radius * turn);
    let length = path(&navmesh, at(-7.0, 0.0, 0.0), at(7.0, 0.0, 0.0)).length();
    assert!((length - expected).abs() < 0.05, "{length} m, and not {expected} m");
}

#[test]
fn paths_are_as_short_as_those_of_a_visibility_graph() {
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for (seed, tile_cells) in [(1, 16), (2, 48), (3, 256)] {
        let navmesh = bake(&boxes(seed, 14), &person().with_tile_cells(tile_cells));
        let (graph, mut rng) = (VisibilityGraph::new(&navmesh), Rng::new(seed));
        let mut total = 0.0;
        for _ in 0..100 {
            let [start, goal] = [(); 2].map(|()| navmesh.random_point(navmesh.largest_region(), &mut rng).unwrap());
            search.find_between(&navmesh, start, goal, &mut path).unwrap();
            let ratio = flat_length(path.points()) / graph.shortest(start.position(), goal.position());
            assert!((0.9999..1.02).contains(&ratio), "{ratio} times the shortest: {path:?}");
            total += ratio;
        }
        assert!(total / 100.0 < 1.001, "{total}");
    }
}

#[test]
fn every_search_ends_on_the_mesh_also_from_slivers_edges_and_corners() {
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for navmesh in awkward_navmeshes() {
        for ends in awkward_places(&navmesh, 200, &mut Rng::new(2)).windows(2) {
            search.find_between(&navmesh, ends[0], ends[1], &mut path).unwrap();
            assert_eq!((path.points()[0], path.polygons()[0]), (ends[0].position(), ends[0].polygon()));
            assert!(path.is_partial() || path.end() == Some(ends[1]));
            assert_stays_on_mesh(&navmesh, &path);
        }
    }
}

#[test]
fn a_goal_is_reached_exactly_when_a_flood_fill_reaches_it() {
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for navmesh in awkward_navmeshes() {
        let places = awkward_places(&navmesh, 20, &mut Rng::new(3));
        for &start in &places {
            let (mut flooded, mut pending) = (std::collections::BTreeSet::new(), vec![start.polygon()]);
            while let Some(polygon) = pending.pop() {
                if flooded.insert(polygon) {
                    pending.extend(navmesh.neighbors(polygon));
                }
            }
            for &goal in &places {
                for [from, to] in [[start, goal], [goal, start]] {
                    search.find_between(&navmesh, from, to, &mut path).unwrap();
                    assert_eq!(path.is_partial(), !flooded.contains(&goal.polygon()));
                }
            }
        }
    }
}

#[test]
fn the_corners_of_a_corridor_are_the_points_of_its_path() {
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for navmesh in awkward_navmeshes() {
        for ends in awkward_places(&navmesh, 200, &mut Rng::new(4)).windows(2) {
            search.find_between(&navmesh, ends[0], ends[1], &mut path).unwrap();
            let (start, end) = (ends[0].position(), path.end().unwrap().position());
            let corners: Vec<_> = navmesh.corners(start, path.polygons(), end).collect();
            assert!(corners.last().is_some_and(|corner| corner.is_goal));
            assert!(corners.iter().all(|at| depth_in(&navmesh, path.polygons()[at.index], at.position) > -ROUNDING));
            let points: Vec<_> = [start].into_iter().chain(corners.iter().map(|corner| corner.position)).collect();
            assert!((flat_length(&points) - flat_length(path.points())).abs() < 0.01, "{points:?} and {path:?}");
        }
    }
}

#[test]
fn a_broken_corridor_has_no_goal() {
    let navmesh = bake(&two_doors(), &person());
    let path = path(&navmesh, at(-9.0, 0.0, -9.0), at(9.0, 0.0, -9.0));
    let ends = [path.polygons()[0], path.end().unwrap().polygon()];
    for corridor in [&ends[..], &[]] {
        assert!(navmesh.corners(path.points()[0], corridor, at(9.0, 0.0, -9.0)).all(|corner| !corner.is_goal));
    }
}

#[test]
fn the_floor_above_is_reached_by_its_ramp() {
    let path = path(&bake(&storeys(), &person()), at(0.0, 0.0, 0.0), at(0.0, 4.0, 0.0));
    assert!(!path.is_partial());
    assert_eq!(path.end().unwrap().position(), at(0.0, 4.0, 0.0));
    // The ramp can be stepped onto from the side where it is lower than the agent's climb, at X = 12.
    assert!((24.0..27.0).contains(&flat_length(path.points())), "{path:?}");
}

#[test]
fn a_goal_out_of_reach_gives_the_nearest_place_without_flooding_the_mesh() {
    let level = [floor([-30.0, -15.0, -1.5, 15.0], 0.0), floor([1.5, -4.0, 12.0, 4.0], 0.0)].concat();
    let navmesh = bake(&level, &person().with_tile_cells(16));
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for goal in [at(8.0, 0.0, 1.0), at(90.0, 5.0, 1.0)] {
        search.find(&navmesh, at(-8.0, 0.0, 0.0), goal, &mut path).unwrap();
        assert!(path.is_partial());
        assert!((path.end().unwrap().position() - at(-1.85, 0.0, 1.0)).norm() < 0.1, "{path:?}");
        assert!(search.nodes_visited() < 10 && navmesh.polygon_count() > 300);
    }
}

#[test]
fn a_goal_beyond_a_ledge_or_inside_a_wall_is_not_reached() {
    // The wall is solid throughout, so no floor is hidden in it.
    let wall = (0..8).flat_map(|slab| block([-0.25 * slab as f32 - 0.25, -3.0, -0.25 * slab as f32, 3.0], 3.0));
    let navmesh = bake(&floor([-10.0, -10.0, 10.0, 10.0], 0.0).into_iter().chain(wall).collect(), &person());
    for (goal, end) in [(at(11.4, 0.0, 0.0), at(9.65, 0.0, 0.0)), (at(-0.7, 0.0, 1.0), at(0.35, 0.0, 1.0))] {
        let path = path(&navmesh, at(5.0, 0.0, 5.0), goal);
        assert!(path.is_partial() && (path.end().unwrap().position() - end).norm() < 0.1, "{path:?}");
    }
}

#[test]
fn a_goal_in_the_very_corner_of_a_room_is_reached() {
    for (turn, radius) in (0..24).zip([0.0, 0.3, 0.6, 1.5].into_iter().cycle()) {
        let angle = turn as f32 * 0.067;
        let level = placed(&floor([-4.0, -4.0, 4.0, 4.0], 0.0), angle, Vector3::zeros());
        let navmesh = bake(&level, &person().with_agent_radius(radius));
        for corner in [at(-4.0, 0.0, -4.0), at(-4.0, 0.5, 4.0), at(4.0, 0.0, 4.0), at(4.0, 0.0, -4.0)] {
            let path = path(&navmesh, at(0.0, 0.0, 0.0), turned(corner, angle));
            assert!(!path.is_partial(), "{radius} m at {angle}: {path:?}");
        }
    }
}

#[test]
fn a_distant_goal_gives_the_edge_that_faces_it() {
    let navmesh = bake(&floor([-10.0, -10.0, 10.0, 10.0], 0.0), &person());
    for far in [1e3, 1e5, 1e9, f32::MAX] {
        let cases = [
            (at(far, 0.0, 3.0), at(9.65, 0.0, 3.0)),
            (at(-2.0, 0.0, -far), at(-2.0, 0.0, -9.65)),
            (at(7.0, far, -6.0), at(7.0, 0.0, -6.0)),
        ];
        for (goal, end) in cases {
            let path = path(&navmesh, at(0.0, 0.0, 0.0), goal);
            assert!(path.is_partial() && (path.end().unwrap().position() - end).norm() < 0.1, "{goal}: {path:?}");
        }
    }
}

/// A yard whose only door is in the south, among pillars.
fn walled_yard() -> Level {
    let walls = [
        [-5.0, -5.0, 5.0, -4.5],
        [-5.0, -5.0, -4.5, 5.0],
        [4.5, -5.0, 5.0, 5.0],
        [-5.0, 4.5, -1.0, 5.0],
        [1.0, 4.5, 5.0, 5.0],
    ];
    let mut level = floor([-14.0, -14.0, 14.0, 14.0], 0.0);
    level.extend(walls.into_iter().flat_map(|wall| block(wall, 3.0)));
    for [x, z] in [[-9.0, -8.0], [9.0, -3.0], [-8.0, 3.0], [3.0, 9.0], [-2.0, 7.5], [0.5, 1.5], [2.0, -10.0]] {
        level.extend(block([x, z, x + 0.6, z + 0.6], 3.0));
    }
    level
}

#[test]
fn the_way_into_a_yard_and_out_of_it_is_the_shortest() {
    let navmesh = bake(&walled_yard(), &person().with_tile_cells(52));
    let (graph, mut rng) = (VisibilityGraph::new(&navmesh), Rng::new(1));
    for _ in 0..40 {
        let outside = navmesh.random_point(navmesh.largest_region(), &mut rng).unwrap().position();
        let inside = at(rng.range(-4.0..4.0), 0.0, rng.range(-4.0..1.0));
        let shortest = graph.shortest(outside, inside);
        for [start, goal] in [[outside, inside], [inside, outside]] {
            let ratio = flat_length(path(&navmesh, start, goal).points()) / shortest;
            assert!((0.9999..1.003).contains(&ratio), "{ratio} times the shortest from {start} to {goal}");
        }
    }
}

#[test]
fn a_search_for_a_goal_behind_a_wall_makes_for_the_door() {
    // No seam runs through the door, so one gate spans it.
    let navmesh = bake(&walled_yard(), &person().with_tile_cells(26));
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    search.find(&navmesh, at(-7.0, 0.0, -3.0), at(-3.0, 0.0, -3.0), &mut path).unwrap();
    assert!(
        search.nodes_visited() < 4 * path.polygons().len(),
        "{} for {}",
        search.nodes_visited(),
        path.polygons().len()
    );
}

#[test]
fn scratch_space_carries_nothing_from_one_search_to_the_next() {
    let (mut search, mut reused) = (PathSearch::new(), Path::new());
    for navmesh in awkward_navmeshes() {
        for ends in awkward_places(&navmesh, 20, &mut Rng::new(5)).windows(2) {
            search.find(&navmesh, ends[0].position(), ends[1].position(), &mut reused).unwrap();
            assert_eq!(reused, path(&navmesh, ends[0].position(), ends[1].position()));
        }
    }
}

#[test]
fn warm_queries_allocate_nothing() {
    let navmesh = bake(&boxes(1, 25), &person());
    let places = awkward_places(&navmesh, 100, &mut Rng::new(6));
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    let mut query = || {
        for ends in places.windows(2) {
            let [start, goal] = [ends[0].position(), ends[1].position()];
            search.find(&navmesh, start, goal, &mut path).unwrap();
            let corners = navmesh.corners(start, path.polygons(), goal).count();
            std::hint::black_box((corners, navmesh.slide(ends[0], goal), navmesh.walk(ends[0], goal)));
        }
    };
    query();
    assert_eq!(allocation_counter::measure(query).count_total, 0);
}
