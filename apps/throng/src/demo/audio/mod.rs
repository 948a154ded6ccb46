//! A horn that passes the listener, through a hall whose door opens and shuts, with its wavefronts and level meters.

mod scene;

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::Result;
use throng_audio::{Layout, MixSettings, Mixer, Recording};
use throng_math::{Aabb, Point3, Vector3, scalar};
use throng_render::{Camera, Frame, Pen, Sketch, View};

use self::scene::{BELL, CROWD, DOOR, HALL, LISTENER, PERIOD, SWING, Scene, horn_at, is_in_hall, is_open};
use crate::speaker::Speaker;
use crate::studio;
use crate::window::{Show, TICK, row};

/// Wavefronts are drawn at this many metres a second, far slower than sound, so that their bunching shows.
const DRAWN_SPEED: f32 = 22.0;
/// The seconds between two wavefronts, and how many are drawn.
const FRONT_INTERVAL: f32 = 0.11;
const FRONTS: u8 = 9;
/// The straight pieces of a wavefront.
const PIECES: u8 = 160;
/// In metres.
const DOOR_WIDTH: f32 = 2.4;
const METER_LENGTH: f32 = 14.0;
/// What is drawn of the ground.
const GROUND: Aabb = Aabb { min: Point3::new(-21.0, 0.0, -10.0), max: Point3::new(21.0, 0.0, 8.0) };
/// The decibels below full scale at which a meter is empty.
const METER_RANGE: f32 = 48.0;

const WALL: Pen = Pen::new([0.75; 3]).with_width(5.0);
const SHUT: Pen = Pen::new([1.0, 0.1, 0.1]).with_width(6.0).with_on_top(true);
const OPEN: Pen = Pen::new([0.2, 1.0, 0.3]).with_width(6.0).with_on_top(true);
const HORN: Pen = Pen::new([1.0, 0.7, 0.1]).with_width(2.0).with_on_top(true);
const OTHERS: Pen = Pen::new([0.8, 0.4, 1.0]).with_width(2.0).with_on_top(true);
const EARS: Pen = Pen::new([1.0; 3]).with_width(2.0).with_on_top(true);
const TRACK: Pen = Pen::new([0.06, 0.07, 0.1]).with_width(14.0);
const METER: Pen = Pen::new([0.2, 0.9, 0.5]).with_width(10.0).with_on_top(true);
const CLEAR: [f32; 3] = [0.2, 0.7, 1.0];
const MUFFLED: [f32; 3] = [0.8, 0.15, 0.1];

/// Writes one swing of the horn, there and back, to a WAV file.
pub(super) fn record(path: &Path) -> Result<()> {
    let (mut scene, mixer) = Scene::new(&MixSettings::default(), 0.0)?;
    let mut recording = Recording::new(mixer);
    for _ in 0..(PERIOD / TICK.as_secs_f32()).round() as u32 {
        scene.advance(TICK.as_secs_f32())?;
        recording.advance(TICK.as_secs_f32())?;
    }
    Ok(recording.save_wav(path)?)
}

pub(super) struct Hall {
    scene: Scene,
    speaker: Speaker,
    /// With no device, the ticks drive a mixer for the meters' sake, into samples that nobody hears.
    unheard: Option<(Mixer, Vec<f32>)>,
    volume: f32,
    sketch: Sketch,
}

impl Hall {
    pub(super) fn new(sketch: Sketch, is_aloud: bool) -> Result<Self> {
        let (scene, mixer) = Scene::new(&MixSettings::default(), 0.0)?;
        let speaker = if is_aloud { Speaker::open(mixer) } else { Speaker::default() };
        Ok(Self { scene, speaker, unheard: None, volume: 1.0, sketch })
    }

    fn draw_hall(&mut self) {
        let corner = |x: f32, z: f32| Point3::new(x, 0.0, z);
        let (Aabb { min, max }, half) = (HALL, Vector3::z() * 0.5 * DOOR_WIDTH);
        let corners = [corner(min.x, min.z), corner(max.x, min.z), corner(max.x, max.z), corner(min.x, max.z)];
        self.sketch.polyline([DOOR - half].into_iter().chain(corners).chain([DOOR + half]), WALL);
        let (leaf, pen) = if is_open(self.scene.time) { (Vector3::x() * DOOR_WIDTH, OPEN) } else { (2.0 * half, SHUT) };
        self.sketch.line(DOOR - half, DOOR - half + leaf, pen);

        let horn = horn_at(self.scene.time);
        for (name, place, pen) in
            [("Horn", horn, HORN), ("Listener", LISTENER, EARS), ("Crowd", CROWD, OTHERS), ("Bell", BELL, OTHERS)]
        {
            self.sketch.sphere(place, 0.45, pen);
            self.sketch.label(place - Vector3::z() * 0.9, name, pen);
        }
        self.sketch.arrow(LISTENER, LISTENER - Vector3::z() * 1.5, EARS);
        let way = [horn].into_iter().chain((!is_in_hall(horn)).then_some(DOOR)).chain([LISTENER]);
        self.sketch.polyline(way, HORN.with_width(1.0));
    }

