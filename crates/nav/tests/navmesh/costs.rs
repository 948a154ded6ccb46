use std::sync::atomic::{AtomicUsize, Ordering};

use throng_math::{Rng, scalar};
use throng_nav::{NavMesh, Path, PathError, PathRules, PathSearch};

use crate::edits::*;
use crate::levels::*;
use crate::oracle::*;
use crate::paths::awkward_places;

const MUD: u8 = 1;
const ROAD: u8 = 2;

/// What a path costs, by small steps.
fn cost_of(path: &Path, per_metre: impl Fn(Point) -> f32) -> f32 {
    let leg = |leg: &[Point]| {
        let sum: f32 =
            (0..2000).map(|step| per_metre(leg[0] + (leg[1] - leg[0]) * ((step as f32 + 0.5) / 2000.0))).sum();
        sum / 2000.0 * (leg[1] - leg[0]).norm()
    };
    path.points().windows(2).map(leg).sum()
}

/// The same open ground, as one polygon and as many.
fn fields() -> [NavMesh; 2] {
    [square(20.0), bake(&floor([-20.0, -20.0, 20.0, 20.0], 0.0), &person())]
}

#[test]
fn a_way_into_mud_bends_as_snells_law_says() {
    for mut navmesh in fields() {
        navmesh.add_area(&crate_on([0.0, -30.0, 30.0, 30.0]), MUD).unwrap();
        let (start, goal) = (at(-10.0, 0.0, -9.0), at(10.0, 0.0, 9.0));
        let way = path_with(&navmesh, start, goal, &PathRules::default().with_area_cost(MUD, 3.0));
        let by = |z: f32| (at(0.0, 0.0, z) - start).norm() + 3.0 * (goal - at(0.0, 0.0, z)).norm();
        let least = (0..1000).map(|step| by(step as f32 / 100.0)).fold(f32::INFINITY, f32::min);
        let cost = cost_of(&way, |point| if point.x > 0.0 { 3.0 } else { 1.0 });
        assert!((cost / least - 1.0).abs() < 0.003, "{cost} for {least}: {way:?}");
        assert_eq!(path(&navmesh, start, goal).points(), [start, goal], "an agent that doesn't mind goes straight");
    }
}

#[test]
fn a_road_beside_the_way_is_joined_and_left_at_the_critical_angle() {
    for mut navmesh in fields() {
        navmesh.add_area(&crate_on([-30.0, 3.0, 30.0, 5.0]), ROAD).unwrap();
        let rules = PathRules::default().with_area_cost(ROAD, 0.5);
        let way = path_with(&navmesh, at(-15.0, 0.0, 0.0), at(15.0, 0.0, 0.0), &rules);
        let least = 30.0 * 0.5 + 2.0 * 3.0 * 0.75_f32.sqrt();
        let cost = cost_of(&way, |point| if (2.9999..5.0).contains(&point.z) { 0.5 } else { 1.0 });
        assert!((cost / least - 1.0).abs() < 0.005, "{cost} for {least}: {way:?}");
        assert_followable(&navmesh, &way);
    }
}

#[test]
fn a_forbidden_area_is_walked_round_and_out_of_but_never_into() {
    for mut navmesh in fields() {
        navmesh.add_area(&crate_on([-4.0, -3.0, 4.0, 3.0]), MUD).unwrap();
        let rules = PathRules::default().with_area_cost(MUD, f32::INFINITY);
        let (west, inside) = (at(-8.0, 0.0, 0.0), at(1.0, 0.0, 2.0));
        let round = path_with(&navmesh, west, at(8.0, 0.0, 0.0), &rules);
        assert!(!round.is_partial() && (round.length() - 18.0).abs() < 0.05, "{round:?}");
        let toward = path_with(&navmesh, west, inside, &rules);
        assert!(toward.is_partial() && (toward.end().unwrap().position() - at(1.0, 0.0, 3.0)).norm() < 1e-3);
        assert!(!path_with(&navmesh, inside, west, &rules).is_partial());
    }
}

#[test]
fn the_higher_of_two_areas_wins_and_each_marks_only_its_own_floor() {
    let mut navmesh = bake(&storeys(), &person());
    navmesh.add_area(&crate_between([-1.0, -1.0, 3.0, 1.0], [0.0, 0.0]), ROAD).unwrap();
    navmesh.add_area(&crate_on([-3.0, -1.0, 1.0, 1.0]), MUD).unwrap();
    let points = [at(-3.05, 0.0, 0.0), at(-2.95, 0.0, 0.0), at(0.0, 0.0, 0.0), at(0.0, 4.0, 0.0)];
    assert_eq!(
        points.map(|point| navmesh.area_of(navmesh.nearest(point).unwrap().polygon()).unwrap()),
        [0, MUD, ROAD, 0]
    );
}

