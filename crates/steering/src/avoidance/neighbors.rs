//! What a body makes of eight others at a time.

use throng_math::simd::{LANES, Simd, SimdBase, SimdFloat, f32x8, mask32x8};
use throng_math::{Point3, Vector2};

use super::AvoidanceSettings;
use super::lanes::{Ground, load, only, positive};
use super::sorted::SortedBodies;

/// Keeps quotients finite for bodies at rest, or of no size.
const TINY: f32 = 1e-6;

/// How far apart bodies try to pass, centre to centre, as a multiple of the distance at which they touch.
const PERSONAL_SPACE: f32 = 1.3;

/// Seconds added to the time until a collision, so that urgency stays finite.
const REACTION_TIME: f32 = 0.3;

/// The share of the deceleration that would just avert a collision. It is small since braking starts jams.
const BRAKING: f32 = 0.15;

/// The same for the sideways acceleration. It is over 1 so that a body is clear early, before others get in its way.
const SWERVING: f32 = 5.0;

/// A swerve fades out as the approach slows, since a drift is no reason to leap aside. This is the urgency for each
/// touching distance a second.
const SWERVE_FADE: f32 = 0.36;

/// A neighbour up to this share of the personal space to the right is still passed on the right, which settles a
/// meeting that is exactly head-on.
const RIGHT_HAND_BIAS: f32 = 0.1;

/// A neighbour is oncoming if it wants to go against the subject at more than this share of the subject's top speed.
const ONCOMING_PACE: f32 = 0.165;

/// How far off a neighbour still crowds a body, as a multiple of the distance at which they touch.
const ELBOW_ROOM: f32 = 2.6;

/// The crowding by one whose footsteps a body follows.
const STAGGER: f32 = 0.4;

/// How far ahead a body judges the density of the crowd, as a multiple of the distance at which two touch.
const OUTLOOK: f32 = 2.8;

/// What [`Neighbors::fullness`] would add up to, without this factor, behind bodies that are packed tight: its weight
/// integrated over the half disc, times the 2/√3 bodies that fit in a square touching distance. The last
/// factor is fitted to Weidmann's speeds: nobody is in the near part of the disc.
const FULL_OUTLOOK: f32 = 16.0 / 105.0 * OUTLOOK * OUTLOOK * OUTLOOK * 1.1547 * 0.9;

/// How much one who crosses or stands counts toward the density ahead.
const CROSSING: f32 = 1.0 / 3.0;

const LANE_NUMBERS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// The body that is being steered.
pub(super) struct Subject {
    pub(super) rank: usize,
    pub(super) position: Point3<f32>,
    pub(super) velocity: Vector2<f32>,
    /// The unit vector along its preferred velocity, or zero.
    pub(super) forward: Vector2<f32>,
    /// The speed that it prefers.
    pub(super) speed: f32,
    priority: f32,
    pub(super) radius: f32,
    pub(super) max_speed: f32,
    per_top_speed: f32,
}

impl Subject {
    #[inline(always)]
    pub(super) fn new(bodies: &SortedBodies, rank: usize) -> Self {
        let [xs, ys, zs] = bodies.grid.coordinates();
        Self {
            rank,
            position: Point3::new(xs[rank], ys[rank], zs[rank]),
            velocity: Vector2::new(bodies.velocity_x[rank], bodies.velocity_z[rank]),
            forward: bodies.forward(rank),
            speed: bodies.speed[rank],
            priority: bodies.priority[rank],
            radius: bodies.radius[rank],
            max_speed: bodies.private[rank].max_speed,
            per_top_speed: 1.0 / (bodies.private[rank].max_speed + TINY),
        }
    }
}

/// Eight other bodies, as the subject sees them.
pub(super) struct Neighbors<S: Simd> {
    offset: Ground<S>,
    distance_squared: f32x8<S>,
    /// The subject's velocity relative to theirs.
    approach: Ground<S>,
    /// How far they are along the subject's preferred way, and to the right of it, in touching distances.
    ahead: f32x8<S>,
    aside: f32x8<S>,
    /// The cosine of the angle between their preferred ways and the subject's; 0 if either wants to stand.
    agreement: f32x8<S>,
    /// The speeds that they prefer.
    speed: f32x8<S>,
    /// The subject's part in avoiding them: 1 between equals, and up to 2.
    duty: f32x8<S>,
    /// The distance between centres at which the two touch.
    touching: f32x8<S>,
    per_touching: f32x8<S>,
    /// The lanes that hold another body, on the same floor.
    present: mask32x8<S>,
    /// From 1 at the subject's centre to 0 at the edge of its range, and 0 where none is present.
    nearness: f32x8<S>,
}

