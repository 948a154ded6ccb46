use throng_ai::detail::DetailSettings;
use throng_crowd::{AgentSettings, CrowdSettings};
use throng_nav::BakeSettings;
use throng_store::StateHasher;

use crate::WorldError;

/// The default budget for sensing and thinking: rays for each agent, and the fewest in all.
const RAYS_EACH: f32 = 0.3;
const LEAST_BUDGET: u32 = 3000;

/// What is fixed when a world is made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldSettings {
    /// Ticks in a second, in `1..=1000`. The default is 60; a server may choose 10.
    pub tick_rate: u32,
    /// Fixes all randomness.
    pub seed: u64,
    /// The milliseconds of the world's time from an [`Action::Rebake`](crate::Action::Rebake) to its new ground, rounded
    /// up to at least a tick. That tick waits for the job if it isn't done. The default is 500.
    pub rebake_time: u32,
    /// How agents plan and avoid each other.
    pub crowd: CrowdSettings,
    /// How often agents think, by their distance from the nearest [observer](crate::Action::Observe).
    pub detail: DetailSettings,
    /// The most work that sensing and thinking may take in a sixtieth of a second, counted in rays. A turn with nothing
    /// to look at counts as two. When more are due, each waits a little longer. The default of `None` grows with the
    /// crowd: 0.3 for each agent, and at least 3,000.
    pub think_budget: Option<u32>,
    /// How many ragdolls there may be at once.
    #[cfg(feature = "physics")]
    pub ragdolls: throng_physics::ragdoll::RagdollSettings,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            tick_rate: 60,
            seed: 0,
            rebake_time: 500,
            crowd: CrowdSettings::default(),
            detail: DetailSettings::default(),
            think_budget: None,
            #[cfg(feature = "physics")]
            ragdolls: Default::default(),
        }
    }
}

impl WorldSettings {
    /// Sets [`tick_rate`](Self::tick_rate).
    #[must_use]
    pub fn with_tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`rebake_time`](Self::rebake_time).
    #[must_use]
    pub fn with_rebake_time(self, rebake_time: u32) -> Self {
        Self { rebake_time, ..self }
    }

    /// Sets [`crowd`](Self::crowd).
    #[must_use]
    pub fn with_crowd(self, crowd: CrowdSettings) -> Self {
        Self { crowd, ..self }
    }

    /// Scales the distances of avoidance, which suit people, for agents of another radius and height.
    #[must_use]
    pub fn for_people_of(mut self, radius: f32, height: f32) -> Self {
        /// The furthest that avoidance can look, in metres.
        const LONGEST_RANGE: f32 = 100.0;
        let avoidance = &mut self.crowd.avoidance;
        avoidance.floor_height *= height / BakeSettings::default().agent_height;
        avoidance.range = (avoidance.range * (radius / AgentSettings::default().radius)).min(LONGEST_RANGE);
        self
    }

    /// Sets [`detail`](Self::detail).
    #[must_use]
    pub fn with_detail(self, detail: DetailSettings) -> Self {
        Self { detail, ..self }
    }

    /// Sets [`think_budget`](Self::think_budget).
    #[must_use]
    pub fn with_think_budget(self, think_budget: u32) -> Self {
        Self { think_budget: Some(think_budget), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        if !(1..=1000).contains(&self.tick_rate) {
            return Err(WorldError::TickRate(self.tick_rate));
        }
        Ok(self.detail.check()?)
    }

    /// The ticks that it takes for some seconds to pass. Rounding adds none.
    pub(crate) fn ticks_in(&self, seconds: f32) -> u64 {
        (seconds * self.tick_rate as f32 - 1e-3).ceil() as u64
    }

    /// The seconds that pass in some ticks.
    pub(crate) fn seconds_in(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.tick_rate)
    }

    pub(crate) fn work_a_tick(&self, agents: usize) -> u32 {
        let usual = LEAST_BUDGET.max((RAYS_EACH * agents as f32) as u32);
        self.think_budget.unwrap_or(usual).saturating_mul(60) / self.tick_rate
    }

    /// The crowd and the ragdolls hash their own.
    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let DetailSettings { near, far, periods, .. } = self.detail;
        hasher.write(&self.seed);
        hasher.write(&[
            self.tick_rate,
            self.rebake_time,
            self.think_budget.unwrap_or(u32::MAX),
            near.to_bits(),
            far.to_bits(),
        ]);
        hasher.write(&periods);
    }
}
