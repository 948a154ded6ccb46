//! A grid from a level, by standing the agent's box in each cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use throng_math::{Aabb, Point3, Ray, Vector3, scalar};
use throng_spatial::{SpatialQuery, TriangleMesh};

use super::moves::{DIAGONALS, STRAIGHTS};
use super::{Cell, Grid, GridError};
use crate::graph::Graph;
use crate::{BakeError, BakeSettings, plan};

/// The share by which the box is shrunk, so that it may touch a wall.
const SLACK: f32 = 1e-3;
/// Floors are visited in order of height, rounded to this many a metre.
const LEVELS_PER_METRE: f32 = 100.0;

type Triangle = [Point3<f32>; 3];

impl Grid {
    /// The cells of a level that an agent can walk to from `seed`, a point on or just over a floor.
    ///
    /// A cell is open if there is ground under its centre and the corners of the agent's box, and nothing in the box
    /// above the agent's climb. The box is at least a cell wide, so no wall slips between cells. The cell size is that
    /// of the settings if they have one, and otherwise the agent's radius or a sixth of its height, whichever is more.
    ///
    /// A cell has one floor: where floors lie over one another the lower is kept, and the upper ends short of it.
    pub fn from_level(triangles: &[Triangle], seed: Point3<f32>, settings: &BakeSettings) -> Result<Self, GridError> {
        settings.check()?;
        let is_finite = |corners: &Triangle| corners.iter().flat_map(|corner| corner.iter()).all(|x| x.is_finite());
        if let Some(triangle) = triangles.iter().position(|corners| !is_finite(corners)) {
            return Err(BakeError::NotFinite { triangle }.into());
        }
        let bounds = Aabb::around(triangles.as_flattened().iter().copied());
        let mesh = TriangleMesh::new(triangles).ok().filter(|_| !bounds.is_empty());
        let mesh = mesh.ok_or(BakeError::NoFloor { triangles: triangles.len() })?;

        let cell_size = settings.cell_size.unwrap_or(settings.agent_radius.max(settings.agent_height / 6.0));
        let [width, height] = [0, 2].map(|axis| ((bounds.size()[axis] / cell_size).ceil() as usize).max(1));
        let origin = Point3::new(bounds.min.x + cell_size * 0.5, 0.0, bounds.min.z + cell_size * 0.5);
        let mut grid = Self::from_fn(width, height, |_| false)?.with_placement(origin, cell_size)?;
        grid.floors = vec![0.0; grid.node_count()];

        let half_width = settings.agent_radius.max(cell_size * 0.5) * (1.0 - SLACK);
        grid.spread(&Body { triangles, mesh, settings, half_width }, seed)?;
        Ok(grid)
    }

    /// Opens cell after cell from the seed, the lowest first.
    fn spread(&mut self, body: &Body<'_>, seed: Point3<f32>) -> Result<(), GridError> {
        let step = body.settings.agent_climb.max(self.cell_size() * scalar::tan(body.settings.max_slope));
        let first = self.cell_at(seed);
        let floor = self.slot(first).and_then(|_| body.stand(self.center(first), seed.y, step));
        let entry = |cell, floor: f32| Reverse(((floor * LEVELS_PER_METRE) as i64, cell, floor.to_bits()));
        let mut frontier = BinaryHeap::from([entry(first, floor.ok_or(GridError::SeedBlocked)?)]);

        while let Some(Reverse((_, cell, bits))) = frontier.pop() {
            let floor = f32::from_bits(bits);
            let is_cliff = |next: Cell| self.is_open(next) && (self.center(next).y - floor).abs() > step;
            let is_free = !self.is_open(cell) && !STRAIGHTS.into_iter().any(|way| is_cliff(cell.offset(way)));
            let Some(index) = self.slot(cell).filter(|_| is_free) else { continue };
            self.set_bit(index, true);
            self.floors[index] = floor;
            for next in STRAIGHTS.map(|way| cell.offset(way)) {
                if self.slot(next).is_some() && !self.is_open(next) {
                    frontier.extend(body.stand(self.center(next), floor, step).map(|floor| entry(next, floor)));
                }
            }
        }
        Ok(())
    }
}

/// The agent's box, in a level.
struct Body<'a> {
    triangles: &'a [Triangle],
    mesh: TriangleMesh,
    settings: &'a BakeSettings,
    half_width: f32,
}

impl Body<'_> {
    /// The floor within `step` of a height that the box can stand on at a place, if there is one.
    fn stand(&self, place: Point3<f32>, height: f32, step: f32) -> Option<f32> {
        let (foot, normal) = self.ground(plan::lift(plan::flatten(place), height), step)?;
        // A slope rises under the box, and is not in its way.
        let rise = self.half_width * (normal.x.abs() + normal.z.abs()) / normal.y;
        let knee = (self.settings.agent_climb + rise).max(self.settings.agent_height * SLACK);
        let corner = |[x, z]: [i32; 2]| foot + Vector3::new(x as f32, 0.0, z as f32) * self.half_width;
        let is_held = DIAGONALS.into_iter().all(|way| self.ground(corner(way), knee).is_some());

        let top = (self.settings.agent_height * (1.0 - SLACK)).max(knee);
        let body = Aabb::new(corner([-1, -1]) + Vector3::y() * knee, corner([1, 1]) + Vector3::y() * top);
        (is_held && self.is_clear(&body)).then_some(foot.y)
    }

    /// The highest surface within `reach` above or below a point, and its normal, if it can be stood on.
    fn ground(&self, point: Point3<f32>, reach: f32) -> Option<(Point3<f32>, Vector3<f32>)> {
        let reach = reach + self.settings.agent_height * SLACK;
        let ray = Ray::new(point + Vector3::y() * reach, -Vector3::y());
        let hit = self.mesh.cast_ray(&ray, 2.0 * reach)?;
        // A floor and the underside of what rests on it may coincide, so the winding says nothing.
        let normal = hit.normal.abs();
        let is_gentle = normal.y >= scalar::cos(self.settings.max_slope) * (1.0 - SLACK);
        is_gentle.then(|| (ray.at(hit.t), normal))
    }

    fn is_clear(&self, body: &Aabb) -> bool {
        let mut is_clear = true;
        self.mesh.bvh().for_each_in_box(body, |index| is_clear = is_clear && are_apart(body, &self.triangles[index]));
        is_clear
    }
}

/// Whether some axis separates a box from a triangle whose own box meets it.
fn are_apart(body: &Aabb, triangle: &Triangle) -> bool {
    let ([a, b, c], half) = (triangle.map(|corner| corner - body.center()), body.size() * 0.5);
    let crossed = |edge: Vector3<f32>| [Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| edge.cross(&axis));
    [b - a, c - b, a - c].into_iter().flat_map(crossed).chain([(b - a).cross(&(c - a))]).any(|axis| {
        let (along, reach) = (Vector3::new(a.dot(&axis), b.dot(&axis), c.dot(&axis)), half.dot(&axis.abs()));
        along.min() > reach || along.max() < -reach
    })
}
