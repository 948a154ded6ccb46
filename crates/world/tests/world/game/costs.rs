//! What the built-in game takes of memory.

use allocation_counter::measure;
use throng_jobs::Jobs;
use throng_world::game::{Game, GameSettings};

use super::castle::CASTLE;

#[test]
fn a_steady_tick_allocates_nothing_outside_rapier() {
    /// Rapier's step allocates once, and so does the list of moved bodies that the step has taken.
    const RAPIERS: u64 = 2;
    let (mut game, jobs) = (Game::new(&CASTLE, GameSettings::default()).unwrap(), Jobs::serial());
    (0..600).for_each(|_| _ = game.tick(&[], &jobs));
    for tick in 0..900 {
        assert_eq!(measure(|| _ = game.tick(&[], &jobs)).count_total, RAPIERS, "in tick {tick}");
    }
}

#[test]
fn each_further_agent_costs_at_most_two_kibibytes_with_its_path_its_mind_and_its_scratch_space() {
    let bytes_for = |crowd| {
        let mut game = None;
        let held = measure(|| {
            let game = game.insert(Game::new(&CASTLE, GameSettings::default().with_crowd(crowd)).unwrap());
            (0..30).for_each(|_| _ = game.tick(&[], &Jobs::serial()));
        });
        held.bytes_current
    };
    std::sync::LazyLock::force(&CASTLE);
    let each = (bytes_for(20_000) - bytes_for(10_000)) / 10_000;
    assert!((1000..=2048).contains(&each), "{each}");
}
