use throng_crowd::{AgentSettings, Status};
use throng_jobs::Jobs;
use throng_world::{Action, Command, Event, Person, Stage, Task, World, WorldError, WorldSettings};

use crate::{YARD, at, command, new_world, spawned, wait};

fn with(task: Task) -> Person {
    Person::default().with_task(task)
}

#[test]
fn an_agent_walks_round_the_wall_in_the_same_time_at_any_tick_rate() {
    // By way of the passage's corners, it is 27.4 m.
    for tick_rate in [10, 60, 240] {
        let mut world = World::new(YARD.clone(), WorldSettings::default().with_tick_rate(tick_rate)).unwrap();
        let agent = spawned(&command(&mut world, Action::Spawn(at(-10.0, 10.0), with(Task::GoTo(at(10.0, 10.0))))))[0];
        assert_eq!(wait(&mut world, 17 * tick_rate), []);
        assert_eq!(wait(&mut world, 5 * tick_rate), [Event::Became(agent, Status::Arrived)]);
        assert!((world.crowd().positions()[0] - at(10.0, 10.0)).norm() < 0.3);
    }
}

#[test]
fn a_leaver_goes_on_arrival_and_the_others_keep_their_own_state() {
    let mut world = new_world(0);
    let leaver = with(Task::LeaveAt(at(-8.0, 0.0))).with_kind(0);
    let leaver = spawned(&command(&mut world, Action::Spawn(at(-10.0, 0.0), leaver)))[0];
    let stayer = spawned(&command(&mut world, Action::Spawn(at(10.0, 0.0), Person::default().with_kind(1))))[0];

    assert_eq!(wait(&mut world, 300), [Event::Became(leaver, Status::Arrived), Event::Removed(leaver)]);
    assert_eq!((world.crowd().ids(), world.kinds(), world.gaits().len()), (&[stayer][..], &[1][..], 1));
}

#[test]
fn wanderers_walk_run_and_rest_until_told_to_stand() {
    let mut world = new_world(0);
    let agents = spawned(&command(&mut world, Action::populate(100)));
    assert_eq!(world.kinds().iter().sum::<u32>(), 50);
    let arrivals = wait(&mut world, 3600).len();
    assert!(arrivals > 150, "{arrivals} trips in a minute");

    let moving = |world: &World, speeds: std::ops::Range<f32>| {
        world.crowd().velocities().iter().filter(|velocity| speeds.contains(&velocity.norm())).count()
    };
    let counts = [0.0..0.1, 1.0..1.8, 2.5..5.0].map(|speeds| moving(&world, speeds));
    assert!(counts[0] > 3 && counts[1] > 40 && counts[2] > 0, "{counts:?}");

    let orders: Vec<_> = agents.iter().map(|&agent| Command::new(3601, Action::Order(agent, Task::Stand))).collect();
    world.tick(&orders, &Jobs::serial());
    wait(&mut world, 600);
    assert_eq!(moving(&world, 0.0..0.1), 100);
}

#[test]
fn each_gait_keeps_pace_with_its_own_kind_of_character() {
    let mut world = new_world(0);
    for (kind, z) in [(0, -10.0), (1, 10.0)] {
        let person = with(Task::GoTo(at(19.0, z))).with_kind(kind).with_body(AgentSettings::default().with_speed(2.1));
        command(&mut world, Action::Spawn(at(2.0, z), person));
    }
    wait(&mut world, 180);
    let before = world.gaits().to_vec();
    wait(&mut world, 20);
    // 0.7 m is half a stride of one, and a quarter of the other.
    for (agent, strides) in [(0, 0.5), (1, 0.25)] {
        let advance = (world.gaits()[agent].phase() - before[agent].phase()).rem_euclid(1.0);
        assert!((advance - strides).abs() < 0.01, "{advance}");
    }
}

