//! The stages of a tick, in order. Each reads what the earlier ones left, and writes its own arrays.

use throng_crowd::{CrowdScratch, Status, Surroundings};
use throng_jobs::Jobs;
use throng_math::Point3;
use tracing::info_span;

use crate::assignment::Trip;
use crate::mind::MindScratch;
use crate::state::State;
use crate::{Command, Event};

/// Agents for each job. A wanderer takes only nanoseconds.
const CHUNK: usize = 1024;

/// What a metre at a point costs a [wary](throng_crowd::AgentSettings::wariness) agent.
pub(crate) type Danger<'a> = &'a (dyn Fn(Point3<f32>) -> f32 + Sync);

/// A part of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Those who have arrived at their exit leave, new ground is swapped in, and commands are carried out.
    Command,
    /// Those whose turn it is look and listen.
    Sense,
    /// Agents choose what to do.
    Think,
    /// Props, ragdolls and character controllers move, in a world that has them.
    Physics,
    /// Paths are found.
    Plan,
    /// Agents follow their paths and avoid each other.
    Steer,
    /// Agents move over the navmesh.
    Move,
    /// Gaits advance.
    Animate,
    /// A game's own rules are applied, in a world that is part of one.
    Rules,
}

impl Stage {
    /// Every stage, in the order of a tick. `stage as usize` is its index here.
    pub const ALL: &[Self] = &[
        Self::Command,
        Self::Sense,
        Self::Think,
        Self::Physics,
        Self::Plan,
        Self::Steer,
        Self::Move,
        Self::Animate,
        Self::Rules,
    ];

    /// Its name in reports, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Sense => "sense",
            Self::Think => "think",
            Self::Physics => "physics",
            Self::Plan => "plan",
            Self::Steer => "steer",
            Self::Move => "move",
            Self::Animate => "animate",
            Self::Rules => "rules",
        }
    }
}

/// The space that a tick works in. No result depends on what it holds.
#[derive(Debug, Default)]
pub(crate) struct TickScratch {
    command_order: Vec<usize>,
    trips: Vec<Option<Trip>>,
    minds: MindScratch,
    crowd: CrowdScratch,
    #[cfg(feature = "physics")]
    poses: crate::physical::Poses,
    /// Each agent's y before it moves.
    heights: Vec<f32>,
}

impl State {
    pub(crate) fn tick(
        &mut self,
        commands: &[Command],
        danger: Option<Danger<'_>>,
        jobs: &Jobs,
        scratch: &mut TickScratch,
        events: &mut Vec<Event>,
        mut finished: impl FnMut(Stage),
    ) {
        let _span = info_span!("tick").entered();
        events.clear();
        info_span!("command").in_scope(|| self.obey(commands, jobs, &mut scratch.command_order, events));
        finished(Stage::Command);

        info_span!("sense").in_scope(|| self.sense(jobs, &mut scratch.minds));
        finished(Stage::Sense);

        info_span!("think").in_scope(|| {
            self.think(jobs, &mut scratch.minds, events);
            if self.wanderers > 0 {
                self.send_wanderers(jobs, &mut scratch.trips);
            }
        });
        finished(Stage::Think);

        #[cfg(feature = "physics")]
        info_span!("physics").in_scope(|| self.collide(&mut scratch.poses, events));
        finished(Stage::Physics);

        self.note_heights(&mut scratch.heights, jobs);
        self.walk(danger, jobs, &mut scratch.crowd, &mut finished);
        events.extend(self.crowd.events().iter().copied().filter_map(Event::of_crowd));

        info_span!("animate").in_scope(|| self.animate(&scratch.heights, jobs));
        self.ticks += 1;
        finished(Stage::Animate);
    }

    fn obey(&mut self, commands: &[Command], jobs: &Jobs, order: &mut Vec<usize>, events: &mut Vec<Event>) {
        if self.leavers > 0 {
            self.dismiss_leavers(events);
        }
        let baking_ticks = self.settings.ticks_in(self.settings.rebake_time);
        if let Some(asked_by) = self.ticks.checked_sub(baking_ticks) {
            self.ground.swap_in_bakes(asked_by, events);
        }
        self.apply_all(commands, jobs, order, events);
    }

    /// An agent leaves on the tick after it arrives, so that its last place can be seen.
    fn dismiss_leavers(&mut self, events: &mut Vec<Event>) {
        for index in (0..self.crowd.len()).rev() {
            if self.crowd.statuses()[index] == Status::Arrived && self.assignments[index].task.leaves_on_arrival() {
                let agent = self.crowd.ids()[index];
                self.remove(agent).expect("the agent is in the crowd");
                events.push(Event::Removed(agent));
            }
        }
    }

    fn send_wanderers(&mut self, jobs: &Jobs, trips: &mut Vec<Option<Trip>>) {
        let (dt, navmesh, crowd) = (self.dt(), self.ground.navmesh(), &self.crowd);
        trips.resize(crowd.len(), None);
        let arrays = (&mut self.assignments[..], &mut trips[..], crowd.ids(), crowd.statuses());
        jobs.for_chunks(arrays, CHUNK, |_, (assignments, trips, agents, statuses)| {
            for (i, assignment) in assignments.iter_mut().enumerate() {
                if assignment.grows_restless(statuses[i], dt) {
                    trips[i] = crowd.location(agents[i]).and_then(|from| assignment.choose_trip(navmesh, from));
                }
            }
        });

        for (index, trip) in trips.iter_mut().enumerate() {
            if let Some(Trip { goal, speed }) = trip.take() {
                let agent = self.crowd.ids()[index];
                let sent = self.crowd.set_goal_at(agent, goal);
                sent.and(self.crowd.set_speed(agent, speed)).expect("the agent, its goal and its speed are valid");
            }
        }
    }

    fn walk(
        &mut self,
        danger: Option<Danger<'_>>,
        jobs: &Jobs,
        scratch: &mut CrowdScratch,
        finished: &mut impl FnMut(Stage),
    ) {
        let navmesh = self.ground.navmesh();
        let surroundings = danger.map_or(navmesh.into(), |danger| Surroundings::with_danger(navmesh, danger));
        let stepped = self.crowd.step_observed(surroundings, self.dt(), jobs, scratch, |stage| {
            finished(match stage {
                throng_crowd::Stage::Plan => Stage::Plan,
                throng_crowd::Stage::Steer => Stage::Steer,
                _ => Stage::Move,
            });
        });
        stepped.expect("the settings were checked when the world was made");

        // One whose walk has ended doesn't stand about until its next turn.
        for event in self.crowd.events() {
            if let throng_crowd::Event::Became(agent, _) = *event {
                self.minds.wake(self.crowd.index_of(agent).expect("the agent is in the crowd"), self.ticks + 1);
            }
        }
    }
}
