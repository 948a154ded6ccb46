//! `physics.ragdolls`: a hundred ragdolls falling, with their poses written back, beside rapier stepping the very same
//! bodies and joints and doing nothing else. The sides take turns a step at a time, and must end in the same places.

use std::f32::consts::PI;
use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use throng_animation::Pose;
use throng_benches::{Bench, Outcome, median, seconds};
use throng_math::{Point3, Rng, Vector3};
use throng_model::{Character, Role};
use throng_physics::ragdoll::{Frame, Motion, RagdollPlan, RagdollSettings, Ragdolls};
use throng_physics::{Body, Physics, PhysicsSettings, Shape};

use crate::pose_input::PoseInput;

/// Ragdolls along each side of a square, and the metres between them: near enough that some land on others.
const SIDE: u8 = 10;
const SPACING: f32 = 1.5;
/// Long enough for all to land, and for none to fall asleep.
const STEPS: usize = 100;
const REPEATS: usize = 5;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let PoseInput { name: input, character, .. } = PoseInput::load(bench)?;
    let (start, mut times) = (scene(&character)?, (Vec::new(), Vec::new()));
    let mut poses = vec![character.skeleton.rest_matrices(); start.1.agents().count()];
    for _ in 0..REPEATS {
        let ((mut physics, mut ragdolls), mut bare) = (start.clone(), start.0.clone().into_rapier());
        let (mut ours, mut theirs) = (0.0, 0.0);
        for _ in 0..STEPS {
            ours += seconds(|| {
                physics.step();
                ragdolls.step(&mut physics);
                for (agent, joints) in (0..).zip(&mut poses) {
                    black_box((ragdolls.pose(agent, 0.5, joints), joints));
                }
            });
            theirs += seconds(|| bare.step());
        }
        let their_places = bare.bodies.iter().map(|(_, body)| Point3::from(body.translation().to_array()));
        ensure!(physics.bodies().map(|(_, body)| body.position()).eq(their_places), "the two sides ended apart");
        times.0.push(ours);
        times.1.push(theirs);
    }
    let [ours, theirs] = [times.0, times.1].map(|times| median(times) * 1e3 / STEPS as f64);
    bench.report(&Outcome { name: "physics.ragdolls", input, unit: "ms", ours, peer: "rapier3d 0.36.1", theirs })
}

/// Runners in mid stride, let go above a floor.
fn scene(character: &Character) -> Result<(Physics, Ragdolls)> {
    let (fit, mut rng) = (character.fit(1.8)?, Rng::new(1));
    let (plan, run) = (RagdollPlan::new(character, &fit)?, character.clip_for(Role::Run).context("it has no run")?);
    let mut physics = Physics::new(PhysicsSettings::default())?;
    physics.add(&Body::fixed(Shape::cuboid(Vector3::new(100.0, 2.0, 100.0))?).at(Point3::new(0.0, -1.0, 0.0)))?;
    let mut ragdolls = Ragdolls::new(RagdollSettings::default().with_max_rigid(usize::MAX));
    for agent in 0..SIDE * SIDE {
        let feet =
            Point3::new(f32::from(agent % SIDE) * SPACING, rng.range(0.5..3.0), f32::from(agent / SIDE) * SPACING);
        let (placement, dt) = (fit.placement(feet, rng.range(-PI..PI)), physics.settings().step);
        let time = run.start() + rng.range(0.0..run.period() - dt);
        let joints = [time, time + dt].map(|time| {
            let (mut pose, mut joints) = (Pose::rest(&character.skeleton), character.skeleton.rest_matrices());
            run.sample(time, &mut pose);
            pose.to_model_space(&mut joints);
            joints
        });
        let [before, now] = joints.each_ref().map(|joints| Frame::new(placement, joints));
        ragdolls.go_limp(&mut physics, agent.into(), &plan, Motion::new(before, now, dt))?;
    }
    // One step leaves the solver set as it is for a world with ragdolls in it.
    physics.step();
    ragdolls.step(&mut physics);
    Ok((physics, ragdolls))
}
