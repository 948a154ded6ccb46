//! Carries out commands. Each is checked before anything changes, so that a rejected one leaves no trace.

use std::f32::consts::PI;

use throng_animation::Gait;
use throng_crowd::{AgentId, CrowdError, scatter};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng, heading};
use throng_nav::Location;

use crate::assignment::Assignment;
use crate::rebake::PendingBake;
use crate::state::State;
use crate::{Action, Command, Event, Person, Task, WorldError};

impl State {
    pub(crate) fn apply_all(
        &mut self,
        commands: &[Command],
        jobs: &Jobs,
        order: &mut Vec<usize>,
        events: &mut Vec<Event>,
    ) {
        order.clear();
        order.extend(0..commands.len());
        order.sort_unstable_by_key(|&index| (commands[index].player, index));
        for &index in order.iter() {
            let Command { tick, action, .. } = &commands[index];
            let outcome = match *tick == self.ticks {
                true => self.apply(index, action, jobs, events),
                false => Err(WorldError::WrongTick { stamped: *tick, now: self.ticks }),
            };
            if let Err(error) = outcome {
                events.push(Event::Rejected { command: index, error });
            }
        }
    }

    /// `index` is that of its command, for the events.
    pub(crate) fn apply(
        &mut self,
        index: usize,
        action: &Action,
        jobs: &Jobs,
        events: &mut Vec<Event>,
    ) -> Result<(), WorldError> {
        let navmesh = self.ground.navmesh();
        let spawned = |agent| events.push(Event::Spawned { agent, command: index });
        match *action {
            Action::Spawn(point, person) => self.spawn(&[self.locate(point)?], person, spawned)?,
            Action::Populate(count, person) => {
                let mut rng = self.rng.clone();
                let places = scatter(navmesh, navmesh.largest_region(), count, person.body.radius, &mut rng)?;
                self.spawn(&places, person, spawned)?;
                self.rng = rng;
            }
            Action::Order(agent, task) => {
                self.goal_of(task)?;
                self.assign(agent, task)?;
            }
            Action::Remove(agent) => {
                self.remove(agent)?;
                events.push(Event::Removed(agent));
            }
            Action::Teleport(agent, point) => {
                self.crowd.teleport(navmesh, agent, point)?;
                #[cfg(feature = "physics")]
                self.with_physical(|physical, state| physical.teleport(agent, state));
            }
            Action::Steer(agent, steering) => self.crowd.set_steering(agent, steering)?,
            Action::Drive(agent, point, heading) => {
                self.locate(point)?;
                self.crowd.set_heading(agent, heading)?;
                self.crowd.drive(navmesh, agent, point)?;
            }
            Action::Release(agent) => {
                self.crowd.release(agent)?;
                #[cfg(feature = "physics")]
                self.with_physical(|physical, state| physical.release(agent, state));
            }
            Action::Appear(agent, appearance) => self.minds.set_appearance(self.index_of(agent)?, appearance)?,
            Action::Observe(agent, observes) => {
                self.index_of(agent)?;
                self.minds.set_observer(agent, observes);
            }
            Action::Signal(signal) => self.minds.send(signal)?,
            Action::Note(agent, note, value) => self.set_note(agent, note, value)?,
            Action::AddObstacle(ref points) => {
                events.push(Event::ObstacleAdded { obstacle: self.ground.add_obstacle(points)?, command: index });
            }
            Action::MoveObstacle(obstacle, ref points) => self.ground.move_obstacle(obstacle, points)?,
            Action::RemoveObstacle(obstacle) => self.ground.remove_obstacle(obstacle)?,
            Action::OpenDoor(door) => self.ground.set_door_open(door, true)?,
            Action::ShutDoor(door) => self.ground.set_door_open(door, false)?,
            Action::Rebake(ref changed, ref triangles) => {
                let links = self.content.link_recipe.as_ref();
                self.ground.expect(PendingBake::start(navmesh, links, changed, triangles, (self.ticks, index), jobs)?);
            }
            #[cfg(feature = "physics")]
            Action::Physics(ref action) => self.apply_physics(action, index, events)?,
        }
        Ok(())
    }

    /// Adds an agent at each place. They are alike, so only the first can be refused.
    pub(crate) fn spawn(
        &mut self,
        places: &[Location],
        person: Person,
        mut spawned: impl FnMut(AgentId),
    ) -> Result<(), WorldError> {
        let kinds = self.content.kinds();
        if let Some(kind) = person.kind.filter(|&kind| kind >= kinds) {
            return Err(WorldError::NoSuchKind(kind));
        }
        let goal = self.goal_of(person.task)?;
        person.appearance.check()?;
        let first_kind = self.kinds.last().map_or(0, |last| last + 1);
        self.reserve(places.len());

        for (count, &place) in places.iter().enumerate() {
            let agent = self.crowd.add_at(place, person.body)?;
            let mut rng = Rng::stream(self.settings.seed, agent.to_bits());
            let facing =
                goal.map_or_else(|| rng.range(-PI..PI), |goal| heading::of(goal.position() - place.position()));
            self.crowd.set_heading(agent, facing)?;
            // Each kind takes an unbroken run, which is animated as one batch.
            let share = (count * kinds as usize / places.len()) as u32;
            self.kinds.push(person.kind.unwrap_or((first_kind + share) % kinds));
            self.gaits.push(Gait::new(rng.unit()));
            self.assignments.push(Assignment::new(person.body, rng));
            self.minds.push(person.appearance);
            self.assign(agent, person.task)?;
            spawned(agent);
        }
        Ok(())
    }

    fn locate(&self, point: Point3<f32>) -> Result<Location, CrowdError> {
        self.ground.navmesh().nearest(point).ok_or(CrowdError::OffMesh(point))
    }

    /// Checks a task, and returns its goal if it has one.
    fn goal_of(&self, task: Task) -> Result<Option<Location>, WorldError> {
        match task {
            Task::GoTo(point) | Task::LeaveAt(point) => Ok(Some(self.locate(point)?)),
            Task::Play(role) if role as usize >= self.content.roles().len() => Err(WorldError::NoSuchRole(role)),
            Task::Stand | Task::Wander | Task::Play(_) => Ok(None),
        }
    }

    pub(crate) fn assign(&mut self, agent: AgentId, task: Task) -> Result<(), CrowdError> {
        let index = self.index_of(agent)?;
        self.cast(index, if let Task::Play(role) = task { Some(role) } else { None });
        self.recount(self.assignments[index].task, task);
        let assignment = &mut self.assignments[index];
        assignment.take_on(task);
        let gathers = assignment.body.gathers && !task.leaves_on_arrival();
        self.crowd.set_agent_settings(agent, assignment.body.with_gathers(gathers))?;
        match task {
            Task::GoTo(point) | Task::LeaveAt(point) => self.crowd.set_goal(self.ground.navmesh(), agent, point),
            Task::Stand | Task::Wander | Task::Play(_) => self.crowd.stop(agent),
        }
    }
}
