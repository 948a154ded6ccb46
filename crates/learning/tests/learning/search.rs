use std::cell::Cell;

use throng_learning::LearnError;
use throng_learning::search::{Decision, Game, GameSearch, SearchSettings};
use throng_math::Rng;

use crate::games::{Even, Ragged, TicTacToe, minimax, moves_of};

fn to_depth(depth: usize) -> SearchSettings {
    SearchSettings::default().with_budget(10_000_000).with_max_depth(depth)
}

fn search(capacity: usize) -> GameSearch {
    GameSearch::new(capacity).unwrap()
}

fn decide<G: Game>(search: &mut GameSearch, position: &G, settings: &SearchSettings) -> Decision<G::Move> {
    search.decide(position, settings, &mut Rng::new(1)).unwrap().unwrap()
}

fn even(branching: u32, blur: f32, seed: u64, made: &[Cell<usize>]) -> Even<'_> {
    Even { branching, blur, made, depth: 0, seed, score: 0.0 }
}

fn counters() -> Vec<Cell<usize>> {
    vec![Cell::new(0); 40]
}

#[test]
fn the_value_and_the_move_are_those_of_plain_minimax_on_random_trees() {
    let mut searches = [0, 7, 4096].map(search);
    for root in (0..400).map(|seed| Ragged { seed }).filter(|root| !moves_of(root).is_empty()) {
        let depth = 1 + root.seed as usize % 6;
        let expected = minimax(&root, depth);
        for (search, orders_moves) in searches.iter_mut().zip([true, false, true]) {
            let decision = decide(search, &root, &to_depth(depth).with_orders_moves(orders_moves));
            assert_eq!([decision.value, minimax(&root.after(decision.best), depth - 1)], [expected; 2]);
            assert!(if decision.is_exact { minimax(&root, depth + 2) == expected } else { decision.depth == depth });
        }
    }
}

#[test]
fn perfect_ordering_visits_knuth_and_moores_number_of_leaves() {
    for (branching, depth) in [(2, 9), (3, 4), (3, 7), (5, 5), (8, 4), (4, 6)] {
        // Sorting can't order the last moves, which are leaves, so a first search does.
        let (mut search, first, made) = (search(1 << 20), counters(), counters());
        decide(&mut search, &even(branching, 0.0, 1, &first), &to_depth(depth));
        decide(&mut search, &even(branching, 0.0, 1, &made), &to_depth(depth));
        let power = |exponent: usize| (branching as usize).pow(exponent as u32);
        assert_eq!(made[depth].get(), power(depth.div_ceil(2)) + power(depth / 2) - 1, "{branching}, {depth}");
    }
}

#[test]
fn each_kind_of_ordering_saves_work() {
    let made = counters();
    let cost = |capacity, orders_moves| -> usize {
        let settings = to_depth(7).with_orders_moves(orders_moves);
        (0..4).map(|seed| decide(&mut search(capacity), &even(6, 2.0, seed, &made), &settings).positions).sum()
    };
    let [neither, sorted, hinted, both] = [cost(0, false), cost(0, true), cost(1 << 14, false), cost(1 << 14, true)];
    println!("positions: {neither} unordered, {sorted} sorted, {hinted} with hints, {both} with both");
    assert!(sorted < neither && hinted < neither && both < sorted.min(hinted), "{neither} {sorted} {hinted} {both}");
}

#[test]
fn the_last_search_makes_the_next_cheaper() {
    let (made, mut warm) = (counters(), search(1 << 14));
    let root = even(6, 2.0, 1, &made);
    let chosen = root.after(decide(&mut warm, &root, &to_depth(7)).best);
    let [warm, cold] = [warm, search(1 << 14)].map(|mut search| decide(&mut search, &chosen, &to_depth(6)));
    assert!(warm.value == cold.value && warm.positions < cold.positions, "{warm:?} {cold:?}");
}

#[test]
fn the_budget_is_kept_and_the_answer_is_that_of_the_deepest_whole_pass() {
    let mut depths = Vec::new();
    for budget in [4, 30, 200, 1500] {
        let made = counters();
        let root = even(4, 3.0, 2, &made);
        let decision = decide(&mut search(1024), &root, &SearchSettings::default().with_budget(budget));
        assert_eq!([decision.positions, made.iter().map(Cell::get).sum()], [budget; 2]);
        assert_eq!((decision.value, decision.is_exact), (minimax(&root, decision.depth), false));
        depths.push(decision.depth);
    }
    assert!(depths.is_sorted_by(|a, b| a < b), "{depths:?}");
    let starved = SearchSettings::default().with_budget(3);
    assert_eq!(search(0).decide(&even(4, 0.0, 2, &counters()), &starved, &mut Rng::new(1)), Ok(None));
}

/// Plays every line that the other player could choose, and returns the searcher's worst result.
fn worst_result(search: &mut GameSearch, position: TicTacToe, is_first: bool) -> f32 {
    let mut moves = moves_of(&position);
    if !moves.is_empty() && position.is_first_players_turn() == is_first {
        moves = vec![decide(search, &position, &to_depth(9)).best];
    }
    let results = moves.into_iter().map(|square| worst_result(search, position.after(square), is_first));
    results.reduce(f32::min).unwrap_or(if is_first { position.evaluate() } else { -position.evaluate() })
}

#[test]
fn tic_tac_toe_is_a_draw_and_no_line_of_play_beats_the_search() {
    let mut search = search(8192);
    let decision = decide(&mut search, &TicTacToe::default(), &to_depth(20));
    assert_eq!((decision.value, decision.depth, decision.is_exact), (0.0, 9, true));
    assert_eq!([true, false].map(|is_first| worst_result(&mut search, TicTacToe::default(), is_first)), [0.0; 2]);
}

#[test]
fn it_wins_at_once_though_a_slower_win_is_listed_first() {
    let position = TicTacToe([0o021, 0o102]);
    assert_eq!(minimax(&position.after(5), 9), 1.0);
    assert_eq!(decide(&mut search(64), &position, &to_depth(9)).best, 8);
}

#[test]
fn more_skill_loses_fewer_games() {
    let (mut search, mut rng) = (search(8192), Rng::new(3));
    let losses = [0.0, 0.4, 0.7, 1.0].map(|skill| {
        let results = (0..60).map(|game| {
            let mut position = TicTacToe::default().after(game % 9);
            while !moves_of(&position).is_empty() {
                let settings =
                    SearchSettings::default().with_skill(if position.is_first_players_turn() { 1.0 } else { skill });
                position = position.after(search.decide(&position, &settings, &mut rng).unwrap().unwrap().best);
            }
            position.evaluate()
        });
        results.filter(|&result| result > 0.0).count()
    });
    println!("losses in 60 games, by skill: {losses:?}");
    assert!(losses.is_sorted_by(|a, b| a > b) && losses[3] == 0, "{losses:?}");
}

#[test]
fn a_finished_game_nan_and_bad_settings_are_errors() {
    let (mut search, mut rng, made) = (search(16), Rng::new(1), counters());
    assert_eq!(search.decide(&TicTacToe([0o7, 0o30]), &to_depth(3), &mut rng), Err(LearnError::Empty("moves")));
    assert!(search.decide(&even(2, f32::NAN, 1, &made), &to_depth(3), &mut rng).is_err());
    for settings in [to_depth(0), to_depth(3).with_skill(f32::NAN), to_depth(3).with_budget(0)] {
        assert!(search.decide(&TicTacToe::default(), &settings, &mut rng).is_err());
    }
}
