//! The line syntax that OBJ and MTL share.

use std::borrow::Cow;

/// One statement, with continued lines joined.
pub(super) struct Statement<'a> {
    /// The line that it starts on, counted from 1.
    pub(super) line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The first word, and the rest.
    pub(super) fn split(&self) -> (&str, &str) {
        first_word(&self.text)
    }
}

/// The statements of some text that starts on the given line, without comments and blank lines.
pub(super) fn statements(text: &str, first_line: usize) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = text.lines().map(trim).zip(first_line..);
    std::iter::from_fn(move || {
        let (start, line) = lines.find(|(text, _)| !text.is_empty() && !text.starts_with('#'))?;
        let mut text = Cow::Borrowed(start);
        while is_continued(&text) {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().map_or("", |(next, _)| next));
        }
        Some(Statement { line, text })
    })
}

/// Cuts text into pieces of at least `length` bytes, between statements. Each comes with its first line's number.
pub(super) fn pieces(mut text: &str, length: usize) -> Vec<(&str, usize)> {
    let (mut pieces, mut line) = (Vec::new(), 1);
    while !text.is_empty() {
        let search_from = text.ceil_char_boundary(length);
        let mut line_ends = text[search_from..].match_indices('\n').map(|(offset, _)| search_from + offset + 1);
        let end = line_ends.find(|&end| !is_continued(last_line(&text[..end - 1]))).unwrap_or(text.len());
        pieces.push((&text[..end], line));
        line += text[..end].bytes().filter(|&byte| byte == b'\n').count();
        text = &text[end..];
    }
    pieces
}

/// The words of a list of numbers, up to any comment. Names are not read this way, as they may hold a `#`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().take_while(|word| !word.starts_with('#'))
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// A finite number. Exporters that obey the locale write a decimal comma.
pub(super) fn number(word: &str) -> Option<f32> {
    let lenient = || word.strip_suffix(',').unwrap_or(word).replacen(',', ".", 1).parse().ok();
    word.parse().ok().or_else(lenient).filter(|number: &f32| number.is_finite())
}

/// Drops space, and the marks that editors and joined files leave at the ends of lines.
fn trim(line: &str) -> &str {
    line.trim_matches(|character: char| character.is_whitespace() || matches!(character, '\u{feff}' | '\0' | '\x1a'))
}

fn last_line(text: &str) -> &str {
    trim(text.rsplit('\n').next().unwrap_or_default())
}

fn is_continued(line: &str) -> bool {
    line.ends_with('\\')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_length_hold_the_same_statements_on_the_same_lines() {
        let text = "# C:\\château\\\nv 1 2 3\r\n\nf 1 \\\r\n 2 \\ \n3\ng é\nf 4 5 6\\";
        let expected = [(2, "v 1 2 3"), (4, "f 1 2 3"), (7, "g é"), (8, "f 4 5 6")];
        for length in 0..=text.len() {
            let found: Vec<_> = pieces(text, length)
                .into_iter()
                .flat_map(|(piece, line)| statements(piece, line))
                .map(|statement| (statement.line, words(&statement.text).collect::<Vec<_>>().join(" ")))
                .collect();
            assert_eq!(found, expected.map(|(line, text)| (line, text.to_owned())), "pieces of {length}");
        }
    }
}
