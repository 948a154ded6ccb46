//! The samples that hold a map's values, and the steps between them.
//!
//! A cell has a sample for each separate piece of ground in it: each floor, and each side of a wall. The slot of its
//! first is the cell's own number, so that most reads need no search. Any others are chained from there.

use std::iter;

use throng_math::Point3;
use throng_store::StateHasher;

use super::lattice::{Block, Lattice};

/// Follows the last sample of a cell.
const END: u32 = u32::MAX - 1;
/// Stands in the chain of a slot that holds no sample.
const VACANT: u32 = u32::MAX;
/// A link has a bit for each sample of a cell.
pub(super) const MOST_IN_A_CELL: usize = u32::BITS as usize;
/// Height counts this many times over in finding the nearest sample, so that a point keeps to its own floor.
const HEIGHT_WEIGHT: f32 = 2.0;

/// A slot whose sample has changed, and the slot whose values it takes over.
pub(super) type Heir = (u32, Option<u32>);

#[derive(Clone)]
pub(super) struct Ground {
    pub lattice: Lattice,
    pub positions: Vec<Point3<f32>>,
    /// For each of the steps, the samples of that cell which it leads to: a bit for each, in the order of the chain.
    pub links: Vec<[u32; 8]>,
    chain: Vec<u32>,
    /// The cell of each slot that is beyond the cells' own.
    homes: Vec<u32>,
    spare: Vec<u32>,
}

impl Ground {
    /// With no samples.
    pub(super) fn new(lattice: Lattice) -> Self {
        let count = lattice.cell_count();
        Self {
            lattice,
            positions: vec![Point3::origin(); count],
            links: vec![[0; 8]; count],
            chain: vec![VACANT; count],
            homes: Vec::new(),
            spare: Vec::new(),
        }
    }

    pub(super) fn slot_count(&self) -> usize {
        self.chain.len()
    }

    pub(super) fn is_sample(&self, slot: u32) -> bool {
        self.chain[slot as usize] != VACANT
    }

    pub(super) fn samples(&self) -> impl Iterator<Item = u32> {
        (0..self.slot_count() as u32).filter(|&slot| self.is_sample(slot))
    }

    #[inline]
    pub(super) fn samples_in(&self, cell: u32) -> impl Iterator<Item = u32> {
        let next = |&slot: &u32| Some(self.chain[slot as usize]).filter(|&next| next < END);
        iter::successors(self.is_sample(cell).then_some(cell), next)
    }

    /// The slot that holds the values at a point. If it is vacant, they are 0.
    #[inline]
    pub(super) fn slot_at(&self, point: Point3<f32>) -> Option<u32> {
        let cell = self.lattice.cell_at(point)?;
        if self.chain[cell as usize] >= END { Some(cell) } else { self.nearest_of(self.samples_in(cell), point) }
    }

    /// The nearest sample in a point's cell or those around, so that a place just off the ground has one too.
    pub(super) fn sample_near(&self, point: Point3<f32>) -> Option<u32> {
        let is_underfoot = |&slot: &u32| {
            self.is_sample(slot) && (self.positions[slot as usize].y - point.y).abs() <= self.lattice.spacing
        };
        self.slot_at(point).filter(is_underfoot).or_else(|| {
            let around = Block::at(self.lattice.to_plan(point)).grown().within(self.lattice.whole());
            self.nearest_of(around.cells().flat_map(|cell| self.samples_in(self.lattice.number(cell))), point)
        })
    }

    pub(super) fn nearest_of(&self, samples: impl Iterator<Item = u32>, point: Point3<f32>) -> Option<u32> {
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for slot in samples {
            let mut offset = self.positions[slot as usize] - point;
            offset.y *= HEIGHT_WEIGHT;
            if offset.norm_squared() < least {
                (nearest, least) = (Some(slot), offset.norm_squared());
            }
        }
        nearest
    }

