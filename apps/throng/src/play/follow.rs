//! The camera behind the player. It comes closer when something is in its way, and backs off again gently.

use std::ops::RangeInclusive;

use throng_math::{Point3, Vector3, heading, scalar};
use throng_physics::{Filter, Placement, Shape};
use throng_render::Camera;
use throng_world::game::Game;

use super::doors::Doors;

/// In the player's heights, as are all lengths here: how far above its feet the camera looks, upright and crouched.
const AIM: [f32; 2] = [1.05, 0.7];
/// A place that is inside the player's body in either posture, and so in no wall.
const MIDDLE: f32 = 0.4;
const USUAL_DISTANCE: f32 = 2.6;
const DISTANCES: RangeInclusive<f32> = 0.8..=20.0;

/// The radius of the ball that is kept clear round the eye, and the distance to the near plane, which lies within it.
const CLEARANCE: f32 = 0.1;
const NEAR: f32 = 0.04;

/// How far above level it looks, in radians.
const USUAL_PITCH: f32 = -0.24;
const PITCHES: RangeInclusive<f32> = -1.4..=0.9;

/// About the seconds in which it catches up with a step, backs off once there is room, and swings behind a script.
const SETTLING: f32 = 0.12;
const BACKING_OFF: f32 = 0.35;
const TRAILING: f32 = 0.6;

/// The most that it lags above or below the player.
const LONGEST_LAG: f32 = 0.3;

pub(super) struct Follow {
    /// The heading that it looks along.
    yaw: f32,
    pitch: f32,
    /// How far back the user wants it.
    distance: f32,
    /// In metres: how far back it was in the last frame, and how high it took the player's feet to be.
    last: Option<(f32, f32)>,
}

impl Follow {
    pub(super) fn behind(heading: f32) -> Self {
        Self { yaw: heading, pitch: USUAL_PITCH, distance: USUAL_DISTANCE, last: None }
    }

    /// Turns the view right and up, in radians, and multiplies its distance.
    pub(super) fn adjust(&mut self, [right, up]: [f32; 2], zoom: f32) {
        self.yaw = heading::wrap(self.yaw - right);
        self.pitch = (self.pitch + up).clamp(*PITCHES.start(), *PITCHES.end());
        self.distance = (self.distance * zoom).clamp(*DISTANCES.start(), *DISTANCES.end());
    }

    /// Swings toward a heading for some seconds.
    pub(super) fn trail(&mut self, heading: f32, seconds: f32) {
        self.yaw = heading::lerp(self.yaw, heading, (seconds / TRAILING).min(1.0));
    }

    /// Where it is for a player who has these feet and crouches so far, some seconds after the last time.
    pub(super) fn camera(
        &mut self,
        game: &Game,
        doors: &Doors,
        (feet, crouch): (Point3<f32>, f32),
        seconds: f32,
    ) -> Camera {
        let height = game.world().navmesh().settings().agent_height;
        let (last_reach, last_level) = self.last.unwrap_or((f32::MAX, feet.y));
        let lag = (last_level - feet.y).clamp(-LONGEST_LAG * height, LONGEST_LAG * height);
        let level = feet.y + lag * (1.0 - seconds / SETTLING).max(0.0);

        let middle = feet + Vector3::y() * MIDDLE * height;
        let rise = Vector3::y() * (level + (AIM[0] + (AIM[1] - AIM[0]) * crouch) * height - middle.y);
        // A wider ball goes up, so that the one that goes back doesn't start against a ceiling.
        let target = middle + rise * clear_share(game, middle, rise, 1.2 * CLEARANCE * height);

        let (up, ahead) = scalar::sin_cos(self.pitch);
        let forward = heading::direction(self.yaw) * ahead + Vector3::y() * up;
        let (wanted, clearance) = (self.distance * height, CLEARANCE * height);
        let past_walls = wanted * clear_share(game, target, -forward * wanted, clearance);
        // An open door has no body.
        let past_doors =
            (wanted + clearance) * doors.clear_share(target, target - forward * (wanted + clearance)) - clearance;
        let room = past_walls.min(past_doors).max(0.0);
        let reach = room - (room - last_reach).max(0.0) * (1.0 - seconds / BACKING_OFF).max(0.0);

        self.last = Some((reach, level));
        let eye = target - forward * reach;
        Camera::looking_at(eye, eye + forward * wanted).with_near(NEAR * height)
    }
}

/// For casts that meet the level and its shut doors, and pass through the player, props and the fallen.
pub(super) fn level_only(game: &Game) -> Filter {
    let mut filter = Filter::default();
    filter.except = game.players().first().and_then(|player| game.world().body_of(player.agent));
    filter.skip_dynamic = true;
    filter
}

/// The share of a motion that a ball can make before it meets the level or a shut door.
fn clear_share(game: &Game, from: Point3<f32>, motion: Vector3<f32>, radius: f32) -> f32 {
    let (world, filter) = (game.world(), level_only(game));
    let start = Placement::translation(from.x, from.y, from.z);
    let hit = || world.physics()?.cast_shape(&Shape::ball(radius).ok()?, &start, motion, filter).ok()?;
    hit().map_or(1.0, |hit| hit.t)
}
