use throng_nav::grid::{Grid, GridError, PreparedGrid};
use throng_nav::{BakeError, BakeSettings};

use crate::levels::{Level, at, block, floor, hills, storeys, terrain, two_doors};

fn grid_of(level: &Level, seed: [f32; 3], radius: f32) -> Grid {
    Grid::from_level(level, seed.into(), &BakeSettings::default().with_agent_radius(radius).with_cell_size(0.25))
        .unwrap()
}

#[test]
fn a_cell_is_open_where_the_box_clears_walls_and_ledges() {
    let grid = grid_of(
        &[floor([-5.0, -5.0, 5.0, 5.0], 0.0), block([-1.0, -1.0, 1.0, 1.0], 3.0)].concat(),
        [3.0, 0.0, 3.0],
        0.3,
    );
    for cell in grid.cells() {
        let out = grid.center(cell).xz().coords.amax();
        assert_eq!(grid.is_open(cell), (1.3..4.7).contains(&out), "{cell:?}");
    }
}

#[test]
fn a_narrow_door_lets_only_a_narrow_agent_through() {
    for (radius, fits) in [(0.3, true), (0.6, false)] {
        let grid = grid_of(&two_doors(), [-5.0, 0.0, 0.0], radius);
        assert_eq!(grid.is_open(grid.cell_at(at(0.1, 0.0, 0.1))), fits);
        assert!(grid.is_open(grid.cell_at(at(5.0, 0.0, 0.0))), "the wide door leads there");
    }
}

#[test]
fn steps_are_climbed_and_low_roofs_and_thin_walls_block() {
    let ground = floor([0.0, 0.0, 12.0, 2.0], 0.0);
    let obstacles = [
        (block([5.0, 0.0, 7.0, 2.0], 0.4), true),
        (block([5.0, 0.0, 7.0, 2.0], 0.7), false),
        (floor([5.0, 0.0, 7.0, 2.0], 1.9), true),
        (floor([5.0, 0.0, 7.0, 2.0], 1.7), false),
        (block([5.01, 0.0, 5.02, 2.0], 3.0), false),
    ];
    for (obstacle, is_passed) in obstacles {
        let grid = grid_of(&[ground.clone(), obstacle].concat(), [1.0, 0.0, 1.0], 0.0);
        assert_eq!(grid.is_open(grid.cell_at(at(11.0, 0.0, 1.0))), is_passed);
    }
}

#[test]
fn cells_follow_hills() {
    let grid = grid_of(&terrain(6.0, 0.5, hills), [0.0; 3], 0.3);
    for center in grid.cells().map(|cell| grid.center(cell)).filter(|center| center.xz().coords.amax() < 5.0) {
        assert!(grid.is_open(grid.cell_at(center)) && (center.y - hills(center.x, center.z)).abs() < 0.03);
    }
}

#[test]
fn no_move_goes_from_one_storey_to_another() {
    let prepared = PreparedGrid::new(grid_of(&storeys(), [15.0, 0.0, 0.0], 0.3));
    let grid = prepared.grid();
    assert!(prepared.connects(grid.cell_at(at(15.0, 0.0, 0.0)), grid.cell_at(at(0.0, 0.0, 0.0))));
    let open: Vec<_> = grid.cells().filter(|&cell| grid.is_open(cell)).map(|cell| grid.center(cell)).collect();
    assert!(open.iter().any(|center| center.y > 1.5), "the foot of the ramp is kept");
    for &[a, b] in open.array_windows().filter(|[a, b]| (b.x - a.x).abs() < 0.3) {
        assert!((a.y - b.y).abs() <= 0.51);
    }
}

#[test]
fn bad_levels_and_seeds_are_refused() {
    let make = |level: &Level, seed| Grid::from_level(level, seed, &BakeSettings::default());
    assert_eq!(make(&two_doors(), at(0.6, 0.0, 3.0)), Err(GridError::SeedBlocked));
    assert_eq!(make(&two_doors(), at(5.0, f32::NAN, 0.0)), Err(GridError::SeedBlocked));
    assert_eq!(make(&Vec::new(), at(0.0, 0.0, 0.0)), Err(BakeError::NoFloor { triangles: 0 }.into()));
    assert!(matches!(make(&floor([0.0, 0.0, 1e6, 1e6], 0.0), at(1.0, 0.0, 1.0)), Err(GridError::Size { .. })));
}
