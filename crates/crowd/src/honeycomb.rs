//! The places of the densest packing of discs, laid over a navmesh.

use std::ops::RangeInclusive;

use throng_math::{Aabb, Point3};
use throng_nav::{Location, NavMesh, PolygonId, Region};

use crate::corridor::middle_of;

/// The distance between rows, in pitches: the height of an equilateral triangle.
const ROW_PITCH: f32 = 0.866_025_4;

/// The points of a hexagonal lattice that are on any floor of a region. Those of one floor are at least `spacing`
/// metres apart, but one that is on an edge may come twice.
pub(crate) fn places(navmesh: &NavMesh, region: Region, spacing: f32) -> impl Iterator<Item = Location> {
    let bounds = navmesh.bounds();
    let furthest = bounds.min.xz().coords.amax().max(bounds.max.xz().coords.amax());
    let pitch = spacing + 8.0 * f32::EPSILON * furthest.max(spacing);

    let middles = navmesh.polygons().filter_map(|polygon| navmesh.nearest(middle_of(navmesh, polygon)));
    middles.filter(move |&middle| navmesh.region(middle) == Some(region)).flat_map(move |middle| {
        // A walk keeps to its floor, which the nearest place to a point of unknown height need not be on.
        let walks = lattice_under(bounds_of(navmesh, middle.polygon()), pitch).map(move |to| navmesh.walk(middle, to));
        walks.filter(move |walk| !walk.is_blocked && walk.end.polygon() == middle.polygon()).map(|walk| walk.end)
    })
}

fn bounds_of(navmesh: &NavMesh, polygon: PolygonId) -> Aabb {
    navmesh.edges(polygon).fold(Aabb::EMPTY, |bounds, edge| bounds.union(&Aabb::new(edge.start, edge.start)))
}

fn lattice_under(area: Aabb, pitch: f32) -> impl Iterator<Item = Point3<f32>> {
    multiples(area.min.z, area.max.z, pitch * ROW_PITCH).flat_map(move |row| {
        let (z, shift) = (row as f32 * (pitch * ROW_PITCH), (row & 1) as f32 * 0.5 * pitch);
        let columns = multiples(area.min.x - shift, area.max.x - shift, pitch);
        columns.map(move |column| Point3::new(column as f32 * pitch + shift, 0.0, z))
    })
}

/// The numbers of steps that end between two coordinates.
fn multiples(min: f32, max: f32, step: f32) -> RangeInclusive<i32> {
    (min / step).ceil() as i32..=(max / step).floor() as i32
}
