//! Keeps each polygon's region through a change, at a cost that follows the change and not the mesh.
//!
//! A flood starts at every polygon that was rewired, and floods that meet become one. They stop as soon as no old
//! region has two floods still running in it: one that has run dry is a whole region, and the rest of each old region
//! belongs to the one that hasn't. As a rule that is at once, since the floods meet round the obstacle.

use std::mem;

use super::{Region, Regions};
use crate::mesh::Gates;

const UNREACHED: u32 = u32::MAX;

/// The working space of [`Regions::relabel`].
#[derive(Clone, Default)]
pub(crate) struct Flood {
    /// For each polygon, the seed whose flood reached it.
    seed_of: Vec<u32>,
    /// The polygons that were reached, in order.
    reached: Vec<u32>,
    /// For each seed, another of the same flood, or itself if it stands for the flood.
    leaders: Vec<u32>,
    is_running: Vec<bool>,
    labels: Vec<Region>,
    /// The seeds that were in a region before, by that region.
    veterans: Vec<(Region, u32)>,
}

impl Flood {
    fn start(&mut self, seeds: &[u32], regions: &[Region]) {
        self.seed_of.resize(regions.len(), UNREACHED);
        self.reached.clear();
        self.reached.extend(seeds);
        self.leaders.clear();
        self.leaders.extend(0..seeds.len() as u32);
        self.veterans.clear();
        for (&polygon, seed) in seeds.iter().zip(0..) {
            self.seed_of[polygon as usize] = seed;
            if regions[polygon as usize] != Region::NONE {
                self.veterans.push((regions[polygon as usize], seed));
            }
        }
        self.veterans.sort_unstable();
    }

    #[inline]
    fn leader(&mut self, mut seed: u32) -> usize {
        while self.leaders[seed as usize] != seed {
            self.leaders[seed as usize] = self.leaders[self.leaders[seed as usize] as usize];
            seed = self.leaders[seed as usize];
        }
        seed as usize
    }

    /// Spreads by one polygon from those that were reached from some place on.
    fn spread(&mut self, gates: &Gates, first: usize) {
        let end = self.reached.len();
        for index in first..end {
            let polygon = self.reached[index];
            let own = self.leader(self.seed_of[polygon as usize]) as u32;
            for beyond in gates.out_of(polygon).map(|gate| gates[gate].polygon) {
                if self.seed_of[beyond as usize] == UNREACHED {
                    self.seed_of[beyond as usize] = own;
                    self.reached.push(beyond);
                } else {
                    let other = self.leader(self.seed_of[beyond as usize]);
                    self.leaders[other] = own;
                }
            }
        }
        self.is_running.clear();
        self.is_running.resize(self.leaders.len(), false);
        for index in end..self.reached.len() {
            let flood = self.leader(self.seed_of[self.reached[index] as usize]);
            self.is_running[flood] = true;
        }
    }

    /// Whether two floods are running in one old region, which may or may not have come apart.
    fn is_in_doubt(&mut self) -> bool {
        let mut last = None;
        (0..self.veterans.len()).any(|index| {
            let (region, seed) = self.veterans[index];
            let flood = self.leader(seed);
            self.is_running[flood]
                && last.replace((region, flood)).is_some_and(|last| last.0 == region && last.1 != flood)
        })
    }
}

impl Regions {
    /// Notes that a polygon is new or gone.
    pub(crate) fn forget(&mut self, polygon: u32) {
        match self.of_polygon.get_mut(polygon as usize) {
            Some(region) => *region = Region::NONE,
            None => self.of_polygon.resize(polygon as usize + 1, Region::NONE),
        }
    }

    /// Follows a change to the gates of some polygons. A region that neither splits nor merges keeps its label.
    pub(crate) fn relabel(&mut self, gates: &Gates, rewired: &[u32], flood: &mut Flood) {
        self.census.take();
        self.closure.take();
        flood.start(rewired, &self.of_polygon);
        let mut spread = 0;
        while spread == 0 && !rewired.is_empty() || flood.is_in_doubt() {
            let first = mem::replace(&mut spread, flood.reached.len());
            flood.spread(gates, first);
        }

        self.hand_down_labels(flood);
        for index in 0..flood.reached.len() {
            let polygon = flood.reached[index] as usize;
            let seed = mem::replace(&mut flood.seed_of[polygon], UNREACHED);
            let leader = flood.leader(seed);
            if flood.labels[leader] == Region::NONE {
                flood.labels[leader] = Region(self.label_count);
                self.label_count += 1;
            }
            self.of_polygon[polygon] = flood.labels[leader];
        }
    }

    /// Gives each old region's label to the flood that is running in it, or else to the first that was.
    fn hand_down_labels(&mut self, flood: &mut Flood) {
        flood.labels.clear();
        flood.labels.resize(flood.leaders.len(), Region::NONE);
        let veterans = mem::take(&mut flood.veterans);
        for seeds in veterans.chunk_by(|a, b| a.0 == b.0) {
            let (old, mut heir) = (seeds[0].0, flood.leader(seeds[0].1));
            for &(_, seed) in seeds {
                let leader = flood.leader(seed);
                heir = if flood.is_running[leader] { leader } else { heir };
            }
            let label = flood.labels[heir];
            if label == Region::NONE {
                flood.labels[heir] = old;
            } else if flood.is_running[heir] {
                self.of_polygon.iter_mut().for_each(|region| *region = if *region == old { label } else { *region });
            }
        }
        flood.veterans = veterans;
    }
}
