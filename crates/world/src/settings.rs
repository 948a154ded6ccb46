use throng_crowd::CrowdSettings;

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
}
