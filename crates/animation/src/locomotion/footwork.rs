//! What the feet do in a clip that loops on the spot.
//!
//! Feet are told by what they do and not by name: they rest lowest, come near the ground and swing furthest.
//! That serves four legs as well as two, and feet that hang from the root.

use std::f32::consts::TAU;

use throng_math::nalgebra::Complex;
use throng_math::{Aabb, Affine, Point3, scalar};

use crate::Clip;
use crate::rhythm::harmonic;

/// Of a longer clip, only so many seconds are looked at.
const LONGEST_LOOK: f32 = 30.0;

/// So many moments of each second are looked at, and...
const SAMPLES_PER_SECOND: f32 = 30.0;

/// ...at least so many in all.
const FEWEST_SAMPLES: usize = 120;

/// The most matrices that are kept for it, which only a skeleton of thousands of joints comes to.
const MOST_MATRICES: usize = 1 << 22;

/// A stride lasts at least so many samples.
const SHORTEST_STRIDE: usize = 8;

/// In seconds. A clip without feet is counted in strides of this length, so that a long one isn't rushed through.
const USUAL_STRIDE_TIME: f32 = 1.0;

/// A foot comes within this share of the character's height of the ground. Knees and hands may too, but...
const NEAR_GROUND: f32 = 0.2;

/// ...at rest, a foot is within this share of the character's height of the lowest point that does.
const FOOT_LEVEL: f32 = 0.08;

/// A foot swings at least this share of the character's height, and...
const LEAST_SWING: f32 = 0.04;

/// ...at least this share of what the busiest foot does.
const LEAST_SWING_OF_BUSIEST: f32 = 0.5;

/// Of the moments when a foot moves back, this share, the lowest, count as on the ground.
const CONTACT_SHARE: f32 = 0.5;

/// The way that one point goes in model space.
struct Trail {
    joint: usize,
    /// In the joint's space.
    point: Point3<f32>,
    rest_height: f32,
    points: Vec<Point3<f32>>,
}

impl Trail {
    /// Follows a point that is fixed in a joint's space.
    fn follow(frames: &[Vec<Affine>], joint: usize, rest: &Affine, point: Point3<f32>) -> Self {
        let points = frames.iter().map(|matrices| matrices[joint].transform_point(point)).collect();
        Self { joint, point, rest_height: rest.transform_point(point).y, points }
    }

    fn bounds(&self) -> Aabb {
        Aabb::around(self.points.iter().copied())
    }

    fn swing(&self) -> f32 {
        self.bounds().size().z
    }

    /// How far the ground would pass under this foot along its whole trail, at the rate it has while it is down.
    fn ground_covered(&self) -> Option<f32> {
        let samples = self.points.len() as f32;
        let steps = self.points.windows(2).map(|pair| (pair[0].y + pair[1].y, pair[0].z - pair[1].z));
        let least_step = self.swing() / samples / 4.0;
        let mut backward: Vec<(f32, f32)> = steps.filter(|&(_, back)| back > least_step).collect();
        backward.sort_by(|a, b| a.0.total_cmp(&b.0));
        backward.truncate((backward.len() as f32 * CONTACT_SHARE).ceil() as usize);
        median(backward.iter().map(|(_, back)| back * samples).collect())
    }

    /// The size and timing of its fore-and-aft swing at so many rounds a trail.
    fn harmonic(&self, rounds: u32) -> Complex<f32> {
        harmonic(self.points.iter().map(|point| point.z), rounds as usize)
    }
}

pub(super) struct Footwork {
    /// Of the skeleton, in the model's units.
    height: f32,
    feet: Vec<Trail>,
    /// How many the trails hold.
    strides: u32,
    /// The share of the clip that the trails cover.
    share: f32,
}

impl Footwork {
    /// Trails are turned from `facing` to +Z.
    pub(super) fn of(clip: &Clip, facing: f32) -> Self {
        let turn = Affine::standing(Point3::origin(), -facing, 1.0);
        let turned = |matrices: Vec<Affine>| -> Vec<Affine> { matrices.into_iter().map(|it| turn * it).collect() };
        let share = (LONGEST_LOOK / clip.period()).min(1.0);
        let (seconds, most_samples) = (clip.period() * share, MOST_MATRICES / clip.skeleton().len().max(1));
        let samples = ((seconds * SAMPLES_PER_SECOND) as usize).min(most_samples).max(FEWEST_SAMPLES);
        let time = |sample: usize| clip.start() + seconds * sample as f32 / samples as f32;
        let frames: Vec<Vec<Affine>> = (0..samples).map(|sample| turned(clip.model_space(time(sample)))).collect();
        let rest = turned(clip.skeleton().rest_matrices());
        let joints: Vec<Trail> = rest
            .iter()
            .enumerate()
            .map(|(joint, rest)| Trail::follow(&frames, joint, rest, Point3::origin()))
            .collect();

        // A lamp that came along in the file is no part of the body, so only joints that move count, if any do.
        let moves = |trail: &&Trail| frames.iter().any(|matrices| matrices[trail.joint] != frames[0][trail.joint]);
        let any_moves = joints.iter().any(|trail| moves(&trail));
        let body = || joints.iter().filter(|trail| !any_moves || moves(trail));
        // Not the lowest point in the clip: a rig's control bones can swing far below the floor.
        let ground = body().map(|trail| trail.rest_height).fold(0.0, f32::min);
        let top = body().map(|trail| trail.bounds().max.y).fold(ground, f32::max);

        let mut feet = pick_feet(joints, ground, top - ground);
        if feet.is_empty() {
            feet = pick_feet(soles(&rest, &frames, ground), ground, top - ground);
        }
        let strides = count_strides(&feet).unwrap_or((seconds / USUAL_STRIDE_TIME).round().max(1.0) as u32);
        // A body with one or two joints is as tall as its skin, of which the tolerance gives some idea.
        Self { height: (top - ground).max(clip.tolerance().skin_depth), feet, strides, share }
    }