#[test]
fn danger_at_one_door_sends_a_path_through_the_other() {
    let navmesh = bake(&two_doors(), &person());
    for (peak, is_far) in [(0.5, false), (20.0, true)] {
        let danger = move |point: Point| peak * scalar::exp(-point.coords.norm_squared());
        let way = path_with(&navmesh, at(-8.0, 0.0, 0.0), at(8.0, 0.0, 0.0), &PathRules::default().with_layer(&danger));
        assert_eq!(way.points().iter().any(|point| point.z > 5.0), is_far);
        assert!(way.length() < if is_far { 20.2 } else { 16.1 }, "{way:?}");
    }
}

#[test]
fn a_node_of_a_search_samples_the_layer_along_one_line_at_most() {
    let (navmesh, samples) = (bake(&two_doors(), &person()), AtomicUsize::new(0));
    let danger = |point: Point| {
        samples.fetch_add(1, Ordering::Relaxed);
        20.0 * scalar::exp(-point.coords.norm_squared())
    };
    let (rules, mut search, mut path) = (PathRules::default().with_layer(&danger), PathSearch::new(), Path::new());
    let [start, goal] = [-8.0, 8.0].map(|x| navmesh.nearest_within(at(x, 0.0, 0.0), 1.0).unwrap());
    search.begin(start, goal);
    let mut most = 0;
    while !search.resume(&navmesh, &rules, 1, &mut path).unwrap() {
        most = most.max(samples.swap(0, Ordering::Relaxed));
    }
    assert!((1..=65).contains(&most), "{most}");
}

#[test]
fn a_cost_that_is_the_same_everywhere_gives_nearly_the_shortest_paths() {
    let (mut rng, rules) = (Rng::new(1), PathRules::default().with_area_cost(0, 2.0));
    let navmesh = bake(&boxes(1, 25), &person());
    let ratio = |ends: &[throng_nav::Location]| {
        let [start, goal] = [ends[0].position(), ends[1].position()];
        flat_length(path_with(&navmesh, start, goal, &rules).points())
            / flat_length(path(&navmesh, start, goal).points())
    };
    let places: Vec<_> = (0..100).filter_map(|_| navmesh.random_point(navmesh.largest_region(), &mut rng)).collect();
    let ratios: Vec<_> = places.windows(2).map(ratio).collect();
    assert!(ratios.iter().all(|&ratio| ratio < 1.04) && ratios.iter().sum::<f64>() / 99.0 < 1.004, "{ratios:?}");
}

#[test]
fn every_weighted_search_ends_on_the_mesh_whatever_the_layer_says() {
    let (mut rng, mut search, mut way) = (Rng::new(2), PathSearch::new(), Path::new());
    let wild = |point: Point| [f32::NAN, -5.0, f32::INFINITY, 3.0, 0.0][(point.x + point.z).abs() as usize % 5];
    let plain = PathRules::default().with_area_cost(MUD, 4.0).with_area_cost(ROAD, 0.5);
    for mut navmesh in awkward_navmeshes() {
        for area in [MUD, ROAD].repeat(5) {
            navmesh.add_area(&random_hull(&navmesh, &mut rng), area).unwrap();
        }
        let rules = [plain.clone(), plain.clone().with_layer(&wild)];
        for (ends, rules) in awkward_places(&navmesh, 16, &mut rng).windows(2).zip(rules.iter().cycle()) {
            search.find_between_with(&navmesh, ends[0], ends[1], rules, &mut way).unwrap();
            assert_eq!(way.is_partial(), navmesh.region(ends[0]) != navmesh.region(ends[1]));
            assert_followable(&navmesh, &way);
        }
    }
}

#[test]
fn a_cost_that_is_not_above_zero_is_refused() {
    for cost in [0.0, -1.0, f32::NAN] {
        let (rules, origin) = (PathRules::default().with_area_cost(MUD, cost), at(0.0, 0.0, 0.0));
        let result = PathSearch::new().find_with(&square(1.0), origin, origin, &rules, &mut Path::new());
        assert_eq!(result, Err(PathError::BadCost));
    }
}
