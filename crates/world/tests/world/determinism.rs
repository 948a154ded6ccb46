//! One game that uses every command, and the ways in which it must come out the same. What a new subsystem adds to the
//! world, it adds to `improvise`; physics, which needs other content, has its own game in `physical.rs`.

use std::sync::LazyLock;

use throng_crowd::Steering;
use throng_jobs::Jobs;
use throng_math::{Rng, Vector3};
use throng_nav::VolumeId;
use throng_world::mind::{Appearance, DetailSettings, Signal};
use throng_world::{Action, Command, Event, Person, Task, World, WorldSettings};

use crate::guards::{GARRISON, GUARD, INTRUDER, TOWNSPERSON};
use crate::{GATE, at, block, bridge};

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
    let (mut world, mut rng, mut obstacles) = (new_world(SEED), Rng::new(1), Vec::new());
    let play = |_| {
        let commands = improvise(&world, &obstacles, &mut rng);
        let events = world.tick(&commands, &Jobs::serial()).to_vec();
        for event in &events {
            if let Event::ObstacleAdded { obstacle, .. } = event {
                obstacles.push(*obstacle);
            }
        }
        Turn { commands, events, hash: world.state_hash() }
    };
    (0..TICKS).map(play).collect()
});

/// The budget is small, and detail drops close by, so that both come into play.
fn new_world(seed: u64) -> World {
    let settings = WorldSettings::default().with_seed(seed).with_think_budget(600);
    World::new(GARRISON.clone(), settings.with_detail(DetailSettings::default().with_distances(6.0, 12.0))).unwrap()
}

/// A large crowd at first, and then a move by each of three players now and then. Some `obstacles` may be gone.
fn improvise(world: &World, obstacles: &[VolumeId], rng: &mut Rng) -> Vec<Command> {
    if world.next_tick() == 0 {
        let players = |count, role| Action::Populate(count, Person::default().with_task(Task::Play(role)));
        let crowd = [Action::populate(600), players(100, GUARD), players(400, TOWNSPERSON)];
        return (0..).zip(crowd).map(|(player, action)| Command::new(0, action).with_player(player)).collect();
    }
    let mut commands = Vec::new();
    // One is being baked when the snapshot is taken.
    if [50, TICKS as u64 / 2 - 5].contains(&world.next_tick()) {
        commands.push(Command::new(world.next_tick(), bridge(rng.range(5.0..15.0))).with_player(3));
    }
    for player in 0..3 {
        let index = rng.below(world.crowd().len() as u32) as usize;
        let (agent, its_place) = (world.crowd().ids()[index], world.crowd().positions()[index]);
        let anywhere = at(rng.range(-25.0..25.0), rng.range(-25.0..25.0));
        let tasks =
            [Task::Stand, Task::Wander, Task::GoTo(anywhere), Task::LeaveAt(its_place), Task::Play(rng.below(3))];
        let task = tasks[rng.below(5) as usize];
        let cart = block(anywhere.x, anywhere.z, anywhere.x + 2.0, anywhere.z + 1.0);
        let obstacle = obstacles.get(rng.below(obstacles.len() as u32 + 1) as usize).copied();
        let action = match (rng.below(40), obstacle) {
            (0..4, _) => Action::Spawn(anywhere, Person::default().with_task(task)),
            (4..8, _) => Action::Remove(agent),
            (8..16, _) => Action::Order(agent, task),
            (16, _) => Action::Teleport(agent, anywhere),
            (17, _) => Action::Steer(agent, Steering::Velocity(anywhere.coords / 20.0, rng.unit())),
            (18, _) => Action::Drive(world.crowd().ids()[0], world.crowd().positions()[0] + Vector3::x() * 0.05, 1.0),
            (19, _) => Action::Release(world.crowd().ids()[0]),
            (20, _) => Action::AddObstacle(cart),
            (21, Some(obstacle)) => Action::MoveObstacle(obstacle, cart),
            (22, Some(obstacle)) => Action::RemoveObstacle(obstacle),
            (23, _) => [Action::OpenDoor, Action::ShutDoor][rng.below(2) as usize](GATE),
            (24, _) => Action::Appear(agent, Appearance::of_kind(INTRUDER)),
            (25, _) => Action::Observe(agent, rng.chance(0.2)),
            (26, _) => Action::Signal(Signal::noise(anywhere, INTRUDER, 8.0, 0.5)),
            (27, _) => Action::Note(agent, 0, rng.unit()),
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
    assert!(count(|event| matches!(event, Event::ObstacleAdded { .. })) > 10);
    assert!(count(|event| matches!(event, Event::LinkBegun(..))) > 0);
    assert!(count(|event| matches!(event, Event::LinkEnded(..))) > 0);
    assert!(count(|event| matches!(event, Event::Alerted(..))) > 10);
    assert!(count(|event| matches!(event, Event::Sent(..))) > 10);
    assert_eq!(count(|event| matches!(event, Event::Faulted(..))), 0);
    assert_eq!(count(|event| matches!(event, Event::Rebaked { result: Ok(()), .. })), 2);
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