impl<S: Simd> Neighbors<S> {
    /// The bodies from rank `first` on, as far as `end`.
    #[inline(always)]
    pub(super) fn load(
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
        let (per_touching, reach) = (1.0 / (touching + TINY), touching + settings.range);
        let forward = Ground::splat(simd, subject.forward);
        let their_forward = Ground { x: load(simd, &bodies.forward_x, first), z: load(simd, &bodies.forward_z, first) };
        let priority = load(simd, &bodies.priority, first);
        Self {
            offset,
            distance_squared,
            approach: Ground {
                x: subject.velocity.x - load(simd, &bodies.velocity_x, first),
                z: subject.velocity.y - load(simd, &bodies.velocity_z, first),
            },
            ahead: offset.dot(forward) * per_touching,
            aside: offset.dot(forward.right()) * per_touching,
            agreement: their_forward.dot(forward),
            speed: load(simd, &bodies.speed, first),
            duty: (priority + priority) / (priority + subject.priority),
            touching,
            per_touching,
            present,
            nearness: only(present, positive(1.0 - distance_squared / (reach * reach))),
        }
    }

    /// The acceleration away from each one that is on a collision course.
    #[inline(always)]
    pub(super) fn evasion(&self, settings: &AvoidanceSettings) -> Ground<S> {
        let speed = (self.approach.dot(self.approach) + TINY).sqrt();
        let slowness = 1.0 / speed;
        let course = Ground { x: self.approach.x * slowness, z: self.approach.z * slowness };
        let ahead = self.offset.dot(course);
        let aside = self.offset.dot(course.right());

        // On this course the subject would cut a chord through the neighbour's personal space.
        let space = self.touching * PERSONAL_SPACE;
        let half_chord = positive(space * space - aside * aside).sqrt();
        let time = positive(ahead - half_chord) * slowness;
        let urgency = positive(1.0 / (time + REACTION_TIME) - 1.0 / (settings.horizon + REACTION_TIME));
        let shortfall = positive(space - aside.abs());
        let weight = only(ahead.simd_gt(0.0), urgency * self.nearness * shortfall * self.duty);

        let closing_rate = speed * self.per_touching;
        let brake = weight * closing_rate * (settings.caution * (BRAKING / PERSONAL_SPACE));
        let swerve =
            (weight * urgency.min(closing_rate * SWERVE_FADE) * SWERVING).copysign(space * RIGHT_HAND_BIAS - aside);
        Ground { x: -course.z * swerve - course.x * brake, z: course.x * swerve - course.z * brake }
    }

    /// How fast each one wants to go the other way, in the subject's top speeds, if it is neither behind the subject
    /// nor well to its left.
    #[inline(always)]
    pub(super) fn oncoming(&self, subject: &Subject) -> f32x8<S> {
        let against = positive(-self.agreement * self.speed * subject.per_top_speed - ONCOMING_PACE);
        only(self.ahead.simd_gt(-1.0) & self.aside.simd_gt(-PERSONAL_SPACE), against * self.nearness * self.duty)
    }

    /// How fast each one wants to go across the subject's way, in the subject's top speeds. One that is within 45° of
    /// going with it or against it doesn't count.
    #[inline(always)]
    pub(super) fn crossing(&self, subject: &Subject) -> f32x8<S> {
        positive(1.0 - self.agreement * self.agreement * 2.0) * self.speed * subject.per_top_speed * self.nearness
    }

    /// How much each one crowds the subject from the right; negative from the left. One that the subject follows in
    /// file counts from further off, so that the subject steps out to see past it.
    #[inline(always)]
    pub(super) fn crowding(&self) -> f32x8<S> {
        let in_file = positive(1.0 - self.aside.abs()) * positive(self.agreement) * self.nearness;
        let stagger = only(self.ahead.simd_gt(0.0), in_file * STAGGER).copysign(self.aside);
        only(self.nearness.simd_gt(0.0), (self.closeness(ELBOW_ROOM) * self.aside + stagger) * self.duty)
    }

    /// What each one adds to the density of the crowd that the subject follows, which is 1 when it is packed tight.
    /// Those who cross or stand count less, and those who come head-on not at all, so no two wait for each other.
    #[inline(always)]
    pub(super) fn fullness(&self) -> f32x8<S> {
        let closeness = self.closeness(OUTLOOK);
        let following = positive(self.agreement * (1.0 - CROSSING) + CROSSING);
        let weight = closeness * closeness * positive(self.ahead) * following * self.duty;
        only(self.nearness.simd_gt(0.0), weight * (1.0 / FULL_OUTLOOK))
    }

    /// Those whose gap to the subject is less than `margin`.
    #[inline(always)]
    pub(super) fn within(&self, margin: f32) -> mask32x8<S> {
        let reach = self.touching + margin;
        self.present & self.distance_squared.simd_lt(reach * reach)
    }

    /// From 1 at the subject's centre to 0 at `reach` touching distances.
    #[inline(always)]
    fn closeness(&self, reach: f32) -> f32x8<S> {
        positive(1.0 - self.distance_squared * self.per_touching * self.per_touching * (1.0 / (reach * reach)))
    }
}
