use throng_behavior::{Arguments, BuildError};
use throng_math::Point3;

use super::{NOTES, Words, words};

/// The names of a game's places, kinds of thing and notes, from which the built-in words for behaviour files are made.
///
/// The manual's page on minds lists the words.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    kinds: Vec<String>,
    notes: Vec<String>,
    places: Vec<String>,
    /// One or more for each place.
    points: Vec<Vec<Point3<f32>>>,
}

impl Glossary {
    /// A glossary with no names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the [kinds](super::Subject::kind) of thing that agents notice, from kind 0 on.
    #[must_use]
    pub fn with_kinds(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { kinds: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Names the [notes](super::Mind::note) that agents keep, from note 0 on.
    #[must_use]
    pub fn with_notes(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { notes: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Names a place.
    #[must_use]
    pub fn with_place(self, name: impl Into<String>, point: Point3<f32>) -> Self {
        self.with_route(name, vec![point])
    }

    /// Names some places in order, for a patrol. Where one place is wanted, it stands for the first. With none, it
    /// names nothing.
    #[must_use]
    pub fn with_route(mut self, name: impl Into<String>, points: Vec<Point3<f32>>) -> Self {
        if !points.is_empty() {
            self.places.push(name.into());
            self.points.push(points);
        }
        self
    }

    /// The built-in words, to which you can add your own.
    pub fn vocabulary(&self) -> Words<'_> {
        words::all(self)
    }

    /// Reads the name of a kind, for a word of your own.
    pub fn kind(&self, words: &mut Arguments<'_>) -> Result<u8, BuildError> {
        u8::try_from(words.one_of(&self.kinds)?).map_err(|_| words.error("a game has at most 256 kinds"))
    }

    /// Reads the name of a place.
    pub fn place(&self, words: &mut Arguments<'_>) -> Result<Point3<f32>, BuildError> {
        Ok(self.route(words)?[0])
    }

    /// Reads the name of a route, or of a place, which is a route of one.
    pub fn route(&self, words: &mut Arguments<'_>) -> Result<&[Point3<f32>], BuildError> {
        Ok(&self.points[words.one_of(&self.places)?])
    }

    /// Reads the name of a note.
    pub fn note(&self, words: &mut Arguments<'_>) -> Result<usize, BuildError> {
        let note = Some(words.one_of(&self.notes)?).filter(|&note| note < NOTES);
        note.ok_or_else(|| words.error(format!("an agent has at most {NOTES} notes")))
    }
}
