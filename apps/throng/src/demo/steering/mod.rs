//! A pen for each steering behaviour, seen from above.

mod acts;

use std::collections::VecDeque;

use anyhow::Result;
use throng_math::{Aabb, Point3, Vector3};
use throng_render::{Camera, Frame, Pen, Sketch, View};
use throng_steering::Mover;

use self::acts::{Act, HALF_SIDE};
use super::dart::draw_dart;
use crate::studio;
use crate::window::{Show, TICK};

const COLUMNS: usize = 4;
/// Metres between the middles of two pens.
const PITCH: f32 = 2.0 * HALF_SIDE + 2.0;
/// Ticks. How long a track is, and how long the pens have run when they are first seen.
const TRACK: usize = 300;

const FENCE: Pen = Pen::new([0.16, 0.18, 0.22]);
const COLORS: [[f32; 3]; 4] = [[1.0, 0.7, 0.1], [0.3, 0.9, 0.3], [0.2, 0.65, 1.0], [0.8, 0.4, 1.0]];

struct Enclosure {
    name: &'static str,
    act: Box<dyn Act>,
    mover: Mover,
    track: VecDeque<Point3<f32>>,
}

pub(super) struct Steering {
    enclosures: Vec<Enclosure>,
    max_speed: f32,
    max_acceleration: f32,
    mud: f32,
    time: f32,
    sketch: Sketch,
}

impl Steering {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let mover = Mover::new(Point3::new(-3.0, 0.0, -3.0), Default::default());
        let enclose = |(name, act)| Enclosure { name, act, mover, track: VecDeque::new() };
        let enclosures = acts::all()?.into_iter().map(enclose).collect();
        let mut demo = Self { enclosures, max_speed: 2.5, max_acceleration: 8.0, mud: 0.0, time: 0.0, sketch };
        (0..TRACK).try_for_each(|_| demo.tick())?;
        Ok(demo)
    }
}

impl Show for Steering {
    fn tick(&mut self) -> Result<()> {
        self.time += TICK.as_secs_f32();
        for Enclosure { act, mover, track, .. } in &mut self.enclosures {
            let limits = mover.limits.with_max_speed(self.max_speed).with_max_acceleration(self.max_acceleration);
            mover.limits = limits.with_viscous_drag(self.mud);
            act.step(mover, self.time, TICK.as_secs_f32())?;
            track.push_front(mover.position);
            track.truncate(TRACK);
        }
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        let rows = self.enclosures.len().div_ceil(COLUMNS);
        let corner = Point3::new(COLUMNS as f32 - 0.5, 0.0, rows as f32 - 0.5) * PITCH;
        studio::over(&Aabb::new(Point3::new(-0.5, 0.0, -0.6) * PITCH, corner), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        for (index, Enclosure { name, act, mover, track }) in self.enclosures.iter().enumerate() {
            let middle = Vector3::new((index % COLUMNS) as f32, 0.0, (index / COLUMNS) as f32) * PITCH;
            let color = COLORS[(index + index / COLUMNS) % COLORS.len()];
            self.sketch.polyline(acts::FENCE.map(|post| post + middle), FENCE);
            self.sketch.label(Point3::new(0.0, 0.0, -HALF_SIDE) + middle, name, Pen::new(color));
            act.draw(&mut self.sketch, middle, self.time);
            self.sketch.polyline(track.iter().map(|place| place + middle), Pen::new(color.map(|part| part * 0.4)));
            draw_dart(&mut self.sketch, mover, middle, 0.5, Pen::new(color).with_width(2.5));
        }
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.add(egui::Slider::new(&mut self.max_speed, 0.5..=5.0).text("Speed"));
        ui.add(egui::Slider::new(&mut self.max_acceleration, 4.0..=30.0).text("Acceleration"));
        ui.add(egui::Slider::new(&mut self.mud, 0.0..=8.0).text("Mud"));
    }
}
