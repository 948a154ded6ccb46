//! The built-in words of behaviour files.

mod facts;
mod moves;
mod speech;

use throng_behavior::{ActionResult, Arguments, BuildError, Status, Turn, Vocabulary};

use super::{Belief, Deed, Glossary, Mind, Question};

/// The words that behaviour files may use.
pub type Words<'a> = Vocabulary<'a, Deed, Question>;

/// Metres.
const LONGEST_DISTANCE: f32 = 1e4;

pub(super) fn all(glossary: &Glossary) -> Words<'_> {
    [facts::add, moves::add, speech::add].iter().fold(Words::new(), |words, add| add(words, glossary))
}

/// Reads a number of metres that may be left out.
pub(crate) fn metres_or(words: &mut Arguments<'_>, usual: f32) -> Result<f32, BuildError> {
    let metres = if words.is_empty() { usual } else { words.number()? };
    match metres > 0.0 && metres <= LONGEST_DISTANCE {
        true => Ok(metres),
        false => Err(words.error(format!("a distance must be above 0 and at most {LONGEST_DISTANCE} m, not {metres}"))),
    }
}

/// A deed that acts on what the agent believes about a kind of thing, and fails if it knows of none.
pub(crate) fn about(
    kind: u8,
    act: impl Fn(&mut Mind<'_>, Belief, Turn<'_>) -> ActionResult + Send + Sync + 'static,
) -> Deed {
    Deed::new(move |mind, turn| match mind.beliefs().about(kind) {
        Some(&belief) => act(mind, belief, turn),
        None if turn.is_first => Ok(Status::Failure),
        None => {
            mind.stop();
            Ok(Status::Failure)
        }
    })
}
