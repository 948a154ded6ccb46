//! WAV files.

use throng_audio::{MixSettings, Playback, Sound, Source, Stage};
use throng_math::Point3;

use crate::Verdict;

pub(crate) fn read(input: &[u8]) -> Verdict {
    let sound = Sound::from_wav(input)?;
    let (mut stage, mut mixer) = Stage::new(MixSettings::default().with_max_voices(1))?;
    stage.play(&sound, &Source::at(Point3::new(0.2, 0.0, 0.0)), &Playback::default().with_looping(true))?;
    let mut samples = [0.0; 512];
    mixer.render(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
    Ok(())
}

/// Integers of 8, 16 and 24 bits, and floats.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    const RATE: u32 = 22_050;
    let chunk = |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let seed = |[encoding, channels, bits]: [u16; 3]| {
        let frame = channels * bits / 8;
        let rates = [RATE, RATE * u32::from(frame)].map(u32::to_le_bytes).concat();
        let [kind, sizes] = [[encoding, channels], [frame, bits]].map(|pair| pair.map(u16::to_le_bytes).concat());
        let format = chunk(b"fmt ", &[kind, rates, sizes].concat());
        chunk(b"RIFF", &[&b"WAVE"[..], &format, &chunk(b"data", &0.3_f32.to_le_bytes().repeat(12))].concat())
    };
    [[1, 1, 8], [1, 2, 16], [1, 4, 24], [3, 1, 32]].map(seed).into()
}
