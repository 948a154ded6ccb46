//! Props, falls and players, with the built-in character.

use std::sync::LazyLock;

use throng_crowd::AgentId;
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng, Vector3};
use throng_physics::{Body, BodyId, ControllerSettings, Placement, Shape};
use throng_world::physical::{PhysicsAction, PhysicsEvent, Prop};
use throng_world::{Action, Command, Content, Event, Person, Task, World, WorldError, WorldSettings};

use crate::{YARD, at, command, new_world, spawned, wait, yard};

static SOLID_YARD: LazyLock<Content> = LazyLock::new(|| {
    let source = Source::bytes("person", throng_assets::CHARACTER);
    let character = throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial()).unwrap().value;
    let content = Content::new(YARD.navmesh().clone()).with_solid_ground(Shape::mesh(&yard()).unwrap());
    content.with_ragdoll_character(&character, &character.fit(1.8).unwrap()).unwrap()
});

fn solid_world(tick_rate: u32) -> World {
    World::new(SOLID_YARD.clone(), WorldSettings::default().with_tick_rate(tick_rate)).unwrap()
}

fn crate_at(x: f32, y: f32, z: f32) -> Body {
    Body::dynamic(Shape::cuboid(Vector3::repeat(1.0)).unwrap(), 40.0).at(Point3::new(x, y, z))
}

fn physical(events: &[Event]) -> impl Iterator<Item = &PhysicsEvent> {
    events.iter().filter_map(|event| if let Event::Physics(event) = event { Some(event) } else { None })
}

fn add(world: &mut World, prop: Prop) -> BodyId {
    let events = command(world, prop.into());
    let Some(&PhysicsEvent::PropAdded { prop, .. }) = physical(&events).next() else { panic!("{events:?}") };
    prop
}

fn spawn(world: &mut World, place: Point3<f32>, task: Task) -> AgentId {
    spawned(&command(world, Action::Spawn(place, Person::default().with_task(task))))[0]
}

fn is_blocked(world: &World, place: Point3<f32>) -> bool {
    (world.navmesh().nearest(place).unwrap().position() - place).xz().norm() > 0.1
}

fn bodies(world: &World) -> usize {
    world.physics().unwrap().bodies().count()
}

#[test]
fn a_crate_is_an_obstacle_only_while_it_rests() {
    for rate in [10, 60] {
        let mut world = solid_world(rate);
        let prop = add(&mut world, Prop::new(crate_at(8.0, 2.0, 5.0)));
        assert!(!is_blocked(&world, at(8.0, 5.0)));
        wait(&mut world, 3 * rate);
        assert!(is_blocked(&world, at(8.0, 5.0)));

        command(&mut world, PhysicsAction::Push(prop, Vector3::x() * 240.0, Point3::new(8.0, 0.5, 5.0)).into());
        assert!(!is_blocked(&world, at(8.0, 5.0)));
        wait(&mut world, 4 * rate);
        let rest = world.physics().unwrap().body(prop).unwrap().position();
        assert!(rest.x > 10.0 && is_blocked(&world, at(rest.x, rest.z)));
        command(&mut world, PhysicsAction::RemoveProp(prop).into());
        assert!(!is_blocked(&world, at(rest.x, rest.z)));
    }
}

#[test]
fn a_prop_breaks_from_a_long_fall_and_not_from_a_short_one() {
    for (height, expected) in [(1.0, 0), (5.0, 1)] {
        let mut world = solid_world(60);
        add(&mut world, Prop::new(crate_at(8.0, height, 5.0)).with_breaks_at(5.0).with_pieces(6));
        let events = wait(&mut world, 120);
        assert_eq!(physical(&events).filter(|event| matches!(event, PhysicsEvent::Broke(..))).count(), expected);
        assert_eq!(bodies(&world), [2, 7][expected]);
    }
}

