//! What the feet do in a clip that loops on the spot.
//!
//! Feet are told by what they do and not by name: they rest lowest, come near the ground and swing furthest.
//! That serves four legs as well as two, and feet that hang from the root.

use std::f32::consts::TAU;

use throng_math::nalgebra::Complex;
use throng_math::{Aabb, Affine, Point3, scalar};

use crate::Clip;

/// How many moments of a clip are looked at.
const SAMPLES: usize = 120;

/// The most strides that are looked for in one clip.
const MOST_STRIDES: u32 = 8;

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
    rest_height: f32,
    points: Vec<Point3<f32>>,
}

impl Trail {
    /// Follows a point that is fixed in a joint's space.
    fn follow(frames: &[Vec<Affine>], joint: usize, rest: &Affine, point: Point3<f32>) -> Self {
        let points = frames.iter().map(|matrices| matrices[joint].transform_point(point)).collect();
        Self { joint, rest_height: rest.transform_point(point).y, points }
    }

    fn bounds(&self) -> Aabb {
        Aabb::around(self.points.iter().copied())
    }

    fn swing(&self) -> f32 {
        self.bounds().size().z
    }

    /// How far the ground would pass under this foot in a whole clip, at the rate it has while it is down.
    fn ground_covered(&self) -> Option<f32> {
        let steps = self.points.windows(2).map(|pair| (pair[0].y + pair[1].y, pair[0].z - pair[1].z));
        let least_step = self.swing() / SAMPLES as f32 / 4.0;
        let mut backward: Vec<(f32, f32)> = steps.filter(|&(_, back)| back > least_step).collect();
        backward.sort_by(|a, b| a.0.total_cmp(&b.0));
        backward.truncate((backward.len() as f32 * CONTACT_SHARE).ceil() as usize);
        median(backward.iter().map(|(_, back)| back * SAMPLES as f32).collect())
    }

    /// The size and timing of its fore-and-aft swing at so many rounds a clip: a term of its Fourier series.
    fn harmonic(&self, rounds: u32) -> Complex<f32> {
        let term = |(sample, point): (usize, &Point3<f32>)| {
            let (sin, cos) = scalar::sin_cos(TAU * rounds as f32 * sample as f32 / SAMPLES as f32);
            Complex::new(cos, sin) * point.z
        };
        self.points.iter().enumerate().map(term).sum()
    }
}

pub(super) struct Footwork {
    /// Of the skeleton, in the model's units.
    height: f32,
    feet: Vec<Trail>,
    strides: u32,
}

impl Footwork {
    pub(super) fn of(clip: &Clip) -> Self {
        let time = |sample: usize| clip.start() + clip.period() * sample as f32 / SAMPLES as f32;
        let frames: Vec<Vec<Affine>> = (0..SAMPLES).map(|sample| clip.model_space(time(sample))).collect();
        let rest = clip.skeleton().rest_matrices();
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
        let power = |rounds: u32| feet.iter().map(|foot| foot.harmonic(rounds).norm_sqr()).sum::<f32>();
        let strides = (1..=MOST_STRIDES).rev().max_by(|&a, &b| power(a).total_cmp(&power(b))).unwrap_or(1);
        Self { height: top - ground, feet, strides }
    }

    pub(super) fn height(&self) -> f32 {
        self.height
    }

    pub(super) fn strides(&self) -> u32 {
        self.strides
    }

    /// How far the character would go in one round of the clip, in the model's units.
    pub(super) fn ground_covered(&self) -> Option<f32> {
        median(self.feet.iter().filter_map(Trail::ground_covered).collect())
    }

    /// How far through this clip, in `0..1`, each foot does what it does at the start of another.
    pub(super) fn offset_to_match(&self, other: &Self) -> f32 {
        let lag = |foot: &Trail| {
            let twin = other.feet.iter().find(|twin| twin.joint == foot.joint)?;
            Some(foot.harmonic(self.strides) * twin.harmonic(other.strides).conj())
        };
        let lag: Complex<f32> = self.feet.iter().filter_map(lag).sum();
        (scalar::atan2(lag.im, lag.re) / TAU).rem_euclid(1.0).max(0.0) / self.strides as f32
    }

    /// How far through the clip, in `0..1`, the feet are nearest to standing side by side on the ground.
    pub(super) fn passing_moment(&self) -> f32 {
        let bounds: Vec<_> = self.feet.iter().map(Trail::bounds).collect();
        let unrest = |sample: usize| -> f32 {
            let feet = self.feet.iter().map(|foot| foot.points[sample]).zip(&bounds);
            feet.map(|(foot, bounds)| (foot.z - bounds.center().z).abs() + foot.y - bounds.min.y).sum()
        };
        (0..SAMPLES).min_by(|&a, &b| unrest(a).total_cmp(&unrest(b))).unwrap_or(0) as f32 / SAMPLES as f32
    }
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
