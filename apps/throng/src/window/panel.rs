//! The panel over the picture: times, counts, switches and the controls.

use std::time::Duration;

use egui::{Align, Layout, Ui};
use throng_render::Drawn;

use super::controls::{GAME_HELP, HELP};
use super::{Show, Stopwatch};

/// In points.
const WIDTH: f32 = 200.0;
const MARGIN: f32 = 8.0;
/// Leaves room in a row for a figure and a short name.
const SLIDER_WIDTH: f32 = 76.0;
/// From the window's left edge to the panel's right one.
const REACH: f32 = WIDTH + 3.0 * MARGIN;

/// How many times slower than life a show can be run.
const SLOWEST: f32 = 20.0;

#[derive(Debug, Default)]
pub(super) struct Panel {
    pub(super) hidden: bool,
    pub(super) paused: bool,
    /// Single ticks that have been asked for since the last frame.
    pub(super) steps: u32,
    /// How many times slower than life it runs. Anything under 1 counts as 1.
    pub(super) slowness: f32,
    pub(super) vsync: bool,
    pub(super) adapter: String,
    pub(super) drawn: Drawn,
    /// From the start of one frame to the start of the next.
    pub(super) frame_time: Stopwatch,
    /// Uploading and encoding a frame. The device's own work overlaps the next one.
    pub(super) submit_time: Stopwatch,
}

impl Panel {
    /// Pauses, and asks for one tick.
    pub(super) fn step(&mut self) {
        (self.paused, self.steps) = (true, self.steps + 1);
    }

    /// The time that passes for the show while some passes for the user.
    pub(super) fn game_time(&self, elapsed: Duration) -> Duration {
        if self.paused { Duration::ZERO } else { elapsed.div_f64(self.slowness.max(1.0).into()) }
    }

    /// How many pixels on the left of a window the subject is kept out of. At least half are left for it.
    pub(super) fn cover(&self, window_width: u32, pixels_per_point: f32) -> u32 {
        if self.hidden { 0 } else { ((REACH * pixels_per_point) as u32).min(window_width / 2) }
    }

    pub(super) fn add_to(&mut self, screen: &mut Ui, show: &mut impl Show) {
        if self.hidden {
            return;
        }
        let frame = egui::Frame::window(screen.style());
        let height = screen.max_rect().height() - 2.0 * MARGIN - frame.total_margin().sum().y;
        egui::Area::new(egui::Id::unique("panel")).fixed_pos([MARGIN; 2]).fade_in(false).show(screen.ctx(), |ui| {
            frame.shadow(egui::Shadow::NONE).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.set_max_height(height.max(0.0));
                ui.spacing_mut().interact_size.y = 14.0;
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().slider_width = SLIDER_WIDTH;
                // The scroll bar would otherwise lie over the last digit of each figure.
                ui.spacing_mut().scroll.floating_allocated_width = MARGIN;
                egui::ScrollArea::vertical().show(ui, |ui| self.contents(ui, show));
            });
        });
    }

    fn contents(&mut self, ui: &mut Ui, show: &mut impl Show) {
        ui.add(egui::Label::new(&self.adapter).truncate());
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.paused, "Pause");
            if ui.small_button("Step").clicked() {
                self.step();
            }
            ui.checkbox(&mut self.vsync, "Vsync");
        });
        let slowness = egui::Slider::new(&mut self.slowness, 1.0..=SLOWEST).logarithmic(true);
        ui.add(slowness.max_decimals(1).suffix("×").text("Slower"));
        let seconds = self.frame_time.seconds();
        row(ui, &format!("Frame ({:.0} a second)", seconds.max(1e-4).recip()), format!("{:.1} ms", seconds * 1e3));
        ui.separator();
        show.panel(ui);
        time_row(ui, "Submit", self.submit_time);
        ui.separator();
        row(ui, "Characters drawn", self.drawn.characters);
        if self.drawn.impostors > 0 {
            row(ui, "    as impostors", self.drawn.impostors);
        }
        row(ui, "Level triangles", self.drawn.level_triangles);
        if self.drawn.sprites > 0 {
            row(ui, "Sprites drawn", self.drawn.sprites);
        }
        row(ui, "Draw calls", self.drawn.draw_calls + self.drawn.other_draw_calls);
        if show.takes_keys() {
            return;
        }
        ui.separator();
        let help = if show.pad().is_some() { &GAME_HELP[..] } else { &HELP };
        egui::CollapsingHeader::new("Controls").default_open(true).show_unindented(ui, |ui| {
            egui::Grid::new("controls").show(ui, |ui| {
                for &(input, effect) in help {
                    ui.strong(input);
                    ui.label(effect);
                    ui.end_row();
                }
            });
        });
    }
}

/// A name on the left, and a figure on the right.
pub(crate) fn row(ui: &mut Ui, name: &str, figure: impl ToString) {
    ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.monospace(figure.to_string()));
    });
}

pub(crate) fn time_row(ui: &mut Ui, name: &str, time: Stopwatch) {
    row(ui, name, format!("{:.2} ms", time.seconds() * 1e3));
}
