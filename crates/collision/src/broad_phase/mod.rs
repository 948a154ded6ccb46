//! The broad phase: sweep and prune along one axis, in each column of a grid over the other two.
//!
//! Nothing is kept from one call to the next but memory, so boxes may come, go and jump at no cost. The grid repeats,
//! so it has no edge for a stray box to stretch, and a huge box is in each column at most once.

mod grid;
mod radix;

use throng_math::Aabb;
use throng_math::simd::{LANES, Level, Simd, SimdBase, SimdMask, dispatch, f32x8};

use self::grid::{Footprint, Grid};
use self::radix::{rank, sort_by_high_half};

/// How many entries a box is tested against at a time. Most need no second stride.
const STRIDE: usize = 2 * LANES;
/// How many entries with hits are reported at a time.
const BATCH: usize = 256;
/// Pads each column, so that a sweep can read past its end.
const NO_BOX: u32 = u32::MAX;

/// Finds the pairs that overlap among many boxes, all of which may move. Keep it and reuse it: once it has grown, it
/// allocates nothing.
#[derive(Clone, Debug)]
pub struct BroadPhase {
    level: Level,
    /// Each box's start along the sweep, above its index.
    order: Vec<u64>,
    spare: Vec<u64>,
    footprints: Vec<Footprint>,
    /// A column and a box in it, in the order of the sweep.
    dealt: Vec<(u32, u32)>,
    /// Where each column ends among the entries.
    ends: Vec<u32>,
    /// The boxes of each column in turn, in the order of the sweep.
    entries: Vec<u32>,
    /// The entries' least and greatest coordinates along X, then Y, then Z.
    rows: [Vec<f32>; 6],
}

impl Default for BroadPhase {
    fn default() -> Self {
        Self::new()
    }
}

impl BroadPhase {
    /// One that has no memory yet.
    pub fn new() -> Self {
        let (order, spare, footprints, dealt, ends, entries, rows) = Default::default();
        Self { level: Level::new(), order, spare, footprints, dealt, ends, entries, rows }
    }

    /// Visits every two boxes that overlap or touch, once, the lower index first and in an order that is the same on
    /// every machine. A box that is empty or holds NaN is in no pair.
    pub fn for_each_pair(&mut self, boxes: &[Aabb], mut visit: impl FnMut(usize, usize)) {
        if let Some(grid) = self.arrange(boxes) {
            dispatch!(self.level, simd => self.sweep(simd, &grid, &mut visit));
        }
    }

