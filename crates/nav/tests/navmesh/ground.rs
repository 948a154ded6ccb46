use throng_math::{Rng, Vector3};
use throng_nav::{BakeSettings, NavMesh};

use crate::levels::*;
use crate::oracle::*;

fn samples(navmesh: &NavMesh) -> impl Iterator<Item = Point> {
    let mut rng = Rng::new(11);
    let inside = (0..2000).map(move |_| navmesh.random_point(navmesh.largest_region(), &mut rng).unwrap().position());
    inside.chain(navmesh.polygons().flat_map(|polygon| navmesh.edges(polygon)).map(|edge| edge.start))
}

fn worst_error(navmesh: &NavMesh, height: impl Fn(f32, f32) -> f32) -> f32 {
    samples(navmesh).map(|point| (point.y - height(point.x, point.z)).abs()).fold(0.0, f32::max)
}

#[test]
fn a_flat_floor_is_at_its_true_height() {
    for height in [0.0, -3.217, 41.003] {
        let navmesh = bake(&floor([-5.0, -5.0, 5.0, 5.0], height), &person().with_cell_height(0.2));
        assert_eq!(worst_error(&navmesh, |_, _| height), 0.0);
    }
}

#[test]
fn a_ramp_is_its_own_plane() {
    let ramp = |x: f32, z: f32| 0.36 * x - 0.2 * z;
    for spacing in [16.0, 0.5] {
        assert!(worst_error(&bake(&terrain(8.0, spacing, ramp), &person()), ramp) < 1e-3);
    }
}

#[test]
fn hills_are_followed_without_spikes_at_every_cell_size() {
    let level = terrain(8.0, 0.25, hills);
    for cell in [0.05, 0.1, 0.3, 0.7] {
        let error = worst_error(&bake(&level, &person().with_cell_size(cell)), hills);
        assert!(error < 0.015 + 0.1 * cell * cell, "{error} m off with cells of {cell} m");
    }
}

#[test]
fn the_drawn_triangles_follow_hills_and_cover_the_polygons() {
    let navmesh = bake(&terrain(8.0, 0.25, hills), &person());
    let mut area = 0.0;
    for [a, b, c] in navmesh.triangles() {
        let centre = Point::from((a.coords + b.coords + c.coords) / 3.0);
        assert!((centre.y - hills(centre.x, centre.z)).abs() < 0.07);
        area += (b - a).cross(&(c - a)).y / 2.0;
    }
    assert!((area / navmesh.region_area(navmesh.largest_region()) - 1.0).abs() < 1e-3);
}

#[test]
fn each_tread_of_a_stair_is_at_its_height() {
    let (rise, run) = (0.18, 0.43);
    let treads = (1..12).flat_map(|step| block([run * step as f32, -1.0, 8.0, 1.0], rise * step as f32));
    let navmesh = bake(&treads.chain(floor([-3.0, -3.0, 8.0, 3.0], 0.0)).collect(), &person());
    let mut walker = navmesh.nearest(at(-1.0, 0.0, 0.0)).unwrap();
    for step in 0..12 {
        walker = navmesh.slide(walker, at(run * (step as f32 + 0.5), 0.0, 0.0));
        assert!((walker.position().y - rise * step as f32).abs() < 1e-3, "step {step}: {walker:?}");
    }
}

#[test]
fn a_spiral_stair_within_one_tile_is_climbed_turn_by_turn() {
    let navmesh = bake(&spiral_stair(3), &BakeSettings::default());
    assert_eq!(navmesh.regions().count(), 1);
    let mut walker = navmesh.nearest(on_spiral(0.5, 2.5)).unwrap();
    for step in 1..3 * SPIRAL_STEPS_PER_TURN {
        let tread = on_spiral(step as f32 + 0.5, 2.5);
        walker = navmesh.slide(walker, tread);
        assert!((walker.position() - tread).norm() < 1e-3, "step {step}: {walker:?}");
    }
}

#[test]
fn a_point_on_a_platform_snaps_to_it_and_not_to_the_floor_beneath() {
    let navmesh = bake(&[floor([-6.0, -6.0, 6.0, 6.0], 0.0), floor([-2.0, -2.0, 2.0, 2.0], 2.0)].concat(), &person());
    for (point, height) in
        [([0.0, 2.0], 2.0), ([1.99, 2.0], 2.0), ([0.0, 2.9], 2.0), ([0.0, 0.0], 0.0), ([0.0, 0.9], 0.0)]
    {
        assert_eq!(navmesh.nearest(at(point[0], point[1], 0.0)).unwrap().position().y, height, "{point:?}");
    }
}

#[test]
fn the_nearest_point_is_that_of_brute_force() {
    let navmesh = bake(&boxes(8, 20), &person());
    let mut rng = Rng::new(3);
    for _ in 0..500 {
        let point = at(rng.range(-30.0..30.0), rng.range(-2.0..5.0), rng.range(-16.0..16.0));
        let distance_to = |polygon| {
            let outside = navmesh.edges(polygon).map(|edge| distance_to_segment(edge.start, edge.end, point));
            let across =
                if depth_in(&navmesh, polygon, point) >= 0.0 { 0.0 } else { outside.fold(f64::INFINITY, f64::min) };
            Vector3::new(across as f32, navmesh.edges(polygon).next().unwrap().start.y - point.y, 0.0).norm()
        };
        let least = navmesh.polygons().map(distance_to).fold(f32::INFINITY, f32::min);
        let found = navmesh.nearest_within(point, f32::INFINITY).unwrap();
        assert_on_mesh(&navmesh, found);
        assert!(((found.position() - point).norm() - least).abs() < 1e-3, "{point}");
        assert!(navmesh.nearest_within(point, least + 0.01).is_some());
        assert!(navmesh.nearest_within(point, least - 0.01).is_none());
    }
}

#[test]
fn random_points_are_spread_by_area() {
    let navmesh = bake(&two_doors(), &person());
    let (region, mut rng) = (navmesh.largest_region(), Rng::new(5));
    let points: Vec<_> = (0..20_000).map(|_| navmesh.random_point(region, &mut rng).unwrap()).collect();
    for &point in &points {
        assert_on_mesh(&navmesh, point);
        assert_eq!(navmesh.region(point), Some(region));
    }
    for [x, z] in [[-9.0, -9.0], [-5.5, 1.0], [3.0, 4.5]] {
        let is_in_square = |at: Point| (x..x + 4.0).contains(&at.x) && (z..z + 4.0).contains(&at.z);
        let share = points.iter().filter(|point| is_in_square(point.position())).count() as f32 / points.len() as f32;
        assert!((share * navmesh.region_area(region) / 16.0 - 1.0).abs() < 0.1);
    }
}
