//! The broad phase: sweep and prune along one axis, in each column of a grid over the other two.
//!
//! Nothing is kept from one call to the next but memory, so boxes may come, go and jump at no cost. The grid repeats,
//! so it has no edge for a stray box to stretch, and a huge box is in each column at most once.

use throng_math::simd::{LANES, Level, Simd, SimdBase, SimdMask, dispatch, f32x8};
use throng_math::{Aabb, Point3};

/// How many boxes are looked at to choose the axes and the columns' width.
const SAMPLES: usize = 64;
/// A column is at least this many times as wide as a typical box, so that most boxes are in only one.
const WIDTH_IN_BOXES: f32 = 8.0;
/// There are no more columns than leave this many boxes for each.
const BOXES_PER_COLUMN: usize = 32;
const RADIX_BITS: u32 = 11;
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
    /// Where each column ends among the entries.
    ends: Vec<u32>,
    /// The boxes of each column in turn, in the order of the sweep.
    entries: Vec<u32>,
    /// The entries' least and greatest coordinates along the sweep, and then along each axis of the grid.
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
        let (order, spare, footprints, ends, entries, rows) = Default::default();
        Self { level: Level::new(), order, spare, footprints, ends, entries, rows }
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
        self.copy_coordinates(boxes, &grid);
        Some(grid)
    }

    /// A counting sort, which keeps the order of the sweep.
    fn deal_into_columns(&mut self, grid: &Grid) {
        self.ends.clear();
        self.ends.resize(1 << (2 * grid.bits), 0);
        for &key in &self.order {
            grid.for_each_column(&self.footprints[key as u32 as usize], |column| self.ends[column] += 1);
        }
        let mut total = 0;
        for end in &mut self.ends {
            (*end, total) = (total, total + *end + LANES as u32);
        }
        self.entries.clear();
        self.entries.resize(total as usize, NO_BOX);
        for &key in &self.order {
            grid.for_each_column(&self.footprints[key as u32 as usize], |column| {
                self.entries[self.ends[column] as usize] = key as u32;
                self.ends[column] += 1;
            });
        }
    }

    fn copy_coordinates(&mut self, boxes: &[Aabb], grid: &Grid) {
        let padding = Aabb::new([f32::NAN; 3].into(), [f32::NAN; 3].into());
        let rows = self.rows.each_mut().map(|row| {
            row.resize(self.entries.len(), 0.0);
            &mut row[..self.entries.len()]
        });
        for (place, &index) in self.entries.iter().enumerate() {
            let bounds = boxes.get(index as usize).unwrap_or(&padding);
            for (pair, axis) in grid.axes.into_iter().enumerate() {
                (rows[2 * pair][place], rows[2 * pair + 1][place]) = (bounds.min[axis], bounds.max[axis]);
            }
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, grid: &Grid, visit: &mut impl FnMut(usize, usize)) {
        let [starts, stops, lefts, rights, bottoms, tops] = self.rows.each_ref().map(|row| &row[..self.entries.len()]);
        let mut first = 0;
        for (column, &end) in self.ends.iter().enumerate() {
            for own in first..end as usize {
                for next in (own + 1..).step_by(LANES) {
                    let lanes = next..next + LANES;
                    let begun = f32x8::from_slice(simd, &starts[lanes.clone()]).simd_le(stops[own]);
                    let overlapping = begun
                        & f32x8::from_slice(simd, &lefts[lanes.clone()]).simd_le(rights[own])
                        & f32x8::from_slice(simd, &rights[lanes.clone()]).simd_ge(lefts[own])
                        & f32x8::from_slice(simd, &bottoms[lanes.clone()]).simd_le(tops[own])
                        & f32x8::from_slice(simd, &tops[lanes]).simd_ge(bottoms[own]);
                    let mut hits = overlapping.to_bitmask() as u8;
                    while hits != 0 {
                        let other = next + hits.trailing_zeros() as usize;
                        hits &= hits - 1;
                        let (a, b) = (self.entries[own] as usize, self.entries[other] as usize);
                        if grid.first_shared_column(&self.footprints[a], &self.footprints[b]) == column {
                            visit(a.min(b), a.max(b));
                        }
                    }
                    if begun.to_bitmask() as u8 != u8::MAX {
                        break;
                    }
                }
            }
            first = end as usize + LANES;
        }
    }
}

/// The first and last cells that a box covers along each axis of the grid, before they repeat.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    first: [i32; 2],
    last: [i32; 2],
}

