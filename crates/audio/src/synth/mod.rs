//! Sounds made from a seed, out of three things: modes that ring, bands of noise, and a voice through formants.

mod calls;
mod things;
mod track;

use throng_math::Rng;

use crate::Sound;

/// A sound that [`Sound::generate`] can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// A heel and then a toe, on gritty ground.
    Footstep,
    /// A crowd talking. It loops without a seam.
    Murmur,
    /// One stroke of a tower bell.
    Bell,
    /// A bowstring let go.
    ArrowRelease,
    /// The hiss of an arrow in the air. It loops without a seam.
    ArrowFlight,
    /// An arrow that sticks in wood and quivers.
    ArrowStrike,
    /// A stone that bounces to rest.
    Clatter,
    /// A door that creaks and bumps.
    Door,
    /// A blow on a body.
    Blow,
    /// A man's "hey!".
    Shout,
    /// A sheep.
    Bleat,
    /// A small bird.
    Chirp,
}

impl Effect {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Footstep,
        Self::Murmur,
        Self::Bell,
        Self::ArrowRelease,
        Self::ArrowFlight,
        Self::ArrowStrike,
        Self::Clatter,
        Self::Door,
        Self::Blow,
        Self::Shout,
        Self::Bleat,
        Self::Chirp,
    ];

    /// Whether it is made to be played with [`Playback::looping`](crate::Playback::looping).
    pub fn is_loop(self) -> bool {
        matches!(self, Self::Murmur | Self::ArrowFlight)
    }
}

impl Sound {
    /// Makes a sound, with a peak of 0.8. Each seed gives another variant, and the same one on every machine.
    pub fn generate(effect: Effect, seed: u64) -> Self {
        let make = match effect {
            Effect::Footstep => things::footstep,
            Effect::Murmur => calls::murmur,
            Effect::Bell => things::bell,
            Effect::ArrowRelease => things::arrow_release,
            Effect::ArrowFlight => things::arrow_flight,
            Effect::ArrowStrike => things::arrow_strike,
            Effect::Clatter => things::clatter,
            Effect::Door => things::door,
            Effect::Blow => things::blow,
            Effect::Shout => calls::shout,
            Effect::Bleat => calls::bleat,
            Effect::Chirp => calls::chirp,
        };
        make(&mut Rng::stream(seed, effect as u64)).finish()
    }
}
