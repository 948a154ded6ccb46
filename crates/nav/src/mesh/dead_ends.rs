//! Finds the gates that a search can ignore. Where a polygon is the only way into some part of the mesh, that part is
//! worth entering only if the goal is in it. Such parts are subtrees of a depth-first walk (Hopcroft and Tarjan, 1973),
//! so each is one range of the order in which polygons were reached.
//!
//! A gate that is the only way into such a part is a strait.

use std::ops::Range;

use super::Gates;

const UNSEEN: u32 = u32::MAX;

/// A range of places in the walk's order. It wraps round, so it can also be everything outside a subtree.
#[derive(Clone, Copy)]
pub(crate) struct Served {
    first: u32,
    count: u32,
}

impl Served {
    pub(crate) const ALL: Self = Self { first: 0, count: u32::MAX };

    fn inside(places: &Range<u32>) -> Self {
        Self { first: places.start, count: places.end - places.start }
    }

    fn outside(places: &Range<u32>) -> Self {
        Self { first: places.end, count: places.start.wrapping_sub(places.end) }
    }

    #[inline]
    pub(crate) fn contains(self, place: u32) -> bool {
        place.wrapping_sub(self.first) < self.count
    }
}

/// A polygon that the walk has entered and not yet left.
struct Visit {
    polygon: u32,
    unexplored: Range<u32>,
    /// The earliest place that a gate leads to from this polygon or its subtree.
    earliest: u32,
}

pub(super) struct DeadEnds {
    /// Each polygon's place in the order.
    pub order: Vec<u32>,
    /// What each gate serves.
    pub served: Vec<Served>,
    /// For each place, the last strait on the walk's way to it.
    pub straits: Vec<Option<u32>>,
}

pub(super) fn find(gates: &Gates, polygon_count: usize) -> DeadEnds {
    let (mut order, mut served) = (vec![UNSEEN; polygon_count], vec![Served::ALL; gates.len()]);
    let (mut straits, mut parents) = (vec![None; polygon_count], Vec::with_capacity(polygon_count));
    let mut reached = 0;
    let mut trail: Vec<Visit> = Vec::new();
    for root in 0..polygon_count as u32 {
        let mut next = Some(root);
        while next.is_some() || !trail.is_empty() {
            if let Some(polygon) = next.take().filter(|&polygon| order[polygon as usize] == UNSEEN) {
                order[polygon as usize] = reached;
                parents.push(trail.last().map_or(reached, |parent| order[parent.polygon as usize]));
                trail.push(Visit { polygon, unexplored: gates.out_of(polygon), earliest: reached });
                reached += 1;
            }
            let Some(visit) = trail.last_mut() else { break };
            if let Some(gate) = visit.unexplored.next() {
                visit.earliest = visit.earliest.min(order[gates[gate].polygon as usize]);
                next = Some(gates[gate].polygon);
            } else if let Some(child) = trail.pop()
                && let Some(parent) = trail.last_mut()
            {
                parent.earliest = parent.earliest.min(child.earliest);
                if child.earliest >= order[parent.polygon as usize] {
                    let first = order[child.polygon as usize];
                    straits[first as usize] = fence_off(gates, parent.polygon, first..reached, &order, &mut served);
                }
            }
        }
    }
    for (place, parent) in parents.into_iter().enumerate() {
        straits[place] = straits[place].or(straits[parent as usize]);
    }
    DeadEnds { order, served, straits }
}

/// Marks the gates between a subtree and the polygon that is the only way into it. Returns the strait, if any.
fn fence_off(gates: &Gates, entrance: u32, subtree: Range<u32>, order: &[u32], served: &mut [Served]) -> Option<u32> {
    let ways_in = gates.out_of(entrance).filter(|&gate| subtree.contains(&order[gates[gate].polygon as usize]));
    // With two gates, out through one and in through the other may be a short cut.
    let strait = ways_in.clone().next().filter(|_| ways_in.clone().count() == 1);
    for gate in ways_in {
        served[gate as usize] = Served::inside(&subtree);
    }
    served[gates[strait?].back as usize] = Served::outside(&subtree);
    strait
}
