//! A step of the crowd: plan, steer, move.

use throng_jobs::Jobs;
use throng_math::Point3;
use throng_nav::{LinkId, NavMesh};
use throng_steering::{Avoidance, Body};
use tracing::info_span;

use crate::agents::Agents;
use crate::error::check_range;
use crate::gathering::Gathering;
use crate::planner::PlannerScratch;
use crate::roll::Roll;
use crate::walker::{Footing, Walker};
use crate::{Crowd, CrowdError, Event, Status, Surroundings};

/// Agents for each job.
const CHUNK: usize = 128;

/// The most events of a step that there is room for from the start.
const USUAL_EVENTS: usize = 2048;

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
    roll: Roll,
    planner: PlannerScratch,
    gathering: Gathering,
    avoidance: Avoidance,
    bodies: Vec<Body>,
    /// Whether each agent is on a link, or heading for one.
    at_links: Vec<bool>,
    links_in_use: Vec<LinkId>,
    earlier_statuses: Vec<Status>,
}

impl CrowdScratch {
    /// Empty scratch space. It grows with the crowd and the navmesh, and then stops allocating.
    pub fn new() -> Self {
        Self::default()
    }
}

/// A part of a step. All are seconds.
#[derive(Clone, Copy)]
struct Part {
    /// Of the step, before it.
    elapsed: f32,
    dt: f32,
    whole_step: f32,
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

    /// Like [`step`](Self::step), in surroundings that may have danger. It calls `finished` as each stage ends, so that
    /// the caller can time them. In a long step, `Steer` and `Move` come several times.
    pub fn step_observed(
        &mut self,
        surroundings: Surroundings<'_>,
        dt: f32,
        jobs: &Jobs,
        scratch: &mut CrowdScratch,
        mut finished: impl FnMut(Stage),
    ) -> Result<(), CrowdError> {
        check_range("the time step", dt, 1e-4..=1.0)?;
        let navmesh = surroundings.navmesh;
        self.plan(surroundings, dt, jobs, scratch);
        finished(Stage::Plan);

        // The slack keeps rounding from giving a step of exactly the limit two parts.
        let parts = (dt / Avoidance::MAX_FIRM_STEP * 0.999).ceil();
        let (whole_step, dt) = (dt, dt / parts);
        for part in 0..parts as u32 {
            let steering = info_span!("steer").entered();
            self.follow_paths(navmesh, Part { elapsed: part as f32 * dt, dt, whole_step }, jobs, &mut scratch.bodies);
            info_span!("avoid")
                .in_scope(|| scratch.avoidance.steer(&self.settings.avoidance, &mut scratch.bodies, dt, jobs))?;
            steering.exit();
            finished(Stage::Steer);

            let moving = info_span!("move").entered();
            self.move_agents(navmesh, dt, jobs, &scratch.bodies, &mut scratch.at_links);
            if part + 1 == parts as u32 {
                self.events.clear();
                self.events.reserve((2 * self.len()).min(USUAL_EVENTS));
                self.agents.take_links(whole_step, &scratch.at_links, &mut scratch.links_in_use, &mut self.events);
                self.report_changes(&scratch.earlier_statuses);
            }
            moving.exit();
            finished(Stage::Move);
        }
        Ok(())
    }

    fn plan(&mut self, surroundings: Surroundings<'_>, dt: f32, jobs: &Jobs, scratch: &mut CrowdScratch) {
        let _span = info_span!("plan").entered();
        let Self { settings, agents, planner, revision, .. } = self;
        scratch.earlier_statuses.clone_from(&agents.statuses);
        if revision.replace(surroundings.navmesh.revision()) != Some(surroundings.navmesh.revision()) {
            info_span!("mend").in_scope(|| agents.mend(surroundings.navmesh, jobs));
        }
        scratch.roll.call(agents, dt, jobs);
        scratch.planner.marked.reserve(agents);
        scratch.gathering.settle(
            agents,
            &scratch.roll,
            &mut scratch.planner.marked,
            settings.avoidance.floor_height,
            jobs,
        );
        let _searching = info_span!("search").entered();
        planner.serve((surroundings, settings), (agents, &scratch.roll), dt, jobs, &mut scratch.planner);
    }

