//! Where an agent wants to go, where it gets to, and whether that is progress.

use throng_math::{Point3, Vector2, Vector3};
use throng_nav::NavMesh;
use throng_steering::Body;

use super::{Footing, Walker};
use crate::aim::Aim;
use crate::blend::Blend;
use crate::corridor::Corridor;
use crate::ground::{between, level};
use crate::{AgentSettings, CrowdSettings, Status, facing};

/// An agent dodges, or is pushed, at up to this many times its preferred speed.
const HURRY: f32 = 1.3;

/// Even an agent that prefers to stand steps aside at up to this many of its radii a second.
const SHUFFLE_RATE: f32 = 2.0;

/// Below this share of its preferred speed an agent is shuffling, and turns ever less readily.
const SHUFFLE_PACE: f32 = 0.35;

/// So it is below this many of its radii a second, even if it prefers to stand.
const SLOWEST_STRIDE: f32 = 0.25;

/// The share of its priority that an agent has while it stands.
const STANDING_PRIORITY: f32 = 0.2;

/// Within this many radii of the end of its way, an agent's priority grows, up to [`STRONGEST_CLAIM`] times.
const CLAIMING_RADII: f32 = 3.5;
const STRONGEST_CLAIM: f32 = 1e4;

/// The seconds of crawling after which an agent asks for another way.
const RETHINK_PERIOD: f32 = 5.0;

impl Walker {
    /// The agent as avoidance sees it.
    #[inline]
    pub(crate) fn body(&self, position: Point3<f32>, velocity: Vector3<f32>, crowd: &CrowdSettings) -> Body {
        let AgentSettings { radius, speed, priority, .. } = self.settings;
        let preferred = self.blend.apply(self.preferred_velocity(velocity.xz(), crowd.avoidance.response_time));
        let is_standing = preferred == Vector2::zeros() && self.footing == Footing::Walking;
        let top_speed = if self.blend == Blend::PATH_ALONE { speed } else { speed.max(preferred.norm()) };
        let to_go =
            if let Aim::End(end) | Aim::Link(end) = self.aim { between(position, end).norm() } else { f32::INFINITY };
        Body::new(position, radius * self.headway.width())
            .with_squeeze(crowd.squeeze * self.headway.sideways())
            .with_to_go(to_go)
            .with_looks_ahead(!(self.is_rough && self.headway.is_unhindered()))
            .with_velocity(velocity)
            .with_preferred_velocity(level(preferred))
            .with_max_speed((top_speed * HURRY).max(radius * SHUFFLE_RATE))
            .with_priority(if is_standing { STANDING_PRIORITY } else { claim(to_go, radius) } * priority)
    }

    #[inline]
    fn preferred_velocity(&self, velocity: Vector2<f32>, response_time: f32) -> Vector2<f32> {
        let position = self.location.position();
        match self.aim {
            Aim::Nowhere => Vector2::zeros(),
            Aim::Corner(turn) => turn.direction(position) * self.settings.speed,
            Aim::Link(_) if self.is_waiting => Vector2::zeros(),
            Aim::End(end) | Aim::Link(end) => {
                // Left to itself it coasts for the response time, so it steers where it would stop onto the end.
                let shortfall = between(position, end) - velocity * response_time;
                (shortfall * (2.0 / response_time)).cap_magnitude(self.settings.speed)
            }
        }
    }

