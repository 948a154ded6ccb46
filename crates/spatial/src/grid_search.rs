//! Searches a [`HashGrid`] as if it were a tree: the ground is halved until a part is a few cells wide, and parts that
//! the probe misses are dropped.

use throng_math::{Aabb, Point3};

use crate::probe::Probe;
use crate::{HashGrid, SpatialQuery};

/// A part no wider than this many cell sizes is read and not halved.
const CELLS_ACROSS_A_PART: f32 = 3.0;

/// The most halvings on the way to one part.
const MAX_DEPTH: u32 = 48;

impl SpatialQuery for HashGrid {
    type Id = usize;

    fn search(&self, probe: &impl Probe, limit: f32, visit: impl FnMut(usize, &Aabb, f32) -> f32) {
        if !self.is_empty() {
            let halvings_left = self.len() + MAX_DEPTH as usize;
            Search { grid: self, probe, limit, visit, halvings_left }.enter(&self.bounds(), 0);
        }
    }

    fn for_each(&self, mut visit: impl FnMut(usize, &Aabb)) {
        for (rank, &index) in self.cells.order().iter().enumerate() {
            let point = self.sorted_point(rank);
            visit(index as usize, &Aabb::new(point, point));
        }
    }

    fn for_each_in_box(&self, area: &Aabb, visit: impl FnMut(usize)) {
        HashGrid::for_each_in_box(self, area, visit);
    }

    fn for_each_in_radius(&self, center: Point3<f32>, radius: f32, visit: impl FnMut(usize)) {
        HashGrid::for_each_in_radius(self, center, radius, visit);
    }

    fn for_each_pair(&self, distance: f32, mut visit: impl FnMut(usize, usize)) {
        self.for_each(|index, point| {
            self.for_each_in_radius(point.min, distance, |other| {
                if index < other {
                    visit(index, other);
                }
            });
        });
    }
}

struct Search<'a, P, V> {
    grid: &'a HashGrid,
    probe: &'a P,
    limit: f32,
    visit: V,
    /// Far-flung points have countless empty cells between them. Once halving has cost as much as reading every point
    /// would, the remaining parts are read whole.
    halvings_left: usize,
}

impl<P: Probe, V: FnMut(usize, &Aabb, f32) -> f32> Search<'_, P, V> {
    fn enter(&mut self, part: &Aabb, depth: u32) {
        let may_halve = depth < MAX_DEPTH && self.halvings_left > 0;
        let Some(halves) = self.halves(part).filter(|_| may_halve) else { return self.read(part) };
        self.halvings_left -= 1;
        let mut branches = halves.map(|half| (self.probe.key(&half, self.limit), half));
        if branches[1].0 < branches[0].0 {
            branches.swap(0, 1);
        }
        for (key, half) in branches {
            if key.is_some_and(|key| key <= self.limit) {
                self.enter(&half, depth + 1);
            }
        }
    }

    /// Two boxes that share no point, unless the part is small enough already.
    fn halves(&self, part: &Aabb) -> Option<[Aabb; 2]> {
        let size = part.size();
        let axis = if size.x >= size.z { 0 } else { 2 };
        let middle = part.min[axis].midpoint(part.max[axis]);
        (size[axis] > CELLS_ACROSS_A_PART * self.grid.cell_size() && middle < part.max[axis]).then(|| {
            let (mut low, mut high) = (*part, *part);
            (low.max[axis], high.min[axis]) = (middle, middle.next_up());
            [low, high]
        })
    }

    fn read(&mut self, part: &Aabb) {
        for rank in self.grid.cells.runs(part).flatten() {
            let point = self.grid.sorted_point(rank);
            let bounds = Aabb::new(point, point);
            if part.contains(point)
                && let Some(key) = self.probe.key(&bounds, self.limit)
            {
                self.limit = (self.visit)(self.grid.cells.order()[rank] as usize, &bounds, key);
            }
        }
    }
}
