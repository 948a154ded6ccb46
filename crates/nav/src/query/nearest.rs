use throng_math::{Aabb, Point3, Vector3};

use crate::Region;
use crate::mesh::{Location, NavMesh, Side};
use crate::plan::{self, Point};

/// How far [`NavMesh::nearest`] looks, in the agent's radii, unless its height is more. A point in the corner of a
/// room is about two from the navmesh.
const REACH_IN_RADII: f32 = 4.0;
/// A coordinate beyond this many metres counts as this, so that squared distances don't overflow.
const FARTHEST: f32 = 1e12;

impl NavMesh {
    /// The nearest place to a point, if there is one within the agent's height or four of its radii.
    pub fn nearest(&self, point: Point3<f32>) -> Option<Location> {
        self.nearest_within(point, self.usual_reach())
    }

    /// How far [`nearest`](Self::nearest) looks, in metres.
    #[inline]
    pub(crate) fn usual_reach(&self) -> f32 {
        self.settings.agent_height.max(REACH_IN_RADII * self.settings.agent_radius.max(self.grid.cell_size))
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

    /// The place at which a path to a point is complete: the [`nearest`](Self::nearest), unless that is further to the
    /// side than two of the agent's radii and two cells, as it is for a point inside a wall or beyond a ledge.
    #[inline]
    pub fn destination(&self, point: Point3<f32>) -> Option<Location> {
        let aside = |place: &Location| plan::distance(plan::flatten(place.position), plan::flatten(point));
        self.nearest(point).filter(|place| aside(place) <= self.eroded_width())
    }

    /// A location as it is if it is live, and otherwise the [`nearest`](Self::nearest) place to where it was.
    #[inline]
    pub fn refresh(&self, location: Location) -> Option<Location> {
        if self.contains(location.polygon) { Some(location) } else { self.nearest(location.position) }
    }

    #[inline]
    fn underfoot(&self, point: Point3<f32>, reach: f32) -> Option<Location> {
        let (flat, column) = (plan::flatten(point), Vector3::new(0.0, reach, 0.0));
        let column = Aabb::new(point - column, point + column);
        let mut nearest: Option<(f32, Location)> = None;
        for &face in self.base.index.at(flat) {
            if plan::overlaps(self.base.index.bounds_of(face), &column)
                && let Some(&polygon) =
                    self.faces[face as usize].polygons().iter().find(|&&piece| is_inside(self.sides_of(piece), flat))
            {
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
    pub(crate) fn nearest_among(
        &self,
        point: Point3<f32>,
        limit: f32,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Option<Location> {
        if self.polygon_count() == 0 || !point.coords.iter().all(|coordinate| coordinate.is_finite()) {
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
        let mut nearest: Option<Location> = None;
        let beats = |candidate: Point3<f32>, nearest: Option<Location>| match nearest {
            Some(nearest) => is_nearer(candidate.into(), nearest.position.into(), point.into()),
            None => (candidate - point).norm_squared() <= reach * reach,
        };
        for (bounds, faces) in self.base.index.tiles_in(Aabb::new(point, point).grown(reach)) {
            if !beats(closest_in_box(bounds, point), nearest) {
                continue;
            }
            for &face in faces {
                if !beats(closest_in_box(self.base.index.bounds_of(face), point), nearest) {
                    continue;
                }
                for &polygon in self.faces[face as usize].polygons().iter().filter(|&&polygon| is_wanted(polygon)) {
                    let location = self.locate(polygon, closest_in(self.sides_of(polygon), plan::flatten(point)));
                    if beats(location.position, nearest) {
                        nearest = Some(location);
                    }
                }
            }
        }
        nearest
    }
}

/// Whether `a` is nearer to a point than `b` is. The difference of the squared distances is taken as a product, since
/// the squares themselves round to the same number when the point is far away.
#[inline]
fn is_nearer<const N: usize>(a: [f32; N], b: [f32; N], point: [f32; N]) -> bool {
    (0..N).fold(0.0, |gain, axis| gain + (a[axis] - b[axis]) * ((point[axis] - a[axis]) + (point[axis] - b[axis])))
        > 0.0
}

/// Tests every side with no early way out, which beats a branch that can't be predicted.
#[inline]
pub(crate) fn is_inside(ring: &[Side], point: Point) -> bool {
    ring.iter().fold(true, |inside, side| inside & side.admits(point))
}

/// The point of a polygon that is nearest to another, in plan.
#[inline]
pub(crate) fn closest_in(ring: &[Side], point: Point) -> Point {
    if is_inside(ring, point) {
        return point;
    }
    // Not just the sides that it is behind: of two that are in line, rounding may put it behind the wrong one.
    let mut closest = ring[0].start;
    for side in ring {
        let candidate = plan::closest_on_segment(side.start, side.end, point);
        if is_nearer(candidate.into(), closest.into(), point.into()) {
            closest = candidate;
        }
    }
    closest
}

#[inline]
pub(crate) fn closest_in_box(bounds: &Aabb, point: Point3<f32>) -> Point3<f32> {
    [0, 1, 2].map(|axis| point[axis].max(bounds.min[axis]).min(bounds.max[axis])).into()
}
