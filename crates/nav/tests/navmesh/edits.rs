//! Volumes to carve with, and what must hold of a navmesh however it was changed.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::f32::consts::TAU;

use throng_math::{Aabb, Rng, Vector3};
use throng_nav::{Edge, NavMesh, Path, PathRules, PathSearch, PolygonId};

use crate::levels::*;
use crate::oracle::*;

pub(crate) fn crate_between([west, north, east, south]: [f32; 4], [bottom, top]: [f32; 2]) -> [Point; 8] {
    Aabb::new(at(west, bottom, north), at(east, top, south)).corners()
}

/// A box that stands on the ground and is too tall to step over.
pub(crate) fn crate_on(extent: [f32; 4]) -> [Point; 8] {
    crate_between(extent, [0.0, 2.0])
}

/// A level square about the origin that is one polygon, for an agent with no radius to speak of.
pub(crate) fn square(half_width: f32) -> NavMesh {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| at(x, 0.0, z) * half_width);
    NavMesh::from_polygons(&corners, &[[0, 1, 2, 3]], &person().with_agent_radius(0.0)).unwrap()
}

/// A turned box, a cloud of points, or a box that is square to the grid and lines up with others and with polygons.
pub(crate) fn random_hull(navmesh: &NavMesh, rng: &mut Rng) -> Vec<Point> {
    let corners: Vec<_> =
        navmesh.polygons().flat_map(|polygon| navmesh.edges(polygon)).map(|edge| edge.start).collect();
    let corner = corners[rng.below(corners.len() as u32) as usize].coords;
    let place = corner + Vector3::new(rng.range(-2.0..2.0), 0.0, rng.range(-2.0..2.0));
    let [x, z] = [rng.range(0.0..2.5), rng.range(0.0..0.8)];
    let radius = navmesh.settings().agent_radius;
    match rng.below(4) {
        0 => {
            let angle = rng.range(0.0..TAU);
            crate_on([-x, -z, x, z]).map(|point| turned(point, angle) + place).to_vec()
        }
        1 => (0..=rng.below(8))
            .map(|_| at(rng.range(-1.5..1.5), rng.range(-1.0..4.0), rng.range(-1.5..1.5)) + place)
            .collect(),
        2 => crate_on([0.0, 0.0, 1.0, 2.0]).map(|point| point + place.map(f32::round)).to_vec(),
        _ => crate_on([radius, radius, radius + x, radius + z]).map(|point| point + corner).to_vec(),
    }
}

pub(crate) fn area_of(navmesh: &NavMesh) -> f32 {
    navmesh.regions().map(|region| navmesh.region_area(region)).sum()
}

pub(crate) fn path_with(navmesh: &NavMesh, start: Point, goal: Point, rules: &PathRules<'_>) -> Path {
    let mut path = Path::new();
    PathSearch::new().find_with(navmesh, start, goal, rules, &mut path).unwrap();
    path
}

/// Two navmeshes have the same polygons in the same order, joined alike, and the same regions.
#[track_caller]
pub(crate) fn assert_same(a: &NavMesh, b: &NavMesh) {
    let describe = |navmesh: &NavMesh| {
        let places: BTreeMap<PolygonId, usize> = navmesh.polygons().zip(0..).collect();
        let edge = |edge: Edge| (edge.start, edge.end, edge.neighbor.map(|neighbor| places[&neighbor]));
        let polygon = |id| (navmesh.edges(id).map(edge).collect::<Vec<_>>(), navmesh.area_of(id), navmesh.door_of(id));
        let areas: Vec<_> = navmesh.regions().map(|region| navmesh.region_area(region)).collect();
        (navmesh.polygons().map(polygon).collect::<Vec<_>>(), areas, navmesh.polygon_count())
    };
    assert!(describe(a) == describe(b), "{a:?} differs from {b:?}");
}

/// Every polygon is a closed, convex ring whose openings are open from both sides, and regions are what floods find.
#[track_caller]
pub(crate) fn assert_sound(navmesh: &NavMesh) {
    for polygon in navmesh.polygons() {
        let edges: Vec<_> = navmesh.edges(polygon).collect();
        assert!(edges.len() >= 3);
        for (edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
            assert!(edge.end == next.start && edge.start != edge.end);
            // Rounding turns an edge, by the more the shorter it is.
            let slack = |corner: Point| {
                ROUNDING * (1.0 + flat_length(&[edge.start, corner]) / flat_length(&[edge.start, edge.end]))
            };
            assert!(edges.iter().all(|other| left_of(edge.start, edge.end, other.start) > -slack(other.start)));
            let is_twin = |other: Edge| {
                (other.start.xz(), other.end.xz(), other.neighbor) == (edge.end.xz(), edge.start.xz(), Some(polygon))
            };
            assert!(edge.neighbor.is_none_or(|neighbor| navmesh.edges(neighbor).any(is_twin)));
        }
    }

    let floods = flood(navmesh);
    assert_eq!(navmesh.regions().count(), floods.values().max().map_or(0, |last| last + 1));
    let mut rng = Rng::new(0);
    for (number, region) in navmesh.regions().enumerate() {
        assert!((0..8).all(|_| floods[&navmesh.random_point(region, &mut rng).unwrap().polygon()] == number));
    }
}

/// Numbers the connected parts, in the order of their first polygons.
pub(crate) fn flood(navmesh: &NavMesh) -> BTreeMap<PolygonId, usize> {
    let (mut parts, mut count) = (BTreeMap::new(), 0);
    for seed in navmesh.polygons() {
        let mut pending = vec![seed];
        let before = parts.len();
        while let Some(polygon) = pending.pop() {
            if let Entry::Vacant(entry) = parts.entry(polygon) {
                entry.insert(count);
                pending.extend(navmesh.neighbors(polygon));
            }
        }
        count += usize::from(parts.len() > before);
    }
    parts
}

/// The corridor is unbroken but for its links, and the way between two points can be walked unless it is a link.
#[track_caller]
pub(crate) fn assert_followable(navmesh: &NavMesh, path: &Path) {
    assert!(navmesh.is_intact(path));
    for (index, pair) in path.polygons().windows(2).enumerate() {
        assert!(navmesh.portal(pair[0], pair[1]).is_some() || path.links().iter().any(|link| link.polygon == index));
    }
    let is_in = |polygon: PolygonId, point: Point| {
        let is_near = |edge: Edge| distance_to_segment(edge.start, edge.end, point) < 2.0 * ROUNDING;
        navmesh.edges(polygon).any(is_near) || winds_round(navmesh, polygon, point)
    };
    for (index, leg) in path.points().windows(2).enumerate() {
        if path.links().iter().all(|link| link.point != index) {
            for point in (0..=4).map(|quarters| leg[0] + (leg[1] - leg[0]) * (quarters as f32 / 4.0)) {
                assert!(path.polygons().iter().any(|&polygon| is_in(polygon, point)), "{point} of {path:?}");
            }
        }
    }
}

fn winds_round(navmesh: &NavMesh, polygon: PolygonId, point: Point) -> bool {
    let is_passed = |edge: &Edge| {
        (edge.start.z > point.z) != (edge.end.z > point.z)
            && (left_of(edge.start, edge.end, point) > 0.0) == (edge.end.z > edge.start.z)
    };
    navmesh.edges(polygon).filter(is_passed).count() % 2 == 1
}
