//! From inputs to the files that they stand for, and back.

use miniz_oxide::deflate::compress_to_vec_zlib;
use xxhash_rust::xxh3::xxh3_64;

/// Stands between the parts of an input: chunks, sections, or a file and those that it refers to.
const DIVIDER: &[u8] = b"\n~~part~~\n";

/// A Throng file's signature and version, the bytes of a length in it, and those of a section's tag and version.
const STORE_START: &[u8] = b"THRONG\0\n\x01\0\0\0";
const LENGTH_BYTES: usize = 8;
const LABEL_BYTES: usize = 8;

pub(crate) fn join(parts: &[impl AsRef<[u8]>]) -> Vec<u8> {
    parts.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(DIVIDER)
}

pub(crate) fn split(mut input: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(end) = input.windows(DIVIDER.len()).position(|it| it[0] == DIVIDER[0] && it == DIVIDER) {
        parts.push(&input[..end]);
        input = &input[end + DIVIDER.len()..];
    }
    parts.push(input);
    parts
}

/// Those that it lacks are empty.
pub(crate) fn first_parts<const N: usize>(input: &[u8]) -> [&[u8]; N] {
    let parts = split(input);
    std::array::from_fn(|index| parts.get(index).copied().unwrap_or_default())
}

/// A GLB file of JSON and a binary chunk. An input of one part is the file itself.
pub(crate) fn glb(input: &[u8]) -> Vec<u8> {
    let [json, binary, ..] = split(input)[..] else { return input.to_vec() };
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [&word(json.len())[..], b"JSON", json, &word(binary.len()), b"BIN\0", binary].concat();
    [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
}

pub(crate) fn open_glb(file: &[u8]) -> Vec<u8> {
    let (length, rest) = file[12..].split_first_chunk().expect("it has a chunk");
    let (json, rest) = rest[4..].split_at(u32::from_le_bytes(*length) as usize);
    join(&[json, &rest[8..]])
}

/// A PNG file of chunks, each a type and its data. The pixels are given unpacked.
pub(crate) fn png(input: &[u8]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in split(input).into_iter().filter_map(<[u8]>::split_first_chunk::<4>) {
        let data = if kind == b"IDAT" { compress_to_vec_zlib(data, 0) } else { data.to_vec() };
        let chunk = [kind, &data[..]].concat();
        file.extend([&(data.len() as u32).to_be_bytes(), &chunk[..], &crc32fast::hash(&chunk).to_be_bytes()].concat());
    }
    file
}

/// A Throng file of sections, each a tag, a version and a record.
pub(crate) fn seal(input: &[u8]) -> Vec<u8> {
    let sections = split(input).into_iter().filter_map(<[u8]>::split_first_chunk::<LABEL_BYTES>);
    let sections = sections.map(|(label, record)| [label, &(record.len() as u64).to_le_bytes(), record].concat());
    let contents = sections.collect::<Vec<_>>().concat();
    let length = STORE_START.len() + contents.len() + 2 * LENGTH_BYTES;
    with_checksum(&[STORE_START, &(length as u64).to_le_bytes(), &contents].concat())
}

pub(crate) fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [bytes, &xxh3_64(bytes).to_le_bytes()].concat()
}

pub(crate) fn without_checksum(file: &[u8]) -> &[u8] {
    &file[..file.len() - size_of::<u64>()]
}

pub(crate) fn unseal(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut sections) = (&without_checksum(file)[STORE_START.len() + LENGTH_BYTES..], Vec::new());
    while let Some((label, after)) = rest.split_first_chunk::<LABEL_BYTES>() {
        let (length, after) = after.split_first_chunk().expect("the file is whole");
        let (record, after) = after.split_at(u64::from_le_bytes(*length) as usize);
        sections.push([label, record].concat());
        rest = after;
    }
    join(&sections)
}
