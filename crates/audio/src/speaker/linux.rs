//! The stream on Linux: a thread that feeds an ALSA device.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Failure;
use super::alsa::Pcm;
use crate::wav::to_i16;
use crate::{Layout, Mixer};

/// The frames that are written at once.
const PERIOD: usize = 256;
/// How much the device holds: more is safer on a busy machine, and later.
const BUFFER: Duration = Duration::from_millis(50);
/// A device that takes samples faster than this many times their rate, after a head start, has no clock of its own.
const FASTEST_CLOCK: f64 = 1.02;
const HEAD_START: Duration = Duration::from_millis(500);

pub(super) struct Stream {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Stream {
    pub(super) fn open(mixer: Mixer, name: Option<&str>, failure: Failure) -> Result<Self, String> {
        let (name, stop) = (name.unwrap_or("default").to_owned(), Arc::new(AtomicBool::new(false)));
        let (stopped, (tell, opened)) = (Arc::clone(&stop), mpsc::sync_channel(1));
        // The device is opened on the thread that uses it, since ALSA is silenced for one thread at a time.
        let work = move || {
            let settings = mixer.settings();
            match Pcm::open(&name, settings.layout.channels(), settings.sample_rate, BUFFER) {
                Err(reason) => drop(tell.send(Err(reason))),
                Ok(mut pcm) => {
                    drop(tell.send(Ok(())));
                    if let Err(reason) = feed(&mut pcm, mixer, &stopped) {
                        failure.get_or_init(|| format!("the sound device `{name}` failed: {reason}"));
                    }
                }
            }
        };
        let thread = thread::Builder::new().name("throng-audio".into()).spawn(work);
        let stream = Self { stop, thread: Some(thread.map_err(|error| format!("can't start a thread: {error}"))?) };
        opened.recv().map_err(|_| "the sound thread ended early")?.map(|()| stream)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

fn feed(pcm: &mut Pcm, mut mixer: Mixer, stop: &AtomicBool) -> Result<(), String> {
    let order = channel_order(mixer.settings().layout);
    let period = Duration::from_secs_f64(PERIOD as f64 / f64::from(mixer.settings().sample_rate));
    let (mut mixed, mut samples) = (vec![0.0; PERIOD * order.len()], vec![0; PERIOD * order.len()]);
    let (mut written, mut played) = (samples.len(), Duration::ZERO);
    #[expect(clippy::disallowed_methods, reason = "it paces the output, and changes no sample")]
    let began = Instant::now();

    while !stop.load(Ordering::Relaxed) {
        if written < samples.len() {
            written += pcm.write(&samples[written..])?;
        } else if played > began.elapsed().mul_f64(FASTEST_CLOCK) + HEAD_START {
            // ALSA's null device never makes a writer wait, and would take a whole core.
            thread::sleep(period);
        } else {
            mixer.render(&mut mixed);
            for (out, frame) in samples.chunks_exact_mut(order.len()).zip(mixed.chunks_exact(order.len())) {
                out.iter_mut().zip(order).for_each(|(sample, &channel)| *sample = to_i16(frame[channel]));
            }
            (written, played) = (0, played + period);
        }
    }
    Ok(())
}

/// The mixer's channel for each of ALSA's, which has the back pair before the centre and the subwoofer.
fn channel_order(layout: Layout) -> &'static [usize] {
    match layout {
        Layout::Stereo => &[0, 1],
        Layout::Quad => &[0, 1, 2, 3],
        Layout::Surround51 => &[0, 1, 4, 5, 2, 3],
        Layout::Surround71 => &[0, 1, 4, 5, 2, 3, 6, 7],
    }
}
