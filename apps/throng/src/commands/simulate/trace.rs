use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use throng_store::AtomicFile;

use crate::simulation::Simulation;

/// A CSV file of where everyone is. It appears only when it is finished.
pub(super) struct Trace<'a> {
    path: &'a Path,
    file: BufWriter<AtomicFile>,
    /// Ticks from one set of rows to the next.
    every: u64,
}

impl<'a> Trace<'a> {
    pub(super) fn create(path: &'a Path, every: u64) -> Result<Self> {
        let mut file = BufWriter::new(blame(path, AtomicFile::create(path))?);
        blame(path, writeln!(file, "time,agent,x,y,z,heading"))?;
        Ok(Self { path, file, every })
    }

    /// Adds the rows for the tick that has just ended, if it is one to keep.
    pub(super) fn record(&mut self, Simulation { world, roster, .. }: &Simulation) -> Result<()> {
        if !world.next_tick().is_multiple_of(self.every) {
            return Ok(());
        }
        let (time, crowd) = (world.next_tick() as f64 / f64::from(world.settings().tick_rate), world.crowd());
        for (number, &agent) in roster.iter().enumerate() {
            if let Some(index) = crowd.index_of(agent) {
                let ([x, y, z], heading) = (crowd.positions()[index].into(), crowd.headings()[index]);
                blame(self.path, writeln!(self.file, "{time:.4},{number},{x:.4},{y:.4},{z:.4},{heading:.4}"))?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        blame(self.path, self.file.into_inner().map_err(io::Error::from).and_then(AtomicFile::commit))
    }
}

fn blame<T>(path: &Path, outcome: io::Result<T>) -> Result<T> {
    outcome.with_context(|| format!("can't write {}", path.display()))
}
