//! Which polygons each region has, and how much ground.

use std::ops::Range;

use throng_math::Rng;

use super::Region;
use crate::mesh::{Location, NavMesh, Side};
use crate::plan;

/// Its order is that of [`NavMesh::polygons`], and so owes nothing to the mesh's history.
#[derive(Clone)]
pub(super) struct Census {
    /// In the order of their first polygons.
    pub regions: Vec<Region>,
    pub largest: Region,
    /// The polygons, region by region, each with the area of its region up to and including it.
    members: Vec<(u32, f64)>,
    /// Each region's part of the members, sorted by region.
    parts: Vec<(Region, Range<usize>)>,
}

impl Census {
    pub(super) fn of(navmesh: &NavMesh) -> Self {
        let entry = |(polygon, place): (u32, usize)| (navmesh.regions.of_polygon[polygon as usize], place, polygon);
        let mut entries: Vec<_> = navmesh.polygons().map(|id| id.index).zip(0..).map(entry).collect();
        entries.sort_unstable();

        let (mut members, mut parts, mut firsts) = (Vec::with_capacity(entries.len()), Vec::new(), Vec::new());
        for part in entries.chunk_by(|a, b| a.0 == b.0) {
            let ((region, place, _), first, mut area) = (part[0], members.len(), 0.0);
            for &(_, _, polygon) in part {
                area += f64::from(fan_areas(navmesh.sides_of(polygon)).sum::<f32>());
                members.push((polygon, area));
            }
            parts.push((region, first..members.len()));
            firsts.push((place, region, area));
        }
        firsts.sort_unstable_by_key(|&(place, ..)| place);
        let largest = firsts.iter().rev().max_by(|a, b| a.2.total_cmp(&b.2)).map_or(Region::NONE, |first| first.1);
        Self { regions: firsts.into_iter().map(|(_, region, _)| region).collect(), largest, members, parts }
    }

    fn members(&self, region: Region) -> &[(u32, f64)] {
        let part = self.parts.binary_search_by_key(&region, |part| part.0);
        part.map_or(&[], |part| &self.members[self.parts[part].1.clone()])
    }

    /// In square metres, seen from above.
    pub(super) fn area(&self, region: Region) -> f64 {
        self.members(region).last().map_or(0.0, |&(_, area)| area)
    }

    pub(super) fn random_point(&self, navmesh: &NavMesh, region: Region, rng: &mut Rng) -> Option<Location> {
        let members = self.members(region);
        let drawn = members.last()?.1 * f64::from(rng.unit());
        let (polygon, _) = members[members.partition_point(|&(_, area)| area < drawn)];

        let ring = navmesh.sides_of(polygon);
        let mut remaining = fan_areas(ring).sum::<f32>() * rng.unit();
        let triangle = fan_areas(ring).position(|area| {
            remaining -= area;
            remaining < 0.0
        });
        let side = ring[triangle.unwrap_or(1)];
        let on_side = plan::along(side.start, side.end, rng.unit());
        Some(navmesh.locate(polygon, plan::along(ring[0].start, on_side, rng.unit().sqrt())))
    }
}

/// The areas of the triangles between a polygon's first corner and each of its sides.
fn fan_areas(ring: &[Side]) -> impl Iterator<Item = f32> {
    ring.iter().map(|side| plan::side(side.start, side.end, ring[0].start).max(0.0) / 2.0)
}
