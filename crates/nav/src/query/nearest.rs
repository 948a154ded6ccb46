use throng_math::{Aabb, Point3, Vector3};

use crate::mesh::{Location, NavMesh, Region, Side};
use crate::plan::{self, Point};

/// How far [`NavMesh::nearest`] looks, in the agent's radii, unless its height is more. A point in the corner of a
/// room is about two from the navmesh.
const REACH_IN_RADII: f32 = 4.0;
/// A coordinate beyond this many metres counts as this, so that squared distances don't overflow.
const FARTHEST: f32 = 1e12;

impl NavMesh {
    /// The nearest place to a point, if there is one within the agent's height or four of its radii.
    pub fn nearest(&self, point: Point3<f32>) -> Option<Location> {
        let radius = self.settings.agent_radius.max(self.grid.cell_size);
        self.nearest_within(point, self.settings.agent_height.max(REACH_IN_RADII * radius))
    }

    /// The nearest place to a point, if there is one within `reach` metres, which may be infinite.
    ///
    /// Ground that is straight above or below, and within the agent's climb, counts as nearest.
    pub fn nearest_within(&self, point: Point3<f32>, reach: f32) -> Option<Location> {
        if reach.is_nan() || reach < 0.0 {
            return None;
        }
        self.underfoot(point, self.settings.agent_climb.max(self.grid.cell_size).min(reach))
            .or_else(|| self.nearest_among(point, reach, |_| true))
    }

    /// The nearest place in a region, however far. `None` if the point is not finite or this navmesh lacks the region.
    pub fn nearest_in_region(&self, point: Point3<f32>, region: Region) -> Option<Location> {
        self.nearest_among(point, f32::INFINITY, |polygon| self.regions.of_polygon[polygon as usize] == region)
    }

    #[inline]
    fn underfoot(&self, point: Point3<f32>, reach: f32) -> Option<Location> {
        let (flat, column) = (plan::flatten(point), Vector3::new(0.0, reach, 0.0));
        let column = Aabb::new(point - column, point + column);
        let mut nearest: Option<(f32, Location)> = None;
        for &polygon in self.index.at(flat) {
            if overlaps(self.index.bounds_of(polygon), &column) && is_inside(self.sides_of(polygon), flat) {
                let location = self.locate(polygon, flat);
                let drop = (location.position.y - point.y).abs();
                if drop <= nearest.map_or(reach, |(least, _)| least) {
                    nearest = Some((drop, location));
                    // Any other floor is a whole height from this one, and so further.
                    if drop < self.settings.agent_height / 2.0 {
                        break;
                    }
                }
            }
        }
        nearest.map(|(_, location)| location)
    }

    /// Looks within a reach that grows, so that the cost follows the distance to the answer and not the limit.
    fn nearest_among(&self, point: Point3<f32>, limit: f32, is_wanted: impl Fn(u32) -> bool) -> Option<Location> {
        if !point.coords.iter().all(|coordinate| coordinate.is_finite()) {
            return None;
        }
        let point = point.map(|coordinate| coordinate.clamp(-FARTHEST, FARTHEST));
        let enough = 2.0 * (point - self.bounds().center()).norm() + self.bounds().size().norm();
        let mut reach = self.settings.agent_height.max(REACH_IN_RADII * self.settings.agent_radius);
        loop {
            let found = self.nearest_in_sphere(point, reach.min(limit), &is_wanted);
            if found.is_some() || reach >= limit.min(enough) {
                return found;
            }
            reach *= 4.0;
        }
    }

    fn nearest_in_sphere(&self, point: Point3<f32>, reach: f32, is_wanted: impl Fn(u32) -> bool) -> Option<Location> {
        let (mut nearest, mut least) = (None, reach * reach);
        for (bounds, polygons) in self.index.tiles_near(point, reach) {
            if distance_squared_to(bounds, point) > least {
                continue;
            }
            for polygon in polygons {
                if distance_squared_to(self.index.bounds_of(polygon), point) <= least && is_wanted(polygon) {
                    let location = self.locate(polygon, closest_in(self.sides_of(polygon), plan::flatten(point)));
                    let distance = (location.position - point).norm_squared();
                    if distance <= least {
                        (nearest, least) = (Some(location), distance);
                    }
                }
            }
        }
        nearest
    }
}

/// Tests every side with no early way out, which beats a branch that can't be predicted.
#[inline]
pub(super) fn is_inside(ring: &[Side], point: Point) -> bool {
    ring.iter().fold(true, |inside, side| inside & side.admits(point))
}

/// The point of a polygon that is nearest to another, in plan.
#[inline]
pub(super) fn closest_in(ring: &[Side], point: Point) -> Point {
    if is_inside(ring, point) {
        return point;
    }
    // Not just the sides that it is behind: of two that are in line, rounding may put it behind the wrong one.
    let (mut closest, mut least) = (ring[0].start, f32::INFINITY);
    for side in ring {
        let candidate = plan::closest_on_segment(side.start, side.end, point);
        let distance = plan::distance_squared(candidate, point);
        if distance < least {
            (closest, least) = (candidate, distance);
        }
    }
    closest
}

#[inline]
fn overlaps(a: &Aabb, b: &Aabb) -> bool {
    (0..3).fold(true, |all, axis| all & (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis]))
}

#[inline]
fn distance_squared_to(bounds: &Aabb, point: Point3<f32>) -> f32 {
    let gap = |axis: usize| (bounds.min[axis] - point[axis]).max(point[axis] - bounds.max[axis]).max(0.0);
    gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2)
}
