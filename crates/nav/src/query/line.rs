use crate::mesh::Side;
use crate::plan::{self, Point};

/// How near to a corner a line passes if it brushes it, and an opening is if it is at it, in the mesh's tolerances.
/// Carving can leave several corners that are one but for rounding.
pub(super) const CORNER_SLACK: f32 = 2.0;

/// The line of a straight walk.
pub(super) struct Line {
    pub start: Point,
    pub target: Point,
    /// What [`plan::side`] gives for a point that is off the line by rounding only.
    pub slack: f32,
}

impl Line {
    #[inline]
    fn offsets(&self, side: &Side) -> [f32; 2] {
        [side.start, side.end].map(|end| plan::side(self.start, self.target, end))
    }

    /// Whether the target is behind a side. Behind one that the line runs along, it is so by rounding only.
    #[inline]
    pub(super) fn leaves_by(&self, side: &Side) -> bool {
        !side.admits(self.target) && !self.runs_along(side)
    }

    /// Both ends of a very short side may be on the line though it lies across it.
    #[inline]
    fn runs_along(&self, side: &Side) -> bool {
        let way = self.target - self.start;
        self.offsets(side).iter().all(|offset| offset.abs() <= self.slack)
            && plan::cross(side.direction, way).abs() <= plan::dot(side.direction, way).abs()
    }

    /// Whether any of a segment is level with the stretch from the start to the target. A move that grazes a wall ends
    /// behind every side that is in line with that wall, however far off.
    #[inline]
    pub(super) fn comes_abreast_of(&self, first: Point, second: Point) -> bool {
        let way = self.target - self.start;
        let is_ahead_of_start = |end: Point| plan::dot(end - self.start, way) >= -self.slack;
        let is_short_of_target = |end: Point| plan::dot(end - self.target, way) <= self.slack;
        (is_ahead_of_start(first) || is_ahead_of_start(second))
            && (is_short_of_target(first) || is_short_of_target(second))
    }

    /// Positive if the line passes out between a side's ends, and the more so the further it is from both.
    #[inline]
    pub(super) fn margin(&self, side: &Side) -> f32 {
        let [right, left] = self.offsets(side);
        left.min(-right)
    }

    /// The end of a side that the line passes but for rounding, if any.
    #[inline]
    pub(super) fn brushed_end(&self, side: &Side) -> Option<Point> {
        let [first, second] = self.offsets(side).map(f32::abs);
        let end = if first <= second { side.start } else { side.end };
        (first.min(second) <= CORNER_SLACK * self.slack && self.comes_abreast_of(end, end)).then_some(end)
    }

    /// The point of a side that is on the line, or nearest to being so.
    pub(super) fn meeting(&self, side: &Side) -> Point {
        let [first, second] = self.offsets(side);
        plan::along(side.start, side.end, first / (first - second))
    }
}
