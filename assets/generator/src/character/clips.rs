//! The list of clips. To add one, write a function from phase to [`Pose`] and name it in [`all`].

use super::gait::{RUN, WALK};
use super::idle;
use super::pose::Pose;

/// Keys a second that hold a planted foot still between them, when the legs move fast and when they hardly move.
const BRISK_RATE: f32 = 60.0;
const CALM_RATE: f32 = 15.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clip {
    pub name: &'static str,
    /// In seconds.
    pub duration: f32,
    keys_per_second: f32,
    /// The pose at a share of the duration, in `0..=1`.
    pub pose: fn(f32) -> Pose,
}

pub(super) fn all() -> Vec<Clip> {
    vec![
        Clip { name: "Idle", duration: idle::DURATION, keys_per_second: CALM_RATE, pose: idle::pose },
        Clip { name: "Walk", duration: WALK.duration, keys_per_second: BRISK_RATE, pose: |phase| WALK.pose(phase) },
        Clip { name: "Run", duration: RUN.duration, keys_per_second: BRISK_RATE, pose: |phase| RUN.pose(phase) },
    ]
}

impl Clip {
    /// Evenly spaced times and their poses, both ends included.
    pub(super) fn keys(&self) -> impl Iterator<Item = (f32, Pose)> {
        let intervals = (self.duration * self.keys_per_second).round();
        let phases = (0..=intervals as u32).map(move |key| key as f32 / intervals);
        phases.map(|phase| (phase * self.duration, (self.pose)(phase)))
    }
}
