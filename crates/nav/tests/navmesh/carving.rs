use std::f32::consts::{PI, TAU};

use throng_math::{Rng, Vector3};
use throng_nav::any_angle::AnyAngleSearch;
use throng_nav::{BakeSettings, EditError, NavMesh, Path, PathSearch, VolumeId};

use crate::edits::*;
use crate::levels::*;
use crate::oracle::*;
use crate::paths::awkward_places;

fn has_ground(navmesh: &NavMesh, point: Point) -> bool {
    navmesh.nearest_within(point, 0.02).is_some()
}

fn littered(mut navmesh: NavMesh, count: usize, rng: &mut Rng) -> NavMesh {
    for _ in 0..count {
        navmesh.add_obstacle(&random_hull(&navmesh, rng)).unwrap();
    }
    navmesh
}

#[test]
fn an_obstacle_takes_its_outline_grown_by_the_radius_at_any_angle() {
    let whole = bake(&floor([-8.0, -8.0, 8.0, 8.0], 0.0), &person());
    for step in 0..12 {
        let mut navmesh = whole.clone();
        let corners = crate_on([-2.0, -0.5, 2.0, 0.5]).map(|corner| turned(corner, TAU * step as f32 / 24.0));
        navmesh.add_obstacle(&corners).unwrap();
        assert_sound(&navmesh);

        // A rectangle with round corners, which straight edges overshoot a little.
        let extra = area_of(&whole) - area_of(&navmesh) - (4.0 + 10.0 * 0.3 + PI * 0.09);
        assert!((0.0..0.02).contains(&extra), "{extra}");
        let ring = [0, 1, 5, 4, 0].map(|index| corners[index]);
        let gap = |point| ring.windows(2).map(|side| distance_to_segment(side[0], side[1], point)).fold(9.0, f64::min);
        let hole = walls(&navmesh).into_iter().filter(|wall| wall.start.coords.norm() < 5.0);
        assert!(hole.map(|wall| gap(wall.start)).all(|gap| (0.2999..0.33).contains(&gap)));
    }
}

#[test]
fn any_history_of_changes_leaves_the_mesh_that_is_made_fresh() {
    let mut rng = Rng::new(1);
    for whole in awkward_navmeshes() {
        let (mut navmesh, mut present) = (whole.clone(), Vec::<(VolumeId, Vec<Point>, u32)>::new());
        let add = |navmesh: &mut NavMesh, hull: &[Point], kind: u32| match kind {
            0 | 1 => navmesh.add_area(hull, kind as u8 + 1).unwrap(),
            2 => navmesh.add_door(hull, 7).unwrap(),
            _ => navmesh.add_obstacle(hull).unwrap(),
        };
        for _ in 0..80 {
            let (hull, chosen) = (random_hull(&whole, &mut rng), rng.below(present.len().max(1) as u32) as usize);
            match rng.below(6) {
                0 if !present.is_empty() => navmesh.remove_volume(present.swap_remove(chosen).0).unwrap(),
                1 if !present.is_empty() => {
                    navmesh.move_volume(present[chosen].0, &hull).unwrap();
                    present[chosen].1 = hull;
                }
                2 if navmesh.is_door_open(7).is_some() => navmesh.set_door_open(7, rng.below(2) == 0).unwrap(),
                _ => {
                    let kind = rng.below(8);
                    present.push((add(&mut navmesh, &hull, kind), hull, kind));
                }
            }
        }

        let mut fresh = whole.clone();
        present.iter().rev().for_each(|(_, hull, kind)| _ = add(&mut fresh, hull, *kind));
        navmesh.is_door_open(7).into_iter().for_each(|is_open| fresh.set_door_open(7, is_open).unwrap());
        assert_sound(&navmesh);
        assert_same(&navmesh, &fresh);
        assert_same(&navmesh, &NavMesh::from_bytes(&navmesh.to_bytes()).unwrap());
        for ends in awkward_places(&navmesh, 10, &mut rng).windows(2) {
            let [start, goal] = [ends[0].position(), ends[1].position()];
            assert_eq!(path(&navmesh, start, goal).points(), path(&fresh, start, goal).points());
        }

        present.into_iter().for_each(|(id, ..)| navmesh.remove_volume(id).unwrap());
        assert_same(&navmesh, &whole);
        assert!(navmesh.polygons().eq(whole.polygons()), "the handles have not come back");
    }
}

