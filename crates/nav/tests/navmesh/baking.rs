use std::f32::consts::PI;

use throng_jobs::{Jobs, Progress};
use throng_math::{Rng, Vector3, scalar};
use throng_nav::{BakeSettings, NavMesh};

use crate::levels::*;
use crate::oracle::*;

fn assert_well_formed(navmesh: &NavMesh) {
    for polygon in navmesh.polygons() {
        let edges: Vec<_> = navmesh.edges(polygon).collect();
        let middle = Point::from(edges.iter().map(|edge| edge.start.coords).sum::<Vector3<f32>>() / edges.len() as f32);
        assert!(depth_in(navmesh, polygon, middle) > -ROUNDING, "a polygon is wound the wrong way");
        for (index, edge) in edges.iter().enumerate() {
            assert_eq!(edge.end, edges[(index + 1) % edges.len()].start);
            assert!(depth_in(navmesh, polygon, edge.start) > -0.05, "a polygon is not convex");
            if let Some(neighbor) = edge.neighbor {
                let is_twin = |other: throng_nav::Edge| {
                    (other.start.xz(), other.end.xz(), other.neighbor)
                        == (edge.end.xz(), edge.start.xz(), Some(polygon))
                };
                assert!(navmesh.edges(neighbor).any(is_twin), "an edge is open on one side only");
            }
        }
    }
}

/// No point inside a polygon is inside another that is joined to it or has the same height.
fn assert_no_overlap(navmesh: &NavMesh) {
    let mut rng = Rng::new(7);
    for region in navmesh.regions() {
        for _ in 0..(navmesh.region_area(region) as usize).clamp(2, 60) {
            let location = navmesh.random_point(region, &mut rng).unwrap();
            for other in navmesh.polygons().filter(|&other| other != location.polygon()) {
                let is_same_floor = navmesh.edges(other).all(|edge| (edge.start.y - location.position().y).abs() < 0.5);
                assert!(!is_same_floor || depth_in(navmesh, other, location.position()) < ROUNDING, "{location:?}");
            }
        }
    }
}

#[test]
fn polygons_are_convex_wound_one_way_and_never_overlap() {
    let nearly_flat = terrain(2.0, 0.5, |x, z| 0.01 * hills(9.0 * x, 9.0 * z));
    for navmesh in awkward_navmeshes().into_iter().chain([bake(&nearly_flat, &person().with_tile_cells(16))]) {
        assert_well_formed(&navmesh);
        assert_no_overlap(&navmesh);
    }
}

#[test]
fn any_litter_of_triangles_bakes_and_loads() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let settings = person()
            .with_agent_radius([0.0, 0.1, 0.3][seed as usize % 3])
            .with_agent_height(rng.range(0.6..2.0))
            .with_max_slope(rng.range(0.4..1.5))
            .with_cell_size(rng.range(0.12..0.5))
            .with_tile_cells(16 + rng.below(40));
        let navmesh = bake(&rubble(seed), &settings);
        assert_well_formed(&navmesh);
        assert_eq!(NavMesh::from_bytes(&navmesh.to_bytes()).unwrap().polygon_count(), navmesh.polygon_count());
    }
}

#[test]
fn a_floor_loses_the_agents_radius_and_at_most_a_cell_more() {
    let navmesh = bake(&floor([0.0, 0.0, 20.0, 12.0], 0.0), &person());
    assert_eq!(navmesh.regions().count(), 1);
    let area = navmesh.region_area(navmesh.largest_region());
    assert!((19.19 * 11.19..=19.4 * 11.4).contains(&area), "{area}");
}

