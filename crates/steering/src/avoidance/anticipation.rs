//! Steers for the collisions that are coming.
//!
//! People respond to the time until a collision and not to distance (Karamouzas, Skinner and Guy, "Universal Power Law
//! Governing Pedestrian Interactions", 2014). Here each pair on a collision course gets a share of the accelerations
//! that would just avert it in that time: one that brakes and one that swerves.
//!
//! That alone is blind in a jam, where nobody moves. So bodies also read each other's *preferred* velocities, and bear
//! right of those who want to go the other way, which sorts a corridor into two lanes. And they bear away from the side
//! on which they are crowded, so that a lane spreads over the width that it has. Where traffic goes every way there
//! are no lanes to join, and a body that is getting on does neither.
//!
//! Last, a body slows down for the crowd that it follows, as people do. So a queue waits and doesn't press.

use throng_math::Vector2;
use throng_math::simd::{LANES, Select, Simd, SimdBase, SimdFloat, f32x8};

use super::AvoidanceSettings;
use super::contact::Contacts;
use super::lanes::{Bodies, Ground, only, positive};
use super::neighbors::{Neighbors, Subjects};
use super::sorted::SortedBodies;
use super::vicinity::Vicinity;

/// The tangent of the angle by which a body bears right in heavy oncoming traffic.
const KEEPING_RIGHT: f32 = 2.0;

/// The oncoming traffic at which it bears half as much: about one walker, close by.
const SOME_TRAFFIC: f32 = 0.55;

/// The tangent of the angle by which a body bears away from each unit of crowding.
const SPREADING: f32 = 0.45;

/// The greatest such tangent.
const MOST_SPREADING: f32 = 0.7;

/// How much the square of the cross traffic round a body counts against keeping to a lane.
const DISORDER: f32 = 10.0;

/// Below this share of its preferred speed a body keeps right whatever the cross traffic, so that a jam starts to turn.
const JAMMED_PACE: f32 = 1.0 / 3.0;

/// The hardest that a body evades, in its top speeds a second.
const HARDEST_EVASION: f32 = 4.0;

/// A body that wants to stand does so below this many metres a second, and so doesn't creep for ever.
const STANDSTILL: f32 = 1e-3;

/// The constant of Kladek's formula that Weidmann fitted to people, 1.913 a square metre, over their density at a
/// standstill, 5.4.
const KLADEK: f32 = 1.913 / 5.4;

/// The share of its preferred speed at which a body edges on however full it is ahead.
const SLOWEST_PACE: f32 = 0.04;

/// What a step's anticipation reads.
pub(super) struct Anticipation<'a> {
    pub(super) bodies: &'a SortedBodies,
    pub(super) settings: AvoidanceSettings,
    pub(super) dt: f32,
}

/// For each of eight bodies, sums over all of its [`Neighbors`].
struct Survey<S: Simd> {
    evasion: Ground<S>,
    oncoming: f32x8<S>,
    crossing: f32x8<S>,
    crowding: f32x8<S>,
    fullness: f32x8<S>,
}

