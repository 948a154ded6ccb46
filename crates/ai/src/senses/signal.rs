//! Noises, and the ways in which one agent tells others.

use throng_math::Point3;
use throng_store::StateHasher;

use super::{Sense, Subject};
use crate::AiError;
use crate::error::{check_finite, check_range};

/// What one agent can tell another. It need not be true.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// What it is about.
    pub subject: Subject,
    /// Where that is said to be.
    pub position: Point3<f32>,
    /// In `0..=1`. Whoever is told becomes at least as suspicious.
    pub suspicion: f32,
    /// The seconds since it was sensed. A report ages as it is passed on, so a rumour dies out.
    pub age: f32,
}

impl Report {
    /// Fresh news.
    pub fn new(subject: Subject, position: Point3<f32>, suspicion: f32) -> Self {
        Self { subject, position, suspicion, age: 0.0 }
    }

    pub(super) fn check(&self) -> Result<(), AiError> {
        check_finite("reported position", self.position)?;
        check_range("reported suspicion", self.suspicion, 0.0..=1.0)?;
        check_range("report's age", self.age, 0.0..=f32::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Medium {
    /// With the metres that it carries, as the next has.
    Noise(f32),
    Shout(f32),
    Gesture,
    /// With the seconds that it stays up.
    Notice(f32),
}

/// A noise, or a report that is shouted, gestured or put up in writing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signal {
    pub(super) origin: Point3<f32>,
    pub(super) medium: Medium,
    pub(super) report: Report,
    pub(super) sender: Option<u64>,
}

impl Signal {
    /// A noise that carries some metres in the open, and suggests that a thing of some kind is there. Close by it adds
    /// `startle`, in `0..=1`, to a hearer's suspicion, and half of that where it can just be heard.
    pub fn noise(origin: Point3<f32>, kind: u8, carries: f32, startle: f32) -> Self {
        let report = Report::new(Subject { kind, id: None }, origin, startle);
        Self { origin, medium: Medium::Noise(carries), report, sender: None }
    }

    /// A shout from a mouth, which carries as a noise does.
    pub fn shout(mouth: Point3<f32>, report: Report, carries: f32) -> Self {
        Self { origin: mouth, medium: Medium::Shout(carries), report, sender: None }
    }

    /// A silent gesture, which tells those who can see the hand.
    pub fn gesture(hand: Point3<f32>, report: Report) -> Self {
        Self { origin: hand, medium: Medium::Gesture, report, sender: None }
    }

    /// A notice that stays up for some seconds, or for infinity. Whoever sees it from within 3 m takes it as fresh.
    pub fn notice(place: Point3<f32>, report: Report, seconds: f32) -> Self {
        Self { origin: place, medium: Medium::Notice(seconds), report: Report { age: 0.0, ..report }, sender: None }
    }

    /// Names who made it, and so takes no notice of it.
    #[must_use]
    pub fn with_sender(self, sender: u64) -> Self {
        Self { sender: Some(sender), ..self }
    }

    /// Where it comes from.
    pub fn origin(&self) -> Point3<f32> {
        self.origin
    }

    /// What it tells, or for a noise, suggests.
    pub fn report(&self) -> Report {
        self.report
    }

    /// How many metres it carries in the open, if it is a sound.
    pub fn carries(&self) -> Option<f32> {
        match self.medium {
            Medium::Noise(carries) | Medium::Shout(carries) => Some(carries),
            Medium::Gesture | Medium::Notice(_) => None,
        }
    }

    pub(super) fn sense(&self) -> Sense {
        if let Medium::Noise(_) = self.medium { Sense::Hearing } else { Sense::Told }
    }

    /// Confirms that every number is in its range.
    pub fn check(&self) -> Result<(), AiError> {
        check_finite("signal's origin", self.origin)?;
        self.report.check()?;
        match self.medium {
            Medium::Noise(carries) | Medium::Shout(carries) => check_range("sound's reach", carries, 0.0..=1e5),
            Medium::Notice(seconds) => check_range("notice's lifetime", seconds, 0.0..=f32::INFINITY),
            Medium::Gesture => Ok(()),
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { origin, medium, report: Report { subject, position, suspicion, age }, sender } = *self;
        let (medium, size) = match medium {
            Medium::Noise(carries) => (0.0, carries),
            Medium::Shout(carries) => (1.0, carries),
            Medium::Gesture => (2.0, 0.0),
            Medium::Notice(seconds) => (3.0, seconds),
        };
        subject.hash_into(hasher);
        hasher.write(&[origin, position]);
        hasher.write(&[medium, size, suspicion, age]);
        hasher.write_slice(sender.as_slice());
    }
}
