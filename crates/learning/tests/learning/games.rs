//! Games to search, and plain minimax to compare with.

use std::cell::Cell;

use throng_learning::search::Game;
use throng_math::Rng;

pub(crate) fn moves_of<G: Game>(position: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    position.moves(&mut moves);
    moves
}

pub(crate) fn minimax<G: Game>(position: &G, depth: usize) -> f32 {
    let moves = if depth == 0 { Vec::new() } else { moves_of(position) };
    let values = moves.into_iter().map(|chosen| minimax(&position.after(chosen), depth - 1));
    values
        .reduce(if position.is_first_players_turn() { f32::max } else { f32::min })
        .unwrap_or_else(|| position.evaluate())
}

/// The squares of each player, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TicTacToe(pub(crate) [u16; 2]);

impl Game for TicTacToe {
    type Move = u8;

    fn is_first_players_turn(&self) -> bool {
        self.0[0].count_ones() == self.0[1].count_ones()
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        if self.evaluate() == 0.0 {
            moves.extend((0..9).filter(|square| (self.0[0] | self.0[1]) >> square & 1 == 0));
        }
    }

    fn after(&self, square: u8) -> Self {
        let mut next = *self;
        next.0[usize::from(!self.is_first_players_turn())] |= 1 << square;
        next
    }

    fn evaluate(&self) -> f32 {
        let lines = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let [first, second] = self.0.map(|squares| f32::from(lines.iter().any(|line| line & !squares == 0)));
        first - second
    }

    fn key(&self) -> Option<u64> {
        Some(u64::from(self.0[0]) << 9 | u64::from(self.0[1]))
    }
}

/// A tree with uneven branching, early ends, extra turns, ties, infinite values and colliding keys.
#[derive(Clone, Copy)]
pub(crate) struct Ragged {
    pub(crate) seed: u64,
}

impl Ragged {
    fn draw(&self, stream: u64, bound: u32) -> u32 {
        Rng::stream(self.seed, stream).below(bound)
    }
}

impl Game for Ragged {
    type Move = u32;

    fn is_first_players_turn(&self) -> bool {
        self.draw(0, 2) == 0
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(0..self.draw(1, 6));
    }

    fn after(&self, chosen: u32) -> Self {
        Self { seed: self.draw(10 + u64::from(chosen), u32::MAX).into() }
    }

    fn evaluate(&self) -> f32 {
        match self.draw(2, 60) {
            0 => f32::NEG_INFINITY,
            59 => f32::INFINITY,
            value => value as f32 - 30.0,
        }
    }

    fn key(&self) -> Option<u64> {
        (self.draw(3, 2) == 0).then_some(self.seed % 50)
    }
}

/// A tree of even branching. Each move costs its player something, and one move of each position, at random, costs
/// nothing. So a position's score is its minimax value, and `blur` says how far off its evaluation may be.
#[derive(Clone, Copy)]
pub(crate) struct Even<'a> {
    pub(crate) branching: u32,
    pub(crate) blur: f32,
    /// How many positions were made at each depth.
    pub(crate) made: &'a [Cell<usize>],
    pub(crate) depth: usize,
    pub(crate) seed: u64,
    pub(crate) score: f32,
}

impl Game for Even<'_> {
    type Move = u32;

    fn is_first_players_turn(&self) -> bool {
        self.depth.is_multiple_of(2)
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(0..self.branching);
    }

    fn after(&self, chosen: u32) -> Self {
        self.made[self.depth + 1].update(|count| count + 1);
        let mut rng = Rng::stream(self.seed, 1 + u64::from(chosen));
        let cost = if chosen == Rng::new(self.seed).below(self.branching) { 0.0 } else { rng.range(1.0..10.0) };
        let score = if self.is_first_players_turn() { self.score - cost } else { self.score + cost };
        Self { depth: self.depth + 1, seed: rng.next_u32().into(), score, ..*self }
    }

    fn evaluate(&self) -> f32 {
        self.score + self.blur * Rng::stream(self.seed, 99).range(-1.0..1.0)
    }

    fn key(&self) -> Option<u64> {
        Some(self.seed)
    }
}
