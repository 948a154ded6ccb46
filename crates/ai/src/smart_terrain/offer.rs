//! What an object offers, and where it is used from.

use throng_math::Point3;
use throng_store::StateHasher;

use super::{FURTHEST, GREATEST};
use crate::AiError;
use crate::error::check_range;

/// Where one user of an object stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The place. Each coordinate is in `-1e9..=1e9` metres.
    pub position: Point3<f32>,
    /// The heading to face along, in radians and finite.
    pub facing: f32,
}

impl Spot {
    /// A place and a heading.
    pub const fn new(position: Point3<f32>, facing: f32) -> Self {
        Self { position, facing }
    }

    pub(super) fn check(&self) -> Result<(), AiError> {
        check_place("a coordinate of a spot", self.position)?;
        check_range("the facing of a spot", self.facing, f32::MIN..=f32::MAX)
    }
}

pub(super) fn check_place(name: &'static str, point: Point3<f32>) -> Result<(), AiError> {
    point.iter().try_for_each(|&coordinate| check_range(name, coordinate, -FURTHEST..=FURTHEST))
}

/// What an offer does for one need. Amounts are in `-1e6..=1e6`, and negative for harm.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Benefit {
    /// The need's place among a [`Seeker`](super::Seeker)'s.
    pub need: u8,
    /// What it seems to give.
    pub advertised: f32,
    /// What it gives.
    pub delivered: f32,
}

/// One thing that can be done at an object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer<A> {
    /// Your own account of how it is done: a clip, a behaviour, a sound.
    pub action: A,
    /// How long it takes. Seconds, from 0 to infinity.
    pub duration: f32,
    /// What it does for each need that it touches.
    pub benefits: Vec<Benefit>,
    /// Whether only those to whom it was [revealed](super::SmartTerrain::reveal) can pick it.
    pub is_hidden: bool,
}

impl<A> Offer<A> {
    /// An offer in plain view, which so far does nothing for anyone.
    pub fn new(action: A, duration: f32) -> Self {
        Self { action, duration, benefits: Vec::new(), is_hidden: false }
    }

    /// Adds a benefit that is as advertised.
    #[must_use]
    pub fn with_benefit(self, need: u8, amount: f32) -> Self {
        self.with_false_benefit(need, amount, amount)
    }

    /// Adds a benefit that seems to be one amount and is another.
    #[must_use]
    pub fn with_false_benefit(mut self, need: u8, advertised: f32, delivered: f32) -> Self {
        self.benefits.push(Benefit { need, advertised, delivered });
        self
    }

    /// Sets [`is_hidden`](Self::is_hidden).
    #[must_use]
    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// Whether it delivers anything but what it advertises.
    pub fn is_false(&self) -> bool {
        self.benefits.iter().any(|benefit| benefit.advertised != benefit.delivered)
    }

    pub(super) fn has_secret(&self) -> bool {
        self.is_hidden || self.is_false()
    }

    pub(super) fn check(&self) -> Result<(), AiError> {
        check_range("the duration of an offer", self.duration, 0.0..=f32::INFINITY)?;
        let mut amounts = self.benefits.iter().flat_map(|benefit| [benefit.advertised, benefit.delivered]);
        amounts.try_for_each(|amount| check_range("a benefit", amount, -GREATEST..=GREATEST))
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { action: _, duration, benefits, is_hidden } = self;
        hasher.write(&[duration.to_bits(), u32::from(*is_hidden), benefits.len() as u32]);
        for &Benefit { need, advertised, delivered } in benefits {
            hasher.write(&[f32::from(need), advertised, delivered]);
        }
    }
}
