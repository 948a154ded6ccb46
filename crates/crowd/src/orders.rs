//! Telling agents what to do.

use throng_math::{Point3, Vector3, heading};
use throng_nav::{Location, NavMesh};

use crate::agents::Agents;
use crate::blend::Blend;
use crate::crowd::locate;
use crate::error::{check_finite, check_range};
use crate::goal::Goal;
use crate::settings::SPEEDS;
use crate::walker::Footing;
use crate::{AgentId, AgentSettings, Crowd, CrowdError, Status, Steering};

impl Crowd {
    /// Sends an agent to a point. It follows its old path until the new one has been found, so a goal may be set anew
    /// on every tick.
    ///
    /// A point with no ground [near](NavMesh::nearest) it is refused. One that is inside a wall or beyond a ledge is
    /// [`Unreachable`](Status::Unreachable).
    pub fn set_goal(&mut self, navmesh: &NavMesh, id: AgentId, goal: Point3<f32>) -> Result<(), CrowdError> {
        self.send(id, Goal::near(navmesh, goal)?)
    }

    /// Like [`set_goal`](Self::set_goal), for a place that is already known to be on the navmesh.
    pub fn set_goal_at(&mut self, id: AgentId, goal: Location) -> Result<(), CrowdError> {
        check_finite(goal.position())?;
        self.send(id, Goal::at(goal))
    }

    fn send(&mut self, id: AgentId, goal: Goal) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        let Agents { walkers, corridors, statuses, .. } = &mut self.agents;
        walkers[index].send_to(goal, &mut corridors[index], &mut statuses[index]);
        Ok(())
    }

    /// Takes an agent's goal away. It comes to a halt, and is idle. One that is on a link first gets to its end.
    pub fn stop(&mut self, id: AgentId) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        self.agents.walkers[index].halt(&mut self.agents.corridors[index]);
        self.agents.statuses[index] = Status::Idle;
        self.planner.abandon(index);
        Ok(())
    }

    /// Puts an agent, at rest, on the walkable ground nearest to `position`. If it was on its way, it finds a path from
    /// there; if it had arrived, it is idle. A move over a link ends without an event.
    pub fn teleport(&mut self, navmesh: &NavMesh, id: AgentId, position: Point3<f32>) -> Result<(), CrowdError> {
        let (index, place) = (self.index(id)?, locate(navmesh, position)?);
        let Agents { walkers, corridors, statuses, positions, velocities, drives, link_moves, .. } = &mut self.agents;
        let (walker, corridor, status) = (&mut walkers[index], &mut corridors[index], &mut statuses[index]);
        (positions[index], velocities[index], link_moves[index]) = (place.position(), Vector3::zeros(), None);
        walker.location = place;
        walker.footing = Footing::Walking;
        if let Some(drive) = &mut drives[index] {
            drive.leap_to(place.position());
            walker.footing = Footing::Driven;
        }

        walker.halt(corridor);
        walker.wants_path = !matches!(status, Status::Idle | Status::Arrived);
        *status = if walker.wants_path { Status::Walking } else { Status::Idle };
        self.planner.abandon(index);
        Ok(())
    }

    /// Mixes a steering behaviour's output into an agent's path following, until another is set. An agent with no goal
    /// is steered too.
    pub fn set_steering(&mut self, id: AgentId, steering: Steering) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        self.agents.walkers[index].blend = Blend::new(steering, self.settings.avoidance.response_time)?;
        Ok(())
    }

    /// Changes an agent's size, pace and manners. Its path stays as it is.
    pub fn set_agent_settings(&mut self, id: AgentId, settings: AgentSettings) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        settings.check(&self.settings)?;
        self.agents.walkers[index].settings = settings;
        Ok(())
    }

    /// Sets an agent's preferred [`speed`](AgentSettings::speed).
    pub fn set_speed(&mut self, id: AgentId, speed: f32) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        check_range("the agent's speed", speed, SPEEDS)?;
        self.agents.walkers[index].settings.speed = speed;
        Ok(())
    }

    /// Sets whether an agent gets less care, as one that nobody is near may. It then takes
    /// [rough](throng_nav::PathRules::roughly) paths, looks for no way round jams, and steers for others only once it
    /// has run into them.
    pub fn set_rough(&mut self, id: AgentId, is_rough: bool) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        self.agents.walkers[index].is_rough = is_rough;
        Ok(())
    }

    /// Has an agent turn to a heading at its own pace and keep to that, until it is given a goal or a heading.
    pub fn face(&mut self, id: AgentId, radians: f32) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        check_range("the heading", radians, -1e6..=1e6)?;
        self.agents.walkers[index].facing = Some(heading::wrap(radians));
        Ok(())
    }

    /// Turns an agent at once. When it walks, it turns to face the way it goes.
    pub fn set_heading(&mut self, id: AgentId, radians: f32) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        check_range("the heading", radians, -1e6..=1e6)?;
        self.agents.headings[index] = heading::wrap(radians);
        self.agents.walkers[index].facing = None;
        Ok(())
    }
}
