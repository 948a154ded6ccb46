//! The ground grows, a limping clip carries an agent onto it, and a snapshot undoes both.

use std::error::Error;
use std::io::{self, Write};

use throng::animation::motion::{ExtractionSettings, RootMotion};
use throng::animation::{Clip, Joint, Skeleton, Tolerance, Track};
use throng::jobs::Jobs;
use throng::math::{Aabb, Point3, Vector3};
use throng::nav::{BakeSettings, NavMesh};
use throng::world::{Action, Command, Content, Person, RootDriver, Task, World, WorldSettings};

/// A floor 4 m wide that runs from 0 to some Z.
fn jetty(length: f32) -> [[Point3<f32>; 3]; 2] {
    let [a, b, c, d] = [(-2.0, 0.0), (-2.0, length), (2.0, length), (2.0, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
    [[a, b, c], [a, c, d]]
}

fn main() -> Result<(), Box<dyn Error>> {
    let jobs = Jobs::serial();
    let navmesh = NavMesh::bake(&jetty(4.0), &BakeSettings::default(), &jobs)?;
    let mut world = World::new(Content::new(navmesh), WorldSettings::default())?;
    let give = |world: &mut World, action: Option<Action>| {
        let command = action.map(|action| Command::new(world.next_tick(), action));
        world.tick(command.as_slice(), &jobs);
    };
    give(&mut world, Some(Action::Spawn(Point3::new(0.0, 0.0, 1.0), Person::default().with_task(Task::Stand))));
    let (agent, before) = (world.crowd().ids()[0], world.snapshot());

    let built = Aabb::new(Point3::new(-2.0, -1.0, 0.0), Point3::new(2.0, 1.0, 10.0));
    give(&mut world, Some(Action::Rebake(built, jetty(10.0).into())));
    (0..60).for_each(|_| give(&mut world, None));
    give(&mut world, Some(Action::Order(agent, Task::GoTo(Point3::new(0.0, 0.0, 8.0)))));

    let travel = Track::translation(0, [(0.0, 0.0), (0.5, 1.0), (1.0, 1.4)].map(|(time, z)| (time, Vector3::z() * z)));
    let limp = Clip::new("limp", &Skeleton::new(vec![Joint::default()])?, &[travel], Tolerance::default())?;
    let mut driver = RootDriver::following(agent, RootMotion::composite(&limp, ExtractionSettings::default())?, 1.0);
    for _ in 0..480 {
        let action = driver.action(&world);
        give(&mut world, action);
    }
    writeln!(io::stdout(), "on the longer jetty, it limps to {:.1}", world.crowd().positions()[0])?;

    world.restore(&before);
    Ok(writeln!(io::stdout(), "the snapshot puts it back at {:.1}", world.crowd().positions()[0])?)
}
