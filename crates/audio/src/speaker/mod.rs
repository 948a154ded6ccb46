//! Plays a mixer on a sound device.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

use std::fmt;
use std::sync::{Arc, OnceLock};

#[cfg(target_os = "linux")]
use self::linux::Stream;
#[cfg(not(target_os = "linux"))]
use self::portable::Stream;
use crate::{AudioError, Mixer};

/// Why a stream ended by itself, once it has.
type Failure = Arc<OnceLock<String>>;

/// Plays a [`Mixer`] on a thread of its own, until it is dropped.
///
/// On Linux it loads `libasound.so.2` when it is opened, so a program builds and starts without that. Elsewhere it uses
/// cpal.
pub struct Speaker {
    _stream: Stream,
    failure: Failure,
}

impl Speaker {
    /// Opens the system's default device. It prints nothing.
    ///
    /// # Errors
    /// If there is no device, or it won't take the mixer's rate and channels. The mixer is then dropped, and its stage
    /// goes on in silence.
    pub fn open(mixer: Mixer) -> Result<Self, AudioError> {
        Self::start(mixer, None)
    }

    /// Opens a device by its name: one of ALSA's, such as `plug:surround51`, or elsewhere what the system calls it.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_named(mixer: Mixer, device: &str) -> Result<Self, AudioError> {
        Self::start(mixer, Some(device))
    }

    /// Why it has fallen silent, if it has: the device was unplugged, say.
    pub fn failure(&self) -> Option<AudioError> {
        self.failure.get().cloned().map(AudioError::Device)
    }

    fn start(mixer: Mixer, device: Option<&str>) -> Result<Self, AudioError> {
        let failure = Failure::default();
        let stream = Stream::open(mixer, device, Arc::clone(&failure)).map_err(AudioError::Device)?;
        Ok(Self { _stream: stream, failure })
    }
}

impl fmt::Debug for Speaker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Speaker").field("failure", &self.failure.get()).finish_non_exhaustive()
    }
}
