//! The voices of people and animals. Times are in seconds and pitches in hertz.

use std::f32::consts::TAU;

use throng_math::{Rng, scalar};

use super::track::{Throat, Track, arch};

/// Roughly a man's first three formants, in "father", "bed", "see", "law", "boot" and "the".
const AH: [f32; 3] = [730.0, 1090.0, 2440.0];
const EH: [f32; 3] = [530.0, 1840.0, 2480.0];
const EE: [f32; 3] = [290.0, 2250.0, 3000.0];
const AW: [f32; 3] = [570.0, 840.0, 2410.0];
const OO: [f32; 3] = [320.0, 870.0, 2240.0];
const UH: [f32; 3] = [500.0, 1500.0, 2500.0];

/// The formants a share `t` of the way between two vowels, in a throat that is `scale` times as high.
fn between(from: [f32; 3], to: [f32; 3], t: f32, scale: f32) -> [f32; 3] {
    std::array::from_fn(|formant| (from[formant] + (to[formant] - from[formant]) * t) * scale)
}

pub(super) fn murmur(rng: &mut Rng) -> Track {
    const LENGTH: f32 = 4.0;
    const TALKERS: u8 = 8;
    const VOWELS: [[f32; 3]; 6] = [AH, EH, EE, AW, OO, UH];

    // From afar, talk has no highs, and a low rate makes it quicker to generate.
    let mut track = Track::looped(LENGTH, 12_000.0);
    for talker in 0..TALKERS {
        let (pitch, scale) =
            if talker % 2 == 0 { (rng.range(95.0..135.0), 1.0) } else { (rng.range(175.0..230.0), 1.15) };
        let mut start = rng.range(0.0..LENGTH);
        let end = start + LENGTH;
        while start < end {
            let [from, to] = [(); 2].map(|()| VOWELS[rng.below(VOWELS.len() as u32) as usize]);
            let (length, stress, slide) = (rng.range(0.12..0.3), rng.range(0.4..1.0), rng.range(-0.2..0.1));
            track.voice(rng, start, length, |t| Throat {
                pitch: pitch * (0.85 + 0.25 * stress + slide * t),
                level: stress * arch(t),
                breath: 0.15,
                formants: between(from, to, t, scale),
            });
            start += length + if rng.chance(0.2) { rng.range(0.2..0.6) } else { 0.0 };
        }
    }
    // Those too far off to tell apart.
    for start in [0.0, 0.5 * LENGTH] {
        track.hiss(rng, start, LENGTH, 1.3, |t| (450.0, 0.5 * arch(t)));
    }
    track
}

pub(super) fn shout(rng: &mut Rng) -> Track {
    let (length, pitch, scale) = (rng.range(0.42..0.55), rng.range(210.0..280.0), rng.range(1.05..1.15));
    let mut track = Track::once(length);
    track.hiss(rng, 0.0, 0.09, 3.0, |t| (EH[1] * scale, 0.2 * arch(t)));
    track.voice(rng, 0.04, length - 0.04, |t| Throat {
        pitch: pitch * (0.85 + 0.3 * arch(t.sqrt()) - 0.1 * t),
        level: (12.0 * t).min(1.0) * (3.0 * (1.0 - t)).min(1.0),
        breath: 0.25,
        formants: between(between(EH, AH, 0.3, 1.0), EE, 0.8 * t * t, scale),
    });
    track
}

pub(super) fn bleat(rng: &mut Rng) -> Track {
    let (length, pitch, tremor) = (rng.range(0.7..0.95), rng.range(240.0..330.0), rng.range(9.0..12.0));
    let mut track = Track::once(length);
    track.voice(rng, 0.0, length, |t| {
        let (shake, open) = (scalar::sin(TAU * tremor * length * t), (10.0 * t).min(1.0));
        Throat {
            pitch: pitch * (1.0 + 0.05 * shake - 0.12 * t),
            level: open * (4.0 * (1.0 - t)).min(1.0) * (0.65 + 0.35 * shake),
            breath: 0.35,
            formants: between(OO, between(EH, AH, 0.4, 1.0), open, 1.3),
        }
    });
    track
}

pub(super) fn chirp(rng: &mut Rng) -> Track {
    let (notes, spacing, pitch) = (2 + rng.below(3), rng.range(0.09..0.13), rng.range(3000.0..4200.0));
    let mut track = Track::once(notes as f32 * spacing);
    for note in 0..notes {
        let (sweep, level) = (rng.range(-0.3..0.35), rng.range(0.6..1.0));
        let shape = |t| (pitch * (1.0 + sweep * t + 0.15 * arch(t)), level * arch(t) * arch(t));
        track.whistle(note as f32 * spacing, 0.65 * spacing, shape);
    }
    track
}
