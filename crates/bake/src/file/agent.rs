use serde::{Deserialize, Serialize};
use throng_nav::links::Abilities;
use throng_nav::{BakeError, BakeSettings};

use crate::Agent;

#[derive(Serialize, Deserialize)]
pub(super) struct AgentRecord {
    radius: f32,
    height: f32,
    climb: f32,
    max_slope: f32,
    cell_size: Option<f32>,
    cell_height: Option<f32>,
    tile_cells: u32,
    abilities: Option<AbilitiesRecord>,
}

#[derive(Serialize, Deserialize)]
struct AbilitiesRecord {
    jump: f32,
    drop: f32,
    vault: f32,
    spacing: Option<f32>,
}

impl AgentRecord {
    pub(super) fn of(Agent { settings, abilities }: &Agent) -> Self {
        let record = |&Abilities { jump, drop, vault, spacing, .. }| AbilitiesRecord { jump, drop, vault, spacing };
        Self {
            radius: settings.agent_radius,
            height: settings.agent_height,
            climb: settings.agent_climb,
            max_slope: settings.max_slope,
            cell_size: settings.cell_size,
            cell_height: settings.cell_height,
            tile_cells: settings.tile_cells,
            abilities: abilities.as_ref().map(record),
        }
    }

    pub(super) fn restore(self) -> Result<Agent, BakeError> {
        let mut settings = BakeSettings::default()
            .with_agent_radius(self.radius)
            .with_agent_height(self.height)
            .with_agent_climb(self.climb)
            .with_max_slope(self.max_slope)
            .with_tile_cells(self.tile_cells);
        (settings.cell_size, settings.cell_height) = (self.cell_size, self.cell_height);
        settings.check()?;
        Ok(Agent::new(settings, self.abilities.map(AbilitiesRecord::restore).transpose()?))
    }
}

impl AbilitiesRecord {
    fn restore(self) -> Result<Abilities, BakeError> {
        let mut abilities = Abilities::default().with_jump(self.jump).with_drop(self.drop).with_vault(self.vault);
        abilities.spacing = self.spacing;
        abilities.check().map(|()| abilities)
    }
}
