//! Thinking ahead in a game of two players: minimax with alpha-beta pruning, deepened until its budget is spent.
//!
//! Implement [`Game`] for a position, and ask a [`GameSearch`] to [`decide`](GameSearch::decide).

mod alpha_beta;
mod hints;
mod record;

use throng_math::{OutOfRange, Rng, scalar, setters};

use self::alpha_beta::{Descent, Stop};
use self::hints::Hints;
use crate::error::{check_count, check_number};
use crate::{LearnError, draws};

const MAX_DEPTH: usize = 128;
const MAX_HINTS: usize = 1 << 22;

/// A position in a game where all is in view, nothing is left to chance, and what one player gains the other loses.
///
/// The players needn't take turns strictly: one may move several times in a row.
pub trait Game: Sized {
    /// Something that a player can do.
    type Move: Copy;

    /// Whether the player to move is the one for whom [`evaluate`](Self::evaluate) counts.
    fn is_first_players_turn(&self) -> bool;

    /// Adds the moves that there are to an empty list, always in the same order. With none, the game is over.
    fn moves(&self, moves: &mut Vec<Self::Move>);

    /// The position after one of those moves.
    fn after(&self, chosen: Self::Move) -> Self;

    /// How good the position is for the first player: a guess, or the result if the game is over. A win should outweigh
    /// any guess, and may be infinite. NaN is an error.
    fn evaluate(&self) -> f32;

    /// A hash of the position. With one, the best move found in a position is tried first wherever that turns up again,
    /// also in later searches. A collision costs time, and never changes the value.
    fn key(&self) -> Option<u64> {
        None
    }
}

/// How hard a [`GameSearch`] thinks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchSettings {
    /// The most positions that one decision makes, in `1..=1e9`.
    pub budget: usize,
    /// The most moves that it looks ahead, counting both players', in `1..=128`.
    pub max_depth: usize,
    /// How well it plays, in `0..=1`. Past the first move ahead it spends only `budget` to the power of this, so its
    /// depth is about in proportion, and it overlooks each of its moves with a chance of `(1 - skill)²`. At 0 it moves
    /// at random.
    pub skill: f32,
    /// Whether to try moves in the order of their evaluations. Turn it off if [`Game::moves`] lists the best first, or
    /// if [`Game::evaluate`] knows only results.
    pub orders_moves: bool,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self { budget: 20_000, max_depth: 32, skill: 1.0, orders_moves: true }
    }
}

impl SearchSettings {
    setters! {
        with_budget: budget: usize,
        with_max_depth: max_depth: usize,
        with_skill: skill: f32,
        with_orders_moves: orders_moves: bool,
    }

    fn check(&self) -> Result<(), LearnError> {
        check_count("the budget", self.budget, 1..=1_000_000_000)?;
        check_count("the greatest depth", self.max_depth, 1..=MAX_DEPTH)?;
        check_number("the skill", self.skill, 0.0..=1.0)
    }

    fn skilled_budget(&self) -> usize {
        if self.skill == 1.0 {
            self.budget
        } else {
            self.budget.min(scalar::pow(self.budget as f32, self.skill) as usize)
        }
    }

    /// The places of the moves that aren't overlooked: at least one.
    fn notice(&self, moves: usize, rng: &mut Rng) -> Vec<usize> {
        let noticed: Vec<_> = (0..moves).filter(|_| !rng.chance((1.0 - self.skill) * (1.0 - self.skill))).collect();
        if noticed.is_empty() { vec![draws::index(rng, moves)] } else { noticed }
    }
}

/// The move that a search chose, from the deepest pass that it finished.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<Move> {
    /// What to play.
    pub best: Move,
    /// What the first player can expect if it is played: the minimax value at this depth.
    pub value: f32,
    /// How many moves ahead it looked.
    pub depth: usize,
    /// Whether the value is proven: no move was overlooked, and it rests on results and on no guess.
    pub is_exact: bool,
    /// How many positions were made, in all passes. Never more than the budget.
    pub positions: usize,
}

/// Chooses moves, and remembers the best that it found so as to try them first the next time.
#[derive(Clone, Debug, PartialEq)]
pub struct GameSearch {
    hints: Hints,
}

impl GameSearch {
    /// A search that remembers a move for up to `capacity` positions, in `0..=4_194_304`, at 16 bytes each.
    pub fn new(capacity: usize) -> Result<Self, LearnError> {
        check_count("the capacity", capacity, 0..=MAX_HINTS)?;
        Ok(Self { hints: Hints::new(capacity) })
    }

    /// The best move for the player whose turn it is. Of equally good ones it keeps the one that was best at a lesser
    /// depth, so it wins by the shortest way and loses by the longest.
    ///
    /// `None` if the budget is too small to try each move once. A game that is over is an error.
    pub fn decide<G: Game>(
        &mut self,
        position: &G,
        settings: &SearchSettings,
        rng: &mut Rng,
    ) -> Result<Option<Decision<G::Move>>, LearnError> {
        settings.check()?;
        let mut moves = Vec::new();
        position.moves(&mut moves);
        if moves.is_empty() {
            return Err(LearnError::Empty("moves"));
        }
        let noticed = settings.notice(moves.len(), rng);
        let sees_all = noticed.len() == moves.len();
        let mut descent = Descent::new(&mut self.hints, settings, noticed);
        let mut decision = None;
        for depth in 1..=settings.max_depth {
            let pass = match descent.pass(position, depth) {
                Ok(pass) => pass,
                Err(Stop::Spent) => break,
                Err(Stop::NotANumber) => {
                    let range = f32::NEG_INFINITY..=f32::INFINITY;
                    return Err(OutOfRange::new("an evaluation", f32::NAN, range).into());
                }
            };
            let is_exact = sees_all && !pass.has_guessed;
            decision = Some(Decision { best: moves[pass.best], value: pass.value, depth, is_exact, positions: 0 });
            if !pass.has_guessed {
                break;
            }
            descent.budget = settings.skilled_budget();
        }
        Ok(decision.map(|decision| Decision { positions: descent.positions, ..decision }))
    }
}
