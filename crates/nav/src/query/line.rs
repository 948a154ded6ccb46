use crate::mesh::Side;
use crate::plan::{self, Point};

/// How near to a corner a line passes if it brushes it, and an opening is if it is at it, in the mesh's tolerances.
/// Carving can leave several corners that are one but for rounding.
pub(super) const CORNER_SLACK: f32 = 2.0;

/// The line of a straight walk.
pub(super) struct Line {
    start: Point,
    target: Point,
    /// That of the mesh, in metres.
    tolerance: f32,
    /// What [`plan::side`] gives for a point that is off the line by rounding only.
    pub slack: f32,
}

impl Line {
    #[inline]
    pub(super) fn new(start: Point, target: Point, tolerance: f32) -> Self {
        Self { start, target, tolerance, slack: tolerance * plan::distance(start, target) }
    }

    #[inline]
    fn offsets(&self, side: &Side) -> [f32; 2] {
        [side.start, side.end].map(|end| plan::side(self.start, self.target, end))
    }

    /// Whether the target is behind a side. Behind one that the line runs along, it is so by rounding only.
    #[inline]
    pub(super) fn leaves_by(&self, side: &Side) -> bool {
        !side.admits(self.target) && !self.runs_along(side)
    }

    /// The shorter of the two tells: rounding turns it, so the ends of the longer may be well off its line. And both
    /// ends of a very short side may be on the line though it lies across it.
    #[inline]
    fn runs_along(&self, side: &Side) -> bool {
        let is_on_side = |point: Point| {
            let depth = plan::cross(side.direction, point - side.start);
            depth * depth <= self.tolerance * self.tolerance * plan::dot(side.direction, side.direction)
        };
        self.is_parallel_to(side)
            && (self.offsets(side).iter().all(|offset| offset.abs() <= self.slack)
                || (is_on_side(self.target) && is_on_side(self.start)))
    }

    /// Whether the line goes on from a corner into a polygon, given the polygon's sides at that corner.
    pub(super) fn enters_at<'a>(&self, corner: Point, sides: impl Iterator<Item = &'a Side> + Clone) -> bool {
        let way = self.target - self.start;
        let is_ahead = |side: &Side| [side.start, side.end].iter().any(|end| plan::dot(end - corner, way) > self.slack);
        let has_passed = |side: &Side| !is_ahead(side) && self.is_parallel_to(side);
        let mut left = sides.clone().filter(|side| self.leaves_by(side)).peekable();
        // Of two sides in line, rounding may put the target behind the one that the line has passed, and only that.
        left.peek().is_none() || (left.all(has_passed) && sides.clone().any(is_ahead))
    }

    /// Whether it is more along a side than across it.
    #[inline]
    fn is_parallel_to(&self, side: &Side) -> bool {
        let way = self.target - self.start;
        plan::cross(side.direction, way).abs() <= plan::dot(side.direction, way).abs()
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
