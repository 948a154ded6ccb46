//! Convex polygons, as lists of corners. An empty list is what remains of one that was cut away.

use super::{Plane, Vec3};

/// In metres. Corners that are nearer than this are one, and the edge between them has no direction.
const GRAIN: f64 = 1e-7;

/// Each corner with the one after it.
#[inline]
pub(crate) fn edges(corners: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    (0..corners.len()).map(|at| (corners[at], corners[if at + 1 == corners.len() { 0 } else { at + 1 }]))
}

/// The mean of the corners.
pub(crate) fn center(corners: &[Vec3]) -> Vec3 {
    corners.iter().fold(Vec3::default(), |sum, &corner| sum + corner) * (1.0 / corners.len() as f64)
}

/// The normal, as long as the area is large.
pub(crate) fn vector_area(corners: &[Vec3]) -> Vec3 {
    edges(corners).fold(Vec3::default(), |sum, (a, b)| sum + (a - corners[0]).cross(b - corners[0])) * 0.5
}

pub(crate) fn area(corners: &[Vec3]) -> f64 {
    vector_area(corners).length()
}

/// Whether a polygon is about this wide, or wider, at its narrowest.
pub(crate) fn is_wider_than(corners: &[Vec3], width: f64) -> bool {
    2.0 * area(corners) > width * edges(corners).map(|(a, b)| (b - a).length()).sum::<f64>()
}

/// The planes that stand on the edges of a counter-clockwise polygon, facing out.
#[inline]
pub(crate) fn fences(corners: &[Vec3], normal: Vec3) -> impl Iterator<Item = Plane> {
    let edges = edges(corners).filter(|&(a, b)| (b - a).length() > GRAIN);
    edges.filter_map(move |(a, b)| Some(Plane::through(a, (b - a).cross(normal).unit()?)))
}

/// Replaces `kept` with the part of a polygon that is in front of a plane.
#[inline]
pub(crate) fn clip_into(corners: &[Vec3], plane: &Plane, kept: &mut Vec<Vec3>) {
    kept.clear();
    let Some(&(mut from)) = corners.last() else { return };
    let mut from_distance = plane.distance(from);
    for &to in corners {
        let to_distance = plane.distance(to);
        if from_distance * to_distance < 0.0 {
            kept.push(from.lerp(to, from_distance / (from_distance - to_distance)));
        }
        if to_distance >= 0.0 {
            kept.push(to);
        }
        (from, from_distance) = (to, to_distance);
    }
    if kept.len() < 3 {
        kept.clear();
    }
}

/// The part of a polygon that is in front of a plane.
pub(crate) fn front(corners: &[Vec3], plane: &Plane) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    clip_into(corners, plane, &mut kept);
    kept
}

/// The part of a polygon that is behind all of some planes.
pub(crate) fn within<'a>(mut corners: Vec<Vec3>, planes: impl IntoIterator<Item = &'a Plane>) -> Vec<Vec3> {
    for plane in planes {
        if plane.span(&corners).1 > 0.0 {
            corners = front(&corners, &plane.flipped());
        }
    }
    corners
}

/// The counter-clockwise convex hull of points in a plane, by Andrew's monotone chain. Corners that stand out by less
/// than `flatness` are left out.
pub(crate) fn hull(points: impl IntoIterator<Item = Vec3>, plane: &Plane, flatness: f64) -> Vec<Vec3> {
    // On a grid the turns are exact, which they must be among points that are all but equal or in line.
    let axes = plane.axes();
    let on_grid = |point: Vec3| axes.map(|axis| (axis.dot(point) / GRAIN).round() as i128);
    let mut points: Vec<_> = points.into_iter().map(|point| (on_grid(point), point)).collect();
    points.sort_by_key(|&(place, _)| place);
    let turns_left =
        |a: [i128; 2], b: [i128; 2], c: [i128; 2]| (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);

    let mut chain: Vec<([i128; 2], Vec3)> = Vec::new();
    for _ in 0..2 {
        let start = chain.len();
        for &point in &points {
            while matches!(chain[start..], [.., a, b] if !turns_left(a.0, b.0, point.0)) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        points.reverse();
    }
    without_flat_corners(chain.into_iter().map(|(_, point)| point).collect(), flatness)
}

fn without_flat_corners(mut hull: Vec<Vec3>, flatness: f64) -> Vec<Vec3> {
    let mut at = 0;
    while at < hull.len() && hull.len() > 3 {
        let [a, b, c] = [hull.len() - 1, 0, 1].map(|step| hull[(at + step) % hull.len()]);
        let ends_are_near = (b - a).dot(c - b) > 0.0 || (b - a).length().min((c - b).length()) <= flatness;
        if ends_are_near && (b - a).cross(c - a).length() <= flatness * (c - a).length() {
            hull.remove(at);
        } else {
            at += 1;
        }
    }
    hull
}
