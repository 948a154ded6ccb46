//! Obstacles, doors, links and new ground.

use throng_crowd::{AgentId, Status};
use throng_jobs::Jobs;
use throng_math::Aabb;
use throng_nav::LinkKind;
use throng_nav::links::Abilities;
use throng_world::{Action, Command, Content, Event, Person, Task, World, WorldSettings};

use crate::{GATE, YARD, at, block, bridge, command, floor, new_world, spawned, wait, yard};

fn send_across(world: &mut World, z: f32) -> AgentId {
    spawned(&command(world, Action::Spawn(at(-4.0, z), Person::default().with_task(Task::GoTo(at(4.0, z))))))[0]
}

#[test]
fn a_shut_gate_sends_an_agent_over_the_jump_and_an_obstacle_there_stops_it() {
    let mut world = new_world(0);
    command(&mut world, Action::ShutDoor(GATE));
    let agent = send_across(&mut world, -8.0);
    let snapshot = world.snapshot();
    let events = wait(&mut world, 1200);
    let [Event::LinkBegun(_, begun), Event::LinkEnded(..), Event::Became(_, Status::Arrived)] = events[..] else {
        panic!("{events:?}")
    };
    assert_eq!(begun.kind, LinkKind::Jump);

    world.restore(&snapshot);
    let events = command(&mut world, Action::AddObstacle(block(1.0, -20.0, 5.0, -15.0)));
    let [Event::ObstacleAdded { obstacle, .. }, Event::Became(_, Status::Unreachable)] = events[..] else {
        panic!("{events:?}")
    };
    command(&mut world, Action::RemoveObstacle(obstacle));
    assert_eq!(wait(&mut world, 1200).last(), Some(&Event::Became(agent, Status::Arrived)));
}

#[test]
fn a_change_reaches_the_hash_but_neither_the_content_nor_a_snapshot() {
    let mut world = new_world(0);
    let snapshot = world.snapshot();
    command(&mut world, Action::ShutDoor(GATE));
    let shut = world.state_hash();
    assert_eq!([world.navmesh(), world.content().navmesh()].map(|it| it.is_door_open(GATE)), [Some(false), Some(true)]);

    world.restore(&snapshot);
    wait(&mut world, 1);
    assert_eq!(world.navmesh().is_door_open(GATE), Some(true));
    assert_ne!(world.state_hash(), shut);
}

#[test]
fn new_ground_is_swapped_in_half_a_second_later_whoever_bakes_it() {
    for threads in [1, 3] {
        let (mut world, jobs) = (new_world(0), Jobs::new(threads).unwrap());
        let is_bridged = |world: &World| world.navmesh().destination(at(0.0, 15.0)).is_some();
        world.tick(&[Command::new(0, bridge(15.0))], &jobs);
        for _ in 1..30 {
            assert!(world.tick(&[], &jobs).is_empty() && !is_bridged(&world));
        }
        assert!(matches!(world.tick(&[], &jobs), [Event::Rebaked { tick: 0, command: 0, result: Ok(()), .. }]));
        let agent = send_across(&mut world, 15.0);
        assert_eq!(wait(&mut world, 420), [Event::Became(agent, Status::Arrived)]);
    }
}

#[test]
fn agents_outlive_the_loss_of_all_their_ground() {
    let mut world = new_world(0);
    command(&mut world, Action::populate(20));
    command(
        &mut world,
        Action::Rebake(Aabb::new(at(-30.0, -30.0), at(30.0, 30.0)), floor(0.0, 0.0, 0.01, 0.01).into()),
    );
    wait(&mut world, 400);
    assert_eq!((world.navmesh().polygon_count(), world.crowd().len()), (0, 20));
    assert!(matches!(command(&mut world, Action::populate(1))[0], Event::Rejected { .. }));
}

#[test]
fn new_ground_gets_its_own_links_if_the_content_has_abilities() {
    let links_after = |content: Content| {
        let mut world = World::new(content, WorldSettings::default()).unwrap();
        let with_island = [yard(), floor(21.0, -2.0, 25.0, 2.0).to_vec()].concat();
        command(&mut world, Action::Rebake(Aabb::new(at(20.0, -2.0), at(25.0, 2.0)), with_island.into()));
        wait(&mut world, 31);
        world.navmesh().links().filter(|(_, link)| link.start.x.max(link.end.x) > 21.0).count()
    };
    assert_eq!(links_after(YARD.clone()), 0);
    assert!(links_after(YARD.clone().with_abilities(Abilities::default(), Vec::new())) > 0);
}
