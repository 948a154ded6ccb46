//! The game's part of the panel: the crowd's size, where the time goes, overlays, and who is selected.

use egui::{CollapsingHeader, Slider, Ui};
use throng_crowd::AgentId;
use throng_render::{Sketch, View};
use throng_world::game::Input;
use throng_world::{Stage, World};

use super::inspector;
use super::overlays::Overlays;
use super::picture::Picture;
use crate::simulation::Simulation;
use crate::window::{Stopwatch, row, time_row};

/// Where the crowd's slider ends, unless the crowd is larger already.
const LARGEST_CROWD: u32 = 10_000;

#[derive(Default)]
pub(super) struct Tools {
    /// For each of [`Stage::ALL`].
    stage_times: [Stopwatch; Stage::ALL.len()],
    /// Where the slider is while it is dragged. The crowd changes when it is let go.
    dragged_to: Option<u32>,
    overlays: Overlays,
    selected: Option<AgentId>,
    sketch: Sketch,
}

impl Tools {
    /// Call it after each tick.
    pub(super) fn time(&mut self, simulation: &Simulation) {
        self.stage_times.iter_mut().zip(simulation.stage_times).for_each(|(stopwatch, time)| stopwatch.record(time));
    }

    /// Selects whoever is at a pixel, or nobody.
    pub(super) fn select(&mut self, world: &World, view: &View, pixel: [f32; 2]) {
        self.selected = inspector::pick(world, view, pixel);
    }

    /// What is drawn over the level, if anything. The picture must have been posed.
    pub(super) fn sketch(&mut self, simulation: &Simulation, picture: &Picture, view: &View) -> Option<&Sketch> {
        self.sketch.clear();
        self.overlays.draw(&mut self.sketch, simulation, picture, view);
        self.selected.into_iter().for_each(|agent| inspector::mark(&mut self.sketch, simulation, agent));
        (self.overlays.any() || self.selected.is_some()).then_some(&self.sketch)
    }

    /// Shows the mind of the one who is selected, in a window of its own.
    pub(super) fn inspect(&mut self, ui: &Ui, simulation: &Simulation) {
        self.selected = self.selected.filter(|&agent| inspector::show(ui, simulation, agent));
    }

    pub(super) fn panel(&mut self, ui: &mut Ui, simulation: &mut Simulation) {
        self.crowd_slider(ui, simulation);
        row(ui, "Agents", simulation.world().crowd().len());
        row(ui, "Ticks", simulation.ticks);
        CollapsingHeader::new("Overlays").default_open(true).show_unindented(ui, |ui| {
            self.overlays.switches(ui);
            ui.weak("Click on someone to inspect.");
        });
        self.times(ui, simulation.world().settings().tick_rate);
    }

    fn crowd_slider(&mut self, ui: &mut Ui, simulation: &mut Simulation) {
        let Some(present) = simulation.game().map(|game| game.crowd_size() as u32) else { return };
        let mut size = self.dragged_to.unwrap_or(present);
        let slider = ui.add(
            Slider::new(&mut size, 0..=LARGEST_CROWD.max(present))
                .logarithmic(true)
                .text("Crowd")
                .update_while_editing(false),
        );
        self.dragged_to = slider.is_pointer_button_down_on().then_some(size);
        if self.dragged_to.is_none() && size != present {
            simulation.give(Input::Crowd(size));
        }
    }

    fn times(&self, ui: &mut Ui, tick_rate: u32) {
        let tick: f32 = self.stage_times.iter().map(|time| time.seconds()).sum();
        row(ui, "Tick", format!("{:.2} ms", tick * 1e3));
        let ai: f32 = [Stage::Sense, Stage::Think].map(|stage| self.stage_times[stage as usize].seconds()).iter().sum();
        row(ui, "AI's share of it", format!("{:.0}%", 100.0 * ai / tick.max(f32::MIN_POSITIVE)));
        // Its share of any frame is its share of a second.
        row(ui, "    of a 60 Hz frame", format!("{:.1}%", 100.0 * ai * tick_rate as f32));
        ui.separator();
        for (stage, &time) in Stage::ALL.iter().zip(&self.stage_times) {
            time_row(ui, &format!("    {}", stage.name()), time);
        }
    }
}
