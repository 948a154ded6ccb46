//! A user's own leaves, what they can't break, and how often they are called.

use throng_crowd::AgentId;
use throng_jobs::Jobs;
use throng_math::Point3;
use throng_world::mind::{Appearance, Deed, Detail, DetailSettings, Glossary, Library, Question, Role, Senses, Status};
use throng_world::{Action, Event, Person, Task, World, WorldError, WorldSettings};

use crate::{GATE, YARD, at, command, spawned, wait};

/// A world whose role 0 is the behaviour `it` of some text.
fn world_of(text: &str, settings: WorldSettings) -> World {
    let glossary = Glossary::new().with_kinds(["thief"]).with_notes(["turns", "health"]);
    let glossary = glossary.with_place("east", at(10.0, 0.0)).with_place("sky", Point3::new(0.0, 500.0, 0.0));
    let vocabulary = (glossary.vocabulary())
        .with_flag("is_east", |_| Ok(Question::flag(|mind| mind.position().x > 0.0)))
        .with_action("go_east", |words| {
            let x = words.number()?;
            Ok(Deed::new(move |mind, _| Ok(mind.go_to(at(x, 0.0), 2.0)?)).on_halt(|mind| mind.emit("halted".into())))
        })
        .with_flag("is_grave", |_| Ok(Question::flag(|mind| mind.beliefs().about(0).unwrap().suspicion > 0.5)))
        .with_action("follow_a_bird", |_| {
            Ok(Deed::new(|mind, _| Ok(mind.go_to(at(10.0, mind.time() as f32 * 0.1), 1.0)?)))
        })
        .with_action("go_nowhere", |_| Ok(Deed::new(|mind, _| Ok(mind.go_to(at(f32::NAN, 0.0), 1.0)?))))
        .with_action("explode", |_| Ok(Deed::new(|mind, _| Ok([Status::Success][mind.note(0) as usize + 1]))));
    let behavior = Library::load(&vocabulary, [("it.behavior", text)]).unwrap().get("it").unwrap().clone();
    World::new(YARD.clone().with_role(Role::new(behavior, Senses::default())), settings).unwrap()
}

fn actor(world: &mut World, x: f32, z: f32) -> (AgentId, Vec<Event>) {
    let events = command(world, Action::Spawn(at(x, z), Person::default().with_task(Task::Play(0))));
    (spawned(&events)[0], events)
}

fn emitted(events: &[Event]) -> Vec<&str> {
    events.iter().filter_map(|event| if let Event::Emitted(_, name) = event { Some(&**name) } else { None }).collect()
}

#[test]
fn a_users_leaves_move_an_agent_and_are_told_when_they_are_cut_short() {
    let text = "behavior it\n  rules\n    when is_east: wait forever\n    otherwise: go_east 15";
    let mut world = world_of(text, WorldSettings::default());
    let (agent, _) = actor(&mut world, -5.0, 0.0);
    assert_eq!(emitted(&wait(&mut world, 200)), ["halted"]);
    assert!(world.explain(agent).unwrap().to_string().contains("> wait forever"));

    for action in [Action::Remove, |agent| Action::Order(agent, Task::Stand)] {
        let (agent, _) = actor(&mut world, -15.0, 0.0);
        assert_eq!(emitted(&command(&mut world, action(agent))), ["halted"]);
        assert!(world.beliefs(agent).is_none());
    }
}

#[test]
fn a_leaf_that_errs_or_panics_is_reported_and_the_world_goes_on() {
    for (leaf, message) in [("go_nowhere", "it.behavior:2"), ("explode", "index out of bounds")] {
        let mut world = world_of(&format!("behavior it\n  {leaf}"), WorldSettings::default());
        let (agent, mut events) = actor(&mut world, -5.0, 0.0);
        events.extend(wait(&mut world, 150));
        events.retain(|event| matches!(event, Event::Faulted(who, why) if *who == agent && why.contains(message)));
        assert_eq!(events.len(), 3, "one a second, for {leaf}");
    }
}

#[test]
fn a_walk_fails_when_there_is_no_way_and_no_sooner_than_the_agent_has_tried() {
    let text = "behavior it\n  selector\n    walk_to sky\n    emit no_sky\n  selector\n    walk_to east\n    emit no_way\n  wait forever";
    let mut world = world_of(text, WorldSettings::default());
    command(&mut world, Action::ShutDoor(GATE));
    command(&mut world, Action::AddObstacle(crate::block(-3.0, -20.0, 3.0, -16.0)));
    assert_eq!(emitted(&actor(&mut world, -8.0, 0.0).1), ["no_sky"]);
    assert_eq!(emitted(&wait(&mut world, 600)), ["no_way"]);
    assert!(world.crowd().positions()[0].x > -1.0);
}

#[test]
fn the_game_and_the_behaviour_share_notes() {
    let text = "behavior it\n  rules\n    when note health < 0\n      emit dies\n      set health 1\n    otherwise: wait forever";
    let mut world = world_of(text, WorldSettings::default());
    let (agent, _) = actor(&mut world, -5.0, 0.0);
    assert_eq!(emitted(&command(&mut world, Action::Note(agent, 1, -0.5))), ["dies"]);
    assert_eq!(world.notes(agent).unwrap()[1], 1.0);
}

