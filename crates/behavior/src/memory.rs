use std::marker::PhantomData;
use std::ops::Range;

use smallvec::SmallVec;
use throng_store::StateHasher;

/// The bytes that a memory holds without a heap allocation.
const INLINE: usize = 24;

/// How far one agent has got in a [`Behavior`](crate::Behavior): what is running, its timers and its history.
///
/// It is a few plain bytes, the same on every platform, and begins with a fingerprint of its behaviour. Any other
/// behaviour that is given it starts afresh, as it does with the default, empty memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory(SmallVec<[u8; INLINE]>);

impl Memory {
    /// The memory that had [these bytes](Self::as_bytes). Damaged bytes can confuse an agent, but never panic or hang.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(SmallVec::from_slice(bytes))
    }

    /// All of it, for saving.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Feeds all of it to a hasher.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_slice(&self.0);
    }

    pub(crate) fn zeroed(len: usize) -> Self {
        Self(SmallVec::from_elem(0, len))
    }

    #[inline]
    pub(crate) fn as_bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// Where in a memory a number is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot<T> {
    offset: u32,
    holds: PhantomData<T>,
}

impl<T> Slot<T> {
    pub(crate) const fn at(offset: usize) -> Self {
        Self { offset: offset as u32, holds: PhantomData }
    }

    #[inline]
    fn bytes(&self) -> Range<usize> {
        self.offset as usize..self.offset as usize + size_of::<T>()
    }
}

macro_rules! slots_of {
    ($($number:ty),*) => {$(
        impl Slot<$number> {
            #[inline]
            pub(crate) fn get(self, memory: &[u8]) -> $number {
                let mut bytes = [0; size_of::<$number>()];
                bytes.copy_from_slice(&memory[self.bytes()]);
                <$number>::from_le_bytes(bytes)
            }

            #[inline]
            pub(crate) fn set(self, memory: &mut [u8], value: $number) {
                memory[self.bytes()].copy_from_slice(&value.to_le_bytes());
            }
        }
    )*};
}

slots_of!(u16, u32);

/// A slot for one of several things, or none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pick(pub(crate) Slot<u16>);

impl Pick {
    #[inline]
    pub(crate) fn get(self, memory: &[u8]) -> Option<usize> {
        usize::from(self.0.get(memory)).checked_sub(1)
    }

    #[inline]
    pub(crate) fn set(self, memory: &mut [u8], index: Option<usize>) {
        self.0.set(memory, index.map_or(0, |index| index as u16 + 1));
    }

    /// The one that is picked, as a list of one or none.
    pub(crate) fn among<'a, T>(self, memory: &[u8], things: &'a [T]) -> &'a [T] {
        self.get(memory).and_then(|index| things.get(index..=index)).unwrap_or_default()
    }
}

/// A slot for the beats since something began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(pub(crate) Slot<u32>);

impl Stopwatch {
    pub(crate) fn get(self, memory: &[u8]) -> u32 {
        self.0.get(memory).saturating_sub(1)
    }

    /// Starts it at zero, or adds to it if it has started. Returns the new reading.
    #[inline]
    pub(crate) fn advance(self, memory: &mut [u8], beats: u32) -> u32 {
        let stored = match self.0.get(memory) {
            0 => 1,
            stored => stored.saturating_add(beats),
        };
        self.0.set(memory, stored);
        stored - 1
    }

    pub(crate) fn restart(self, memory: &mut [u8]) {
        self.0.set(memory, 1);
    }
}

/// Slots for a yes or no about each child of a node.
#[derive(Clone, Debug)]
pub(crate) struct Bits(pub(crate) Range<usize>);

impl Bits {
    pub(crate) fn contains(&self, memory: &[u8], index: usize) -> bool {
        memory[self.0.start + index / 8] >> (index % 8) & 1 == 1
    }

    pub(crate) fn insert(&self, memory: &mut [u8], index: usize) {
        memory[self.0.start + index / 8] |= 1 << (index % 8);
    }

    pub(crate) fn count(&self, memory: &[u8]) -> usize {
        memory[self.0.clone()].iter().map(|byte| byte.count_ones() as usize).sum()
    }
}
