use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use throng_audio::{Layout, MixSettings, Recording, Sound, Stage};

use crate::measure::*;

fn wav<S: hound::Sample + Copy>(
    channels: u16,
    bits_per_sample: u16,
    sample_format: SampleFormat,
    samples: &[S],
) -> Vec<u8> {
    let (mut bytes, spec) = (Vec::new(), WavSpec { channels, sample_rate: 22_050, bits_per_sample, sample_format });
    let mut writer = WavWriter::new(Cursor::new(&mut bytes), spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes
}

#[test]
fn every_depth_is_scaled_to_full_scale_and_channels_are_averaged() {
    let integers =
        [8, 16, 24, 32].map(|bits| wav(1, bits, SampleFormat::Int, &[1 << (bits - 2), -1_i32 << (bits - 1)]));
    for bytes in integers.iter().chain([&wav(2, 32, SampleFormat::Float, &[0.25, 0.75, -1.0, -1.0_f32])]) {
        let sound = Sound::from_wav(bytes).unwrap();
        assert_eq!((sound.samples(), sound.sample_rate()), (&[0.5, -1.0][..], 22_050));
    }
}

#[test]
fn a_bad_file_is_named_with_what_is_wrong() {
    let (folder, good) = (tempfile::tempdir().unwrap(), wav(1, 16, SampleFormat::Int, &[1_i16; 50]));
    let mut compressed = good.clone();
    compressed[20] = 2;
    for (bytes, fault) in [
        (b"OggS and so on".to_vec(), "not a WAV file"),
        (good[..good.len() - 9].to_vec(), "cut short"),
        (compressed, "save it as 16-bit PCM"),
        (wav::<i16>(1, 16, SampleFormat::Int, &[]), "no samples"),
        (wav(1, 32, SampleFormat::Float, &[f32::NAN]), "a sample is NaN"),
    ] {
        let path = folder.path().join("horn.wav");
        std::fs::write(&path, bytes).unwrap();
        let message = Sound::load_wav(&path).unwrap_err().to_string();
        assert!(message.contains("horn.wav: ") && message.contains(fault), "{message}");
    }
    let nowhere = folder.path().join("none/horn.wav");
    assert!(Sound::load_wav(&nowhere).unwrap_err().to_string().contains("horn.wav: "));
    assert!(Recording::new(stereo().1).save_wav(&nowhere).unwrap_err().to_string().contains("horn.wav: "));
}

#[test]
fn a_file_is_measured_before_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1_000_000_001).unwrap();
    assert!(Sound::load_wav(file.path()).unwrap_err().to_string().ends_with("past the limit of 1000000000"));
    assert!(Sound::load_wav(file.path().parent().unwrap()).unwrap_err().to_string().ends_with("it is a folder"));
}

#[test]
fn no_damage_to_a_header_panics() {
    for good in [wav(1, 16, SampleFormat::Int, &[1_i16; 8]), wav(4, 24, SampleFormat::Int, &[1_i32; 8])] {
        for at in 0..good.len() {
            assert!(Sound::from_wav(&good[..at]).is_err());
            for value in [0, 1, 7, 33, 128, 255] {
                let mut bytes = good.clone();
                bytes[at] = value;
                assert!(Sound::from_wav(&bytes).map_or(true, |sound| peak(sound.samples()) <= 16.0));
            }
        }
    }
}

#[test]
fn a_surround_file_names_its_loudspeakers() {
    // The bits of WAVEFORMATEXTENSIBLE's `dwChannelMask`.
    let (front, centre_and_subwoofer, back, side) = (0x3, 0xc, 0x30, 0x600_u32);
    let five = front | centre_and_subwoofer | back;
    for (layout, mask) in [(Layout::Quad, front | back), (Layout::Surround51, five), (Layout::Surround71, five | side)]
    {
        let mut recording = Recording::new(Stage::new(MixSettings::default().with_layout(layout)).unwrap().1);
        recording.advance(0.01).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        recording.save_wav(file.path()).unwrap();
        let bytes = std::fs::read(file.path()).unwrap();
        let format = bytes.windows(4).position(|tag| tag == b"fmt ").unwrap() + 8;
        assert_eq!(bytes[format + 20..][..4], mask.to_le_bytes());
        assert_eq!(Sound::load_wav(file.path()).unwrap().duration(), 0.01);
    }
}
