//! A step of the crowd: plan, steer, move.

use throng_jobs::Jobs;
use throng_math::Point3;
use throng_nav::NavMesh;
use throng_steering::{Avoidance, Body};

use crate::agents::Agents;
use crate::error::check_range;
use crate::planner::PlannerScratch;
use crate::{Crowd, CrowdError, Event, Status, facing};

/// Agents for each job.
const CHUNK: usize = 256;

/// A part of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Path requests are served.
    Plan,
    /// Agents choose velocities that follow their paths and avoid each other.
    Steer,
    /// Agents slide over the navmesh, turn, and report.
    Move,
}

/// The space that a step works in. No result depends on what it holds, so one serves any number of crowds in turn.
#[derive(Debug, Default)]
pub struct CrowdScratch {
    planner: PlannerScratch,
    avoidance: Avoidance,
    bodies: Vec<Body>,
    earlier_statuses: Vec<Status>,
}

impl CrowdScratch {
    /// Empty scratch space. It grows with the crowd and the navmesh, and then stops allocating.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Crowd {
    /// Advances every agent by `dt` seconds, in `0.0001..=1`, on the navmesh that they were added to.
    ///
    /// A step longer than 1/30 s is steered and moved in equal parts, so a crowd behaves alike at any tick rate.
    pub fn step(
        &mut self,
        navmesh: &NavMesh,
        dt: f32,
        jobs: &Jobs,
        scratch: &mut CrowdScratch,
    ) -> Result<(), CrowdError> {
        self.step_observed(navmesh, dt, jobs, scratch, |_| {})
    }

    /// Like [`step`](Self::step), and calls `finished` as each stage ends, so that the caller can time them. In a long
    /// step, `Steer` and `Move` come several times.
    pub fn step_observed(
        &mut self,
        navmesh: &NavMesh,
        dt: f32,
        jobs: &Jobs,
        scratch: &mut CrowdScratch,
        mut finished: impl FnMut(Stage),
    ) -> Result<(), CrowdError> {
        check_range("time step", dt, 1e-4..=1.0)?;
        scratch.earlier_statuses.clone_from(&self.agents.statuses);
        self.planner.serve(navmesh, &mut self.agents, self.settings.search_budget, jobs, &mut scratch.planner);
        finished(Stage::Plan);

        // The slack keeps rounding from giving a step of exactly the limit two parts.
        let parts = (dt / Avoidance::LONGEST_FIRM_STEP * 0.999).ceil();
        let dt = dt / parts;
        for parts_left in (0..parts as u32).rev() {
            self.follow_paths(navmesh, dt, jobs, &mut scratch.bodies);
            scratch.avoidance.steer(&self.settings.avoidance, &mut scratch.bodies, dt, jobs)?;
            finished(Stage::Steer);

            self.move_agents(navmesh, dt, jobs, &scratch.bodies);
            if parts_left == 0 {
                self.report_changes(&scratch.earlier_statuses);
            }
            finished(Stage::Move);
        }
        Ok(())
    }

    fn follow_paths(&mut self, navmesh: &NavMesh, dt: f32, jobs: &Jobs, bodies: &mut Vec<Body>) {
        bodies.resize(self.len(), Body::new(Point3::origin(), 0.0));
        let Agents { walkers, corridors, statuses, velocities, .. } = &mut self.agents;
        let arrays = (&mut walkers[..], &mut corridors[..], &mut statuses[..], &mut bodies[..]);
        jobs.for_chunks(arrays, CHUNK, |start, (walkers, corridors, statuses, bodies)| {
            for (i, walker) in walkers.iter_mut().enumerate() {
                walker.navigate(navmesh, &mut corridors[i], &mut statuses[i], dt);
                bodies[i] = walker.body(velocities[start + i], &self.settings);
            }
        });
    }

    fn move_agents(&mut self, navmesh: &NavMesh, dt: f32, jobs: &Jobs, bodies: &[Body]) {
        let Agents { walkers, corridors, statuses, positions, velocities, headings, .. } = &mut self.agents;
        let arrays = (
            &mut walkers[..],
            &mut corridors[..],
            &mut statuses[..],
            &mut positions[..],
            &mut velocities[..],
            &mut headings[..],
        );
        jobs.for_chunks(arrays, CHUNK, |start, (walkers, corridors, statuses, positions, velocities, headings)| {
            for (i, (walker, steered)) in walkers.iter_mut().zip(&bodies[start..]).enumerate() {
                velocities[i] = walker.advance(navmesh, &mut corridors[i], steered.velocity, dt);
                positions[i] = walker.location.position();
                let moved = steered.with_velocity(velocities[i]);
                let (velocity, preferred) = (moved.velocity.xz(), moved.preferred_velocity.xz());
                headings[i] = facing::turn(headings[i], velocity, preferred, walker.shuffle_speed(), dt);
                walker.judge_progress(&moved, &mut statuses[i], self.settings.stuck_after, dt);
            }
        });
    }

    fn report_changes(&mut self, earlier: &[Status]) {
        self.events.clear();
        self.events.reserve(earlier.len());
        for ((&agent, &status), &earlier) in self.agents.ids.iter().zip(&self.agents.statuses).zip(earlier) {
            if status != earlier && status != Status::Walking {
                self.events.push(Event { agent, status });
            }
        }
    }
}