    /// Each spreads from where the horn was, and again from the door once it has reached that.
    fn draw_wavefronts(&mut self) {
        let now = self.scene.time;
        for front in 0..FRONTS {
            let age = now % FRONT_INTERVAL + f32::from(front) * FRONT_INTERVAL;
            let (centre, radius) = (horn_at(now - age), age * DRAWN_SPEED);
            let brightness = 1.0 - 0.85 * age / (f32::from(FRONTS) * FRONT_INTERVAL);
            let pen = |color: [f32; 3]| Pen::new(color.map(|part| part * brightness)).with_width(2.0);
            self.draw_arc(centre, radius, is_in_hall(centre), pen(CLEAR));

            let beyond = radius - (DOOR - centre).norm();
            if beyond > 0.0 {
                let color = if is_open(now - beyond / DRAWN_SPEED) { CLEAR } else { MUFFLED };
                self.draw_arc(DOOR, beyond, !is_in_hall(centre), pen(color));
            }
        }
    }

    /// The part of a circle that is in the hall, or that is in the yard.
    fn draw_arc(&mut self, centre: Point3<f32>, radius: f32, in_hall: bool, pen: Pen) {
        let point = |piece: u8| {
            let (sin, cos) = scalar::sin_cos(TAU * f32::from(piece) / f32::from(PIECES));
            centre + Vector3::new(cos, 0.0, sin) * radius
        };
        let is_in_yard = |end: Point3<f32>| end.x < HALL.min.x && (GROUND.min.z..GROUND.max.z).contains(&end.z);
        for ends in (0..PIECES).map(|piece| [point(piece), point(piece + 1)]) {
            if ends.iter().all(|&end| if in_hall { is_in_hall(end) } else { is_in_yard(end) }) {
                self.sketch.line(ends[0], ends[1], pen);
            }
        }
    }

    /// The left channel's grows to the left, and the right's to the right.
    fn draw_meters(&mut self) {
        let middle = Point3::new(0.0, 0.0, GROUND.max.z + 2.0);
        let report = self.scene.stage.report();
        for ((name, side), &peak) in [("Left", -1.0), ("Right", 1.0)].into_iter().zip(report.peaks()) {
            let (start, along) = (middle + Vector3::x() * 0.5 * side, Vector3::x() * METER_LENGTH * side);
            self.sketch.line(start, start + along, TRACK);
            self.sketch.line(start, start + along * (1.0 + decibels(peak) / METER_RANGE), METER);
            self.sketch.label(start + along * 1.12, name, EARS);
        }
    }
}

fn decibels(amplitude: f32) -> f32 {
    (20.0 * std::f32::consts::LOG10_2 * scalar::log2(amplitude)).max(-METER_RANGE)
}

impl Show for Hall {
    fn tick(&mut self) -> Result<()> {
        if !self.speaker.poll() && self.unheard.is_none() {
            let settings = MixSettings::default();
            let (scene, mixer) = Scene::new(&settings, self.scene.time)?;
            let frames = (settings.sample_rate as f32 * TICK.as_secs_f32()).round() as usize;
            (self.scene, self.unheard) = (scene, Some((mixer, vec![0.0; frames * Layout::Stereo.channels()])));
        }
        self.scene.stage.set_volume(self.volume)?;
        self.scene.advance(TICK.as_secs_f32())?;
        if let Some((mixer, samples)) = &mut self.unheard {
            mixer.render(samples);
        }
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::over(&Aabb::new(GROUND.min, GROUND.max + Vector3::z() * 3.0), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.sketch.line(DOOR - Vector3::x() * SWING, DOOR + Vector3::x() * SWING, TRACK.with_width(2.0));
        self.draw_wavefronts();
        self.draw_hall();
        self.draw_meters();
        draw(&Frame::new(view).with_environment(studio::night()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label("Wavefronts bunch ahead of the horn, and are drawn far slower than sound. Red ones are muffled.");
        ui.label("`throng demo audio --wav FILE.wav` records it.");
        ui.add(egui::Slider::new(&mut self.volume, 0.0..=2.0).text("Volume"));
        let report = self.scene.stage.report();
        row(ui, "Sound device", if self.unheard.is_some() { "none" } else { "playing" });
        row(ui, "Voices", format!("{} of {} sounds", report.mixed, report.playing));
        row(ui, "Left, right", format!("{:.0} dB, {:.0} dB", decibels(report.peaks()[0]), decibels(report.peaks()[1])));
        row(ui, "Horn's speed", format!("{:.0} m/s", scene::horn_velocity(self.scene.time).norm()));
    }
}
