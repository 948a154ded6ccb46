//! Builds the tree from the top. A node's items are split in two again and again, until its lanes are full.

use throng_math::Aabb;
use throng_math::simd::{LANES, Level};

use super::split::{self, Item, half_area};
use super::{Bvh, LEAF, Node};

/// From this depth on, items are split into equal numbers, so that no input makes the tree much deeper.
const BALANCED_DEPTH: usize = 12;

/// The most nodes on a way from the root to a leaf. Each balanced level divides the items by [`LANES`].
pub(super) const MAX_DEPTH: usize = BALANCED_DEPTH + LEAF.ilog2().div_ceil(LANES.ilog2()) as usize;

pub(super) fn build(boxes: &[Aabb]) -> Bvh {
    let mut items: Vec<_> = boxes.iter().zip(0..).map(|(&bounds, index)| Item { bounds, index }).collect();
    let mut bvh = Bvh { level: Level::new(), len: boxes.len(), nodes: Vec::new(), leaves: Vec::new() };
    add_node(&mut bvh, Group::new(&mut items), 0);
    bvh
}

/// Items that will share a child.
struct Group<'a> {
    items: &'a mut [Item],
    bounds: Aabb,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        Self { bounds: items.iter().fold(Aabb::EMPTY, |bounds, item| bounds.union(&item.bounds)), items }
    }

    fn fits_a_leaf(&self) -> bool {
        self.items.len() <= LANES
    }
}

fn add_node(bvh: &mut Bvh, group: Group<'_>, depth: usize) -> u32 {
    let index = bvh.nodes.len();
    bvh.nodes.push(Node::EMPTY);
    for part in divide(group, depth >= BALANCED_DEPTH).into_iter().filter(|part| !part.items.is_empty()) {
        let bounds = part.bounds;
        let child = if part.fits_a_leaf() { add_leaf(bvh, part.items) } else { add_node(bvh, part, depth + 1) };
        bvh.nodes[index].push(child, &bounds);
    }
    index as u32
}

fn add_leaf(bvh: &mut Bvh, items: &mut [Item]) -> u32 {
    // The order that splitting leaves them in may change with the standard library.
    items.sort_unstable_by_key(|item| item.index);
    let mut leaf = Node::EMPTY;
    items.iter().for_each(|item| leaf.push(item.index, &item.bounds));
    bvh.leaves.push(leaf);
    LEAF | (bvh.leaves.len() - 1) as u32
}

/// Up to [`LANES`] parts, made by splitting the largest each time.
fn divide(group: Group<'_>, balanced: bool) -> Vec<Group<'_>> {
    // The bits of a float that is not negative are in its order.
    let size = |group: &Group<'_>| (if balanced { 0 } else { half_area(&group.bounds).to_bits() }, group.items.len());
    let mut parts = vec![group];
    while parts.len() < LANES {
        let too_full = (0..parts.len()).filter(|&index| !parts[index].fits_a_leaf());
        let Some(largest) = too_full.max_by_key(|&index| size(&parts[index])) else { break };
        let items = parts.swap_remove(largest).items;
        let middle = if balanced { None } else { split::by_surface_area(items) };
        let middle = middle.unwrap_or_else(|| split::in_half(items));
        let (low, high) = items.split_at_mut(middle);
        parts.extend([Group::new(low), Group::new(high)]);
    }
    parts
}

#[cfg(test)]
mod tests {
    use throng_math::Point3;

    use super::*;

    fn depth(bvh: &Bvh, child: u32) -> usize {
        if child & LEAF != 0 {
            return 0;
        }
        1 + bvh.nodes[child as usize].entries().map(|(_, child)| depth(bvh, child)).max().unwrap_or(0)
    }

    #[test]
    fn each_balanced_level_divides_the_items_by_eight_however_they_lie() {
        let ever_finer = std::iter::successors(Some(1e9_f32), |x| Some(x * 0.99)).take(4096);
        let boxes = ever_finer.map(|x| Aabb::around([Point3::new(x, x, x)]));
        let mut items: Vec<_> = boxes.zip(0..).map(|(bounds, index)| Item { bounds, index }).collect();
        let mut bvh = Bvh { level: Level::new(), len: items.len(), nodes: Vec::new(), leaves: Vec::new() };
        let root = add_node(&mut bvh, Group::new(&mut items), BALANCED_DEPTH);
        assert_eq!(depth(&bvh, root), 3);
    }

    #[test]
    fn points_on_a_line_or_on_one_spot_make_a_balanced_tree() {
        for spacing in [1.0, 0.0] {
            let boxes: Vec<_> = (0..4096).map(|x| Aabb::around([Point3::new(x as f32 * spacing, 0.0, 0.0)])).collect();
            assert_eq!(depth(&build(&boxes), 0), 3);
        }
    }
}