#[test]
fn regions_are_those_of_a_flood_fill_after_every_change() {
    let (mut rng, whole) = (Rng::new(2), bake(&boxes(3, 40), &person().with_tile_cells(100)));
    let (mut navmesh, mut present) = (whole.clone(), Vec::new());
    for _ in 0..150 {
        if present.len() > 30 {
            navmesh.remove_volume(present.swap_remove(rng.below(30) as usize)).unwrap();
        } else {
            present.push(navmesh.add_obstacle(&random_hull(&whole, &mut rng)).unwrap());
        }
        let parts = flood(&navmesh);
        assert_eq!(navmesh.regions().count(), parts.values().max().unwrap() + 1);
        let first = |region| parts[&navmesh.random_point(region, &mut rng).unwrap().polygon()];
        assert!(navmesh.regions().map(first).is_sorted_by(|a, b| a < b));
    }
}

#[test]
fn after_carving_every_search_ends_on_the_mesh_and_reaches_what_a_flood_fill_does() {
    let mut rng = Rng::new(3);
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for whole in awkward_navmeshes() {
        let navmesh = littered(whole, 25, &mut rng);
        let parts = flood(&navmesh);
        for ends in awkward_places(&navmesh, 60, &mut rng).windows(2) {
            for [start, goal] in [[ends[0], ends[1]], [ends[1], ends[0]]] {
                search.find_between(&navmesh, start, goal, &mut path).unwrap();
                assert_eq!(path.is_partial(), parts[&start.polygon()] != parts[&goal.polygon()]);
                assert_followable(&navmesh, &path);
            }
        }
    }
}

#[test]
fn after_carving_no_slide_leaves_the_mesh() {
    let mut rng = Rng::new(4);
    for whole in awkward_navmeshes() {
        let navmesh = littered(whole, 25, &mut rng);
        for ends in awkward_places(&navmesh, 150, &mut rng).windows(2) {
            for end in [navmesh.slide(ends[0], ends[1].position()), navmesh.walk(ends[0], ends[1].position()).end] {
                assert_eq!(navmesh.region(end), navmesh.region(ends[0]));
                assert!(has_ground(&navmesh, end.position()), "{end:?} from {ends:?}");
            }
        }
    }
}

/// Carving leaves slivers, and walls that are in line with openings. These seeds put the ends of paths on them.
#[test]
fn among_slivers_both_searches_agree_and_their_paths_can_be_slid_along() {
    let (wholes, mut paths) = (awkward_navmeshes(), [Path::new(), Path::new()]);
    for (level, seed) in
        [(0, 4), (0, 5), (1, 1), (1, 2), (1, 19), (2, 0), (2, 5), (3, 4), (3, 6), (4, 7), (5, 0), (5, 13)]
    {
        let mut rng = Rng::new(seed);
        let navmesh = littered(wholes[level].clone(), 40, &mut rng);
        let (mut plain, mut exact) = (PathSearch::new(), AnyAngleSearch::new(&navmesh));
        for ends in awkward_places(&navmesh, 300, &mut rng).windows(2) {
            plain.find_between(&navmesh, ends[0], ends[1], &mut paths[0]).unwrap();
            exact.find_between(ends[0], ends[1], &mut paths[1]).unwrap();
            let [found, least] = paths.each_ref().map(|path| flat_length(path.points()));
            assert!((least - 0.02..1.03 * least + 0.02).contains(&found), "{paths:?}");
            for path in &paths {
                let end = path.points().iter().fold(ends[0], |place, &corner| navmesh.slide(place, corner));
                assert!(flat_length(&[end.position(), path.end().unwrap().position()]) < 0.02, "{end:?} on {path:?}");
            }
        }
    }
}

#[test]
fn the_way_that_carving_cuts_the_ground_causes_no_detours() {
    let (mut rng, mut ratios) = (Rng::new(5), Vec::new());
    for tile_cells in [48, 384] {
        let navmesh = littered(bake(&boxes(6, 4), &person().with_tile_cells(tile_cells)), 9, &mut rng);
        let graph = VisibilityGraph::new(&navmesh);
        for _ in 0..25 {
            let [start, goal] =
                [(); 2].map(|()| navmesh.random_point(navmesh.largest_region(), &mut rng).unwrap().position());
            ratios.push(flat_length(path(&navmesh, start, goal).points()) / graph.shortest(start, goal));
        }
    }
    assert!(ratios.iter().all(|ratio| (0.9999..1.02).contains(ratio)), "{ratios:?}");
    assert!(ratios.iter().sum::<f64>() / (ratios.len() as f64) < 1.002, "{ratios:?}");
}

