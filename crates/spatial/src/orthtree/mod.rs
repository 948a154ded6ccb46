//! Quadtrees and octrees, which differ only in how many axes a cell is halved along.
//!
//! An item belongs to the leaf that holds its centre, and every cell knows the box around its contents. Queries look
//! only at those boxes. So an item that lies across a border sinks as deep as any other, and one outside the root is
//! still found.

mod cells;
mod search;
mod settings;

use throng_math::Aabb;

use self::cells::Cell;
pub use self::settings::{TreeError, TreeSettings};
use crate::wide_boxes::is_storable;

/// Halves its cells along X and Z, which suits things that are spread over the ground. Queries are exact in 3D.
pub type Quadtree = Orthtree<2>;

/// Halves its cells along X, Y and Z.
pub type Octree = Orthtree<3>;

/// Names an item of a [`Quadtree`] or an [`Octree`]. Once the item is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    slot: u32,
    generation: u32,
}

impl ItemId {
    /// A small number that no other item in the tree has, for keeping data in a list. It is reused after a removal.
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// Finds boxes that come, go and move one at a time. It is deep only where they are dense.
///
/// Use it as a [`Quadtree`] or an [`Octree`], and ask it through [`SpatialQuery`](crate::SpatialQuery).
#[derive(Clone, Debug)]
pub struct Orthtree<const AXES: usize> {
    settings: TreeSettings,
    /// The root, then families of siblings.
    cells: Vec<Cell>,
    /// The first cell of each family that is not in use.
    free_families: Vec<u32>,
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
}

/// An item, or room for one.
#[derive(Clone, Copy, Debug)]
struct Slot {
    bounds: Aabb,
    generation: u32,
    /// `None` if the slot is free.
    leaf: Option<u32>,
    /// The next item in that leaf.
    next: Option<u32>,
}

impl<const AXES: usize> Orthtree<AXES> {
    /// An empty tree whose root is `area`. Items may lie outside it, but many there make it slow.
    pub fn new(area: &Aabb, settings: TreeSettings) -> Result<Self, TreeError> {
        const { assert!(AXES == 2 || AXES == 3, "a tree halves two axes or three") };
        settings.check()?;
        check(area)?;
        let cells = vec![Cell::root(area)];
        Ok(Self { settings, cells, free_families: Vec::new(), slots: Vec::new(), free_slots: Vec::new() })
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An item's box, unless it has been removed.
    pub fn get(&self, id: ItemId) -> Option<Aabb> {
        let slot = self.slots.get(id.index())?;
        (slot.generation == id.generation && slot.leaf.is_some()).then_some(slot.bounds)
    }

    /// Adds an item.
    pub fn insert(&mut self, bounds: &Aabb) -> Result<ItemId, TreeError> {
        check(bounds)?;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Slot { bounds: *bounds, generation: 0, leaf: None, next: None });
            (self.slots.len() - 1) as u32
        });
        self.slots[slot as usize].bounds = *bounds;
        self.attach(slot);
        Ok(self.id(slot))
    }

    /// Gives an item another place or size.
    pub fn move_to(&mut self, id: ItemId, bounds: &Aabb) -> Result<(), TreeError> {
        self.get(id).ok_or(TreeError::NoSuchItem)?;
        check(bounds)?;
        let leaf = self.leaf_at(bounds.center());
        if self.slots[id.index()].leaf == Some(leaf) {
            self.slots[id.index()].bounds = *bounds;
            self.refit_from(leaf);
        } else {
            self.detach(id.slot);
            self.slots[id.index()].bounds = *bounds;
            self.attach(id.slot);
        }
        Ok(())
    }

    /// Takes an item out, and returns its box.
    pub fn remove(&mut self, id: ItemId) -> Result<Aabb, TreeError> {
        let bounds = self.get(id).ok_or(TreeError::NoSuchItem)?;
        self.detach(id.slot);
        self.slots[id.index()].generation = id.generation.wrapping_add(1);
        self.free_slots.push(id.slot);
        Ok(bounds)
    }

    fn id(&self, slot: u32) -> ItemId {
        ItemId { slot, generation: self.slots[slot as usize].generation }
    }
}

fn check(bounds: &Aabb) -> Result<(), TreeError> {
    if is_storable(bounds) { Ok(()) } else { Err(TreeError::Bounds) }
}
