//! Telling others, telling the game, and notes to oneself. Each of these takes no time.

use std::sync::Arc;

use throng_behavior::Status;

use super::{Words, about, metres_or};
use crate::WorldError;
use crate::mind::{Deed, Glossary, Mind, Report, Signal};

pub(super) fn add<'a>(vocabulary: Words<'a>, glossary: &'a Glossary) -> Words<'a> {
    vocabulary
        .with_action("shout", |words| {
            let (kind, carries) = (glossary.kind(words)?, metres_or(words, 30.0)?);
            Ok(tell(kind, move |mind, report| Signal::shout(mind.head(), report, carries)))
        })
        .with_action("gesture", |words| {
            Ok(tell(glossary.kind(words)?, |mind, report| Signal::gesture(mind.head(), report)))
        })
        .with_action("post_notice", |words| {
            let (kind, seconds) = (glossary.kind(words)?, words.duration()?);
            Ok(tell(kind, move |mind, report| Signal::notice(mind.head(), report, seconds)))
        })
        .with_action("forget", |words| {
            let kind = glossary.kind(words)?;
            Ok(at_once(move |mind| {
                mind.forget(kind);
                Ok(())
            }))
        })
        .with_action("emit", |words| {
            let name = Arc::<str>::from(words.text()?);
            Ok(at_once(move |mind| {
                mind.emit(Arc::clone(&name));
                Ok(())
            }))
        })
        .with_action("set", |words| {
            let (note, value) = (glossary.note(words)?, words.number()?);
            Ok(at_once(move |mind| mind.set_note(note, value)))
        })
        .with_action("add", |words| {
            let (note, amount) = (glossary.note(words)?, words.number()?);
            Ok(at_once(move |mind| mind.set_note(note, mind.note(note) + amount)))
        })
}

fn tell(kind: u8, signal: impl Fn(&Mind<'_>, Report) -> Signal + Send + Sync + 'static) -> Deed {
    about(kind, move |mind, belief, _| {
        mind.send(signal(mind, belief.report()))?;
        Ok(Status::Success)
    })
}

fn at_once(act: impl Fn(&mut Mind<'_>) -> Result<(), WorldError> + Send + Sync + 'static) -> Deed {
    Deed::new(move |mind, _| Ok(act(mind).map(|()| Status::Success)?))
}
