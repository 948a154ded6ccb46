use std::fmt;

use serde::{Serialize, Serializer};
use throng_crowd::Status;
use throng_world::Stage;
use throng_world::game::{Game, GameEvent, Outcome};

use crate::simulation::Simulation;

/// How long the ticks so far took, in milliseconds. Tick 0, which adds the crowd, is left out.
#[derive(Default)]
pub(super) struct Timings {
    ticks: Vec<f64>,
    stage_totals: [f64; Stage::ALL.len()],
    /// The number of ticks after which a game last ended.
    ended_at: Option<u64>,
}

#[derive(Serialize)]
pub(super) struct Report {
    agents: usize,
    ticks: u64,
    state_hash: String,
    /// `won` or `lost`, once a game is.
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ended_at: Option<u64>,
    at_end: Census,
    tick_ms: Spread,
    #[serde(serialize_with = "as_object")]
    stage_ms: Vec<(&'static str, f64)>,
}

/// How the agents were getting on.
#[derive(Serialize)]
struct Census {
    walking: usize,
    /// Those who have arrived, or have no goal.
    standing: usize,
    unreachable: usize,
    stuck: usize,
    left: usize,
}

#[derive(Debug, PartialEq, Serialize)]
struct Spread {
    mean: f64,
    p99: f64,
    max: f64,
}

impl Timings {
    pub(super) fn record(&mut self, simulation: &Simulation) {
        if simulation.events.iter().any(|event| matches!(event, GameEvent::Ended(_))) {
            self.ended_at = Some(simulation.ticks);
        }
        let stages = simulation.stage_times.iter().map(|time| time.as_secs_f64() * 1000.0);
        self.ticks.push(stages.clone().sum());
        self.stage_totals.iter_mut().zip(stages).for_each(|(total, time)| *total += time);
    }

    pub(super) fn report(self, simulation: &Simulation) -> Report {
        let means = self.stage_totals.map(|total| rounded(total / self.ticks.len().max(1) as f64));
        let outcome = simulation.game().and_then(Game::outcome);
        Report {
            agents: simulation.roster().len(),
            ticks: simulation.ticks,
            outcome: outcome.map(|outcome| if outcome == Outcome::Won { "won" } else { "lost" }),
            ended_at: outcome.and(self.ended_at),
            state_hash: format!("{:016x}", simulation.state_hash()),
            at_end: Census::of(simulation),
            stage_ms: Stage::ALL.iter().map(|stage| stage.name()).zip(means).collect(),
            tick_ms: Spread::of(self.ticks),
        }
    }
}

impl Census {
    fn of(simulation: &Simulation) -> Self {
        let (crowd, roster) = (simulation.world().crowd(), simulation.roster());
        let statuses: Vec<_> =
            roster.iter().filter_map(|&agent| Some(crowd.statuses()[crowd.index_of(agent)?])).collect();
        let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
        Self {
            walking: count(Status::Walking),
            standing: count(Status::Arrived) + count(Status::Idle),
            unreachable: count(Status::Unreachable),
            stuck: count(Status::Stuck),
            left: roster.len() - statuses.len(),
        }
    }
}

impl Spread {
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let percentile = |percent: usize| samples.get((samples.len() * percent).div_ceil(100).saturating_sub(1));
        let [p99, max] = [99, 100].map(|percent| rounded(percentile(percent).copied().unwrap_or(0.0)));
        Self {
            mean: rounded(samples.iter().fold(0.0, |sum, sample| sum + sample) / samples.len().max(1) as f64),
            p99,
            max,
        }
    }
}

/// To a tenth of a microsecond.
fn rounded(milliseconds: f64) -> f64 {
    (milliseconds * 1e4).round() / 1e4
}

fn as_object<S: Serializer>(entries: &[(&str, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().copied())
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { agents, ticks, state_hash, outcome, ended_at, at_end, tick_ms: Spread { mean, p99, max }, stage_ms } =
            self;
        writeln!(formatter, "{agents} agents, {ticks} ticks, state hash {state_hash}")?;
        if let Some(outcome) = outcome {
            let when = ended_at.map(|ticks| format!(" after {ticks} ticks")).unwrap_or_default();
            writeln!(formatter, "the game was {outcome}{when}")?;
        }
        let Census { walking, standing, unreachable, stuck, left } = at_end;
        write!(formatter, "at the end: {walking} walking, {standing} standing, {left} left, ")?;
        writeln!(formatter, "{stuck} stuck, {unreachable} with no way to their goal")?;
        write!(formatter, "tick      {mean:>8.3} ms on average, {p99:.3} at the 99th percentile, {max:.3} at most")?;
        stage_ms.iter().try_for_each(|(stage, mean)| write!(formatter, "\n  {stage:<8}{mean:>8.3}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_percentile_is_by_nearest_rank() {
        assert_eq!(
            Spread::of((1..=200).rev().map(f64::from).collect()),
            Spread { mean: 100.5, p99: 198.0, max: 200.0 }
        );
        assert_eq!(Spread::of(Vec::new()), Spread { mean: 0.0, p99: 0.0, max: 0.0 });
    }
}