    /// Visits the samples that one of the steps leads to from a sample.
    #[inline]
    pub(super) fn for_each_beyond(&self, slot: u32, way: usize, mut visit: impl FnMut(u32)) {
        let mut link = self.links[slot as usize][way];
        if link == 0 {
            return;
        }
        let cell = (slot as usize).checked_sub(self.lattice.cell_count()).map_or(slot, |beyond| self.homes[beyond]);
        let mut other = self.lattice.step(cell, way);
        while link != 0 && other < END {
            if link & 1 == 1 {
                visit(other);
            }
            (link, other) = (link >> 1, self.chain[other as usize]);
        }
    }

    /// Takes the samples out of a cell.
    pub(super) fn empty(&mut self, cell: u32, heirs: &mut Vec<Heir>) {
        let mut slot = if self.is_sample(cell) { cell } else { END };
        while slot != END {
            heirs.push((slot, None));
            self.spare.extend((slot != cell).then_some(slot));
            self.links[slot as usize] = [0; 8];
            slot = std::mem::replace(&mut self.chain[slot as usize], VACANT);
        }
    }

    /// Gives a cell one more sample, with no links, unless it is full.
    pub(super) fn add(&mut self, cell: u32, position: Point3<f32>) -> Option<u32> {
        let slot = match self.samples_in(cell).enumerate().last() {
            None => cell,
            Some((rank, _)) if rank + 1 == MOST_IN_A_CELL => return None,
            Some((_, last)) => {
                let slot = self.spare.pop().unwrap_or_else(|| self.new_slot());
                self.homes[slot as usize - self.lattice.cell_count()] = cell;
                self.chain[last as usize] = slot;
                slot
            }
        };
        self.chain[slot as usize] = END;
        self.positions[slot as usize] = position;
        Some(slot)
    }

    fn new_slot(&mut self) -> u32 {
        self.positions.push(Point3::origin());
        self.links.push([0; 8]);
        self.chain.push(VACANT);
        self.homes.push(0);
        self.chain.len() as u32 - 1
    }

    /// Links a sample of a cell and one of the cell that a straight step leads to, both ways.
    pub(super) fn join(&mut self, cell: u32, way: usize, [from, to]: [u32; 2]) {
        let bit = |cell, slot| self.samples_in(cell).position(|other| other == slot).map_or(0, |rank| 1 << rank);
        let (there, back) = (bit(self.lattice.step(cell, way), to), bit(cell, from));
        self.links[from as usize][way] |= there;
        self.links[to as usize][(way + 2) % 4] |= back;
    }

    /// Replaces the links of each sample in a cell.
    pub(super) fn relink(&mut self, cell: u32, links: impl Fn(&Self, u32) -> [u32; 8]) {
        let mut slot = if self.is_sample(cell) { cell } else { END };
        while slot != END {
            self.links[slot as usize] = links(self, slot);
            slot = self.chain[slot as usize];
        }
    }

    /// A sample's straight links, with a diagonal one wherever two straight steps lead. To ask for both ways round, as
    /// a grid does, would make a staircase of a narrow passage that runs aslant.
    pub(super) fn with_diagonals(&self, slot: u32) -> [u32; 8] {
        let mut links = self.links[slot as usize];
        for way in 0..4 {
            let diagonal = &mut links[4 + way];
            *diagonal = 0;
            for (first, second) in [(way, (way + 1) % 4), ((way + 1) % 4, way)] {
                self.for_each_beyond(slot, first, |between| *diagonal |= self.links[between as usize][second]);
            }
        }
        links
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { lattice, positions, links, chain, homes: _, spare } = self;
        hasher.write(&[lattice.corner.x, lattice.corner.y, lattice.spacing]);
        hasher.write(&[lattice.columns, lattice.rows]);
        hasher.write_slice(positions);
        hasher.write_slice(links);
        hasher.write_slice(chain);
        hasher.write_slice(spare);
    }
}
