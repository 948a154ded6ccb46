//! The harness of the side-by-side benchmarks: it times two sides in turns, and reports each one's median.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

/// What every benchmark is given.
#[derive(Debug, clap::Args)]
pub struct Bench {
    /// A folder of real levels and characters to use in place of the built-in content
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print a line of JSON for each benchmark and input
    #[arg(long)]
    json: bool,
}

/// What both sides cost on one input. Lower is better.
#[derive(Debug)]
pub struct Outcome<'a> {
    /// The benchmark.
    pub name: &'a str,
    /// What it ran on.
    pub input: &'a str,
    /// The unit of both costs.
    pub unit: &'a str,
    /// Throng's cost.
    pub ours: f64,
    /// The other side's name and version.
    pub peer: &'a str,
    /// The other side's cost.
    pub theirs: f64,
}

impl Bench {
    /// The folder of real files, unless the built-in content is to be used.
    pub fn data(&self) -> Option<&Path> {
        self.data.as_deref()
    }

    /// Prints an outcome.
    pub fn report(&self, outcome: &Outcome<'_>) -> Result<()> {
        let &Outcome { name, input, unit, ours, peer, theirs } = outcome;
        let line = if self.json {
            serde_json::json!({"name": name, "input": input, "unit": unit, "ours": ours, "peer": peer, "theirs": theirs})
                .to_string()
        } else {
            let ratio = theirs / ours;
            format!("{name:<18} {input:<36} {ratio:>6.2}x   {ours:>9.2} {unit}, {peer} {theirs:.2} {unit}")
        };
        Ok(writeln!(io::stdout(), "{line}")?)
    }
}

/// Runs two sides in turns, so that both meet the same machine, and returns the median seconds of each.
pub fn in_turns(repeats: usize, mut ours: impl FnMut(), mut theirs: impl FnMut()) -> (f64, f64) {
    let (ours, theirs) = (0..repeats).map(|_| (seconds(&mut ours), seconds(&mut theirs))).unzip();
    (median(ours), median(theirs))
}

/// How long some work takes.
#[expect(clippy::disallowed_methods, reason = "benchmarks measure time")]
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// How long some work takes, unless it fails.
pub fn try_seconds<E>(work: impl FnOnce() -> Result<(), E>) -> Result<f64, E> {
    let mut outcome = Ok(());
    let taken = seconds(|| outcome = work());
    outcome.map(|()| taken)
}

/// The middle of some samples, of which there is at least one.
pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    f64::midpoint(samples[(samples.len() - 1) / 2], samples[samples.len() / 2])
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn the_median_ignores_outliers() {
        assert_eq!(median(vec![900.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![900.0, 1.0, 2.0, 3.0]), 2.5);
    }

    #[test]
    fn the_sides_take_turns() {
        let order = RefCell::new(String::new());
        in_turns(3, || order.borrow_mut().push('a'), || order.borrow_mut().push('b'));
        assert_eq!(order.into_inner(), "ababab");
    }
}
