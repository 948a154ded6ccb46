//! The sounds of things that are struck, plucked or moved. Times are in seconds and pitches in hertz.

use std::f32::consts::TAU;

use throng_math::{Rng, scalar};

use super::track::{Track, arch};

pub(super) fn footstep(rng: &mut Rng) -> Track {
    let mut track = Track::once(0.24);
    let (heel, toe) = ((0.0, 1.0), (rng.range(0.05..0.09), rng.range(0.3..0.6)));
    for (start, level) in [heel, toe] {
        let (thud, sole, grit) = (rng.range(75.0..120.0), rng.range(350.0..650.0), rng.range(1800.0..3400.0));
        track.ring(start, thud, 0.018, 0.5 * level);
        track.burst(rng, start, sole, 0.014, 2.5 * level);
        track.burst(rng, start, grit, 0.022, 0.3 * level);
    }
    track
}

pub(super) fn bell(rng: &mut Rng) -> Track {
    /// Each partial's pitch over the prime's, its decay and its level: the hum, the prime, the minor third that marks a
    /// bell, the fifth, the nominal, and those above it.
    const PARTIALS: [(f32, f32, f32); 9] = [
        (0.5, 1.0, 0.45),
        (1.0, 0.8, 0.6),
        (1.2, 0.65, 0.7),
        (1.5, 0.35, 0.25),
        (2.0, 0.55, 1.0),
        (2.5, 0.2, 0.3),
        (3.0, 0.25, 0.5),
        (4.1, 0.14, 0.35),
        (5.4, 0.08, 0.2),
    ];
    let (mut track, prime) = (Track::once(5.0), rng.range(290.0..330.0));
    for (ratio, decay, level) in PARTIALS {
        track.ring(0.0, prime * ratio, decay, level);
    }
    // No bell is quite round, so a partial has a twin that beats with it.
    track.ring(0.0, 2.0 * prime + rng.range(1.5..3.0), 0.5, 0.3);
    track.burst(rng, 0.0, 2500.0, 0.008, 2.0);
    track
}

pub(super) fn arrow_release(rng: &mut Rng) -> Track {
    let (mut track, string) = (Track::once(0.35), rng.range(125.0..165.0));
    for harmonic in [1.0, 2.0, 3.0, 4.0, 5.0_f32] {
        track.ring(0.0, string * harmonic, 0.06 / harmonic.sqrt(), 0.6 / harmonic);
    }
    track.burst(rng, 0.0, 1500.0, 0.004, 1.5);
    track.hiss(rng, 0.01, 0.25, 2.5, |t| (3800.0 - 2200.0 * t, 0.7 * arch(t) * (1.0 - t)));
    track
}

pub(super) fn arrow_flight(rng: &mut Rng) -> Track {
    let (mut track, whistle) = (Track::looped(1.0, 32_000.0), rng.range(1900.0..2500.0));
    // The vanes flutter as the shaft spins.
    let turns = (24 + rng.below(8)) as f32;
    // Two arches, half the loop apart, have the same power everywhere.
    for start in [0.0, 0.5] {
        track.hiss(rng, start, 1.0, 14.0, |t| (whistle, arch(t)));
        track.hiss(rng, start, 1.0, 1.2, |t| {
            (3500.0, 0.2 * arch(t) * (1.0 + 0.5 * scalar::sin(TAU * turns * (start + t))))
        });
    }
    track
}

pub(super) fn arrow_strike(rng: &mut Rng) -> Track {
    let (mut track, wood, quiver) = (Track::once(0.5), rng.range(190.0..260.0), rng.range(28.0..38.0));
    track.burst(rng, 0.0, 2600.0, 0.004, 2.0);
    knock(&mut track, 0.0, wood, 0.025, 1.0);
    for swing in 1..14_u8 {
        let start = f32::from(swing) / quiver;
        track.ring(start, 1.7 * wood, 0.008, 0.35 * scalar::exp(-start / 0.11));
    }
    track
}

pub(super) fn clatter(rng: &mut Rng) -> Track {
    let (mut track, stone) = (Track::once(0.85), rng.range(1300.0..1900.0));
    let (mut start, mut flight, mut level) = (0.0, rng.range(0.17..0.22), 1.0);
    for _ in 0..7 {
        knock(&mut track, start, stone * rng.range(0.85..1.2), 0.006, 0.6 * level);
        track.burst(rng, start, 900.0, 0.006, 1.5 * level);
        let restitution = rng.range(0.6..0.78);
        (start, flight, level) = (start + flight, flight * restitution, level * restitution);
    }
    track
}

pub(super) fn door(rng: &mut Rng) -> Track {
    const SWING: f32 = 0.6;
    let (mut track, hinge, leaf) = (Track::once(1.0), rng.range(520.0..760.0), rng.range(70.0..95.0));
    // A creak is a hinge that sticks and slips, faster in the middle of the swing.
    let mut start = 0.0;
    while start < SWING {
        let speed = arch(start / SWING);
        knock(&mut track, start, hinge * (1.0 + 0.3 * start), 0.004, 0.06 + 0.2 * speed);
        start += rng.range(0.93..1.07) / (35.0 + 110.0 * speed);
    }
    knock(&mut track, SWING + 0.04, leaf, 0.06, 1.0);
    track.burst(rng, SWING + 0.04, 400.0, 0.02, 2.5);
    knock(&mut track, SWING + 0.09, 2100.0, 0.008, 0.25);
    track
}

pub(super) fn blow(rng: &mut Rng) -> Track {
    let (mut track, body, slap) = (Track::once(0.3), rng.range(55.0..75.0), rng.range(900.0..1500.0));
    track.whistle(0.0, 0.28, |t| (body * (1.0 + 1.6 * scalar::exp(-12.0 * t)), scalar::exp(-6.0 * t)));
    track.burst(rng, 0.0, slap, 0.009, 2.5);
    track.burst(rng, 0.004, 300.0, 0.03, 3.0);
    track
}

/// The first modes of a free bar, of which the higher die sooner.
fn knock(track: &mut Track, start: f32, pitch: f32, decay: f32, level: f32) {
    for ratio in [1.0, 2.756, 5.404_f32] {
        track.ring(start, pitch * ratio, decay / ratio.sqrt(), level / ratio.sqrt());
    }
}
