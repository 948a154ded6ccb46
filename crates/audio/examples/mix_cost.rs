//! Times the generated sounds and the mixer.
//!
//! `cargo run --release -p throng-audio --example mix_cost`

use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use throng_audio::{Effect, Layout, MixSettings, Playback, Room, Sound, Source, Stage};
use throng_math::{Point3, Rng, Vector3};

/// The least of this many tries is taken.
const TRIES: usize = 5;

#[expect(clippy::disallowed_methods, reason = "timing is its job")]
fn milliseconds(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64() * 1000.0
    };
    (0..TRIES).map(time).fold(f64::INFINITY, f64::min)
}

fn main() -> Result<(), Box<dyn Error>> {
    for &effect in Effect::ALL {
        let cost = milliseconds(|| drop(black_box(Sound::generate(effect, 1))));
        writeln!(io::stdout(), "{:<13}{cost:5.1} ms to generate", format!("{effect:?}"))?;
    }

    let (murmur, mut rng) = (Sound::generate(Effect::Murmur, 1), Rng::new(1));
    for (layout, sounds) in [(Layout::Stereo, 48), (Layout::Stereo, 512), (Layout::Surround71, 512)] {
        let (mut stage, mut mixer) = Stage::new(MixSettings::default().with_layout(layout))?;
        stage.set_room(&Room::cuboid(Vector3::new(40.0, 10.0, 40.0)))?;
        for _ in 0..sounds {
            let place = Point3::new(rng.range(-20.0..20.0), 0.0, rng.range(-20.0..20.0));
            let source = Source::routed(place.coords.norm(), 0.5, place);
            stage.play(&murmur, &source, &Playback::default().with_looping(true).with_skip(rng.unit()))?;
        }
        let mut quarter_second = vec![0.0; 12_000 * layout.channels()];
        let cost = 4.0 * milliseconds(|| mixer.render(black_box(&mut quarter_second)));
        let mixed = stage.report().mixed;
        writeln!(io::stdout(), "{layout:?}, {mixed} of {sounds} sounds mixed: {cost:.1} ms for each second")?;
    }
    Ok(())
}
