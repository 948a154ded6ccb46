//! The best moves of earlier passes and searches.
//!
//! Only moves are kept, and no values, so what is remembered can change the cost of a value but never the value.

/// The move that was best in a position, by its place in the list, and how deep the search under it went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Hint {
    pub(super) key: u64,
    pub(super) place: u32,
    /// 0 in an empty slot.
    pub(super) depth: u8,
}

/// A table in which each key has one slot, and takes it from any other.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hints(pub(super) Vec<Hint>);

impl Hints {
    pub(super) fn new(capacity: usize) -> Self {
        Self(vec![Hint::default(); capacity])
    }

    pub(super) fn get(&self, key: u64) -> Option<usize> {
        self.0.get(self.slot(key)).filter(|hint| hint.key == key && hint.depth > 0).map(|hint| hint.place as usize)
    }

    /// The shallow passes of one search don't undo what a deep pass of the last one found.
    pub(super) fn insert(&mut self, hint: Hint) {
        let slot = self.slot(hint.key);
        if let Some(old) = self.0.get_mut(slot).filter(|old| old.key != hint.key || old.depth <= hint.depth) {
            *old = hint;
        }
    }

    fn slot(&self, key: u64) -> usize {
        (((scramble(key) >> 32) * self.0.len() as u64) >> 32) as usize
    }
}

/// A key for a position that has none: a hash of the way to it from the root.
pub(super) fn path_key(parent: u64, place: usize) -> u64 {
    scramble(parent.wrapping_add(place as u64 + 1))
}

/// The finaliser of SplitMix64.
fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
