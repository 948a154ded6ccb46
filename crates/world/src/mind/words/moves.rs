//! Walking, running and turning.

use std::f32::consts::PI;

use throng_behavior::{ActionResult, Status, Turn};
use throng_math::{Point3, Rng, Vector3, heading};
use throng_nav::Location;

use super::{Words, about, metres_or};
use crate::mind::{Belief, Deed, Glossary, Mind};

/// Multiples of an agent's walking speed.
const WALK: f32 = 1.0;
const RUN: f32 = 2.6;

/// How much one stroll's pace differs from another's.
const STROLL: std::ops::Range<f32> = 0.85..1.15;

/// The seconds for which a searcher supposes that its quarry kept going.
const GUESS_AHEAD: f32 = 1.5;

/// How many ways a fugitive weighs, and how many radians they may be off the straight way.
const ESCAPES: usize = 4;
const SWERVE: f32 = 1.5;

/// The radians by which an agent turns when it looks around.
const GLANCE: std::ops::Range<f32> = 0.9..2.4;

pub(super) fn add<'a>(mut vocabulary: Words<'a>, glossary: &'a Glossary) -> Words<'a> {
    for (name, pace) in [("walk_to", WALK), ("run_to", RUN)] {
        vocabulary = vocabulary.with_action(name, move |words| {
            let place = glossary.place(words)?;
            Ok(Deed::new(move |mind, _| Ok(mind.go_to(place, pace)?)))
        });
    }
    for (name, pace) in [("investigate", WALK), ("chase", RUN)] {
        vocabulary = vocabulary.with_action(name, move |words| {
            let (kind, within) = (glossary.kind(words)?, metres_or(words, 1.2)?);
            Ok(about(kind, move |mind, belief, _| approach(mind, belief.position, within, pace)))
        });
    }
    vocabulary
        .with_action("go_home", |_| Ok(Deed::new(|mind, _| Ok(mind.go_to(mind.home(), WALK)?))))
        .with_action("patrol", |words| {
            let mut route = glossary.route(words)?.to_vec();
            while !words.is_empty() {
                route.extend(glossary.route(words)?);
            }
            Ok(Deed::new(move |mind, _| patrol(mind, &route)))
        })
        .with_action("wander", |words| {
            let radius = if words.is_empty() { None } else { Some(metres_or(words, 0.0)?) };
            Ok(Deed::new(move |mind, turn| wander(mind, radius, turn)))
        })
        .with_action("search", |words| {
            let (kind, radius) = (glossary.kind(words)?, metres_or(words, 6.0)?);
            Ok(about(kind, move |mind, belief, turn| search(mind, &belief, radius, turn)))
        })
        .with_action("flee", |words| {
            let (kind, distance) = (glossary.kind(words)?, metres_or(words, 20.0)?);
            Ok(about(kind, move |mind, belief, turn| flee(mind, belief.position, distance, turn)))
        })
        .with_action("face", |words| {
            let kind = glossary.kind(words)?;
            Ok(about(kind, |mind, belief, _| turn_to(mind, heading::of(belief.position - mind.position()))))
        })
        .with_action("look_around", |_| Ok(Deed::new(look_around)))
}

fn approach(mind: &mut Mind<'_>, point: Point3<f32>, within: f32, pace: f32) -> ActionResult {
    if (point - mind.position()).norm() > within {
        return Ok(mind.go_to(point, pace)?);
    }
    mind.stop();
    Ok(Status::Success)
}

/// Walks to the next place of a route. One that can't be reached is passed over on the next try.
fn patrol(mind: &mut Mind<'_>, route: &[Point3<f32>]) -> ActionResult {
    let waypoint = mind.thoughts.waypoint as usize % route.len();
    let status = mind.go_to(route[waypoint], WALK)?;
    if status != Status::Running {
        mind.thoughts.waypoint = waypoint as u32 + 1;
    }
    Ok(status)
}

fn wander(mind: &mut Mind<'_>, radius: Option<f32>, turn: Turn<'_>) -> ActionResult {
    let pace = turn.rng.range(STROLL);
    go_somewhere(mind, turn, pace, |mind, rng| match radius {
        Some(radius) => spot_near(mind, mind.home(), in_disc(rng) * radius),
        None => mind.navmesh().random_point(mind.navmesh().region(mind.location())?, rng),
    })
}

fn search(mind: &mut Mind<'_>, belief: &Belief, radius: f32, turn: Turn<'_>) -> ActionResult {
    let drift = (belief.velocity * GUESS_AHEAD).cap_magnitude(radius);
    go_somewhere(mind, turn, WALK, |mind, rng| spot_near(mind, belief.position, drift + in_disc(rng) * radius))
}

fn flee(mind: &mut Mind<'_>, threat: Point3<f32>, distance: f32, turn: Turn<'_>) -> ActionResult {
    if (mind.position() - threat).norm() >= distance {
        mind.stop();
        return Ok(Status::Success);
    }
    let dash = go_somewhere(mind, turn, RUN, |mind, rng| {
        let (here, away) = (mind.location(), heading::of(mind.position() - threat));
        let ways = (0..ESCAPES).map(|_| heading::direction(away + rng.range(-SWERVE..SWERVE)));
        let ends = ways.map(|way| mind.navmesh().slide(here, here.position() + way * distance));
        ends.max_by(|a, b| (a.position() - threat).norm().total_cmp(&(b.position() - threat).norm()))
    })?;
    // A dash that ends short of safety is followed by another.
    Ok(if dash == Status::Failure { dash } else { Status::Running })
}

fn look_around(mind: &mut Mind<'_>, turn: Turn<'_>) -> ActionResult {
    if !turn.is_first {
        return turn_to(mind, mind.thoughts.gaze);
    }
    let side = if turn.rng.chance(0.5) { 1.0 } else { -1.0 };
    turn_to(mind, mind.heading() + side * turn.rng.range(GLANCE))
}

fn turn_to(mind: &mut Mind<'_>, heading: f32) -> ActionResult {
    Ok(if mind.face(heading)? { Status::Success } else { Status::Running })
}

/// Keeps going to a place that is chosen when the leaf begins.
fn go_somewhere(
    mind: &mut Mind<'_>,
    turn: Turn<'_>,
    pace: f32,
    choose: impl FnOnce(&Mind<'_>, &mut Rng) -> Option<Location>,
) -> ActionResult {
    if !turn.is_first
        && let Some(status) = mind.keep_going()
    {
        return Ok(status);
    }
    let Some(place) = choose(mind, turn.rng) else { return Ok(Status::Failure) };
    Ok(mind.go_to(place.position(), pace)?)
}

/// Where one gets to by setting off from a point, so that it is on the same side of every wall.
fn spot_near(mind: &Mind<'_>, point: Point3<f32>, offset: Vector3<f32>) -> Option<Location> {
    Some(mind.navmesh().slide(mind.navmesh().nearest(point)?, point + offset))
}

/// A random point of the level unit disc.
fn in_disc(rng: &mut Rng) -> Vector3<f32> {
    heading::direction(rng.range(-PI..PI)) * rng.unit().sqrt()
}
