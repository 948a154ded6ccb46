//! Records the engine's spans as a Chrome trace, which Perfetto opens.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use tracing::Metadata;
use tracing_chrome::ChromeLayerBuilder;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::layer::SubscriberExt;

use crate::files::{Output, blame};

/// A file, or the first thing that went wrong with it. The recorder panics at an error, so it is shown none.
#[derive(Clone)]
struct Sink(Arc<Mutex<io::Result<Output>>>);

/// Does some work, and writes the spans of all threads meanwhile, even if it fails. A process can do this once.
pub(crate) fn record(path: &Path, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let sink = Sink(Arc::new(Mutex::new(Ok(Output::create(path)?))));
    let (recorder, recording) = ChromeLayerBuilder::new().writer(sink.clone()).include_locations(false).build();
    let is_ours = |span: &Metadata<'_>| span.target().starts_with("throng");
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(recorder).with(filter_fn(is_ours)))?;

    let outcome = work();
    drop(recording);
    let file = sink.with(|file| std::mem::replace(file, Err(io::ErrorKind::BrokenPipe.into())));
    let written = blame(path, file).and_then(Output::commit);
    outcome.and(written)
}

impl Sink {
    fn with<T>(&self, work: impl FnOnce(&mut io::Result<Output>) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|file| {
            if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(bytes)) {
                *file = Err(error);
            }
        });
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
