//! Walks the tree depth first, taking the child with the lowest key first.

use throng_math::Aabb;
use throng_math::simd::{LANES, Simd, SimdBase};

use super::build::MAX_DEPTH;
use super::{Bvh, LEAF};
use crate::probe::Probe;
use crate::wide_boxes::Lanes;

/// Each level leaves all but one of its children waiting.
const MOST_WAITING: usize = MAX_DEPTH * (LANES - 1);

#[derive(Clone, Copy)]
struct Branch {
    key: f32,
    child: u32,
}

impl Bvh {
    /// Visits the leaves whose keys are within a limit. `visit` is given a leaf's index and the limit, and returns the
    /// limit from then on.
    #[inline(always)]
    pub(crate) fn descend<S: Simd>(
        &self,
        simd: S,
        probe: &impl Probe,
        mut limit: f32,
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        let mut waiting = [Branch { key: 0.0, child: 0 }; MOST_WAITING];
        let (mut len, mut next) = (0, 0);
        loop {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let (keys, hits) = probe.keys(simd, &node.boxes, limit);
                let keys = keys.to_array();
                let mut branches =
                    Lanes(hits & node.occupied).map(|lane| Branch { key: keys[lane], child: node.children[lane] });
                if let Some(mut lowest) = branches.next() {
                    let siblings = len;
                    for mut branch in branches {
                        if branch.key < lowest.key {
                            std::mem::swap(&mut branch, &mut lowest);
                        }
                        len += 1;
                        insert_by_falling_key(&mut waiting[siblings..len], branch);
                    }
                    next = lowest.child;
                    continue;
                }
            } else {
                limit = visit((next & !LEAF) as usize, limit);
            }
            let Some(top) = waiting[..len].iter().rposition(|branch| branch.key <= limit) else { return };
            (len, next) = (top, waiting[top].child);
        }
    }

    #[inline(always)]
    pub(super) fn descend_to_items<S: Simd>(
        &self,
        simd: S,
        probe: &impl Probe,
        limit: f32,
        visit: &mut impl FnMut(usize, &Aabb, f32) -> f32,
    ) {
        self.descend(
            simd,
            probe,
            limit,
            #[inline(always)]
            |leaf, mut limit| {
                let leaf = &self.leaves[leaf];
                let (keys, hits) = probe.keys(simd, &leaf.boxes, limit);
                let keys = keys.to_array();
                for lane in Lanes(hits & leaf.occupied) {
                    if keys[lane] <= limit {
                        limit = visit(leaf.children[lane] as usize, &leaf.boxes.get(lane), keys[lane]);
                    }
                }
                limit
            },
        );
    }
}

/// The last place of `sorted` is free.
#[inline(always)]
fn insert_by_falling_key(sorted: &mut [Branch], branch: Branch) {
    let mut place = sorted.len() - 1;
    while place > 0 && sorted[place - 1].key < branch.key {
        sorted[place] = sorted[place - 1];
        place -= 1;
    }
    sorted[place] = branch;
}
