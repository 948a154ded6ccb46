use throng_animation::Gait;
use throng_crowd::{AgentId, Crowd, CrowdError};
use throng_math::Rng;
use throng_store::StateHasher;

use crate::assignment::Assignment;
use crate::ground::Ground;
use crate::mind::Minds;
use crate::{Content, Task, WorldError, WorldSettings};

/// All that a later tick can depend on. The arrays are in step with the crowd's.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) content: Content,
    pub(crate) settings: WorldSettings,
    /// The number of ticks done, and so the stamp of the next.
    pub(crate) ticks: u64,
    /// For choices that belong to no agent.
    pub(crate) rng: Rng,
    pub(crate) ground: Ground,
    pub(crate) crowd: Crowd,
    pub(crate) assignments: Vec<Assignment>,
    /// How many of those are to wander, and how many to leave when they arrive.
    pub(crate) wanderers: usize,
    pub(crate) leavers: usize,
    pub(crate) minds: Minds,
    pub(crate) kinds: Vec<u32>,
    pub(crate) gaits: Vec<Gait>,
    #[cfg(feature = "physics")]
    pub(crate) physical: Option<crate::physical::Physical>,
}

/// The world's random stream, which no agent's handle can name.
const WORLD_STREAM: u64 = u64::MAX;

impl State {
    pub(crate) fn new(content: Content, settings: WorldSettings) -> Result<Self, WorldError> {
        Ok(Self {
            #[cfg(feature = "physics")]
            physical: crate::physical::Physical::new(&content, &settings)?,
            ground: Ground::new(content.shared_navmesh()),
            content,
            ticks: 0,
            rng: Rng::stream(settings.seed, WORLD_STREAM),
            crowd: Crowd::new(settings.crowd.clone())?,
            assignments: Vec::new(),
            wanderers: 0,
            leavers: 0,
            minds: Minds::default(),
            kinds: Vec::new(),
            gaits: Vec::new(),
            settings,
        })
    }

    /// The length of a tick, in seconds.
    pub(crate) fn dt(&self) -> f32 {
        1.0 / self.settings.tick_rate as f32
    }

    pub(crate) fn index_of(&self, agent: AgentId) -> Result<usize, CrowdError> {
        self.crowd.index_of(agent).ok_or(CrowdError::NoSuchAgent(agent))
    }

    /// Makes room for so many more agents.
    pub(crate) fn reserve(&mut self, more: usize) {
        self.crowd.reserve(more);
        self.assignments.reserve(more);
        self.minds.reserve(more);
        self.kinds.reserve(more);
        self.gaits.reserve(more);
    }

    pub(crate) fn remove(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        self.cast(self.index_of(agent)?, None);
        let index = self.crowd.remove(agent)?;
        let task = self.assignments.swap_remove(index).task;
        self.recount(task, Task::Stand);
        self.minds.swap_remove(agent, index);
        self.kinds.swap_remove(index);
        self.gaits.swap_remove(index);
        #[cfg(feature = "physics")]
        if let Some(physical) = &mut self.physical {
            physical.forget(agent);
        }
        Ok(())
    }

    /// Notes that an agent has given up one task for another.
    pub(crate) fn recount(&mut self, old: Task, new: Task) {
        let [old, new] = [old, new].map(|task| [task == Task::Wander, task.leaves_on_arrival()].map(usize::from));
        (self.wanderers, self.leavers) = (self.wanderers + new[0] - old[0], self.leavers + new[1] - old[1]);
    }

    pub(crate) fn hash(&self) -> u64 {
        // Taken apart, so that a new field can't be forgotten here.
        let Self {
            content: _,
            settings,
            ticks,
            rng,
            ground,
            crowd,
            assignments,
            wanderers: _,
            leavers: _,
            minds,
            kinds,
            gaits,
            #[cfg(feature = "physics")]
            physical,
        } = self;
        let mut hasher = StateHasher::new();
        settings.hash_into(&mut hasher);
        hasher.write(ticks);
        hasher.write(&rng.to_bits());
        ground.hash_into(&mut hasher);
        crowd.hash_into(&mut hasher);
        assignments.iter().for_each(|assignment| assignment.hash_into(&mut hasher));
        minds.hash_into(&mut hasher);
        hasher.write_slice(kinds);
        hasher.write_slice(gaits);
        #[cfg(feature = "physics")]
        physical.iter().for_each(|physical| physical.hash_into(&mut hasher));
        hasher.finish()
    }
}
