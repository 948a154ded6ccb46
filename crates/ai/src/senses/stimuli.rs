//! What there is to sense at one moment.

use std::collections::VecDeque;

use throng_math::Point3;
use throng_spatial::HashGrid;
use throng_store::StateHasher;

use super::earshots::Earshots;
use super::signal::Medium;
use super::{Figure, Signal};
use crate::AiError;
use crate::error::check_range;

/// The seconds for which a signal waits for those who think seldom.
const LINGERING: f64 = 4.0;

/// The most signals that wait, and the most notices that are up. One more pushes out the oldest.
const MOST_SIGNALS: usize = 1024;

/// So few figures are quicker to go through than to look up.
const FEW_FIGURES: usize = 16;

/// Metres: about the usual range of sight.
const CELL_SIZE: f32 = 16.0;

/// The figures that are about, the signals of the last few seconds, and the notices that are up.
///
/// On each tick, [`advance`](Self::advance) it and [`send`](Self::send) what happens. Then let any agents
/// [`perceive`](Self::perceive) it, on any threads. One that has a turn every few ticks misses no signal in between.
#[derive(Clone, Debug)]
pub struct Stimuli {
    /// Seconds.
    pub(super) time: f64,
    figures: Vec<Figure>,
    /// Of the figures' heads.
    grid: HashGrid,
    /// Each with the time that it was sent, the oldest first.
    signals: VecDeque<(Signal, f64)>,
    /// In step with the signals.
    earshots: Earshots,
    /// How many have ever been in `signals`.
    pub(super) signals_sent: u64,
    /// Each with the time that it comes down.
    pub(super) notices: VecDeque<(Signal, f64)>,
}

impl Default for Stimuli {
    fn default() -> Self {
        Self {
            time: 0.0,
            figures: Vec::new(),
            grid: HashGrid::new(CELL_SIZE).expect("the cell size is valid"),
            signals: VecDeque::with_capacity(MOST_SIGNALS),
            earshots: Earshots::with_capacity(MOST_SIGNALS + 1),
            signals_sent: 0,
            notices: VecDeque::new(),
        }
    }
}

impl Stimuli {
    /// Nothing to sense, at time 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves on by `dt` seconds, in `0..=3600`. Signals that are sent after this are of the new time.
    pub fn advance(&mut self, dt: f32) -> Result<(), AiError> {
        check_range("time step", dt, 0.0..=3600.0)?;
        self.time += f64::from(dt);
        while self.signals.pop_front_if(|&mut (_, sent)| sent + LINGERING < self.time).is_some() {}
        self.earshots.keep_latest(self.signals.len());
        self.notices.retain(|&(_, until)| self.time < until);
        Ok(())
    }

    /// Replaces the figures. List only those that someone may take an interest in. After an error there are none.
    pub fn show(&mut self, figures: impl IntoIterator<Item = Figure>) -> Result<(), AiError> {
        self.figures.clear();
        self.figures.extend(figures);
        let checked = self.figures.iter().try_for_each(Figure::check).inspect_err(|_| self.figures.clear());
        self.grid.rebuild(self.figures.iter().map(Figure::head)).expect("the figures are finite");
        checked
    }

    /// The figures that were last shown.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// The notices that are up, each with the seconds that it has left.
    pub fn notices(&self) -> impl Iterator<Item = (Signal, f32)> {
        self.notices.iter().map(|&(notice, until)| (notice, (until - self.time) as f32))
    }

    /// Makes a noise, shouts, gestures or puts up a notice.
    pub fn send(&mut self, signal: Signal) -> Result<(), AiError> {
        signal.check()?;
        let (list, time) = if let Medium::Notice(seconds) = signal.medium {
            (&mut self.notices, self.time + f64::from(seconds))
        } else {
            self.signals_sent += 1;
            self.earshots.push(signal.origin, signal.carries().unwrap_or(f32::INFINITY));
            (&mut self.signals, self.time)
        };
        if list.len() == MOST_SIGNALS {
            list.pop_front();
        }
        list.push_back((signal, time));
        self.earshots.keep_latest(self.signals.len());
        Ok(())
    }

    /// Feeds a hasher all but the figures, which are shown anew on each tick.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { time, figures: _, grid: _, signals, earshots: _, signals_sent, notices } = self;
        hasher.write(&[time.to_bits(), *signals_sent, signals.len() as u64, notices.len() as u64]);
        for (signal, time) in signals.iter().chain(notices) {
            signal.hash_into(hasher);
            hasher.write(time);
        }
    }

    /// Visits the figures whose heads are within some metres of a point.
    #[inline]
    pub(super) fn for_each_figure_near<'a>(
        &'a self,
        point: Point3<f32>,
        reach: f32,
        mut visit: impl FnMut(&'a Figure),
    ) {
        if self.figures.len() <= FEW_FIGURES {
            self.figures.iter().filter(|it| (it.head() - point).norm_squared() <= reach * reach).for_each(visit);
        } else {
            self.grid.for_each_in_radius(point, reach, |index| visit(&self.figures[index]));
        }
    }

    /// How many signals are waiting from some number on.
    #[inline]
    pub(super) fn count_from(&self, number: u64) -> usize {
        self.signals_sent.saturating_sub(number).min(self.signals.len() as u64) as usize
    }

    /// Visits those of the latest `count` signals that may reach an ear of some keenness, each with the seconds since
    /// it was sent.
    #[inline]
    pub(super) fn for_each_signal_near<'a>(
        &'a self,
        count: usize,
        ear: Point3<f32>,
        hearing: f32,
        mut visit: impl FnMut(&'a Signal, f32),
    ) {
        self.earshots.for_each_reaching(self.signals.len() - count, ear, hearing, |index| {
            let (signal, sent) = &self.signals[index];
            visit(signal, (self.time - sent) as f32);
        });
    }
}