#[test]
fn a_rejected_command_says_why_and_leaves_no_trace() {
    let mut world = new_world(0);
    let agents = spawned(&command(&mut world, Action::populate(5)));
    command(&mut world, Action::Remove(agents[0]));
    let before = world.snapshot();
    wait(&mut world, 1);
    let untouched = world.state_hash();

    let too_fast = Person::default().with_body(AgentSettings::default().with_speed(f32::NAN));
    for (action, cause) in [
        (Action::Remove(agents[0]), "has been removed"),
        (Action::Order(agents[0], Task::Stand), "has been removed"),
        (Action::Order(agents[1], Task::GoTo(at(f32::NAN, 0.0))), "NaN"),
        (Action::Spawn(at(500.0, 0.0), Person::default()), "nowhere to stand"),
        (Action::Spawn(at(5.0, 0.0), with(Task::LeaveAt(at(500.0, 0.0)))), "nowhere to stand"),
        (Action::Spawn(at(5.0, 0.0), Person::default().with_kind(2)), "kind 2"),
        (Action::Populate(3, too_fast), "speed"),
        (Action::populate(usize::MAX), "room for"),
        (Action::Teleport(agents[1], at(500.0, 0.0)), "nowhere to stand"),
        (Action::Drive(agents[1], at(500.0, 0.0), 1.0), "nowhere to stand"),
        (Action::Drive(agents[1], at(5.0, 0.0), f32::NAN), "heading"),
        (Action::Release(agents[0]), "has been removed"),
        (Action::AddObstacle(vec![at(f32::NAN, 0.0)]), "not finite"),
        (Action::ShutDoor(9), "no door 9"),
    ] {
        world.restore(&before);
        let events = command(&mut world, action);
        assert!(
            matches!(&events[..], [Event::Rejected { error, .. }] if error.to_string().contains(cause)),
            "{events:?}"
        );
        assert_eq!(world.state_hash(), untouched, "{cause}");
    }
}

#[test]
fn a_command_belongs_to_its_own_tick() {
    let mut world = new_world(0);
    let events =
        world.tick(&[Command::new(0, Action::populate(1)), Command::new(1, Action::populate(1))], &Jobs::serial());
    let late = WorldError::WrongTick { stamped: 1, now: 0 };
    assert!(matches!(events, [Event::Spawned { .. }, Event::Rejected { command: 1, error, .. }] if *error == late));
}

#[test]
fn a_tick_rate_out_of_range_is_refused() {
    let error = World::new(YARD.clone(), WorldSettings::default().with_tick_rate(0)).unwrap_err();
    assert_eq!(error.to_string(), "the tick rate is 0, but must be from 1 to 1000 ticks a second");
}

#[test]
fn every_stage_is_reported_in_order() {
    let mut stages = Vec::new();
    new_world(0).tick_observed(&[], &Jobs::serial(), |stage| stages.push(stage));
    // Only a game has rules.
    stages.push(Stage::Rules);
    assert_eq!(stages, Stage::ALL);
    assert!(stages.iter().enumerate().all(|(index, &stage)| stage as usize == index));
}

#[test]
fn a_warm_tick_allocates_nothing() {
    let (mut world, jobs) = (new_world(0), Jobs::serial());
    command(&mut world, Action::populate(200));
    wait(&mut world, 3600);
    let mut events = 0;
    let allocations = allocation_counter::measure(|| (0..600).for_each(|_| events += world.tick(&[], &jobs).len()));
    assert!(events > 20, "trips end and begin meanwhile");
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_driven_agent_is_where_it_is_told_and_walks_on_when_released() {
    let mut world = new_world(0);
    let agent = spawned(&command(&mut world, Action::Spawn(at(-10.0, 0.0), with(Task::GoTo(at(-4.0, 0.0))))))[0];
    for tick in 0..60 {
        let place = at(-10.0, tick as f32 / 60.0);
        command(&mut world, Action::Drive(agent, place, 2.0));
        assert_eq!((world.crowd().positions()[0], world.crowd().headings()[0]), (place, 2.0));
    }
    assert!((world.crowd().velocities()[0].z - 1.0).abs() < 1e-3);
    assert!(world.crowd().offered_velocity(agent).unwrap().x > 1.0);

    command(&mut world, Action::Release(agent));
    command(&mut world, Action::Teleport(agent, at(-4.0, 2.0)));
    assert_eq!(wait(&mut world, 150), [Event::Became(agent, Status::Arrived)]);
}

#[test]
fn leavers_wait_for_their_turn_at_the_exit_itself() {
    let mut world = new_world(0);
    for i in 0..30 {
        let task = if i < 10 { Task::GoTo(at(-10.0, 0.0)) } else { Task::LeaveAt(at(-10.0, 0.0)) };
        command(&mut world, Action::Spawn(at(-12.0 + (i % 5) as f32, (i / 5) as f32), with(task)));
    }
    for _ in 0..2400 {
        for event in wait(&mut world, 1) {
            if let Event::Became(agent, Status::Arrived) = event {
                let (crowd, exit) = (world.crowd(), at(-10.0, 0.0));
                let distance = (crowd.positions()[crowd.index_of(agent).unwrap()] - exit).norm();
                assert!(distance < 0.3 || crowd.agent_settings(agent).unwrap().gathers);
            }
        }
    }
    assert_eq!(world.crowd().len(), 10);
}
