use std::f32::consts::FRAC_PI_4;

use throng_math::{OutOfRange, setters};

use crate::BakeError;

/// How many cells span the agent's radius by default. Three keep a doorway open that leaves a cell or two to spare.
const CELLS_PER_RADIUS: f32 = 3.0;
/// The most cells that span the agent's height by default, which is what decides for very thin agents.
const CELLS_PER_HEIGHT: f32 = 36.0;
/// The default cell height, as a share of the agent's height: a centimetre for a person.
const CELL_HEIGHT_SHARE: f32 = 1.0 / 180.0;
/// The most cells that may span the agent's radius.
const MAX_CELLS_PER_RADIUS: f32 = 64.0;
/// The steepest slope that may be asked for, in degrees.
const STEEPEST_SLOPE: f32 = 89.99;

/// The agent that a navmesh is baked for, and how finely.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeSettings {
    /// How far the navmesh stays from walls and ledges. Metres, in `0..=100`.
    pub agent_radius: f32,
    /// The least room between a floor and its ceiling. Metres, in `0.01..=1000`.
    pub agent_height: f32,
    /// The highest step, up or down. Metres, from 0 to less than the agent's height.
    pub agent_climb: f32,
    /// The steepest ground that can be stood on. Radians, from 0 to less than a right angle.
    pub max_slope: f32,
    /// The width of a voxel, to which outlines are true. Metres, in `0.001..=100` and at least 1/64 of the agent's
    /// radius. Halving it makes a bake four times as long. `None` is a third of the radius.
    pub cell_size: Option<f32>,
    /// How far ground may stray from a plane and still be stored as one. Heights are not rounded to it. Metres, in
    /// `0.0001..=100`. `None` is 1/180 of the agent's height.
    pub cell_height: Option<f32>,
    /// The width of a tile. Small tiles share out a bake better, and large ones give a search fewer polygons. Cells, in
    /// `16..=1024`.
    pub tile_cells: u32,
}

impl Default for BakeSettings {
    /// A person: 0.3 m in radius and 1.8 m tall, who climbs 0.5 m and stands on 45°.
    fn default() -> Self {
        Self {
            agent_radius: 0.3,
            agent_height: 1.8,
            agent_climb: 0.5,
            max_slope: FRAC_PI_4,
            cell_size: None,
            cell_height: None,
            tile_cells: 384,
        }
    }
}

impl BakeSettings {
    setters! {
        with_agent_radius: agent_radius: f32,
        with_agent_height: agent_height: f32,
        with_agent_climb: agent_climb: f32,
        with_max_slope: max_slope: f32,
        with_tile_cells: tile_cells: u32,
    }

    /// Sets [`cell_size`](Self::cell_size).
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// Sets [`cell_height`](Self::cell_height).
    #[must_use]
    pub fn with_cell_height(self, cell_height: f32) -> Self {
        Self { cell_height: Some(cell_height), ..self }
    }

    /// The cell size in metres, whether it was set or follows from the agent.
    pub fn effective_cell_size(&self) -> f32 {
        let from_agent = (self.agent_radius / CELLS_PER_RADIUS).max(self.agent_height / CELLS_PER_HEIGHT);
        self.cell_size.unwrap_or(from_agent.max(0.001))
    }

    /// The cell height in metres, whether it was set or follows from the agent.
    pub fn effective_cell_height(&self) -> f32 {
        self.cell_height.unwrap_or((self.agent_height * CELL_HEIGHT_SHARE).max(0.0001))
    }

    /// Checks every setting against its range, as a bake does first.
    pub fn check(&self) -> Result<(), BakeError> {
        OutOfRange::check_in("the agent's radius", self.agent_radius, 0.0..=100.0, "m")?;
        OutOfRange::check_in("the agent's height", self.agent_height, 0.01..=1000.0, "m")?;
        OutOfRange::check_in(
            "the agent's climb",
            self.agent_climb,
            0.0..=self.agent_height * 0.99,
            "m (less than its height)",
        )?;
        OutOfRange::check_in("the steepest slope", self.max_slope.to_degrees(), 0.0..=STEEPEST_SLOPE, "degrees")?;
        let finest = (self.agent_radius / MAX_CELLS_PER_RADIUS).max(0.001);
        OutOfRange::check_in("the cell size", self.effective_cell_size(), finest..=100.0, "m")?;
        OutOfRange::check_in("the cell height", self.effective_cell_height(), 0.0001..=100.0, "m")?;
        Ok(OutOfRange::check_in("the tile's width", self.tile_cells as f32, 16.0..=1024.0, "cells")?)
    }
}
