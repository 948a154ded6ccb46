//! An agent's memory: the few things that it knows of, and those that it has yet to react to.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use throng_math::{Point3, Vector3};
use throng_store::StateHasher;

use super::{Alert, Alertness, Belief, Report, Sense, Senses, Subject};
use crate::AiError;

/// How many things an agent keeps in mind, and how many more it can be about to react to.
const CAPACITY: usize = 3;

/// Seconds. What comes back into view this soon, as from behind a pillar, is followed with no new reaction time.
const GLANCE_AWAY: f32 = 1.0;

/// Seconds. A report must be this much fresher than what is known to be worth listening to.
const FRESHER: f32 = 1.0;

/// Or it must be this much more suspicious.
const GRAVER: f32 = 0.1;

/// Seconds. It keeps rounding from delaying a reaction by a whole turn.
const SLACK: f32 = 1e-4;

/// All that one agent believes about others. It holds three things at most, and drops the least pressing of the most
/// numerous kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Beliefs {
    /// The time of its last turn.
    pub(super) time: Option<f64>,
    /// The number of the first signal that it has not had the chance to notice.
    pub(super) next_signal: u64,
    known: ArrayVec<Belief, CAPACITY>,
    /// What has reached its senses, each with the seconds until it reacts.
    dawning: ArrayVec<(Belief, f32), CAPACITY>,
}

/// A figure in view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub(super) subject: Subject,
    pub(super) position: Point3<f32>,
    pub(super) velocity: Vector3<f32>,
    /// Suspicion a second.
    pub(super) rate: f32,
}

impl Beliefs {
    /// The beliefs of an agent that has sensed nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Everything that it knows of.
    #[inline]
    pub fn all(&self) -> &[Belief] {
        &self.known
    }

    /// The belief to act on about a kind of thing: of those that have roused it, or else of all, the latest.
    #[inline]
    pub fn about(&self, kind: u8) -> Option<&Belief> {
        let rank = |it: &Belief| (it.alertness > Alertness::Calm, it.is_in_sight, -it.age, it.suspicion);
        self.of_kind(kind).reduce(|best, other| if rank(other) > rank(best) { other } else { best })
    }

    /// How roused it is by any thing of a kind.
    #[inline]
    pub fn alertness(&self, kind: u8) -> Alertness {
        self.of_kind(kind).map(|belief| belief.alertness).max().unwrap_or_default()
    }

    /// Gives it a belief with no senses and no delay, as at the start of a game or from a save.
    pub fn instil(&mut self, senses: &Senses, report: Report, sense: Sense) -> Result<(), AiError> {
        report.check()?;
        let mut belief = Belief::new(report, sense);
        belief.fade(senses, 0.0);
        belief.judge(senses);
        self.known.retain(|other| other.subject != report.subject);
        keep_weightiest(&mut self.known, belief, |it| it.rank(report.position));
        Ok(())
    }

    /// Puts a kind of thing out of its mind, as when it gives up a search. That raises no [`Alert`].
    pub fn forget(&mut self, kind: u8) {
        self.known.retain(|belief| belief.subject.kind != kind);
    }

    /// The seconds from its last turn until it reacts to something. Give it a turn then, and it reacts on time.
    #[inline]
    pub fn next_reaction(&self) -> Option<f32> {
        self.dawning.iter().map(|&(_, wait)| wait - SLACK).reduce(f32::min)
    }

