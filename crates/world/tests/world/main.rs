//! The world through its public API, in a yard with a wall across it.

mod commands;
mod determinism;
#[cfg(feature = "game")]
mod game;
mod ground;
mod guards;
mod minds;
#[cfg(feature = "physics")]
mod physical;
mod root_motion;

use std::sync::LazyLock;

use throng_animation::{Clip, Joint, Locomotion, LocomotionClips, Skeleton, Tolerance, Track};
use throng_crowd::AgentId;
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Transform, Vector3};
use throng_nav::{BakeSettings, Link, LinkKind, NavMesh};
use throng_world::{Action, Command, Content, Event, World, WorldSettings};

const GATE: u32 = 3;

/// Two halves of a 40 m square, joined at the middle by a passage 4 m wide with a [`GATE`], and at z = -18 by a jump.
/// Kind 1 has twice the stride of kind 0.
static YARD: LazyLock<Content> = LazyLock::new(|| {
    let mut navmesh = NavMesh::bake(&yard(), &BakeSettings::default(), &Jobs::serial()).unwrap();
    navmesh.add_door(&block(-0.1, -2.0, 0.1, 2.0), GATE).unwrap();
    navmesh.add_link(Link::new(at(-1.5, -18.0), at(1.5, -18.0), LinkKind::Jump).two_way()).unwrap();
    Content::new(navmesh).with_character(strider(1.4)).with_character(strider(2.8))
});

fn yard() -> Vec<[Point3<f32>; 3]> {
    [floor(-20.0, -20.0, -1.0, 20.0), floor(-1.0, -2.0, 1.0, 2.0), floor(1.0, -20.0, 20.0, 20.0)].concat()
}

fn block(x0: f32, z0: f32, x1: f32, z1: f32) -> Vec<Point3<f32>> {
    Aabb::new(at(x0, z0), Point3::new(x1, 2.0, z1)).corners().to_vec()
}

/// Lays a bridge across the yard's middle, in place of any other.
fn bridge(z: f32) -> Action {
    let triangles = [yard(), floor(-1.0, z - 1.0, 1.0, z + 1.0).to_vec()].concat();
    Action::Rebake(Aabb::new(at(-1.0, -20.0), at(1.0, 20.0)), triangles.into())
}

fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

fn floor(x0: f32, z0: f32, x1: f32, z1: f32) -> [[Point3<f32>; 3]; 2] {
    [[at(x0, z0), at(x0, z1), at(x1, z1)], [at(x0, z0), at(x1, z1), at(x1, z0)]]
}

/// A single joint whose walk travels `stride` metres in a second.
fn strider(stride: f32) -> Locomotion {
    let skeleton = Skeleton::new(vec![Joint { name: "root".into(), parent: None, rest: Transform::IDENTITY }]).unwrap();
    let travel = Track::translation(0, [(0.0, Vector3::zeros()), (1.0, Vector3::z() * stride)]);
    let walk = Clip::new("walk", &skeleton, &[travel], Tolerance::default()).unwrap();
    Locomotion::new(&skeleton, LocomotionClips::new(None, &walk, None), 1.0).unwrap()
}

fn new_world(seed: u64) -> World {
    World::new(YARD.clone(), WorldSettings::default().with_seed(seed)).unwrap()
}

/// Runs a tick with one command.
fn command(world: &mut World, action: Action) -> Vec<Event> {
    world.tick(&[Command::new(world.next_tick(), action)], &Jobs::serial()).to_vec()
}

/// Runs ticks with no commands.
fn wait(world: &mut World, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| world.tick(&[], &Jobs::serial()).to_vec()).collect()
}

fn spawned(events: &[Event]) -> Vec<AgentId> {
    events
        .iter()
        .filter_map(|event| if let Event::Spawned { agent, .. } = event { Some(*agent) } else { None })
        .collect()
}
