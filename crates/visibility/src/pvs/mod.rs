//! Bakes the potentially visible sets.
//!
//! Each exit of each cell gets the set of cells that a line through it may reach: first by a coarse flood, then by
//! [`flow`]. Flow runs in waves, from the exits that see least, and each wave prunes with the results of those
//! before. The waves don't depend on the threads, so neither does the result.

mod bits;
mod flow;
mod gate;
mod rows;

use throng_jobs::{Jobs, Progress, Scratch};

use crate::{Visibility, VisibilityError};
use bits::Bits;
use flow::Flow;
use gate::Gate;

pub(crate) use rows::Rows;

const WAVES: usize = 64;
/// How many times a whole bake may clip a portal. What is left of it is shared evenly among the exits that are left.
const BUDGET: usize = 20_000_000;

impl Visibility {
    /// Bakes the PVS, unless there is one. It fails only if it is cancelled.
    ///
    /// This takes `&self`, so it can run in the background while other threads use the cells and portals. Those get the
    /// benefit as soon as it ends. Its work is bounded: in a level that is too open, some sets are coarser.
    pub fn bake_pvs(&self, jobs: &Jobs, progress: &Progress) -> Result<(), VisibilityError> {
        if !self.has_pvs() {
            let through_exits = self.flow_through_exits(jobs, progress).ok_or(VisibilityError::Cancelled)?;
            self.pvs.get_or_init(|| self.gather(&through_exits, jobs));
        }
        Ok(())
    }

    /// Whether the PVS has been baked.
    pub fn has_pvs(&self) -> bool {
        self.pvs.get().is_some()
    }

    fn flow_through_exits(&self, jobs: &Jobs, progress: &Progress) -> Option<Vec<Bits>> {
        let gates: Vec<Gate> =
            self.exits.iter().map(|exit| Gate::new(exit, &self.portals[exit.portal as usize])).collect();
        progress.add_work(gates.len());
        let mut sets =
            jobs.map(&gates, |gate| if progress.is_cancelled() { Bits::new(0) } else { self.flood(gate, &gates) });
        let mut order: Vec<usize> = (0..gates.len()).collect();
        order.sort_by_cached_key(|&exit| sets[exit].count());

        let scratch = Scratch::<Flow>::new();
        let (mut budget, mut exits_left) = (BUDGET, gates.len());
        for wave in order.chunks(gates.len().div_ceil(WAVES).max(1)) {
            let allowance = budget / exits_left;
            let results = jobs.map(wave, |&exit| {
                let result = || scratch.with(|flow| flow.run(self, &gates, &sets, exit, allowance));
                (!progress.is_cancelled()).then(result).inspect(|_| progress.advance(1))
            });
            for (&exit, result) in wave.iter().zip(results) {
                let (seen, work) = result?;
                sets[exit] = seen;
                budget = budget.saturating_sub(work);
            }
            exits_left -= wave.len();
        }
        (!progress.is_cancelled()).then_some(sets)
    }

    /// The cells that can be reached from a gate through others that face away from it and lie ahead of it.
    fn flood(&self, source: &Gate, gates: &[Gate]) -> Bits {
        let mut reached = Bits::new(self.cell_count());
        reached.insert(source.to);
        let mut stack = vec![source.to];
        while let Some(cell) = stack.pop() {
            for gate in &gates[self.exits_of(cell)] {
                if !reached.contains(gate.to) && gate.may_follow(source, self.tolerance) {
                    reached.insert(gate.to);
                    stack.push(gate.to);
                }
            }
        }
        reached
    }

    /// A cell sees what its exits do. Sight goes both ways, so a pair that either of the two rules out is dropped.
    fn gather(&self, through_exits: &[Bits], jobs: &Jobs) -> Rows {
        let cells: Vec<u32> = (0..self.cell_count() as u32).collect();
        let one_way = jobs.map(&cells, |&cell| {
            let mut seen = Bits::new(cells.len());
            seen.insert(cell);
            through_exits[self.exits_of(cell)].iter().for_each(|set| seen.add(set.words()));
            seen
        });
        let mutual = |from: u32, to: u32| one_way[from as usize].contains(to) && one_way[to as usize].contains(from);
        Rows::new(cells.len(), mutual)
    }
}
