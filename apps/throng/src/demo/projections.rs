//! The castle through every kind of camera in turn.

use std::f32::consts::TAU;

use anyhow::Result;
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Point3, Vector3, scalar};
use throng_render::{Camera, Frame, Renderer, View};

use crate::window::{Options, Pair, Parallel, Show};

/// From the camera that the user has placed to the one that is drawn from.
type Lens = fn(Camera) -> Camera;

const LENSES: [(&str, Lens); 8] = [
    ("Isometric", |camera| Parallel::Isometric.fit(camera)),
    ("Dimetric", |camera| Parallel::Dimetric.fit(camera)),
    ("Trimetric", |camera| Parallel::Trimetric.fit(camera)),
    ("Side-on", |camera| Parallel::SideOn.fit(camera)),
    ("Parallel, from anywhere", |camera| Parallel::Free.fit(camera)),
    ("Perspective", |camera| camera),
    ("Stereo, side by side", |camera| Pair::SideBySide.fit(camera)),
    ("Stereo, anaglyph", |camera| Pair::Anaglyph.fit(camera)),
];

/// How many ticks each is shown for, until the user chooses one.
const TURN: usize = 180;

const EYE: Point3<f32> = Point3::new(42.0, 36.0, 68.0);
const TARGET: Point3<f32> = Point3::new(0.0, 6.0, 4.0);

/// The camera sways this far to each side in every turn, which shows the parallax that parallel lenses lack.
const SWAY: Vector3<f32> = Vector3::new(3.0, 0.0, -2.0);

pub(super) struct Tour {
    ticks: usize,
    chosen: Option<usize>,
    /// Whether the command line has chosen the camera.
    is_fixed: bool,
}

impl Tour {
    pub(super) fn new(renderer: &mut Renderer, options: &Options) -> Result<Self> {
        let source = Source::bytes("the castle", throng_assets::CASTLE);
        renderer.set_level(&throng_import::level(&source, &LevelSettings::default(), &Jobs::serial())?.value)?;
        Ok(Self { ticks: 0, chosen: None, is_fixed: options.has_lens() })
    }

    fn shown(&self) -> usize {
        self.chosen.unwrap_or(self.ticks / TURN % LENSES.len())
    }
}

impl Show for Tour {
    fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
        Ok(())
    }

    fn framing(&self, _: [u32; 2]) -> Camera {
        Camera::looking_at(EYE, TARGET)
    }

    fn scroll(&self, progress: f32) -> Vector3<f32> {
        SWAY * scalar::sin(TAU * ((self.ticks % TURN) as f32 + progress) / TURN as f32)
    }

    fn lens(&self, camera: Camera) -> Camera {
        if self.is_fixed { camera } else { LENSES[self.shown()].1(camera) }
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        draw(&Frame::new(view))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        if self.is_fixed {
            return;
        }
        for (index, (name, _)) in LENSES.into_iter().enumerate() {
            if ui.radio(self.shown() == index, name).clicked() {
                self.chosen = Some(index);
            }
        }
    }
}
