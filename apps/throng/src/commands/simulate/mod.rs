//! `throng simulate`

mod feet;
mod report;
mod trace;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use self::feet::Feet;
use self::report::Timings;
use self::trace::Trace;
use crate::cli::Global;
use crate::console;
use crate::level::Purpose;
use crate::numbers::within;
use crate::simulation::{self, Simulation};

const DEFAULT_SECONDS: f32 = 10.0;

/// Run the world with no graphics, as fast as it goes, and report its state hash and times
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  throng simulate keep.obj --agents 5000 --seconds 30 --trace walks.csv\n  \
                        throng simulate --replay heist.replay")]
pub(crate) struct Args {
    /// How long to simulate [default: 10, or the length of a replay]
    #[arg(long, value_name = "S", value_parser = within(0.0..=86_400.0))]
    seconds: Option<f32>,

    /// Write `time,agent,x,y,z,heading` for each agent and tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,

    /// Keep only every Nth tick in the trace
    #[arg(long, value_name = "N", default_value_t = 1, requires = "trace", value_parser = clap::value_parser!(u64).range(1..))]
    trace_every: u64,

    /// Add `lx,ly,lz,rx,ry,rz` to the trace: both ankles, as a close camera would see them
    #[arg(long, requires = "trace")]
    trace_feet: bool,

    #[command(flatten)]
    pub(crate) simulation: simulation::Options,
}

impl Args {
    /// A plain run of a simulation.
    pub(crate) fn of(simulation: simulation::Options) -> Self {
        Self { seconds: None, trace: None, trace_every: 1, trace_feet: false, simulation }
    }
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    args.trace.iter().try_for_each(|path| args.simulation.check_output(path))?;
    let mut simulation = Simulation::start(&args.simulation, global, Purpose::Headless)?;
    let feet = args.trace_feet.then(|| Feet::new(&simulation)).transpose()?;
    let mut trace = args.trace.as_deref().map(|path| Trace::create(path, args.trace_every, feet)).transpose()?;
    let ticks_in = |seconds| (f64::from(seconds) * f64::from(simulation.world().settings().tick_rate)).round() as u64;
    let ticks = args.seconds.map(ticks_in).or(simulation.tape.length()).unwrap_or(ticks_in(DEFAULT_SECONDS));
    let mut timings = Timings::default();

    console::with_progress("Simulating", |progress| {
        progress.add_work(ticks as usize);
        let mut record = |simulation: &Simulation| trace.as_mut().map_or(Ok(()), |trace| trace.record(simulation));
        record(&simulation)?;
        while simulation.ticks < ticks {
            simulation.step();
            timings.record(&simulation);
            record(&simulation)?;
            progress.advance(1);
        }
        trace.map_or(Ok(()), Trace::finish)
    })?;

    simulation.end_recording()?;
    args.simulation.save.as_deref().map_or(Ok(()), |path| simulation.save(path))?;

    let report = timings.report(&simulation);
    let text = if global.json { serde_json::to_string(&report)? } else { report.to_string() };
    let printed = writeln!(io::stdout(), "{text}");
    simulation.tape.check()?;
    Ok(printed?)
}
