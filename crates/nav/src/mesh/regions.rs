//! The connected parts of a navmesh, which tell whether a goal can be reached before any search begins.

use std::ops::Range;

use throng_math::Rng;

use super::{Location, NavMesh, Polygon, Side, WALL};
use crate::plan;

/// A part of a navmesh within which every place can be reached from every other, and from which no other can.
///
/// Roofs and table tops are regions of their own, and so is the floor inside a pillar that stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(u32);

#[derive(Clone)]
pub(crate) struct Regions {
    pub of_polygon: Vec<Region>,
    /// The polygons, region by region, each with the area of its region up to and including it.
    members: Vec<(u32, f64)>,
    /// Each region's part of the members.
    parts: Vec<Range<usize>>,
    largest: Region,
}

impl Regions {
    pub(super) fn new(polygons: &[Polygon], sides: &[Side]) -> Self {
        const UNSEEN: Region = Region(u32::MAX);
        let mut of_polygon = vec![UNSEEN; polygons.len()];
        let (mut members, mut parts) = (Vec::with_capacity(polygons.len()), Vec::new());
        let (mut largest, mut largest_area) = (Region(0), 0.0);
        let mut pending = Vec::new();
        for seed in 0..polygons.len() {
            if of_polygon[seed] != UNSEEN {
                continue;
            }
            let (region, first, mut area) = (Region(parts.len() as u32), members.len(), 0.0);
            of_polygon[seed] = region;
            pending.push(seed as u32);
            while let Some(polygon) = pending.pop() {
                let ring = polygons[polygon as usize].sides_in(sides);
                area += f64::from(fan_areas(ring).sum::<f32>());
                members.push((polygon, area));
                for side in ring.iter().filter(|side| side.neighbor != WALL) {
                    if std::mem::replace(&mut of_polygon[side.neighbor as usize], region) == UNSEEN {
                        pending.push(side.neighbor);
                    }
                }
            }
            parts.push(first..members.len());
            if area > largest_area {
                (largest, largest_area) = (region, area);
            }
        }
        Self { of_polygon, members, parts, largest }
    }

    fn members(&self, region: Region) -> &[(u32, f64)] {
        self.parts.get(region.0 as usize).map_or(&[], |part| &self.members[part.clone()])
    }
}

/// The areas of the triangles between a polygon's first corner and each of its sides.
fn fan_areas(ring: &[Side]) -> impl Iterator<Item = f32> {
    ring.iter().map(|side| plan::side(side.start, side.end, ring[0].start).max(0.0) / 2.0)
}

impl NavMesh {
    /// The region that a location is in, or `None` if it is stale.
    #[inline]
    pub fn region(&self, location: Location) -> Option<Region> {
        self.contains(location.polygon).then(|| self.regions.of_polygon[location.polygon.index as usize])
    }

    /// Every region.
    pub fn regions(&self) -> impl Iterator<Item = Region> + use<> {
        (0..self.regions.parts.len() as u32).map(Region)
    }

    /// The region with the most area.
    pub fn largest_region(&self) -> Region {
        self.regions.largest
    }

    /// A region's area in square metres, seen from above. Zero for one that this navmesh lacks.
    pub fn region_area(&self, region: Region) -> f32 {
        self.regions.members(region).last().map_or(0.0, |&(_, area)| area as f32)
    }

    /// A place in a region, each square metre as likely as any other. `None` for a region that this navmesh lacks.
    pub fn random_point(&self, region: Region, rng: &mut Rng) -> Option<Location> {
        let members = self.regions.members(region);
        let drawn = members.last()?.1 * f64::from(rng.unit());
        let (polygon, _) = members[members.partition_point(|&(_, area)| area < drawn)];

        let ring = self.sides_of(polygon);
        let mut remaining = fan_areas(ring).sum::<f32>() * rng.unit();
        let triangle = fan_areas(ring).position(|area| {
            remaining -= area;
            remaining < 0.0
        });
        let side = ring[triangle.unwrap_or(1)];
        let on_side = plan::along(side.start, side.end, rng.unit());
        Some(self.locate(polygon, plan::along(ring[0].start, on_side, rng.unit().sqrt())))
    }
}
