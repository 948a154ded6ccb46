//! The room beside a straight walk on a navmesh.

use std::collections::BTreeSet;

use throng_math::Point3;

use crate::plan::{self, Point};
use crate::{Location, NavMesh};

/// How far a clear walk keeps from the navmesh's walls, or `limit` if that is less.
pub(super) fn clearance(navmesh: &NavMesh, from: Location, to: Point3<f32>, limit: f32) -> f32 {
    let line = [from.position(), to].map(plan::flatten);
    let mut waiting = vec![from.polygon()];
    navmesh.walk_through(from, to, |polygon| waiting.push(polygon));
    let mut seen: BTreeSet<_> = waiting.iter().copied().collect();
    let mut least = limit;
    while let Some(polygon) = waiting.pop() {
        for edge in navmesh.edges(polygon) {
            let gap = gap_between(line, [edge.start, edge.end].map(plan::flatten));
            match edge.neighbor {
                None => least = least.min(gap),
                Some(neighbor) if gap < least && seen.insert(neighbor) => waiting.push(neighbor),
                Some(_) => {}
            }
        }
    }
    least
}

/// The distance between two segments that don't cross.
fn gap_between(a: [Point; 2], b: [Point; 2]) -> f32 {
    let gap = |point, [start, end]: [Point; 2]| plan::distance(point, plan::closest_on_segment(start, end, point));
    gap(a[0], b).min(gap(a[1], b)).min(gap(b[0], a)).min(gap(b[1], a))
}
