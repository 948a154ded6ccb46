//! Root motion as the mover of an agent.

use throng_animation::Playback;
use throng_animation::motion::RootMotion;
use throng_math::{Vector3, heading};

use crate::{Action, World};
use throng_crowd::AgentId;

/// How fast a looping clip is turned toward the way that the crowd offers, in radians a second.
const TURN_RATE: f32 = 4.0;

/// A loop is played no more than this many times faster than it was made.
const FASTEST_PLAYBACK: f32 = 2.0;

/// Lets a clip's root motion move an agent, so that it surges and sways as the clip does. The agent is held to the
/// navmesh, where it slides along walls and follows the ground, and others still avoid it.
///
/// Give its [`action`](Self::action) to each tick. It acts through commands alone, so a replay needs no driver.
#[derive(Clone, Debug)]
pub struct RootDriver {
    agent: AgentId,
    motion: RootMotion,
    scale: f32,
    time: f32,
    loops: bool,
}

impl RootDriver {
    /// Loops a walk, turned and paced to follow the agent's path and to avoid others. The clip must face +Z, and
    /// `scale` is the size in metres of one of its units.
    pub fn following(agent: AgentId, motion: RootMotion, scale: f32) -> Self {
        Self { agent, time: motion.clip().start(), motion, scale, loops: true }
    }

    /// Plays a clip once as it was made, such as a lunge or a turn, and then hands the agent back to the crowd.
    pub fn once(agent: AgentId, motion: RootMotion, scale: f32) -> Self {
        Self { loops: false, ..Self::following(agent, motion, scale) }
    }

    /// Whether a clip that plays once has ended.
    pub fn is_finished(&self) -> bool {
        !self.loops && self.time >= self.motion.clip().duration()
    }

    /// The pose that goes with the last action, on the spot.
    pub fn playback(&self) -> Playback<'_> {
        Playback::new(self.motion.clip(), self.time)
    }

    /// Plays on by a tick, and returns what to do in the world's next one. `None` if the agent has gone, and
    /// while the crowd carries it over a link.
    pub fn action(&mut self, world: &World) -> Option<Action> {
        let (crowd, dt) = (world.crowd(), 1.0 / world.settings().tick_rate as f32);
        let (index, location) = (crowd.index_of(self.agent)?, crowd.location(self.agent)?);
        if self.is_finished() {
            return Some(Action::Release(self.agent));
        }
        if crowd.link_moves()[index].is_some() {
            return None;
        }
        let (mut facing, from) = (crowd.headings()[index], self.time);
        let step = if self.loops {
            let offer = crowd.offered_velocity(self.agent).unwrap_or(crowd.velocities()[index]);
            let to = from + dt * self.follow(offer, &mut facing, dt);
            self.time = self.motion.clip().wrap(to);
            self.motion.looping_between(from, to)
        } else {
            self.time += dt;
            self.motion.between(from, self.time)
        };
        let (target, facing) = step.scaled(self.scale).apply(location.position(), facing);
        Some(Action::Drive(self.agent, world.navmesh().slide(location, target).position(), facing))
    }

    /// Turns toward a velocity, and returns the rate of playback that keeps up with it.
    fn follow(&self, offer: Vector3<f32>, facing: &mut f32, dt: f32) -> f32 {
        let own_speed = self.motion.mean_velocity().xz().norm() * self.scale;
        if !(own_speed > 0.0 && offer.xz().norm() > 0.0) {
            return 0.0;
        }
        *facing += heading::wrap(heading::of(offer) - *facing).clamp(-TURN_RATE * dt, TURN_RATE * dt);
        (offer.dot(&heading::direction(*facing)) / own_speed).clamp(0.0, FASTEST_PLAYBACK)
    }
}
