use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Result;

use super::feet::Feet;
use crate::files::{Output, blame};
use crate::simulation::Simulation;

/// A CSV file of where everyone is. It appears only when it is finished.
pub(super) struct Trace<'a> {
    path: &'a Path,
    file: BufWriter<Output>,
    /// Ticks from one set of rows to the next.
    every: u64,
    feet: Option<Feet>,
}

impl<'a> Trace<'a> {
    pub(super) fn create(path: &'a Path, every: u64, feet: Option<Feet>) -> Result<Self> {
        let mut file = BufWriter::new(Output::create(path)?);
        let more = if feet.is_some() { ",lx,ly,lz,rx,ry,rz" } else { "" };
        blame(path, writeln!(file, "time,agent,x,y,z,heading{more}"))?;
        Ok(Self { path, file, every, feet })
    }

    /// Adds the rows for the tick that has just ended, if it is one to keep.
    pub(super) fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let (world, roster) = (simulation.world(), simulation.roster());
        let ankles = self.feet.as_mut().map_or(&[][..], |feet| feet.follow(simulation));
        if !simulation.ticks.is_multiple_of(self.every) {
            return Ok(());
        }
        let (time, crowd) = (simulation.ticks as f64 / f64::from(world.settings().tick_rate), world.crowd());
        for (number, &agent) in roster.iter().enumerate() {
            if let Some(index) = crowd.index_of(agent) {
                let ([x, y, z], heading) = (crowd.positions()[index].into(), crowd.headings()[index]);
                blame(self.path, write!(self.file, "{time:.4},{number},{x:.4},{y:.4},{z:.4},{heading:.4}"))?;
                for coordinate in ankles.get(number).into_iter().flatten().flat_map(|ankle| &ankle.coords) {
                    blame(self.path, write!(self.file, ",{coordinate:.4}"))?;
                }
                blame(self.path, writeln!(self.file))?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        blame(self.path, self.file.into_inner().map_err(io::Error::from))?.commit()
    }
}
