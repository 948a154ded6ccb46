use throng_audio::{Effect, Playback, Sound};

use crate::measure::*;

/// At the mixer's rate.
fn heard(effect: Effect, seconds: f32) -> Vec<f32> {
    let (mut stage, mut mixer) = stereo();
    stage.play(&Sound::generate(effect, 3), &right(0.3), &Playback::default()).unwrap();
    render(&mut mixer, seconds).swap_remove(1)
}

#[test]
fn a_seed_gives_one_sound_and_another_seed_another() {
    for &effect in Effect::ALL {
        let [first, again, other] = [1, 1, 2].map(|seed| Sound::generate(effect, seed));
        assert!(first == again && first != other, "{effect:?}");
    }
}

#[test]
fn one_shots_begin_and_end_in_silence_and_have_no_offset() {
    for &effect in Effect::ALL.iter().filter(|effect| !effect.is_loop()) {
        for seed in 0..4 {
            let sound = Sound::generate(effect, seed);
            let samples = sound.samples();
            assert_near(peak(samples), 0.8, 1e-5);
            assert!(samples[0] == 0.0 && peak(&samples[samples.len() - 16..]) < 0.005, "{effect:?}");
            assert!((samples.iter().sum::<f32>() / samples.len() as f32).abs() < 0.01, "{effect:?}");
        }
    }
}

#[test]
fn loops_have_neither_a_step_nor_a_lull_at_the_seam() {
    for &effect in Effect::ALL.iter().filter(|effect| effect.is_loop()) {
        let (mut bends, mut levels) = (0.0, 0.0);
        for seed in 0..8 {
            let sound = Sound::generate(effect, seed);
            let (samples, near) = (sound.samples(), sound.sample_rate() as usize / 20);
            let seam = [&samples[samples.len() - near..], &samples[..near]].concat();
            let bend: Vec<_> = seam.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect();
            bends += energy(&bend[near - 2..near]) / 2.0 / (energy(&bend) / bend.len() as f32) / 8.0;
            levels += energy(&seam) / seam.len() as f32 / (energy(samples) / samples.len() as f32) / 8.0;
        }
        assert!(bends < 3.0 && (0.6..1.6).contains(&levels), "{effect:?}: {bends}, {levels}");
    }
}

#[test]
fn the_bell_has_a_minor_third_and_rings_for_seconds() {
    let bell = heard(Effect::Bell, 2.5);
    let level = |pitch| amplitude_at(during(&bell, 0.0, 0.25), pitch);
    let prime = (285..335_u16).map(f32::from).max_by(|&a, &b| level(a).total_cmp(&level(b))).unwrap();
    assert!(level(1.2 * prime) > 5.0 * level(1.26 * prime) && level(0.5 * prime) > 0.3 * level(prime));
    assert!((0.02..0.2).contains(&(peak(during(&bell, 2.0, 2.5)) / peak(&bell))));
}

#[test]
fn each_sound_has_its_energy_in_its_own_register() {
    for (effect, register) in [
        (Effect::Blow, 80.0..1000.0),
        (Effect::Footstep, 200.0..1500.0),
        (Effect::Murmur, 350.0..1000.0),
        (Effect::Shout, 600.0..1800.0),
        (Effect::Clatter, 1200.0..4000.0),
        (Effect::ArrowFlight, 2000.0..6000.0),
        (Effect::Chirp, 2500.0..5500.0),
    ] {
        // The root mean square of its pitches, from the energy of its slope.
        let samples = heard(effect, 0.4);
        let slopes: Vec<_> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let pitch = (energy(&slopes) / energy(&samples)).sqrt() * RATE / std::f32::consts::TAU;
        assert!(register.contains(&pitch), "{effect:?} is at {pitch} Hz");
    }
}
