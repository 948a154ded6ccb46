use std::collections::BTreeSet;

use throng_learning::{WeaknessSettings, Weaknesses};
use throng_math::Rng;

fn memory(capacity: usize, half_life: f32) -> Weaknesses {
    Weaknesses::new(WeaknessSettings::default().with_capacity(capacity).with_half_life(half_life)).unwrap()
}

#[test]
fn no_failure_is_repeated_while_there_is_another_way() {
    let (mut memory, mut rng, mut failures) = (memory(100, f32::INFINITY), Rng::new(1), BTreeSet::new());
    for _ in 0..2000 {
        let room = rng.below(20);
        let door = memory.choose(room.into(), &[0, 1, 2, 3], &mut rng).unwrap();
        if door == room % 4 {
            memory.record_success(room.into(), door);
        } else {
            assert!(failures.insert((room, door)), "door {door} failed twice in room {room}");
            memory.record_failure(room.into(), door);
        }
    }
    assert_eq!(failures.len(), 20 * 3);
}

#[test]
fn when_all_have_failed_it_takes_the_one_that_failed_longest_ago() {
    let mut memory = memory(8, 50.0);
    [7, 5, 6].into_iter().for_each(|choice| memory.record_failure(1, choice));
    assert_eq!(memory.choose(1, &[5, 6, 7], &mut Rng::new(1)), Some(7));
    assert_eq!(memory.choose(1, &[], &mut Rng::new(1)), None);
}

#[test]
fn a_failure_is_forgiven_after_a_half_life_or_a_success() {
    let mut memory = memory(8, 10.0);
    assert_eq!(memory.is_shunned(1, 0), None);
    memory.record_failure(1, 0);
    for elapsed in 0..15 {
        assert_eq!(memory.is_shunned(1, 0), Some(elapsed < 10));
        memory.record_success(2, 0);
    }
    memory.record_failure(3, 0);
    memory.record_success(3, 0);
    assert_eq!(memory.is_shunned(3, 0), Some(false));
}

#[test]
fn a_full_memory_keeps_the_worst_failures_and_does_not_grow() {
    let mut memory = memory(4, 1000.0);
    let allocations = allocation_counter::measure(|| {
        (0..3).for_each(|_| memory.record_failure(0, 0));
        (1..=50).for_each(|situation| memory.record_failure(situation, 0));
        (51..100).for_each(|situation| memory.record_success(situation, 0));
    });
    let kept: Vec<u64> = (0..100).filter(|&situation| memory.is_shunned(situation, 0).is_some()).collect();
    assert_eq!((kept, allocations.count_total), (vec![0, 48, 49, 50], 0));
}
