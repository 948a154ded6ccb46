//! A ray, and the stretches of it that lie in slabs and boxes.

use std::ops::RangeInclusive;

use throng_math::{Aabb, Ray};

use super::{Point, Vector, is_finite};

/// A stretch of a ray, with both its ends, in lengths of the direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) start: f64,
    pub(crate) end: f64,
}

impl Span {
    /// The part in which `height + rate * t` is not negative.
    #[inline]
    pub(crate) fn above(self, height: f64, rate: f64) -> Option<Self> {
        match (height + rate * self.start >= 0.0, height + rate * self.end >= 0.0) {
            (true, true) => Some(self),
            (true, false) => Some(Self { end: (-height / rate).max(self.start).min(self.end), ..self }),
            (false, true) => Some(Self { start: (-height / rate).max(self.start).min(self.end), ..self }),
            (false, false) => None,
        }
    }

    /// The part in which `height + rate * t` is from `low` to `high`.
    #[inline]
    pub(crate) fn between(self, height: f64, rate: f64, low: f64, high: f64) -> Option<Self> {
        self.above(height - low, rate)?.above(high - height, -rate)
    }
}

/// A ray whose numbers are all finite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub(crate) origin: Point,
    pub(crate) direction: Vector,
}

impl Course {
    /// A ray and its stretch up to `reach`, or `None` if they make no sense. The stretch is always finite.
    pub(crate) fn new(ray: &Ray, reach: f32) -> Option<(Self, Span)> {
        let course = Self { origin: ray.origin.cast(), direction: ray.direction.cast() };
        let span = Span { start: 0.0, end: f64::from(reach.min(f32::MAX)) };
        (is_finite(&ray.origin) && is_finite(&ray.direction.into()) && reach >= 0.0).then_some((course, span))
    }

    #[inline]
    pub(crate) fn at(&self, t: f64) -> Point {
        self.origin + self.direction * t
    }

    /// The part of a span that is between two coordinates along an axis.
    #[inline]
    pub(crate) fn in_slab(&self, span: Span, axis: usize, low: f64, high: f64) -> Option<Span> {
        span.between(self.origin[axis], self.direction[axis], low, high)
    }

    /// The part of a span that is in a box grown by `margin`.
    #[inline]
    pub(crate) fn in_box(&self, span: Span, bounds: &Aabb, margin: f64) -> Option<Span> {
        (0..3).try_fold(span, |span, axis| {
            self.in_slab(span, axis, f64::from(bounds.min[axis]) - margin, f64::from(bounds.max[axis]) + margin)
        })
    }

    /// The slabs one unit thick that a span crosses along an axis, in order, each with its part of the span. Slab `i`
    /// reaches from `i - slack` to `i + 1 + slack`.
    ///
    /// A walk through a grid is these nested. It counts slabs and adds up no steps, so it always ends and never drifts.
    pub(crate) fn slabs(
        self,
        span: Span,
        axis: usize,
        among: RangeInclusive<i32>,
        slack: f64,
    ) -> impl Iterator<Item = (i32, Span)> {
        let (from, to) = (self.at(span.start)[axis], self.at(span.end)[axis]);
        let lowest = ((from.min(to) - slack).floor() as i32).max(*among.start());
        let highest = ((from.max(to) + slack).floor() as i32).min(*among.end());
        (lowest..=highest).filter_map(move |counted| {
            let slab = if self.direction[axis] < 0.0 { highest - (counted - lowest) } else { counted };
            Some((slab, self.in_slab(span, axis, f64::from(slab) - slack, f64::from(slab) + 1.0 + slack)?))
        })
    }
}
