//! Keeps the cells true as items come and go: their counts, their boxes, and when they split and join.

use std::iter::successors;
use std::ops::Range;

use throng_math::{Aabb, Point3, Vector3};

use super::Orthtree;

pub(super) const ROOT: u32 = 0;

/// The axes that are halved. A quadtree takes the first two.
const HALVED_AXES: [usize; 3] = [0, 2, 1];

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// The box around every item in it or under it.
    pub(super) contents: Aabb,
    /// How many those are.
    pub(super) count: u32,
    /// Its first child; `None` for a leaf.
    family: Option<u32>,
    /// Only a leaf has items.
    first_item: Option<u32>,
    parent: Option<u32>,
    depth: u32,
    center: Point3<f32>,
    half_size: Vector3<f32>,
}

impl Cell {
    pub(super) fn root(area: &Aabb) -> Self {
        Self::empty(area.center(), area.size() * 0.5)
    }

    fn empty(center: Point3<f32>, half_size: Vector3<f32>) -> Self {
        let contents = Aabb::EMPTY;
        Self { contents, count: 0, family: None, first_item: None, parent: None, depth: 0, center, half_size }
    }

    fn count_in(&mut self, bounds: &Aabb) {
        self.contents = self.contents.union(bounds);
        self.count += 1;
    }
}

impl<const AXES: usize> Orthtree<AXES> {
    const FAMILY_SIZE: u32 = 1 << AXES;

    /// How many times the root has been halved to make the smallest cell.
    pub fn depth(&self) -> u32 {
        self.depth_under(ROOT)
    }

    fn depth_under(&self, cell: u32) -> u32 {
        self.children(cell).map(|child| 1 + self.depth_under(child)).max().unwrap_or(0)
    }

    /// Visits the region and the depth of every cell, each before its children, for drawing the tree.
    pub fn for_each_cell(&self, mut visit: impl FnMut(&Aabb, usize)) {
        self.visit_cells_from(ROOT, &mut visit);
    }

    fn visit_cells_from(&self, cell: u32, visit: &mut impl FnMut(&Aabb, usize)) {
        let Cell { center, half_size, depth, .. } = *self.cell(cell);
        visit(&Aabb::new(center - half_size, center + half_size), depth as usize);
        self.children(cell).for_each(|child| self.visit_cells_from(child, visit));
    }

    pub(super) fn cell(&self, cell: u32) -> &Cell {
        &self.cells[cell as usize]
    }

    fn cell_mut(&mut self, cell: u32) -> &mut Cell {
        &mut self.cells[cell as usize]
    }

    pub(super) fn children(&self, cell: u32) -> Range<u32> {
        self.cell(cell).family.map_or(0..0, |first| first..first + Self::FAMILY_SIZE)
    }

    pub(super) fn items(&self, cell: u32) -> impl Iterator<Item = u32> {
        successors(self.cell(cell).first_item, |&slot| self.slots[slot as usize].next)
    }

    /// Bit `n` of a child's place in its family says whether it is the upper half along the `n`th halved axis.
    fn child_at(&self, cell: u32, point: Point3<f32>) -> Option<u32> {
        let Cell { family, center, .. } = self.cell(cell);
        let half = |bit: usize| u32::from(point[HALVED_AXES[bit]] >= center[HALVED_AXES[bit]]) << bit;
        family.map(|first| first + (0..AXES).map(half).sum::<u32>())
    }

    pub(super) fn leaf_at(&self, point: Point3<f32>) -> u32 {
        successors(Some(ROOT), |&cell| self.child_at(cell, point)).last().unwrap_or(ROOT)
    }

    /// Puts an item in the leaf that holds its centre.
    pub(super) fn attach(&mut self, slot: u32) {
        let leaf = self.sink(slot, ROOT);
        self.split_if_full(leaf);
    }

