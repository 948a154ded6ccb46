//! The distance from a point to a core, by finding the feature whose Voronoi region holds the point. With a radius,
//! that is a circle or a sphere against the core, in closed form.

use crate::convex::{Convex, Core};
use crate::vector::{Vec3, on_segment, perpendicular, ring};

/// A point is on a feature if it is within this share of their coordinates, where its direction would be rounding.
const ON_FEATURE: f64 = 1e-11;

/// A signed distance, and the outward unit normal at the nearest point.
type Nearest = (f64, Vec3);

/// For a point in the core's own frame. `None` if the core has no closed form.
#[inline]
pub(crate) fn nearest(convex: &Convex, point: Vec3) -> Option<Nearest> {
    Some(match &convex.core {
        Core::Point => away_from(Vec3::zeros(), point).unwrap_or((0.0, Vec3::y())),
        &Core::Segment([start, end]) => {
            away_from(on_segment(point, [start, end]), point).unwrap_or_else(|| (0.0, perpendicular(end - start)))
        }
        Core::Triangle(corners) => to_triangle(corners, point),
        &Core::Cuboid(half) => to_cuboid(half, point, convex.is_planar),
        Core::Polygon(polygon) => to_polygon(&polygon.corners, &polygon.normals, point),
        &Core::Cylinder { half_height, radius } => {
            revolved(point, |point| to_cuboid(Vec3::new(radius, half_height, 0.0), point, true))
        }
        &Core::Cone { half_height, radius } if half_height > 0.0 && radius > 0.0 => {
            let profile = [(-radius, -half_height), (radius, -half_height), (0.0, half_height)];
            let side = perpendicular(Vec3::new(-radius, 2.0 * half_height, 0.0));
            let normals = [-Vec3::y(), side, Vec3::new(-side.x, side.y, 0.0)];
            revolved(point, |point| to_polygon(&profile.map(|(x, y)| Vec3::new(x, y, 0.0)), &normals, point))
        }
        Core::Cone { .. } | Core::Polyhedron(_) | Core::Custom(_) => return None,
    })
}

/// `None` if the point is on the feature.
#[inline]
fn away_from(feature: Vec3, point: Vec3) -> Option<Nearest> {
    let offset = point - feature;
    let squared = offset.dot(&offset);
    let distance = squared.sqrt();
    (squared > ON_FEATURE * ON_FEATURE * point.dot(&point)).then(|| (distance, offset / distance))
}

#[inline]
fn to_cuboid(half: Vec3, point: Vec3, is_planar: bool) -> Nearest {
    away_from(point.sup(&-half).inf(&half), point).unwrap_or_else(|| {
        let beyond = point.abs() - half;
        let in_plane = usize::from(beyond.y >= beyond.x);
        let axis = if !is_planar && beyond.z > beyond[in_plane] { 2 } else { in_plane };
        (beyond[axis], Vec3::ith(axis, point[axis].signum()))
    })
}

fn to_polygon(corners: &[Vec3], normals: &[Vec3], point: Vec3) -> Nearest {
    let heights = corners.iter().zip(normals).map(|(corner, &normal)| ((point - corner).dot(&normal), normal));
    let facing = ring(corners).zip(heights.clone()).filter(|(_, (height, _))| *height > 0.0).map(|(edge, _)| edge);
    let least_deep = || heights.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Vec3::y()));
    to_edges(facing, point).unwrap_or_else(least_deep)
}

fn to_triangle(corners: &[Vec3; 3], point: Vec3) -> Nearest {
    let normal = (corners[1] - corners[0]).cross(&(corners[2] - corners[0]));
    let facing = ring(corners).filter(|[from, to]| (to - from).cross(&normal).dot(&(point - from)) > 0.0);
    to_edges(facing, point).unwrap_or_else(|| {
        let normal = normal.normalize();
        let height = normal.dot(&(point - corners[0]));
        if height < 0.0 { (-height, -normal) } else { (height, normal) }
    })
}

/// The nearest of the edges that face a point, and of their corners. `None` if there are none or it is on one.
fn to_edges(edges: impl Iterator<Item = [Vec3; 2]>, point: Vec3) -> Option<Nearest> {
    let candidates =
        edges.map(|edge| on_segment(point, edge)).map(|nearest| ((point - nearest).norm_squared(), nearest));
    away_from(candidates.min_by(|a, b| a.0.total_cmp(&b.0))?.1, point)
}

/// For a shape made by turning a profile about the Y axis.
#[inline]
fn revolved(point: Vec3, to_profile: impl FnOnce(Vec3) -> Nearest) -> Nearest {
    let off_axis = (point.x * point.x + point.z * point.z).sqrt();
    let (x, z) = if off_axis > 0.0 { (point.x / off_axis, point.z / off_axis) } else { (1.0, 0.0) };
    let (distance, normal) = to_profile(Vec3::new(off_axis, point.y, 0.0));
    (distance, Vec3::new(normal.x * x, normal.y, normal.x * z))
}
