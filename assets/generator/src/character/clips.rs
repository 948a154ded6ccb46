//! The list of clips. To add one, write a function from phase to [`Pose`] and name it in [`all`].

use super::actions::gestures::{ATTACK, HIT, SHOOT, SHOVE, THROW, TURN, WAVE};
use super::actions::links::{DROP, JUMP, LADDER, VAULT, VAULT_OVER};
use super::actions::postures::{CROUCH, GET_UP_BACK, GET_UP_FRONT, SIT, SIT_DOWN};
use super::gait::{CROUCH_WALK, RUN, WALK};
use super::idle;
use super::pose::Pose;

/// Keys a second that hold a planted foot still between them, from legs that move fast to legs that hardly move.
const BRISK_RATE: f32 = 60.0;
const STEADY_RATE: f32 = 30.0;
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
    let clip = |name, duration, keys_per_second, pose| Clip { name, duration, keys_per_second, pose };
    vec![
        clip("Idle", idle::DURATION, CALM_RATE, idle::pose),
        clip("Walk", WALK.duration, BRISK_RATE, |phase| WALK.pose(phase)),
        clip("Run", RUN.duration, BRISK_RATE, |phase| RUN.pose(phase)),
        clip("TurnLeft", TURN.duration, STEADY_RATE, |phase| TURN.pose(phase)),
        clip("TurnRight", TURN.duration, STEADY_RATE, |phase| TURN.pose(phase).mirrored()),
        clip("Jump", JUMP.duration, BRISK_RATE, |phase| JUMP.pose(phase)),
        clip("Drop", DROP.duration, BRISK_RATE, |phase| DROP.pose(phase)),
        clip("Vault", VAULT.duration, STEADY_RATE, |phase| VAULT.pose(phase)),
        clip("VaultOver", VAULT_OVER.duration, BRISK_RATE, |phase| VAULT_OVER.pose(phase)),
        clip("Ladder", LADDER.duration, STEADY_RATE, |phase| LADDER.pose(phase)),
        clip("Crouch", CROUCH.duration, CALM_RATE, |phase| CROUCH.pose(phase)),
        clip("CrouchWalk", CROUCH_WALK.duration, BRISK_RATE, |phase| CROUCH_WALK.pose(phase)),
        clip("Attack", ATTACK.duration, STEADY_RATE, |phase| ATTACK.pose(phase)),
        clip("Hit", HIT.duration, STEADY_RATE, |phase| HIT.pose(phase)),
        clip("GetUpBack", GET_UP_BACK.duration, STEADY_RATE, |phase| GET_UP_BACK.pose(phase)),
        clip("GetUpFront", GET_UP_FRONT.duration, STEADY_RATE, |phase| GET_UP_FRONT.pose(phase)),
        clip("SitDown", SIT_DOWN.duration, STEADY_RATE, |phase| SIT_DOWN.pose(phase)),
        clip("Sit", SIT.duration, CALM_RATE, |phase| SIT.pose(phase)),
        clip("StandUp", SIT_DOWN.duration, STEADY_RATE, |phase| SIT_DOWN.pose(1.0 - phase)),
        clip("Wave", WAVE.duration, STEADY_RATE, |phase| WAVE.pose(phase)),
        clip("Throw", THROW.duration, STEADY_RATE, |phase| THROW.pose(phase)),
        clip("Shoot", SHOOT.duration, STEADY_RATE, |phase| SHOOT.pose(phase)),
        clip("Shove", SHOVE.duration, STEADY_RATE, |phase| SHOVE.pose(phase)),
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