#[test]
fn bad_commands_for_minds_are_rejected_and_change_nothing() {
    let mut world = world_of("behavior it: wait forever", WorldSettings::default());
    let (agent, _) = actor(&mut world, -5.0, 0.0);
    let plain = spawned(&command(&mut world, Action::Spawn(at(5.0, 0.0), Person::default())))[0];
    let giant = Appearance::default().with_posture(f32::NAN, 1.0);
    let actions = [
        Action::Order(agent, Task::Play(1)),
        Action::Populate(3, Person::default().with_task(Task::Play(1))),
        Action::Spawn(at(9.0, 0.0), Person::default().with_appearance(giant)),
        Action::Appear(agent, giant),
        Action::Note(agent, 8, 0.0),
        Action::Note(agent, 0, f32::INFINITY),
        Action::Note(plain, 0, 0.0),
    ];
    let before = world.snapshot();
    wait(&mut world, 1);
    let hash = world.state_hash();
    for action in actions {
        world.restore(&before);
        assert!(matches!(command(&mut world, action.clone())[..], [Event::Rejected { .. }]), "{action:?}");
        assert_eq!(world.state_hash(), hash);
    }
    let role = Role::new(world.content().roles()[0].behavior.clone(), Senses::default().with_memory(0.0));
    assert!(matches!(World::new(YARD.clone().with_role(role), WorldSettings::default()), Err(WorldError::Ai(_))));
}

const COUNTING: &str = "behavior it: add turns 1";

fn turns(world: &World) -> Vec<f32> {
    world.crowd().ids().iter().filter_map(|&agent| Some(world.notes(agent)?[0])).collect()
}

#[test]
fn agents_far_from_every_observer_think_less_often_at_any_tick_rate() {
    for rate in [20, 60] {
        let detail = DetailSettings::default().with_distances(5.0, 15.0).with_periods([0.1, 0.25, 1.0]);
        let mut world = world_of(COUNTING, WorldSettings::default().with_detail(detail).with_tick_rate(rate));
        let agents = [-18.0, -8.0, 18.0].map(|x| actor(&mut world, x, 5.0).0);
        command(&mut world, Action::Observe(agents[0], true));
        wait(&mut world, rate);
        assert_eq!(agents.map(|agent| world.detail(agent).unwrap()), [Detail::Near, Detail::Middle, Detail::Far]);

        let before = turns(&world);
        wait(&mut world, 10 * rate);
        assert_eq!(
            turns(&world).iter().zip(before).map(|(now, then)| now - then).collect::<Vec<_>>(),
            [100.0, 40.0, 10.0]
        );

        command(&mut world, Action::Remove(agents[0]));
        wait(&mut world, rate);
        assert_eq!(world.detail(agents[2]), Some(Detail::Near));
    }
}

#[test]
fn a_budget_that_is_too_small_slows_everyone_alike() {
    let mut world = world_of(COUNTING, WorldSettings::default().with_think_budget(20));
    command(&mut world, Action::Populate(300, Person::default().with_task(Task::Play(0))));
    wait(&mut world, 299);
    // Ten turns a tick, among 300.
    assert!(turns(&world).iter().all(|&turns| turns == 10.0));
}

#[test]
fn sensing_and_thinking_allocate_nothing_once_warm() {
    let text = "behavior it\n  rules\n    when alarmed_by thief: cooldown 2s: shout thief\n    otherwise: look_around";
    let (mut world, jobs) = (world_of(text, WorldSettings::default()), Jobs::serial());
    command(&mut world, Action::Populate(300, Person::default().with_task(Task::Play(0))));
    command(&mut world, Action::Populate(5, Person::default().with_appearance(Appearance::of_kind(0))));
    wait(&mut world, 400);
    let mut shouts = 0;
    let count = |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Sent(..))).count();
    let allocations = allocation_counter::measure(|| (0..200).for_each(|_| shouts += count(world.tick(&[], &jobs))));
    assert!(allocations.count_total == 0 && shouts > 100, "{allocations:?}, {shouts}");
}

#[test]
fn a_goal_that_keeps_moving_out_of_reach_is_given_up() {
    let mut world =
        world_of("behavior it\n  invert: follow_a_bird\n  emit no_way\n  wait forever", WorldSettings::default());
    command(&mut world, Action::ShutDoor(GATE));
    command(&mut world, Action::AddObstacle(crate::block(-3.0, -20.0, 3.0, -16.0)));
    actor(&mut world, -8.0, 0.0);
    assert_eq!(emitted(&wait(&mut world, 600)), ["no_way"]);
}

#[test]
fn asking_why_survives_a_question_that_its_behaviour_would_not_ask() {
    let mut world = world_of("behavior it: when knows_of thief and is_grave: wander", WorldSettings::default());
    let (agent, events) = actor(&mut world, -8.0, 0.0);
    assert!(!events.iter().any(|event| matches!(event, Event::Faulted(..))));
    assert!(world.explain(agent).unwrap().lines.iter().any(|line| line.text.contains("is_grave")));
}
