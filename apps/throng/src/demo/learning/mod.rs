//! A duel with a guard who learns what you do next, and where you parry worst.

mod bout;
mod fencer;

use std::f32::consts::FRAC_PI_2;

use anyhow::Result;
use egui::Key;
use throng_learning::Intent;
use throng_math::{Aabb, Affine, Point3, Vector3};
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};

use self::bout::{Bout, IMPACT, LINES, SHOWN};
use self::fencer::{Fencer, Stance};
use super::townsperson::Townsperson;
use crate::studio;
use crate::view::guides;
use crate::window::{Show, TICK, row};

const KEYS: [Key; 3] = [Key::Num1, Key::Num2, Key::Num3];
const COLORS: [[f32; 3]; 3] = [[1.0, 0.75, 0.1], [0.2, 0.85, 0.4], [0.75, 0.35, 1.0]];
const STEEL: Pen = Pen::new([0.85, 0.9, 1.0]).with_width(4.0);
const FAINT: Pen = Pen::new([0.3; 3]).with_width(2.0);
const LABEL: Pen = Pen::new([0.9; 3]).with_width(1.5).with_on_top(true);
const WOUND: Pen = Pen::new([1.0, 0.1, 0.1]).with_width(16.0).with_on_top(true);

/// Metres from the middle to each fencer, and to where the bars behind each begin.
const MEASURE: f32 = 0.75;
const BARS: f32 = 1.35;
/// Metres: how long a full bar is, and how high each line's bar stands.
const BAR_LENGTH: f32 = 1.0;
const HEIGHTS: [f32; 3] = [1.6, 1.2, 0.8];
/// A bar is this many thin lines on each side of its middle, this many metres apart.
const BAR_STRIPES: i8 = 12;
const STRIPE: f32 = 0.005;
/// Ticks that have passed when it is first seen, so that the guard already has an opinion.
const HEAD_START: u32 = 1000;

pub(super) struct Duel {
    bout: Bout,
    /// Keys are read when a frame is drawn, and take effect on the next tick.
    pressed: Option<usize>,
    starts_again: bool,
    person: Townsperson,
    fencer: Fencer,
    time: f32,
    sketch: Sketch,
}

/// The duellist is on the left.
fn placement(is_guard: bool) -> Affine {
    let side = if is_guard { 1.0 } else { -1.0 };
    Affine::standing(Point3::new(side * MEASURE, 0.0, 0.0), -side * FRAC_PI_2, 1.0)
}

impl Duel {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let (person, mut bout) = (Townsperson::new(renderer)?, Bout::new(true, Intent::Exploit)?);
        (0..HEAD_START).try_for_each(|_| bout.tick())?;
        let fencer = Fencer::new(&person)?;
        Ok(Self { bout, pressed: None, starts_again: false, person, fencer, time: 0.0, sketch })
    }

    /// What the guard believes of each line: that the next attack comes there, and that a riposte there is parried.
    fn beliefs(&self, line: usize) -> [Option<f32>; 2] {
        let expected = self.bout.prediction.as_ref().map(|prediction| prediction.probabilities()[line]);
        [expected, self.bout.parries.estimate(line).map(|estimate| estimate.value)]
    }

    fn draw_bars(&mut self) {
        for (chart, (left, title)) in [(BARS, "He expects"), (-BARS - BAR_LENGTH, "You parry")].into_iter().enumerate()
        {
            self.sketch.label(Point3::new(left + 0.5 * BAR_LENGTH, 1.85, 0.0), title, LABEL);
            for line in 0..LINES.len() {
                let at = |share: f32| Point3::new(left + share * BAR_LENGTH, HEIGHTS[line], 0.0);
                let belief = self.beliefs(line)[chart];
                self.sketch.line(at(belief.unwrap_or(0.0)), at(1.0), FAINT);
                if let Some(share) = belief {
                    // One thick line has square ends, which would make 0 look like more.
                    for rise in (-BAR_STRIPES..=BAR_STRIPES).map(|stripe| Vector3::y() * STRIPE * f32::from(stripe)) {
                        self.sketch.line(at(0.0) + rise, at(share) + rise, Pen::new(COLORS[line]).with_width(3.0));
                    }
                }
            }
        }
    }

    /// The last attacks, like notes on a stave. Those that were parried are small.
    fn draw_attacks(&mut self) {
        let at = |place: usize, line: usize| {
            Point3::new((place as f32 / (SHOWN - 1) as f32 - 0.5) * 2.0, 2.45 - 0.12 * line as f32, 0.0)
        };
        (0..LINES.len()).for_each(|line| self.sketch.line(at(0, line), at(SHOWN - 1, line), FAINT.with_width(1.0)));
        for (place, attack) in self.bout.attacks.iter().enumerate() {
            let pen = Pen::new(COLORS[attack.line]).with_width(if attack.is_parried() { 7.0 } else { 15.0 });
            self.sketch.dot(at(place, attack.line), pen.with_on_top(true));
        }
    }

    /// A blade that strikes has the colour of its line.
    fn draw_sword(&mut self, stance: &Stance, is_guard: bool) {
        let blow = self.bout.exchange.filter(|exchange| exchange.is_riposte == is_guard);
        let pen = blow.map_or(STEEL, |blow| Pen::new(COLORS[blow.line]).with_width(5.0));
        let across = stance.blade.cross(&Vector3::x());
        let at = |along: f32, out: f32| {
            placement(is_guard).transform_point(stance.grip + stance.blade * along + across * out)
        };
        self.sketch.line(at(-0.1, 0.0), at(0.85, 0.0), pen);
        self.sketch.line(at(0.08, -0.1), at(0.08, 0.1), STEEL);
        if blow.is_some_and(|blow| !blow.is_parried() && (IMPACT..IMPACT + 0.12).contains(&blow.progress())) {
            self.sketch.dot(at(0.85, 0.0), WOUND);
        }
    }
}

