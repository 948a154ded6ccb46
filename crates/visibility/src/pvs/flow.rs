//! Finds the cells that lines through one portal can reach.
//!
//! Quake's `vis` follows every sequence of portals on its own, which takes exponential time in open spaces. Here each
//! portal keeps one window that holds all that has reached it, and the cells that may yet lie beyond; it is followed
//! again only when those grow. Going from near to far, most portals are followed once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::{self, Bits};
use super::gate::{Clipper, Gate, Window, add_separators};
use crate::Visibility;
use crate::geometry::Plane;

/// A window that grows after it was followed grows by this share of its gate's radius more, so that it soon settles.
const SLACK: f64 = 0.03;
const UNREACHED: u32 = u32::MAX;

/// What has reached a gate.
struct Arrival {
    gate: usize,
    window: Window,
    is_queued: bool,
    was_followed: bool,
}

/// Working space.
#[derive(Default)]
pub(super) struct Flow {
    /// For each gate, its place in `arrivals`.
    slots: Vec<u32>,
    arrivals: Vec<Arrival>,
    /// For each arrival, the words of the set of cells that may lie beyond.
    prospects: Vec<u64>,
    /// Arrivals, by the bits of their distance from the source.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    seen: Bits,
    /// The prospects of the arrival that is being followed.
    ahead: Vec<u64>,
    /// Planes that all lines through the source and that arrival are in front of.
    beam: Vec<Plane>,
    clippers: [Clipper; 2],
}

/// What stays the same during a run.
struct Given<'a> {
    level: &'a Visibility,
    gates: &'a [Gate],
    /// For each gate, a set that holds all that is seen through it.
    sets: &'a [Bits],
    source: &'a Gate,
}

impl Flow {
    /// The cells seen through a gate, and how many portals were clipped to find them. Once those pass `allowance`,
    /// all that is still in doubt counts as seen.
    pub(super) fn run(
        &mut self,
        level: &Visibility,
        gates: &[Gate],
        sets: &[Bits],
        source: usize,
        allowance: usize,
    ) -> (Bits, usize) {
        let given = Given { level, gates, sets, source: &gates[source] };
        self.slots.resize(gates.len(), UNREACHED);
        self.seen = Bits::new(level.cell_count());
        self.seen.insert(given.source.to);
        self.ahead.clear();
        self.ahead.extend(sets[source].words());
        self.beam.clear();
        self.beam.push(given.source.plane.advanced(-level.tolerance));

        let mut work = self.spread(&given, given.source);
        let words = self.ahead.len();
        while let Some(Reverse((_, slot))) = self.queue.pop() {
            let prospects = &self.prospects[slot as usize * words..][..words];
            if work > allowance {
                self.seen.add(prospects);
                continue;
            }
            self.ahead.copy_from_slice(prospects);
            let arrival = &mut self.arrivals[slot as usize];
            (arrival.is_queued, arrival.was_followed) = (false, true);
            let (gate, window) = (&gates[arrival.gate], arrival.window);
            if prospects.iter().zip(self.seen.words()).any(|(may, seen)| may & !seen != 0) {
                self.aim(&given, gate, &window);
                work += 1 + self.spread(&given, gate);
            }
        }

        for arrival in self.arrivals.drain(..) {
            self.slots[arrival.gate] = UNREACHED;
        }
        self.prospects.clear();
        (std::mem::take(&mut self.seen), work)
    }

    /// Makes the beam that of the lines through the source and a window.
    fn aim(&mut self, given: &Given<'_>, gate: &Gate, window: &Window) {
        let (source, tolerance) = (given.source, given.level.tolerance);
        let [start, pass] = &mut self.clippers;
        start.start(source);
        start.keep_front(&gate.plane.flipped().advanced(-tolerance), tolerance);
        pass.start(gate);
        for side in window.sides(gate) {
            pass.keep_front(&side, tolerance);
        }
        self.beam.clear();
        add_separators((&pass.corners, &gate.plane), &start.corners, -1.0, tolerance, &mut self.beam);
        add_separators((&start.corners, &source.plane), &pass.corners, 1.0, tolerance, &mut self.beam);
        self.beam.extend([gate.plane, source.plane].map(|plane| plane.advanced(-tolerance)));
    }

    /// Sends the beam on to the exits of the cell beyond a gate. Returns how many were clipped.
    fn spread(&mut self, given: &Given<'_>, from: &Gate) -> usize {
        let tolerance = given.level.tolerance;
        let mut work = 0;
        for index in given.level.exits_of(from.to) {
            let gate = &given.gates[index];
            if !bits::has(&self.ahead, gate.to) {
                continue;
            }
            let mut beyond = self.ahead.iter().zip(given.sets[index].words()).zip(self.seen.words());
            if !beyond.any(|((may, through), seen)| may & through & !seen != 0) {
                continue;
            }
            work += 1;
            if gate.may_follow(from, tolerance)
                && gate.may_follow(given.source, tolerance)
                && self.light(gate, tolerance)
            {
                self.seen.insert(gate.to);
                self.arrive(given, index);
            }
        }
        work
    }

    /// Leaves the part of a gate that is in the beam in the first clipper, and returns whether there is any.
    fn light(&mut self, gate: &Gate, tolerance: f64) -> bool {
        let lit = &mut self.clippers[0];
        lit.start(gate);
        self.beam.iter().all(|plane| plane.distance(gate.center) >= gate.radius || lit.keep_front(plane, tolerance))
    }

    /// Adds the lit part of a gate to its arrival, and queues that if it has grown.
    fn arrive(&mut self, given: &Given<'_>, index: usize) {
        let (gate, words) = (&given.gates[index], self.ahead.len());
        if self.slots[index] == UNREACHED {
            self.slots[index] = self.arrivals.len() as u32;
            self.arrivals.push(Arrival { gate: index, window: Window::EMPTY, is_queued: false, was_followed: false });
            self.prospects.resize(self.prospects.len() + words, 0);
        }
        let slot = self.slots[index];
        let arrival = &mut self.arrivals[slot as usize];
        let slack = if arrival.was_followed { SLACK * gate.radius } else { 0.0 };
        let mut grew = arrival.window.include(gate, &self.clippers[0].corners, slack);

        let prospects = &mut self.prospects[slot as usize * words..][..words];
        let beyond = self.ahead.iter().zip(given.sets[index].words()).map(|(may, through)| may & through);
        for ((known, beyond), seen) in prospects.iter_mut().zip(beyond).zip(self.seen.words()) {
            grew |= beyond & !*known & !seen != 0;
            *known |= beyond;
        }
        if grew && !arrival.is_queued {
            arrival.is_queued = true;
            self.queue.push(Reverse(((gate.center - given.source.center).length().to_bits(), slot)));
        }
    }
}
