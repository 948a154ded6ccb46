//! Dijkstra's search over the samples, one at a time, so that it can stop anywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use throng_store::StateHasher;

use super::ground::Ground;
use super::lattice::STEPS;

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    reach: f32,
    /// By slot: the shortest walk so far, or infinity.
    distances: Vec<f32>,
    /// The slots that have a distance.
    touched: Vec<u32>,
    /// The bits of a distance over its slot, which sort as the pair would.
    open: BinaryHeap<Reverse<u64>>,
}

impl Flood {
    pub(super) fn begin(&mut self, ground: &Ground, start: u32, reach: f32) {
        self.touched.drain(..).for_each(|slot| self.distances[slot as usize] = f32::INFINITY);
        self.distances.resize(ground.slot_count(), f32::INFINITY);
        self.open.clear();
        self.reach = reach;
        self.offer(start, 0.0);
    }

    pub(super) fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    /// The next nearest sample within reach, and the walk to it. The way never leads over one that `may_enter` refuses.
    #[inline]
    pub(super) fn next(&mut self, ground: &Ground, may_enter: impl Fn(u32) -> bool) -> Option<(u32, f32)> {
        loop {
            let Reverse(entry) = self.open.pop()?;
            let (slot, distance) = (entry as u32, f32::from_bits((entry >> 32) as u32));
            if distance > self.distances[slot as usize] {
                continue;
            }
            let here = ground.positions[slot as usize];
            for way in 0..STEPS.len() {
                ground.for_each_beyond(slot, way, |other| {
                    if self.distances[other as usize] > distance && may_enter(other) {
                        self.offer(other, distance + (ground.positions[other as usize] - here).norm());
                    }
                });
            }
            return Some((slot, distance));
        }
    }

    #[inline]
    fn offer(&mut self, slot: u32, distance: f32) {
        let known = &mut self.distances[slot as usize];
        if distance < *known && distance <= self.reach {
            if *known == f32::INFINITY {
                self.touched.push(slot);
            }
            *known = distance;
            self.open.push(Reverse(u64::from(distance.to_bits()) << 32 | u64::from(slot)));
        }
    }

    /// The rest of a flood follows from where it began and how far it has got.
    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&self.reach);
        hasher.write_slice(&self.touched);
        hasher.write(&self.open.peek().map_or(u64::MAX, |&Reverse(entry)| entry));
    }
}
