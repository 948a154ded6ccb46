//! The few calls of ALSA that playing needs, from a library that is loaded at run time.

#![expect(unsafe_code, reason = "it calls a C library")]

use std::ffi::{CStr, CString, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;
use std::time::Duration;

use libloading::Library;

const LIBRARY: &str = "libasound.so.2";
const STREAM_PLAYBACK: c_int = 0;
/// Without this, opening a busy device waits until it is free.
const NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;
const EAGAIN: c_int = 11;
/// The longest that a write waits for room, in milliseconds.
const PATIENCE: c_int = 100;

type Handle = *mut c_void;
/// Takes a file, a line, a function, an error, a format and a `va_list`, which is passed as one pointer.
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

extern "C" fn say_nothing(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

/// Each has the signature that `alsa/pcm.h` or `alsa/error.h` declares.
struct Functions {
    set_local_handler: unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>,
    strerror: unsafe extern "C" fn(c_int) -> *const c_char,
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    wait: unsafe extern "C" fn(Handle, c_int) -> c_int,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
}

impl Functions {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: loading ALSA asks nothing of the caller. It is never unloaded, so the functions stay valid.
        let library = std::mem::ManuallyDrop::new(unsafe { Library::new(LIBRARY) }?);
        // SAFETY: each field's type is its function's signature.
        unsafe {
            Ok(Self {
                set_local_handler: *library.get(b"snd_lib_error_set_local\0")?,
                strerror: *library.get(b"snd_strerror\0")?,
                open: *library.get(b"snd_pcm_open\0")?,
                set_params: *library.get(b"snd_pcm_set_params\0")?,
                write: *library.get(b"snd_pcm_writei\0")?,
                wait: *library.get(b"snd_pcm_wait\0")?,
                recover: *library.get(b"snd_pcm_recover\0")?,
                close: *library.get(b"snd_pcm_close\0")?,
            })
        }
    }

    /// Turns a negative result into its message.
    fn check(&self, result: c_int) -> Result<(), String> {
        if result >= 0 {
            return Ok(());
        }
        // SAFETY: for any number it returns a terminated string, which is copied before this thread's next call.
        Err(unsafe { CStr::from_ptr((self.strerror)(result)) }.to_string_lossy().into_owned())
    }
}

/// A device that is open for playing 16-bit samples. It stays on the thread that opened it.
pub(super) struct Pcm {
    alsa: Functions,
    handle: Handle,
    channels: usize,
}

impl Pcm {
    /// Also stops ALSA from printing on this thread.
    pub(super) fn open(name: &str, channels: usize, rate: u32, buffer: Duration) -> Result<Self, String> {
        let alsa = Functions::load().map_err(|error| format!("can't load ALSA: {error}"))?;
        let terminated = CString::new(name).map_err(|_| format!("{name:?} is not the name of a sound device"))?;
        // SAFETY: the handler has the declared signature, reads no argument and lives as long as the program.
        unsafe { (alsa.set_local_handler)(say_nothing) };

        let mut handle = ptr::null_mut();
        // SAFETY: both pointers are valid during the call, and the name is terminated.
        let opened = unsafe { (alsa.open)(&raw mut handle, terminated.as_ptr(), STREAM_PLAYBACK, NONBLOCK) };
        alsa.check(opened).map_err(|reason| format!("can't open the sound device `{name}`: {reason}"))?;

        let pcm = Self { alsa, handle, channels };
        let (may_resample, latency) = (1, buffer.as_micros() as c_uint);
        // SAFETY: the handle is open.
        let set = unsafe {
            (pcm.alsa.set_params)(
                handle,
                FORMAT_S16,
                ACCESS_RW_INTERLEAVED,
                channels as c_uint,
                rate,
                may_resample,
                latency,
            )
        };
        let refused =
            |reason| format!("the sound device `{name}` won't play {channels} channels at {rate} Hz: {reason}");
        pcm.alsa.check(set).map_err(refused)?;
        Ok(pcm)
    }

    /// Writes whole frames, and returns how many samples the device took. If it takes none, this waits for room or
    /// restarts it after it has run dry.
    pub(super) fn write(&mut self, samples: &[i16]) -> Result<usize, String> {
        let frames = (samples.len() / self.channels) as c_ulong;
        // SAFETY: the handle is open, and `samples` holds that many frames in the format that it was set to.
        let result = unsafe { (self.alsa.write)(self.handle, samples.as_ptr().cast(), frames) };
        if result > 0 {
            return Ok(result as usize * self.channels);
        }
        let mut status = result as c_int;
        if status == 0 || status == -EAGAIN {
            // SAFETY: the handle is open.
            status = unsafe { (self.alsa.wait)(self.handle, PATIENCE) };
        }
        if status < 0 {
            let silently = 1;
            // SAFETY: the handle is open.
            self.alsa.check(unsafe { (self.alsa.recover)(self.handle, status, silently) })?;
        }
        Ok(0)
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.alsa.close)(self.handle) };
    }
}
