use throng_jobs::{Jobs, Progress};
use throng_nav::{BakeError, BakeSettings, LazyNavMesh, NavMesh, Path, PathError, PathSearch};

use crate::levels::*;
use crate::oracle::assert_on_mesh;

fn refusal(level: &Level, settings: &BakeSettings) -> BakeError {
    NavMesh::bake(level, settings, &Jobs::serial()).unwrap_err()
}

#[test]
fn a_setting_out_of_range_is_named() {
    let cases = [
        (person().with_agent_radius(-1.0), "radius"),
        (person().with_agent_radius(f32::NAN), "radius"),
        (person().with_agent_height(0.0), "height"),
        (person().with_agent_climb(2.0), "climb"),
        (person().with_max_slope(45.0), "slope"),
        (person().with_cell_size(0.002), "cell size"),
        (person().with_cell_height(f32::INFINITY), "cell height"),
        (person().with_tile_cells(0), "tile"),
    ];
    for (settings, name) in cases {
        let error = refusal(&two_doors(), &settings);
        assert!(matches!(error, BakeError::OutOfRange(_)) && error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_bad_vertex_is_named_by_its_triangle() {
    let with_vertex = |x: f32| {
        let mut level = two_doors();
        level[5][1].x = x;
        refusal(&level, &person())
    };
    assert_eq!(with_vertex(f32::NAN), BakeError::NotFinite { triangle: 5 });
    assert_eq!(with_vertex(f32::NEG_INFINITY), BakeError::NotFinite { triangle: 5 });
    let message = with_vertex(1e7).to_string();
    assert!(message.starts_with("triangle 5 reaches 10000000 m") && message.contains("allow 104858 m"), "{message}");
}

#[test]
fn a_level_in_centimetres_is_told_a_cell_size_that_would_do() {
    let level = floor([0.0, 0.0, 3000.0, 3000.0], 0.0);
    let message = refusal(&level, &person()).to_string();
    assert!(message.contains("the limit is 300000000 cells of floor; check that it is in metres"), "{message}");
    assert!(message.ends_with("a cell size of 0.175 m or more"), "{message}");
    assert!(LazyNavMesh::new(level, &person().with_cell_size(0.175), &Jobs::serial()).is_ok());
}

#[test]
fn little_floor_that_would_take_long_names_its_limit() {
    let sliver = |z: f32| [at(0.0, 0.0, z), at(0.0, 0.0, z + 0.01), at(1e5, 0.0, z + 1e4)];
    let slivers = |count: u16, apart: f32| (0..count).map(|index| sliver(f32::from(index) * apart)).collect();
    let field = floor([0.0, 0.0, 1000.0, 1000.0], 0.0);
    let ceilings = field.iter().map(|&[a, b, c]| [a, c, b]).cycle().take(100);
    let cases: [(Level, _); 4] = [
        (slivers(200, 100.0), "limit of 262144 tiles"),
        (slivers(10, 100.0), "limit of 2000000000 cells in the tiles that floors touch"),
        (slivers(5000, 0.0), "limit of 10080000 meetings of a triangle with a tile"),
        (field.iter().copied().chain(ceilings).collect(), "limit of 4000000000 cells under triangles"),
    ];
    for (level, words) in cases {
        let message = refusal(&level, &BakeSettings::default()).to_string();
        assert!(message.contains(words) && message.contains("stray vertices"), "{message}");
    }
}

#[test]
fn nowhere_to_stand_says_why() {
    let upside_down = floor([0.0, 0.0, 5.0, 5.0], 0.0).into_iter().map(|[a, b, c]| [a, c, b]).collect();
    assert_eq!(refusal(&upside_down, &person()), BakeError::NoFloor { triangles: 2 });
    assert_eq!(refusal(&Level::new(), &person()), BakeError::NoFloor { triangles: 0 });
    assert_eq!(refusal(&vec![[at(1.0, 1.0, 1.0); 3]], &person()), BakeError::NoFloor { triangles: 1 });
    assert!(matches!(refusal(&floor([0.0, 0.0, 0.5, 9.0], 0.0), &person()), BakeError::NoRoom { .. }));
}

#[test]
fn messages_give_round_numbers() {
    let cases = [
        (floor([0.4, 0.4, 0.7, 0.7], 0.0), person(), "a level 0.3 m across"),
        (floor([0.0, 0.0, 9e4, 9e4], 0.0), person().with_agent_radius(0.4), "0.133 m (8100000000 square metres"),
        (two_doors(), person().with_agent_height(1.7).with_agent_climb(2.0), "is 2, but must be from 0 to 1.683 m"),
    ];
    for (level, settings, words) in cases {
        let message = refusal(&level, &settings).to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_cancelled_bake_does_no_more_tiles() {
    let progress = Progress::new();
    progress.cancel();
    let result = NavMesh::bake_with_progress(&two_doors(), &person(), &Jobs::serial(), &progress);
    assert_eq!((result.unwrap_err(), progress.fraction()), (BakeError::Cancelled, 0.0));
}

#[test]
fn a_start_in_the_void_or_a_nan_leaves_the_path_empty() {
    let navmesh = bake(&two_doors(), &person());
    let (inside, nan) = (at(5.0, 0.0, 5.0), at(0.0, f32::NAN, 0.0));
    let cases = [
        (at(90.0, 0.0, 0.0), inside, PathError::StartOffMesh),
        (nan, inside, PathError::NotFinite),
        (inside, nan, PathError::NotFinite),
    ];
    for (start, goal, error) in cases {
        let mut found = path(&navmesh, inside, at(-5.0, 0.0, 5.0));
        assert_eq!(PathSearch::new().find(&navmesh, start, goal, &mut found), Err(error));
        assert_eq!(found, Path::new());
    }
}

#[test]
fn a_location_of_another_navmesh_is_stale() {
    let [navmesh, other] = [0.3, 0.6].map(|radius| bake(&two_doors(), &person().with_agent_radius(radius)));
    let [own, stale] = [&navmesh, &other].map(|navmesh| navmesh.nearest(at(-9.0, 0.0, -9.0)).unwrap());
    assert!(!navmesh.contains(stale.polygon()) && navmesh.region(stale).is_none());
    assert_eq!(navmesh.edges(stale.polygon()).count(), 0);
    for [start, goal] in [[own, stale], [stale, own]] {
        let result = PathSearch::new().find_between(&navmesh, start, goal, &mut Path::new());
        assert_eq!(result, Err(PathError::StaleLocation));
    }
    assert_on_mesh(&navmesh, navmesh.slide(stale, at(-8.0, 0.0, -8.0)));
}

#[test]
fn a_handle_is_stale_when_an_edit_elsewhere_renumbers_its_polygon() {
    let before = bake(&two_doors(), &person());
    let after = bake(&[two_doors(), block([-8.0, -8.0, -7.0, -7.0], 3.0)].concat(), &person());
    for polygon in before.polygons().filter(|&polygon| after.contains(polygon)) {
        assert!(before.edges(polygon).eq(after.edges(polygon)));
    }
}
