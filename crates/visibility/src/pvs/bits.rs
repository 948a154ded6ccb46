/// A set of cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// An empty set, of so many cells at most.
    pub(super) fn new(capacity: usize) -> Self {
        Self(vec![0; capacity.div_ceil(64)])
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(super) fn contains(&self, cell: u32) -> bool {
        has(&self.0, cell)
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: u32) {
        self.0[cell as usize / 64] |= 1 << (cell % 64);
    }

    pub(super) fn add(&mut self, words: &[u64]) {
        for (own, other) in self.0.iter_mut().zip(words) {
            *own |= other;
        }
    }

    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// Whether a cell is in the set that has these words.
#[inline]
pub(super) fn has(words: &[u64], cell: u32) -> bool {
    words[cell as usize / 64] >> (cell % 64) & 1 != 0
}
