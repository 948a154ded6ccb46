use throng_audio::{AudioError, Listener, MixSettings, Playback, Recording, Room, Sound, Source, Stage};
use throng_math::{Point3, Vector3};

use crate::measure::*;

#[test]
fn nan_and_infinity_are_refused_everywhere_and_leave_no_trace() {
    let (mut stage, mut mixer) = stereo();
    let voice = stage.play(&tone(100.0), &right(1.0), &looping()).unwrap();
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let (vector, point, plain) = (Vector3::new(0.0, 1.0, bad), Point3::new(bad, 0.0, 0.0), Playback::default());
        let here = Point3::origin();
        let routed = [Source::routed(bad, 0.0, here), Source::routed(1.0, bad, here)];
        for source in [Source::at(point), right(1.0).with_velocity(vector)].iter().chain(&routed) {
            assert!(stage.play(&click(), source, &plain).is_err() && stage.set_source(voice, source).is_err());
        }
        let setters = [Playback::with_gain, Playback::with_pitch, Playback::with_spread, Playback::with_skip];
        for playback in setters.map(|set| set(plain, bad)).iter().chain([&plain.with_reference_distance(bad)]) {
            assert!(stage.play(&click(), &right(1.0), playback).is_err());
        }
        let (still, placed) = (Listener::default(), Listener::new(point, Vector3::z()));
        for listener in [placed, Listener::new(here, vector), still.with_up(vector), still.with_velocity(vector)] {
            assert!(stage.set_listener(&listener).is_err());
        }
        let room = Room::cuboid(Vector3::repeat(5.0));
        for room in [Room::cuboid(Vector3::repeat(bad)), room.with_absorption(bad), room.with_wetness(bad)] {
            assert!(stage.set_room(&room).is_err());
        }
        assert!(stage.set_gain(voice, bad).is_err() && stage.set_volume(bad).is_err());
        assert!(Sound::from_samples(vec![0.0, bad], 8000).is_err());
        assert!(Stage::new(MixSettings::default().with_speed_of_sound(bad)).is_err());
        assert!(Recording::new(stereo().1).advance(bad).is_err());
    }
    assert_near(amplitude_at(during(&render(&mut mixer, 0.2)[1], 0.1, 0.2), 100.0), AMPLITUDE, 0.001);
}

#[test]
fn an_error_says_what_is_wrong_and_what_would_do() {
    let message = |settings| Stage::new(settings).unwrap_err().to_string();
    let settings = MixSettings::default();
    assert_eq!(message(settings.with_max_sounds(3)), "max_sounds is 3, but must be from 48 to 65536");
    assert_eq!(message(settings.with_max_voices(0)), "max_voices is 0, but must be from 1 to 4096");
    assert_eq!(message(settings.with_sample_rate(0)), "the mixer's sample rate is 0, but must be from 8000 to 192000");
    assert_eq!(Sound::from_samples(Vec::new(), 8000), Err(AudioError::NoSamples));
    for forward in [Vector3::zeros(), Vector3::y()] {
        assert_eq!(stereo().0.set_listener(&Listener::new(Point3::origin(), forward)), Err(AudioError::NoOrientation));
    }
}

#[test]
fn the_ends_of_every_range_give_samples_within_full_scale() {
    for (rate, speed, side) in [(8_000, 1.0, 10_000.0), (192_000, 1e9, 0.1)] {
        let settings = MixSettings::default().with_sample_rate(rate).with_speed_of_sound(speed);
        let (mut stage, mut mixer) = Stage::new(settings).unwrap();
        stage.set_volume(100.0).unwrap();
        stage.set_room(&Room::cuboid(Vector3::repeat(side)).with_absorption(0.01).with_wetness(1.0)).unwrap();
        stage.set_listener(&Listener::default().with_velocity(Vector3::repeat(1e9))).unwrap();
        for (sound_rate, pitch, muffling) in [(1_000, 0.125, -0.0), (768_000, 8.0, 1.0), (8_000, 1.0, 1e-20)] {
            let sound = Sound::from_samples(vec![16.0], sound_rate).unwrap();
            let playback = looping().with_gain(100.0).with_pitch(pitch).with_skip(1.0).with_reference_distance(1e9);
            for source in [Source::routed(0.0, muffling, Point3::origin()), Source::at(Point3::new(1e9, -1e9, 1e9))] {
                stage.play(&sound, &source.with_velocity(Vector3::repeat(-1e9)), &playback).unwrap();
            }
        }
        let heard = render(&mut mixer, 0.3).concat();
        assert!(peak(&heard) > 0.9 && heard.iter().all(|sample| sample.abs() <= 1.0));
    }
}
