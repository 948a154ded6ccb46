//! Getting up: a blend from where a ragdoll lies into a clip that ends standing.

use throng_animation::{Clip, Pose};
use throng_math::{Affine, Point3, Ray, UnitQuaternion, Vector3, heading, scalar};
use throng_model::{Character, Fit, Role};

use super::figure::{Figure, Frame, Motion, between};
use super::plan::{Part, Plan};
use crate::{Filter, Physics, Placement};

/// A get-up's name has one of these in it, once all but its letters are taken out.
const NAMES: [&str; 5] = ["getup", "gettingup", "standup", "standingup", "rise"];
/// A body is lying if the sine of its back's slope is less than this.
const LYING: f32 = 0.6;
/// Seconds that the blend takes: into a get-up clip, and straight into standing for want of one.
const INTO_CLIP: f32 = 0.5;
const INTO_STANDING: f32 = 0.9;

/// Where a character stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// The point on the ground.
    pub position: Point3<f32>,
    /// The [heading] that it faces.
    pub heading: f32,
}

impl Footing {
    /// A place to stand, and the way to face.
    pub fn new(position: Point3<f32>, heading: f32) -> Self {
        Self { position, heading }
    }
}

/// The ways in which a character can get up.
#[derive(Debug)]
pub(super) struct GetUps {
    /// Its placement when it stands at the origin with a heading of 0. The rest is measured with that.
    upright: Affine,
    standing: Pose,
    /// The first has no clip, and leads straight to `standing`.
    ways: Vec<GetUp>,
}

#[derive(Debug)]
struct GetUp {
    clip: Option<Clip>,
    /// The hips as it begins.
    start: Placement,
    end: Footing,
}

impl GetUps {
    pub(super) fn find(character: &Character, fit: &Fit, hips: &Part) -> Self {
        let upright = fit.placement(Point3::origin(), 0.0);
        let mut standing = fit.humanoid.as_ref().map_or(Pose::rest(&character.skeleton), |it| it.stance().clone());
        character.clip_for(Role::Idle).inspect(|idle| idle.sample(idle.start(), &mut standing));
        let hips_in = |pose: &Pose| {
            let mut joints = vec![Affine::IDENTITY; character.skeleton.len()];
            pose.to_model_space(&mut joints);
            Frame { placement: upright, joints: &joints }.place(hips) * Placement::from(hips.capsule.centre())
        };
        let stood = hips_in(&standing);
        let study = |clip: &Clip| {
            let [start, end] = [clip.start(), clip.duration()].map(|time| {
                let mut pose = standing.clone();
                clip.sample(time, &mut pose);
                hips_in(&pose)
            });
            let heading = facing(end.rotation) - facing(stood.rotation);
            let position = level(end.translation.vector - yaw(heading) * stood.translation.vector).into();
            let rises = is_lying(start.rotation) && !is_lying(end.rotation);
            rises.then(|| GetUp { clip: Some(clip.clone()), start, end: Footing { position, heading } })
        };
        let mut ways =
            vec![GetUp { clip: None, start: stood, end: Footing { position: Point3::origin(), heading: 0.0 } }];
        ways.extend(character.clips.iter().filter(|clip| is_named_so(clip.name())).filter_map(study));
        Self { upright, standing, ways }
    }

    /// The way that starts with the same side up, as nearly as any does.
    fn way_from(&self, hips: UnitQuaternion<f32>) -> usize {
        let up = |hips: UnitQuaternion<f32>| hips.inverse() * Vector3::y();
        let likeness = |way: usize| up(self.ways[way].start.rotation).dot(&up(hips));
        let first = usize::from(is_lying(hips) && self.ways.len() > 1);
        (first..self.ways.len()).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap_or(0)
    }
}

