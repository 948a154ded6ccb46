//! Changes that tend to leave a file readable, so that an awkward value gets past the parser.

use std::ops::Range;

use throng_math::Rng;

use crate::packing;

const NUMBERS: [&str; 22] = [
    "0",
    "1",
    "2",
    "3",
    "5",
    "-1",
    "-0",
    "0.5",
    "0.001",
    "1e-20",
    "1e-44",
    "30",
    "255",
    "1000",
    "65536",
    "1e6",
    "1e14",
    "-1e19",
    "3e38",
    "nan",
    "4294967295",
    "18446744073709551615",
];
const STRAYS: [&str; 12] = ["", "\"", "“", "\t", "\r", "\n", "#", ":", "{", "[]", "null", "\u{feff}é"];
const FLOATS: [f32; 14] =
    [0.0, 1.0, -1.0, 1e-3, 1e-20, 1e-44, 1e3, 9e4, 1e9, -9e11, 1e20, f32::MAX, f32::INFINITY, f32::NAN];
/// The largest numbers of 14, 32 and 64 bits, as records hold them.
const VARINTS: [&[u8]; 3] = [b"\xff\x7f", b"\xff\xff\xff\xff\x0f", b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"];

/// How many bytes at the start of a part tell whether it is text, and are taken for a header if it is not.
const HEAD_BYTES: usize = 48;

/// An input with one change, in one of its parts.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut parts = packing::split(input);
    let chosen = rng.below(parts.len() as u32) as usize;
    let part = parts[chosen];
    let is_text = part.iter().take(HEAD_BYTES).all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let (range, with) = match part {
        [] => (0..0, vec![0]),
        _ if is_text => change_text(part, rng),
        _ => change_bytes(part, rng),
    };
    let changed = [&part[..range.start], &with, &part[range.end.min(part.len())..]].concat();
    parts[chosen] = &changed;
    packing::join(&parts)
}

fn pick<T: Clone>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize].clone()
}

/// Replaces a number, a word or a line.
fn change_text(text: &[u8], rng: &mut Rng) -> (Range<usize>, Vec<u8>) {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-*".contains(&byte);
    let mut word = |starts: fn(&u8) -> bool| stretch(text, starts, is_in_word, rng);
    let [number, other_number] = [(); 2].map(|()| word(u8::is_ascii_digit));
    let [name, other_name] = [(); 2].map(|()| word(u8::is_ascii_alphabetic));
    let [line, other_line] = [(); 2].map(|()| stretch(text, |_| true, |byte| byte != b'\n', rng));
    match rng.below(10) {
        0..4 => (number, pick(&NUMBERS, rng).into()),
        4 => (number, text[other_number].into()),
        5 | 6 => (name, text[other_name].into()),
        7 => (name, pick(&STRAYS, rng).into()),
        8 => (line, Vec::new()),
        _ => (line.start..line.start, [&text[other_line], b"\n"].concat()),
    }
}

/// The bytes that `holds` accepts, around the first from some random place on that `starts` accepts.
fn stretch(text: &[u8], starts: fn(&u8) -> bool, holds: impl Fn(u8) -> bool, rng: &mut Rng) -> Range<usize> {
    let from = rng.below(text.len() as u32) as usize;
    let at = text[from..].iter().position(starts).map_or(from, |further| from + further);
    let start = text[..at].iter().rposition(|&byte| !holds(byte)).map_or(0, |before| before + 1);
    start..at + text[at..].iter().take_while(|&&byte| holds(byte)).count()
}

/// Replaces a float, an integer or a byte.
fn change_bytes(bytes: &[u8], rng: &mut Rng) -> (Range<usize>, Vec<u8>) {
    let reach = if rng.chance(0.2) { bytes.len().min(HEAD_BYTES) } else { bytes.len() };
    let at = rng.below(reach as u32) as usize;
    let is_likely_float = |four: &[u8; 4]| (1e-3..1e4).contains(&f32::from_le_bytes(*four).abs());
    let float = bytes[at..].array_windows().position(is_likely_float).map_or(at, |further| at + further);
    match rng.below(10) {
        0..3 => (float..float + 4, pick(&FLOATS, rng).to_le_bytes().into()),
        3 => (at..at + 4, pick(&FLOATS, rng).to_le_bytes().into()),
        4 => (at..at + 1, pick(&VARINTS, rng).into()),
        5 | 6 => (at..at + 1, vec![bytes[at] ^ 1 << rng.below(8)]),
        _ => {
            (at..at + 1, vec![pick(&[0, 1, 2, 0x7f, 0xff, bytes[at].wrapping_add(1), bytes[at].wrapping_sub(1)], rng)])
        }
    }
}
