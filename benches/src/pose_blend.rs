//! `pose.blend`: a thousand characters, each at its own time, sampled from two clips, blended, and cascaded to
//! matrices in model space.
//!
//! Bevy runs on one thread with nothing but its animation and transform plugins. Its clips hold the same keys as ours,
//! and each track that holds still has just two.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bevy_animation::prelude::*;
use bevy_animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy_app::{App, TaskPoolOptions, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, Assets};
use bevy_ecs::prelude::{ChildOf, Entity};
use bevy_math::{Quat, Vec3};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use bevy_transform::components::{GlobalTransform, Transform};
use throng_animation::{Clip, Playback, PoseScratch, Property, Skeleton, Track};
use throng_benches::{Bench, Outcome, in_turns};
use throng_math::{Affine, Rng};

use crate::pose_input::PoseInput;

const CHARACTERS: usize = 1000;
const REPEATS: usize = 41;
const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Bevy blends by slerp and we by nlerp, and half way is where the two agree. Neither's cost depends on it.
const WEIGHT: f32 = 0.5;

/// How far any number in a matrix may differ between the two sides.
const AGREEMENT: f32 = 2e-4;

/// Where one character is in each of the two clips, in seconds.
type Times = [f32; 2];

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let PoseInput { name: input, character, gaits: [walk, run] } = PoseInput::load(bench)?;
    let clips = [&character.clips[character.find_clip(walk)?], &character.clips[character.find_clip(run)?]];
    let mut rng = Rng::new(1);
    let times: Vec<Times> = (0..CHARACTERS).map(|_| clips.map(|clip| rng.unit() * clip.duration())).collect();

    let mut theirs = BevyCrowd::new(clips, &times)?;
    let mut ours = OurCrowd::new(clips, times);
    for _ in 0..3 {
        ours.update();
        theirs.app.update();
        theirs.ensure_equal(&ours.matrices)?;
    }

    let joints = ours.matrices.len() as f64;
    let (our_seconds, their_seconds) = in_turns(REPEATS, || ours.update(), || theirs.app.update());
    theirs.ensure_equal(&ours.matrices)?;
    let [ours, theirs] = [our_seconds, their_seconds].map(|seconds| seconds / joints * 1e9);
    bench.report(&Outcome { name: "pose.blend", input, unit: "ns", ours, peer: "bevy_animation 0.20", theirs })
}

struct OurCrowd<'a> {
    clips: [&'a Clip; 2],
    times: Vec<Times>,
    playbacks: Vec<Playback<'a>>,
    scratch: PoseScratch,
    matrices: Vec<Affine>,
}

impl<'a> OurCrowd<'a> {
    fn new(clips: [&'a Clip; 2], times: Vec<Times>) -> Self {
        let matrices = vec![Affine::IDENTITY; times.len() * clips[0].skeleton().len()];
        Self { clips, times, playbacks: Vec::new(), scratch: PoseScratch::new(), matrices }
    }

    fn update(&mut self) {
        let ([walk, run], dt) = (self.clips, FRAME.as_secs_f32());
        self.playbacks.clear();
        for [in_walk, in_run] in &mut self.times {
            (*in_walk, *in_run) = (walk.wrap(*in_walk + dt), run.wrap(*in_run + dt));
            self.playbacks.push(Playback::new(walk, *in_walk).toward(run, *in_run, WEIGHT));
        }
        walk.skeleton().pose(&self.playbacks, &mut self.scratch, &mut self.matrices);
    }
}

struct BevyCrowd {
    app: App,
    /// Every character's joints, in the order of our matrices.
    joints: Vec<Entity>,
}

impl BevyCrowd {
    fn new(clips: [&Clip; 2], times: &[Times]) -> Result<Self> {
        let mut app = App::new();
        let one_thread = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
        app.add_plugins((one_thread, TimePlugin, AssetPlugin::default(), TransformPlugin, AnimationPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.finish();

        let (world, mut graph) = (app.world_mut(), AnimationGraph::new());
        let mut nodes = Vec::new();
        for (clip, weight) in clips.into_iter().zip([1.0 - WEIGHT, WEIGHT]) {
            let handle = world.resource_mut::<Assets<AnimationClip>>().add(convert_clip(clip)?);
            nodes.push(graph.add_clip(handle, weight, graph.root));
        }
        let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
        // The clock starts, and the graph is prepared, in the first frames.
        (0..3).for_each(|_| app.update());

        let mut crowd = Self { app, joints: Vec::new() };
        for times in times {
            let mut player = AnimationPlayer::default();
            for (&node, &time) in nodes.iter().zip(times) {
                player.play(node).repeat().set_seek_time(time);
            }
            crowd.spawn(clips[0].skeleton(), player, graph.clone());
        }
        Ok(crowd)
    }

    /// The player goes on the first joint, so that Bevy has no more entities to move than we have joints.
    fn spawn(&mut self, skeleton: &Skeleton, player: AnimationPlayer, graph: AnimationGraphHandle) {
        let (world, first) = (self.app.world_mut(), self.joints.len());
        for (index, joint) in skeleton.joints().iter().enumerate() {
            let mut entity = world.spawn(Transform {
                translation: Vec3::from_slice(joint.rest.translation.as_slice()),
                rotation: Quat::from_slice(joint.rest.rotation.coords.as_slice()),
                scale: Vec3::from_slice(joint.rest.scale.as_slice()),
            });
            self.joints.push(entity.id());
            entity.insert((target(index), AnimatedBy(self.joints[first])));
            if let Some(parent) = joint.parent {
                entity.insert(ChildOf(self.joints[first + parent]));
            }
        }
        world.entity_mut(self.joints[first]).insert((player, graph));
    }

    fn ensure_equal(&self, ours: &[Affine]) -> Result<()> {
        for (index, (&entity, ours)) in self.joints.iter().zip(ours).enumerate() {
            let theirs = self.app.world().get::<GlobalTransform>(entity).context("a joint has no matrix")?;
            let rows = theirs.to_matrix().transpose().to_cols_array();
            let agree = rows.iter().zip(ours.rows.as_flattened()).all(|(a, b)| (a - b).abs() <= AGREEMENT);
            ensure!(agree, "matrix {index} differs: ours is {ours:?}, Bevy's is {rows:?}");
        }
        Ok(())
    }
}

fn target(joint: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([joint.to_string()])
}

/// Builds the curves that Bevy's glTF loader would.
fn convert_clip(clip: &Clip) -> Result<AnimationClip> {
    let mut converted = AnimationClip::default();
    for Track { joint, property, times, values, .. } in clip.tracks() {
        let vectors =
            || AnimatableKeyframeCurve::new(times.iter().copied().zip(values.chunks(3).map(Vec3::from_slice)));
        let rotations =
            || AnimatableKeyframeCurve::new(times.iter().copied().zip(values.chunks(4).map(Quat::from_slice)));
        let curve = match property {
            Property::Translation => {
                VariableCurve::new(AnimatableCurve::new(animated_field!(Transform::translation), vectors()?))
            }
            Property::Rotation => {
                VariableCurve::new(AnimatableCurve::new(animated_field!(Transform::rotation), rotations()?))
            }
            Property::Scale => VariableCurve::new(AnimatableCurve::new(animated_field!(Transform::scale), vectors()?)),
            Property::MorphWeights => bail!("{} has morph weights, which this benchmark leaves out", clip.name()),
        };
        converted.add_variable_curve_to_target(target(joint), curve);
    }
    Ok(converted)
}
