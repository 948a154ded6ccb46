//! One game that uses every command, and the ways in which it must come out the same. What a new subsystem adds to the
//! world, it adds to `improvise`.

use std::sync::LazyLock;

use throng_jobs::Jobs;
use throng_math::Rng;
use throng_world::{Action, Command, Event, Person, Task, World};

use crate::{at, new_world};

const TICKS: usize = 400;
const SEED: u64 = 7;

/// What went into a tick, and what came out.
struct Turn {
    commands: Vec<Command>,
    events: Vec<Event>,
    hash: u64,
}

/// The game as it was first played, on one thread.
static GAME: LazyLock<Vec<Turn>> = LazyLock::new(|| {
    let (mut world, mut rng) = (new_world(SEED), Rng::new(1));
    let play = |_| {
        let commands = improvise(&world, &mut rng);
        let events = world.tick(&commands, &Jobs::serial()).to_vec();
        Turn { commands, events, hash: world.state_hash() }
    };
    (0..TICKS).map(play).collect()
});

/// A large crowd at first, and then a move by each of three players now and then.
fn improvise(world: &World, rng: &mut Rng) -> Vec<Command> {
    if world.next_tick() == 0 {
        return vec![Command::new(0, Action::populate(1100))];
    }
    let mut commands = Vec::new();
    for player in 0..3 {
        let index = rng.below(world.crowd().len() as u32) as usize;
        let (agent, its_place) = (world.crowd().ids()[index], world.crowd().positions()[index]);
        let anywhere = at(rng.range(-25.0..25.0), rng.range(-25.0..25.0));
        let task = [Task::Stand, Task::Wander, Task::GoTo(anywhere), Task::LeaveAt(its_place)][rng.below(4) as usize];
        let action = match rng.below(8) {
            0 => Action::Spawn(anywhere, Person::default().with_task(task)),
            1 => Action::Remove(agent),
            2 | 3 => Action::Order(agent, task),
            _ => continue,
        };
        commands.push(Command::new(world.next_tick(), action).with_player(player));
    }
    commands
}

fn replay(world: &mut World, turns: &[Turn], jobs: &Jobs) {
    for turn in turns {
        assert_eq!(world.tick(&turn.commands, jobs), turn.events);
        assert_eq!(world.state_hash(), turn.hash, "after {} ticks", world.next_tick());
    }
}

#[test]
fn the_game_has_every_kind_of_event() {
    let count =
        |is: fn(&Event) -> bool| GAME[1..].iter().flat_map(|turn| &turn.events).filter(|event| is(event)).count();
    assert!(count(|event| matches!(event, Event::Spawned { .. })) > 10);
    assert!(count(|event| matches!(event, Event::Rejected { .. })) > 10);
    assert!(count(|event| matches!(event, Event::Became(..))) > 10);
    assert!(count(|event| matches!(event, Event::Removed(_))) > 10);
}

#[test]
fn a_replay_from_the_start_matches_at_any_thread_count() {
    for threads in [2, 5] {
        replay(&mut new_world(SEED), &GAME, &Jobs::new(threads).unwrap());
    }
}

#[test]
fn a_snapshot_goes_on_as_its_world_did() {
    let (jobs, mut world) = (Jobs::new(2).unwrap(), new_world(SEED));
    let (past, future) = GAME.split_at(TICKS / 2);
    replay(&mut world, past, &jobs);
    let snapshot = world.snapshot();
    replay(&mut world, future, &jobs);

    for world in [&mut world, &mut new_world(SEED + 1)] {
        world.restore(&snapshot);
        assert_eq!(world.state_hash(), past[past.len() - 1].hash);
        replay(world, future, &jobs);
    }
}

#[test]
fn the_order_in_which_players_commands_arrive_does_not_matter() {
    let mut world = new_world(SEED);
    for turn in &GAME[..TICKS / 4] {
        world.tick(&turn.commands.iter().rev().cloned().collect::<Vec<_>>(), &Jobs::serial());
        assert_eq!(world.state_hash(), turn.hash);
    }
}

#[test]
fn another_seed_gives_another_crowd() {
    let [first, second] = [SEED, SEED + 1].map(|seed| {
        let mut world = new_world(seed);
        world.tick(&GAME[0].commands, &Jobs::serial());
        world.crowd().positions().to_vec()
    });
    assert!(first.iter().zip(&second).all(|(a, b)| a != b));
}