#[test]
fn erosion_is_round_and_keeps_the_radius_from_walls_at_any_angle() {
    let (radius, cell) = (1.0, 0.1);
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    for angle in [0.0, 0.1, 0.4, PI / 4.0] {
        let level =
            [floor([-6.0, -6.0, 6.0, 6.0], 0.0), placed(&block([-1.0, -1.0, 1.0, 1.0], 3.0), angle, Vector3::zeros())];
        let navmesh = bake(&level.concat(), &person().with_agent_radius(radius as f32).with_cell_size(cell as f32));
        let pillar = corners.map(|[x, z]| turned(at(x, 0.0, z), angle));
        for wall in walls(&navmesh).iter().filter(|wall| wall.start.coords.norm() < 4.0) {
            for point in [wall.start, wall.start + (wall.end - wall.start) / 2.0] {
                let sides = (0..4).map(|side| distance_to_segment(pillar[side], pillar[(side + 1) % 4], point));
                let clearance = sides.fold(f64::INFINITY, f64::min);
                assert!((radius - cell..radius + 3.0 * cell).contains(&clearance), "{clearance} m at {angle}");
            }
        }
    }
}

#[test]
fn a_metre_wide_door_passes_a_person_and_not_a_wider_agent() {
    for turn in 0..12 {
        let angle = turn as f32 * 0.131;
        let level = placed(&two_doors(), angle, Vector3::zeros());
        let [west, east] = [-6.0, 6.0].map(|x| turned(at(x, 0.0, 0.0), angle));
        let length = |radius| path(&bake(&level, &person().with_agent_radius(radius)), west, east).length();
        assert!((11.99..12.05).contains(&length(0.3)), "at {angle}");
        assert!((17.0..18.5).contains(&length(0.7)), "at {angle}");
    }
}

#[test]
fn steps_ceilings_and_slopes_pass_up_to_the_agents_limits() {
    let ground = floor([-6.0, -2.0, 6.0, 2.0], 0.0);
    let passes = |level: Level, height: f32, settings: BakeSettings| {
        !path(&bake(&level, &settings), at(-5.0, 0.0, 0.0), at(5.0, height, 0.0)).is_partial()
    };
    let step = |height| passes([ground.clone(), block([0.0, -2.0, 6.0, 2.0], height)].concat(), height, person());
    assert!(step(0.5) && !step(0.52));
    let ceiling = |height| passes([ground.clone(), floor([-1.0, -3.0, 1.0, 3.0], height)].concat(), 0.0, person());
    assert!(ceiling(1.8) && !ceiling(1.78));
    let slope = |degrees: f32, settings| {
        let rise = 2.0 * scalar::tan(degrees.to_radians());
        let level = terrain(6.0, 1.0, |x, _| rise * ((x + 1.0) / 2.0).clamp(0.0, 1.0));
        passes(level, rise, settings)
    };
    assert!(slope(45.0, person()) && !slope(46.0, person()));
    assert!(slope(45.0, person().with_agent_climb(0.0)));
}

/// Steps along X, 4 m wide, whose faces lean back by a `run` in metres.
fn bevelled_steps(count: usize, rise: f32, run: f32) -> Level {
    let mut profile = vec![[-4.0, 0.0]];
    for step in 0..count {
        let (x, y) = (step as f32 * (run + 0.3), step as f32 * rise);
        profile.extend([[x, y], [x + run, y + rise]]);
    }
    profile.push([6.0, count as f32 * rise]);
    let strip = |ends: &[[f32; 2]]| {
        quad([(0, -2.0), (0, 2.0), (1, 2.0), (1, -2.0)].map(|(end, z)| at(ends[end][0], ends[end][1], z)))
    };
    profile.windows(2).flat_map(strip).collect()
}

#[test]
fn a_step_with_a_slanted_face_is_climbed_like_an_upright_one() {
    for (angle, run) in [(0.0, 0.11), (0.0, 0.19), (0.3, 0.15), (PI / 4.0, 0.19), (2.0, 0.18), (PI, 0.15)] {
        for (count, rise, passes) in [(1, 0.45, true), (4, 0.2, true), (1, 0.6, false), (1, 3.0, false)] {
            let level = placed(&bevelled_steps(count, rise, run), angle, Vector3::zeros());
            let [foot, top] = [at(-3.0, 0.0, 0.0), at(5.0, count as f32 * rise, 0.0)].map(|end| turned(end, angle));
            let path = path(&bake(&level, &person().with_tile_cells(20)), foot, top);
            assert_eq!(!path.is_partial(), passes, "{count} of {rise} m over {run} m, turned by {angle}");
            assert!(!passes || flat_length(path.points()) < 8.001, "{path:?}");
        }
    }
}

