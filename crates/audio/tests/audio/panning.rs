use std::f32::consts::FRAC_1_SQRT_2;

use throng_audio::{Layout, Listener, MixSettings, Playback, Sound, Source, Stage};
use throng_math::{Point3, Vector2, Vector3, scalar};

use crate::measure::*;

/// Each channel's degrees to the right. The subwoofer has none.
const SURROUNDS: [(Layout, &[Option<f32>]); 3] = [
    (Layout::Quad, &[Some(-45.0), Some(45.0), Some(-135.0), Some(135.0)]),
    (Layout::Surround51, &[Some(-30.0), Some(30.0), Some(0.0), None, Some(-110.0), Some(110.0)]),
    (
        Layout::Surround71,
        &[Some(-30.0), Some(30.0), Some(0.0), None, Some(-150.0), Some(150.0), Some(-90.0), Some(90.0)],
    ),
];

fn toward(degrees: f32) -> Vector2<f32> {
    let (sin, cos) = scalar::sin_cos(degrees.to_radians());
    Vector2::new(sin, -cos)
}

fn from(degrees: f32) -> Source {
    Source::at(Point3::new(toward(degrees).x, 0.0, toward(degrees).y))
}

fn gains(layout: Layout, listener: &Listener, source: &Source, playback: &Playback) -> Vec<f32> {
    let (mut stage, mut mixer) = Stage::new(MixSettings::default().with_layout(layout)).unwrap();
    stage.set_listener(listener).unwrap();
    stage.play(&Sound::from_samples(vec![0.5; 2000], 48_000).unwrap(), source, playback).unwrap();
    render(&mut mixer, 0.01).iter().map(|channel| channel[400] / 0.5).collect()
}

#[track_caller]
fn assert_gains(measured: &[f32], expected: &[f32]) {
    assert_eq!(measured.len(), expected.len());
    assert!(measured.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{measured:?}, expected {expected:?}");
}

#[test]
fn stereo_follows_the_sine_and_cosine_law() {
    for degrees in (-180..180_i16).step_by(15).map(f32::from) {
        let (right, left) = scalar::sin_cos(45_f32.to_radians() * (1.0 + toward(degrees).x));
        assert_gains(
            &gains(Layout::Stereo, &Listener::default(), &from(degrees), &Playback::default()),
            &[left, right],
        );
    }
}

#[test]
fn surround_keeps_the_power_and_points_at_the_source_with_two_loudspeakers() {
    for (layout, speakers) in SURROUNDS {
        for degrees in (-180..=180_i16).step_by(5).map(f32::from) {
            let gains = gains(layout, &Listener::default(), &from(degrees), &Playback::default());
            assert_near(energy(&gains), 1.0, 1e-4);
            let sounding = gains.iter().zip(speakers).filter(|(gain, _)| **gain > 1e-3);
            let pulls: Vec<_> =
                sounding.map(|(gain, at)| toward(at.expect("the subwoofer is silent")) * *gain).collect();
            assert_eq!(pulls.len(), if speakers.contains(&Some(degrees)) { 1 } else { 2 }, "{layout:?} at {degrees}");
            let sum: Vector2<f32> = pulls.iter().sum();
            assert!((sum.normalize() - toward(degrees)).norm() < 1e-3, "{layout:?} at {degrees}: {gains:?}");
        }
    }
}

#[test]
fn left_and_right_turn_with_the_listener() {
    let (place, east) = (Point3::new(10.0, 5.0, 10.0), Source::at(Point3::new(11.0, 5.0, 10.0)));
    let heard_by = |listener: Listener| gains(Layout::Stereo, &listener, &east, &Playback::default());
    assert_gains(&heard_by(Listener::new(place, Vector3::z() * 3.0)), &[1.0, 0.0]);
    assert_gains(&heard_by(Listener::new(place, Vector3::x())), &[FRAC_1_SQRT_2; 2]);
    assert_gains(&heard_by(Listener::new(place, -Vector3::y()).with_up(-Vector3::z())), &[0.0, 1.0]);
}

#[test]
fn what_has_no_direction_comes_from_all_round() {
    let (point, wide) = (Playback::default(), Playback::default().with_spread(1.0));
    let (overhead, inside) = (Source::at(Point3::new(0.0, 1.0, 0.0)), Source::at(Point3::origin()));
    for (source, playback) in [(overhead, point), (inside, point), (Source::everywhere(), point), (from(45.0), wide)] {
        assert_gains(&gains(Layout::Quad, &Listener::default(), &source, &playback), &[0.5; 4]);
    }
}
