//! What two bodies do once they have been moved to their contact.

use super::Response;
use super::course::{Entry, Pace, Wall};
use crate::narrow::Gap;
use crate::vector::Vec3;

/// A body is still against a wall until it has moved this many skins from where it met it.
const AGAINST_WALL: f64 = 8.0;
/// Walls with a smaller sine between them make no crease.
const PARALLEL: f64 = 1e-3;

/// Returns the step back that each should take to restore the skin.
pub(super) fn respond<const D: usize>(mut pair: [&mut Entry<D>; 2], gap: &Gap, skin: f64) -> [Vec3; 2] {
    let outward = [-gap.normal, gap.normal];
    let gives_way = [0, 1].map(|side| pair[side].gives_way());
    for side in (0..2).filter(|&side| gives_way[side]) {
        if pair[side].body.response == Response::Stop {
            pair[side].body.velocity = if gives_way[1 - side] { Vec3::zeros() } else { pair[1 - side].velocity() };
        }
    }
    exchange_momentum(&mut pair, outward);

    for side in (0..2).filter(|&side| gives_way[side]) {
        let is_at_wall = !gives_way[1 - side] && pair[1 - side].velocity() == Vec3::zeros();
        if is_at_wall && pair[side].body.response == Response::Slide {
            follow_crease(pair[side], outward[side], skin);
        }
    }
    let length = (skin - gap.distance).clamp(0.0, skin) / if gives_way == [true; 2] { 2.0 } else { 1.0 };
    [0, 1].map(|side| if gives_way[side] { outward[side] * length } else { Vec3::zeros() })
}

/// The new pace of a body that meets another when neither gives way, if it changes.
pub(super) fn carried_pace<const D: usize>(body: &Entry<D>, other: &Entry<D>) -> Option<Pace> {
    match (body.course.pace, other.course.pace) {
        (Pace::Waiting, _) => Some(Pace::Carried(other.velocity())),
        (Pace::Carried(_), Pace::Waiting) | (Pace::Own | Pace::Jammed, _) => None,
        (Pace::Carried(_), _) => Some(Pace::Jammed),
    }
}

fn exchange_momentum<const D: usize>(pair: &mut [&mut Entry<D>; 2], outward: [Vec3; 2]) {
    let lightness = pair.each_ref().map(|entry| {
        if entry.gives_way() && entry.body.response != Response::Stop {
            f64::from(entry.body.mass).recip()
        } else {
            0.0
        }
    });
    let closing = (pair[0].velocity() - pair[1].velocity()).dot(&outward[1]).max(0.0);
    for side in (0..2).filter(|&side| lightness[side] > 0.0) {
        let bounce = if let Response::Bounce(share) = pair[side].body.response { f64::from(share) } else { 0.0 };
        let share = lightness[side] / (lightness[0] + lightness[1]);
        pair[side].body.velocity += outward[side] * (closing * share * (1.0 + bounce));
    }
}

/// A body that slides off one wall into the last would go to and fro between them. It follows the line where they meet
/// instead, and stops if that leads into a third.
fn follow_crease<const D: usize>(entry: &mut Entry<D>, normal: Vec3, skin: f64) {
    let (position, velocity) = (entry.body.pose.0.origin, &mut entry.body.velocity);
    let is_another = |wall: &Wall| wall.normal.cross(&normal).norm() > PARALLEL;
    let is_near = |wall: &Wall| (wall.position - position).norm() <= AGAINST_WALL * skin;
    let walls = entry.course.walls.into_iter().flatten().filter(is_near).filter(is_another);

    let mut is_in_crease = false;
    for wall in walls.clone().chain(walls.clone().take(1)) {
        if velocity.dot(&wall.normal) < -PARALLEL * PARALLEL * velocity.norm() {
            let crease = wall.normal.cross(&normal).normalize();
            *velocity = if is_in_crease { Vec3::zeros() } else { crease * velocity.dot(&crease) };
            is_in_crease = true;
        }
    }
    entry.course.walls = [Some(Wall { normal, position }), walls.clone().next()];
}
