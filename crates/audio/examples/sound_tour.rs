//! Plays every generated sound in turn, from a circle round the listener in a hall, and writes that to a WAV file.
//!
//! `cargo run -p throng-audio --example sound_tour [FILE.wav]`. With no file it only prints the levels.

use std::error::Error;
use std::f32::consts::TAU;
use std::io::{self, Write};

use throng_audio::{Effect, MixSettings, Playback, Recording, Room, Sound, Source, Stage};
use throng_math::{Point3, Vector3, scalar};

/// In metres.
const RADIUS: f32 = 3.0;
/// The most seconds that each sound gets, and the rest after it.
const TURN: f32 = 3.0;
const REST: f32 = 0.4;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut stage, mixer) = Stage::new(MixSettings::default())?;
    stage.set_room(&Room::cuboid(Vector3::new(14.0, 6.0, 10.0)))?;
    let mut recording = Recording::new(mixer);

    for (index, &effect) in Effect::ALL.iter().enumerate() {
        let (sin, cos) = scalar::sin_cos(TAU * index as f32 / Effect::ALL.len() as f32);
        let (sound, start) = (Sound::generate(effect, 1), recording.samples().len());
        let source = Source::at(Point3::new(sin, 0.0, -cos) * RADIUS);
        let voice = stage.play(&sound, &source, &Playback::default().with_looping(effect.is_loop()))?;
        recording.advance(sound.duration().min(TURN))?;
        if effect.is_loop() {
            stage.stop(voice);
        }
        recording.advance(REST)?;

        let peak = |side: usize| recording.samples()[start + side..].iter().step_by(2).fold(0.0, |a, b| b.abs().max(a));
        writeln!(io::stdout(), "{:<13} left {:.2}  right {:.2}", format!("{effect:?}"), peak(0), peak(1))?;
    }
    if let Some(path) = std::env::args_os().nth(1) {
        recording.save_wav(path)?;
    }
    Ok(())
}
