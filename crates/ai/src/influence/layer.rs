//! The kinds of layer, and what each holds.

use std::f32::consts::LN_2;
use std::mem;

use throng_math::{Point3, scalar};
use throng_store::StateHasher;

use crate::AiError;
use crate::error::{check_finite, check_range};

/// The most that a source or a factor may be.
const STRONGEST: f32 = 1e6;
/// A combination is held to this, so that even products of products stay finite.
const GREATEST: f32 = 1e18;
/// A lasting layer waits to fade until this share of a half-life has passed, since a smaller step would be lost in
/// rounding.
const LEAST_FADE: f64 = 1.0 / 1024.0;

/// Names a layer of the [`InfluenceMap`](super::InfluenceMap) that gave it out, and of its clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub(super) u32);

impl LayerId {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// How influence weakens with the walk from its source. Distances are metres, in `0.001..=1e6`.
///
/// The work of spreading a source grows with the square of its reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Falloff {
    /// Evenly, to nothing.
    Linear {
        /// Where it comes to nothing.
        reach: f32,
    },
    /// By the same share over each metre.
    Exponential {
        /// The distance over which it halves.
        halving: f32,
        /// Beyond this it is left out.
        reach: f32,
    },
}

impl Falloff {
    pub(super) fn check(self) -> Result<(), AiError> {
        if let Self::Exponential { halving, .. } = self {
            check_range("the halving distance", halving, 0.001..=1e6)?;
        }
        check_range("the reach", self.reach(), 0.001..=1e6)
    }

    pub(super) fn reach(self) -> f32 {
        let (Self::Linear { reach } | Self::Exponential { reach, .. }) = self;
        reach
    }

    /// The share that is left at a distance within its reach.
    #[inline]
    pub(super) fn at(self, distance: f32) -> f32 {
        match self {
            Self::Linear { reach } => 1.0 - distance / reach,
            Self::Exponential { halving, .. } => scalar::exp(-LN_2 * distance / halving),
        }
    }
}

/// How a layer follows from others, place by place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Combination {
    /// The two together.
    Sum(LayerId, LayerId),
    /// The first less the second. Of two sides, its sign tells who holds the ground.
    Difference(LayerId, LayerId),
    /// One as a mask or a weight for the other.
    Product(LayerId, LayerId),
    /// Whichever is more.
    Greater(LayerId, LayerId),
    /// The sum less the size of the difference: high where two sides are strong and evenly matched.
    Tension(LayerId, LayerId),
    /// A layer times a factor in `-1e6..=1e6`.
    Scaled(LayerId, f32),
}

impl Combination {
    pub(super) fn check(self, layer_count: usize) -> Result<(), AiError> {
        if let Self::Scaled(_, factor) = self {
            check_range("the factor", factor, -STRONGEST..=STRONGEST)?;
        }
        if self.inputs().iter().all(|input| input.index() < layer_count) { Ok(()) } else { Err(AiError::NoSuchLayer) }
    }

    pub(super) fn inputs(self) -> [LayerId; 2] {
        match self {
            Self::Sum(a, b) | Self::Difference(a, b) | Self::Product(a, b) => [a, b],
            Self::Greater(a, b) | Self::Tension(a, b) => [a, b],
            Self::Scaled(a, _) => [a, a],
        }
    }

    #[inline]
    pub(super) fn apply(self, a: f32, b: f32) -> f32 {
        // `f32::max` may give either of two zeros, depending on the CPU.
        let (lesser, greater) = if a < b { (a, b) } else { (b, a) };
        let value = match self {
            Self::Sum(..) => a + b,
            Self::Difference(..) => a - b,
            Self::Product(..) => a * b,
            Self::Greater(..) => greater,
            Self::Tension(..) => 2.0 * lesser,
            Self::Scaled(_, factor) => a * factor,
        };
        value.clamp(-GREATEST, GREATEST)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub position: Point3<f32>,
    pub strength: f32,
}

impl Source {
    pub(super) fn new(position: Point3<f32>, strength: f32) -> Result<Self, AiError> {
        check_finite("the place of an influence", position)?;
        check_range("the strength of an influence", strength, -STRONGEST..=STRONGEST)?;
        Ok(Self { position, strength })
    }

    pub(super) fn hash_all(sources: &[Self], hasher: &mut StateHasher) {
        hasher.write(&(sources.len() as u64));
        sources.iter().for_each(|Self { position: at, strength }| hasher.write(&[at.x, at.y, at.z, *strength]));
    }
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Present { falloff: Falloff },
    Lasting { falloff: Falloff, half_life: f32 },
    Combined(Combination),
}

#[derive(Clone)]
pub(super) struct Layer {
    pub kind: Kind,
    /// By slot: what readers see, and what the pass is making.
    pub shown: Vec<f32>,
    pub draft: Vec<f32>,
    /// The sources or marks for the next pass, and those of this one.
    pub given: Vec<Source>,
    pub taken: Vec<Source>,
    /// The seconds that it has yet to fade for.
    pub unfaded: f64,
    /// The share of what is shown that this pass keeps.
    pub kept: f32,
}

impl Layer {
    pub(super) fn new(kind: Kind, slot_count: usize) -> Self {
        let (shown, draft) = (vec![0.0; slot_count], vec![0.0; slot_count]);
        Self { kind, shown, draft, given: Vec::new(), taken: Vec::new(), unfaded: 0.0, kept: 0.0 }
    }

    /// Fixes what a pass works from.
    pub(super) fn begin_pass(&mut self) {
        self.taken.clone_from(&self.given);
        if let Kind::Lasting { half_life, .. } = self.kind {
            self.given.clear();
            let is_due = self.unfaded >= LEAST_FADE * f64::from(half_life);
            let seconds = if is_due { mem::take(&mut self.unfaded) as f32 } else { 0.0 };
            self.kept = scalar::exp(-LN_2 * seconds / half_life);
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { kind, shown, draft, given, taken, unfaded, kept } = self;
        // What a rule makes of some numbers tells it from any other.
        hasher.write(&match *kind {
            Kind::Present { falloff } => [falloff.reach(), falloff.at(1.0), 0.0],
            Kind::Lasting { falloff, half_life } => [falloff.reach(), falloff.at(1.0), half_life],
            Kind::Combined(rule) => [rule.apply(3.0, 7.0), rule.inputs()[0].0 as f32, -1.0 - rule.inputs()[1].0 as f32],
        });
        hasher.write_slice(shown);
        hasher.write_slice(draft);
        Source::hash_all(given, hasher);
        Source::hash_all(taken, hasher);
        hasher.write(unfaded);
        hasher.write(kept);
    }
}
