//! Sound for whatever runs in a window. With no device it says so once, and all else goes on.

use throng_audio::{AudioError, Mixer};

use crate::console;

/// A mixer on the sound device, or nothing. With nothing, its stage takes every call and stays silent.
#[derive(Default)]
pub(crate) struct Speaker(Option<throng_audio::Speaker>);

impl Speaker {
    /// Opens the default device, or warns that it can't.
    pub(crate) fn open(mixer: Mixer) -> Self {
        Self(throng_audio::Speaker::open(mixer).inspect_err(warn).ok())
    }

    /// Whether it is playing. The first call after the device has failed warns of that, so call it on every tick.
    pub(crate) fn poll(&mut self) -> bool {
        if let Some(failure) = self.0.as_ref().and_then(throng_audio::Speaker::failure) {
            warn(&failure);
            self.0 = None;
        }
        self.0.is_some()
    }
}

fn warn(error: &AudioError) {
    console::tell("warning", format_args!("{error}; going on without sound"));
}
