//! What a body makes of eight others at a time.

use throng_math::simd::{LANES, Select, Simd, SimdBase, SimdFloat, f32x8, mask32x8};
use throng_math::{Point3, Vector2};

use crate::AvoidanceSettings;
use crate::sorted::SortedBodies;

/// Keeps quotients finite for bodies at rest, or of no size.
const TINY: f32 = 1e-6;

/// How far apart bodies try to pass, centre to centre, as a multiple of the distance at which they touch.
const PERSONAL_SPACE: f32 = 1.3;

/// Seconds added to the time until a collision, so that urgency stays finite.
const REACTION_TIME: f32 = 0.3;

/// The share of the deceleration that would just avert a collision. It is small since braking starts jams.
const BRAKING: f32 = 0.15;

/// The same for the sideways acceleration.
const SWERVING: f32 = 1.2;

/// A swerve fades out as the approach slows, since a drift is no reason to leap aside. This is the urgency for each
/// touching distance a second.
const SWERVE_FADE: f32 = 1.5;

/// A neighbour up to this share of the personal space to the right is still passed on the right, which settles a
/// meeting that is exactly head-on.
const RIGHT_HAND_BIAS: f32 = 0.1;

/// A neighbour is oncoming if it wants to go against the subject at more than this share of the subject's top speed.
const ONCOMING_PACE: f32 = 0.165;

/// How far off a neighbour still crowds a body, as a multiple of the distance at which they touch.
const ELBOW_ROOM: f32 = 2.6;

const LANE_NUMBERS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// The body that is being steered.
pub(crate) struct Subject {
    pub(crate) rank: usize,
    pub(crate) position: Point3<f32>,
    pub(crate) velocity: Vector2<f32>,
    pub(crate) preferred: Vector2<f32>,
    /// The unit vector along `preferred`, or zero.
    forward: Vector2<f32>,
    pub(crate) radius: f32,
    pub(crate) max_speed: f32,
    per_top_speed: f32,
}

impl Subject {
    #[inline(always)]
    pub(crate) fn new(bodies: &SortedBodies, rank: usize) -> Self {
        let [xs, ys, zs] = bodies.grid.coordinates();
        let preferred = bodies.preferred_velocity(rank);
        Self {
            rank,
            position: Point3::new(xs[rank], ys[rank], zs[rank]),
            velocity: Vector2::new(bodies.velocity_x[rank], bodies.velocity_z[rank]),
            preferred,
            forward: preferred * (1.0 / ((preferred.x * preferred.x + preferred.y * preferred.y).sqrt() + TINY)),
            radius: bodies.radius[rank],
            max_speed: bodies.max_speed[rank],
            per_top_speed: 1.0 / (bodies.max_speed[rank] + TINY),
        }
    }
}

/// Eight vectors on the ground.
#[derive(Clone, Copy)]
pub(crate) struct Ground<S: Simd> {
    x: f32x8<S>,
    z: f32x8<S>,
}

impl<S: Simd> Ground<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, vector: Vector2<f32>) -> Self {
        Self { x: f32x8::splat(simd, vector.x), z: f32x8::splat(simd, vector.y) }
    }

    #[inline(always)]
    fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> Vector2<f32> {
        Vector2::new(self.x.reduce_sum(), self.z.reduce_sum())
    }

    /// Turned a quarter turn to the right.
    #[inline(always)]
    fn right(self) -> Self {
        Self { x: -self.z, z: self.x }
    }
}

/// Eight other bodies, as the subject sees them.
pub(crate) struct Neighbors<S: Simd> {
    offset: Ground<S>,
    distance_squared: f32x8<S>,
    /// The subject's velocity relative to theirs.
    approach: Ground<S>,
    preferred: Ground<S>,
    /// The distance between centres at which the two touch.
    touching: f32x8<S>,
    /// The lanes that hold another body, on the same floor.
    present: mask32x8<S>,
    /// From 1 at the subject's centre to 0 at the edge of its range, and 0 where none is present.
    nearness: f32x8<S>,
}

