use std::ops::Range;

use crate::memory::{Bits, Pick, Slot, Stopwatch};
use crate::time::Beats;

/// The bytes of the fingerprint.
const HEADER: usize = size_of::<u32>();

/// Hands out the slots of a memory: the fingerprint, then those that last, then those that parts share.
pub(super) struct Layout {
    lasting_end: usize,
    shared_end: usize,
    pub(super) cooldowns: Vec<Slot<Beats>>,
}

impl Layout {
    pub(super) fn new(lasting_len: usize) -> Self {
        Self { lasting_end: HEADER, shared_end: HEADER + lasting_len, cooldowns: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.shared_end
    }

    pub(super) fn lasting_len(&self) -> usize {
        self.lasting_end - HEADER
    }

    /// Makes the next shared slot begin at an earlier or later [length](Self::len).
    pub(super) fn go_on_from(&mut self, len: usize) {
        self.shared_end = len;
    }

    pub(super) fn slot<T>(&mut self) -> Slot<T> {
        Slot::at(take(&mut self.shared_end, size_of::<T>()).start)
    }

    pub(super) fn pick(&mut self) -> Pick {
        Pick(self.slot())
    }

    pub(super) fn stopwatch(&mut self) -> Stopwatch {
        Stopwatch(self.slot())
    }

    pub(super) fn bits(&mut self, count: usize) -> Bits {
        Bits(take(&mut self.shared_end, count.div_ceil(8)))
    }

    pub(super) fn lasting_pick(&mut self) -> Pick {
        Pick(self.lasting())
    }

    pub(super) fn cooldown(&mut self) -> Slot<Beats> {
        let slot = self.lasting();
        self.cooldowns.push(slot);
        slot
    }

    fn lasting<T>(&mut self) -> Slot<T> {
        Slot::at(take(&mut self.lasting_end, size_of::<T>()).start)
    }
}

fn take(end: &mut usize, bytes: usize) -> Range<usize> {
    *end += bytes;
    *end - bytes..*end
}
