//! The words of a map. What a word may hold depends on where it stands, so the parser says what it expects.

use crate::error::{Fault, Result, fault};
use crate::text::excerpt;

const BRACKETS: [char; 6] = ['{', '}', '(', ')', '[', ']'];

/// A place in the text, which is never at a blank or a comment.
pub(super) struct Lexer<'a> {
    rest: &'a str,
    pub(super) line: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut lexer = Self { rest: text, line: 1 };
        lexer.take(0);
        lexer
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Takes a bracket if it is next.
    pub(super) fn accept(&mut self, bracket: char) -> bool {
        let is_next = self.rest.starts_with(bracket);
        if is_next {
            self.take(bracket.len_utf8());
        }
        is_next
    }

    pub(super) fn expect(&mut self, bracket: char) -> Result<()> {
        if self.accept(bracket) { Ok(()) } else { Err(self.unexpected(&format!("`{bracket}`"))) }
    }

    /// Takes all up to a blank, a bracket or a comment. `None` at a bracket or the end.
    pub(super) fn word(&mut self) -> Option<&'a str> {
        Some(self.take(self.next_word().len())).filter(|word| !word.is_empty())
    }

    pub(super) fn next_word(&self) -> &'a str {
        let word = self.rest.split(|letter| is_blank(letter) || BRACKETS.contains(&letter)).next().unwrap_or("");
        word.split("//").next().unwrap_or(word)
    }

    /// Takes a number, which is NaN for the ways in which C libraries print one that isn't finite.
    pub(super) fn number(&mut self) -> Result<f64> {
        let word = self.next_word();
        let is_undefined = || word.contains(".#") || word.trim_start_matches('-').starts_with("nan");
        let number = word.parse().ok().or_else(|| is_undefined().then_some(f64::NAN));
        let number = number.ok_or_else(|| self.unexpected("a number"))?;
        self.take(word.len());
        if word.ends_with("nan") && self.next_is("(ind)") {
            self.take("(ind)".len());
        }
        Ok(number)
    }

    pub(super) fn numbers<const N: usize>(&mut self) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    pub(super) fn bracketed<const N: usize>(&mut self, [open, close]: [char; 2]) -> Result<[f64; N]> {
        self.expect(open)?;
        let numbers = self.numbers()?;
        self.expect(close)?;
        Ok(numbers)
    }

    /// Takes a texture's name, which may hold brackets, or blanks if it is quoted.
    pub(super) fn name(&mut self) -> Result<&'a str> {
        match self.peek() {
            Some('"') => self.quoted(),
            Some(_) => Ok(self.take(self.rest.find(is_blank).unwrap_or(self.rest.len()))),
            None => Err(self.unexpected("a texture")),
        }
    }

    /// Takes a quoted string. A backslash escapes a quote, but not the last on its line, which ends a Windows path.
    pub(super) fn quoted(&mut self) -> Result<&'a str> {
        let body = self.rest.strip_prefix('"').ok_or_else(|| self.unexpected("a quoted value"))?;
        let is_escaped = |at: usize| {
            let next = body[at + 1..].split(['"', '\n']).next().unwrap_or("");
            body[..at].ends_with('\\') && body[at + 1 + next.len()..].starts_with('"')
        };
        let end = body.match_indices('"').map(|(at, _)| at).find(|&at| !is_escaped(at));
        let end = end.ok_or_else(|| fault!("a quote is never closed; the file may be cut short").on_line(self.line))?;
        self.take(end + 2);
        Ok(&body[..end])
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Fault {
        let fault = match self.rest.split(is_blank).next().filter(|found| !found.is_empty()) {
            Some(found) => fault!("expected {wanted}, but found {}", excerpt(found)),
            None => fault!("expected {wanted}, but the file ends; it may be cut short"),
        };
        fault.on_line(self.line)
    }

    fn next_is(&self, text: &str) -> bool {
        self.rest.starts_with(text)
    }

    /// Takes some bytes, and passes over the blanks and comments after them.
    fn take(&mut self, length: usize) -> &'a str {
        let before = self.rest;
        self.rest = before[length..].trim_start_matches(is_blank);
        let comments = [("//", "\n"), (";", "\n"), ("/*", "*/")];
        while let Some((_, end)) = comments.into_iter().find(|(start, _)| self.next_is(start)) {
            self.rest = self.rest.split_once(end).map_or("", |(_, after)| after).trim_start_matches(is_blank);
        }
        self.line += before[..before.len() - self.rest.len()].bytes().filter(|&byte| byte == b'\n').count();
        &before[..length]
    }
}

/// Old editors end a file with a zero or a Ctrl-Z.
fn is_blank(letter: char) -> bool {
    letter <= ' ' || letter.is_whitespace()
}