/// Where a figure ends up if its get-up starts where it lies.
pub(super) fn footing(physics: &Physics, plan: &Plan, figure: &Figure) -> Footing {
    let hips = figure.parts[0].rotation;
    let way = &plan.get_ups.ways[plan.get_ups.way_from(hips)];
    let turn = facing(hips) - facing(way.start.rotation);
    let mut position =
        figure.position(plan) + yaw(turn) * level(way.end.position.coords - way.start.translation.vector);

    let down = Ray::new(position + Vector3::y() * (plan.size / 4.0), -Vector3::y());
    let ground = physics.ray(&down, plan.size, Filter::default().with_skip_dynamic(true)).filter(|hit| hit.t > 0.0);
    let capsules = plan.parts.iter().zip(&figure.parts).map(|(part, at)| part.capsule.at(at));
    let lowest = capsules.map(|it| it.ends[0].y.min(it.ends[1].y) - it.radius).fold(f32::MAX, f32::min);
    position.y = ground.map_or(lowest, |hit| hit.point.y);
    Footing { position, heading: heading::wrap(turn + way.end.heading) }
}

/// A get-up under way.
#[derive(Clone, Debug)]
pub(super) struct Rise {
    pub(super) footing: Footing,
    /// Seconds since it began.
    pub(super) time: f32,
    way: usize,
    lying: Figure,
    /// Scratch space for what the clip gives.
    pose: Pose,
    joints: Vec<Affine>,
    animated: Figure,
}

impl Rise {
    pub(super) fn new(plan: &Plan, figure: &Figure, footing: Footing) -> Self {
        Self {
            footing,
            time: 0.0,
            way: plan.get_ups.way_from(figure.parts[0].rotation),
            lying: figure.clone(),
            pose: plan.get_ups.standing.clone(),
            joints: figure.joints.clone(),
            animated: figure.clone(),
        }
    }

    pub(super) fn is_done(&self, plan: &Plan) -> bool {
        self.time
            >= plan.get_ups.ways[self.way].clip.as_ref().map_or(INTO_STANDING, |clip| clip.period().max(INTO_CLIP))
    }

    /// Parts are blended in their parents' spaces, so that no limb shrinks on the way.
    pub(super) fn step(&mut self, plan: &Plan, figure: &mut Figure) {
        self.time += figure.dt;
        self.animate(plan);
        let blend_time = if plan.get_ups.ways[self.way].clip.is_some() { INTO_CLIP } else { INTO_STANDING };
        let share = (self.time / blend_time).min(1.0);
        let (share, from, to) = (scalar::smoothstep(share), &self.lying, &self.animated);
        figure.parts[0] = between(&from.parts[0], &to.parts[0], share);
        for (index, part) in plan.parts.iter().enumerate().skip(1) {
            let local = between(&from.local(plan, index), &to.local(plan, index), share);
            figure.parts[index] = figure.parts[part.parent] * local;
        }
        for ((joint, from), to) in figure.joints.iter_mut().zip(&from.joints).zip(&to.joints) {
            let linear = from.linear() + (to.linear() - from.linear()) * share;
            *joint = Affine::new(linear, from.translation().lerp(&to.translation(), share));
        }
    }

    fn animate(&mut self, plan: &Plan) {
        let way = &plan.get_ups.ways[self.way];
        way.clip.as_ref().inspect(|clip| clip.sample(clip.start() + self.time, &mut self.pose));
        self.pose.to_model_space(&mut self.joints);
        let turn = self.footing.heading - way.end.heading;
        let origin = self.footing.position - yaw(turn) * way.end.position.coords;
        let placement = Affine::standing(origin, turn, 1.0) * plan.get_ups.upright;
        self.animated.read(plan, &Motion::still(Frame { placement, joints: &self.joints }));
    }
}

fn is_named_so(name: &str) -> bool {
    let letters: String = name.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    NAMES.iter().any(|word| letters.contains(word))
}

fn is_lying(hips: UnitQuaternion<f32>) -> bool {
    (hips * Vector3::y()).y < LYING
}

/// The heading that hips would have if they were stood up by the shortest way.
fn facing(hips: UnitQuaternion<f32>) -> f32 {
    let (ahead, up) = (hips * Vector3::z(), hips * Vector3::y());
    heading::of(if is_lying(hips) && ahead.y.abs() > LYING { up * -ahead.y } else { ahead })
}

fn yaw(heading: f32) -> UnitQuaternion<f32> {
    throng_math::rotation::exp(Vector3::y() * heading)
}

fn level(vector: Vector3<f32>) -> Vector3<f32> {
    Vector3::new(vector.x, 0.0, vector.z)
}
