//! Handles, the voice limit and the limiter.

use std::f32::consts::TAU;

use throng_audio::{AudioError, MixSettings, Mixer, Playback, Room, Sound, Source, Stage};
use throng_math::{Point3, Rng, Vector3, scalar};

use crate::measure::*;

fn limited(voices: usize, sounds: usize) -> (Stage, Mixer) {
    Stage::new(MixSettings::default().with_max_voices(voices).with_max_sounds(sounds)).unwrap()
}

#[test]
fn the_most_audible_are_kept_whether_by_distance_gain_muffling_or_their_samples() {
    let (mut stage, mut mixer) = limited(2, 16);
    let faint = Sound::from_samples(tone(500.0).samples().iter().map(|sample| sample * 0.1).collect(), 44_100).unwrap();
    stage.play(&tone(100.0), &right(10.0), &looping()).unwrap();
    stage.play(&tone(200.0), &right(20.0), &looping().with_gain(4.0)).unwrap();
    stage.play(&tone(300.0), &right(1.0), &looping().with_gain(0.2)).unwrap();
    stage.play(&tone(400.0), &Source::routed(3.0, 1.0, Point3::new(1.0, 0.0, 0.0)), &looping()).unwrap();
    stage.play(&faint, &right(1.0), &looping()).unwrap();
    stage.play(&tone(600.0), &right(5.0), &looping()).unwrap();
    let heard = &render(&mut mixer, 0.2)[1];
    for (pitch, gain) in [(100.0, 0.0), (200.0, 0.4), (300.0, 0.0), (400.0, 0.0), (500.0, 0.0), (600.0, 0.4)] {
        assert!((amplitude_at(during(heard, 0.1, 0.2), pitch) - gain * AMPLITUDE).abs() < 1e-3, "{pitch} Hz");
    }
    let report = stage.report();
    assert_eq!((report.playing, report.mixed, report.peaks()[0], report.limiting), (6, 2, 0.0, 0.0));
    assert_near(report.peaks()[1], peak(during(heard, 0.1, 0.2)), 0.05);
}

#[test]
fn a_loop_that_lost_its_voice_comes_back_in_step_and_without_a_click() {
    let heard = |intrudes: bool| {
        let (mut stage, mut mixer) = limited(1, 16);
        stage.play(&tone(130.0), &right(4.0), &looping()).unwrap();
        let mut heard = render(&mut mixer, 0.1).swap_remove(1);
        if intrudes {
            stage.play(&tone(100.0), &Source::at(Point3::new(-1.0, 0.0, 0.0)), &Playback::default()).unwrap();
        }
        heard.extend(&render(&mut mixer, 0.3)[1]);
        heard
    };
    let (alone, ousted) = (heard(false), heard(true));
    assert_eq!(peak(during(&ousted, 0.12, 0.2)), 0.0);
    assert_eq!(during(&ousted, 0.25, 0.4), during(&alone, 0.25, 0.4));
    assert!(steepest(&ousted) < 1.1 * steepest(&alone));
}

#[test]
fn two_that_are_nearly_alike_do_not_keep_swapping() {
    let (mut stage, mut mixer) = limited(1, 2);
    stage.play(&tone(100.0), &right(1.0), &looping()).unwrap();
    render(&mut mixer, 0.05);
    let rival = stage.play(&tone(100.0), &Source::at(Point3::new(-1.0, 0.0, 0.0)), &looping()).unwrap();
    for gain in [0.9, 1.1, 0.9, 1.1] {
        stage.set_gain(rival, gain).unwrap();
        assert_eq!(peak(&render(&mut mixer, 0.05)[0]), 0.0);
    }
}

#[test]
fn a_stale_handle_does_not_reach_the_sound_that_took_its_slot() {
    let (mut stage, mut mixer) = limited(1, 1);
    let old = stage.play(&tone(100.0), &right(1.0), &Playback::default()).unwrap();
    render(&mut mixer, 0.09);
    assert!(stage.is_playing(old));
    render(&mut mixer, 0.04);
    assert!(!stage.is_playing(old));
    let new = stage.play(&tone(100.0), &right(1.0), &looping()).unwrap();
    assert!(!stage.stop(old) && !stage.set_gain(old, 0.0).unwrap() && !stage.set_source(old, &right(99.0)).unwrap());
    assert_near(peak(&render(&mut mixer, 0.2)[1]), AMPLITUDE, 0.01);
    assert!(stage.is_playing(new));
}

#[test]
fn a_stopped_sound_fades_out_before_its_slot_is_used_again() {
    let (mut stage, mut mixer) = limited(1, 1);
    let mut heard = Vec::new();
    for _ in 0..5 {
        let voice = stage.play(&tone(100.0), &right(1.0), &looping().with_skip(0.025)).unwrap();
        heard.extend(&render(&mut mixer, 0.0531)[1]);
        assert_near(peak(&heard[heard.len() - 480..]), AMPLITUDE, 0.01);
        assert!(stage.stop(voice));
    }
    heard.extend(&render(&mut mixer, 0.03)[1]);
    assert!(steepest(&heard) < 1.1 * slope(100.0));
    assert_eq!((peak(&heard[heard.len() - 480..]), stage.report().playing), (0.0, 0));
}

