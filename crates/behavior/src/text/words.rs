use std::fmt;
use std::str::FromStr;

use super::outline::{Line, Token};
use crate::error::suggest;
use crate::{BuildError, Place};

/// Units of time, in seconds. Longer names come before those that they end with.
const UNITS: [(&str, f64); 9] = [
    ("seconds", 1.0),
    ("second", 1.0),
    ("minutes", 60.0),
    ("minute", 60.0),
    ("sec", 1.0),
    ("min", 60.0),
    ("ms", 0.001),
    ("s", 1.0),
    ("h", 3600.0),
];

/// The words that follow the name of an action or a fact, for its entry in a [`Vocabulary`](crate::Vocabulary) to
/// read. Each method takes the next, or gives an error with the file and line.
#[derive(Debug)]
pub struct Arguments<'a> {
    pub(super) place: &'a Place,
    tokens: &'a [Token<'a>],
    taken: usize,
}

impl<'a> Arguments<'a> {
    /// A finite number.
    pub fn number(&mut self) -> Result<f32, BuildError> {
        self.take("a number, such as 2 or 0.5", |token| finite(word(token)?))
    }

    /// A whole number that fits in the type asked for.
    pub fn integer<T: TryFrom<i64>>(&mut self) -> Result<T, BuildError> {
        self.take("a whole number that is in range", |token| T::try_from(i64::from_str(word(token)?).ok()?).ok())
    }

    /// Seconds, written as `2`, `2s`, `2 s`, `500ms`, `3min` or `1h`; or infinity, written as `forever`.
    pub fn duration(&mut self) -> Result<f32, BuildError> {
        if self.accept("forever") {
            return Ok(f32::INFINITY);
        }
        let (number, unit) = self.take("a duration, such as 2s, 0.5s or 3min", |token| {
            let word = word(token)?;
            let with_unit = UNITS.iter().find_map(|&(name, unit)| Some((word.strip_suffix(name)?, Some(unit))));
            let (number, unit) = with_unit.unwrap_or((word, None));
            Some((finite(number).filter(|&number| number >= 0.0)?, unit))
        })?;
        let unit = unit.or_else(|| UNITS.iter().find(|(name, _)| self.accept(name)).map(|&(_, unit)| unit));
        Ok((f64::from(number) * unit.unwrap_or(1.0)) as f32)
    }

    /// A word, or any text in quotation marks.
    pub fn text(&mut self) -> Result<&'a str, BuildError> {
        self.take("a name, or text in quotation marks", |token| match token {
            Token::Word(text) | Token::Quoted(text) => Some(text),
            Token::Sign(_) => None,
        })
    }

    /// The index of one of some names, such as those of a level's points. The error gives the nearest.
    pub fn one_of(&mut self, names: &[impl AsRef<str>]) -> Result<usize, BuildError> {
        let (name, names) = (self.text()?, names.iter().map(AsRef::as_ref));
        let index = names.clone().position(|known| known == name);
        index.ok_or_else(|| self.error(format!("`{name}` is not known here{}", suggest(name, names))))
    }

    /// Whether the line has ended, for an action whose last argument may be left out.
    pub fn is_empty(&self) -> bool {
        self.peek().is_none()
    }

    /// An error of your own, at this line.
    pub fn error(&self, problem: impl Into<String>) -> BuildError {
        self.place.error(problem)
    }

    pub(super) fn of(line: &'a Line<'a>) -> Self {
        Self { place: &line.place, tokens: &line.tokens, taken: 0 }
    }

    /// The next word or sign, without taking it.
    pub(super) fn peek(&self) -> Option<&'a str> {
        self.tokens.get(self.taken).map(|&token| match token {
            Token::Word(text) | Token::Sign(text) => text,
            Token::Quoted(_) => "\"",
        })
    }

    /// Takes a word or sign, if it is next.
    pub(super) fn accept(&mut self, expected: &str) -> bool {
        let is_next = self.peek() == Some(expected);
        self.taken += usize::from(is_next);
        is_next
    }

    pub(super) fn expect(&mut self, expected: &str) -> Result<(), BuildError> {
        if self.accept(expected) { Ok(()) } else { Err(self.expected(&format!("`{expected}`"))) }
    }

    pub(super) fn name(&mut self) -> Result<&'a str, BuildError> {
        self.take("a name", word)
    }

    pub(super) fn finish(&self) -> Result<(), BuildError> {
        if self.is_empty() { Ok(()) } else { Err(self.expected("`:` or the end of the line")) }
    }

    /// Reads something, and also returns the words that it took.
    pub(super) fn recording<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, BuildError>,
    ) -> Result<(T, String), BuildError> {
        let first = self.taken;
        Ok((read(self)?, spell(&self.tokens[first..self.taken])))
    }

    pub(super) fn expected(&self, what: &str) -> BuildError {
        let (before, after) = self.tokens.split_at(self.taken);
        let context = if before.is_empty() { String::new() } else { format!(" after `{}`", spell(before)) };
        let found = after.first().map_or("the line ends".to_owned(), |token| format!("found `{token}`"));
        self.error(format!("expected {what}{context}, but {found}"))
    }

    fn take<T>(&mut self, what: &str, read: impl FnOnce(Token<'a>) -> Option<T>) -> Result<T, BuildError> {
        let value = self.tokens.get(self.taken).and_then(|&token| read(token)).ok_or_else(|| self.expected(what))?;
        self.taken += 1;
        Ok(value)
    }
}

fn word(token: Token<'_>) -> Option<&str> {
    if let Token::Word(word) = token { Some(word) } else { None }
}

pub(super) fn finite(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.is_finite())
}

fn spell(tokens: &[Token<'_>]) -> String {
    tokens.iter().map(Token::to_string).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Sign(text) => formatter.write_str(text),
            Self::Quoted(text) => write!(formatter, "\"{text}\""),
        }
    }
}
