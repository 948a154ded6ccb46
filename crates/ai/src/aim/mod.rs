//! Aiming as a person does: guess, shoot, see where it went, and correct.
//!
//! The shooter knows nothing of gravity, drag or wind. You fly the arrow, and tell it the miss if it could see one.
//!
//! ```
//! use throng_ai::aim::{Aim, AimSettings};
//! use throng_math::{Point3, Rng, Vector3};
//!
//! let (bow, butt) = (Point3::new(0.0, 1.5, 0.0), Point3::new(0.0, 1.5, 50.0));
//! let (mut aim, mut rng) = (Aim::new(AimSettings::default().with_skill(0.9))?, Rng::new(1));
//! let mut misses = Vec::new();
//! for _ in 0..6 {
//!     let shot = aim.shoot(bow, butt, Vector3::zeros(), &mut rng)?;
//!     let velocity = shot.direction() * 35.0;
//!     let time = 50.0 / velocity.z;
//!     let miss = bow + velocity * time - Vector3::y() * 4.9 * time * time - butt;
//!     aim.observe(&shot, miss, &mut rng)?;
//!     misses.push(miss.norm());
//! }
//! assert!(misses[0] > 1.0 && misses[5] < 0.3);
//! # Ok::<(), throng_ai::AiError>(())
//! ```

mod settings;

use std::f32::consts::{FRAC_PI_4, PI};

use throng_math::{Point3, Rng, Vector2, Vector3, heading, scalar};
use throng_store::StateHasher;

pub use self::settings::AimSettings;
use crate::AiError;
use crate::error::{check_finite, check_range};

/// The furthest off its line that anyone aims, in radians. An arrow that is raised further only falls shorter.
const WIDEST: f32 = FRAC_PI_4;
/// An arrow is taken to come down at least this steeply, so that even a flat shot that falls short is corrected.
const LEAST_DESCENT: f32 = 0.1;
/// The greatest range in metres, and the greatest speed of a target in metres a second.
const FURTHEST: f32 = 1e6;

/// One shooter's aim at one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    settings: AimSettings,
    /// What it adds to its rule of thumb, to the side and upward, in radians.
    correction: Vector2<f32>,
    /// The line of the last shot.
    line: Option<Vector3<f32>>,
}

/// A shot that has been loosed. Keep it with the arrow, for [`Aim::observe`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    direction: Vector3<f32>,
    /// From the shooter to where it expected the target to be.
    line: Vector3<f32>,
    /// How far above that line it meant to shoot, in radians.
    raise: f32,
    correction: Vector2<f32>,
}

impl Shot {
    /// The unit vector that it leaves along.
    pub fn direction(&self) -> Vector3<f32> {
        self.direction
    }

    /// Feeds a hasher all of it.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { direction, line, raise, correction } = *self;
        hasher.write(&[direction, line, correction.push(raise)]);
    }
}

impl Aim {
    /// A shooter who has yet to shoot.
    pub fn new(settings: AimSettings) -> Result<Self, AiError> {
        settings.check()?;
        Ok(Self { settings, correction: Vector2::zeros(), line: None })
    }

    /// What it was made with.
    pub fn settings(&self) -> &AimSettings {
        &self.settings
    }

    /// Forgets what it has learned, as for another target.
    pub fn reset(&mut self) {
        (self.correction, self.line) = (Vector2::zeros(), None);
    }

    /// Shoots at a target as the shooter perceives it: from 1 mm to 1,000 km away, with a velocity in metres a second.
    ///
    /// The first shot is a guess. So is a later one, as far as the target has moved: wholly so once that is as far as
    /// it was away.
    pub fn shoot(
        &mut self,
        from: Point3<f32>,
        target: Point3<f32>,
        velocity: Vector3<f32>,
        rng: &mut Rng,
    ) -> Result<Shot, AiError> {
        check_finite("the shooter's place", from)?;
        check_finite("the target's place", target)?;
        check_range("the target's speed", velocity.norm(), 0.0..=FURTHEST)?;
        let (sight, settings) = (target - from, &self.settings);
        check_range("the distance to the target", sight.norm(), 0.001..=FURTHEST)?;
        // Held below the range, so that a target faster than the arrow never turns the shooter round.
        let line = sight + (velocity / settings.speed).cap_magnitude(0.9) * sight.norm();

        let novelty = self.novelty(line);
        let guess = any_way(rng) * rng.range(0.5..1.0) * settings.guess_error();
        self.correction = self.correction.lerp(&guess, novelty);
        self.line = Some(line);

        let usual = Vector2::y() * (settings.holdover * line.xz().norm()).min(WIDEST);
        let meant = (usual + self.correction).map(|angle| angle.clamp(-WIDEST, WIDEST));
        self.correction = meant - usual;
        let loosed = meant + any_way(rng) * rng.unit().sqrt() * settings.tremor();
        let [side, up, forward] = axes(line);
        let ([sin_side, sin_up], [cos_side, cos_up]) = (loosed.map(scalar::sin).into(), loosed.map(scalar::cos).into());
        let direction = (forward * cos_up + up * sin_up) * cos_side + side * sin_side;
        Ok(Shot { direction, line, raise: meant.y, correction: self.correction })
    }

    /// Learns from a shot. `miss` leads from the target to the arrow, in metres, at the moment when the arrow passed it
    /// or struck the ground.
    ///
    /// Several shots may be in the air at once: each moves the aim toward what that shot should have been, so a volley
    /// that all falls short isn't corrected many times over. One at a target that has since moved teaches less.
    pub fn observe(&mut self, shot: &Shot, miss: Vector3<f32>, rng: &mut Rng) -> Result<(), AiError> {
        check_range("the length of the miss", miss.norm(), 0.0..=1e3 * FURTHEST)?;
        // What went long would have passed above the target, as an arrow comes down about as steeply as it went up.
        let [side, up, forward] = axes(shot.line);
        let height = miss.dot(&up) + miss.dot(&forward) * scalar::tan(shot.raise).max(LEAST_DESCENT);
        let error = Vector2::new(miss.dot(&side), height).map(|off| scalar::atan2(off, shot.line.norm()));
        let judged = error + any_way(rng) * rng.unit() * error.norm() * self.settings.misjudgment();

        let share = self.settings.boldness() * (1.0 - self.novelty(shot.line));
        self.correction = self.correction.lerp(&(shot.correction - judged), share);
        Ok(())
    }

    /// How unlike the last shot's line another is, in `0..=1`.
    fn novelty(&self, line: Vector3<f32>) -> f32 {
        self.line.map_or(1.0, |last| ((line - last).norm() / last.norm()).min(1.0))
    }

    /// Feeds a hasher everything that later shots depend on.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { settings: AimSettings { skill, speed, holdover, worst_guess, worst_tremor }, correction, line } =
            *self;
        hasher.write(&[skill, speed, holdover, worst_guess, worst_tremor]);
        hasher.write(&correction);
        hasher.write(&line.unwrap_or_default());
    }
}

/// The unit vectors to the side of a line, above it and along it.
fn axes(line: Vector3<f32>) -> [Vector3<f32>; 3] {
    let (forward, side) = (line.normalize(), Vector3::y().cross(&heading::direction(heading::of(line))));
    [side, forward.cross(&side), forward]
}

fn any_way(rng: &mut Rng) -> Vector2<f32> {
    let (sin, cos) = scalar::sin_cos(rng.range(-PI..PI));
    Vector2::new(cos, sin)
}
