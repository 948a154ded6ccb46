//! What eight bodies, the subjects, each make of one of their neighbours.

use throng_math::simd::{LANES, Simd, SimdBase, SimdFloat, f32x8, mask32x8};

use super::AvoidanceSettings;
use super::lanes::{Bodies, Ground, only, positive};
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

/// The bodies that are being steered.
pub(super) struct Subjects<S: Simd> {
    pub(super) bodies: Bodies<S>,
    pub(super) max_speed: f32x8<S>,
    pub(super) to_go: f32x8<S>,
    per_top_speed: f32x8<S>,
}

impl<S: Simd> Subjects<S> {
    /// The bodies from rank `first` on. Past the last, it is repeated.
    #[inline(always)]
    pub(super) fn load(simd: S, sorted: &SortedBodies, first: usize) -> Self {
        let (mut ranks, mut max_speed, mut to_go) = ([0; LANES], f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0));
        for (lane, rank) in ranks.iter_mut().enumerate() {
            *rank = (first + lane).min(sorted.extras.len() - 1);
            (max_speed[lane], to_go[lane]) = (sorted.extras[*rank].max_speed, sorted.extras[*rank].to_go);
        }
        Self { bodies: Bodies::gather(simd, sorted, ranks), max_speed, to_go, per_top_speed: 1.0 / (max_speed + TINY) }
    }
}

/// A neighbour for each subject, as that one sees it.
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
    /// The speeds that they prefer, in the subject's top speeds.
    speed: f32x8<S>,
    /// The subject's part in avoiding them: 1 between equals, and up to 2.
    duty: f32x8<S>,
    /// The distance between centres at which the two touch.
    touching: f32x8<S>,
    per_touching: f32x8<S>,
    /// From 1 at the subject's centre to 0 at the edge of its range, and 0 where none is present.
    nearness: f32x8<S>,
}

impl<S: Simd> Neighbors<S> {
    /// Only the `others` that are `present` count.
    #[inline(always)]
    pub(super) fn new(subjects: &Subjects<S>, others: &Bodies<S>, present: mask32x8<S>, range: f32) -> Self {
        let Bodies { position, velocity, forward, radius, priority, .. } = subjects.bodies;
        let (offset, touching) = (others.position.minus(position), others.radius + radius);
        let (distance_squared, per_touching, reach) = (offset.dot(offset), 1.0 / (touching + TINY), touching + range);
        Self {
            offset,
            distance_squared,
            approach: velocity.minus(others.velocity),
            ahead: offset.dot(forward) * per_touching,
            aside: offset.dot(forward.right()) * per_touching,
            agreement: others.forward.dot(forward),
            speed: others.speed * subjects.per_top_speed,
            duty: (others.priority + others.priority) / (others.priority + priority),
            touching,
            per_touching,
            nearness: only(present, positive(1.0 - distance_squared / (reach * reach))),
        }
    }

    /// The acceleration away from each one that is on a collision course.
    #[inline(always)]
    pub(super) fn evasion(&self, settings: &AvoidanceSettings) -> Ground<S> {
        let speed = (self.approach.dot(self.approach) + TINY).sqrt();
        let slowness = 1.0 / speed;
        let course = self.approach.times(slowness);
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
        course.right().times(swerve).minus(course.times(brake))
    }

    /// How fast each one wants to go the other way, in the subject's top speeds, if it is neither behind the subject
    /// nor well to its left.
    #[inline(always)]
    pub(super) fn oncoming(&self) -> f32x8<S> {
        let against = positive(-self.agreement * self.speed - ONCOMING_PACE);
        only(self.ahead.simd_gt(-1.0) & self.aside.simd_gt(-PERSONAL_SPACE), against * self.nearness * self.duty)
    }

    /// How fast each one wants to go across the subject's way, in the subject's top speeds. One that is within 45° of
    /// going with it or against it doesn't count.
    #[inline(always)]
    pub(super) fn crossing(&self) -> f32x8<S> {
        positive(1.0 - self.agreement * self.agreement * 2.0) * self.speed * self.nearness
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

    /// From 1 at the subject's centre to 0 at `reach` touching distances.
    #[inline(always)]
    fn closeness(&self, reach: f32) -> f32x8<S> {
        positive(1.0 - self.distance_squared * self.per_touching * self.per_touching * (1.0 / (reach * reach)))
    }
}