#[test]
fn an_agent_who_is_knocked_down_gets_up_and_finishes_its_walk() {
    for rate in [10, 60] {
        let mut world = solid_world(rate);
        let agent = spawn(&mut world, at(5.0, 5.0), Task::GoTo(at(15.0, 5.0)));
        wait(&mut world, rate);
        assert_eq!(bodies(&world), 1);
        let chest = world.crowd().positions()[0] + Vector3::y() * 1.3;
        let mut events = command(&mut world, PhysicsAction::Strike(agent, Vector3::z() * 450.0, chest).into());
        assert!(bodies(&world) > 8);
        events.extend(wait(&mut world, 2 * rate));
        let fallen_at = world.crowd().positions()[0];
        assert!(fallen_at.z > 5.5 && fallen_at.y.abs() < 0.2, "{fallen_at}");
        events.extend(wait(&mut world, 25 * rate));
        assert!(physical(&events).eq(&[PhysicsEvent::Fell(agent), PhysicsEvent::GotUp(agent)]), "{events:?}");
        assert!((world.crowd().positions()[0] - at(15.0, 5.0)).norm() < 0.5 && bodies(&world) == 1);
    }
}

#[test]
fn a_light_blow_only_staggers_and_removal_leaves_no_body_behind() {
    let mut world = solid_world(60);
    let agent = spawn(&mut world, at(5.0, 5.0), Task::Stand);
    let shove = || PhysicsAction::Strike(agent, Vector3::z() * 60.0, Point3::new(5.0, 1.3, 5.0)).into();
    command(&mut world, shove());
    assert_eq!((wait(&mut world, 240), bodies(&world)), (vec![], 1));
    command(&mut world, shove());
    command(&mut world, Action::Remove(agent));
    assert_eq!(bodies(&world), 1);
}

#[test]
fn a_flung_crate_fells_whoever_is_in_its_way_and_nobody_else() {
    let mut world = solid_world(60);
    let [hit, _] = [5.0, 7.0].map(|z| spawn(&mut world, at(10.0, z), Task::Stand));
    let prop = add(&mut world, Prop::new(crate_at(6.0, 1.4, 5.0).with_velocity(Vector3::x() * 20.0)));
    let events = wait(&mut world, 20);
    assert!(physical(&events).filter(|event| matches!(event, PhysicsEvent::Fell(_))).eq(&[PhysicsEvent::Fell(hit)]));
    assert!(world.physics().unwrap().body(prop).unwrap().velocity.x < 12.0);
}

#[test]
fn an_embodied_agent_jumps_a_gap_and_falls_far_from_the_navmesh() {
    for rate in [10, 60] {
        let mut world = solid_world(rate);
        let player = spawn(&mut world, at(-5.0, 10.0), Task::Stand);
        command(&mut world, PhysicsAction::Embody(player, ControllerSettings::default()).into());
        command(&mut world, PhysicsAction::Walk(player, Vector3::x() * 4.0).into());
        wait(&mut world, rate * 9 / 10 - 1);
        command(&mut world, PhysicsAction::Jump(player).into());
        wait(&mut world, rate * 11 / 10 - 1);
        assert!((world.crowd().positions()[0] - at(3.0, 10.0)).norm() < 0.1, "{}", world.crowd().positions()[0]);
        assert!((world.crowd().headings()[0] - std::f32::consts::FRAC_PI_2).abs() < 0.01);

        wait(&mut world, 7 * rate);
        assert!(world.crowd().positions()[0].y < -20.0);
        command(&mut world, Action::Teleport(player, at(5.0, 5.0)));
        command(&mut world, Action::Release(player));
        wait(&mut world, rate);
        assert!(world.crowd().positions()[0].y.abs() < 0.2 && bodies(&world) == 1);
    }
}

#[test]
fn a_rejected_command_leaves_no_trace() {
    let mut worlds = [solid_world(60), solid_world(60)];
    let [agent, _] = worlds.each_mut().map(|world| spawn(world, at(5.0, 5.0), Task::Wander));
    let [prop, _] = worlds.each_mut().map(|world| add(world, Prop::new(crate_at(9.0, 1.0, 9.0))));
    let (ground, nan) = (worlds[0].physics().unwrap().bodies().next().unwrap().0, Vector3::repeat(f32::NAN));
    for action in [
        PhysicsAction::Strike(agent, nan, at(5.0, 5.0)).into(),
        PhysicsAction::Walk(agent, Vector3::x()).into(),
        PhysicsAction::Embody(agent, ControllerSettings::default().with_radius(0.0)).into(),
        PhysicsAction::Push(prop, nan, at(9.0, 9.0)).into(),
        PhysicsAction::MoveProp(prop, Placement::identity()).into(),
        PhysicsAction::RemoveProp(ground).into(),
        Prop::new(crate_at(3.0, 1.0, 3.0)).with_pieces(0).into(),
    ] {
        assert!(matches!(command(&mut worlds[0], action)[0], Event::Rejected { .. }));
        wait(&mut worlds[1], 1);
        assert_eq!(worlds[0].state_hash(), worlds[1].state_hash());
    }
    let refusal = command(&mut new_world(0), Prop::new(crate_at(0.0, 0.0, 0.0)).into());
    assert!(matches!(refusal[..], [Event::Rejected { error: WorldError::NoPhysics, .. }]));
}

