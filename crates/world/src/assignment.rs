//! Each agent's task, and the choices of those who only wander.

use std::ops::Range;

use throng_crowd::{AgentSettings, Status};
use throng_math::Rng;
use throng_nav::{Location, NavMesh};
use throng_store::StateHasher;

use crate::Task;

/// How long a wanderer rests at a goal, in seconds.
const REST: Range<f32> = 1.0..5.0;
/// The share of wanderers who begin with a rest, so that a new crowd already looks as it will later.
const RESTING_AT_FIRST: f32 = 0.1;
/// A wanderer's pace on a trip, as a multiple of its walking speed.
const WALKING_PACE: Range<f32> = 0.85..1.15;
const RUNNING_PACE: Range<f32> = 2.3..2.8;
const SHARE_OF_TRIPS_RUN: f32 = 0.125;
/// Metres a second: the most that the crowd accepts.
pub(crate) const TOP_SPEED: f32 = 100.0;

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) task: Task,
    /// What it was added with. A task may call for another speed, or keep it from gathering.
    pub(crate) body: AgentSettings,
    /// Seconds until a wanderer who has stopped sets off again.
    rest: f32,
    /// A wanderer's last goal. It keeps to that region, even if it gives up on a trip while links have it elsewhere.
    haunt: Option<Location>,
    rng: Rng,
}

/// A journey that an agent has chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub(crate) goal: Location,
    /// Metres a second.
    pub(crate) speed: f32,
}

impl Task {
    pub(crate) fn leaves_on_arrival(self) -> bool {
        matches!(self, Self::LeaveAt(_))
    }
}

impl Assignment {
    pub(crate) fn new(body: AgentSettings, rng: Rng) -> Self {
        Self { task: Task::Stand, body, rest: 0.0, haunt: None, rng }
    }

    pub(crate) fn take_on(&mut self, task: Task) {
        self.task = task;
        self.haunt = None;
        self.rest = if self.rng.chance(RESTING_AT_FIRST) { self.rng.range(REST) } else { 0.0 };
    }

    /// A seed for another random stream of the agent's.
    pub(crate) fn draw_seed(&mut self) -> u64 {
        u64::from(self.rng.next_u32()) << 32 | u64::from(self.rng.next_u32())
    }

    /// Passes `dt` seconds. Returns whether the agent wants a new trip; one that is stuck gives up on its old one.
    pub(crate) fn grows_restless(&mut self, status: Status, dt: f32) -> bool {
        if self.task != Task::Wander || status == Status::Walking {
            return false;
        }
        self.rest -= dt;
        self.rest <= 0.0
    }

    pub(crate) fn choose_trip(&mut self, navmesh: &NavMesh, from: Location) -> Option<Trip> {
        let region_of = |place| navmesh.region(navmesh.refresh(place)?);
        let here = region_of(from)?;
        let home = self.haunt.and_then(region_of).filter(|&home| navmesh.can_reach(here, home));
        let goal = navmesh.random_point(home.unwrap_or(here), &mut self.rng)?;
        self.haunt = Some(goal);
        let pace = if self.rng.chance(SHARE_OF_TRIPS_RUN) { RUNNING_PACE } else { WALKING_PACE };
        self.rest = self.rng.range(REST);
        Some(Trip { goal, speed: (self.body.speed * self.rng.range(pace)).min(TOP_SPEED) })
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { task, body, rest, haunt, rng } = self;
        let (aim, goal) = match *task {
            Task::Stand => (0, None),
            Task::GoTo(goal) => (1, Some(goal)),
            Task::LeaveAt(goal) => (2, Some(goal)),
            Task::Wander => (3, None),
            Task::Play(_) => (4, None),
        };
        hasher.write_slice(goal.as_slice());
        hasher.write_slice(haunt.as_slice());
        hasher.write(&[aim, body.speed.to_bits(), u32::from(body.gathers), rest.to_bits()]);
        hasher.write(&rng.to_bits());
    }
}