    /// Counts an item into a cell and each one under it on the way to its leaf, which is returned.
    fn sink(&mut self, slot: u32, mut cell: u32) -> u32 {
        let bounds = self.slots[slot as usize].bounds;
        self.cell_mut(cell).count_in(&bounds);
        while let Some(child) = self.child_at(cell, bounds.center()) {
            self.cell_mut(child).count_in(&bounds);
            cell = child;
        }
        self.link(slot, cell);
        cell
    }

    fn link(&mut self, slot: u32, leaf: u32) {
        let next = self.cell_mut(leaf).first_item.replace(slot);
        let slot = &mut self.slots[slot as usize];
        (slot.leaf, slot.next) = (Some(leaf), next);
    }

    fn pop_item(&mut self, leaf: u32) -> Option<u32> {
        let slot = self.cell(leaf).first_item?;
        self.cell_mut(leaf).first_item = self.slots[slot as usize].next;
        Some(slot)
    }

    fn split_if_full(&mut self, leaf: u32) {
        if self.cell(leaf).count <= self.settings.leaf_size || self.cell(leaf).depth >= self.settings.max_depth {
            return;
        }
        self.add_family(leaf);
        self.cell_mut(leaf).count = 0;
        while let Some(slot) = self.pop_item(leaf) {
            self.sink(slot, leaf);
        }
        self.children(leaf).for_each(|child| self.split_if_full(child));
    }

    fn add_family(&mut self, parent: u32) {
        let whole = *self.cell(parent);
        let first = self.free_families.pop().unwrap_or_else(|| {
            let first = self.cells.len();
            self.cells.resize(first + Self::FAMILY_SIZE as usize, whole);
            first as u32
        });
        for place in 0..Self::FAMILY_SIZE {
            let mut child = Cell::empty(whole.center, whole.half_size);
            (child.parent, child.depth) = (Some(parent), whole.depth + 1);
            for (bit, &axis) in HALVED_AXES[..AXES].iter().enumerate() {
                child.half_size[axis] *= 0.5;
                child.center[axis] += child.half_size[axis] * if place >> bit & 1 == 1 { 1.0 } else { -1.0 };
            }
            *self.cell_mut(first + place) = child;
        }
        self.cell_mut(parent).family = Some(first);
    }

    /// Takes an item out of its leaf, and joins the cells that are left with few.
    pub(super) fn detach(&mut self, slot: u32) {
        let Some(mut leaf) = self.slots[slot as usize].leaf.take() else { return };
        let next = self.slots[slot as usize].next;
        let previous = self.items(leaf).take_while(|&other| other != slot).last();
        match previous {
            Some(previous) => self.slots[previous as usize].next = next,
            None => self.cell_mut(leaf).first_item = next,
        }
        let mut above = Some(leaf);
        while let Some(cell) = above {
            self.cell_mut(cell).count -= 1;
            if self.cell(cell).count <= self.settings.leaf_size / 2 {
                self.gather(cell, cell);
                leaf = cell;
            }
            above = self.cell(cell).parent;
        }
        self.refit_from(leaf);
    }

    /// Frees the cells under `cell`, and gives their items to `leaf`.
    fn gather(&mut self, cell: u32, leaf: u32) {
        for child in self.children(cell) {
            while let Some(slot) = self.pop_item(child) {
                self.link(slot, leaf);
            }
            self.gather(child, leaf);
        }
        let family = self.cell_mut(cell).family.take();
        self.free_families.extend(family);
    }

    /// Makes the boxes tight again, from a leaf up to the first that is unchanged.
    pub(super) fn refit_from(&mut self, leaf: u32) {
        let mut above = Some(leaf);
        while let Some(cell) = above {
            let items = self.items(cell).map(|slot| &self.slots[slot as usize].bounds);
            let children = self.children(cell).map(|child| &self.cell(child).contents);
            let contents = items.chain(children).fold(Aabb::EMPTY, |all, bounds| all.union(bounds));
            if std::mem::replace(&mut self.cell_mut(cell).contents, contents) == contents {
                return;
            }
            above = self.cell(cell).parent;
        }
    }
}
