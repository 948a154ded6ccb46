//! The narrow phase: the gap between two convex pieces.

mod boxes;
mod epa;
mod gjk;
mod polish;
pub(crate) mod sat;
mod simplex;
pub(crate) mod voronoi;

use self::gjk::Outcome;
use self::simplex::{Simplex, Vertex};
use crate::convex::{Core, Piece};
use crate::pose::Frame;
use crate::vector::Vec3;

/// A depth is found to within this share of the smaller core's size, and [`COARSEST`] of the larger's.
const PRECISION: f64 = 1e-5;
const COARSEST: f64 = 1e-9;

/// A [`Contact`](crate::Contact) before it is rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative for an overlap.
    pub(crate) distance: f64,
    /// From the first piece toward the second.
    pub(crate) normal: Vec3,
    /// On the first piece.
    pub(crate) point: Vec3,
}

impl Gap {
    pub(crate) fn points(&self) -> [Vec3; 2] {
        [self.point, self.point + self.normal * self.distance]
    }

    /// A gap that was found in a frame, as the world sees it.
    #[inline]
    fn out_of(&self, frame: &Frame) -> Self {
        Self { distance: self.distance, normal: frame.vector_out(self.normal), point: frame.point_out(self.point) }
    }

    /// As the second piece sees it.
    pub(crate) fn flipped(&self) -> Self {
        Self { distance: self.distance, normal: -self.normal, point: self.points()[1] }
    }
}

/// The gap between two pieces, unless it is wider than `reach`.
pub(crate) fn gap(a: &Piece<'_>, b: &Piece<'_>, reach: f64) -> Option<Gap> {
    let radii = a.convex.radius + b.convex.radius;
    let offset = b.center() - a.center();
    if !is_within(offset, a.convex.outer + b.convex.outer + radii + reach) {
        return None;
    }
    let cores = match in_closed_form(a, b) {
        Some(gap) => gap,
        None => by_support(a, b, offset, (reach + radii).max(0.0))?,
    };
    let distance = cores.distance - radii;
    (distance <= reach && distance.is_finite()).then(|| Gap {
        distance,
        normal: cores.normal,
        point: cores.point + cores.normal * a.convex.radius,
    })
}

/// Whether two pieces overlap or touch.
pub(crate) fn overlap(a: &Piece<'_>, b: &Piece<'_>) -> bool {
    let radii = a.convex.radius + b.convex.radius;
    let offset = b.center() - a.center();
    if let Some(verdict) = middle_phase(a, b, offset) {
        return verdict;
    }
    in_closed_form(a, b).map_or_else(|| swept_overlap(a, b, [Vec3::zeros(); 2]), |cores| cores.distance <= radii)
}

/// Pieces whose outer balls are apart can't touch, and those whose inner balls touch must.
fn middle_phase(a: &Piece<'_>, b: &Piece<'_>, offset: Vec3) -> Option<bool> {
    let radii = a.convex.radius + b.convex.radius;
    if is_within(offset, a.convex.outer + b.convex.outer + radii) {
        is_within(offset, a.convex.inner + b.convex.inner + radii).then_some(true)
    } else {
        Some(false)
    }
}

/// Whether `b` touches the volume that `a` sweeps as it goes from one offset to another.
pub(crate) fn swept_overlap(a: &Piece<'_>, b: &Piece<'_>, offsets: [Vec3; 2]) -> bool {
    let radii = a.convex.radius + b.convex.radius;
    let (difference, [from, to]) = (Difference::new(a, b), offsets.map(|offset| a.frame.vector_in(offset)));
    let support = |direction: Vec3| {
        let vertex = difference.support(direction);
        Vertex { point: vertex.point + if direction.dot(&(to - from)) > 0.0 { to } else { from }, ..vertex }
    };
    let mut simplex = Simplex::new(support(first_direction(a, b.center() - a.center())));
    match gjk::search(&support, &mut simplex, radii..=radii) {
        Outcome::Beyond => false,
        Outcome::Apart(nearest) => is_within(nearest, radii),
        Outcome::Touching => true,
    }
}

/// How far `b` is beyond `a` along a unit vector. Their distance is the most that this can be.
pub(crate) fn separation(a: &Piece<'_>, b: &Piece<'_>, normal: Vec3) -> f64 {
    (b.support(-normal) - a.support(normal)).dot(&normal)
}

/// Never for an offset that is not finite.
#[inline]
fn is_within(offset: Vec3, distance: f64) -> bool {
    distance >= 0.0 && offset.dot(&offset) <= (distance * distance).min(f64::MAX)
}

/// The gap between the cores, if they are a pair that needs no search.
#[inline]
fn in_closed_form(a: &Piece<'_>, b: &Piece<'_>) -> Option<Gap> {
    let to_point = |piece: &Piece<'_>, point: Vec3| {
        let (distance, normal) = voronoi::nearest(piece.convex, piece.frame.point_in(point))?;
        let normal = piece.frame.vector_out(normal);
        Some(Gap { distance, normal, point: point - normal * distance })
    };
    match (&a.convex.core, &b.convex.core) {
        (_, Core::Point) => to_point(a, b.frame.origin),
        (Core::Point, _) => to_point(b, a.frame.origin).map(|gap| gap.flipped()),
        (&Core::Cuboid(first), &Core::Cuboid(second)) if !a.convex.is_planar => {
            boxes::gap(first, second, &a.frame.frame_in(b.frame)).map(|gap| gap.out_of(a.frame))
        }
        _ => None,
    }
}

/// The gap between the cores, by GJK and then, if they overlap, EPA.
fn by_support(a: &Piece<'_>, b: &Piece<'_>, offset: Vec3, reach: f64) -> Option<Gap> {
    let difference = Difference::new(a, b);
    let support = |direction: Vec3| difference.support(direction);
    let mut simplex = Simplex::new(support(first_direction(a, offset)));
    let local = match gjk::search(&support, &mut simplex, 0.0..=reach) {
        Outcome::Beyond => return None,
        Outcome::Apart(nearest) => {
            let distance = nearest.norm();
            Gap { distance, normal: nearest / -distance, point: simplex.point_on_first() }
        }
        Outcome::Touching => {
            let (first, second) = (a.convex.outer, b.convex.outer);
            let tolerance = first.min(second) * PRECISION + first.max(second) * COARSEST;
            epa::depth(&support, &simplex, tolerance, a.convex.is_planar)
        }
    };
    Some(local.out_of(a.frame))
}

fn first_direction(a: &Piece<'_>, offset: Vec3) -> Vec3 {
    if offset == Vec3::zeros() { Vec3::y() } else { a.frame.vector_in(offset) }
}

/// The Minkowski difference of two cores, in the first's frame. It holds the origin just when they overlap.
struct Difference<'a> {
    first: &'a Core,
    second: &'a Core,
    second_frame: Frame,
}

impl<'a> Difference<'a> {
    #[inline]
    fn new(a: &Piece<'a>, b: &Piece<'a>) -> Self {
        Self { first: &a.convex.core, second: &b.convex.core, second_frame: a.frame.frame_in(b.frame) }
    }

    #[inline(always)]
    fn support(&self, direction: Vec3) -> Vertex {
        let on_first = self.first.support(direction);
        let on_second = self.second_frame.point_out(self.second.support(self.second_frame.vector_in(-direction)));
        Vertex { point: on_first - on_second, on_first }
    }
}