    /// Feeds all of it to a hasher.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { time, next_signal, known, dawning } = self;
        hasher.write(&[time.map_or(u64::MAX, f64::to_bits), *next_signal, known.len() as u64, dawning.len() as u64]);
        self.traces().for_each(|belief| belief.hash_into(hasher));
        dawning.iter().for_each(|(_, wait)| hasher.write(wait));
    }

    #[inline]
    fn of_kind(&self, kind: u8) -> impl Iterator<Item = &Belief> {
        self.known.iter().filter(move |belief| belief.subject.kind == kind)
    }

    fn traces(&self) -> impl Iterator<Item = &Belief> {
        self.known.iter().chain(self.dawning.iter().map(|(belief, _)| belief))
    }

    pub(super) fn is_watching(&self, subject: Subject) -> bool {
        self.traces().any(|trace| trace.is_in_sight && trace.subject == subject)
    }

    pub(super) fn knows_of(&self, subject: Subject) -> bool {
        self.traces().any(|trace| trace.subject == subject)
    }

    /// Whether a report, whose age is as of the last turn, would tell it anything.
    pub(super) fn is_news(&self, report: &Report) -> bool {
        let mut same = self.traces().filter(|trace| trace.subject == report.subject);
        same.all(|trace| report.age + FRESHER < trace.age || report.suspicion > trace.suspicion + GRAVER)
    }

    /// Passes `dt` seconds, at the end of which some figures are in view.
    pub(super) fn watch(&mut self, senses: &Senses, here: Point3<f32>, dt: f32, sightings: &[Sighting]) {
        self.dawning.iter_mut().for_each(|(_, wait)| *wait -= dt);
        for trace in self.known.iter_mut().chain(self.dawning.iter_mut().map(|(belief, _)| belief)) {
            let is_followed = trace.sense == Sense::Sight && (trace.is_in_sight || trace.age + dt < GLANCE_AWAY);
            match sightings.iter().find(|sighting| is_followed && sighting.subject == trace.subject) {
                Some(sighting) => trace.absorb(&sighting.over(if trace.is_in_sight { dt } else { 0.0 })),
                None => trace.fade(senses, dt),
            }
        }
        for sighting in sightings {
            if !self.is_watching(sighting.subject) {
                self.notice(here, sighting.over(0.0), senses.sight_reaction);
            }
        }
    }

    /// Has it react to some news in `wait` seconds. More of the same doesn't put that off.
    pub(super) fn notice(&mut self, here: Point3<f32>, news: Belief, wait: f32) {
        let is_alike = |other: &Belief| other.subject == news.subject && other.sense == news.sense;
        if let Some((earlier, _)) = self.dawning.iter_mut().find(|(other, _)| is_alike(other)) {
            earlier.absorb(&news);
        } else {
            keep_weightiest(&mut self.dawning, (news, wait), |(belief, _)| belief.rank(here));
        }
    }

    /// Takes in what it has had time to react to, and drops what it has forgotten.
    pub(super) fn react(&mut self, senses: &Senses, here: Point3<f32>, mut alert: impl FnMut(Alert)) {
        while let Some(ripe) = self.dawning.iter().position(|&(_, wait)| wait <= SLACK) {
            let (news, _) = self.dawning.remove(ripe);
            if let Some(belief) = self.known.iter_mut().find(|belief| belief.subject == news.subject) {
                belief.absorb(&news);
            } else if let Some(dropped) = keep_weightiest(&mut self.known, Belief::from_news(&news), |it| it.rank(here))
            {
                Belief { confidence: 0.0, ..dropped }.judge(senses).map(&mut alert);
            }
        }
        self.known.iter_mut().filter_map(|belief| belief.judge(senses)).for_each(alert);
        self.known.retain(|belief| belief.confidence > 0.0);
    }
}

impl Sighting {
    /// The news of having watched it for some seconds.
    fn over(&self, seconds: f32) -> Belief {
        let report = Report::new(self.subject, self.position, self.rate * seconds);
        Belief { velocity: self.velocity, is_in_sight: true, ..Belief::new(report, Sense::Sight) }
    }
}

/// Adds an item to a list. `rank` gives an item's kind and its weight. If the list is full, the lightest of the most
/// numerous kind is left out and returned, so that many things of one kind blind nobody to another.
pub(super) fn keep_weightiest<T, const N: usize>(
    list: &mut ArrayVec<T, N>,
    item: T,
    rank: impl Fn(&T) -> (u8, f32),
) -> Option<T> {
    let item = list.try_push(item).err()?.element();
    let (ranks, own): ([_; N], _) = (std::array::from_fn(|index| rank(&list[index])), rank(&item));
    let worth = |&(kind, weight): &(u8, f32)| {
        (Reverse(ranks.iter().chain([&own]).filter(|other| other.0 == kind).count()), weight)
    };
    let least =
        ranks.iter().map(worth).enumerate().reduce(|least, other| if other.1 < least.1 { other } else { least })?;
    Some(if least.1 < worth(&own) { std::mem::replace(&mut list[least.0], item) } else { item })
}
