//! Going round, and hiding behind, things that are round.

use throng_math::{Point3, Vector3, setters};

use super::{Arrive, Behavior, Flee};
use crate::vector::{right_of, unit, unit_or};
use crate::{Control, Mover};

/// Metres.
const CLEARANCE: f32 = 0.5;

/// A sphere to a flyer, and an upright cylinder to one on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its middle.
    pub center: Point3<f32>,
    /// Metres.
    pub radius: f32,
}

impl Obstacle {
    /// An obstacle about a point.
    pub fn new(center: Point3<f32>, radius: f32) -> Self {
        Self { center, radius }
    }
}

/// Steers along the tangent of the first obstacle in the mover's way. Its feeler is as wide as the clearance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AvoidObstacles<'a> {
    /// What to avoid. Each is looked at, so pass those nearby when there are many.
    pub obstacles: &'a [Obstacle],
    /// The gap to keep from the mover's position, in metres. The default is 0.5.
    pub clearance: f32,
    /// The feeler's length, in seconds of travel. The default is 1.
    pub look_ahead: f32,
}

impl<'a> AvoidObstacles<'a> {
    /// Avoids some obstacles.
    pub fn new(obstacles: &'a [Obstacle]) -> Self {
        Self { obstacles, clearance: CLEARANCE, look_ahead: 1.0 }
    }

    setters! {
        with_clearance: clearance: f32,
        with_look_ahead: look_ahead: f32,
    }

    /// How far the mover goes before it comes too near an obstacle, if it does: less than zero if it has already.
    fn entry(&self, mover: &Mover, obstacle: &Obstacle) -> Option<f32> {
        let (offset, radius) = (mover.offset_to(obstacle.center), obstacle.radius + self.clearance);
        let along = offset.dot(&mover.forward());
        let half_chord_squared = radius * radius - (offset.norm_squared() - along * along);
        let entry = along - half_chord_squared.sqrt();
        (along > 0.0 && entry <= mover.velocity.norm() * self.look_ahead).then_some(entry)
    }
}

impl Behavior for AvoidObstacles<'_> {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        let entries = self.obstacles.iter().filter_map(|obstacle| Some((self.entry(mover, obstacle)?, obstacle)));
        let Some((_, first)) = entries.min_by(|a, b| a.0.total_cmp(&b.0)) else { return Control::NONE };
        let (offset, ahead) = (mover.offset_to(first.center), mover.forward());
        let toward = unit(offset);
        let aside = unit_or(ahead - toward * ahead.dot(&toward), right_of(ahead));
        // Aiming wide gets the feeler clear, where aiming at the tangent would only ever approach that.
        let sine = ((first.radius + 1.5 * self.clearance) / offset.norm()).min(1.0);
        let tangent: Vector3<f32> = toward * (1.0 - sine * sine).sqrt() + aside * sine;
        mover.match_velocity(tangent * mover.limits.max_speed, dt)
    }
}

/// Puts the handiest obstacle between the mover and a threat, or flees if there is none. It goes straight for the
/// spot, so give [`AvoidObstacles`] priority over it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hide<'a> {
    /// Who must not see the mover.
    pub threat: Point3<f32>,
    /// What there is to hide behind.
    pub obstacles: &'a [Obstacle],
    /// How far behind the obstacle to stand, in metres. The default is 1.
    pub standoff: f32,
}

impl<'a> Hide<'a> {
    /// Hides from a threat.
    pub fn new(threat: Point3<f32>, obstacles: &'a [Obstacle]) -> Self {
        Self { threat, obstacles, standoff: 2.0 * CLEARANCE }
    }

    setters!(with_standoff: standoff: f32);

    /// The nearest hiding place.
    pub fn spot(&self, mover: &Mover) -> Option<Point3<f32>> {
        let spots = self.obstacles.iter().filter_map(|obstacle| {
            let away = mover.confine(obstacle.center - self.threat);
            (away.norm() > obstacle.radius).then(|| obstacle.center + unit(away) * (obstacle.radius + self.standoff))
        });
        spots.min_by(|&a, &b| mover.offset_to(a).norm_squared().total_cmp(&mover.offset_to(b).norm_squared()))
    }
}

impl Behavior for Hide<'_> {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        match self.spot(mover) {
            Some(spot) => Arrive::new(spot).steer(mover, dt),
            None => Flee::new(self.threat).steer(mover, dt),
        }
    }
}
