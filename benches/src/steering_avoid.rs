//! `steering.avoid`: neighbours and avoidance for a dense crowd, beside dodgy's ORCA over kiddo's k-d tree.
//!
//! Everyone walks their own way across a square, and turns back at its sides. The sides take turns a step at a time, and
//! no time is reported unless our bodies overlapped no more and got at least half as far. They do get less far, by a
//! share that is reported with the time: dodgy's change velocity at once, while ours have inertia and slow for a crowd.

use std::borrow::Cow;
use std::f32::consts::TAU;

use anyhow::{Result, anyhow, ensure};
use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use throng_benches::{Bench, Outcome, median, seconds};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng, Vector3, heading};
use throng_spatial::HashGrid;
use throng_steering::{Avoidance, AvoidanceSettings, Body};

/// Metres. There is one agent for each square metre.
const SIDE: usize = 100;
const AGENTS: usize = SIDE * SIDE;
/// Metres.
const RADIUS: f32 = 0.25;
/// Metres a second.
const SPEED: f32 = 1.4;
const MAX_SPEED: f32 = 1.3 * SPEED;
const DT: f32 = 1.0 / 60.0;
const STEPS: usize = 240;
/// The most neighbours that dodgy is given, as is usual for ORCA. We heed all in range: about twenty.
const NEIGHBORS: usize = 10;
/// Centres nearer than this share of two radii are inside each other.
const DEEP: f32 = 0.8;

/// What one side cost, and how well it did.
#[derive(Debug, Default)]
struct Tally {
    /// The agents that are inside another at the end.
    overlaps: usize,
    /// The mean speed along the preferred way, in metres a second.
    progress: f32,
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (settings, jobs) = (AvoidanceSettings::default(), Jobs::serial());
    let (mut our_bodies, mut their_bodies) = (bodies(), bodies());
    let (mut avoidance, mut agents) = (Avoidance::new(), Vec::new());
    let (mut ours, mut theirs, mut times) = (Tally::default(), Tally::default(), (Vec::new(), Vec::new()));
    for _ in 0..STEPS {
        let (mut steered, mut dodged) = (Ok(()), Ok(()));
        times.0.push(seconds(|| steered = avoidance.steer(&settings, &mut our_bodies, DT, &jobs)));
        times.1.push(seconds(|| dodged = dodge(&settings, &mut their_bodies, &mut agents)));
        steered?;
        dodged?;
        ours.progress += advance(&mut our_bodies) / STEPS as f32;
        theirs.progress += advance(&mut their_bodies) / STEPS as f32;
    }
    (ours.overlaps, theirs.overlaps) = (overlaps(&our_bodies)?, overlaps(&their_bodies)?);
    ensure!(
        ours.overlaps <= theirs.overlaps && ours.progress >= 0.5 * theirs.progress,
        "ours {ours:?}, theirs {theirs:?}"
    );

    let input = &format!("open, {:.0}% of its headway", 100.0 * ours.progress / theirs.progress);
    let [ours, theirs] = [times.0, times.1].map(|times| median(times) * 1e6 / AGENTS as f64);
    let peer = "dodgy_2d 0.5.5";
    bench.report(&Outcome { name: "steering.avoid", input, unit: "us", ours, peer, theirs })
}

fn bodies() -> Vec<Body> {
    let mut rng = Rng::new(1);
    let mut body = |index: usize| {
        let [x, z] = [index % SIDE, index / SIDE].map(|cell| cell as f32 + rng.range(RADIUS..1.0 - RADIUS));
        let preferred = heading::direction(rng.range(0.0..TAU)) * SPEED;
        let body = Body::new(Point3::new(x, 0.0, z), RADIUS).with_velocity(preferred);
        body.with_preferred_velocity(preferred).with_max_speed(MAX_SPEED)
    };
    (0..AGENTS).map(&mut body).collect()
}

/// dodgy's step, with our range and horizon. Agents are taken in the tree's order, which keeps the caches warm.
fn dodge(settings: &AvoidanceSettings, bodies: &mut [Body], agents: &mut Vec<Agent>) -> Result<()> {
    let flat = |vector: Vector3<f32>| Vec2::new(vector.x, vector.z);
    agents.clear();
    agents.extend(bodies.iter().map(|body| Agent {
        position: flat(body.position.coords),
        velocity: flat(body.velocity),
        radius: body.radius,
        avoidance_responsibility: 1.0,
    }));
    let points: Vec<_> = agents.iter().map(|agent| agent.position.to_array()).collect();
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&points).map_err(|error| anyhow!("kiddo: {error:?}"))?;

    let options = AvoidanceOptions { obstacle_margin: 0.0, time_horizon: settings.horizon, obstacle_time_horizon: 1.0 };
    let reach = settings.range + 2.0 * RADIUS;
    let (mut scratch, mut found, mut neighbors) = (tree.create_scratch::<SquaredEuclidean<f32>>(), vec![], vec![]);
    for (index, point) in tree.iter() {
        found.clear();
        let query = tree.query(&point).within::<SquaredEuclidean<f32>>(reach * reach).unsorted();
        query.with_scratch(&mut scratch).visit(|other| found.push((other.distance, other.item)));
        found.retain(|&(_, other)| other != index);
        if found.len() > NEIGHBORS {
            found.select_nth_unstable_by(NEIGHBORS, |a, b| a.0.total_cmp(&b.0));
        }
        neighbors.clear();
        neighbors.extend(found.iter().take(NEIGHBORS).map(|&(_, other)| Cow::Borrowed(&agents[other as usize])));

        let (agent, body) = (&agents[index as usize], &mut bodies[index as usize]);
        let preferred = flat(body.preferred_velocity);
        let velocity = agent.compute_avoiding_velocity(&neighbors, &[], preferred, MAX_SPEED, DT, &options);
        body.velocity = Vector3::new(velocity.x, 0.0, velocity.y);
    }
    Ok(())
}

/// Moves the bodies, and returns their mean speed along the ways that they prefer.
fn advance(bodies: &mut [Body]) -> f32 {
    let mut progress = 0.0;
    for body in bodies {
        body.position += body.velocity * DT;
        progress += body.velocity.dot(&body.preferred_velocity) / SPEED;
        for axis in [0, 2] {
            let outside = body.position[axis] - body.position[axis].clamp(0.0, SIDE as f32);
            if outside * body.preferred_velocity[axis] > 0.0 {
                body.preferred_velocity[axis] *= -1.0;
            }
        }
    }
    progress / AGENTS as f32
}

fn overlaps(bodies: &[Body]) -> Result<usize> {
    let mut grid = HashGrid::new(2.0 * RADIUS)?;
    grid.rebuild(bodies.iter().map(|body| body.position))?;
    let is_inside_another = |body: &&Body| {
        let mut found = 0;
        grid.for_each_in_radius(body.position, DEEP * 2.0 * RADIUS, |_| found += 1);
        found > 1
    };
    Ok(bodies.iter().filter(is_inside_another).count())
}
