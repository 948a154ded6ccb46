use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::StoreError;

const MAGIC: [u8; 8] = *b"THRONG\0\n";
const CONTAINER_VERSION: u32 = 1;
const LENGTH_AT: usize = MAGIC.len() + size_of::<u32>();
const HEADER_LEN: usize = LENGTH_AT + size_of::<u64>();
const CHECKSUM_LEN: usize = size_of::<u64>();

/// A kind of record, and the version of its layout. Any change to the record's type needs a new version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    tag: [u8; 4],
    version: u32,
}

impl Section {
    /// A section known by four letters.
    pub const fn new(tag: [u8; 4], version: u32) -> Self {
        Self { tag, version }
    }

    fn name(&self) -> String {
        self.tag.escape_ascii().to_string()
    }

    fn malformed(&self, cause: impl ToString) -> StoreError {
        StoreError::Malformed { tag: self.name(), cause: cause.to_string() }
    }
}

/// Gathers sections into the bytes of a file. The same records in the same order give the same bytes.
#[derive(Debug, Default)]
pub struct Writer {
    sections: Vec<(Section, Vec<u8>)>,
}

impl Writer {
    /// A file with no sections yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a record. A file has at most one for each tag.
    pub fn add(&mut self, section: Section, record: &impl Serialize) -> Result<&mut Self, StoreError> {
        if self.sections.iter().any(|(other, _)| other.tag == section.tag) {
            return Err(section.malformed("it was added twice"));
        }
        let bytes = postcard::to_stdvec(record).map_err(|cause| section.malformed(cause))?;
        self.sections.push((section, bytes));
        Ok(self)
    }

    /// The whole file.
    pub fn finish(&self) -> Vec<u8> {
        let mut file = [&MAGIC[..], &CONTAINER_VERSION.to_le_bytes(), &0_u64.to_le_bytes()].concat();
        for (section, record) in &self.sections {
            file.extend(section.tag);
            file.extend(section.version.to_le_bytes());
            file.extend((record.len() as u64).to_le_bytes());
            file.extend(record);
        }
        let length = (file.len() + CHECKSUM_LEN) as u64;
        file[LENGTH_AT..HEADER_LEN].copy_from_slice(&length.to_le_bytes());
        file.extend(xxh3_64(&file).to_le_bytes());
        file
    }
}

/// The sections of a file whose checksum is right. Sections that nobody asks for are ignored.
#[derive(Debug)]
pub struct Reader<'a> {
    sections: Vec<(Section, &'a [u8])>,
}

impl<'a> Reader<'a> {
    /// Checks a file and finds its sections.
    pub fn new(file: &'a [u8]) -> Result<Self, StoreError> {
        let mut rest = checked_contents(file)?;
        let mut sections = Vec::new();
        while !rest.is_empty() {
            sections.push(take_section(&mut rest).ok_or(StoreError::Damaged)?);
        }
        Ok(Self { sections })
    }

    /// Decodes a section's record. To migrate from an older layout, match [`StoreError::Version`] and ask for that.
    pub fn read<T: Deserialize<'a>>(&self, section: Section) -> Result<T, StoreError> {
        let found = self.sections.iter().find(|(found, _)| found.tag == section.tag);
        let &(found, bytes) = found.ok_or_else(|| StoreError::Missing(section.name()))?;
        if found.version != section.version {
            let part = format!("section {}", section.name());
            return Err(StoreError::Version { part, found: found.version, supported: section.version });
        }
        match postcard::take_from_bytes(bytes) {
            Ok((record, [])) => Ok(record),
            Ok(_) => Err(section.malformed("bytes are left over")),
            Err(cause) => Err(section.malformed(cause)),
        }
    }
}

/// What lies between a file's header and its checksum, if both are in order.
fn checked_contents(file: &[u8]) -> Result<&[u8], StoreError> {
    let mut rest = file.strip_prefix(&MAGIC).ok_or(StoreError::Foreign)?;
    let truncated = || StoreError::Truncated { length: file.len() };
    let version = u32::from_le_bytes(take(&mut rest).ok_or_else(truncated)?);
    if version != CONTAINER_VERSION {
        return Err(StoreError::Version { part: "the file".to_owned(), found: version, supported: CONTAINER_VERSION });
    }
    if u64::from_le_bytes(take(&mut rest).ok_or_else(truncated)?) > file.len() as u64 {
        return Err(truncated());
    }
    let (contents, checksum) = rest.split_last_chunk().ok_or_else(truncated)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(&file[..file.len() - CHECKSUM_LEN]) {
        return Err(StoreError::Damaged);
    }
    Ok(contents)
}

fn take_section<'a>(bytes: &mut &'a [u8]) -> Option<(Section, &'a [u8])> {
    let section = Section::new(take(bytes)?, u32::from_le_bytes(take(bytes)?));
    let length = usize::try_from(u64::from_le_bytes(take(bytes)?)).ok()?;
    Some((section, bytes.split_off(..length)?))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAME: Section = Section::new(*b"NAME", 1);
    const SIZE: Section = Section::new(*b"SIZE", 2);

    fn sample() -> Vec<u8> {
        Writer::new().add(NAME, &"keep").unwrap().add(SIZE, &(300_u32, 1.0_f32)).unwrap().finish()
    }

    #[test]
    fn the_layout_is_as_documented() {
        let file = sample();
        let expected = b"THRONG\0\n\x01\0\0\0\x47\0\0\0\0\0\0\0\
            NAME\x01\0\0\0\x05\0\0\0\0\0\0\0\x04keep\
            SIZE\x02\0\0\0\x06\0\0\0\0\0\0\0\xac\x02\0\0\x80\x3f";
        assert_eq!(file, [&expected[..], &xxh3_64(expected).to_le_bytes()].concat());
        let reader = Reader::new(&file).unwrap();
        assert_eq!(reader.read(SIZE), Ok((300_u32, 1.0_f32)));
        assert_eq!(reader.read(NAME), Ok("keep"));
    }

    #[test]
    fn every_flipped_bit_is_noticed() {
        for bit in 0..sample().len() * 8 {
            let mut file = sample();
            file[bit / 8] ^= 1 << (bit % 8);
            assert!(Reader::new(&file).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn every_cut_is_called_one() {
        let file = sample();
        for length in MAGIC.len()..file.len() {
            assert_eq!(Reader::new(&file[..length]).unwrap_err(), StoreError::Truncated { length });
        }
        assert_eq!(Reader::new(b"v 0 0 0\n").unwrap_err(), StoreError::Foreign);
    }

    #[test]
    fn a_section_must_be_there_in_the_version_and_shape_asked_for() {
        let file = sample();
        let reader = Reader::new(&file).unwrap();
        assert_eq!(reader.read::<u8>(Section::new(*b"GONE", 1)), Err(StoreError::Missing("GONE".to_owned())));
        assert!(matches!(reader.read::<u8>(Section::new(*b"SIZE", 1)), Err(StoreError::Version { found: 2, .. })));
        assert!(matches!(reader.read::<u32>(SIZE), Err(StoreError::Malformed { .. })));
        assert!(matches!(reader.read::<Vec<f32>>(SIZE), Err(StoreError::Malformed { .. })));
    }

    #[test]
    fn a_tag_is_used_once() {
        assert!(Writer::new().add(NAME, &1).unwrap().add(NAME, &2).is_err());
    }
}
