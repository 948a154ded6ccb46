//! Where moves may start and end: from points along the navmesh's boundary, straight out to the floors beyond.

use throng_math::Aabb;
use throng_spatial::{Bvh, SpatialQuery};

use super::body::Body;
use crate::mesh::{Side, WALL};
use crate::plan::{self, Point, Vector};
use crate::{Location, NavMesh};

/// Probes for each link that a long ledge gets, so that a place where only some moves are clear is not missed.
const PROBES_PER_SPACING: f32 = 3.0;

/// A point just inside the boundary, and the unit vector straight out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub start: Location,
    outward: Vector,
}

pub(super) fn along_boundary(navmesh: &NavMesh, body: &Body) -> Vec<Probe> {
    let mut probes = Vec::new();
    for polygon in navmesh.polygons() {
        for wall in navmesh.sides_of(polygon.index).iter().filter(|side| side.neighbor == WALL) {
            let (length, along) = (plan::distance(wall.start, wall.end), wall.direction.normalize());
            let outward = Vector::new(-along.y, along.x);
            let count = if length < body.inset { 0 } else { 1 + (length * PROBES_PER_SPACING / body.spacing) as u32 };
            probes.extend((0..count).map(|index| {
                let brink = plan::along(wall.start, wall.end, (index as f32 + 0.5) / count as f32);
                let start =
                    navmesh.slide(navmesh.locate(polygon.index, brink), plan::lift(brink - outward * body.inset, 0.0));
                Probe { start, outward }
            }));
        }
    }
    probes
}

/// A navmesh's polygons, on all its floors, by where they are.
pub(super) struct Floors<'a> {
    navmesh: &'a NavMesh,
    polygons: Vec<u32>,
    bvh: Bvh,
}

impl<'a> Floors<'a> {
    pub(super) fn new(navmesh: &'a NavMesh) -> Self {
        let polygons: Vec<u32> = navmesh.polygons().map(|polygon| polygon.index).collect();
        let bounds = |&polygon: &u32| {
            let outline = navmesh.sides_of(polygon).iter().map(|side| side.start);
            let (low, high) = navmesh.polygons[polygon as usize].ground.range(outline.clone());
            Aabb::around(outline.flat_map(|corner| [plan::lift(corner, low), plan::lift(corner, high)]))
        };
        let bvh = Bvh::new(&polygons.iter().map(bounds).collect::<Vec<_>>()).expect("a navmesh is finite");
        Self { navmesh, polygons, bvh }
    }

    /// The nearest place on each floor that is in reach of a probe and not above it. A higher floor has probes too.
    pub(super) fn landings(&self, body: &Body, &Probe { start, outward }: &Probe) -> Vec<Location> {
        let (origin, height) = (plan::flatten(start.position), start.position.y);
        let heights = height - body.deepest()..=height + body.step / 2.0;
        let reach = Aabb::around([
            plan::lift(origin, *heights.start()),
            plan::lift(origin + outward * body.reach, *heights.end()),
        ]);
        // Any nearer, and the body would not be clear of the ledge that it leaves.
        let nearest = 2.0 * (body.radius + body.inset);

        let mut met = Vec::new();
        self.bvh.for_each_in_box(&reach, |index| {
            let polygon = self.polygons[index];
            let (enters, leaves) = stretch_inside(self.navmesh.sides_of(polygon), origin, outward);
            let distance = nearest.max(enters + body.inset.min((leaves - enters) / 2.0));
            if distance <= leaves.min(body.reach) {
                met.push((distance, self.navmesh.locate(polygon, origin + outward * distance)));
            }
        });
        met.retain(|(_, landing)| heights.contains(&landing.position.y));
        met.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut landings: Vec<Location> = Vec::new();
        for (_, landing) in met {
            if !landings.iter().any(|&nearer| self.navmesh.is_plain_walk(nearer, landing.position)) {
                landings.push(landing);
            }
        }
        landings
    }
}

/// How far along a ray it enters a convex polygon, and how far along it leaves. If it misses, the first is the greater.
fn stretch_inside(ring: &[Side], origin: Point, heading: Vector) -> (f32, f32) {
    ring.iter().fold((0.0, f32::INFINITY), |(enters, leaves), side| {
        let (depth, rate) = (plan::cross(side.direction, origin - side.start), plan::cross(side.direction, heading));
        if rate > 0.0 {
            (f32::max(enters, -depth / rate), leaves)
        } else if rate < 0.0 {
            (enters, leaves.min(-depth / rate))
        } else {
            (enters, if depth < 0.0 { -1.0 } else { leaves })
        }
    })
}
