//! Convex polygons and the planes that cut them, in `f64`.

use throng_math::{Aabb, Point3, Vector3, Vector4};

pub(super) type Point = Point3<f64>;
pub(super) type Vector = Vector3<f64>;
/// A unit normal and an offset.
pub(super) type Plane = Vector4<f64>;
/// Corners, counter-clockwise as seen from the front.
pub(super) type Polygon = Vec<Point>;

/// A point within so many units of a plane is on it. Editors round the points of planes that are off the grid.
pub(super) const ON_PLANE: f64 = 0.01;
/// No map reaches so many units from the origin.
pub(super) const WORLD_EDGE: f64 = 1_048_576.0;
/// In units: more than a box loses by being rounded to `f32`.
const BOX_MARGIN: f32 = 0.25;

/// Where a polygon lies with respect to a plane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lie {
    Front,
    Back,
    On,
    Across,
}

/// The plane that three points lie clockwise on, unless they are in a line or not finite.
pub(super) fn plane_through([a, b, c]: [Point; 3]) -> Option<Plane> {
    let normal = (a - b).cross(&(c - b)).try_normalize(1e-9)?;
    Some(normal.push(-normal.dot(&b.coords))).filter(|plane| plane.iter().all(|number| number.is_finite()))
}

pub(super) fn distance(plane: &Plane, point: Point) -> f64 {
    plane.xyz().dot(&point.coords) + plane.w
}

/// A square on a plane that reaches past the edge of the world on every side.
pub(super) fn covering(plane: &Plane) -> Polygon {
    let normal = plane.xyz();
    let across = normal.cross(&Vector::ith(normal.iamin(), 1.0)).normalize() * (4.0 * WORLD_EDGE);
    let (center, up) = (Point::from(normal * -plane.w), normal.cross(&across));
    vec![center - across - up, center + across - up, center + across + up, center - across + up]
}

pub(super) fn lie(corners: &[Point], plane: &Plane) -> Lie {
    let distances = corners.iter().map(|&corner| distance(plane, corner));
    let (least, most) = distances.fold((0.0f64, 0.0f64), |(least, most), it| (least.min(it), most.max(it)));
    match (most > ON_PLANE, least < -ON_PLANE) {
        (true, true) => Lie::Across,
        (true, false) => Lie::Front,
        (false, true) => Lie::Back,
        (false, false) => Lie::On,
    }
}

/// The parts in front of and behind a plane, of a polygon that lies across it.
pub(super) fn split(corners: &[Point], plane: &Plane) -> [Polygon; 2] {
    let [mut front, mut back] = [(); 2].map(|()| Vec::with_capacity(corners.len() + 1));
    for (start, end) in edges(corners) {
        let (from, to) = (distance(plane, start), distance(plane, end));
        if from >= -ON_PLANE {
            front.push(start);
        }
        if from <= ON_PLANE {
            back.push(start);
        }
        if from.min(to) < -ON_PLANE && from.max(to) > ON_PLANE {
            let crossing = start + (end - start) * (from / (from - to));
            front.push(crossing);
            back.push(crossing);
        }
    }
    [front, back]
}

/// The part of a polygon that is behind or on all of some planes.
pub(super) fn behind(corners: Polygon, planes: impl IntoIterator<Item = Plane>) -> Option<Polygon> {
    planes.into_iter().try_fold(corners, |corners, plane| match lie(&corners, &plane) {
        Lie::Front => None,
        Lie::Back | Lie::On => Some(corners),
        Lie::Across => split(&corners, &plane).into_iter().next_back(),
    })
}

pub(super) fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub(super) fn area(corners: &[Point]) -> f64 {
    edges(corners).map(|(a, b)| (a - corners[0]).cross(&(b - corners[0]))).sum::<Vector>().norm() / 2.0
}

pub(super) fn center(corners: &[Point]) -> Point {
    (corners.iter().map(|corner| corner.coords).sum::<Vector>() / corners.len() as f64).into()
}

/// A box that holds some points with room to spare.
pub(super) fn loose_box<'a>(points: impl IntoIterator<Item = &'a Point>) -> Aabb {
    Aabb::around(points.into_iter().map(|point| point.cast())).grown(BOX_MARGIN)
}
