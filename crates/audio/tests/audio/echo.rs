use std::f32::consts::PI;

use throng_audio::{Layout, MixSettings, Mixer, Playback, Room, Sound, Source, Stage};
use throng_math::{Vector3, scalar};

use crate::measure::*;

/// A sound on the right leaves nothing but its echo on the left.
fn echo_of(sound: &Sound, source: &Source, room: &Room, seconds: f32) -> Vec<f32> {
    let (mut stage, mixer) = stereo();
    stage.set_room(room).unwrap();
    stage.play(sound, source, &Playback::default()).unwrap();
    record(mixer, seconds).swap_remove(0)
}

/// Two milliseconds of low pitches, whose decay is not hastened by the damping.
fn thump() -> Sound {
    let sample =
        |index: u8| scalar::sin(2.0 * PI * f32::from(index) / 96.0) * scalar::sin(PI * f32::from(index) / 96.0);
    Sound::from_samples((0..96).map(sample).collect(), 48_000).unwrap()
}

fn volume_and_surface([x, y, z]: [f32; 3]) -> (f32, f32) {
    (x * y * z, 2.0 * (x * y + y * z + z * x))
}

#[test]
fn the_echo_dies_away_in_sabines_time() {
    for (size, absorption) in [([4.0, 3.0, 5.0], 0.15), ([20.0, 8.0, 12.0], 0.15), ([20.0, 8.0, 12.0], 0.3)] {
        let (volume, surface) = volume_and_surface(size);
        let sabine = 0.161 * volume / (surface * absorption);
        let room = Room::cuboid(size.into()).with_absorption(absorption).with_wetness(1.0);
        let echo = echo_of(&thump(), &right(1.0), &room, sabine);
        // Schroeder's method: the energy that is still to come, at two times.
        let left = |share: f32| energy(&echo[(share * sabine * RATE) as usize..]);
        let decibels = 10.0 * scalar::log2(left(0.15) / left(0.55)) / scalar::log2(10.0);
        assert_near(0.4 * sabine * 60.0 / decibels, sabine, 0.1);
    }
}

#[test]
fn the_first_echo_comes_after_the_mean_free_path() {
    for size in [[5.0, 3.0, 5.0], [40.0, 20.0, 30.0]] {
        let (volume, surface) = volume_and_surface(size);
        let echo = echo_of(&click(), &right(0.343), &Room::cuboid(size.into()), 0.1);
        let first = echo.iter().position(|sample| sample.abs() > 2e-4).unwrap() - Mixer::LATENCY;
        assert!((first as f32 - (0.343 + 4.0 * volume / surface) / 343.0 * RATE).abs() < 2.0, "{size:?}: {first}");
    }
}

#[test]
fn the_echo_has_the_energy_of_a_diffuse_field_and_falls_half_as_fast_as_the_direct_sound() {
    for (size, distance) in [([12.0, 6.0, 12.0], 2.0), ([30.0, 10.0, 20.0], 2.0), ([12.0, 6.0, 12.0], 8.0)] {
        let room = Room::cuboid(size.into()).with_absorption(0.3).with_wetness(0.8);
        let diffuse = 16.0 * PI * 0.7 / (0.3 * volume_and_surface(size).1);
        let both_sides = 2.0 * energy(&echo_of(&thump(), &right(distance), &room, 1.0));
        assert_near(both_sides, energy(thump().samples()) * 0.64 * diffuse * 2.0 / distance, 0.2);
    }
}

#[test]
fn the_echo_comes_evenly_from_every_loudspeaker_and_unlike_from_each() {
    let (mut stage, mut mixer) = Stage::new(MixSettings::default().with_layout(Layout::Surround71)).unwrap();
    stage.set_room(&Room::cuboid(Vector3::new(12.0, 6.0, 12.0))).unwrap();
    stage.play(&click(), &right(0.343), &Playback::default()).unwrap();
    render(&mut mixer, 0.01);
    let mut echoes = render(&mut mixer, 0.5);
    assert_eq!(peak(&echoes.remove(3)), 0.0, "the subwoofer");
    let mean = energy(&echoes.concat()) / 7.0;
    for (channel, echo) in echoes.iter().enumerate() {
        assert_near(energy(echo), mean, 0.2);
        for other in &echoes[..channel] {
            assert!(echo.iter().zip(other).map(|(a, b)| a * b).sum::<f32>().abs() < 0.2 * mean);
        }
    }
}

#[test]
fn open_air_and_sounds_in_no_place_have_no_echo() {
    assert_eq!(peak(&echo_of(&thump(), &right(1.0), &Room::open_air(), 0.2)), 0.0);
    let heard = echo_of(&thump(), &Source::everywhere(), &Room::cuboid(Vector3::repeat(6.0)), 0.2);
    assert!(peak(during(&heard, 0.0, 0.005)) > 0.1);
    assert_eq!(peak(during(&heard, 0.005, 0.2)), 0.0);
}

#[test]
fn rooms_change_without_a_click_and_the_echo_rings_on_outside() {
    let (mut stage, mut mixer) = stereo();
    let voice = stage.play(&tone(100.0), &right(1.0), &looping()).unwrap();
    let mut heard = Vec::new();
    for side in [4.0, 31.0, 9.0, 53.0, 6.0, 12.0] {
        stage.set_room(&Room::cuboid(Vector3::repeat(side))).unwrap();
        heard.extend(&render(&mut mixer, 0.2013)[0]);
    }
    stage.set_room(&Room::open_air()).unwrap();
    stage.stop(voice);
    let tail = &render(&mut mixer, 1.5)[0];
    heard.extend(tail);
    assert!(steepest(&heard) < 1.3 * slope(100.0) * peak(&heard) / AMPLITUDE);
    assert!(peak(during(tail, 0.2, 0.3)) > 0.003);
    assert!(peak(during(tail, 1.4, 1.5)) < 0.1 * peak(during(tail, 0.2, 0.3)));
}
