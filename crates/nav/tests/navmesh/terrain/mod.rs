//! Terrain analysis, on maps whose rooms and doors are plain to see.

use throng_math::{Point3, Rng};
use throng_nav::grid::{Cell, Grid};
use throng_nav::terrain::{Terrain, TerrainRegion, TerrainSettings};

use crate::grid::littered;
use crate::levels::{at, awkward_navmeshes, bake, block, floor, person, placed, quad, two_doors};

/// A grid that is open in some rectangles: west, north, east and south, all included.
fn rooms(rooms: &[[i32; 4]]) -> Grid {
    let is_in = |Cell { column, row }, &[west, north, east, south]: &[i32; 4]| {
        (west..=east).contains(&column) && (north..=south).contains(&row)
    };
    Grid::from_fn(100, 70, |cell| rooms.iter().any(|room| is_in(cell, room))).unwrap()
}

fn analyzed(grid: &Grid) -> Terrain {
    Terrain::of_grid(grid, &TerrainSettings::default()).unwrap()
}

/// The x, z and width of each choke, rounded and sorted.
fn chokes(terrain: &Terrain) -> Vec<[i32; 3]> {
    let figures = terrain.chokes().iter().map(|choke| [choke.center().x, choke.center().z, choke.width()]);
    let mut figures: Vec<_> = figures.map(|figures| figures.map(|figure| figure.round() as i32)).collect();
    figures.sort_unstable();
    figures
}

fn polygon_area(region: &TerrainRegion) -> f32 {
    let origin = region.center;
    let ring_area = |ring: &Vec<Point3<f32>>| -> f32 {
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| (a - origin).cross(&(b - origin)).y / 2.0).sum()
    };
    region.outlines.iter().map(ring_area).sum()
}

fn assert_is_consistent(terrain: &Terrain) {
    for (index, region) in terrain.regions().iter().enumerate() {
        assert!((polygon_area(region) - region.area).abs() < 0.01 * region.area + 0.05, "{region:?}");
        assert!(region.chokes.iter().all(|&choke| terrain.chokes()[choke].regions.contains(&index)));
    }
    assert!(terrain.chokes().iter().all(|choke| choke.regions[0] != choke.regions[1]));
}

#[test]
fn four_rooms_in_a_ring_have_their_four_doors() {
    let grid = rooms(&[
        [0, 0, 30, 30],
        [32, 0, 62, 30],
        [0, 32, 30, 62],
        [32, 32, 62, 62],
        [31, 4, 31, 6],
        [31, 50, 31, 54],
        [10, 31, 10, 31],
        [40, 31, 46, 31],
    ]);
    let terrain = analyzed(&grid);
    assert_eq!(chokes(&terrain), [[10, 31, 1], [31, 5, 3], [31, 52, 5], [43, 31, 7]]);
    assert_eq!(terrain.regions().len(), 4);
    for (x, z) in [(15.0, 15.0), (47.0, 15.0), (15.0, 47.0), (47.0, 47.0)] {
        let room = &terrain.regions()[terrain.region_at(at(x + 9.0, 0.0, z - 12.0)).unwrap()];
        assert!((room.center - at(x, 0.0, z)).norm() < 1.0 && (room.radius - 15.5).abs() < 0.5, "{room:?}");
        assert!((room.area - 31.0 * 31.0).abs() < 8.0 && room.chokes.len() == 2);
    }
    assert_eq!(terrain.region_at(at(31.0, 0.0, 31.0)), None);
}

#[test]
fn a_slight_waist_and_a_small_alcove_make_no_choke() {
    let settings = TerrainSettings::default().with_min_region_radius(3.0);
    let grid = rooms(&[[0, 5, 30, 35], [31, 6, 33, 34], [34, 5, 64, 35], [10, 4, 10, 4], [9, 2, 11, 3]]);
    assert_eq!(Terrain::of_grid(&grid, &settings).unwrap().regions().len(), 1);
}

#[test]
fn an_anteroom_with_a_wide_way_in_belongs_to_the_hall() {
    let grid = rooms(&[[0, 0, 40, 40], [41, 13, 41, 27], [42, 11, 60, 29], [61, 19, 61, 21], [62, 5, 92, 35]]);
    assert_eq!(chokes(&analyzed(&grid)), [[61, 20, 3]]);
}

#[test]
fn a_long_corridor_has_a_choke_at_each_end() {
    let grid = rooms(&[[0, 0, 30, 30], [31, 13, 59, 17], [60, 0, 90, 30]]);
    let ends = chokes(&analyzed(&grid));
    assert!(matches!(ends[..], [[30..=32, 15, 5], [58..=60, 15, 5]]), "{ends:?}");
    let plain = TerrainSettings::default().with_passage_length(f32::INFINITY);
    assert!(matches!(chokes(&Terrain::of_grid(&grid, &plain).unwrap())[..], [[31..=59, 15, 5]]));
}

#[test]
fn pillars_are_ignored_and_a_thin_fence_is_not() {
    let is_pillar = |cell: Cell| cell.column % 10 == 5 && cell.row % 10 == 5;
    let is_fence = |cell: Cell| cell.column == 40 && (3..37).contains(&cell.row);
    let terrain = analyzed(&Grid::from_fn(81, 40, |cell| !is_pillar(cell) && !is_fence(cell)).unwrap());
    assert_eq!((terrain.obstacles().len(), terrain.regions().len()), (2, 2));
    assert_eq!(chokes(&terrain), [[40, 1, 3], [40, 38, 3]]);
}

