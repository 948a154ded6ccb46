//! One foot's lock: how far it is held from where the animation has it.

use std::f32::consts::PI;

use throng_math::{Point3, Vector3, heading, scalar};

use super::Contact;

/// How long a foot that is let go takes to rejoin the animation, in seconds.
const RELEASE_TIME: f32 = 0.28;

/// A standing foot steps once it is this many leg lengths, or radians, from where the animation wants it.
const STEP_SLIP: f32 = 0.12;
const STEP_TWIST: f32 = 0.4;

/// A foot that can't step is dragged along at this many leg lengths, or radians.
const MOST_SLIP: f32 = 0.45;
const MOST_TWIST: f32 = 1.1;

/// How high such a step is, in leg lengths.
const STEP_HEIGHT: f32 = 0.08;

/// How fast a foot gets to the height of its contact, in leg lengths a second.
const SETTLING_SPEED: f32 = 1.0;

/// Where the animation has an ankle, in world space but with y counted from the floor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Animated {
    pub(super) ankle: Point3<f32>,
    pub(super) heading: f32,
}

/// A foot's departure from its [`Animated`] place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offset {
    pub(super) shift: Vector3<f32>,
    /// About the vertical, in radians.
    pub(super) twist: f32,
}

#[derive(Clone, Copy, Debug)]
enum Hold {
    Locked(Animated),
    /// On its way back to the animation. If it `is_step`, it lifts by itself and doesn't land until it is there.
    Released {
        from: Offset,
        progress: f32,
        is_step: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Foot {
    hold: Hold,
    pub(super) offset: Offset,
}

impl Default for Foot {
    fn default() -> Self {
        Self {
            hold: Hold::Released { from: Offset::default(), progress: 1.0, is_step: false },
            offset: Offset::default(),
        }
    }
}

impl Foot {
    pub(super) fn is_locked(&self) -> bool {
        matches!(self.hold, Hold::Locked(_))
    }

    /// How much it needs to step: above 1, it should.
    pub(super) fn strain(&self, leg: f32) -> f32 {
        (self.offset.shift.xz().norm() / (leg * STEP_SLIP)).max(self.offset.twist.abs() / STEP_TWIST)
    }

    pub(super) fn release(&mut self, is_step: bool) {
        self.hold = Hold::Released { from: self.offset, progress: 0.0, is_step };
    }

    /// Passes `dt` seconds, and returns whether the foot landed. The contact's heights are above the floor, in world
    /// units, as is `leg`.
    pub(super) fn update(&mut self, animated: Animated, contact: Contact, leg: f32, dt: f32) -> bool {
        if self.is_locked() && !contact.is_down() {
            self.release(false);
        }
        let settling = leg * SETTLING_SPEED * dt;
        match &mut self.hold {
            Hold::Locked(lock) => {
                let height = if let Contact::DownAt(height) = contact { height } else { animated.ankle.y };
                lock.ankle.y += (height - lock.ankle.y).clamp(-settling, settling);
                self.offset = hold_to(lock, animated, leg);
                false
            }
            Hold::Released { from, progress, is_step } => {
                *progress = (*progress + dt / RELEASE_TIME).min(1.0);
                let kept = 1.0 - scalar::smoothstep(*progress);
                let mut shift = from.shift * kept;
                if *is_step {
                    shift.y += leg * STEP_HEIGHT * scalar::sin(*progress * PI).max(0.0);
                }
                if let Contact::UpAbove(least) = contact {
                    shift.y = shift.y.max((least - animated.ankle.y).min(self.offset.shift.y.max(0.0) + settling));
                }
                self.offset = Offset { shift, twist: from.twist * kept };

                let lands = contact.is_down() && (!*is_step || *progress == 1.0);
                if lands {
                    let heading = animated.heading + self.offset.twist;
                    self.hold = Hold::Locked(Animated { ankle: animated.ankle + shift, heading });
                }
                lands
            }
        }
    }
}

/// The offset that keeps a foot at its lock, which is dragged if it is too far.
fn hold_to(lock: &mut Animated, animated: Animated, leg: f32) -> Offset {
    let mut shift = lock.ankle - animated.ankle;
    let excess = shift.xz().norm() / (leg * MOST_SLIP);
    if excess > 1.0 {
        (shift.x, shift.z) = (shift.x / excess, shift.z / excess);
        lock.ankle = animated.ankle + shift;
    }
    let twist = heading::wrap(lock.heading - animated.heading).clamp(-MOST_TWIST, MOST_TWIST);
    lock.heading = animated.heading + twist;
    Offset { shift, twist }
}
