//! A convex hull in the world, and the part of it that matters to each floor.

use std::borrow::Cow;

use throng_math::{Aabb, Point3};

use super::outline::{Outline, hull};
use crate::ground::{Ground, span_of};
use crate::plan::{self, Point};
use crate::tile::MAX_CELLS_FROM_ORIGIN;
use crate::{BakeSettings, EditError};

/// A volume that is at the limit of what the agent steps over or walks under is out of its way. A share of its height.
const LIMIT_SLACK: f32 = 1e-3;
/// The least that a solid is grown by, in cells, so that one with no thickness blocks an agent with no radius.
const LEAST_GROWTH: f32 = 0.125;
/// The most points of a volume that is sliced at the agent's height, which takes their square. One with more cuts with
/// its whole outline.
const MAX_SLICED_POINTS: usize = 128;

/// What a volume does to the ground in it. They cut in this order, so that an obstacle which moves reshapes no door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Area(u8),
    Door(u32),
    Obstacle,
}

#[derive(Clone)]
pub(crate) struct Volume {
    pub effect: Effect,
    /// Sorted, and all different.
    pub points: Vec<Point3<f32>>,
    /// A hash of the points.
    pub signature: u64,
    /// The box around all the ground that it may touch.
    pub reach: Aabb,
    /// The corners of its hull in plan, each with the least and the greatest height of the points there.
    posts: Vec<(Point, (f32, f32))>,
    outline: Outline,
    /// How far the outline is from the hull, in metres.
    growth: f32,
    /// The heights over a floor between which it counts, in metres.
    slab: [f32; 2],
    /// The height over a floor that it must rise above.
    least_top: f32,
}

impl Volume {
    pub(crate) fn new(points: &[Point3<f32>], effect: Effect, settings: &BakeSettings) -> Result<Self, EditError> {
        let cell_size = settings.effective_cell_size();
        let limit = MAX_CELLS_FROM_ORIGIN * cell_size;
        if points.is_empty() {
            return Err(EditError::NoPoints);
        }
        if !points.iter().all(|point| point.iter().all(|along| along.abs() <= limit)) {
            return Err(EditError::TooFar { limit });
        }
        // Adding zero leaves no negative zero, which would sort apart.
        let mut points: Vec<_> = points.iter().map(|point| point.map(|along| along + 0.0)).collect();
        points.sort_unstable_by(|a, b| a.z.total_cmp(&b.z).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y)));
        points.dedup();

        let slack = LIMIT_SLACK * settings.agent_height;
        let (growth, lowest, least_top) = match effect {
            Effect::Area(_) => (0.0, -cell_size, -cell_size),
            _ => (settings.agent_radius.max(LEAST_GROWTH * cell_size), 0.0, settings.agent_climb + slack),
        };
        let slab = [lowest, settings.agent_height - slack];
        let corners = hull(points.iter().copied().map(plan::flatten).collect());
        let post = |&corner: &Point| {
            let first = points.partition_point(|point| (point.z, point.x) < (corner.y, corner.x));
            let there = points[first..].iter().take_while(|&&point| plan::flatten(point) == corner);
            (corner, span_of(there.map(|point| point.y)))
        };

        let bounds = Aabb::around(points.iter().copied());
        let mut reach = bounds.grown(2.0 * growth);
        (reach.min.y, reach.max.y) = (bounds.min.y - slab[1] - 2.0 * growth, bounds.max.y - lowest + 2.0 * growth);
        let mix = |hash, &point: &Point3<f32>| {
            plan::mix(plan::mix(hash, plan::bits(plan::flatten(point))), point.y.to_bits().into())
        };
        Ok(Self {
            effect,
            signature: points.iter().fold(0, mix),
            reach,
            posts: corners.iter().map(post).collect(),
            outline: Outline::around(&corners, growth),
            growth,
            slab,
            least_top,
            points,
        })
    }

    /// The outline of the part that an agent on some ground would touch, unless there is none.
    pub(super) fn outline_on(&self, ground: &Ground) -> Option<Cow<'_, Outline>> {
        // Heights are taken from a plane itself, and from the lowest of any other ground under the volume.
        let uneven = ground.range_within(&self.reach);
        let floor_at = |at: Point| uneven.map_or_else(|| ground.height_at(at), |(low, _)| low);
        let slab = [self.slab[0], self.slab[1] + uneven.map_or(0.0, |(low, high)| high - low)];
        let over_floor = |&point: &Point3<f32>| (plan::flatten(point), point.y - floor_at(plan::flatten(point)));

        let (bottom, top) = span_of(self.points.iter().map(|point| over_floor(point).1));
        if top < self.least_top || bottom >= slab[1] {
            return None;
        }
        let is_in_slab =
            |&(at, (low, high)): &(Point, (f32, f32))| high - floor_at(at) >= slab[0] && low - floor_at(at) <= slab[1];
        if self.posts.iter().all(is_in_slab) || self.points.len() > MAX_SLICED_POINTS {
            return Some(Cow::Borrowed(&self.outline));
        }
        let points: Vec<_> = self.points.iter().map(over_floor).collect();
        Some(Cow::Owned(Outline::around(&hull(slice(&points, slab)), self.growth)))
    }

    /// Whether it stands in the way of an agent that goes straight from one place to another, with its feet at any
    /// height between two.
    pub(crate) fn is_in_the_way(&self, ends: [Point; 2], [lowest, highest]: [f32; 2], slack: f32) -> bool {
        let (bottom, top) = span_of(self.points.iter().map(|point| point.y));
        top > lowest + self.least_top
            && bottom < highest + self.slab[1]
            && self.outline.is_crossed_by(ends, slack.into())
    }
}

/// Points whose hull is the part of another hull between two heights, seen from above.
fn slice(points: &[(Point, f32)], [low, high]: [f32; 2]) -> Vec<Point> {
    let within = points.iter().filter(|(_, height)| (low..=high).contains(height));
    let mut kept: Vec<_> = within.map(|&(at, _)| at).collect();
    for level in [low, high] {
        for &(under, from) in points.iter().filter(|&&(_, height)| height < level) {
            let above = points.iter().filter(|&&(_, height)| height > level);
            kept.extend(above.map(|&(over, to)| plan::along(under, over, (level - from) / (to - from))));
        }
    }
    kept
}
