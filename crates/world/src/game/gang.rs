//! A group that marches as one, by a weighted blend of steering behaviours.

use throng_math::Point3;
use throng_nav::Location;
use throng_steering::behavior::{Behavior, Seek};
use throng_steering::flock::FlockSettings;
use throng_steering::{Limits, Mover, combine};

use super::rules::Rules;
use super::setup::Reader;
use crate::Steering;
use crate::scene::values::or;
use crate::scene::{SceneError, tables};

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

    fn muster(&mut self, group: usize, march: &March) {
        let (members, dt) = (self.members(group), self.dt());
        let goal = march.route[self.play.waypoints[group] as usize % march.route.len()];
        let mut movers = std::mem::take(&mut self.scratch.movers);
        movers.clear();
        let mut is_cut_off = false;
        for index in members.clone() {
            let agent = self.id(index);
            _ = self.world.state.crowd.set_steering(agent, Steering::None);
            if self.marches_straight(index, goal) == Some(true) {
                movers.push(self.mover(index, group));
            } else if self.marches_straight(index, goal) == Some(false) && self.is_time_for(REPLANNING) {
                let state = &mut self.world.state;
                is_cut_off |= state.crowd.statuses()[index] == crate::Status::Unreachable;
                _ = state
                    .crowd
                    .set_goal(state.ground.navmesh(), agent, goal)
                    .and(state.crowd.set_speed(agent, self.plan.groups[group].speed));
            }
        }

        let mut flock = std::mem::take(&mut self.scratch.flock);
        let mut steered = movers.iter().zip(flock.steer(&march.flocking, &movers, dt, self.jobs).unwrap_or_default());
        for index in members {
            if self.marches_straight(index, goal) == Some(true)
                && let Some((mover, &flocking)) = steered.next()
            {
                let urge = combine::blend([(march.ahead, Seek::new(goal).steer(mover, dt)), (1.0, flocking)]);
                let velocity = (mover.velocity + urge.acceleration * LOOKAHEAD).cap_magnitude(mover.limits.max_speed);
                let (agent, crowd) = (self.id(index), &mut self.world.state.crowd);
                _ = crowd.stop(agent).and(crowd.set_steering(agent, Steering::Velocity(velocity, 1.0)));
            }
        }

        let middle =
            movers.iter().map(|mover| mover.position - goal).sum::<throng_math::Vector3<f32>>() / movers.len() as f32;
        // A place that none of them can reach is passed over.
        if middle.norm() < NEAR_ENOUGH || (movers.is_empty() && is_cut_off) {
            self.play.waypoints[group] = (self.play.waypoints[group] + 1) % march.route.len() as u32;
        }
        (self.scratch.movers, self.scratch.flock) = (movers, flock);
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
