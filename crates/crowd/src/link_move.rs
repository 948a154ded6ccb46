//! The way that an agent's feet go over a link.

use throng_math::{Point3, Vector3};
use throng_nav::{Leap, LinkId, LinkKind};
use throng_store::StateHasher;

use crate::ground::between;

/// Metres a second squared.
const GRAVITY: f32 = 9.81;

/// How high a jump arches at least, as a share of its length.
const JUMP_RISE: f32 = 0.125;

/// The share of a drop's time in which the agent walks to the brink, and of its length that this covers.
const TO_BRINK: f32 = 0.4;
const BRINK: f32 = 0.7;

/// The share of a climb's time that it takes to get to the face, and again to get away from it.
const MOUNTING: f32 = 0.2;

/// The share of a climb's length that lies between the lower end and the face.
const FACE: f32 = 0.35;

/// How fast an agent goes up or down a ledge and a ladder, as shares of its walking speed.
const VAULTING_PACE: f32 = 1.3;
const CLIMBING_PACE: f32 = 0.65;

/// Seconds.
const SHORTEST_MOVE: f32 = 0.2;

/// An agent's move over a link, for animation to play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkMove {
    /// Which link it is.
    pub link: LinkId,
    /// What sort of move it is.
    pub kind: LinkKind,
    /// Where the agent set off, which is within a stride of the link's end.
    pub start: Point3<f32>,
    /// Where it will land.
    pub end: Point3<f32>,
    /// How far above the higher of the two its feet must pass, in metres: the height of a wall that it vaults.
    pub rise: f32,
    /// The share of the duration that has passed, in `0..=1`.
    pub progress: f32,
    /// Seconds.
    pub duration: f32,
    /// Where its line begins. A move that keeps close to a ledge first makes for the link's own end.
    pub take_off: Point3<f32>,
}

impl LinkMove {
    /// The move of an agent that walks at `speed` metres a second, which is positive.
    pub(crate) fn new(leap: &Leap, start: Point3<f32>, speed: f32) -> Self {
        let end = leap.to.position();
        let (length, height) = (between(start, end).norm(), (end.y - start.y).abs());
        let fall_time = |metres: f32| (2.0 * metres / GRAVITY).sqrt();
        let rise = if leap.kind == LinkKind::Jump { leap.rise.max(JUMP_RISE * length) } else { leap.rise };
        let duration = match leap.kind {
            LinkKind::Jump => fall_time(rise) + fall_time(rise + height),
            LinkKind::Drop => fall_time(height) / (1.0 - TO_BRINK),
            LinkKind::Vault => (length + (height + rise) / VAULTING_PACE) / speed,
            LinkKind::Ladder => (length + height / CLIMBING_PACE) / speed,
            _ => (end - start).norm() / speed,
        };
        let take_off = if leap.kind == LinkKind::Jump { start } else { leap.from.position() };
        Self {
            take_off,
            link: leap.link,
            kind: leap.kind,
            start,
            end,
            rise,
            progress: 0.0,
            duration: duration.max(SHORTEST_MOVE),
        }
    }

    /// Where the feet are at some progress. A jump is a parabola; a drop leaves the brink before it falls; a vault and
    /// a ladder go along the face between the floors; any other link is a line that arches by its rise.
    pub fn position_at(&self, progress: f32) -> Point3<f32> {
        if progress >= 1.0 {
            return self.end;
        }
        let (time, way) = (progress.max(0.0), self.end - self.take_off);
        let arch = 4.0 * time * (1.0 - time);
        let (along, up, lift) = match self.kind {
            LinkKind::Jump => {
                let up = if way.y < 0.0 { time * time } else { time * (2.0 - time) };
                (time, up, arch * self.rise)
            }
            LinkKind::Drop => {
                let falling = ramp(time, TO_BRINK, 1.0);
                (BRINK * ramp(time, 0.0, TO_BRINK) + (1.0 - BRINK) * falling, falling * falling, 0.0)
            }
            LinkKind::Vault if self.rise > 0.0 => {
                let (rising, falling) = (ramp(time, 0.0, 2.0 * MOUNTING), ramp(time, 1.0 - 2.0 * MOUNTING, 1.0));
                (time, if way.y > 0.0 { rising } else { falling }, (rising - falling) * self.rise)
            }
            LinkKind::Vault | LinkKind::Ladder if way.y > 0.0 => (to_face_and_over(time), up_face(time), 0.0),
            LinkKind::Vault | LinkKind::Ladder => (1.0 - to_face_and_over(1.0 - time), up_face(time), 0.0),
            _ => (time, time, arch * self.rise),
        };
        let run_up = 1.0 - ramp(time, 0.0, if self.kind == LinkKind::Drop { TO_BRINK } else { MOUNTING });
        self.take_off
            + (self.start - self.take_off) * run_up
            + Vector3::new(way.x * along, way.y * up + lift, way.z * along)
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&self.link);
        hasher.write(&[self.start, self.take_off, self.end]);
        hasher.write(&[self.rise, self.progress, self.duration]);
    }
}

fn to_face_and_over(time: f32) -> f32 {
    FACE * ramp(time, 0.0, MOUNTING) + (1.0 - FACE) * ramp(time, 1.0 - 1.5 * MOUNTING, 1.0)
}

fn up_face(time: f32) -> f32 {
    ramp(time, MOUNTING, 1.0 - MOUNTING)
}

/// From 0 at `from` to 1 at `to`, and level outside them.
fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
