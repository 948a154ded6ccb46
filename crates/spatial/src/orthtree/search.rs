//! Walks the cells depth first, taking the child with the lowest key first.

use throng_math::Aabb;

use super::cells::ROOT;
use super::{ItemId, Orthtree};
use crate::SpatialQuery;
use crate::probe::Probe;

const MOST_CHILDREN: usize = 8;

impl<const AXES: usize> SpatialQuery for Orthtree<AXES> {
    type Id = ItemId;

    fn search(&self, probe: &impl Probe, limit: f32, mut visit: impl FnMut(ItemId, &Aabb, f32) -> f32) {
        self.search_cell(ROOT, probe, limit, &mut visit);
    }

    fn for_each(&self, mut visit: impl FnMut(ItemId, &Aabb)) {
        for (slot, index) in self.slots.iter().zip(0..).filter(|(slot, _)| slot.leaf.is_some()) {
            visit(self.id(index), &slot.bounds);
        }
    }
}

impl<const AXES: usize> Orthtree<AXES> {
    /// Returns the limit as the visits have left it.
    fn search_cell(
        &self,
        cell: u32,
        probe: &impl Probe,
        mut limit: f32,
        visit: &mut impl FnMut(ItemId, &Aabb, f32) -> f32,
    ) -> f32 {
        for slot in self.items(cell) {
            let bounds = &self.slots[slot as usize].bounds;
            if let Some(key) = probe.key(bounds, limit) {
                limit = visit(self.id(slot), bounds, key);
            }
        }
        let (mut branches, mut len) = ([(0.0, ROOT); MOST_CHILDREN], 0);
        for child in self.children(cell).filter(|&child| self.cell(child).count > 0) {
            if let Some(key) = probe.key(&self.cell(child).contents, limit) {
                branches[len] = (key, child);
                len += 1;
            }
        }
        branches[..len].sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for &(key, child) in &branches[..len] {
            if key <= limit {
                limit = self.search_cell(child, probe, limit, visit);
            }
        }
        limit
    }
}
