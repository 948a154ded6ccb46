//! The way out from under a volume: the nearest free ground that is in sight over the base mesh.

use throng_math::Point3;

use super::nearest::closest_in;
use crate::mesh::{Location, NavMesh, Side, WALL};
use crate::plan::{self, Point, Vector};

/// The most faces that a way out may cross.
const MOST_FACES: u32 = 256;

impl NavMesh {
    /// The nearest place to which one could walk straight from a point if there were no obstacles or doors. So, unlike
    /// the [`nearest`](Self::nearest) place, it is never behind a wall of the level or on another floor.
    ///
    /// `None` if the level has no ground within the agent's climb of the point, or all that is in sight is taken.
    pub fn way_out_from(&self, point: Point3<f32>) -> Option<Location> {
        let reach = self.settings.agent_climb.max(self.grid.cell_size);
        let (face, start) = point.iter().all(|along| along.is_finite()).then(|| self.base.nearest(point, reach))??;
        let sides = self.base.sides_of(face);
        // From a side itself, the opening would be a half turn wide or none at all.
        let inward: Vector = sides.iter().map(|side| side.start - start).sum();
        let eye = start + (inward / sides.len() as f32).cap_magnitude(4.0 * self.tolerance);

        let mut outlook = Outlook { navmesh: self, eye, nearest: None, distance: f32::INFINITY };
        for &polygon in self.faces[face as usize].polygons() {
            let at = closest_in(self.sides_of(polygon), start);
            if at == start {
                return Some(self.locate(polygon, at));
            }
            outlook.offer(polygon, at);
        }
        sides.iter().for_each(|side| outlook.look_through(side, [side.start, side.end], 1));
        outlook.nearest.map(|(polygon, at)| self.locate(polygon, at))
    }
}

/// The nearest free ground that has been seen from a point.
struct Outlook<'a> {
    navmesh: &'a NavMesh,
    eye: Point,
    nearest: Option<(u32, Point)>,
    distance: f32,
}

impl Outlook<'_> {
    /// Looks into the face behind a side, of which the part `window` is in sight, and on from there.
    fn look_through(&mut self, side: &Side, window: [Point; 2], depth: u32) {
        let leads_away = plan::cross(window[0] - self.eye, window[1] - self.eye) > 0.0;
        let is_near = plan::distance(self.closest_on(window), self.eye) < self.distance;
        if side.neighbor == WALL || !leads_away || !is_near || depth > MOST_FACES {
            return;
        }
        let navmesh = self.navmesh;
        for &polygon in navmesh.faces[side.neighbor as usize].polygons() {
            for edge in navmesh.sides_of(polygon) {
                if let Some(seen) = self.part_in_sight(edge, window) {
                    self.offer(polygon, closest_in(navmesh.sides_of(polygon), self.closest_on(seen)));
                }
            }
        }
        for next in navmesh.base.sides_of(side.neighbor) {
            if let Some(seen) = self.part_in_sight(next, window) {
                self.look_through(next, seen, depth + 1);
            }
        }
    }

    /// The part of a side that is between the lines from the eye through a window's ends.
    fn part_in_sight(&self, side: &Side, window: [Point; 2]) -> Option<[Point; 2]> {
        let bounds = [window[0] - self.eye, self.eye - window[1]];
        bounds.into_iter().try_fold([side.start, side.end], |[start, end], bound| {
            let [a, b] = [start, end].map(|point| plan::cross(bound, point - self.eye));
            let cut = || plan::along(start, end, a / (a - b));
            match (a >= 0.0, b >= 0.0) {
                (true, true) => Some([start, end]),
                (true, false) => Some([start, cut()]),
                (false, true) => Some([cut(), end]),
                (false, false) => None,
            }
        })
    }

    fn closest_on(&self, [start, end]: [Point; 2]) -> Point {
        plan::closest_on_segment(start, end, self.eye)
    }

    fn offer(&mut self, polygon: u32, at: Point) {
        let distance = plan::distance(at, self.eye);
        if distance < self.distance {
            (self.nearest, self.distance) = (Some((polygon, at)), distance);
        }
    }
}
