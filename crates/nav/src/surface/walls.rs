//! Finds walls: along a ray, and the nearest in any direction.

use throng_math::Vector3;

use crate::mesh::{Location, NavMesh, Side, WALL};
use crate::plan::{self, Point};

/// A point of a wall or a ledge. The navmesh ends there, an agent's radius short of the real one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// Where it is.
    pub location: Location,
    /// The level unit vector from the wall into the navmesh.
    pub normal: Vector3<f32>,
    /// How far off it is, seen from above, in metres.
    pub distance: f32,
}

impl WallHit {
    fn new(location: Location, wall: &Side, from: Point) -> Self {
        let normal = Vector3::new(wall.direction.y, 0.0, -wall.direction.x).normalize();
        Self { location, normal, distance: plan::distance(from, plan::flatten(location.position)) }
    }
}

impl NavMesh {
    /// The first wall that a ray along the surface meets within `reach` metres, which may be infinite. The ray follows
    /// the ground as [`walk`](Self::walk) does, so only the level part of its direction counts. One with no such part
    /// meets nothing.
    pub fn cast_ray(&self, from: Location, direction: Vector3<f32>, reach: f32) -> Option<WallHit> {
        let heading = direction.xz().try_normalize(0.0).filter(|_| reach >= 0.0)?;
        let from = self.refresh(from)?;
        let start = plan::flatten(from.position);
        let target = start + heading * reach.min(2.0 * self.bounds().size().norm());
        let walk = self.walk(from, plan::lift(target, 0.0));
        if !walk.is_blocked || !(target.x + target.y).is_finite() {
            return None;
        }
        // At a corner, the wall may belong to a neighbour, and then the ray is turned straight back.
        let stop = plan::flatten(walk.end.position);
        let gap = |side: &&Side| plan::distance(plan::closest_on_segment(side.start, side.end, stop), stop);
        let faced =
            self.sides_of(walk.end.polygon.index).iter().filter(|side| side.neighbor == WALL && !side.admits(target));
        let wall = faced.min_by(|a, b| gap(a).total_cmp(&gap(b))).filter(|wall| gap(wall) <= 2.0 * self.tolerance);
        Some(match wall {
            Some(wall) => WallHit::new(walk.end, wall, start),
            None => {
                let normal = Vector3::new(-heading.x, 0.0, -heading.y);
                WallHit { location: walk.end, normal, distance: plan::distance(start, stop) }
            }
        })
    }
}

/// Scratch space for finding the nearest wall, on any navmesh.
#[derive(Clone, Debug, Default)]
pub struct WallSearch {
    /// The polygons that have been reached.
    seen: Vec<u32>,
    /// Those still to look at, each with the distance to the opening into it.
    pending: Vec<(f32, u32)>,
}

impl WallSearch {
    /// Scratch space that has not grown yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The nearest wall on the same floor, if there is one within `reach` metres, which may be infinite.
    pub fn nearest(&mut self, navmesh: &NavMesh, from: Location, mut reach: f32) -> Option<WallHit> {
        let from = navmesh.refresh(from)?;
        let centre = plan::flatten(from.position);
        self.seen.clear();
        self.pending.clear();
        self.pending.push((0.0, from.polygon.index));

        let mut nearest = None;
        while let Some(polygon) = self.take_nearest(reach) {
            for side in navmesh.sides_of(polygon) {
                let closest = plan::closest_on_segment(side.start, side.end, centre);
                let distance = plan::distance(centre, closest);
                if side.neighbor != WALL {
                    self.pending.push((distance, side.neighbor));
                } else if distance <= reach {
                    (nearest, reach) = (Some((polygon, closest, side)), distance);
                }
            }
        }
        nearest.map(|(polygon, point, wall)| WallHit::new(navmesh.locate(polygon, point), wall, centre))
    }

    /// The nearest comes first, so that the search ends at a wall before it can wind round to another floor.
    fn take_nearest(&mut self, reach: f32) -> Option<u32> {
        self.pending.retain(|(distance, polygon)| *distance <= reach && !self.seen.contains(polygon));
        let &(_, polygon) = self.pending.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.seen.push(polygon);
        Some(polygon)
    }
}
