//! What an agent can ask itself.

use super::Words;
use crate::mind::{Alertness, Belief, Glossary, Mind, Question, Sense};

type Flag = fn(&Belief) -> bool;
type Number = fn(&Mind<'_>, &Belief) -> f32;

/// Each is false of a kind that the agent knows nothing of.
const FLAGS: [(&str, Flag); 4] = [
    ("knows_of", |_| true),
    ("sees", |belief| belief.is_in_sight),
    ("heard", |belief| belief.sense == Sense::Hearing),
    ("told_of", |belief| belief.sense == Sense::Told),
];

/// Each with its value for a kind that the agent knows nothing of.
const NUMBERS: [(&str, f32, Number); 4] = [
    ("suspicion", 0.0, |_, belief| belief.suspicion),
    ("confidence", 0.0, |_, belief| belief.confidence),
    ("seconds_since", f32::INFINITY, |_, belief| belief.age),
    ("distance_to", f32::INFINITY, |mind, belief| (belief.position - mind.position()).norm()),
];

pub(super) fn add<'a>(mut vocabulary: Words<'a>, glossary: &'a Glossary) -> Words<'a> {
    for (name, least) in [("suspects", Alertness::Suspicious), ("alarmed_by", Alertness::Alarmed)] {
        vocabulary = vocabulary.with_flag(name, move |words| {
            let kind = glossary.kind(words)?;
            Ok(Question::flag(move |mind| mind.beliefs().alertness(kind) >= least))
        });
    }
    for (name, holds) in FLAGS {
        vocabulary = vocabulary.with_flag(name, move |words| {
            let kind = glossary.kind(words)?;
            Ok(Question::flag(move |mind| mind.beliefs().about(kind).is_some_and(holds)))
        });
    }
    for (name, unknown, value) in NUMBERS {
        vocabulary = vocabulary.with_number(name, move |words| {
            let kind = glossary.kind(words)?;
            Ok(Question::number(move |mind| mind.beliefs().about(kind).map_or(unknown, |belief| value(mind, belief))))
        });
    }
    vocabulary
        .with_number("distance_from", |words| {
            let place = glossary.place(words)?;
            Ok(Question::number(move |mind| (place - mind.position()).norm()))
        })
        .with_number("distance_from_home", |_| Ok(Question::number(|mind| (mind.home() - mind.position()).norm())))
        .with_number("note", |words| {
            let note = glossary.note(words)?;
            Ok(Question::number(move |mind| mind.note(note)))
        })
}