struct Grid {
    /// That of the sweep, which is the one that the boxes are most spread along, and then the grid's own.
    axes: [usize; 3],
    origin: [f32; 2],
    cells_per_metre: [f32; 2],
    /// The cells repeat after two to this power.
    bits: u32,
}

impl Grid {
    /// `None` if there are no boxes.
    fn suited_to(boxes: &[Aabb]) -> Option<Self> {
        let is_present = |bounds: &&Aabb| !bounds.is_empty();
        let (mut samples, mut count) = ([[[0.0; SAMPLES]; 2]; 3], 0);
        for bounds in boxes.chunks(boxes.len().div_ceil(SAMPLES).max(1)).filter_map(|run| run.iter().find(is_present)) {
            for (axis, [places, sizes]) in samples.iter_mut().enumerate() {
                (places[count], sizes[count]) = (bounds.min[axis], (bounds.max[axis] - bounds.min[axis]).max(0.0));
            }
            count += 1;
        }
        if count == 0 {
            return None;
        }
        samples.as_flattened_mut().iter_mut().for_each(|values| values[..count].sort_unstable_by(f32::total_cmp));
        // Quartiles, which a few strays and giants don't move.
        let spread = samples.each_ref().map(|[places, _]| (2.0 * (places[count * 3 / 4] - places[count / 4])).max(0.0));
        let size = samples.each_ref().map(|[_, sizes]| sizes[count / 2]);

        let mut axes = [0, 1, 2];
        let room = |axis: usize| (spread[axis] / size[axis]).max(0.0);
        axes.sort_unstable_by(|&a, &b| room(b).total_cmp(&room(a)).then(a.cmp(&b)));
        let bits = (boxes.len() / BOXES_PER_COLUMN).max(1).ilog2() / 2;
        let density = |axis: usize| (size[axis] * WIDTH_IN_BOXES).max(spread[axis] / (1 << bits) as f32).recip();
        let cells_per_metre =
            [axes[1], axes[2]].map(|axis| if density(axis).is_finite() { density(axis) } else { 0.0 });
        let origin = [axes[1], axes[2]].map(|axis| samples[axis][0][0].clamp(f32::MIN, f32::MAX));
        Some(Self { axes, origin, cells_per_metre, bits })
    }

    #[inline]
    fn footprint(&self, bounds: &Aabb) -> Footprint {
        let cell = |place: f32, side: usize| ((place - self.origin[side]) * self.cells_per_metre[side]) as i32;
        let cells = |corner: &Point3<f32>| [cell(corner[self.axes[1]], 0), cell(corner[self.axes[2]], 1)];
        Footprint { first: cells(&bounds.min), last: cells(&bounds.max) }
    }

    #[inline]
    fn column(&self, [across, along]: [i32; 2]) -> usize {
        let mask = (1 << self.bits) - 1;
        ((across & mask) << self.bits | along & mask) as usize
    }

    #[inline]
    fn for_each_column(&self, &Footprint { first, last }: &Footprint, mut visit: impl FnMut(usize)) {
        if first == last {
            return visit(self.column(first));
        }
        let count = |side: usize| last[side].abs_diff(first[side]).min((1 << self.bits) - 1) as i32 + 1;
        for across in 0..count(0) {
            (0..count(1)).for_each(|along| visit(self.column([first[0] + across, first[1] + along])));
        }
    }

    /// Two boxes may share several columns, and are reported in this one.
    #[inline]
    fn first_shared_column(&self, a: &Footprint, b: &Footprint) -> usize {
        self.column([a.first[0].max(b.first[0]), a.first[1].max(b.first[1])])
    }
}

/// A whole number that sorts as the float does.
#[inline]
fn rank(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

/// A radix sort, the least digit first.
fn sort_by_high_half(keys: &mut Vec<u64>, spare: &mut Vec<u64>) {
    const DIGITS: usize = 1 << RADIX_BITS;
    if keys.len() < DIGITS / 4 {
        return keys.sort_unstable();
    }
    let digit = |key: u64, pass: usize| (key >> (32 + pass as u32 * RADIX_BITS)) as usize % DIGITS;
    let mut places = [[0_u32; DIGITS]; 3];
    for &key in keys.iter() {
        places.iter_mut().enumerate().for_each(|(pass, counts)| counts[digit(key, pass)] += 1);
    }
    spare.resize(keys.len(), 0);
    for (pass, places) in places.iter_mut().enumerate() {
        places.iter_mut().fold(0, |total, place| total + std::mem::replace(place, total));
        for &key in keys.iter() {
            let place = &mut places[digit(key, pass)];
            spare[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(keys, spare);
    }
}
