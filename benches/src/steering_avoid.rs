//! `steering.avoid`: neighbours and avoidance for a dense crowd, beside dodgy's ORCA over kiddo's k-d tree.
//!
//! Everyone walks their own way across a square, and turns back at its sides. The sides take turns a step at a time.
//!
//! ORCA never slows for a crowd as people do, and takes up a velocity at once. So the like-for-like run has no
//! `caution` and a brisk response, and no time is reported unless our bodies got at least as far and overlapped no
//! more. A second line is for the default settings, which do the same work and trade headway for a human pace.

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
/// Seconds: our response time in the like-for-like run.
const BRISK: f32 = 0.25;
/// Centres nearer than this share of two radii are inside each other.
const DEEP: f32 = 0.8;

/// What one side cost, and how well it did.
#[derive(Debug, Default)]
struct Tally {
    /// The mean speed along the preferred way, in metres a second.
    progress: f32,
    /// The seconds that each step took.
    times: Vec<f64>,
}

impl Tally {
    fn step(&mut self, bodies: &mut [Body], mut steer: impl FnMut(&mut [Body]) -> Result<()>) -> Result<()> {
        let mut steered = Ok(());
        self.times.push(seconds(|| steered = steer(bodies)));
        self.progress += advance(bodies) / STEPS as f32;
        steered
    }

    fn microseconds_an_agent(&self) -> f64 {
        median(self.times.clone()) * 1e6 / AGENTS as f64
    }
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (defaults, jobs) = (AvoidanceSettings::default(), Jobs::serial());
    let like_orca = defaults.with_caution(0.0).with_response_time(BRISK);
    let mut runs = [("no caution, brisk", like_orca), ("defaults", defaults)]
        .map(|(label, settings)| (label, settings, bodies(), Tally::default()));
    let (mut their_bodies, mut theirs) = (bodies(), Tally::default());
    let (mut avoidance, mut agents) = (Avoidance::new(), Vec::new());
    for _ in 0..STEPS {
        for (_, settings, bodies, ours) in &mut runs {
            ours.step(bodies, |bodies| Ok(avoidance.steer(settings, bodies, DT, &jobs)?))?;
        }
        theirs.step(&mut their_bodies, |bodies| dodge(&defaults, bodies, &mut agents))?;
    }

    for (label, settings, bodies, ours) in &runs {
        let (headway, inside) = (ours.progress / theirs.progress, [overlaps(bodies)?, overlaps(&their_bodies)?]);
        ensure!(inside[0] <= inside[1], "{label}: {} of ours are inside another, and {} of its", inside[0], inside[1]);
        let input = &format!("{label}: {:.0}% of its headway", 100.0 * headway);
        ensure!(headway >= 1.0 || *settings != like_orca, "{input}");
        let [ours, theirs] = [ours, &theirs].map(Tally::microseconds_an_agent);
        bench.report(&Outcome { name: "steering.avoid", input, unit: "us", ours, peer: "dodgy_2d 0.5.5", theirs })?;
    }
    Ok(())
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
