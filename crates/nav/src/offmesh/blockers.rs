//! Which links an obstacle or a shut door stands in the way of.

use throng_math::{Aabb, Point3};
use throng_spatial::{Bvh, SpatialQuery};

use super::{Entry, LinkKind};
use crate::carve::Volume;
use crate::mesh::NavMesh;
use crate::plan;

impl NavMesh {
    /// Counts a solid volume in or out for each link that it blocks, as part of the next revision.
    pub(crate) fn count_blocker(&mut self, volume: &Volume, change: i32) {
        if self.links.entries.is_empty() {
            return;
        }
        let index = self.links.index.take().unwrap_or_else(|| index_of(&self.links.entries));
        let near = volume.reach.grown(self.anchor_reach());
        index.for_each_in_box(&footprint([near.min, near.max]), |place| {
            if self.blocks(volume, &self.links.entries[place]) {
                let revision = self.revision() + 1;
                let entry = &mut self.links.entries[place];
                entry.blockers += change;
                if entry.blockers == 0 {
                    entry.freed_at = revision;
                }
            }
        });
        self.links.index = Some(index);
    }

    /// Counts the volumes that block a link which has just been anchored.
    pub(super) fn count_blockers_of(&mut self, place: usize) {
        let blocks =
            |volume: &&Volume| self.blocks(volume, &self.links.entries[place]) && self.volumes.is_solid(volume);
        self.links.entries[place].blockers = self.volumes.by_id.values().filter(blocks).count() as i32;
    }

    /// Whether the agent would touch a volume on its way along a link.
    fn blocks(&self, volume: &Volume, Entry { link, anchors, .. }: &Entry) -> bool {
        let Some(ends) = anchors.map(|ends| ends.map(|end| end.position)) else { return false };
        if !plan::overlaps(&footprint(ends), &footprint([volume.reach.min, volume.reach.max])) {
            return false;
        }
        let (lower, upper) = (ends[0].y.min(ends[1].y), ends[0].y.max(ends[1].y));
        let peak = upper + link.rise;
        let bars = |ends: [Point3<f32>; 2], lowest: f32| {
            volume.is_in_the_way(ends.map(plan::flatten), [lowest, peak], self.tolerance)
        };
        match link.kind {
            LinkKind::Custom(_) => false,
            LinkKind::Jump => bars(ends, lower),
            // These go straight up, across and straight down, so what stands under a ledge is in the way of none.
            LinkKind::Drop | LinkKind::Vault | LinkKind::Ladder => {
                bars(ends, upper.max(peak - self.settings.agent_climb)) || ends.iter().any(|&end| bars([end; 2], end.y))
            }
        }
    }
}

fn index_of(entries: &[Entry]) -> Bvh {
    let boxes: Vec<_> = entries.iter().map(|entry| footprint([entry.link.start, entry.link.end])).collect();
    Bvh::new(&boxes).expect("the ends of links are finite")
}

/// The box round two points, seen from above.
fn footprint(points: [Point3<f32>; 2]) -> Aabb {
    Aabb::around(points.map(|point| Point3::new(point.x, 0.0, point.z)))
}