#[test]
fn a_wall_of_no_thickness_blocks_on_or_off_a_grid_line() {
    for x in [0.0, 0.001, 0.05] {
        let wall = quad([at(x, 0.0, -3.0), at(x, 0.0, 3.0), at(x, 2.0, 3.0), at(x, 2.0, -3.0)]);
        let navmesh = bake(&[floor([-3.0, -3.0, 3.0, 3.0], 0.0), wall].concat(), &person().with_agent_radius(0.0));
        assert!(path(&navmesh, at(-2.0, 0.0, 0.0), at(2.0, 0.0, 0.0)).is_partial());
    }
}

#[test]
fn abutting_strips_bake_like_one_piece() {
    let whole = bake(&floor([0.0, 0.0, 12.0, 9.0], 1.5), &person());
    for count in [7, 120, 1000] {
        let edge = |index: usize| 9.0 * index as f32 / count as f32;
        let strips = (0..count).flat_map(|index| floor([0.0, edge(index), 12.0, edge(index + 1)], 1.5));
        assert_eq!(bake(&strips.collect(), &person()).to_bytes(), whole.to_bytes());
    }
}

#[test]
fn a_level_five_kilometres_out_bakes_like_one_at_the_origin() {
    let offset = Vector3::new(5000.0, 100.0, -5000.0);
    for level in [two_doors(), storeys()] {
        let [near, far] = [Vector3::zeros(), offset].map(|offset| bake(&placed(&level, 0.0, offset), &person()));
        assert_eq!(near.polygon_count(), far.polygon_count());
        for (a, b) in near.polygons().zip(far.polygons()) {
            assert!(near.edges(a).zip(far.edges(b)).all(|(a, b)| (a.start + offset - b.start).norm() < 0.01));
        }
    }
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_the_order_of_triangles() {
    let mut level = rubble(5);
    let bytes = bake(&level, &person()).to_bytes();
    for threads in [2, 5] {
        assert_eq!(NavMesh::bake(&level, &person(), &Jobs::new(threads).unwrap()).unwrap().to_bytes(), bytes);
    }
    level.reverse();
    assert_eq!(bake(&level, &person()).to_bytes(), bytes);
}

#[test]
fn the_size_of_tiles_changes_no_region() {
    for level in [boxes(6, 12), storeys(), spiral_stair(3)] {
        let [small, large] = [16, 1024].map(|cells| bake(&level, &person().with_tile_cells(cells)));
        assert_eq!(small.regions().count(), large.regions().count());
        let [small, large] = [small, large].map(|navmesh| navmesh.region_area(navmesh.largest_region()));
        assert!((small / large - 1.0).abs() < 0.05, "{small} and {large}");
    }
}

#[test]
fn the_floor_inside_a_pillar_is_a_region_of_its_own() {
    let navmesh = bake(&[floor([-8.0, -8.0, 8.0, 8.0], 0.0), block([-2.0, -2.0, 2.0, 2.0], 5.0)].concat(), &person());
    let region = |point| navmesh.region(navmesh.nearest(point).unwrap()).unwrap();
    assert_eq!(region(at(2.05, 0.0, 0.0)), navmesh.largest_region());
    assert_ne!(region(at(0.0, 0.0, 0.0)), navmesh.largest_region());
}

#[test]
fn empty_space_between_islands_costs_no_tiles() {
    let level = [floor([0.0, 0.0, 3.0, 3.0], 0.0), floor([90_000.0, 90_000.0, 90_003.0, 90_003.0], 0.0)].concat();
    let progress = Progress::new();
    let navmesh = NavMesh::bake_with_progress(&level, &person(), &Jobs::serial(), &progress).unwrap();
    assert_eq!((navmesh.regions().count(), progress.fraction()), (2, 1.0));
    assert!(path(&navmesh, at(1.0, 0.0, 1.0), at(90_001.0, 0.0, 90_001.0)).is_partial());
}
