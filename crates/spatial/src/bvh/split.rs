//! Splits items in two. Each function reorders them, and returns how many are in the first part.

use throng_math::Aabb;
use throng_math::simd::LANES;

/// Splits are tried between this many equal slices of each axis.
const BINS: usize = 16;

/// A box, and its place in the caller's list.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) bounds: Aabb,
    pub(super) index: u32,
}

/// In proportion to the chance that a random ray meets the box.
pub(super) fn half_area(bounds: &Aabb) -> f32 {
    let size = bounds.size();
    (size.x * size.y + size.y * size.z + size.z * size.x).abs()
}

/// Splits where a ray is expected to test the fewest leaves (Wald, "On fast Construction of SAH-based Bounding Volume
/// Hierarchies", 2007). `None` if the centres are too close together to tell apart, or no side has any area.
pub(super) fn by_surface_area(items: &mut [Item]) -> Option<usize> {
    let centers = centers(items);
    let bins_per_metre = centers.size().map(|size| BINS as f32 / size);
    let bin_of = |item: &Item, axis: usize| {
        let center = (item.bounds.min[axis] + item.bounds.max[axis]) * 0.5;
        (((center - centers.min[axis]) * bins_per_metre[axis]) as usize).min(BINS - 1)
    };
    let mut bins = [[Bin::EMPTY; BINS]; 3];
    for item in &*items {
        for (axis, bins) in bins.iter_mut().enumerate() {
            bins[bin_of(item, axis)].add(&Bin { bounds: item.bounds, count: 1 });
        }
    }
    let cuts = (0..3).filter_map(|axis| Some((axis, cheapest_cut(&bins[axis])?)));
    let (axis, cut) = cuts.min_by(|(_, a), (_, b)| a.cost.total_cmp(&b.cost))?;
    (cut.cost > 0.0).then(|| partition(items, |item| bin_of(item, axis) < cut.bins_below))
}

/// Splits into equal numbers, across the longest axis.
pub(super) fn in_half(items: &mut [Item]) -> usize {
    let (axis, middle) = (centers(items).size().imax(), items.len() / 2);
    // Adding zero makes the two zeros one.
    let place = |item: &Item| item.bounds.center()[axis] + 0.0;
    items.select_nth_unstable_by(middle, |a, b| place(a).total_cmp(&place(b)).then(a.index.cmp(&b.index)));
    middle
}

fn centers(items: &[Item]) -> Aabb {
    Aabb::around(items.iter().map(|item| item.bounds.center()))
}

fn partition(items: &mut [Item], goes_first: impl Fn(&Item) -> bool) -> usize {
    let mut middle = 0;
    for index in 0..items.len() {
        if goes_first(&items[index]) {
            items.swap(middle, index);
            middle += 1;
        }
    }
    middle
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Aabb,
    count: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Aabb::EMPTY, count: 0 };

    fn add(&mut self, other: &Self) {
        self.bounds = self.bounds.union(&other.bounds);
        self.count += other.count;
    }

    /// A leaf costs the same however full it is.
    fn cost(&self) -> f32 {
        half_area(&self.bounds) * self.count.div_ceil(LANES) as f32
    }
}

struct Cut {
    bins_below: usize,
    cost: f32,
}

/// The best place that has items on both sides.
fn cheapest_cut(bins: &[Bin; BINS]) -> Option<Cut> {
    let mut above = *bins;
    for bin in (0..BINS - 1).rev() {
        let further = above[bin + 1];
        above[bin].add(&further);
    }
    let mut below = Bin::EMPTY;
    let cuts = (1..BINS).filter_map(|bins_below| {
        below.add(&bins[bins_below - 1]);
        let above = &above[bins_below];
        (below.count > 0 && above.count > 0).then(|| Cut { bins_below, cost: below.cost() + above.cost() })
    });
    cuts.min_by(|a, b| a.cost.total_cmp(&b.cost))
}
