//! A step of the crowd: plan, steer, move.

use throng_jobs::Jobs;
use throng_math::Point3;
use throng_nav::{LinkId, NavMesh};
use throng_steering::{Avoidance, Body};

use crate::agents::Agents;
use crate::error::check_range;
use crate::gathering::Gathering;
use crate::planner::PlannerScratch;
use crate::walker::Footing;
use crate::{Crowd, CrowdError, Event, Status, Terrain, facing};

/// Agents for each job.
const CHUNK: usize = 256;

/// The priority of one who can't give way.
const UNYIELDING: f32 = 1e9;

/// A part of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Paths are mended after a change to the navmesh, and requests for new ones are served.
    Plan,
    /// Agents choose velocities that follow their paths and avoid each other.
    Steer,
    /// Agents slide over the navmesh, turn, take links, and report.
    Move,
}

/// The space that a step works in. No result depends on what it holds, so one serves any number of crowds in turn.
#[derive(Debug, Default)]
pub struct CrowdScratch {
    planner: PlannerScratch,
    gathering: Gathering,
    avoidance: Avoidance,
    bodies: Vec<Body>,
    links_in_use: Vec<LinkId>,
    earlier_statuses: Vec<Status>,
}

impl CrowdScratch {
    /// Empty scratch space. It grows with the crowd and the navmesh, and then stops allocating.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Crowd {
    /// Advances every agent by `dt` seconds, in `0.0001..=1`, on the navmesh that they were added to. It may have
    /// changed since the last step.
    ///
    /// A step longer than 1/30 s is steered and moved in equal parts, so a crowd behaves alike at any tick rate.
    pub fn step(
        &mut self,
        navmesh: &NavMesh,
        dt: f32,
        jobs: &Jobs,
        scratch: &mut CrowdScratch,
    ) -> Result<(), CrowdError> {
        self.step_observed(navmesh.into(), dt, jobs, scratch, |_| {})
    }

    /// Like [`step`](Self::step), on terrain that may have danger. It calls `finished` as each stage ends, so that the
    /// caller can time them. In a long step, `Steer` and `Move` come several times.
    pub fn step_observed(
        &mut self,
        terrain: Terrain<'_>,
        dt: f32,
        jobs: &Jobs,
        scratch: &mut CrowdScratch,
        mut finished: impl FnMut(Stage),
    ) -> Result<(), CrowdError> {
        check_range("time step", dt, 1e-4..=1.0)?;
        let navmesh = terrain.navmesh;
        scratch.earlier_statuses.clone_from(&self.agents.statuses);
        if self.revision.replace(navmesh.revision()) != Some(navmesh.revision()) {
            self.agents.mend(navmesh, jobs);
        }
        self.planner.serve(terrain, &mut self.agents, &self.settings, jobs, &mut scratch.planner);
        scratch.gathering.settle(&mut self.agents, self.settings.avoidance.floor_height, dt, jobs);
        self.agents.measure_drives(dt);
        finished(Stage::Plan);

        // The slack keeps rounding from giving a step of exactly the limit two parts.
        let parts = (dt / Avoidance::LONGEST_FIRM_STEP * 0.999).ceil();
        let (whole_step, dt) = (dt, dt / parts);
        for part in 0..parts as u32 {
            self.follow_paths(navmesh, part as f32 * dt, dt, jobs, &mut scratch.bodies);
            scratch.avoidance.steer(&self.settings.avoidance, &mut scratch.bodies, dt, jobs)?;
            finished(Stage::Steer);

            self.move_agents(navmesh, dt, jobs, &scratch.bodies);
            if part + 1 == parts as u32 {
                self.events.clear();
                self.events.reserve(2 * self.len());
                self.agents.take_links(whole_step, &mut scratch.links_in_use, &mut self.events);
                self.report_changes(&scratch.earlier_statuses);
            }
            finished(Stage::Move);
        }
        Ok(())
    }

    /// Makes each agent's body for a part of a step that begins `elapsed` seconds into it.
    fn follow_paths(&mut self, navmesh: &NavMesh, elapsed: f32, dt: f32, jobs: &Jobs, bodies: &mut Vec<Body>) {
        bodies.resize(self.len(), Body::new(Point3::origin(), 0.0));
        let Agents { walkers, corridors, statuses, positions, velocities, link_moves, .. } = &mut self.agents;
        let arrays = (&mut walkers[..], &mut corridors[..], &mut statuses[..], &mut bodies[..]);
        jobs.for_chunks(arrays, CHUNK, |start, (walkers, corridors, statuses, bodies)| {
            for (i, walker) in walkers.iter_mut().enumerate() {
                let (position, velocity) = (positions[start + i], velocities[start + i]);
                walker.navigate(navmesh, &mut corridors[i], &mut statuses[i], dt);
                bodies[i] = walker.body(position, velocity, &self.settings);
                match walker.footing {
                    Footing::Walking => {}
                    Footing::Driven => bodies[i].position += velocity * elapsed,
                    Footing::Returning | Footing::OnLink => {
                        bodies[i].priority = UNYIELDING;
                        link_moves[start + i].inspect(|link_move| link_move.claim_landing(&mut bodies[i]));
                    }
                }
            }
        });
    }

    fn move_agents(&mut self, navmesh: &NavMesh, dt: f32, jobs: &Jobs, bodies: &[Body]) {
        let Self { settings, agents, .. } = self;
        let Agents { walkers, corridors, statuses, positions, velocities, headings, drives, .. } = agents;
        let inner = (&mut walkers[..], &mut corridors[..], &mut statuses[..], &mut drives[..]);
        let outer = (&mut positions[..], &mut velocities[..], &mut headings[..]);
        jobs.for_chunks((inner, outer), CHUNK, |start, (inner, (positions, velocities, headings))| {
            let (walkers, corridors, statuses, drives) = inner;
            for (i, (walker, steered)) in walkers.iter_mut().zip(&bodies[start..]).enumerate() {
                match walker.footing {
                    Footing::Walking => {
                        velocities[i] = walker.advance(navmesh, &mut corridors[i], steered.velocity, dt);
                        positions[i] = walker.location.position();
                    }
                    Footing::Returning => velocities[i] = walker.step_back_on(&mut positions[i], steered.max_speed, dt),
                    Footing::OnLink => continue,
                    Footing::Driven => {
                        let drive = drives[i].as_mut().expect("the agent is driven");
                        drive.revise_offer(velocities[i], steered, settings.avoidance.response_time, dt);
                    }
                }
                let moved = steered.with_velocity(velocities[i]);
                if walker.footing != Footing::Driven {
                    let (velocity, preferred) = (moved.velocity.xz(), moved.preferred_velocity.xz());
                    headings[i] = match walker.facing {
                        Some(wanted) => facing::look_toward(headings[i], wanted, dt),
                        None => facing::turn(headings[i], velocity, preferred, walker.shuffle_speed(), dt),
                    };
                }
                walker.judge_progress(&moved, &mut statuses[i], settings.stuck_after, dt);
            }
        });
    }

    fn report_changes(&mut self, earlier: &[Status]) {
        for ((&agent, &status), &earlier) in self.agents.ids.iter().zip(&self.agents.statuses).zip(earlier) {
            if status != earlier && status != Status::Walking {
                self.events.push(Event::Became(agent, status));
            }
        }
    }
}
