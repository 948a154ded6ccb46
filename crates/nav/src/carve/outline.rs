//! The convex outline that a volume cuts with. It is kept in `f64`, so a short edge far from the origin still has its
//! true direction.

use std::f64::consts::FRAC_1_SQRT_2;

use throng_math::Vector2;

use crate::plan::{self, Point};

pub(super) type Exact = Vector2<f64>;

/// The cosine of the sharpest turn of a grown outline: 45°, and a little for rounding. Its corners then stand at most
/// 8% further out than its edges.
const SHARPEST_TURN: f64 = FRAC_1_SQRT_2 - 1e-3;

#[inline]
pub(super) fn exact(point: Point) -> Exact {
    Exact::new(point.x.into(), point.y.into())
}

/// Positive if `b` points to the left of `a`, seen from above.
#[inline]
pub(super) fn cross(a: Exact, b: Exact) -> f64 {
    a.y * b.x - a.x * b.y
}

#[inline]
fn to_the_right(direction: Exact) -> Exact {
    Exact::new(-direction.y, direction.x)
}

/// An edge of an outline, which has the inside on its left.
#[derive(Clone, Copy)]
pub(super) struct Blade {
    pub start: Exact,
    /// Of unit length.
    pub direction: Exact,
    pub length: f64,
}

impl Blade {
    /// How far a point is inside its line, in metres.
    #[inline]
    pub(super) fn depth(&self, point: Point) -> f64 {
        cross(self.direction, exact(point) - self.start)
    }

    /// Whether a stretch of its line comes within some slack of the edge itself.
    #[inline]
    pub(super) fn meets(&self, ends: [Point; 2], slack: f64) -> bool {
        let [a, b] = ends.map(|end| self.direction.dot(&(exact(end) - self.start)));
        a.max(b) >= -slack && a.min(b) <= self.length + slack
    }
}

#[derive(Clone, Default)]
pub(super) struct Outline {
    /// Counter-clockwise seen from above. There are none if it has no area.
    pub blades: Vec<Blade>,
}

impl Outline {
    /// The outline that stays some distance from a [`hull`].
    pub(super) fn around(hull: &[Point], distance: f32) -> Self {
        let distance = f64::from(distance);
        if hull.is_empty() || (distance == 0.0 && hull.len() < 3) {
            return Self::default();
        }
        let mut outline = Self { blades: Vec::with_capacity(hull.len() + 8) };
        let heading = |from: Point, to: Point| (exact(to) - exact(from)).try_normalize(0.0).unwrap_or(Exact::x());
        let mut before = heading(hull[hull.len() - 1], hull[0]);
        if let [point] = *hull {
            outline.turn(exact(point), [before, -before], distance);
            before = -before;
        }
        for (&corner, &next) in plan::ring_pairs(hull) {
            let after = heading(corner, next);
            outline.turn(exact(corner), [before, after], distance);
            before = after;
        }

        let mut end = outline.blades[0].start;
        for blade in outline.blades.iter_mut().rev() {
            blade.length = blade.direction.dot(&(end - blade.start));
            end = blade.start;
        }
        outline
    }

    /// Goes round a corner in as many steps as it takes, on lines that touch the circle about it.
    fn turn(&mut self, corner: Exact, [from, to]: [Exact; 2], distance: f64) {
        let cosine = from.dot(&to);
        if distance == 0.0 {
            self.blades.push(Blade { start: corner, direction: to, length: 0.0 });
        } else if cosine < SHARPEST_TURN {
            let halfway = to_the_right(to - from).normalize();
            self.turn(corner, [from, halfway], distance);
            self.turn(corner, [halfway, to], distance);
        } else {
            let start = corner + to_the_right(from + to) * (distance / (1.0 + cosine));
            self.blades.push(Blade { start, direction: to, length: 0.0 });
        }
    }

    /// Whether it reaches further than some slack into a convex polygon, which is given as the start and the direction
    /// of each edge.
    #[inline]
    pub(super) fn overlaps(&self, edges: impl Iterator<Item = (Point, plan::Vector)> + Clone, slack: f64) -> bool {
        let reaches_past = |(start, direction): (Point, plan::Vector)| {
            let (start, direction) = (exact(start), exact(direction.into()));
            let least = slack * direction.norm();
            self.blades.iter().any(|blade| cross(direction, blade.start - start) > least)
        };
        self.blades.iter().all(|blade| edges.clone().any(|(corner, _)| blade.depth(corner) > slack))
            && edges.clone().all(reaches_past)
    }

    /// Whether some of a segment is further inside than some slack.
    pub(super) fn is_crossed_by(&self, ends: [Point; 2], slack: f64) -> bool {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for blade in &self.blades {
            match ends.map(|end| blade.depth(end) - slack) {
                [from, to] if from <= 0.0 && to <= 0.0 => return false,
                [from, to] if from < 0.0 => enters = enters.max(from / (from - to)),
                [from, to] if to < 0.0 => leaves = leaves.min(from / (from - to)),
                _ => {}
            }
        }
        !self.blades.is_empty() && enters < leaves
    }
}

/// The corners of the convex hull of some points, counter-clockwise seen from above (Andrew, 1979).
pub(super) fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut corners: Vec<Point> = Vec::with_capacity(points.len() + 1);
    for _ in 0..2 {
        let first = corners.len();
        for &point in &points {
            while let [.., a, b] = corners[first..]
                && cross(exact(b) - exact(a), exact(point) - exact(b)) <= 0.0
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    corners
}