    /// The same, run with other instructions, so that a test can show that they agree.
    #[doc(hidden)]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    fn arrange(&mut self, boxes: &[Aabb]) -> Option<Grid> {
        let grid = Grid::suited_to(boxes)?;
        self.footprints.clear();
        self.footprints.extend(boxes.iter().map(|bounds| grid.footprint(bounds)));
        self.order.clear();
        let present = boxes.iter().zip(0..NO_BOX).filter(|(bounds, _)| !bounds.is_empty());
        self.order
            .extend(present.map(|(bounds, index)| u64::from(rank(bounds.min[grid.axes[0]])) << 32 | u64::from(index)));
        sort_by_high_half(&mut self.order, &mut self.spare);
        self.deal_into_columns(&grid);
        self.copy_coordinates(boxes);
        Some(grid)
    }

    /// A counting sort, which keeps the order of the sweep.
    fn deal_into_columns(&mut self, grid: &Grid) {
        self.ends.clear();
        self.ends.resize(1 << (2 * grid.bits), 0);
        self.dealt.clear();
        for &key in &self.order {
            grid.for_each_column(&self.footprints[key as u32 as usize], |column| {
                self.ends[column] += 1;
                self.dealt.push((column as u32, key as u32));
            });
        }
        let mut total = 0;
        for end in &mut self.ends {
            (*end, total) = (total, total + *end + STRIDE as u32);
        }
        self.entries.clear();
        self.entries.resize(total as usize, NO_BOX);
        for &(column, index) in &self.dealt {
            let end = &mut self.ends[column as usize];
            self.entries[*end as usize] = index;
            *end += 1;
        }
    }

    fn copy_coordinates(&mut self, boxes: &[Aabb]) {
        let padding = Aabb::new([f32::NAN; 3].into(), [f32::NAN; 3].into());
        let length = self.entries.len();
        self.rows.iter_mut().for_each(|row| row.resize(length, 0.0));
        let [[min_x, max_x], [min_y, max_y], [min_z, max_z]] = self.rows.as_chunks_mut().0 else { return };
        let mins = min_x.iter_mut().zip(min_y).zip(min_z);
        let maxes = max_x.iter_mut().zip(max_y).zip(max_z);
        for ((((x0, y0), z0), ((x1, y1), z1)), &index) in mins.zip(maxes).zip(&self.entries) {
            let Aabb { min, max } = boxes.get(index as usize).unwrap_or(&padding);
            (*x0, *y0, *z0, *x1, *y1, *z1) = (min.x, min.y, min.z, max.x, max.y, max.z);
        }
    }

    /// Hits are noted without a branch and reported in batches, since whether a box has any can't be predicted.
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, grid: &Grid, visit: &mut impl FnMut(usize, usize)) {
        // Rows that the compiler can see are equally long share one bounds check.
        let (length, [along, across, up]) = (self.entries.len(), grid.axes);
        let (starts, stops) = (&self.rows[2 * along][..length], &self.rows[2 * along + 1][..length]);
        let (lefts, rights) = (&self.rows[2 * across][..length], &self.rows[2 * across + 1][..length]);
        let (bottoms, tops) = (&self.rows[2 * up][..length], &self.rows[2 * up + 1][..length]);
        let (mut batch, mut first) = ([Hits::default(); BATCH], 0);
        for (column, &end) in self.ends.iter().enumerate() {
            let mut len = 0;
            for own in first..end as usize {
                let (mut next, mut has_more) = (own + 1, true);
                while has_more {
                    let (mut bits, stride) = (0, next..next + STRIDE);
                    for offset in [0, LANES] {
                        let lanes = |row: &[f32]| f32x8::from_slice(simd, &row[stride.clone()][offset..][..LANES]);
                        let overlapping = lanes(starts).simd_le(stops[own])
                            & lanes(lefts).simd_le(rights[own])
                            & lanes(rights).simd_ge(lefts[own])
                            & lanes(bottoms).simd_le(tops[own])
                            & lanes(tops).simd_ge(bottoms[own]);
                        bits |= (overlapping.to_bitmask() as u32) << offset;
                    }
                    batch[len % BATCH] = Hits { own: own as u32, next: next as u32, bits };
                    len += usize::from(bits != 0);
                    if len == BATCH {
                        self.report(&mut batch, std::mem::take(&mut len), grid, column, visit);
                    }
                    next += STRIDE;
                    has_more = starts[next - 1] <= stops[own];
                }
            }
            self.report(&mut batch, len, grid, column, visit);
            first = end as usize + STRIDE;
        }
    }

    /// Takes one hit from each of the first `len` of a batch, again and again until none is left.
    #[inline(always)]
    fn report(
        &self,
        batch: &mut [Hits; BATCH],
        mut len: usize,
        grid: &Grid,
        column: usize,
        visit: &mut impl FnMut(usize, usize),
    ) {
        while len > 0 {
            for index in 0..std::mem::take(&mut len) {
                let Hits { own, next, bits } = batch[index];
                let [a, b] = [
                    self.entries[own as usize] as usize,
                    self.entries[(next + bits.trailing_zeros()) as usize] as usize,
                ];
                if grid.first_shared_column(&self.footprints[a], &self.footprints[b]) == column {
                    visit(a.min(b), a.max(b));
                }
                let bits = bits & (bits - 1);
                batch[len] = Hits { own, next, bits };
                len += usize::from(bits != 0);
            }
        }
    }
}

/// An entry, and a bit for each of the entries from `next` on that it overlaps.
#[derive(Clone, Copy, Default)]
struct Hits {
    own: u32,
    next: u32,
    bits: u32,
}