#[test]
fn a_full_stage_drops_its_faintest_one_shot_and_never_a_loop() {
    let (mut stage, _mixer) = limited(2, 3);
    let mut play = |distance, playback: Playback| stage.play(&tone(100.0), &right(distance), &playback);
    let far_loop = play(500.0, looping()).unwrap();
    let one_shots = [10.0, 30.0, 20.0, 40.0].map(|distance| play(distance, Playback::default()).unwrap());
    assert_eq!(one_shots.map(|voice| stage.is_playing(voice)), [true, false, true, false]);
    let more = [(); 3].map(|()| stage.play(&tone(100.0), &right(900.0), &looping()).map(drop));
    assert_eq!(more, [Ok(()), Ok(()), Err(AudioError::TooManyLoops(3))]);
    assert!(stage.is_playing(far_loop));
    stage.stop_all();
    assert!(!stage.is_playing(far_loop));
}

#[test]
fn a_skip_starts_part_of_the_way_in_and_a_pause_keeps_the_place() {
    let (mut stage, mut mixer) = stereo();
    let clock = Sound::from_samples((0..1000_u16).map(|index| f32::from(index) / 1000.0).collect(), 1000).unwrap();
    stage.play(&clock, &right(0.3), &Playback::default().with_skip(0.25)).unwrap();
    assert_near(peak(&render(&mut mixer, 0.1)[1]), 0.35, 0.01);
    stage.set_paused(true);
    assert_eq!(peak(during(&render(&mut mixer, 0.5)[1], 0.02, 0.5)), 0.0);
    stage.set_paused(false);
    assert_near(peak(&render(&mut mixer, 0.1)[1]), 0.46, 0.01);
}

#[test]
fn a_hundred_voices_in_step_are_turned_down_and_not_clipped() {
    let (mut stage, mut mixer) = limited(100, 100);
    let sound = tone(1000.0);
    for _ in 0..100 {
        stage.play(&sound, &right(1.0), &Playback::default()).unwrap();
    }
    let heard = &render(&mut mixer, 0.09)[1];
    assert!(peak(heard) <= 0.951);
    let steady = during(heard, 0.02, 0.09);
    assert_near(amplitude_at(steady, 1000.0), 0.95, 0.01);
    assert!(amplitude_at(steady, 3000.0) < 1e-3, "a clipped sine has odd harmonics");
    assert_near(1.0 - stage.report().limiting, 0.95 / (100.0 * AMPLITUDE), 0.01);

    render(&mut mixer, 1.5);
    stage.play(&sound, &right(1.0), &Playback::default()).unwrap();
    assert_near(peak(&render(&mut mixer, 0.05)[1]), AMPLITUDE, 0.01);
}

/// Starts more than the stage has room for, each with a sound that nothing else holds.
fn add_bustle(stage: &mut Stage, rng: &mut Rng) {
    stage.set_room(&Room::cuboid(Vector3::repeat(rng.range(3.0..30.0)))).unwrap();
    for _ in 0..20 {
        let sound = Sound::from_samples((0..rng.below(900) + 1).map(|_| rng.range(-1.0..1.0)).collect(), 8000).unwrap();
        let (sin, cos) = scalar::sin_cos(rng.range(0.0..TAU));
        let source = Source::routed(rng.range(0.0..9.0), rng.unit(), Point3::new(sin, 0.0, cos));
        stage.play(&sound, &source, &Playback::default().with_gain(rng.range(0.0..5.0))).unwrap();
    }
}

#[test]
fn rendering_neither_allocates_nor_frees() {
    let ((mut stage, mut mixer), mut rng, mut samples) = (limited(8, 32), Rng::new(1), [0.0; 1600]);
    for _ in 0..30 {
        add_bustle(&mut stage, &mut rng);
        let counted = allocation_counter::measure(|| mixer.render(&mut samples));
        assert_eq!((counted.count_total, counted.count_current), (0, 0));
        assert!(peak(&samples) > 0.0 && peak(&samples) <= 1.0 && stage.report().mixed <= 8);
    }
}

#[test]
fn the_samples_do_not_depend_on_how_they_are_asked_for() {
    let [whole, pieces] = [9000, 37].map(|size| {
        let ((mut stage, mut mixer), mut samples) = (limited(8, 32), vec![0.0; 9000]);
        add_bustle(&mut stage, &mut Rng::new(2));
        samples.chunks_mut(size).for_each(|piece| mixer.render(piece));
        samples
    });
    assert!(peak(&whole) > 0.1 && whole == pieces);
}

#[test]
fn with_no_mixer_every_sound_ends_at_once() {
    let (mut stage, mixer) = limited(1, 1);
    let before = stage.play(&tone(100.0), &right(1.0), &looping()).unwrap();
    drop(mixer);
    let after = stage.play(&tone(100.0), &right(1.0), &looping()).unwrap();
    assert!(!stage.is_playing(before) && !stage.is_playing(after));
}