#[test]
fn the_skeleton_keeps_as_far_from_one_wall_as_from_another() {
    let ring = Grid::from_fn(61, 61, |cell| {
        (15.0..28.0).contains(&at(cell.column as f32 - 30.0, 0.0, cell.row as f32 - 30.0).coords.norm())
    });
    let terrain = analyzed(&ring.unwrap());
    let length: f32 = terrain.skeleton().iter().map(|[a, b]| (b - a).norm()).sum();
    assert!((length / (std::f32::consts::TAU * 21.5) - 1.0).abs() < 0.1, "{length}");
    assert!(
        terrain.skeleton().as_flattened().iter().all(|end| ((end - at(30.0, 0.0, 30.0)).norm() - 21.5).abs() < 0.6)
    );
}

#[test]
fn every_open_cell_of_any_grid_is_in_a_region() {
    let mut rng = Rng::new(1);
    for grid in (0..60).map(|_| littered(&mut rng)).chain([Grid::from_fn(3, 3, |_| false).unwrap()]) {
        let terrain = analyzed(&grid);
        assert_is_consistent(&terrain);
        assert!(grid.cells().all(|cell| !grid.is_open(cell) || terrain.region_at(grid.center(cell)).is_some()));
    }
}

#[test]
fn a_navmesh_has_its_doors_at_any_angle_and_distance() {
    for (angle, offset) in [(0.0, 0.0), (0.4, 5000.0)] {
        let level = placed(&two_doors(), angle, at(offset, 0.0, offset).coords);
        let terrain = Terrain::of_navmesh(&bake(&level, &person()), &TerrainSettings::default()).unwrap();
        let mut widths: Vec<f32> = terrain.chokes().iter().map(|choke| choke.width()).collect();
        widths.sort_by(f32::total_cmp);
        assert!(matches!(widths[..], [0.1..0.6, 2.1..2.6]), "{widths:?}");
    }
}

#[test]
fn obstacles_that_were_carved_make_a_choke() {
    let mut navmesh = bake(&floor([-12.0, -6.0, 12.0, 6.0], 0.0), &person());
    for side in [-1.0, 1.0] {
        let wedge = [at(0.0, 0.0, side), at(-0.7, 0.0, side * 7.0), at(0.9, 0.0, side * 7.0)];
        navmesh.add_obstacle(&[wedge, wedge.map(|foot| at(foot.x, 2.0, foot.z))].concat()).unwrap();
    }
    let terrain = Terrain::of_navmesh(&navmesh, &TerrainSettings::default()).unwrap();
    assert_eq!((chokes(&terrain), terrain.regions().len(), terrain.obstacles().len()), (vec![[0, 0, 1]], 2, 1));
}

#[test]
fn a_gate_under_a_walkway_is_a_choke() {
    let walls = [[-10.0, -1.5], [1.5, 10.0]].map(|[from, to]| block([-1.5, from, 1.5, to], 3.0)).concat();
    let ramp = quad([at(1.5, 3.0, 8.0), at(1.5, 3.0, 10.0), at(7.0, 0.0, 10.0), at(7.0, 0.0, 8.0)]);
    let level = [floor([-20.0, -10.0, 20.0, 10.0], 0.0), walls, floor([-1.5, -1.5, 1.5, 1.5], 3.0), ramp].concat();
    let terrain = Terrain::of_navmesh(&bake(&level, &person()), &TerrainSettings::default()).unwrap();

    let gate = terrain.chokes().iter().find(|choke| choke.center().coords.norm() < 2.0).unwrap();
    let [west, east, walkway] =
        [at(-9.0, 0.0, 0.0), at(12.0, 0.0, 0.0), at(0.0, 3.0, 0.0)].map(|at| terrain.region_at(at));
    assert!([west, east].iter().all(|side| gate.regions.contains(&side.unwrap())) && west != east);
    assert!((gate.width() - 2.4).abs() < 0.2 && walkway.is_some() && walkway != west);
}

#[test]
fn the_regions_of_awkward_navmeshes_cover_them_once() {
    let settings = TerrainSettings::default().with_min_obstacle_size(0.0);
    for navmesh in awkward_navmeshes() {
        let terrain = Terrain::of_navmesh(&navmesh, &settings).unwrap();
        assert_is_consistent(&terrain);
        let area: f32 = terrain.regions().iter().map(|region| region.area).sum();
        let expected: f32 = navmesh.regions().map(|part| navmesh.region_area(part)).sum();
        assert!((area / expected - 1.0).abs() < 1e-3, "{area} of {expected}");
        assert_is_consistent(&Terrain::of_navmesh(&navmesh, &settings.clone().with_min_obstacle_size(9.0)).unwrap());
    }
}

#[test]
fn a_setting_that_is_no_number_is_refused() {
    let error = Terrain::of_grid(&rooms(&[]), &TerrainSettings::default().with_min_region_radius(f32::NAN));
    assert_eq!(error.unwrap_err().to_string(), "the region radius is NaN, but must be at least 0");
}