/// A crowd, a player, and crates and blows that rain on them.
fn brawl(world: &World) -> Vec<Command> {
    let (tick, crowd) = (world.next_tick(), world.crowd());
    let mut rng = Rng::new(tick);
    let index = rng.below(crowd.len() as u32) as usize;
    let action = match tick {
        0 => Action::populate(60),
        1 => PhysicsAction::Embody(crowd.ids()[0], ControllerSettings::default()).into(),
        _ if tick % 20 == 0 => {
            let above = crowd.positions()[index];
            Prop::new(crate_at(above.x, 4.0, above.z).with_velocity(Vector3::y() * -12.0)).with_breaks_at(4.0).into()
        }
        _ if tick % 31 == 0 => {
            let blow = Vector3::x() * rng.range(50.0..600.0);
            PhysicsAction::Strike(crowd.ids()[index], blow, crowd.positions()[index] + Vector3::y()).into()
        }
        _ => PhysicsAction::Walk(crowd.ids()[0], Vector3::new(rng.range(-2.0..2.0), 0.0, 1.0)).into(),
    };
    vec![Command::new(tick, action)]
}

#[test]
fn a_brawl_comes_out_the_same_on_other_threads_and_from_a_snapshot() {
    let play = |world: &mut World, jobs: &Jobs| {
        let turn = |_| (world.tick(&brawl(world), jobs).to_vec(), world.state_hash());
        (0..100).map(turn).collect::<Vec<_>>()
    };
    let (mut world, serial, three) = (solid_world(60), Jobs::serial(), Jobs::new(3).unwrap());
    let (opening, snapshot) = (play(&mut world, &serial), world.snapshot());
    let ending = play(&mut world, &serial);
    let happened = |is: fn(&PhysicsEvent) -> bool| ending.iter().any(|(events, _)| physical(events).any(is));
    assert!(happened(|event| matches!(event, PhysicsEvent::Fell(_))));
    assert!(happened(|event| matches!(event, PhysicsEvent::Broke(..))));

    assert!(play(&mut solid_world(60), &three) == opening);
    world.restore(&snapshot);
    assert!(play(&mut world, &three) == ending);
}

#[test]
fn an_agent_who_is_knocked_off_the_level_gets_up_on_it_once() {
    let mut world = solid_world(10);
    let agent = spawn(&mut world, at(15.0, 5.0), Task::Stand);
    let blow = |x| PhysicsAction::Strike(agent, Vector3::x() * 600.0, Point3::new(x, 1.0, 5.0)).into();
    let mut events = command(&mut world, blow(15.0));
    let again =
        [Action::Teleport(agent, at(19.5, 5.0)), blow(19.5)].map(|action| Command::new(world.next_tick(), action));
    events.extend_from_slice(world.tick(&again, &Jobs::serial()));
    events.extend(wait(&mut world, 250));
    assert!(physical(&events).eq(&[PhysicsEvent::Fell(agent), PhysicsEvent::GotUp(agent)]), "{events:?}");
    assert!(!is_blocked(&world, world.crowd().positions()[0]) && bodies(&world) == 1);
}

#[test]
fn an_embodied_agent_leaves_its_task_until_it_is_released() {
    let mut world = solid_world(30);
    let agent = spawn(&mut world, at(-1.6, -18.0), Task::Stand);
    command(&mut world, PhysicsAction::Embody(agent, ControllerSettings::default()).into());
    command(&mut world, Action::Order(agent, Task::GoTo(at(3.0, -18.0))));
    assert!(!wait(&mut world, 60).iter().any(|event| matches!(event, Event::LinkBegun(..))));
    command(&mut world, Action::Release(agent));
    wait(&mut world, 240);
    assert!((world.crowd().positions()[0] - at(3.0, -18.0)).norm() < 0.5);
}
