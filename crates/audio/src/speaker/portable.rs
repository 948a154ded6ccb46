//! The stream on macOS and Windows, through cpal.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, OutputCallbackInfo, StreamConfig};

use super::Failure;
use crate::Mixer;

pub(super) struct Stream {
    _playing: cpal::Stream,
}

impl Stream {
    pub(super) fn open(mut mixer: Mixer, name: Option<&str>, failure: Failure) -> Result<Self, String> {
        let host = cpal::default_host();
        let device = match name {
            None => host.default_output_device().ok_or("there is no sound device")?,
            Some(name) => host
                .output_devices()
                .map_err(|error| format!("can't list the sound devices: {error}"))?
                .find(|device| device.description().is_ok_and(|description| description.name() == name))
                .ok_or_else(|| format!("there is no sound device called `{name}`"))?,
        };

        let (channels, sample_rate) = (mixer.settings().layout.channels() as u16, mixer.settings().sample_rate);
        let config = StreamConfig { channels, sample_rate, buffer_size: BufferSize::Default };
        let render = move |samples: &mut [f32], _: &OutputCallbackInfo| mixer.render(samples);
        let on_error = move |error: cpal::Error| {
            // The stream plays on after these.
            if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
                failure.get_or_init(|| format!("the sound device failed: {error}"));
            }
        };
        let refused = |error| format!("the sound device won't play {channels} channels at {sample_rate} Hz: {error}");
        let playing = device.build_output_stream(config, render, on_error, None).map_err(refused)?;
        playing.play().map_err(refused)?;
        Ok(Self { _playing: playing })
    }
}
