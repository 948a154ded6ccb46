//! A counting sort of points by the bucket that each falls in.

use std::ops::Range;

use throng_math::Aabb;

use crate::cell_table::CellTable;

/// The table's greatest size, for each point. More buckets alias less, and take longer to clear.
const BUCKETS_PER_POINT: usize = 4;

/// The order of a [`HashGrid`](crate::HashGrid) without its points, for a caller who keeps those in its own way.
#[derive(Clone, Debug)]
pub struct CellOrder {
    table: CellTable,
    /// Bucket `b` holds the sorted points `starts[b]..starts[b + 1]`.
    starts: Vec<u32>,
    order: Vec<u32>,
    ranks: Vec<u32>,
}

impl Default for CellOrder {
    fn default() -> Self {
        Self { table: CellTable::new(&Aabb::EMPTY, 1.0, 1), starts: vec![0; 2], order: Vec::new(), ranks: Vec::new() }
    }
}

impl CellOrder {
    /// Sorts `count` points that are within some bounds, into cells of a positive size. `locate` is to write each one's
    /// [bucket](CellTable::bucket), which it may do in parallel.
    #[inline]
    pub fn sort(&mut self, count: usize, bounds: &Aabb, cell_size: f32, locate: impl FnOnce(CellTable, &mut [u32])) {
        let most_buckets = (count * BUCKETS_PER_POINT).next_power_of_two();
        self.table = CellTable::new(bounds, cell_size, most_buckets);
        self.starts.clear();
        self.starts.reserve(most_buckets + 2);
        self.ranks.resize(count, 0);
        locate(self.table, &mut self.ranks);
        self.count_buckets();
        self.place();
    }

    /// Leaves each bucket's start one place later in `starts` than it belongs.
    fn count_buckets(&mut self) {
        self.starts.resize(self.table.bucket_count() + 2, 0);
        for &bucket in &self.ranks {
            self.starts[bucket as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
    }

    /// Filling a bucket advances its start to its end, which is the next bucket's start: so they fall into place.
    fn place(&mut self) {
        self.order.resize(self.ranks.len(), 0);
        let (starts, order) = (&mut self.starts[1..], &mut self.order[..]);
        for (index, rank) in (0..).zip(&mut self.ranks) {
            let next_free = &mut starts[*rank as usize];
            *rank = *next_free;
            *next_free += 1;
            order[*rank as usize] = index;
        }
    }

    /// Disjoint ranges of the sorted order that hold every point over or under `area`, and some others.
    #[inline(always)]
    pub fn runs(&self, area: &Aabb) -> impl Iterator<Item = Range<usize>> + use<'_> {
        let ranges = self.table.buckets_under(area);
        ranges.map(|buckets| self.starts[buckets.start] as usize..self.starts[buckets.end] as usize)
    }

    /// The caller's index of each sorted point.
    #[inline]
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// The inverse of [`order`](Self::order).
    #[inline]
    pub fn ranks(&self) -> &[u32] {
        &self.ranks
    }
}