impl<S: Simd> Neighbors<S> {
    /// The bodies from rank `first` on, as far as `end`.
    #[inline(always)]
    pub(crate) fn load(
        simd: S,
        bodies: &SortedBodies,
        settings: &AvoidanceSettings,
        subject: &Subject,
        (first, end): (usize, usize),
    ) -> Self {
        let [xs, ys, zs] = bodies.grid.coordinates();
        let lane = f32x8::load_array(simd, LANE_NUMBERS);
        let own_lane = subject.rank as i32 - first as i32;
        let is_other = lane.simd_lt((end - first) as i32 as f32) & lane.simd_ne(own_lane as f32);
        let present = is_other & (load(simd, ys, first) - subject.position.y).abs().simd_lt(settings.floor_height);

        let offset =
            Ground { x: load(simd, xs, first) - subject.position.x, z: load(simd, zs, first) - subject.position.z };
        let distance_squared = offset.dot(offset);
        let touching = load(simd, &bodies.radius, first) + subject.radius;
        let reach = touching + settings.range;
        Self {
            offset,
            distance_squared,
            approach: Ground {
                x: subject.velocity.x - load(simd, &bodies.velocity_x, first),
                z: subject.velocity.y - load(simd, &bodies.velocity_z, first),
            },
            preferred: Ground { x: load(simd, &bodies.preferred_x, first), z: load(simd, &bodies.preferred_z, first) },
            touching,
            present,
            nearness: only(present, positive(1.0 - distance_squared / (reach * reach))),
        }
    }

    /// The acceleration away from each one that is on a collision course.
    #[inline(always)]
    pub(crate) fn evasion(&self, horizon: f32) -> Ground<S> {
        let speed = (self.approach.dot(self.approach) + TINY).sqrt();
        let slowness = 1.0 / speed;
        let course = Ground { x: self.approach.x * slowness, z: self.approach.z * slowness };
        let ahead = self.offset.dot(course);
        let aside = self.offset.dot(course.right());

        // On this course the subject would cut a chord through the neighbour's personal space.
        let space = self.touching * PERSONAL_SPACE;
        let half_chord = positive(space * space - aside * aside).sqrt();
        let time = positive(ahead - half_chord) * slowness;
        let urgency = positive(1.0 / (time + REACTION_TIME) - 1.0 / (horizon + REACTION_TIME));
        let shortfall = positive(space - aside.abs());
        let weight = only(ahead.simd_gt(0.0), urgency * self.nearness * shortfall);

        let closing_rate = speed * self.per_touching();
        let brake = weight * closing_rate * (BRAKING / PERSONAL_SPACE);
        let swerve =
            (weight * urgency.min(closing_rate * SWERVE_FADE) * SWERVING).copysign(space * RIGHT_HAND_BIAS - aside);
        Ground { x: -course.z * swerve - course.x * brake, z: course.x * swerve - course.z * brake }
    }

    /// How fast each one wants to go the other way, in the subject's top speeds, if it is neither behind the subject
    /// nor well to its left.
    #[inline(always)]
    pub(crate) fn oncoming(&self, simd: S, subject: &Subject) -> f32x8<S> {
        let forward = Ground::splat(simd, subject.forward);
        let against = positive(-self.preferred.dot(forward) * subject.per_top_speed - ONCOMING_PACE);
        let is_ahead = self.offset.dot(forward).simd_gt(-self.touching);
        let is_not_left = self.offset.dot(forward.right()).simd_gt(self.touching * -PERSONAL_SPACE);
        only(is_ahead & is_not_left, against * self.nearness)
    }

    /// How much each one crowds the subject from the right; negative from the left.
    #[inline(always)]
    pub(crate) fn crowding(&self, simd: S, subject: &Subject) -> f32x8<S> {
        let per_room = self.per_touching() * (1.0 / ELBOW_ROOM);
        let closeness = positive(1.0 - self.distance_squared * per_room * per_room);
        let aside = self.offset.dot(Ground::splat(simd, subject.forward).right());
        only(self.present & self.nearness.simd_gt(0.0), closeness * aside * self.per_touching())
    }

    /// Those whose gap to the subject is less than `margin`.
    #[inline(always)]
    pub(crate) fn within(&self, margin: f32) -> mask32x8<S> {
        let reach = self.touching + margin;
        self.present & self.distance_squared.simd_lt(reach * reach)
    }

    #[inline(always)]
    fn per_touching(&self) -> f32x8<S> {
        1.0 / (self.touching + TINY)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, array: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &array[first..first + LANES])
}

/// Zero in the lanes that are not chosen.
#[inline(always)]
fn only<S: Simd>(chosen: mask32x8<S>, value: f32x8<S>) -> f32x8<S> {
    chosen.select(value, f32x8::splat(value.simd, 0.0))
}

/// The greater of each lane and zero. `max` would leave the sign of a zero to the CPU.
#[inline(always)]
fn positive<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    only(value.simd_gt(0.0), value)
}
