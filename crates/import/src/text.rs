//! Text files as editors and exporters really save them.

use std::borrow::Cow;

/// Reads UTF-8, or UTF-16 with a byte order mark, taking any byte that is not UTF-8 as Latin-1. Drops the mark.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).map_or_else(|_| latin1(rest), Cow::Borrowed),
    };
    let ends_lines_with_cr_alone = !text.contains('\n') && text.contains('\r');
    if ends_lines_with_cr_alone { text.replace('\r', "\n").into() } else { text }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn latin1(bytes: &[u8]) -> Cow<'static, str> {
    let chunks = bytes.utf8_chunks();
    chunks.flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from))).collect()
}

/// The start of some text from a file, safe to put in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    format!("{:?}", text.chars().take(MAX_CHARACTERS).collect::<String>())
}
