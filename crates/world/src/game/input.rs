use throng_math::{Vector2, Vector3};

use super::Difficulty;

/// Something that is done to a game from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A player, counted from 0, makes a move.
    Player(u32, Move),
    /// The game begins again.
    Restart(Difficulty),
    /// The scene's crowd grows or shrinks to this many.
    Crowd(u32),
}

/// What a player can do. One who is down or in the middle of something does nothing new, but a `Go` is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Move {
    /// Goes some way, in the world's x and z, until another is given. A length of 1 or more is the full pace, and 0
    /// stands.
    Go(Vector2<f32>, Pace),
    /// Vaults what is ahead if that can be vaulted, and otherwise jumps.
    Jump,
    /// Does what the [prompt](super::Game::prompt) offers.
    Use,
    /// Throws a stone, a little higher than along a direction.
    Throw(Vector3<f32>),
    /// Knocks over those ahead for a moment, and pushes props.
    Shove,
    /// Knocks out the nearest in reach.
    Strike,
}

/// How a player goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pace {
    /// Crouched and silent, and slower to be noticed.
    Sneak,
    /// As the crowd does.
    #[default]
    Walk,
    /// Faster than a guard, and heard from afar.
    Run,
}

impl Pace {
    /// All three, the slowest first. `pace as usize` is its index here.
    pub const ALL: &[Self] = &[Self::Sneak, Self::Walk, Self::Run];
}