    /// Moves over the navmesh, but for its height, and returns the velocity that the walls left it.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        navmesh: &NavMesh,
        corridor: &mut Corridor,
        velocity: Vector3<f32>,
        dt: f32,
    ) -> Vector3<f32> {
        if velocity == Vector3::zeros() {
            return velocity;
        }
        let from = self.location.position();
        let travel = velocity.xz() * dt + self.remainder;
        let target = from + level(travel);
        self.remainder = travel - between(from, target);
        self.slide_level(navmesh, corridor, target);
        left_by_wall(velocity, between(self.location.position(), target), dt)
    }

    /// Moves its location toward a target, and the head of its corridor with it.
    pub(crate) fn slide_to(&mut self, navmesh: &NavMesh, corridor: &mut Corridor, target: Point3<f32>) {
        self.slide_level(navmesh, corridor, target);
        navmesh.put_on_the_ground(std::slice::from_mut(&mut self.location));
    }

    #[inline]
    fn slide_level(&mut self, navmesh: &NavMesh, corridor: &mut Corridor, target: Point3<f32>) {
        let reached = navmesh.slide_level(self.location, target);
        if reached.polygon() != self.location.polygon() && self.has_path() {
            navmesh.slide_through(self.location, target, |polygon| corridor.enter(navmesh, polygon));
            self.is_aim_stale = true;
        }
        self.location = reached;
    }

    /// Takes a position that is off the navmesh toward the agent's location, and returns its velocity.
    pub(crate) fn step_back_on(&mut self, position: &mut Point3<f32>, speed: f32, dt: f32) -> Vector3<f32> {
        let way = self.location.position() - *position;
        let (travel, from) = (way.cap_magnitude(speed * dt), *position);
        *position += travel;
        // Far from the origin, a short step may not change a position at all.
        if travel == way || *position == from {
            (*position, self.footing) = (self.location.position(), Footing::Walking);
        }
        level(travel.xz() / dt)
    }

    /// Its heading after a step that the body has made. One that is driven is turned by its caller.
    #[inline]
    pub(crate) fn turned(&self, heading: f32, body: &Body, dt: f32) -> f32 {
        let shuffle_speed = (self.settings.speed * SHUFFLE_PACE).max(self.settings.radius * SLOWEST_STRIDE);
        match self.facing {
            _ if self.footing == Footing::Driven => heading,
            Some(wanted) => facing::look_toward(heading, wanted, dt),
            None => facing::turn(heading, body.velocity.xz(), body.preferred_velocity.xz(), shuffle_speed, dt),
        }
    }

    /// Asks for a path when it has crawled for a while or been blocked for half of `stuck_after`, and says that it is
    /// stuck after all of it.
    #[inline]
    pub(crate) fn judge_progress(&mut self, body: &Body, status: &mut Status, stuck_after: f32, dt: f32) {
        let before = self.headway.blocked_for();
        self.headway.record(body, stuck_after, dt);
        let (blocked_for, halfway) = (self.headway.blocked_for(), 0.5 * stuck_after);
        let has_crawled_long = self.headway.restart_crawl_after(RETHINK_PERIOD);
        if (has_crawled_long || (before < halfway && blocked_for >= halfway)) && !matches!(self.aim, Aim::Nowhere) {
            (self.wants_path, self.minds_jams) = (true, true);
        }
        match *status {
            Status::Walking if blocked_for >= stuck_after => *status = Status::Stuck,
            Status::Stuck if blocked_for < halfway => *status = Status::Walking,
            _ => {}
        }
    }
}

/// How many times its priority an agent has for being near the end of its way. Without this, those who make for one
/// point close in a ring round it, and nobody gets there.
#[inline]
fn claim(to_go: f32, radius: f32) -> f32 {
    let nearness = CLAIMING_RADII * radius / to_go;
    let cubed = nearness * nearness * nearness;
    (cubed * cubed).clamp(1.0, STRONGEST_CLAIM)
}

/// A velocity, less what a wall took by ending a step `shortfall` metres from its target.
///
/// Far from the origin a difference of positions is too coarse to be a velocity. So it gives only the wall's share, and
/// no more of that than was going into the wall, or rounding would make agents bounce.
#[inline]
fn left_by_wall(velocity: Vector3<f32>, shortfall: Vector2<f32>, dt: f32) -> Vector3<f32> {
    let squared = shortfall.norm_squared();
    if squared == 0.0 {
        return velocity;
    }
    let lost = shortfall * (velocity.xz().dot(&shortfall) / squared).clamp(0.0, 1.0 / dt);
    velocity - level(lost)
}
