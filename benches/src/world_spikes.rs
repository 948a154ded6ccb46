//! `world.spikes`: the slowest ticks beside the mean, when something sudden befalls 10,000 people in the castle.

use anyhow::{Context, Result, ensure};
use throng_benches::{Bench, Outcome, try_seconds};
use throng_jobs::Jobs;
use throng_math::{Rng, Vector3};
use throng_world::game::{Game, GameSettings, Loading, Setup};
use throng_world::physical::PhysicsAction;
use throng_world::scene::Scene;
use throng_world::{Action, Task, World};

use crate::city::{City, tick};
use crate::trips::{TICKS_A_SECOND, random_trips};

const AGENTS: usize = 10_000;

/// The seconds before the upset, in which a crowd gathers on the bridge, and those that are timed from it on.
const WARM_UP: usize = 15;
const SECONDS: usize = 10;

/// Every run is the same work, so the least time of each tick is that without the machine's own hiccups.
const RUNS: usize = 3;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let jobs = Jobs::new(2)?;
    let setup = Setup::load(&Scene::castle(), Loading::default(), &jobs)?;
    let city = City::with_content(Game::new(&setup, GameSettings::default().with_crowd(0))?.world().content().clone())?;
    let mut world = city.begin(&random_trips(city.navmesh(), AGENTS, |_| true)?)?.world;
    (0..WARM_UP * TICKS_A_SECOND).try_for_each(|_| tick(&mut world, Vec::new(), &jobs))?;

    let (before, bridge) = (world.snapshot(), raise_the_bridge(&world, &setup)?);
    let upsets = [("all retargeted", retarget(&world)?), ("drawbridge raised", bridge), ("100 ragdolls", fell(&world))];
    for (input, upset) in upsets {
        let mut times = vec![f64::INFINITY; SECONDS * TICKS_A_SECOND];
        for _ in 0..RUNS {
            world.restore(&before);
            tick(&mut world, Vec::new(), &jobs)?;
            let mut actions = upset.clone();
            for time in &mut times {
                *time = time.min(1e3 * try_seconds(|| tick(&mut world, std::mem::take(&mut actions), &jobs))?);
            }
        }
        times.sort_by(f64::total_cmp);
        let theirs = times.iter().sum::<f64>() / times.len() as f64;
        for (which, percent) in [("99th percentile", 99), ("worst", 100)] {
            let (input, ours) = (&format!("{input}, {which}"), times[times.len() * percent / 100 - 1]);
            bench.report(&Outcome { name: "world.spikes", input, unit: "ms", ours, peer: "the mean tick", theirs })?;
        }
    }
    Ok(())
}

fn retarget(world: &World) -> Result<Vec<Action>> {
    let (navmesh, mut rng) = (world.navmesh(), Rng::new(2));
    let order = |&agent| {
        let goal = navmesh.random_point(navmesh.largest_region(), &mut rng).context("no ground")?;
        Ok(Action::Order(agent, Task::GoTo(goal.position())))
    };
    world.crowd().ids().iter().map(order).collect()
}

fn raise_the_bridge(world: &World, setup: &Setup) -> Result<Vec<Action>> {
    let mut doors = setup.level().doors().zip(0..);
    let (bridge, door) = doors.find(|(door, _)| door.name == "drawbridge").context("no drawbridge")?;
    let on_it = world.crowd().positions().iter().filter(|&&feet| bridge.bounds().grown(0.3).contains(feet)).count();
    ensure!(on_it >= 20, "only {on_it} are on the bridge");
    Ok(vec![Action::ShutDoor(door)])
}

fn fell(world: &World) -> Vec<Action> {
    let victims = world.crowd().ids().iter().zip(world.crowd().positions()).step_by(AGENTS / 100);
    let blow = |(&agent, feet)| PhysicsAction::KnockDown(agent, Vector3::x() * 200.0, feet + Vector3::y(), 0.0).into();
    victims.map(blow).collect()
}
