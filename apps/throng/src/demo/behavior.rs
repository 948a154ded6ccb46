//! One guard, and its behaviour on a board behind it with the running lines lit. The text can be edited.

use anyhow::Result;
use throng_math::{Point3, Vector3};
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};

use super::guardhouse::{GUARD, Guardhouse, KINDS};
use crate::window::Show;
use crate::{minds, studio};

/// The board's top left corner, and the metres from a line to the next and from a depth to the next.
const CORNER: Point3<f32> = Point3::new(16.0, 0.0, -9.0);
const LINE: f32 = 0.72;
const INDENT: f32 = 0.8;
/// The length of a line's bar for each of its letters, in metres.
const LETTER: f32 = 0.24;

const RUNNING: Pen = Pen::new([0.3, 1.0, 0.4]).with_width(5.0);
const PASSED_OVER: Pen = Pen::new([0.9, 0.55, 0.1]).with_width(3.0);
const IDLE: Pen = Pen::new([0.25, 0.3, 0.4]).with_width(2.0);

pub(super) struct Drill {
    yard: Guardhouse,
    text: String,
    /// What is wrong with the text.
    mistake: Option<String>,
    is_editing: bool,
    sketch: Sketch,
}

impl Drill {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        Ok(Self {
            yard: Guardhouse::new(renderer, 1)?,
            text: GUARD.to_owned(),
            mistake: None,
            is_editing: false,
            sketch,
        })
    }

    /// Each line is a bar that hangs from the line that it is in.
    fn draw_tree(&mut self) {
        let lines = self.yard.world.explain(self.yard.world.crowd().ids()[1]).map(|why| why.lines).unwrap_or_default();
        let mut parents: Vec<Point3<f32>> = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            let start = CORNER + Vector3::new(line.depth as f32 * INDENT, 0.0, row as f32 * LINE);
            let end = start + Vector3::x() * LETTER * line.text.len() as f32;
            let pen = [IDLE, PASSED_OVER, RUNNING][usize::from(line.is_relevant) + usize::from(line.is_active)];
            parents.truncate(line.depth);
            if let Some(&parent) = parents.last() {
                self.sketch.polyline([parent, Point3::new(parent.x, 0.0, start.z), start], pen.with_width(1.0));
            }
            self.sketch.line(start, end, pen);
            self.sketch.label(start + (end - start) * 0.5, &line.text, pen.with_width(1.0));
            parents.push(start);
        }
    }

    fn editor(&mut self, ui: &mut egui::Ui) {
        if ui.add(egui::TextEdit::multiline(&mut self.text).code_editor().desired_width(440.0)).changed() {
            self.mistake = self.yard.restart(&self.text).err().map(|error| error.to_string());
        }
        if let Some(mistake) = &self.mistake {
            ui.colored_label(ui.visuals().error_fg_color, mistake);
        }
    }
}

impl Show for Drill {
    fn tick(&mut self) -> Result<()> {
        self.yard.tick();
        Ok(())
    }

    fn framing(&self, [width, height]: [u32; 2]) -> Camera {
        let (distance, middle) = ((52.0 * height as f32 / width as f32).max(26.0), Point3::new(7.5, 0.0, 0.0));
        Camera::looking_at(middle + Vector3::new(0.0, 0.97, 0.24) * distance, middle)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.draw_tree();
        let Self { yard, sketch, .. } = self;
        let (guard, feet) = (yard.world.crowd().ids()[1], yard.world.crowd().positions()[1]);
        yard.draw(sketch);
        minds::draw_beliefs(sketch, &yard.world, guard, feet);
        draw(&Frame::new(view).with_environment(studio::night()).with_sketch(sketch).with_batches(&[yard.batch()]))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        let guard = self.yard.world.crowd().ids()[1];
        minds::list_beliefs(ui, &self.yard.world, guard, &KINDS);
        minds::list_tree(ui, &self.yard.world, guard);
        ui.checkbox(&mut self.is_editing, "Edit the behaviour");
        if self.is_editing {
            egui::Window::new("guard.behavior").default_pos([240.0, 8.0]).show(ui.ctx(), |ui| self.editor(ui));
        }
    }
}
