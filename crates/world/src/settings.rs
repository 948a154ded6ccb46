use throng_ai::detail::DetailSettings;
use throng_crowd::{AgentSettings, CrowdSettings};
use throng_math::{OutOfRange, setters};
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
    /// The world's time from an [`Action::Rebake`](crate::Action::Rebake) to its new ground, rounded up to at least a
    /// tick. That tick waits for the job if it isn't done. Seconds, in `0..=3600`; the default is 0.5.
    pub rebake_time: f32,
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
            rebake_time: 0.5,
            crowd: CrowdSettings::default(),
            detail: DetailSettings::default(),
            think_budget: None,
            #[cfg(feature = "physics")]
            ragdolls: Default::default(),
        }
    }
}

impl WorldSettings {
    setters! {
        with_tick_rate: tick_rate: u32,
        with_seed: seed: u64,
        with_rebake_time: rebake_time: f32,
        with_crowd: crowd: CrowdSettings,
        with_detail: detail: DetailSettings,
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

    /// Sets [`think_budget`](Self::think_budget).
    #[must_use]
    pub fn with_think_budget(self, think_budget: u32) -> Self {
        Self { think_budget: Some(think_budget), ..self }
    }

    /// Sets [`ragdolls`](Self::ragdolls).
    #[cfg(feature = "physics")]
    #[must_use]
    pub fn with_ragdolls(self, ragdolls: throng_physics::ragdoll::RagdollSettings) -> Self {
        Self { ragdolls, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        OutOfRange::check_in("the tick rate", self.tick_rate as f32, 1.0..=1000.0, "ticks a second")?;
        OutOfRange::check_in("the time of a rebake", self.rebake_time, 0.0..=3600.0, "s")?;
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
    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let DetailSettings { near, far, periods, .. } = self.detail;
        hasher.write(&self.seed);
        hasher.write(&[
            self.tick_rate,
            (self.rebake_time * 1000.0).round() as u32,
            self.think_budget.unwrap_or(u32::MAX),
            near.to_bits(),
            far.to_bits(),
        ]);
        hasher.write(&periods);
    }
}