    pub(super) fn height(&self) -> f32 {
        self.height
    }

    /// The leftmost and the rightmost of the hind feet, if there are two.
    pub(super) fn hind_feet(&self) -> Option<[(usize, Point3<f32>); 2]> {
        let middle = Aabb::around(self.feet.iter().map(|foot| foot.bounds().center())).center();
        let outermost = |side: f32| {
            let score = |foot: &&Trail| {
                let place = foot.bounds().center() - middle;
                place.x * side - place.z
            };
            let on_side = self.feet.iter().filter(|foot| (foot.bounds().center().x - middle.x) * side > 0.0);
            on_side.max_by(|a, b| score(a).total_cmp(&score(b))).map(|foot| (foot.joint, foot.point))
        };
        Some([outermost(1.0)?, outermost(-1.0)?])
    }

    /// How many strides the whole clip holds: exactly, if all of it was looked at.
    pub(super) fn strides(&self) -> u32 {
        /// An hour of walking; it keeps a [`Gait`](super::Gait)'s phase fine enough to move on every tick.
        const MOST_STRIDES: f32 = 4096.0;

        (self.strides as f32 / self.share).round().min(MOST_STRIDES) as u32
    }

    /// How far the character would go in one round of the clip, in the model's units.
    pub(super) fn ground_covered(&self) -> Option<f32> {
        median(self.feet.iter().filter_map(Trail::ground_covered).collect()).map(|length| length / self.share)
    }

    /// How far through this clip, in `0..1`, each foot does what it does at the start of another.
    pub(super) fn offset_to_match(&self, other: &Self) -> f32 {
        let lag = |foot: &Trail| {
            let twin = other.feet.iter().find(|twin| twin.joint == foot.joint)?;
            Some(foot.harmonic(self.strides) * twin.harmonic(other.strides).conj())
        };
        let lag: Complex<f32> = self.feet.iter().filter_map(lag).sum();
        (scalar::atan2(lag.im, lag.re) / TAU).rem_euclid(1.0).max(0.0) / self.strides() as f32
    }

    /// How far through the clip, in `0..1`, the feet are nearest to standing side by side on the ground.
    pub(super) fn passing_moment(&self) -> f32 {
        let bounds: Vec<_> = self.feet.iter().map(Trail::bounds).collect();
        let unrest = |sample: usize| -> f32 {
            let feet = self.feet.iter().map(|foot| foot.points[sample]).zip(&bounds);
            feet.map(|(foot, bounds)| (foot.z - bounds.center().z).abs() + foot.y - bounds.min.y).sum()
        };
        let samples = self.feet.first().map_or(1, |foot| foot.points.len());
        let calmest = (0..samples).min_by(|&a, &b| unrest(a).total_cmp(&unrest(b))).unwrap_or(0);
        calmest as f32 / samples as f32 * self.share
    }
}

/// How often the feet swing to and fro along their trails, if there are any.
fn count_strides(feet: &[Trail]) -> Option<u32> {
    let most_strides = (feet.first()?.points.len() / SHORTEST_STRIDE) as u32;
    let power = |rounds: u32| feet.iter().map(|foot| foot.harmonic(rounds).norm_sqr()).sum::<f32>();
    let spectrum = (1..=most_strides).map(|rounds| (rounds, power(rounds)));
    spectrum.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(rounds, _)| rounds)
}

fn pick_feet(mut trails: Vec<Trail>, ground: f32, height: f32) -> Vec<Trail> {
    trails.retain(|trail| trail.swing() > height * LEAST_SWING);
    trails.retain(|trail| (trail.bounds().min.y - ground).abs() < height * NEAR_GROUND);
    let lowest = trails.iter().map(|trail| trail.rest_height).fold(f32::INFINITY, f32::min);
    trails.retain(|trail| trail.rest_height <= lowest + height * FOOT_LEVEL);
    let busiest = trails.iter().map(Trail::swing).fold(0.0, f32::max);
    trails.retain(|trail| trail.swing() >= busiest * LEAST_SWING_OF_BUSIEST);
    trails
}

/// For legs that end at the hip or the knee: the points on the ground below the lowest joints that turn.
fn soles(rest: &[Affine], frames: &[Vec<Affine>], ground: f32) -> Vec<Trail> {
    /// A leg begins within this multiple of the height of the lowest one.
    const LEG_LEVEL: f32 = 1.25;

    let sole = |(joint, rest): (usize, &Affine)| {
        let (origin, to_joint) = (rest.translation(), rest.inverse()?);
        let trail =
            Trail::follow(frames, joint, rest, to_joint.transform_point(Point3::new(origin.x, ground, origin.z)));
        let length = origin.y - ground;
        (length > 0.0 && trail.swing() > length / 4.0).then_some((length, trail))
    };
    let limbs: Vec<(f32, Trail)> = rest.iter().enumerate().filter_map(sole).collect();
    let shortest = limbs.iter().map(|(length, _)| *length).fold(f32::INFINITY, f32::min);
    limbs.into_iter().filter_map(|(length, trail)| (length <= shortest * LEG_LEVEL).then_some(trail)).collect()
}

pub(super) fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
