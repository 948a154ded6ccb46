//! The speaker on ALSA's null device. ALSA takes its configuration from the environment and prints on stderr, so each
//! test runs again in a process of its own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use throng_audio::{Layout, MixSettings, Playback, Source, Speaker, Stage};
use throng_math::Point3;

use crate::measure::*;

const FOLDER: &str = "THRONG_AUDIO_TEST_FOLDER";

/// Runs `body` with only the devices in `configuration`, where `FOLDER` stands for a fresh folder, and checks that
/// nothing is printed. Without ALSA there is nothing to test.
#[expect(clippy::print_stdout, reason = "it says that a test was skipped")]
fn with_devices(test: &str, configuration: &str, body: impl FnOnce(&Path)) {
    if let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from) {
        match Speaker::open_named(stereo().1, "none") {
            Err(error) if error.to_string().starts_with("can't load ALSA") => println!("skipped: {error}"),
            _ => body(&folder),
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("alsa.conf");
    std::fs::write(&file, configuration.replace("FOLDER", folder.path().to_str().unwrap())).unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("speaker::{test}")])
        .envs([("ALSA_CONFIG_PATH", file.as_path()), (FOLDER, folder.path())])
        .output()
        .unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains("1 passed"), "{out}");
    assert_eq!(errors, "");
}

/// The limit is there only so that a fault doesn't hang the tests.
fn wait_until(is_done: impl Fn() -> bool) {
    for _ in 0..12_000 {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("it never happened");
}

#[test]
fn the_device_gets_the_mixers_samples_in_alsas_order() {
    let tap = r#"pcm.!default { type file; format raw; file "FOLDER/played"; slave.pcm { type null } }"#;
    with_devices("the_device_gets_the_mixers_samples_in_alsas_order", tap, |folder| {
        let staged = || {
            let (mut stage, mixer) = Stage::new(MixSettings::default().with_layout(Layout::Surround51)).unwrap();
            let voices = [(-1.0, 1.0, 200.0), (0.3, -1.0, 700.0)].map(|(x, z, pitch)| {
                stage.play(&tone(pitch), &Source::at(Point3::new(x, 0.0, z)), &Playback::default()).unwrap()
            });
            (stage, mixer, voices)
        };
        let (stage, mixer, voices) = staged();
        let speaker = Speaker::open(mixer).unwrap();
        wait_until(|| !voices.iter().any(|&voice| stage.is_playing(voice)));
        assert_eq!(speaker.failure(), None);
        drop(speaker);

        let (played, (_stage, mixer, _)) = (std::fs::read(folder.join("played")).unwrap(), staged());
        let expected = record(mixer, 0.1);
        let samples = played.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_ne_bytes(bytes)) / 32_768.0);
        for (alsa, wav) in [0, 1, 4, 5, 2, 3].into_iter().enumerate() {
            let channel: Vec<_> = samples.clone().skip(alsa).step_by(6).take(4800).collect();
            assert!(channel == expected[wav], "channel {alsa}");
        }
        assert!(peak(&expected[2]) > 0.1 && peak(&expected[4]) > 0.1);
    });
}

#[test]
fn a_missing_device_is_an_error_and_prints_nothing() {
    with_devices("a_missing_device_is_an_error_and_prints_nothing", "pcm.quiet { type null }", |_| {
        let (mut stage, mixer) = stereo();
        let message = Speaker::open(mixer).unwrap_err().to_string();
        assert!(message.starts_with("can't open the sound device `default`: "), "{message}");
        let voice = stage.play(&click(), &right(1.0), &looping()).unwrap();
        assert!(!stage.is_playing(voice));
        assert!(Speaker::open_named(stereo().1, "qui\0et").is_err());
        Speaker::open_named(stereo().1, "quiet").unwrap();
    });
}

#[test]
fn a_device_that_fails_while_playing_says_so() {
    let broken = r#"pcm.!default { type file; format raw; file "/dev/full"; slave.pcm { type null } }"#;
    with_devices("a_device_that_fails_while_playing_says_so", broken, |_| {
        let speaker = Speaker::open(stereo().1).unwrap();
        wait_until(|| speaker.failure().is_some());
        assert!(speaker.failure().unwrap().to_string().starts_with("the sound device `default` failed: "));
    });
}
