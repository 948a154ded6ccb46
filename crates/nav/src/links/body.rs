//! The agent as a box that is swept along a move, and how finely that is done.

use super::Abilities;
use crate::BakeSettings;

/// The box's half width and half depth, as shares of the agent's radius. Outlines are only true to a cell, so a box of
/// the full radius would often start inside a wall.
const HALF_WIDTH: f32 = 0.9;
const HALF_DEPTH: f32 = 0.67;
/// The cells of a profile that span the agent's radius, and the most that span its height and its longest move.
const CELLS_PER_RADIUS: f32 = 6.0;
const CELLS_PER_HEIGHT: f32 = 72.0;
const CELLS_PER_REACH: f32 = 256.0;
/// What cells and straightened outlines may add to the distance between two navmeshes' edges, in the bake's cells.
const ERODED_CELLS: f32 = 4.0;
/// The thickest thing that is vaulted, as a share of the agent's height.
const ARM_SHARE: f32 = 0.6;
/// The default distance between links, in the agent's heights.
const SPACING_IN_HEIGHTS: f32 = 1.5;

/// All lengths are in metres.
#[derive(Clone, Debug)]
pub(super) struct Body {
    pub abilities: Abilities,
    pub height: f32,
    /// At least one of the bake's cells.
    pub radius: f32,
    pub half_width: f32,
    pub half_depth: f32,
    /// The box starts this far above the feet, which step or are tucked over anything lower.
    pub step: f32,
    /// How far inside the navmesh a link's ends are put.
    pub inset: f32,
    /// The longest drop or vault, and the longest move of any kind, seen from above.
    pub arm_reach: f32,
    pub reach: f32,
    pub spacing: f32,
    /// The side of a profile's cell.
    pub cell: f32,
}

impl Body {
    pub(super) fn new(settings: &BakeSettings, abilities: &Abilities) -> Self {
        let (height, bake_cell) = (settings.agent_height, settings.effective_cell_size());
        let radius = settings.agent_radius.max(bake_cell);
        let margins = 2.0 * radius + ERODED_CELLS * bake_cell;
        let arm_reach = margins + ARM_SHARE * height;
        let reach = arm_reach.max(margins + abilities.jump);
        Self {
            abilities: abilities.clone(),
            height,
            radius,
            half_width: HALF_WIDTH * settings.agent_radius,
            half_depth: HALF_DEPTH * settings.agent_radius,
            step: settings.agent_climb.max(settings.agent_radius.min(height / 2.0)),
            inset: bake_cell / 2.0,
            arm_reach,
            reach,
            spacing: abilities.spacing.unwrap_or(SPACING_IN_HEIGHTS * height).max(bake_cell),
            cell: (radius / CELLS_PER_RADIUS)
                .min(height / 8.0)
                .max(height / CELLS_PER_HEIGHT)
                .max(reach / CELLS_PER_REACH),
        }
    }

    /// How far below its start a move may end.
    pub(super) fn deepest(&self) -> f32 {
        self.abilities.drop.max(self.abilities.vault).max(self.step) + self.cell / 2.0
    }

    /// A length in a profile's cells.
    pub(super) fn cells(&self, length: f32) -> i32 {
        nearest_whole(length / self.cell)
    }
}

pub(super) fn nearest_whole(value: f32) -> i32 {
    crate::plan::floor(value + 0.5)
}