    /// Makes each agent's body.
    fn follow_paths(&mut self, navmesh: &NavMesh, part: Part, jobs: &Jobs, bodies: &mut Vec<Body>) {
        let Part { elapsed, dt, whole_step } = part;
        bodies.resize(self.len(), Body::new(Point3::origin(), 0.0));
        let Agents { walkers, corridors, statuses, positions, velocities, link_moves, drives, .. } = &mut self.agents;
        let inner = (&mut walkers[..], &mut corridors[..], &mut statuses[..], &mut drives[..]);
        jobs.for_chunks((inner, &mut velocities[..], &mut bodies[..]), CHUNK, |start, (inner, velocities, bodies)| {
            let (walkers, corridors, statuses, drives) = inner;
            for (i, walker) in walkers.iter_mut().enumerate() {
                let position = positions[start + i];
                if walker.footing == Footing::Driven && elapsed == 0.0 {
                    velocities[i] = drives[i].as_mut().expect("the agent is driven").measure(position, whole_step);
                }
                let velocity = velocities[i];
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

    fn move_agents(&mut self, navmesh: &NavMesh, dt: f32, jobs: &Jobs, bodies: &[Body], at_links: &mut Vec<bool>) {
        at_links.resize(self.len(), false);
        let Self { settings, agents, .. } = self;
        let Agents { walkers, corridors, statuses, positions, velocities, headings, drives, .. } = agents;
        let inner = (&mut walkers[..], &mut corridors[..], &mut statuses[..], &mut drives[..]);
        let outer = (&mut positions[..], &mut velocities[..], &mut headings[..], &mut at_links[..]);
        jobs.for_chunks((inner, outer, bodies), CHUNK, |_, (inner, outer, bodies)| {
            let ((walkers, corridors, statuses, drives), (positions, velocities, headings, at_links)) = (inner, outer);
            for (i, (walker, steered)) in walkers.iter_mut().zip(bodies).enumerate() {
                match walker.footing {
                    Footing::Walking => {
                        velocities[i] = walker.advance(navmesh, &mut corridors[i], steered.velocity, dt);
                    }
                    Footing::Returning => velocities[i] = walker.step_back_on(&mut positions[i], steered.max_speed, dt),
                    Footing::OnLink => {}
                    Footing::Driven => {
                        let drive = drives[i].as_mut().expect("the agent is driven");
                        drive.revise_offer(velocities[i], steered, settings.avoidance.response_time, dt);
                    }
                }
            }
            put_on_the_ground(navmesh, walkers, positions);
            for (i, (walker, steered)) in walkers.iter_mut().zip(bodies).enumerate() {
                at_links[i] = walker.footing == Footing::OnLink || walker.link_ahead().is_some();
                if walker.footing != Footing::OnLink {
                    let moved = steered.with_velocity(velocities[i]);
                    headings[i] = walker.turned(headings[i], &moved, dt);
                    walker.judge_progress(&moved, &mut statuses[i], settings.stuck_after, dt);
                }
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

/// Gives those of a chunk who have walked their new positions.
fn put_on_the_ground(navmesh: &NavMesh, walkers: &mut [Walker], positions: &mut [Point3<f32>]) {
    let (mut moved, mut locations, mut count) = ([0; CHUNK], [walkers[0].location; CHUNK], 0);
    for (i, (walker, position)) in walkers.iter().zip(&*positions).enumerate() {
        (moved[count], locations[count]) = (i, walker.location);
        count += usize::from((walker.footing == Footing::Walking) & (walker.location.position() != *position));
    }
    navmesh.put_on_the_ground(&mut locations[..count]);
    for (&i, &location) in moved[..count].iter().zip(&locations) {
        (walkers[i].location, positions[i]) = (location, location.position());
    }
}
