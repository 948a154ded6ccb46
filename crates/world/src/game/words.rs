//! The words that a scene's behaviours have, besides those of any world.

use throng_behavior::{ActionResult, Arguments, BuildError, Status, Turn};
use throng_math::heading;

use super::{Act, Request};
use crate::mind::{Belief, Deed, Glossary, Mind, Question, Signal, Words, about, metres_or};

/// Metres. One who is stopped further than this from its place at an object gives it up.
const WITHIN_REACH: f32 = 1.0;

/// `doors` are the level's, by name.
pub(super) fn add<'a>(mut words: Words<'a>, glossary: &'a Glossary, doors: &'a [String]) -> Words<'a> {
    for (name, act) in [("strike", Act::Strike), ("shoot", Act::Shoot)] {
        words = words.with_action(name, move |words| {
            Ok(about(glossary.kind(words)?, move |mind, belief, turn| attack(mind, act, &belief, &turn)))
        });
    }
    for (name, opens) in [("open", true), ("shut", false)] {
        words = words.with_action(name, move |words| Ok(ask(Request::Door(words.one_of(doors)?, opens))));
    }
    words
        .with_flag("is_open", |words| {
            let door = words.one_of(doors)? as u32;
            Ok(Question::flag(move |mind| mind.navmesh().is_door_open(door) == Some(true)))
        })
        .with_action("ring", |words| ring(words, glossary))
        .with_action("gossip", |_| Ok(ask(Request::Gossip)))
        .with_number("opinion", |_| Ok(Question::number(|mind| mind.briefing().opinion)))
        .with_action("use_object", |_| Ok(Deed::new(use_object).on_halt(|mind| _ = leave(mind, Status::Failure))))
        .with_flag("has_post", |_| Ok(Question::flag(|mind| mind.briefing().post.is_some())))
        .with_action("take_post", |_| Ok(Deed::new(take_post)))
        .with_action("march", |_| {
            let march = Deed::new(|mind, _| {
                mind.briefing_mut().marches = true;
                Ok(Status::Running)
            });
            Ok(march.on_halt(|mind| {
                mind.briefing_mut().marches = false;
                mind.stand();
            }))
        })
}

fn ask(request: Request) -> Deed {
    Deed::new(move |mind, _| {
        mind.request(request);
        Ok(Status::Success)
    })
}

fn ring(words: &mut Arguments<'_>, glossary: &Glossary) -> Result<Deed, BuildError> {
    let (bell, kind, carries) = (glossary.place(words)?, glossary.kind(words)?, metres_or(words, 100.0)?);
    Ok(about(kind, move |mind, belief, _| {
        mind.request(Request::Ring(Signal::shout(bell, belief.report(), carries)));
        Ok(Status::Success)
    }))
}

fn attack(mind: &mut Mind<'_>, act: Act, belief: &Belief, turn: &Turn<'_>) -> ActionResult {
    mind.face(heading::of(belief.position - mind.position()))?;
    if turn.is_first {
        mind.request(Request::Begin(act, belief.subject.kind));
        keep_busy(mind, act.duration());
    }
    Ok(if is_busy(mind) { Status::Running } else { Status::Success })
}

/// Books a place, walks to it, and stays for as long as the object says.
fn use_object(mind: &mut Mind<'_>, turn: Turn<'_>) -> ActionResult {
    if turn.is_first {
        (mind.briefing_mut().booking, mind.briefing_mut().busy_until) = (None, None);
        mind.request(Request::Book);
        return Ok(Status::Running);
    }
    let Some((spot, seconds)) = mind.briefing().booking else { return Ok(leave(mind, Status::Failure)) };
    if mind.briefing().busy_until.is_some() {
        return Ok(if is_busy(mind) { Status::Running } else { leave(mind, Status::Success) });
    }
    match mind.go_to(spot.position, 1.0)? {
        Status::Running => {}
        _ if (spot.position - mind.position()).norm() > WITHIN_REACH => return Ok(leave(mind, Status::Failure)),
        _ => {
            mind.request(Request::Settle);
            keep_busy(mind, seconds);
        }
    }
    Ok(Status::Running)
}

fn leave(mind: &mut Mind<'_>, status: Status) -> Status {
    mind.stop();
    mind.request(Request::Leave { has_finished: status == Status::Success });
    status
}

/// Walks to its post, and faces the way that trouble would come from.
fn take_post(mind: &mut Mind<'_>, _: Turn<'_>) -> ActionResult {
    let Some(post) = mind.briefing().post else {
        mind.stop();
        return Ok(Status::Failure);
    };
    if (post.position - mind.position()).norm() > WITHIN_REACH {
        // It may have gathered beside others who were in the way.
        return Ok(mind.go_to(post.position, 1.0)?);
    }
    Ok(if mind.face(post.facing)? { Status::Success } else { Status::Running })
}

fn keep_busy(mind: &mut Mind<'_>, seconds: f32) {
    mind.briefing_mut().busy_until = Some(mind.time() + f64::from(seconds));
}

fn is_busy(mind: &Mind<'_>) -> bool {
    mind.briefing().busy_until.is_some_and(|until| mind.time() < until)
}
