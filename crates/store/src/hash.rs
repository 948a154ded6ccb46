use std::fmt;

use bytemuck::NoUninit;
use xxhash_rust::xxh3::Xxh3Default;

/// Hashes plain data bit for bit with XXH3, to tell whether two simulations or two inputs are the same.
///
/// The hash is the same on every little-endian CPU, as long as no `usize` is written. It is not for secrets.
#[derive(Clone, Default)]
pub struct StateHasher(Xxh3Default);

impl StateHasher {
    /// A hasher that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value.
    pub fn write<T: NoUninit>(&mut self, value: &T) {
        self.0.update(bytemuck::bytes_of(value));
    }

    /// Adds some values and their number, so that where one list ends and the next begins counts too.
    pub fn write_slice<T: NoUninit>(&mut self, values: &[T]) {
        self.write(&(values.len() as u64));
        self.0.update(bytemuck::cast_slice(values));
    }

    /// The hash of all that has been written.
    pub fn finish(&self) -> u64 {
        self.0.digest()
    }

    /// A longer hash, for naming content.
    #[doc(hidden)]
    pub fn finish_wide(&self) -> u128 {
        self.0.digest128()
    }
}

impl fmt::Debug for StateHasher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "StateHasher({:016x})", self.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(lists: &[&[f32]]) -> u64 {
        let mut hasher = StateHasher::new();
        lists.iter().for_each(|list| hasher.write_slice(list));
        hasher.finish()
    }

    #[test]
    fn nothing_hashes_to_the_published_xxh3_value() {
        assert_eq!(hash(&[]), 0x2d06_8005_38d3_94c2);
    }

    #[test]
    fn bits_order_and_boundaries_all_count() {
        assert_ne!(hash(&[&[0.0]]), hash(&[&[-0.0]]));
        assert_ne!(hash(&[&[1.0, 2.0]]), hash(&[&[2.0, 1.0]]));
        assert_ne!(hash(&[&[1.0], &[2.0]]), hash(&[&[1.0, 2.0], &[]]));
    }
}
