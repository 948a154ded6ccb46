//! The things that are baked, as bytes.

use std::fmt;
use std::sync::Arc;

use throng_nav::{LoadError, NavMesh};
use throng_store::StoreError;
use throng_visibility::Visibility;

/// Something that is baked, and that its own crate knows how to store.
pub(crate) trait Part: Sized {
    type Error: ToString;

    fn encode(&self) -> Vec<u8>;

    fn decode(bytes: &[u8]) -> Result<Self, Self::Error>;
}

impl Part for NavMesh {
    type Error = LoadError;

    fn encode(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn decode(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::from_bytes(bytes)
    }
}

impl Part for Visibility {
    type Error = StoreError;

    fn encode(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn decode(bytes: &[u8]) -> Result<Self, StoreError> {
        Self::from_bytes(bytes)
    }
}

/// What is baked in a [`LevelFile`](crate::LevelFile), still packed. [`Cache::with_parts`](crate::Cache::with_parts)
/// unpacks each part when it is asked for. Clones share the bytes.
#[derive(Clone, Default)]
pub struct Parts(Arc<[(u128, Vec<u8>)]>);

impl Parts {
    /// Each under the key that a cache would give it.
    pub(crate) fn new(parts: impl IntoIterator<Item = (u128, Vec<u8>)>) -> Self {
        Self(parts.into_iter().collect())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u128, &[u8])> {
        self.0.iter().map(|(key, bytes)| (*key, &bytes[..]))
    }

    pub(crate) fn get(&self, key: u128) -> Option<&[u8]> {
        self.iter().find_map(|(other, bytes)| (other == key).then_some(bytes))
    }
}

impl fmt::Debug for Parts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter().map(|(key, bytes)| (key, bytes.len()))).finish()
    }
}