impl Anticipation<'_> {
    /// Finds the velocities, the paces and the possible contacts of the bodies from rank `start` on.
    #[inline(always)]
    pub(super) fn steer<S: Simd>(
        &self,
        simd: S,
        start: usize,
        (velocities, paces, contacts): (&mut [Vector2<f32>], &mut [f32], &mut [Contacts]),
        vicinity: &mut Vicinity,
    ) {
        let eights = velocities.chunks_mut(LANES).zip(paces.chunks_mut(LANES)).zip(contacts.chunks_mut(LANES));
        for (first, ((velocities, paces), contacts)) in (start..).step_by(LANES).zip(eights) {
            vicinity.survey(simd, (self.bodies, &self.settings, self.dt), first, contacts);
            let subjects = Subjects::load(simd, self.bodies, first);
            let survey = self.survey(simd, &subjects, vicinity);
            let pace = pace_at(survey.fullness * self.settings.caution);
            let velocity = self.accelerate(&subjects, &survey, pace);
            for (lane, (new_velocity, new_pace)) in velocities.iter_mut().zip(paces).enumerate() {
                (*new_velocity, *new_pace) = (Vector2::new(velocity.x[lane], velocity.z[lane]), pace[lane]);
            }
        }
    }

    /// Each subject has a lane, and looks at its neighbours in turn.
    #[inline(always)]
    fn survey<S: Simd>(&self, simd: S, subjects: &Subjects<S>, vicinity: &Vicinity) -> Survey<S> {
        let (zero, counts) = (f32x8::splat(simd, 0.0), vicinity.counts(simd));
        let evasion = Ground { x: zero, z: zero };
        let mut sums = Survey { evasion, oncoming: zero, crossing: zero, crowding: zero, fullness: zero };
        for nth in 0..counts.reduce_max() {
            let others = Bodies::gather(simd, self.bodies, vicinity.nth(nth));
            let neighbors = Neighbors::new(subjects, &others, counts.simd_gt(nth), self.settings.range);
            sums.evasion = sums.evasion.plus(neighbors.evasion(&self.settings));
            sums.oncoming += neighbors.oncoming();
            sums.crossing += neighbors.crossing();
            sums.crowding += neighbors.crowding();
            sums.fullness += neighbors.fullness();
        }
        sums
    }

    /// The velocities after a step of easing toward the preferred ones, and of evading.
    #[inline(always)]
    fn accelerate<S: Simd>(&self, subjects: &Subjects<S>, survey: &Survey<S>, pace: f32x8<S>) -> Ground<S> {
        let Bodies { velocity, forward, speed, .. } = subjects.bodies;
        let leeway = (subjects.to_go / self.settings.range).min(1.0);
        let bearing = survey.bearing(&subjects.bodies) * leeway * leeway;
        let way = forward.plus(forward.right().times(bearing));
        let wanted = way.times(speed * pace / (1.0 + bearing * bearing).sqrt());

        let dt = f32x8::splat(speed.simd, self.dt);
        let easing = wanted.minus(velocity).times(dt / (dt + self.settings.response_time));
        let evasion = survey.evasion.capped(subjects.max_speed * HARDEST_EVASION);
        let Ground { x, z } = velocity.plus(easing).plus(evasion.times(dt)).capped(subjects.max_speed);
        let moves = speed.simd_gt(0.0) | (x.abs() + z.abs()).simd_ge(STANDSTILL);
        Ground { x: only(moves, x), z: only(moves, z) }
    }
}

impl<S: Simd> Survey<S> {
    /// The tangent of the angle by which each body bears right of its preferred way.
    #[inline(always)]
    fn bearing(&self, &Bodies { velocity, speed, .. }: &Bodies<S>) -> f32x8<S> {
        let going = velocity.dot(velocity).sqrt();
        let pace = going.simd_lt(speed).select(going / speed, f32x8::splat(speed.simd, 1.0));
        let freedom = positive((pace - JAMMED_PACE) * (1.0 / (1.0 - JAMMED_PACE)));
        let disorder = freedom * self.crossing * self.crossing * DISORDER;
        let keeping_right = self.oncoming * KEEPING_RIGHT / (self.oncoming + SOME_TRAFFIC + disorder);
        keeping_right - (self.crowding * SPREADING / (1.0 + disorder)).clamp(-MOST_SPREADING, MOST_SPREADING)
    }
}

/// The share of their free speed that people make in a crowd of some fullness: `1 - exp(-KLADEK (1 / fullness - 1))`,
/// with the exponential as its series.
#[inline(always)]
fn pace_at<S: Simd>(fullness: f32x8<S>) -> f32x8<S> {
    let room = (1.0 / fullness.clamp(1e-6, 1.0) - 1.0) * KLADEK;
    let growth = 1.0 + room * (1.0 + room * (1.0 / 2.0 + room * (1.0 / 6.0 + room * (1.0 / 24.0))));
    (1.0 - 1.0 / growth).max(SLOWEST_PACE)
}
