//! Pulls a string taut through a row of portals (Lee and Preparata, 1984), a corner at a time.

use std::iter;

use throng_math::Point3;

use crate::mesh::{NavMesh, PolygonId};
use crate::plan::{self, Point};

pub(crate) const LEFT: usize = 0;
pub(crate) const RIGHT: usize = 1;
/// How far a string may cut a corner, in the mesh's tolerances. A walk forgives a whole one, so it can follow.
pub(crate) const STRING_SLACK: f32 = 0.5;

/// A point of the shortest way through a corridor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// Where it is, at the height of the ground.
    pub position: Point3<f32>,
    /// The place in the corridor of a polygon that it is a corner of, and that the way goes on into.
    pub index: usize,
    /// Whether it is the goal, and so the last.
    pub is_goal: bool,
}

/// Where the string next touches the end of a portal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    pub at: Point,
    pub portal: usize,
    /// [`LEFT`] or [`RIGHT`].
    pub end: usize,
}

/// Whether a point is in a portal, or past it by rounding. A funnel from there would be a half turn wide or more, and
/// so could not tell its left from its right.
#[inline]
pub(crate) fn stands_in(point: Point, ends: [Point; 2], tolerance: f32) -> bool {
    let [left, right] = ends.map(|end| end - point);
    (plan::cross(right, left) <= 0.0 && plan::dot(left, right) <= 0.0)
        || plan::is_on_segment(point, ends, STRING_SLACK * tolerance)
}

/// The first bend on the way from `apex` through some numbered portals, each given as its left end and its right.
/// The last portal is the goal, with both ends there.
#[inline]
pub(crate) fn next_bend(
    apex: Point,
    portals: impl Iterator<Item = (usize, [Point; 2])>,
    tolerance: f32,
) -> Option<Bend> {
    let mut portals = portals.skip_while(|&(_, ends)| stands_in(apex, ends, tolerance));
    let (portal, ends) = portals.next()?;
    let [mut left, mut right] = [LEFT, RIGHT].map(|end| Bend { at: ends[end], portal, end });
    for (portal, [new_left, new_right]) in portals {
        if plan::side(apex, left.at, new_right) > 0.0 {
            return Some(left);
        }
        if plan::side(apex, right.at, new_left) < 0.0 {
            return Some(right);
        }
        if plan::side(apex, left.at, new_left) <= 0.0 {
            left = Bend { at: new_left, portal, end: LEFT };
        }
        if plan::side(apex, right.at, new_right) >= 0.0 {
            right = Bend { at: new_right, portal, end: RIGHT };
        }
    }
    None
}

impl NavMesh {
    /// The corners of the shortest way through a corridor of neighbouring polygons, and then the goal. `from` is in
    /// the first polygon and `goal` in the last.
    ///
    /// Only as much of the corridor is read as the corners that are taken need. If it is empty, stale or broken, they
    /// end without the goal.
    pub fn corners<'a>(
        &'a self,
        from: Point3<f32>,
        corridor: &'a [PolygonId],
        goal: Point3<f32>,
    ) -> impl Iterator<Item = Corner> + 'a {
        let mut next = Some((plan::flatten(from), 0));
        iter::from_fn(move || {
            let (apex, first) = next.take()?;
            let mut reaches_goal = false;
            let portals = (first..corridor.len()).map_while(|index| {
                let Some(&into) = corridor.get(index + 1) else {
                    reaches_goal = self.contains(corridor[index]);
                    return Some((index, [plan::flatten(goal); 2]));
                };
                self.side_between(corridor[index], into).map(|side| (index, [side.end, side.start]))
            });
            match next_bend(apex, portals, self.tolerance) {
                Some(bend) => {
                    next = Some((bend.at, bend.portal + 1));
                    let position = self.on_ground(corridor[bend.portal].index, bend.at);
                    Some(Corner { position, index: bend.portal + 1, is_goal: false })
                }
                None => reaches_goal.then(|| Corner { position: goal, index: corridor.len() - 1, is_goal: true }),
            }
        })
    }
}
