//! What its way does to a sound: level, delay, pitch and muffling, measured in WAV files.

use std::f32::consts::TAU;

use throng_audio::{Listener, MixSettings, Mixer, Playback, Recording, Source, Stage};
use throng_math::{Point3, Vector3, scalar};

use crate::measure::*;

/// The right channel's steady part.
fn steady(pitch: f32, listener: &Listener, source: &Source, playback: &Playback) -> Vec<f32> {
    let (mut stage, mixer) = stereo();
    stage.set_listener(listener).unwrap();
    stage.play(&tone(pitch), source, playback).unwrap();
    during(&record(mixer, 0.4)[1], 0.2, 0.4).to_vec()
}

#[test]
fn level_falls_as_one_over_the_distance_beyond_the_reference() {
    for (distance, reference, expected) in [(0.5, 2.0, 1.0), (4.0, 2.0, 0.5), (50.0, 2.0, 0.04), (50.0, 10.0, 0.2)] {
        let playback = looping().with_reference_distance(reference).with_gain(0.8);
        let heard = steady(500.0, &Listener::default(), &right(distance), &playback);
        assert_near(amplitude_at(&heard, 500.0), 0.8 * AMPLITUDE * expected, 0.002);
    }
}

#[test]
fn a_sound_arrives_within_a_frame_of_its_distance_over_the_speed() {
    for (distance, speed) in [(1.0, 343.0), (34.3, 343.0), (123.4, 343.0), (300.0, 1480.0)] {
        let (mut stage, mixer) = Stage::new(MixSettings::default().with_speed_of_sound(speed)).unwrap();
        stage.play(&click(), &right(distance), &Playback::default()).unwrap();
        let heard = &record(mixer, 0.4)[1];
        let loudest = peak(heard);
        let arrival = heard.iter().position(|sample| sample.abs() == loudest).unwrap() - Mixer::LATENCY;
        assert!((arrival as f32 - distance / speed * RATE).abs() < 1.0, "{distance} m took {arrival} frames");
    }
}

#[test]
fn a_route_sets_level_and_delay_by_its_length_and_direction_by_its_last_corner() {
    let (mut stage, mixer) = stereo();
    let round_a_corner = Source::routed(34.3, 0.0, Point3::new(-1.0, 0.0, 0.0));
    stage.play(&tone(500.0), &round_a_corner, &Playback::default()).unwrap();
    let heard = record(mixer, 0.25);
    assert_eq!(peak(during(&heard[0], 0.0, 0.1)), 0.0);
    assert_near(amplitude_at(during(&heard[0], 0.11, 0.19), 500.0), AMPLITUDE * 2.0 / 34.3, 0.002);
    assert_eq!(peak(&heard[1]), 0.0);
}

#[test]
fn pitch_follows_dopplers_formula() {
    // Speeds toward each other.
    for (source, listener) in [(0.0, 0.0), (60.0, 0.0), (-60.0, 0.0), (0.0, 30.0), (25.0, -40.0)] {
        let moving = Listener::default().with_velocity(Vector3::x() * listener);
        let heard = steady(1000.0, &moving, &right(4.0).with_velocity(-Vector3::x() * source), &looping());
        assert_near(pitch(&heard), 1000.0 * (343.0 + listener) / (343.0 - source), 1e-4);
    }
    let across = right(4.0).with_velocity(Vector3::z() * 60.0);
    assert_near(pitch(&steady(1000.0, &Listener::default(), &across, &looping().with_pitch(1.5))), 1500.0, 1e-4);
    let supersonic = right(4.0).with_velocity(-Vector3::x() * 343.0);
    assert_near(pitch(&steady(1000.0, &Listener::default(), &supersonic, &looping())), 2000.0, 1e-4);
}

#[test]
fn a_source_that_passes_falls_in_pitch_and_crosses_over_smoothly() {
    let velocity = Vector3::x() * 40.0;
    let at = |tick: u8| Source::at(Point3::new(-40.0, 0.0, -2.0) + velocity * f32::from(tick) / 60.0);
    let (mut stage, mixer) = stereo();
    let mut recording = Recording::new(mixer);
    let voice = stage.play(&tone(200.0), &at(0).with_velocity(velocity), &looping()).unwrap();
    for tick in 0..120 {
        assert!(stage.set_source(voice, &at(tick).with_velocity(velocity)).unwrap());
        recording.advance(1.0 / 60.0).unwrap();
    }
    let heard = through_wav(&recording);
    assert_eq!(heard[0].len(), 96_000);
    assert_near(pitch(during(&heard[0], 0.2, 0.4)), 200.0 * 343.0 / 303.0, 0.001);
    assert_near(pitch(during(&heard[1], 1.6, 1.8)), 200.0 * 343.0 / 383.0, 0.001);
    assert!(peak(during(&heard[0], 0.2, 0.4)) > 50.0 * peak(during(&heard[1], 0.2, 0.4)));
    assert!(heard.iter().all(|channel| steepest(channel) < slope(200.0)));
}

#[test]
fn muffling_is_a_loss_and_two_low_pass_poles() {
    for (muffling, pitch) in [(0.0, 4000.0), (0.7, 100.0), (0.7, 1000.0), (0.7, 4000.0), (1.0, 320.0)] {
        let source = Source::routed(1.0, muffling, Point3::new(1.0, 0.0, 0.0));
        let heard = steady(pitch, &Listener::default(), &source, &looping());
        let over_corner = pitch * muffling * muffling * muffling / 320.0;
        let expected = AMPLITUDE * (1.0 - 0.75 * muffling) / (1.0 + over_corner * over_corner);
        assert_near(amplitude_at(&heard, pitch), expected, 0.03);
    }
}

#[test]
fn sudden_changes_of_door_place_gain_and_volume_make_no_click() {
    let (mut stage, mut mixer) = stereo();
    let voice = stage.play(&tone(100.0), &right(1.0), &looping()).unwrap();
    let mut heard = Vec::new();
    for step in 0..24_u8 {
        heard.extend(&render(&mut mixer, 0.0737)[1]);
        let (on, side) = (f32::from(step / 4 % 2), scalar::cos(TAU * f32::from(step / 4) / 2.0));
        match step % 4 {
            0 => drop(stage.set_source(voice, &Source::routed(1.0, 1.0, Point3::new(side, 0.0, 0.0))).unwrap()),
            1 => drop(stage.set_source(voice, &right(1.0)).unwrap()),
            2 => drop(stage.set_gain(voice, on).unwrap()),
            _ => stage.set_volume(0.2 + 0.8 * on).unwrap(),
        }
    }
    assert_near(peak(&heard), AMPLITUDE, 0.02);
    assert!(steepest(&heard) < 1.1 * slope(100.0));
}