impl Show for Duel {
    fn tick(&mut self) -> Result<()> {
        self.time += TICK.as_secs_f32();
        // Whoever takes over from the script meets a guard who has not learned the script's habits.
        let takes_over = self.bout.is_scripted && self.pressed.is_some();
        if std::mem::take(&mut self.starts_again) || takes_over {
            self.bout = Bout::new(self.bout.is_scripted && !takes_over, self.bout.intent)?;
        }
        if let Some(line) = self.pressed.take() {
            self.bout.press(line);
        }
        self.bout.tick()
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        let reach = BARS + BAR_LENGTH + 0.15;
        studio::facing(&Aabb::new(Point3::new(-reach, -0.1, -0.2), Point3::new(reach, 2.6, 0.2)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let [duellist, guard] =
            [false, true].map(|is_guard| self.fencer.stance(self.bout.exchange, is_guard, self.time));
        self.sketch.clear();
        guides::floor(&mut self.sketch, 1.0);
        self.draw_bars();
        self.draw_attacks();
        self.draw_sword(&duellist, false);
        self.draw_sword(&guard, true);
        let fencers =
            [(&duellist.pose, placement(false), [0.3, 0.5, 0.9]), (&guard.pose, placement(true), [0.9, 0.3, 0.2])];
        let batches = [self.person.batch(fencers)];
        draw(&Frame::new(view).with_environment(studio::environment()).with_batches(&batches).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label("Attack with 1, 2 and 3. If he parries he strikes back: parry with the same keys.");
        ui.horizontal(|ui| {
            for (line, (name, key)) in LINES.into_iter().zip(KEYS).enumerate() {
                if ui.button(format!("{} {name}", line + 1)).clicked() || ui.input(|input| input.key_pressed(key)) {
                    self.pressed = Some(line);
                }
            }
        });
        let percent = |share: Option<f32>| share.map_or("?".to_owned(), |share| format!("{:.0}%", share * 100.0));
        row(ui, "Line", "expected  parried");
        for (line, name) in LINES.into_iter().enumerate() {
            let [expected, parried] = self.beliefs(line).map(percent);
            row(ui, name, format!("{expected:>8} {parried:>8}"));
        }
        let history = self.bout.prediction.as_ref().map(|prediction| format!("your last {}", prediction.history));
        row(ui, "He goes by", history.as_deref().unwrap_or("a guess"));
        row(ui, "Touches", format!("you {}, he {}", self.bout.touches[0], self.bout.touches[1]));
        ui.radio_value(&mut self.bout.intent, Intent::Exploit, "He exploits your weak line");
        ui.radio_value(&mut self.bout.intent, Intent::Spare, "He spares it");
        ui.checkbox(&mut self.bout.is_scripted, "A scripted duellist plays");
        self.starts_again |= ui.button("A new guard").clicked();
    }
}
