//! Adding, removing and reading agents.

use throng_math::{Point3, Vector3};
use throng_nav::{Location, NavMesh};
use throng_store::StateHasher;

use crate::agents::Agents;
use crate::error::check_finite;
use crate::handles::Handles;
use crate::planner::Planner;
use crate::{AgentId, AgentSettings, CrowdError, CrowdSettings, Event, LinkMove, Status};

/// Agents that walk on one navmesh. A clone is an exact snapshot.
///
/// Agents are kept in dense arrays, such as [`positions`](Self::positions). [`add`](Self::add) appends to them and
/// [`remove`](Self::remove) is a [`Vec::swap_remove`]; nothing else moves an agent. To keep an array of your own in
/// step, do the same to it.
#[derive(Clone, Debug)]
pub struct Crowd {
    pub(crate) settings: CrowdSettings,
    handles: Handles,
    pub(crate) agents: Agents,
    pub(crate) planner: Planner,
    pub(crate) events: Vec<Event>,
    /// That of the navmesh at the last step.
    pub(crate) revision: Option<u64>,
}

impl Crowd {
    /// A crowd with nobody in it.
    pub fn new(settings: CrowdSettings) -> Result<Self, CrowdError> {
        settings.check()?;
        let (handles, agents, planner, events, revision) = Default::default();
        Ok(Self { settings, handles, agents, planner, events, revision })
    }

    /// Makes room for so many more agents at once, where adding them would double the arrays again and again.
    ///
    /// # Panics
    /// As [`Vec::reserve`] does.
    pub fn reserve(&mut self, more: usize) {
        self.handles.reserve(more);
        self.agents.reserve(more);
    }

    /// Adds an idle agent, facing +Z, on the walkable ground nearest to `position`.
    pub fn add(
        &mut self,
        navmesh: &NavMesh,
        position: Point3<f32>,
        settings: AgentSettings,
    ) -> Result<AgentId, CrowdError> {
        self.add_at(locate(navmesh, position)?, settings)
    }

    /// Like [`add`](Self::add), for a place that is already known to be on the navmesh.
    pub fn add_at(&mut self, location: Location, settings: AgentSettings) -> Result<AgentId, CrowdError> {
        settings.check(&self.settings)?;
        check_finite(location.position())?;
        let id = self.handles.issue(self.len());
        self.agents.push(id, location, settings);
        Ok(id)
    }

    /// Removes an agent and returns the index that it had, which the last agent now takes.
    pub fn remove(&mut self, id: AgentId) -> Result<usize, CrowdError> {
        let index = self.index(id)?;
        self.agents.swap_remove(index);
        self.planner.note_removal(index, self.len());
        self.handles.retire(id);
        if let Some(&moved) = self.agents.ids.get(index) {
            self.handles.point(moved, index);
        }
        Ok(index)
    }

    /// What it was made with.
    pub fn settings(&self) -> &CrowdSettings {
        &self.settings
    }

    /// The number of agents.
    pub fn len(&self) -> usize {
        self.agents.ids.len()
    }

    /// Whether it has no agents.
    pub fn is_empty(&self) -> bool {
        self.agents.ids.is_empty()
    }

    /// Where an agent is in the arrays; `None` if it has been removed.
    pub fn index_of(&self, id: AgentId) -> Option<usize> {
        self.handles.index_of(id)
    }

    /// Each agent's handle.
    pub fn ids(&self) -> &[AgentId] {
        &self.agents.ids
    }

    /// Where each agent's feet are. That is on the navmesh, unless the agent is on a link, is driven, or is stepping
    /// back onto it.
    pub fn positions(&self) -> &[Point3<f32>] {
        &self.agents.positions
    }

    /// Each agent's velocity over the ground, in metres a second. Y is 0, also on a slope.
    pub fn velocities(&self) -> &[Vector3<f32>] {
        &self.agents.velocities
    }

    /// Which way each agent faces: a [`heading`](throng_math::heading) in `-π..=π`.
    pub fn headings(&self) -> &[f32] {
        &self.agents.headings
    }

    /// How each agent is getting on.
    pub fn statuses(&self) -> &[Status] {
        &self.agents.statuses
    }

    /// The move of each agent that is on a link.
    pub fn link_moves(&self) -> &[Option<LinkMove>] {
        &self.agents.link_moves
    }

    /// An agent's place on the navmesh, to start a query from. On a link, that is where it will land.
    pub fn location(&self, id: AgentId) -> Option<Location> {
        Some(self.agents.walkers[self.index_of(id)?].location)
    }

    /// The corners of the way that lies ahead of an agent, to its goal or its next link, or over 36 polygons.
    pub fn way_ahead<'a>(&'a self, navmesh: &'a NavMesh, id: AgentId) -> impl Iterator<Item = Point3<f32>> + 'a {
        self.index_of(id).into_iter().flat_map(move |index| {
            let (from, corridor) = (self.agents.walkers[index].location.position(), &self.agents.corridors[index]);
            navmesh.corners(from, corridor.polygons(), corridor.end()).map(|corner| corner.position)
        })
    }

    /// An agent's size, pace and manners.
    pub fn agent_settings(&self, id: AgentId) -> Option<AgentSettings> {
        Some(self.agents.walkers[self.index_of(id)?].settings)
    }

    /// What happened in the last step: landings, take-offs and then new statuses, each in the order of the agents.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Feeds a hasher everything that later steps depend on, but for the navmesh and the
    /// [path rules](CrowdSettings::path_rules).
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { settings, handles, agents, planner, events: _, revision: _ } = self;
        let avoidance = &settings.avoidance;
        hasher.write(&[
            avoidance.range,
            avoidance.horizon,
            avoidance.response_time,
            avoidance.floor_height,
            avoidance.caution,
        ]);
        hasher.write(&[
            settings.search_budget.unwrap_or(0),
            settings.stuck_after.to_bits(),
            settings.squeeze.to_bits(),
        ]);
        hasher.write(&settings.max_detour);
        handles.hash_into(hasher);
        agents.hash_into(hasher);
        planner.hash_into(hasher);
    }

    pub(crate) fn index(&self, id: AgentId) -> Result<usize, CrowdError> {
        self.index_of(id).ok_or(CrowdError::NoSuchAgent(id))
    }
}

pub(crate) fn locate(navmesh: &NavMesh, point: Point3<f32>) -> Result<Location, CrowdError> {
    check_finite(point)?;
    navmesh.nearest(point).ok_or(CrowdError::OffMesh(point))
}