#[test]
fn a_dead_end_is_a_way_round_once_its_entrance_is_cut_in_two() {
    let corners = [(0, 0), (0, 2), (10, 2), (10, 0), (0, 6), (10, 6)].map(|(x, z)| at(x as f32, 0.0, z as f32));
    let mut navmesh = NavMesh::from_polygons(&corners, &[[0, 1, 2, 3], [1, 4, 5, 2]], &person()).unwrap();
    navmesh.add_obstacle(&crate_on([4.0, -1.0, 6.0, 3.0])).unwrap();
    let way = path(&navmesh, at(1.0, 0.0, 1.0), at(9.0, 0.0, 1.0));
    assert!(!way.is_partial() && way.points().iter().any(|point| point.z > 3.0));
}

#[test]
fn an_obstacle_blocks_only_the_floors_on_which_the_agent_would_touch_it() {
    let (extent, whole) = ([-1.0, -1.0, 1.0, 1.0], bake(&storeys(), &person()));
    let cases = [
        ([0.0, 4.0], [false, true]),
        ([4.0, 5.0], [true, false]),
        ([1.0, 4.6], [false, false]),
        ([0.0, 0.5], [true, true]),
        ([1.8, 3.0], [true, true]),
        ([1.7, 1.7], [false, true]),
    ];
    for (heights, expected) in cases {
        let mut navmesh = whole.clone();
        navmesh.add_obstacle(&crate_between(extent, heights)).unwrap();
        assert_eq!([0.0, 4.0].map(|y| has_ground(&navmesh, at(0.0, y, 0.0))), expected, "{heights:?}");
    }
}

#[test]
fn a_leaning_beam_blocks_only_where_it_is_lower_than_the_agent() {
    let mut navmesh = bake(&floor([-2.0, -3.0, 10.0, 3.0], 0.0), &person());
    let beam = crate_between([0.0, -0.2, 8.0, 0.2], [0.0, 0.2]).map(|corner| corner + Vector3::y() * corner.x / 2.0);
    navmesh.add_obstacle(&beam).unwrap();
    assert_eq!([0.0, 3.85, 3.95, 7.0].map(|x| has_ground(&navmesh, at(x, 0.0, 0.0))), [false, false, true, true]);
}

#[test]
fn on_hills_and_ramps_an_obstacle_is_measured_from_the_ground_under_it() {
    let hill = |x: f32, z: f32| 2.0 * hills(0.5 * x, 0.5 * z);
    for height in [hill, |x, _| 0.3 * x] {
        let whole = bake(&terrain(10.0, 1.0, height), &BakeSettings::default());
        for (x, lift, is_left) in [(-6.0, 0.0, false), (6.0, 0.0, false), (-6.0, 2.6, true), (6.0, -2.2, true)] {
            let (mut navmesh, foot) = (whole.clone(), at(x, height(x, 0.0), 0.0));
            let corners = crate_on([-0.3, -0.3, 0.3, 0.3]).map(|corner| corner + foot.coords + Vector3::y() * lift);
            navmesh.add_obstacle(&corners).unwrap();
            assert_eq!(navmesh.nearest_within(foot, 0.2).is_some(), is_left, "{x}, {lift}");
        }
    }
}

#[test]
fn a_sheet_or_a_pole_blocks_an_agent_with_no_radius() {
    let mut navmesh = square(5.0);
    navmesh.add_obstacle(&[at(3.0, 0.0, 3.0), at(3.0, 2.0, 3.0)]).unwrap();
    assert!(navmesh.nearest_within(at(3.0, 0.0, 3.0), 0.001).is_none());
    navmesh.add_obstacle(&crate_on([0.0, -6.0, 0.0, 6.0])).unwrap();
    assert_eq!(navmesh.regions().count(), 2);
}

