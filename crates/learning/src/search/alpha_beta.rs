//! One pass of alpha-beta. Positions are made as they are reached, so nothing under a pruned move ever exists.

use super::hints::{Hint, Hints, path_key};
use super::{Game, SearchSettings};

/// Why a pass didn't finish.
pub(super) enum Stop {
    Spent,
    NotANumber,
}

pub(super) struct Pass {
    /// The place of the best move in the root's list.
    pub(super) best: usize,
    pub(super) value: f32,
    /// Whether any line was cut short by the depth.
    pub(super) has_guessed: bool,
}

/// What the first player, and what the second, can already make sure of by playing otherwise: alpha and beta.
type Window = [f32; 2];

/// A position's moves, and the order in which to try them. Each depth reuses one.
struct Choices<G: Game> {
    moves: Vec<G::Move>,
    /// The positions that were made in order to sort the moves, by place.
    made: Vec<Option<G>>,
    /// A move's place in the list, and how bad it looks for its player.
    order: Vec<(usize, f32)>,
}

pub(super) struct Descent<'a, G: Game> {
    pub(super) budget: usize,
    pub(super) positions: usize,
    hints: &'a mut Hints,
    orders_moves: bool,
    /// The places of the root's moves that are considered.
    noticed: Vec<usize>,
    last_best: Option<usize>,
    has_guessed: bool,
    spare: Vec<Choices<G>>,
}

impl<'a, G: Game> Descent<'a, G> {
    pub(super) fn new(hints: &'a mut Hints, settings: &SearchSettings, noticed: Vec<usize>) -> Self {
        let SearchSettings { budget, orders_moves, .. } = *settings;
        Self {
            budget,
            positions: 0,
            hints,
            orders_moves,
            noticed,
            last_best: None,
            has_guessed: false,
            spare: Vec::new(),
        }
    }

    pub(super) fn pass(&mut self, root: &G, depth: usize) -> Result<Pass, Stop> {
        let mut choices = self.choices(root);
        choices.order.extend(self.noticed.iter().map(|&place| (place, 0.0)));
        let key = root.key().unwrap_or(0);
        let first = self.last_best.or_else(|| self.hints.get(key));
        self.has_guessed = false;
        let (best, value) = self.best_of(root, key, depth, [f32::NEG_INFINITY, f32::INFINITY], first, &mut choices)?;
        self.spare.push(choices);
        self.last_best = Some(best);
        Ok(Pass { best, value, has_guessed: self.has_guessed })
    }

    /// The minimax value if it is inside the window, and otherwise a bound on it that is outside.
    fn value(&mut self, position: &G, path: u64, depth: usize, window: Window) -> Result<f32, Stop> {
        // One guess is enough to know that the pass isn't exact, so the leaves after it needn't list their moves.
        if depth == 0 && self.has_guessed {
            return evaluate(position);
        }
        let mut choices = self.choices(position);
        let value = if depth == 0 || choices.moves.is_empty() {
            self.has_guessed |= !choices.moves.is_empty();
            evaluate(position)?
        } else {
            let key = position.key().unwrap_or(path);
            choices.order.extend((0..choices.moves.len()).map(|place| (place, 0.0)));
            self.best_of(position, key, depth, window, self.hints.get(key), &mut choices)?.1
        };
        self.spare.push(choices);
        Ok(value)
    }

    /// Tries the move `first`, and then the rest by their looks, until one is too good for the other player to allow.
    fn best_of(
        &mut self,
        position: &G,
        key: u64,
        depth: usize,
        mut window: Window,
        first: Option<usize>,
        choices: &mut Choices<G>,
    ) -> Result<(usize, f32), Stop> {
        let (side, sign) = if position.is_first_players_turn() { (0, 1.0) } else { (1, -1.0) };
        let hinted = bring_to_front(&mut choices.order, first);
        let (mut best, mut has_gained) = ((0, 0.0), false);
        for index in 0..choices.order.len() {
            // The rest are looked at only once the hint has failed to end the matter. Just above the leaves, looking
            // would cost as much as trying.
            if self.orders_moves && depth > 1 && index == hinted {
                self.sort_by_looks(position, sign, choices, index)?;
            }
            let place = choices.order[index].0;
            let child = match choices.made.get_mut(place).and_then(Option::take) {
                Some(child) => child,
                None => self.make(position, choices.moves[place])?,
            };
            let value = self.value(&child, path_key(key, place), depth - 1, window)?;
            if index == 0 || sign * value > sign * best.1 {
                best = (place, value);
            }
            if sign * value > sign * window[side] {
                (window[side], has_gained) = (value, true);
            }
            if window[0] >= window[1] {
                break;
            }
        }
        // If no move gained anything, their values are only bounds, and don't say which is best.
        if has_gained {
            self.hints.insert(Hint { key, place: best.0 as u32, depth: depth as u8 });
        }
        Ok(best)
    }

    fn sort_by_looks(&mut self, position: &G, sign: f32, choices: &mut Choices<G>, from: usize) -> Result<(), Stop> {
        choices.made.resize_with(choices.moves.len(), || None);
        for (place, badness) in &mut choices.order[from..] {
            let child = choices.made[*place].insert(self.make(position, choices.moves[*place])?);
            *badness = -sign * evaluate(child)?;
        }
        sort(&mut choices.order[from..]);
        Ok(())
    }

    fn choices(&mut self, position: &G) -> Choices<G> {
        let mut choices =
            self.spare.pop().unwrap_or(Choices { moves: Vec::new(), made: Vec::new(), order: Vec::new() });
        choices.moves.clear();
        choices.made.clear();
        choices.order.clear();
        position.moves(&mut choices.moves);
        choices
    }

    fn make(&mut self, position: &G, chosen: G::Move) -> Result<G, Stop> {
        if self.positions >= self.budget {
            return Err(Stop::Spent);
        }
        self.positions += 1;
        Ok(position.after(chosen))
    }
}

fn evaluate(position: &impl Game) -> Result<f32, Stop> {
    let value = position.evaluate();
    if value.is_nan() { Err(Stop::NotANumber) } else { Ok(value) }
}

/// Returns how many moves were brought: none if there is no such place.
fn bring_to_front(order: &mut [(usize, f32)], place: Option<usize>) -> usize {
    let Some(index) = order.iter().position(|choice| Some(choice.0) == place) else { return 0 };
    order[..=index].rotate_right(1);
    1
}

fn sort(order: &mut [(usize, f32)]) {
    order.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
}
