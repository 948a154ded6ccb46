use std::ops::RangeInclusive;

use throng_math::{OutOfRange, setters};

use crate::BakeError;

/// What an agent can do besides walking. A limit of 0 switches its move off.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Abilities {
    /// The widest gap that it jumps, from brink to brink. Metres, in `0..=100`.
    pub jump: f32,
    /// The deepest drop that it takes. Metres, in `0..=1000`.
    pub drop: f32,
    /// The highest ledge that it gets onto, or fence that it gets over. Metres, in `0..=100`.
    pub vault: f32,
    /// How far apart the links along one ledge are. Closer ones make straighter paths and slower searches. Metres, in
    /// `0.01..=1000`. `None` is one and a half times the agent's height.
    pub spacing: Option<f32>,
}

impl Default for Abilities {
    /// A fit person, who jumps 2 m, drops 3 m and vaults 1.5 m.
    fn default() -> Self {
        Self { jump: 2.0, drop: 3.0, vault: 1.5, spacing: None }
    }
}

impl Abilities {
    /// An agent that only walks and climbs ladders.
    pub fn none() -> Self {
        Self { jump: 0.0, drop: 0.0, vault: 0.0, spacing: None }
    }

    setters! {
        with_jump: jump: f32,
        with_drop: drop: f32,
        with_vault: vault: f32,
    }

    /// Sets [`spacing`](Self::spacing).
    #[must_use]
    pub fn with_spacing(self, spacing: f32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// Checks every limit against its range, as a search for links does first.
    pub fn check(&self) -> Result<(), BakeError> {
        require("the agent's jump", self.jump, 0.0..=100.0)?;
        require("the agent's drop", self.drop, 0.0..=1000.0)?;
        require("the agent's vault", self.vault, 0.0..=100.0)?;
        self.spacing.map_or(Ok(()), |spacing| require("the spacing of links", spacing, 0.01..=1000.0))
    }
}

pub(super) fn require(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), BakeError> {
    Ok(OutOfRange::check_in(name, value, range, "m")?)
}
