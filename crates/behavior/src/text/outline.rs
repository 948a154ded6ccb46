//! Turns a file into lines of words, each with the lines that are indented under it.

use std::sync::Arc;

use crate::compile::too_deep;
use crate::describe::MAX_DEPTH;
use crate::{BuildError, Place};

/// The most characters in a line, apart from indentation and a comment.
const MAX_LINE: usize = 1000;

/// Longer ones come before those that they begin with.
const SIGNS: [&str; 16] = ["->", "<=", ">=", "==", "!=", "&&", "||", "<", ">", "=", "!", "(", ")", "*", ":", ","];

/// The marks that open a quotation, and those that close each. Word processors put in the curly ones.
const QUOTES: [(char, &[char]); 4] = [('"', &['"']), ('\'', &['\'']), ('“', &['”', '"']), ('‘', &['’', '\''])];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Sign(&'static str),
}

/// A line, or one of the parts that colons cut it into: `a: b` is short for `b` indented under `a`.
#[derive(Debug)]
pub(super) struct Line<'a> {
    pub(super) place: Place,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) children: Vec<Self>,
}

pub(super) fn read<'a>(file: &str, text: &'a str) -> Result<Vec<Line<'a>>, BuildError> {
    let file: Arc<str> = file.into();
    let mut nesting = Nesting::default();
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (line, number) in lines.zip(1..) {
        let place = Place { file: file.clone(), line: number };
        // Files that were joined have a byte order mark in the middle too.
        let line = line.trim_start_matches('\u{feff}');
        let (indent, content) = line.split_at(line.len() - line.trim_start().len());
        let tokens = tokenize(content).map_err(|problem| place.error(problem))?;
        if !tokens.is_empty() {
            nesting.add(indent, &tokens, &place)?;
        }
    }
    nesting.close_to(0);
    Ok(nesting.roots)
}

fn tokenize(line: &str) -> Result<Vec<Token<'_>>, String> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    while !(rest.is_empty() || starts_comment(rest)) {
        let (token, after) = first_token(rest)?;
        if line.len() - after.len() > MAX_LINE {
            return Err(format!("this line is more than {MAX_LINE} bytes long"));
        }
        tokens.extend(Some(token).filter(|&token| token != Token::Sign(",")));
        rest = after.trim_start();
    }
    Ok(tokens)
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

fn first_token(text: &str) -> Result<(Token<'_>, &str), String> {
    let sign_at = |text: &str| SIGNS.into_iter().find(|sign| text.starts_with(sign));
    if let Some((inside, close)) = QUOTES.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close))) {
        let (quoted, after) = inside.split_once(close).ok_or("this quotation is not closed")?;
        return Ok((Token::Quoted(quoted), after));
    }
    if let Some(sign) = sign_at(text) {
        return Ok((Token::Sign(sign), &text[sign.len()..]));
    }
    // A comma between digits stays in its word, so that `0,5` is refused as a number and not read as two.
    let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let ends_word = |&(at, letter): &(usize, char)| match letter {
        ',' => !(is_digit_at(at - 1) && is_digit_at(at + 1)),
        _ => letter.is_whitespace() || starts_comment(&text[at..]) || sign_at(&text[at..]).is_some(),
    };
    let (word, after) = text.split_at(text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at));
    if word.contains(char::is_control) {
        return Err("this line holds a control character; save the file as UTF-8 text".to_owned());
    }
    Ok((Token::Word(word), after))
}

/// The lines that later ones may yet be indented under, from the outside in.
#[derive(Default)]
struct Nesting<'a> {
    roots: Vec<Line<'a>>,
    open: Vec<(&'a str, Line<'a>)>,
}

impl<'a> Nesting<'a> {
    fn add(&mut self, indent: &'a str, tokens: &[Token<'a>], place: &Place) -> Result<(), BuildError> {
        let depth = self.depth_of(indent).map_err(|problem| place.error(problem))?;
        self.close_to(depth);
        let colon = Token::Sign(":");
        for part in tokens.strip_suffix(&[colon]).unwrap_or(tokens).split(|&token| token == colon) {
            if part.is_empty() {
                return Err(place.error("there is nothing before this `:`"));
            }
            if self.open.len() == MAX_DEPTH {
                return Err(too_deep(place));
            }
            self.open.push((indent, Line { place: place.clone(), tokens: part.to_vec(), children: Vec::new() }));
        }
        Ok(())
    }

    /// Indentation is compared letter for letter, since nobody knows how wide a tab was in the writer's editor.
    fn depth_of(&self, indent: &str) -> Result<usize, &'static str> {
        let tabs = |indent: &'a str| indent.chars().map(|letter| letter == '\t');
        let own: Vec<_> = indent.chars().map(|letter| letter == '\t').collect();
        for (depth, &(outer, _)) in self.open.iter().enumerate() {
            if tabs(outer).zip(&own).any(|(theirs, &own)| theirs != own) {
                return Err("this line is indented with tabs where an earlier one has spaces, or the other way round");
            }
            match tabs(outer).take(own.len() + 1).count() {
                width if width == own.len() => return Ok(depth),
                width if width > own.len() => return Err("this line's indentation matches no line above it"),
                _ => {}
            }
        }
        Ok(self.open.len())
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some((_, line)) = self.open.pop()
        {
            self.open.last_mut().map_or(&mut self.roots, |(_, parent)| &mut parent.children).push(line);
        }
    }
}
