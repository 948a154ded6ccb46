//! A group that marches as one, by a weighted blend of steering behaviours.

use throng_math::{Point3, Vector3};
use throng_nav::Location;
use throng_steering::behavior::{Behavior, Seek};
use throng_steering::flock::FlockSettings;
use throng_steering::{Limits, Mover, combine};

use super::rules::Rules;
use super::setup::Reader;
use crate::scene::values::or;
use crate::scene::{SceneError, tables};
use crate::state::State;
use throng_crowd::{AgentId, Status, Steering};

/// Metres. The gang turns for its next place when its middle is this near to one.
const NEAR_ENOUGH: f32 = 2.5;

/// How far ahead a blend of accelerations is taken, in seconds, to give the crowd a velocity.
const LOOKAHEAD: f32 = 0.4;

/// The seconds between two path requests of one who is cut off from the gang's way.
const REPLANNING: f32 = 1.0;

#[derive(Clone, Debug)]
pub(super) struct March {
    route: Vec<Point3<f32>>,
    /// The weight of making for the next place.
    ahead: f32,
    flocking: FlockSettings,
}

/// Those who steer together. It is scratch space.
#[derive(Debug, Default)]
pub(super) struct Ranks {
    agents: Vec<AgentId>,
    movers: Vec<Mover>,
}

impl March {
    pub(super) fn read(reader: &Reader<'_>, table: &tables::March) -> Result<Self, SceneError> {
        let mut flocking = FlockSettings::default();
        flocking.separation = or(table.separation, flocking.separation);
        flocking.cohesion = or(table.cohesion, flocking.cohesion);
        flocking.alignment = or(table.alignment, flocking.alignment);
        let route = reader.ground(&table.route)?.iter().map(Location::position).collect();
        Ok(Self { route, ahead: or(table.ahead, 1.0), flocking })
    }
}

impl Rules<'_> {
    pub(super) fn march(&mut self) {
        for (group, plan) in self.plan.groups.iter().enumerate() {
            if let Some(march) = &plan.march {
                self.muster(group, march);
            }
        }
    }

    /// Those who have a straight walk to the gang's next place steer there together, and the rest find a path.
    fn muster(&mut self, group: usize, march: &March) {
        let goal = march.route[self.play.waypoints[group] as usize % march.route.len()];
        let (mut ranks, mut is_cut_off) = (std::mem::take(&mut self.scratch.ranks), false);
        ranks.agents.clear();
        ranks.movers.clear();
        for index in self.members(group) {
            let agent = self.id(index);
            _ = self.world.state.crowd.set_steering(agent, Steering::None);
            match self.marches_straight(index, goal) {
                Some(true) => {
                    ranks.agents.push(agent);
                    ranks.movers.push(self.mover(index, group));
                }
                Some(false) if self.is_time_for(REPLANNING) => is_cut_off |= !self.send_after(index, group, goal),
                _ => {}
            }
        }
        self.steer_ranks(&ranks, march, goal);

        let count = ranks.movers.len() as f32;
        let middle = ranks.movers.iter().map(|mover| mover.position - goal).sum::<Vector3<f32>>() / count;
        // A place that none of them can reach is passed over.
        if middle.norm() < NEAR_ENOUGH || (ranks.movers.is_empty() && is_cut_off) {
            self.play.waypoints[group] = (self.play.waypoints[group] + 1) % march.route.len() as u32;
        }
        self.scratch.ranks = ranks;
    }

    /// Returns whether there was a way when it was last sent.
    fn send_after(&mut self, index: usize, group: usize, goal: Point3<f32>) -> bool {
        let (agent, State { crowd, ground, .. }) = (self.id(index), &mut self.world.state);
        let had_a_way = crowd.statuses()[index] != Status::Unreachable;
        _ = crowd.set_goal(ground.navmesh(), agent, goal).and(crowd.set_speed(agent, self.plan.groups[group].speed));
        had_a_way
    }

    fn steer_ranks(&mut self, Ranks { agents, movers }: &Ranks, march: &March, goal: Point3<f32>) {
        let (dt, crowd) = (self.dt(), &mut self.world.state.crowd);
        let flocking = self.scratch.flock.steer(&march.flocking, movers, dt, self.jobs).unwrap_or_default();
        for ((&agent, mover), &flocking) in agents.iter().zip(movers).zip(flocking) {
            let urge = combine::blend([(march.ahead, Seek::new(goal).steer(mover, dt)), (1.0, flocking)]);
            let velocity = (mover.velocity + urge.acceleration * LOOKAHEAD).cap_magnitude(mover.limits.max_speed);
            _ = crowd.stop(agent).and(crowd.set_steering(agent, Steering::Velocity(velocity, 1.0)));
        }
    }

    /// If an agent is marching, whether it has a straight walk to a point.
    fn marches_straight(&mut self, index: usize, goal: Point3<f32>) -> Option<bool> {
        (self.briefing(index)?.marches && !self.is_down(index)).then(|| {
            let from =
                self.world.crowd().location(self.id(index)).and_then(|place| self.world.navmesh().refresh(place));
            let walk = from.map(|from| self.world.navmesh().walk(from, goal));
            walk.is_some_and(|walk| !walk.is_blocked && (walk.end.position() - goal).norm() < self.plan.height)
        })
    }

    fn mover(&self, index: usize, group: usize) -> Mover {
        let mut mover = Mover::new(self.position(index), Limits::default());
        mover.limits.max_speed = self.plan.groups[group].speed;
        (mover.velocity, mover.heading) = (self.world.crowd().velocities()[index], self.heading(index));
        mover
    }
}
