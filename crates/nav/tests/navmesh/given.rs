use throng_nav::{NavMesh, Path, PathSearch, PolygonError};

use crate::edits::*;
use crate::levels::*;

fn made_of(corners: &[(f32, f32)], polygons: &[&[u32]]) -> Result<NavMesh, PolygonError> {
    NavMesh::from_polygons(&corners.iter().map(|&(x, z)| at(x, 0.0, z)).collect::<Vec<_>>(), polygons, &person())
}

#[test]
fn polygons_wound_either_way_are_joined_by_position_and_keep_their_coordinates() {
    let bend = (3.137, 4.001);
    let corners =
        [(0.0, 0.0), (0.0, 900.0), bend, (3.137, 0.0), (0.0, 900.0), (700.0, 900.0), (700.0, 4.001), (-0.0, 0.0)];
    let navmesh = made_of(&corners, &[&[0, 1, 2, 3, 7], &[6, 5, 4, 2]]).unwrap();
    let (start, goal) = (at(2.0, 0.0, 1.0), at(600.0, 0.0, 5.0));
    for navmesh in [NavMesh::from_bytes(&navmesh.to_bytes()).unwrap(), navmesh] {
        assert_sound(&navmesh);
        assert_eq!(path(&navmesh, start, goal).points(), [start, at(bend.0, 0.0, bend.1), goal]);
    }
}

#[test]
fn floors_over_one_another_stay_apart_and_a_twisted_one_keeps_its_edges() {
    let corners = [(0.0, 0.0), (0.0, 4.0), (4.0, 4.0), (4.0, 0.0)];
    let heights = [0.0, 0.0, 0.0, 0.0, 5.0, 6.0, 5.0, 6.0];
    let vertices: Vec<_> = corners.iter().cycle().zip(heights).map(|(&(x, z), y)| at(x, y, z)).collect();
    let navmesh = NavMesh::from_polygons(&vertices, &[[0, 1, 2, 3], [4, 5, 6, 7]], &person()).unwrap();
    assert_eq!(navmesh.regions().count(), 2);
    for point in [at(1.0, 0.0, 1.0), at(0.0, 5.25, 1.0), at(4.0, 5.5, 2.0), at(3.0, 5.75, 0.0)] {
        assert!((navmesh.nearest(point).unwrap().position() - point).norm() < 1e-5);
    }
}

#[test]
fn a_slide_along_a_sliver_stops_at_its_tip() {
    let navmesh = made_of(&[(0.0, 0.0), (0.0, 5e-5), (1.0, 0.0)], &[&[0, 1, 2]]).unwrap();
    let start = navmesh.nearest(at(0.1, 0.0, 0.0)).unwrap();
    assert_eq!(navmesh.slide(start, at(5.0, 0.0, 0.0)).position(), at(1.0, 0.0, 0.0));
    assert!(navmesh.walk(start, at(5.0, 0.0, 0.0)).is_blocked);
}

#[test]
fn a_path_from_an_opening_goes_straight_whichever_side_of_it_rounding_puts_the_start() {
    let near = [(0.0, 0.0), (0.2, -0.01), (0.0, 1.0), (4.0, -0.21), (0.0, -0.4), (4.0, -20.0), (-1.0, -20.0)];
    let far = near.map(|(x, z)| (x + 5000.0, z + 5000.0));
    let navmesh = made_of(&far, &[&[0, 1, 2], &[0, 1, 3, 4], &[4, 3, 5, 6]]).unwrap();
    let [inside, goal] = [at(5000.05, 0.0, 5000.2), at(4999.5, 0.0, 4981.0)].map(|at| navmesh.nearest(at).unwrap());
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for step in 30..190 {
        let start = navmesh.slide(inside, at(5000.0 + step as f32 / 1000.0, 0.0, 5000.0 - step as f32 / 20_000.0));
        search.find_between(&navmesh, start, goal, &mut path).unwrap();
        assert_eq!(path.points(), [start.position(), goal.position()]);
    }
}

#[test]
fn faulty_polygons_are_refused_by_number() {
    let corners = [(0.0, 0.0), (0.0, 4.0), (4.0, 4.0), (4.0, 0.0), (1.0, 2.0), (2.0, 2.0), (f32::NAN, 0.0)];
    let fault = |second: &[u32]| made_of(&corners, &[&[0, 1, 2], second]).unwrap_err();
    assert_eq!(fault(&[0, 2, 9]), PolygonError::NoSuchVertex { polygon: 1, index: 9, vertices: 7 });
    assert!(matches!(fault(&[0, 2, 6]), PolygonError::TooFar { polygon: 1, .. }));
    for flat in [&[][..], &[0, 0], &[0, 5, 2]] {
        assert_eq!(fault(flat), PolygonError::NoArea { polygon: 1 });
    }
    assert_eq!(fault(&[0, 4, 1, 2, 3]), PolygonError::NotConvex { polygon: 1 });
    assert_eq!(fault(&[0, 1, 3]), PolygonError::Overlap { polygons: [0, 1] });
    assert_eq!(made_of(&corners, &[]).unwrap_err(), PolygonError::Empty);
}

#[test]
fn an_area_that_is_only_rounding_is_none() {
    let corners = [at(1e-40, 0.0, 0.0), at(-5.0, 0.0, 5.0), at(0.0, 0.0, 0.0), at(5.5, 0.0, -5.0)];
    let error = NavMesh::from_polygons(&corners, &[[0, 1, 2, 3]], &person()).unwrap_err();
    assert!(error.to_string().starts_with("polygon 0 has no area"), "{error}");
}
