use throng_animation::motion::{ExtractionSettings, RootMotion};
use throng_world::{Person, RootDriver, Task};

use super::*;

/// Covers a metre in the first half of each second, and 40 cm in the second.
fn limp() -> RootMotion {
    let skeleton = Skeleton::new(vec![Joint::default()]).unwrap();
    let travel = Track::translation(0, [(0.0, 0.0), (0.5, 1.0), (1.0, 1.4)].map(|(time, z)| (time, Vector3::z() * z)));
    let clip = Clip::new("limp", &skeleton, &[travel], Tolerance::default()).unwrap();
    RootMotion::composite(&clip, ExtractionSettings::default()).unwrap()
}

fn spawn(world: &mut World, place: Point3<f32>, task: Task) -> AgentId {
    spawned(&command(world, Action::Spawn(place, Person::default().with_task(task))))[0]
}

/// Where the agent is after each tick.
fn drive(world: &mut World, driver: &mut RootDriver, ticks: usize) -> Vec<Point3<f32>> {
    let tick = |_| {
        let action = driver.action(world).unwrap();
        assert!(!command(world, action).iter().any(|event| matches!(event, Event::Rejected { .. })));
        world.crowd().positions()[0]
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_looping_clip_takes_an_agent_through_the_passage_at_its_own_uneven_pace() {
    let (mut world, goal) = (new_world(0), at(5.0, 6.0));
    let agent = spawn(&mut world, at(-5.0, 6.0), Task::GoTo(goal));
    let way = drive(&mut world, &mut RootDriver::following(agent, limp(), 1.0), 900);
    assert!((way[899] - goal).norm() < 0.4, "{}", way[899]);
    assert!(way.iter().all(|&place| (YARD.navmesh().nearest(place).unwrap().position() - place).norm() < 1e-3));

    let speeds: Vec<f32> = way[90..180].array_windows().map(|[a, b]| (b - a).norm() * 60.0).collect();
    let (slowest, fastest) = (speeds.iter().copied().fold(9.0, f32::min), speeds.iter().copied().fold(0.0, f32::max));
    assert!((fastest / slowest - 2.5).abs() < 0.3, "from {slowest} to {fastest} m/s");
}

#[test]
fn a_lunge_goes_as_far_as_its_clip_unless_a_wall_stops_it_and_then_the_crowd_takes_over() {
    for (start, expected) in [(-10.0, -7.2), (-2.0, -1.3)] {
        let mut world = new_world(0);
        let agent = spawn(&mut world, at(start, 10.0), Task::Stand);
        command(&mut world, Action::Drive(agent, at(start, 10.0), std::f32::consts::FRAC_PI_2));
        let mut driver = RootDriver::once(agent, limp(), 2.0);
        let end = drive(&mut world, &mut driver, 63)[62];
        assert!((end - at(expected, 10.0)).norm() < 0.15, "{end}");
        assert!(driver.is_finished() && world.crowd().offered_velocity(agent).is_none());

        command(&mut world, Action::Remove(agent));
        assert_eq!(driver.action(&world), None);
    }
}