#[test]
fn the_thousandth_obstacle_takes_effect_like_the_first() {
    let mut navmesh = bake(&floor([-1.0, -1.0, 48.0, 48.0], 0.0), &person());
    for index in 0..1024 {
        let [x, z] = [index % 32, index / 32].map(|along| 1.5 * along as f32);
        assert!(has_ground(&navmesh, at(x, 0.0, z)));
        navmesh.add_obstacle(&crate_on([x - 0.1, z - 0.1, x + 0.1, z + 0.1])).unwrap();
        assert!(navmesh.nearest_within(at(x, 0.0, z), 0.39).is_none());
    }
    assert_eq!(navmesh.regions().count(), 1);
}

#[test]
fn only_paths_that_cross_changed_polygons_are_invalidated() {
    let mut navmesh = bake(&two_doors(), &person());
    let [through, beside] = [0.0, 7.0].map(|z| path(&navmesh, at(-8.0, 0.0, z), at(8.0, 0.0, z)));
    let (before, revision) = (navmesh.clone(), navmesh.revision());
    let id = navmesh.add_obstacle(&crate_on([-0.5, -0.5, 0.5, 0.5])).unwrap();
    assert!(navmesh.revision() > revision && !navmesh.is_intact(&through));
    assert_followable(&navmesh, &beside);
    for polygon in before.polygons().filter(|&polygon| !navmesh.contains(polygon)) {
        let is_near = |edge: throng_nav::Edge| distance_to_segment(edge.start, edge.end, at(0.0, 0.0, 0.0)) < 1.2;
        assert!(before.edges(polygon).any(is_near), "a polygon that it doesn't touch has gone stale");
    }
    navmesh.remove_volume(id).unwrap();
    assert_followable(&navmesh, &through);
}

#[test]
fn the_way_out_from_under_an_obstacle_is_through_no_wall() {
    let level = [floor([-6.0, -6.0, 6.0, 6.0], 0.0), block([-0.05, -6.0, 0.05, 6.0], 3.0)].concat();
    let (mut navmesh, buried) = (bake(&level, &person()), at(0.5, 0.0, 0.0));
    navmesh.add_obstacle(&crate_on([0.1, -3.0, 2.0, 3.0])).unwrap();
    assert!(navmesh.nearest(buried).unwrap().position().x < 0.0);
    assert!((navmesh.way_out_from(buried).unwrap().position() - at(2.3, 0.0, 0.0)).norm() < 0.01);
    assert_eq!(navmesh.way_out_from(at(4.0, 0.0, 1.0)), navmesh.nearest(at(4.0, 0.0, 1.0)));
    assert_eq!(navmesh.way_out_from(at(f32::NAN, 0.0, 0.0)), None);
}

#[test]
fn a_mesh_that_is_wholly_covered_answers_every_query_with_nothing() {
    let mut navmesh = square(5.0);
    let place = navmesh.nearest(at(0.0, 0.0, 0.0)).unwrap();
    navmesh.add_obstacle(&crate_on([-9.0, -9.0, 9.0, 9.0])).unwrap();
    assert_eq!((navmesh.polygon_count(), navmesh.regions().count(), navmesh.refresh(place)), (0, 0, None));
    assert_eq!(navmesh.random_point(navmesh.largest_region(), &mut Rng::new(0)), None);
    assert_eq!(navmesh.nearest_within(place.position(), f32::INFINITY), None);
    assert_eq!(navmesh.slide(place, at(1.0, 0.0, 1.0)), place);
}

#[test]
fn a_faulty_edit_is_refused_and_changes_nothing() {
    let mut navmesh = square(5.0);
    let [kept, gone] = [0.0, 2.0].map(|x| navmesh.add_obstacle(&crate_on([x, 0.0, x + 1.0, 1.0])).unwrap());
    navmesh.remove_volume(gone).unwrap();
    let before = navmesh.to_bytes();
    assert_eq!(navmesh.add_obstacle(&[]), Err(EditError::NoPoints));
    assert_eq!(navmesh.remove_volume(gone), Err(EditError::NoSuchVolume));
    assert_eq!(navmesh.set_door_open(3, false), Err(EditError::NoSuchDoor(3)));
    for x in [f32::NAN, f32::INFINITY, 1e9] {
        assert!(matches!(navmesh.move_volume(kept, &[at(x, 0.0, 0.0)]), Err(EditError::TooFar { .. })));
    }
    assert_eq!(navmesh.to_bytes(), before);
}
