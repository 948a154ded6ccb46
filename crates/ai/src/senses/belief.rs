//! What an agent believes about one thing.

use throng_math::{Point3, Vector3};
use throng_store::StateHasher;

use super::{Report, Senses};

/// Noises alone raise suspicion no higher than this, which is short of alarm.
const MOST_FROM_NOISE: f32 = 0.9;

/// An agent calms down by a step when its suspicion has fallen to this share of what roused it.
const RELAXING: f32 = 0.5;

/// What a belief is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    /// What sort of thing it is, in your own numbering: an intruder, a body, a fire.
    pub kind: u8,
    /// Which one it is. A noise doesn't tell.
    pub id: Option<u64>,
}

impl Subject {
    pub(super) fn hash_into(self, hasher: &mut StateHasher) {
        hasher.write(&[self.kind.into(), self.id.is_some().into(), self.id.unwrap_or(0)]);
    }
}

/// A way of coming to know something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sense {
    /// It was seen.
    Sight,
    /// It made a noise.
    Hearing,
    /// Another shouted, gestured or left a notice.
    Told,
}

/// How roused an agent is. It goes up at a threshold of suspicion, and down again at half of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Alertness {
    /// It thinks nothing of it.
    #[default]
    Calm,
    /// Its suspicion has reached [`suspicious_at`](Senses::suspicious_at).
    Suspicious,
    /// Its suspicion has reached 1.
    Alarmed,
}

/// A change of an agent's alertness to one thing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alert {
    /// What it was before.
    pub from: Alertness,
    /// The belief, with its new alertness.
    pub belief: Belief,
}

/// What an agent believes about one thing, as of its last turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Belief {
    /// What it is about.
    pub subject: Subject,
    /// Where it was last sensed, which may not be where it is.
    pub position: Point3<f32>,
    /// How it was moving, if it was seen, in metres a second.
    pub velocity: Vector3<f32>,
    /// How the last news of it came.
    pub sense: Sense,
    /// Whether it is being seen now.
    pub is_in_sight: bool,
    /// The seconds since it was sensed, by this agent or by the first in a chain of tellers.
    pub age: f32,
    /// From 1 when it is fresh, to 0 when it is forgotten.
    pub confidence: f32,
    /// In `0..=1`.
    pub suspicion: f32,
    /// What the suspicion amounts to.
    pub alertness: Alertness,
}

impl Belief {
    pub(super) fn new(report: Report, sense: Sense) -> Self {
        let Report { subject, position, suspicion, age } = report;
        let (velocity, alertness) = (Vector3::zeros(), Alertness::Calm);
        Self { subject, position, velocity, sense, is_in_sight: false, age, confidence: 1.0, suspicion, alertness }
    }

    /// What the agent would tell others.
    pub fn report(&self) -> Report {
        Report { subject: self.subject, position: self.position, suspicion: self.suspicion, age: self.age }
    }

    /// Passes `dt` seconds with no news.
    pub(super) fn fade(&mut self, senses: &Senses, dt: f32) {
        self.is_in_sight = false;
        self.age += dt;
        self.confidence = (1.0 - self.age / senses.memory).max(0.0);
        self.suspicion = (self.suspicion - senses.calming * dt).max(0.0);
    }

    /// Takes in news of the same subject.
    pub(super) fn absorb(&mut self, news: &Self) {
        let suspicion = match news.sense {
            Sense::Sight => (self.suspicion + news.suspicion).min(1.0),
            Sense::Hearing => (self.suspicion + news.suspicion).min(MOST_FROM_NOISE).max(self.suspicion),
            Sense::Told => self.suspicion.max(news.suspicion),
        };
        let latest = if news.age <= self.age && (news.is_in_sight || !self.is_in_sight) { *news } else { *self };
        *self = Self { suspicion, alertness: self.alertness, ..latest };
    }

    /// The belief that some news makes by itself.
    pub(super) fn from_news(news: &Self) -> Self {
        let mut belief = Self { suspicion: 0.0, ..*news };
        belief.absorb(news);
        belief
    }

    /// Brings its alertness up to date, and says so if that has changed.
    pub(super) fn judge(&mut self, senses: &Senses) -> Option<Alert> {
        let from = self.alertness;
        let reaches = |level, threshold: f32| self.suspicion >= threshold * if from >= level { RELAXING } else { 1.0 };
        self.alertness = match self.confidence > 0.0 {
            true if reaches(Alertness::Alarmed, 1.0) => Alertness::Alarmed,
            true if reaches(Alertness::Suspicious, senses.suspicious_at) => Alertness::Suspicious,
            _ => Alertness::Calm,
        };
        (self.alertness != from).then_some(Alert { from, belief: *self })
    }

    /// Its kind, and how much it deserves a place in the mind of an agent at `here`. What is in sight comes first,
    /// nearest first.
    pub(super) fn rank(&self, here: Point3<f32>) -> (u8, f32) {
        let seen = || 1.0 + 1.0 / (1.0 + (self.position - here).norm());
        (self.subject.kind, if self.is_in_sight { seen() } else { self.suspicion * self.confidence })
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { subject, position, velocity, sense, is_in_sight, age, confidence, suspicion, alertness } = *self;
        subject.hash_into(hasher);
        hasher.write(&[position.coords, velocity, Vector3::new(age, confidence, suspicion)]);
        hasher.write(&[sense as u8, is_in_sight.into(), alertness as u8]);
    }
}
