//! What both searches are made of.

use crate::mesh::NavMesh;

/// A move from one polygon into another: through a gate, or along a link from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step(u32);

impl Step {
    /// What leads into the first polygon.
    pub(super) const START: Self = Self(u32::MAX);
    const LINK: u32 = 1 << 31;

    #[inline]
    pub(super) fn through(gate: u32) -> Self {
        Self(gate)
    }

    #[inline]
    pub(super) fn along(end: u32) -> Self {
        Self(Self::LINK | end)
    }

    #[inline]
    pub(super) fn gate(self) -> Option<u32> {
        (self.0 < Self::LINK).then_some(self.0)
    }

    #[inline]
    pub(super) fn link_end(self) -> Option<u32> {
        (self.0 >= Self::LINK && self != Self::START).then_some(self.0 & !Self::LINK)
    }
}

/// How far a search got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Arrived,
    /// It has been everywhere that its rules allow.
    Failed,
    /// Its budget is spent.
    Unfinished,
}

/// A number for some of the steps of a navmesh, which is cleared at no cost.
#[derive(Clone, Debug, Default)]
pub(super) struct Visits {
    search: u32,
    /// For gates and for links' ends: the search that last set each, and to what.
    tables: [Vec<(u32, u32)>; 2],
}

impl Visits {
    pub(super) fn clear(&mut self) {
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.tables.iter_mut().for_each(Vec::clear);
            1
        });
    }

    /// Allocates its tables, with some to spare for changes, and touches none of their memory.
    pub(super) fn make_room(&mut self, navmesh: &NavMesh) {
        for (table, count) in self.tables.iter_mut().zip([navmesh.gates.len(), navmesh.links.end_count()]) {
            table.reserve(count + count / 4);
        }
    }

    pub(super) fn cover(&mut self, navmesh: &NavMesh) {
        for (table, count) in self.tables.iter_mut().zip([navmesh.gates.len(), navmesh.links.end_count()]) {
            if table.len() < count {
                table.resize(count, (0, 0));
            }
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, step: Step) -> Option<u32> {
        let (search, number) = self.tables[usize::from(step.0 >= Step::LINK)][(step.0 & !Step::LINK) as usize];
        (search == self.search).then_some(number)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, step: Step, number: u32) {
        self.tables[usize::from(step.0 >= Step::LINK)][(step.0 & !Step::LINK) as usize] = (self.search, number);
    }
}
