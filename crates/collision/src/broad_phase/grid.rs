//! The columns that boxes are dealt into, chosen afresh from a sample of the boxes.

use throng_math::{Aabb, Point3};

/// How many boxes are looked at to choose the axes and the columns' width.
const SAMPLES: usize = 64;
/// A column is at least this many times as wide as a typical box, so that most boxes are in only one.
const WIDTH_IN_BOXES: f32 = 8.0;
/// There are no more columns than leave this many boxes for each.
const BOXES_PER_COLUMN: usize = 32;

/// The first and last cells that a box covers along each axis of the grid, before they repeat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    first: [i16; 2],
    last: [i16; 2],
}

pub(super) struct Grid {
    /// That of the sweep, which is the one that the boxes are most spread along, and then the grid's own.
    pub(super) axes: [usize; 3],
    origin: [f32; 2],
    cells_per_metre: [f32; 2],
    /// The cells repeat after two to this power.
    pub(super) bits: u32,
}

impl Grid {
    /// `None` if there are no boxes.
    pub(super) fn suited_to(boxes: &[Aabb]) -> Option<Self> {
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
        let before_most = |axis: usize| samples[axis][0][0].max(samples[axis][0][count / 4] - spread[axis]);
        let origin = [axes[1], axes[2]].map(|axis| before_most(axis).clamp(f32::MIN, f32::MAX));
        Some(Self { axes, origin, cells_per_metre, bits })
    }

    #[inline]
    pub(super) fn footprint(&self, bounds: &Aabb) -> Footprint {
        let cell = |place: f32, side: usize| ((place - self.origin[side]) * self.cells_per_metre[side]) as i16;
        let cells = |corner: &Point3<f32>| [cell(corner[self.axes[1]], 0), cell(corner[self.axes[2]], 1)];
        Footprint { first: cells(&bounds.min), last: cells(&bounds.max) }
    }

    #[inline]
    fn column(&self, [across, along]: [i16; 2]) -> usize {
        let mask = (1 << self.bits) - 1;
        (across as usize & mask) << self.bits | along as usize & mask
    }

    #[inline]
    pub(super) fn for_each_column(&self, &Footprint { first, last }: &Footprint, mut visit: impl FnMut(usize)) {
        if first == last {
            return visit(self.column(first));
        }
        let count = |side: usize| last[side].abs_diff(first[side]).min((1 << self.bits) - 1) as i16 + 1;
        for across in 0..count(0) {
            (0..count(1)).for_each(|along| visit(self.column([first[0] + across, first[1] + along])));
        }
    }

    /// Two boxes may share several columns, and are reported in this one.
    #[inline]
    pub(super) fn first_shared_column(&self, a: &Footprint, b: &Footprint) -> usize {
        self.column([a.first[0].max(b.first[0]), a.first[1].max(b.first[1])])
    }
}
