//! One throw down a flight of stairs, and what came of it.

use std::f32::consts::PI;

use throng_animation::Pose;
use throng_math::{Affine, Point2, Point3, Rng, Vector3, closest};
use throng_model::{Character, Fit, Role};
use throng_physics::ragdoll::{Frame, Motion, RagdollPlan, Ragdolls, State, Strain};
use throng_physics::{Body, Physics, PhysicsError, PhysicsSettings, Shape};

const STEPS: u8 = 14;
/// Metres.
const RISE: f32 = 0.18;
const TREAD: f32 = 0.28;
const WIDTH: f32 = 30.0;
/// Seconds.
const TICK: f32 = 1.0 / 60.0;
const PATIENCE: f32 = 10.0;
/// A clip may hold a joint beyond its limit, and it has this long to come back.
const SLUMP: f32 = 0.3;

/// The worst that was seen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    /// Metres that a joint came apart, and degrees that one went past its limit: at any step, and at rest.
    pub(crate) gap: [f32; 2],
    pub(crate) overturn: [f32; 2],
    /// Metres that a part was in the stairs, likewise.
    pub(crate) depth: [f32; 2],
    /// Until it was at rest.
    pub(crate) seconds: f32,
}

impl Outcome {
    pub(crate) fn passes(&self) -> bool {
        let within = |found: [f32; 2], most: [f32; 2]| found[0] <= most[0] && found[1] <= most[1];
        within(self.gap, [0.05, 0.005])
            && within(self.overturn, [25.0, 3.0])
            && within(self.depth, [0.05, 0.015])
            && self.seconds < PATIENCE
    }
}

/// The outline of the stairs, as `(z, y)`. They go down along +Z from the origin.
fn outline() -> Vec<Point2<f32>> {
    let corner = |step: u8, down: u8| Point2::new(TREAD * f32::from(step), -RISE * f32::from(step + down));
    let steps = (0..STEPS).flat_map(|step| [corner(step, 0), corner(step, 1)]);
    let bottom = Point2::new(WIDTH, -RISE * f32::from(STEPS));
    [Point2::new(-WIDTH, 0.0)].into_iter().chain(steps).chain([bottom]).collect()
}

/// How far a point is clear of the stairs; negative if it is under them.
pub(crate) fn clearance(point: Point3<f32>) -> f32 {
    let side = Point2::new(point.z, point.y);
    let distance = |edge: &[Point2<f32>]| (closest::on_segment(side, [edge[0], edge[1]]) - side).norm();
    let surface = -RISE * (point.z / TREAD).ceil().clamp(0.0, STEPS.into());
    outline().windows(2).map(distance).fold(f32::MAX, f32::min).copysign(point.y - surface)
}

/// A world with the stairs in it, as a mesh with no thickness.
pub(crate) fn stairs() -> Result<Physics, PhysicsError> {
    let strip = |edge: &[Point2<f32>]| {
        let [a, b, c, d] = [(0, -WIDTH), (1, -WIDTH), (1, WIDTH), (0, WIDTH)]
            .map(|(end, x): (usize, f32)| Point3::new(x, edge[end].y, edge[end].x));
        [[a, b, c], [a, c, d]]
    };
    let mut physics = Physics::new(PhysicsSettings::default())?;
    physics.add(&Body::fixed(Shape::mesh(&outline().windows(2).flat_map(strip).collect::<Vec<_>>())?))?;
    Ok(physics)
}

/// Throws a character from the top step as agent 0, in mid stride, at a heading and a speed that come from a seed.
pub(crate) fn throw(
    (physics, ragdolls): (&mut Physics, &mut Ragdolls),
    (character, fit, plan): (&Character, &Fit, &RagdollPlan),
    seed: u64,
) -> Result<(), PhysicsError> {
    let mut rng = Rng::new(seed);
    let mut pose = fit.humanoid.as_ref().map_or(Pose::rest(&character.skeleton), |it| it.stance().clone());
    let mut joints = vec![Affine::IDENTITY; character.skeleton.len()];
    pose.to_model_space(&mut joints);
    let hips = fit.humanoid.as_ref().map_or(0, |humanoid| humanoid.hips());
    let home = joints[hips].translation();
    character.clip_for(Role::Walk).inspect(|walk| walk.sample(walk.wrap(rng.range(0.0..4.0)), &mut pose));
    pose.to_model_space(&mut joints);

    let (heading, velocity) = (rng.range(-PI..PI), Vector3::new(0.0, rng.range(0.0..2.0), rng.range(2.5..5.0)));
    let travel = fit.placement(Point3::origin(), heading).transform_vector(joints[hips].translation() - home);
    let start = Point3::new(-travel.x, 0.1, -travel.z);
    let [before, now] = [start - velocity * TICK, start].map(|at| Frame::new(fit.placement(at, heading), &joints));
    ragdolls.go_limp(physics, 0, plan, Motion::new(before, now, TICK))?;
    ragdolls.strike(physics, 0, Vector3::z() * (0.5 * plan.mass()), Point3::new(0.0, 1.5, 0.0))
}

/// Steps until agent 0 is at rest.
pub(crate) fn watch(physics: &mut Physics, ragdolls: &mut Ragdolls) -> Outcome {
    let mut outcome = Outcome::default();
    while ragdolls.state(0) == Some(State::Falling) && outcome.seconds < PATIENCE {
        physics.step();
        ragdolls.step(physics);
        let Strain { gap, overturn, .. } = ragdolls.strain(physics, 0).unwrap_or_default();
        let depths = ragdolls.parts(0).flat_map(|part| {
            [0.0, 0.5, 1.0].map(|along| part.radius - clearance(part.ends[0].lerp(&part.ends[1], along)))
        });
        let note = |[worst, _]: [f32; 2], now: f32| [worst.max(now), now];
        outcome = Outcome {
            gap: note(outcome.gap, gap),
            overturn: note(outcome.overturn, if outcome.seconds < SLUMP { 0.0 } else { overturn.to_degrees() }),
            depth: note(outcome.depth, depths.fold(0.0, f32::max)),
            seconds: outcome.seconds + TICK,
        };
    }
    outcome
}
