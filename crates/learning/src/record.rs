//! What the stored forms share: each is a file of one section. A `usize` in a record takes the same bytes on every CPU.

use serde::Serialize;
use serde::de::DeserializeOwned;
use throng_store::{Reader, Section, Writer};

use crate::LearnError;

pub(crate) fn write(section: Section, record: &impl Serialize) -> Vec<u8> {
    Writer::new().add(section, record).expect("plain numbers and lists can always be stored").finish()
}

pub(crate) fn read<T: DeserializeOwned>(section: Section, bytes: &[u8]) -> Result<T, LearnError> {
    Ok(Reader::new(bytes)?.read(section)?)
}
