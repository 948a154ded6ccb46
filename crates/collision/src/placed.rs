//! The questions that can be asked of two shapes that stand still.

use throng_math::Aabb;
use throng_math::nalgebra::{Point, SVector};

use crate::composite::{STOP, Site, for_each_pair, for_each_way_out, smooth};
use crate::narrow::{self, Gap, sat};
use crate::pose::Frame;
use crate::vector::{lift, lower, lower_point};
use crate::{BoundingBall, ShapeError};

/// Where two shapes are nearest, or overlap most.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<const D: usize> {
    /// The gap in metres. If it is negative they overlap by as much.
    pub distance: f32,
    /// A unit vector from the first shape toward the second. Moving the first by `normal * distance` makes them touch.
    pub normal: SVector<f32, D>,
    /// A point on each shape, in the world. The second is `normal * distance` from the first.
    pub points: [Point<f32, D>; 2],
    /// The index of each shape's part, segment or triangle; 0 for a convex shape.
    pub parts: [usize; 2],
}

impl<const D: usize> Contact<D> {
    #[inline]
    pub(crate) fn new(gap: &Gap, parts: [usize; 2]) -> Self {
        Self { distance: gap.distance as f32, normal: lower(gap.normal), points: gap.points().map(lower_point), parts }
    }
}

/// A shape at a pose, from [`Shape::at`](crate::Shape::at).
///
/// No query allocates. Touching counts as overlapping. A query whose pose or motion is not finite finds nothing.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a, const D: usize>(pub(crate) Site<'a>);

impl<const D: usize> Placed<'_, D> {
    /// Whether it overlaps another. This is quicker than asking for a contact.
    pub fn overlaps(self, other: Placed<'_, D>) -> bool {
        overlap([self.0, other.0])
    }

    /// The nearest points of two shapes or, if they overlap, the smallest move that parts them. `None` if they are more
    /// than `reach` metres apart.
    ///
    /// For a shape of many pieces it is the deepest contact of any piece, so one move may not clear a corner.
    #[inline]
    pub fn contact(self, other: Placed<'_, D>, reach: f32) -> Option<Contact<D>> {
        if let (Some(a), Some(b)) = (self.0.as_piece(), other.0.as_piece()) {
            return narrow::gap(&a, &b, f64::from(reach)).map(|gap| Contact::new(&gap, [0, 0]));
        }
        let (gap, parts) = deepest([self.0, other.0], f64::from(reach))?;
        Some(Contact::new(&gap, parts))
    }

    /// The gap between two shapes in metres, or minus their overlap. It is infinite if a pose is not finite.
    pub fn distance(self, other: Placed<'_, D>) -> f32 {
        self.contact(other, f32::INFINITY).map_or(f32::INFINITY, |contact| contact.distance)
    }

    /// The smallest move that takes it out of another, or `None` if they are apart, by the separating-axis test. It
    /// has no tolerance, but takes only boxes and convex hulls.
    pub fn separating_move(self, other: Placed<'_, D>) -> Result<Option<SVector<f32, D>>, ShapeError> {
        let a = self.0.as_piece().and_then(sat::Polytope::new).ok_or(ShapeError::NotPolytope)?;
        let b = other.0.as_piece().and_then(sat::Polytope::new).ok_or(ShapeError::NotPolytope)?;
        Ok(sat::separating_move(&a, &b).map(lower))
    }

    /// The point of a convex shape that is furthest along a direction. `None` for another shape, or no direction.
    pub fn support(self, direction: SVector<f32, D>) -> Option<Point<f32, D>> {
        Some(lower_point(self.0.as_piece()?.support(lift(direction).try_normalize(0.0)?)))
    }

    /// A box around it, which for a convex shape is the smallest. In 2D its Z is zero.
    pub fn bounds(self) -> Aabb {
        self.0.bounds_in(&Frame::IDENTITY).to_aabb()
    }

    /// A circle or a sphere around it, whose size doesn't change as it turns.
    pub fn bounding_ball(self) -> BoundingBall<D> {
        if let Some(piece) = self.0.as_piece() {
            return BoundingBall::enclosing(piece.center(), piece.convex.outer + piece.convex.radius);
        }
        let bounds = self.0.bounds_in(self.0.frame);
        BoundingBall::enclosing(self.0.frame.point_out(bounds.center()), bounds.half_size().norm())
    }
}

pub(crate) fn overlap(sites: [Site<'_>; 2]) -> bool {
    if let [Some(a), Some(b)] = sites.map(|site| site.as_piece()) {
        return narrow::overlap(&a, &b);
    }
    let mut is_found = false;
    for_each_pair(sites, 0.0, |a, b| {
        is_found |= narrow::overlap(a, b);
        if is_found { STOP } else { 0.0 }
    });
    for side in 0..2 {
        if !is_found {
            sites[side].for_each_buried(&sites[1 - side], |_| {
                is_found = true;
                false
            });
        }
    }
    is_found
}

/// The least gap between any two pieces, and their indices. A tie goes to the lower indices.
fn deepest(sites: [Site<'_>; 2], reach: f64) -> Option<(Gap, [usize; 2])> {
    let mut buried = Least::default();
    for_each_way_out(sites, |gap, parts| buried.offer(gap.distance, parts, || gap));
    // A surface pushes a piece toward the side that its centre is on, which for a buried one is further in.
    buried.contact().or_else(|| nearest_surfaces(sites, reach)).filter(|(gap, _)| gap.distance <= reach)
}

fn nearest_surfaces(sites: [Site<'_>; 2], reach: f64) -> Option<(Gap, [usize; 2])> {
    let (mut least, mut limit) = (Least::default(), reach.max(0.0));
    for_each_pair(sites, limit, |a, b| {
        if let Some(gap) = narrow::gap(a, b, limit) {
            limit = gap.distance.max(0.0);
            // Pieces rank by their own gaps. At a seam, one that is barely touched would claim the depth of its plane.
            let smoothed = || if gap.distance > 0.0 { gap } else { smooth(sites, [a, b], gap) };
            least.offer(gap.distance, [a.index, b.index], smoothed);
        }
        limit
    });
    least.contact()
}

/// The pair of pieces with the least distance so far, and the gap to report for it.
#[derive(Default)]
struct Least(Option<(f64, [usize; 2], Gap)>);

impl Least {
    fn offer(&mut self, distance: f64, parts: [usize; 2], gap: impl FnOnce() -> Gap) {
        if self.0.is_none_or(|(least, least_parts, _)| (distance, parts) < (least, least_parts)) {
            self.0 = Some((distance, parts, gap()));
        }
    }

    fn contact(&self) -> Option<(Gap, [usize; 2])> {
        self.0.map(|(_, parts, gap)| (gap, parts))
    }
}
