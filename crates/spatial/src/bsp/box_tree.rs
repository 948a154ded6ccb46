//! Boxes within boxes, laid out depth first so that a search needs no stack.

use std::ops::Range;

use throng_math::Aabb;

/// Any number of trees, each a range of one list.
#[derive(Clone, Debug, Default)]
pub(super) struct BoxTrees {
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Aabb,
    /// How many entries are under this one; none for a leaf.
    descendants: u32,
    /// What a leaf stands for.
    item: u32,
}

impl BoxTrees {
    /// Adds the tree of some numbered boxes.
    pub(super) fn add(&mut self, items: &mut [(usize, Aabb)]) -> Range<usize> {
        let start = self.entries.len();
        if let Some(&(first, _)) = items.first() {
            let bounds = items.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(bounds));
            self.entries.push(Entry { bounds, descendants: 2 * (items.len() as u32 - 1), item: first as u32 });
        }
        if items.len() > 1 {
            let axis = Aabb::around(items.iter().map(|(_, bounds)| bounds.center())).size().imax();
            items.sort_by(|(_, a), (_, b)| a.center()[axis].total_cmp(&b.center()[axis]));
            let (low, high) = items.split_at_mut(items.len() / 2);
            self.add(low);
            self.add(high);
        }
        start..self.entries.len()
    }

    /// The range of everything, which is a tree if only one was added.
    pub(super) fn all(&self) -> Range<usize> {
        0..self.entries.len()
    }

    /// The items of a tree whose boxes pass a test. The test must pass every box around one that passes.
    pub(super) fn search(
        &self,
        tree: Range<usize>,
        passes: impl Fn(&Aabb) -> bool,
    ) -> impl Iterator<Item = (usize, Aabb)> {
        let mut rest = &self.entries[tree];
        std::iter::from_fn(move || {
            loop {
                let entry = rest.split_off_first()?;
                if !passes(&entry.bounds) {
                    rest = &rest[entry.descendants as usize..];
                } else if entry.descendants == 0 {
                    return Some((entry.item as usize, entry.bounds));
                }
            }
        })
    }
}
