//! A bounding volume hierarchy whose nodes have a child in each SIMD lane.

mod build;
mod descent;
mod split;

use throng_math::Aabb;
use throng_math::simd::{LANES, Level, dispatch};

use crate::SpatialQuery;
use crate::probe::Probe;
use crate::wide_boxes::{FURTHEST, Lanes, WideBoxes, is_storable};

/// Marks a child that is a leaf. The other bits are its index.
const LEAF: u32 = 1 << 31;

/// Why a [`Bvh`] or a [`TriangleMesh`](crate::TriangleMesh) refused its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BvhError {
    /// The box or triangle with this index cannot be stored.
    #[error("item {0} is an empty box, or has a coordinate that is NaN or beyond {FURTHEST:e} m")]
    Item(usize),
    /// There are more items than can be numbered.
    #[error("there are {0} items, but there must be fewer than {LEAF}")]
    TooMany(usize),
    /// A refit was given another number of items than the build.
    #[error("a refit was given {given} items, but the tree holds {built}; build a new one")]
    Count {
        /// How many the tree holds.
        built: usize,
        /// How many the refit was given.
        given: usize,
    },
}

/// Finds boxes of any size, among a fixed set that stands still or moves a little. Ask it through [`SpatialQuery`],
/// which names a box by its index.
#[derive(Clone, Debug)]
pub struct Bvh {
    level: Level,
    len: usize,
    /// The root comes first, and every node before its children.
    nodes: Vec<Node>,
    /// Their children are the caller's items.
    leaves: Vec<Node>,
}

/// Four cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct Node {
    boxes: WideBoxes,
    children: [u32; LANES],
    /// A bit for each lane in use.
    occupied: u8,
}

impl Node {
    const EMPTY: Self = Self { boxes: WideBoxes::EMPTY, children: [0; LANES], occupied: 0 };

    fn push(&mut self, child: u32, bounds: &Aabb) {
        let lane = self.occupied.trailing_ones() as usize;
        self.boxes.set(lane, bounds);
        self.children[lane] = child;
        self.occupied |= 1 << lane;
    }

    /// Each lane in use, and its child.
    fn entries(&self) -> impl Iterator<Item = (usize, u32)> + use<> {
        let children = self.children;
        Lanes(self.occupied).map(move |lane| (lane, children[lane]))
    }
}

impl Bvh {
    /// Builds the tree over some boxes, by the surface area heuristic.
    pub fn new(boxes: &[Aabb]) -> Result<Self, BvhError> {
        if boxes.len() >= LEAF as usize {
            return Err(BvhError::TooMany(boxes.len()));
        }
        check(boxes, is_storable)?;
        Ok(build::build(boxes))
    }

    /// The number of boxes.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no boxes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The box around them all.
    pub fn bounds(&self) -> Aabb {
        self.nodes[0].boxes.union()
    }

    /// Visits the box and the depth of every node and leaf below the root, each before its children, for drawing.
    pub fn for_each_cell(&self, mut visit: impl FnMut(&Aabb, usize)) {
        self.visit_cells_under(&self.nodes[0], 1, &mut visit);
    }

    fn visit_cells_under(&self, node: &Node, depth: usize, visit: &mut impl FnMut(&Aabb, usize)) {
        for (lane, child) in node.entries() {
            visit(&node.boxes.get(lane), depth);
            if child & LEAF == 0 {
                self.visit_cells_under(&self.nodes[child as usize], depth + 1, visit);
            }
        }
    }

    /// Moves every box, in linear time and without allocating. The tree keeps its shape: answers stay right, but come
    /// more slowly as old neighbours drift apart. After an error the tree is as it was.
    pub fn refit(&mut self, boxes: &[Aabb]) -> Result<(), BvhError> {
        check(boxes, is_storable)?;
        self.refit_with(boxes, |bounds| *bounds)
    }

    /// Refits to items that have been checked.
    pub(crate) fn refit_with<T>(&mut self, items: &[T], bounds: impl Fn(&T) -> Aabb) -> Result<(), BvhError> {
        if items.len() != self.len {
            return Err(BvhError::Count { built: self.len, given: items.len() });
        }
        for leaf in &mut self.leaves {
            for (lane, item) in leaf.entries() {
                leaf.boxes.set(lane, &bounds(&items[item as usize]));
            }
        }
        for index in (0..self.nodes.len()).rev() {
            for (lane, child) in self.nodes[index].entries() {
                let level_below = if child & LEAF == 0 { &self.nodes } else { &self.leaves };
                let bounds = level_below[(child & !LEAF) as usize].boxes.union();
                self.nodes[index].boxes.set(lane, &bounds);
            }
        }
        Ok(())
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    /// The items of each leaf.
    pub(crate) fn leaves(&self) -> impl Iterator<Item = &[u32]> {
        self.leaves.iter().map(|leaf| &leaf.children[..leaf.occupied.count_ones() as usize])
    }

    /// The same tree, searched with other instructions, so that a test can show that they agree.
    #[doc(hidden)]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }
}

impl SpatialQuery for Bvh {
    type Id = usize;

    fn search(&self, probe: &impl Probe, limit: f32, mut visit: impl FnMut(usize, &Aabb, f32) -> f32) {
        dispatch!(self.level, simd => self.descend_to_items(simd, probe, limit, &mut visit));
    }

    fn for_each(&self, mut visit: impl FnMut(usize, &Aabb)) {
        for leaf in &self.leaves {
            leaf.entries().for_each(|(lane, item)| visit(item as usize, &leaf.boxes.get(lane)));
        }
    }
}

/// Refuses the first item that is not valid.
pub(crate) fn check<T>(items: &[T], is_valid: impl Fn(&T) -> bool) -> Result<(), BvhError> {
    items.iter().position(|item| !is_valid(item)).map_or(Ok(()), |index| Err(BvhError::Item(index)))
}
