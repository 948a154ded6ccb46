//! Any-angle paths, against a visibility graph and against the ordinary search.

use throng_math::{Aabb, Rng};
use throng_nav::any_angle::AnyAngleSearch;
use throng_nav::{BakeSettings, Link, LinkKind, Location, NavMesh, Path, PathError, PathSearch};

use crate::levels::{self, at, bake, person};
use crate::oracle::{self, VisibilityGraph, flat_length};

/// Unit squares with some left out, so that corners are in line with one another wherever they can be.
pub(crate) fn chequered(seed: u64, side: u32) -> NavMesh {
    let mut rng = Rng::new(seed);
    let vertices: Vec<_> = (0..=side).flat_map(|z| (0..=side).map(move |x| at(x as f32, 0.0, z as f32))).collect();
    let cells = (0..side).flat_map(|z| (0..side).map(move |x| z * (side + 1) + x));
    let squares =
        cells.filter(|_| rng.unit() < 0.72).map(|first| [first, first + 1, first + side + 2, first + side + 1]);
    NavMesh::from_polygons(&vertices, &squares.collect::<Vec<_>>(), &BakeSettings::default()).unwrap()
}

/// Obstacles whose bevelled corners are in line but for rounding.
fn carved(seed: u64) -> NavMesh {
    let mut navmesh = bake(&levels::boxes(2 + seed, 8), &person());
    for x in [-6.0, -1.3, 3.7].map(|x| x + 0.37 * (5 - seed) as f32) {
        navmesh.add_obstacle(&Aabb::new(at(x, 0.0, x), at(x + 2.0, 1.0, x + 3.1)).corners()).unwrap();
    }
    navmesh
}

pub(crate) fn somewhere(navmesh: &NavMesh, rng: &mut Rng) -> Location {
    navmesh.random_point(navmesh.largest_region(), rng).unwrap()
}

/// What a path costs, seen from above.
pub(crate) fn cost(path: &Path) -> f64 {
    let extra =
        |link: &throng_nav::PathLink| f64::from(link.leap.cost) - flat_length(&path.points()[link.point..][..2]);
    flat_length(path.points()) + path.links().iter().map(extra).sum::<f64>()
}

#[track_caller]
fn assert_corridor_is_whole(navmesh: &NavMesh, path: &Path, ends: [Location; 2]) {
    assert_eq!([path.polygons()[0], path.end().unwrap().polygon()], ends.map(|end| end.polygon()));
    for (index, pair) in path.polygons().windows(2).enumerate() {
        match path.links().iter().find(|link| link.polygon == index) {
            Some(link) => {
                assert_eq!(pair, [link.leap.from.polygon(), link.leap.to.polygon()]);
                assert_eq!(path.points()[link.point..][..2], [link.leap.from.position(), link.leap.to.position()]);
            }
            None => assert!(navmesh.portal(pair[0], pair[1]).is_some()),
        }
    }
}

#[test]
fn lengths_are_those_of_a_visibility_graph() {
    for seed in 0..3 {
        let navmesh = bake(&levels::boxes(seed, 14), &person());
        let (graph, mut rng) = (VisibilityGraph::new(&navmesh), Rng::new(seed));
        let (mut search, mut path) = (AnyAngleSearch::new(&navmesh), Path::new());
        for _ in 0..60 {
            let [start, goal] = [(); 2].map(|()| somewhere(&navmesh, &mut rng));
            search.find_between(start, goal, &mut path).unwrap();
            let shortest = graph.shortest(start.position(), goal.position());
            assert!((cost(&path) - shortest).abs() < 1e-4, "{} for {shortest}", cost(&path));
        }
    }
}

/// The corridor's own taut string shows that a path stays on the mesh; the other search, and the way back, that it
/// misses no shorter one.
#[test]
fn paths_are_taut_and_symmetric_also_from_edges_and_vertices() {
    let made_up = (0..6).flat_map(|seed| [chequered(seed, 14), carved(seed)]);
    for navmesh in levels::awkward_navmeshes().into_iter().chain(made_up) {
        let (mut search, mut rng) = (AnyAngleSearch::new(&navmesh), Rng::new(5));
        let (mut path, mut other) = (Path::new(), Path::new());
        for _ in 0..150 {
            let [start, goal] = [(); 2].map(|()| {
                let inside = somewhere(&navmesh, &mut rng);
                let edge = navmesh.edges(inside.polygon()).next().unwrap();
                let places = [inside.position(), edge.start, edge.start + (edge.end - edge.start) / 2.0];
                navmesh.slide(inside, places[(rng.unit() * 3.0) as usize])
            });
            search.find_between(start, goal, &mut path).unwrap();
            assert_corridor_is_whole(&navmesh, &path, [start, goal]);

            let string = navmesh.corners(start.position(), path.polygons(), goal.position());
            let string: Vec<_> = [start.position()].into_iter().chain(string.map(|corner| corner.position)).collect();
            assert!((flat_length(&string) - cost(&path)).abs() < oracle::ROUNDING, "{string:?} {path:?}");
            PathSearch::new().find_between(&navmesh, start, goal, &mut other).unwrap();
            assert!(cost(&path) < cost(&other) + oracle::ROUNDING, "{path:?} {other:?}");
            search.find_between(goal, start, &mut other).unwrap();
            assert!((cost(&path) - cost(&other)).abs() < oracle::ROUNDING, "{path:?} {other:?}");
        }
    }
}

#[test]
fn a_link_is_taken_just_where_it_is_cheaper() {
    let on_foot = bake(&levels::boxes(3, 14), &person());
    let (graph, mut rng) = (VisibilityGraph::new(&on_foot), Rng::new(1));
    let (from, to, mut navmesh) = (somewhere(&on_foot, &mut rng).position(), at(9.0, 0.0, 9.0), on_foot.clone());
    let to = on_foot.nearest_in_region(to, on_foot.largest_region()).unwrap().position();
    navmesh.add_link(Link::new(from, to, LinkKind::Custom(0)).with_cost(0.5)).unwrap();

    let (mut search, mut path, mut taken) = (AnyAngleSearch::new(&navmesh), Path::new(), 0);
    for _ in 0..60 {
        let [start, goal] = [(); 2].map(|()| somewhere(&navmesh, &mut rng));
        search.find_between(start, goal, &mut path).unwrap();
        assert_corridor_is_whole(&navmesh, &path, [start, goal]);
        let by_link = graph.shortest(start.position(), from) + 0.5 + graph.shortest(to, goal.position());
        assert!((cost(&path) - graph.shortest(start.position(), goal.position()).min(by_link)).abs() < 1e-4);
        taken += path.links().len();
    }
    assert!((1..60).contains(&taken));
}

#[test]
fn ends_and_errors_are_those_of_the_ordinary_search() {
    let navmesh = bake(&levels::two_doors(), &person());
    let (mut search, mut path, start) = (AnyAngleSearch::new(&navmesh), Path::new(), at(-8.0, 0.0, -8.0));
    for goal in [at(0.0, 4.0, 3.0), at(40.0, 0.0, 0.0), at(9.9, 0.0, 9.9), start] {
        search.find(start, goal, &mut path).unwrap();
        let ordinary = levels::path(&navmesh, start, goal);
        assert_eq!((path.end(), path.is_partial()), (ordinary.end(), ordinary.is_partial()));
    }
    assert_eq!(search.find(at(90.0, 0.0, 0.0), start, &mut path), Err(PathError::StartOffMesh));
    assert_eq!(search.find(start, at(f32::NAN, 0.0, 0.0), &mut path), Err(PathError::NotFinite));
    assert!(path.points().is_empty());
}
