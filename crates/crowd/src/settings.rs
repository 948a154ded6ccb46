use std::ops::RangeInclusive;

use throng_math::setters;
use throng_nav::PathRules;
use throng_steering::AvoidanceSettings;
use throng_store::StateHasher;

use crate::CrowdError;
use crate::error::check_range;

/// Metres.
pub(crate) const RADII: RangeInclusive<f32> = 0.001..=100.0;
/// Metres a second.
pub(crate) const SPEEDS: RangeInclusive<f32> = 0.0..=100.0;

/// The default search budget: nodes for each agent in a second, and the fewest in a step.
const NODES_EACH: f32 = 120.0;
pub(crate) const LEAST_BUDGET: u32 = 4000;

/// What all the agents of a crowd share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CrowdSettings {
    /// How agents keep clear of each other.
    pub avoidance: AvoidanceSettings,
    /// The search nodes that path requests may visit in a step, on average; at least 1. A long search goes on over
    /// several steps. While all of it is spent, those who look for a way round a jam get an eighth more.
    ///
    /// The default of `None` grows with the crowd: 120 nodes a second for each agent, and at least 4,000 a step.
    pub search_budget: Option<u32>,
    /// The seconds without progress, in `0.1..=3600`, after which an agent reports that it is stuck.
    pub stuck_after: f32,
    /// The last resort against gridlock: the share of two radii, in `0..=1`, by which an agent that has been wedged for
    /// several seconds may overlap those that want to go the other way. At 0 they wait for each other.
    pub squeeze: f32,
    /// The most metres, in `0..=10000`, that an agent in a jam adds to its path to go another way. At 0 it waits.
    pub max_detour: f32,
    /// What each kind of agent may do, and what areas and links cost it. Agents [choose](AgentSettings::path_rules) by
    /// index. The default is one entry, which allows everything.
    pub path_rules: Vec<PathRules<'static>>,
}

impl Default for CrowdSettings {
    fn default() -> Self {
        Self {
            avoidance: AvoidanceSettings::default(),
            search_budget: None,
            stuck_after: 8.0,
            squeeze: 0.6,
            max_detour: 40.0,
            path_rules: vec![PathRules::default()],
        }
    }
}

impl CrowdSettings {
    setters! {
        with_avoidance: avoidance: AvoidanceSettings,
        with_stuck_after: stuck_after: f32,
        with_squeeze: squeeze: f32,
        with_max_detour: max_detour: f32,
    }

    /// Sets [`search_budget`](Self::search_budget).
    #[must_use]
    pub fn with_search_budget(self, search_budget: u32) -> Self {
        Self { search_budget: Some(search_budget), ..self }
    }

    /// Sets [`path_rules`](Self::path_rules).
    #[must_use]
    pub fn with_path_rules(self, path_rules: impl IntoIterator<Item = PathRules<'static>>) -> Self {
        Self { path_rules: path_rules.into_iter().collect(), ..self }
    }

    pub(crate) fn nodes_in_a_step(&self, agents: usize, dt: f32) -> i64 {
        self.search_budget.unwrap_or(LEAST_BUDGET.max((NODES_EACH * agents as f32 * dt) as u32)).into()
    }

    pub(crate) fn check(&self) -> Result<(), CrowdError> {
        check_range("the longest detour", self.max_detour, 0.0..=1e4)?;
        self.avoidance.check()?;
        check_range("the squeeze", self.squeeze, 0.0..=1.0)?;
        check_range("the search budget", self.search_budget.unwrap_or(LEAST_BUDGET) as f32, 1.0..=u32::MAX as f32)?;
        check_range("the time to report being stuck", self.stuck_after, 0.1..=3600.0)
    }
}

/// One agent's size, pace and manners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSettings {
    /// Metres, in `0.001..=100`. It keeps agents apart; their distance from walls is baked into the navmesh. An agent
    /// that is held up narrows by up to 15%.
    pub radius: f32,
    /// The speed that it prefers, in metres a second, in `0..=100`. When dodging or pushed it goes up to 30% faster,
    /// or at two radii a second if that is more.
    pub speed: f32,
    /// How near its goal counts as there, in metres, in `0.001..=100`.
    pub arrival_radius: f32,
    /// Its right of way, in `0.001..=1000`. Of two agents, each gives way in proportion to the other's priority. One
    /// that stands has a fifth of its own.
    pub priority: f32,
    /// Whether it also counts as there when those who have already arrived leave it no room nearer to its goal.
    pub gathers: bool,
    /// Which of the crowd's [`path_rules`](CrowdSettings::path_rules) it goes by.
    pub path_rules: u32,
    /// How much it minds the [danger](crate::Surroundings::with_danger) on its way, in `0..=1000`. The default is 0, at
    /// which its searches are several times quicker.
    pub wariness: f32,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            radius: 0.3,
            speed: 1.4,
            arrival_radius: 0.25,
            priority: 1.0,
            gathers: true,
            path_rules: 0,
            wariness: 0.0,
        }
    }
}

impl AgentSettings {
    setters! {
        with_radius: radius: f32,
        with_speed: speed: f32,
        with_arrival_radius: arrival_radius: f32,
        with_priority: priority: f32,
        with_gathers: gathers: bool,
        with_path_rules: path_rules: u32,
        with_wariness: wariness: f32,
    }

    pub(crate) fn check(&self, crowd: &CrowdSettings) -> Result<(), CrowdError> {
        crowd.path_rules.get(self.path_rules as usize).ok_or(CrowdError::NoSuchRules(self.path_rules))?;
        check_range("the agent's radius", self.radius, RADII)?;
        check_range("the agent's priority", self.priority, 0.001..=1000.0)?;
        check_range("the agent's wariness", self.wariness, 0.0..=1000.0)?;
        check_range("the agent's speed", self.speed, SPEEDS)?;
        check_range("the agent's arrival radius", self.arrival_radius, RADII)
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { radius, speed, arrival_radius, priority, gathers, path_rules, wariness } = *self;
        hasher.write(&[radius, speed, arrival_radius, priority, wariness]);
        hasher.write(&[u32::from(gathers), path_rules]);
    }
}
