//! Guards and a thief: each guard's cone of sight, its suspicion, and where it believes the thief to be.

use anyhow::Result;
use throng_math::Point3;
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};
use throng_world::mind::Appearance;
use throng_world::{Action, Task};

use super::guardhouse::{Guardhouse, KINDS, senses};
use crate::window::Show;
use crate::{minds, studio};

const GUARDS: usize = 3;

pub(super) struct Watch {
    yard: Guardhouse,
    /// Where the thief is sent, and where a stone lands: x and z.
    mark: [f32; 2],
    crouches: bool,
    sketch: Sketch,
}

impl Watch {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        Ok(Self { yard: Guardhouse::new(renderer, GUARDS)?, mark: [7.0, 5.0], crouches: false, sketch })
    }

    fn mark(&self) -> Point3<f32> {
        Point3::new(self.mark[0], 0.0, self.mark[1])
    }
}

impl Show for Watch {
    fn tick(&mut self) -> Result<()> {
        self.yard.tick();
        Ok(())
    }

    fn framing(&self, [width, height]: [u32; 2]) -> Camera {
        let distance = (38.0 * height as f32 / width as f32).max(23.0);
        Camera::looking_at(Point3::new(0.0, 0.88, 0.47) * distance, Point3::origin())
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let (mark, Self { yard, sketch, .. }) = (self.mark(), self);
        sketch.clear();
        yard.draw(sketch);
        sketch.sphere(mark, 0.25, Pen::new([1.0; 3]));
        for index in 1..=GUARDS {
            let (guard, feet) = (yard.world.crowd().ids()[index], yard.world.crowd().positions()[index]);
            minds::draw_cone(sketch, &yard.world, index, &senses());
            minds::draw_suspicion(sketch, &yard.world, guard, feet);
            minds::draw_beliefs(sketch, &yard.world, guard, feet);
        }
        draw(
            &Frame::new(view).with_environment(studio::environment()).with_sketch(sketch).with_batches(&[yard.batch()]),
        )
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        let (thief, mark) = (self.yard.thief(), self.mark());
        ui.checkbox(&mut self.yard.prowls, "The thief prowls by itself");
        ui.add(egui::Slider::new(&mut self.mark[0], -13.0..=13.0).text("Mark x"));
        ui.add(egui::Slider::new(&mut self.mark[1], -7.0..=7.0).text("Mark z"));
        ui.horizontal(|ui| {
            if ui.button("Go there").clicked() {
                self.yard.prowls = false;
                self.yard.actions.push(Action::Order(thief, Task::GoTo(mark)));
            }
            if ui.button("Throw a stone").clicked() {
                self.yard.throw_stone(mark);
            }
        });
        if ui.checkbox(&mut self.crouches, "Keep low").changed() {
            let upright = Appearance::of_kind(0);
            let posture = if self.crouches { upright.with_posture(0.8, 0.5) } else { upright };
            self.yard.actions.push(Action::Appear(thief, posture));
        }
        let mut is_open = self.yard.world.navmesh().is_door_open(0) == Some(true);
        if ui.checkbox(&mut is_open, "Door open").changed() {
            self.yard.actions.push(if is_open { Action::OpenDoor(0) } else { Action::ShutDoor(0) });
        }
        for (number, &guard) in self.yard.world.crowd().ids().iter().enumerate().skip(1) {
            ui.strong(format!("Guard {number}"));
            minds::list_beliefs(ui, &self.yard.world, guard, &KINDS);
        }
    }
}
