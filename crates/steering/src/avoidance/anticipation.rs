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

use throng_math::simd::{LANES, Simd, SimdBase, SimdMask, f32x8};
use throng_math::{Aabb, Vector2};

use super::AvoidanceSettings;
use super::body::capped;
use super::contact::Contacts;
use super::lanes::Ground;
use super::neighbors::{Neighbors, Subject};
use super::sorted::SortedBodies;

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
    pub(super) largest_radius: f32,
    pub(super) dt: f32,
}

/// Sums over all of a body's [`Neighbors`].
struct Survey {
    evasion: Vector2<f32>,
    oncoming: f32,
    crossing: f32,
    crowding: f32,
    fullness: f32,
}

impl Anticipation<'_> {
    /// Finds the velocities, the paces and the possible contacts of the bodies from rank `start` on.
    #[inline(always)]
    pub(super) fn steer<S: Simd>(
        &self,
        simd: S,
        start: usize,
        velocities: &mut [Vector2<f32>],
        paces: &mut [f32],
        contacts: &mut [Contacts],
    ) {
        for (rank, ((velocity, pace), contacts)) in (start..).zip(velocities.iter_mut().zip(paces).zip(contacts)) {
            let subject = Subject::new(self.bodies, rank);
            let survey = match self.bodies.private[rank].looks_ahead {
                true => self.survey::<S, true>(simd, &subject, contacts),
                false => self.survey::<S, false>(simd, &subject, contacts),
            };
            *pace = pace_at(survey.fullness * self.settings.caution);
            *velocity = self.accelerate(&subject, &survey, *pace);
        }
    }

    /// Looks at everyone near a body, and lists those that it may touch.
    #[inline(always)]
    fn survey<S: Simd, const LOOKS_AHEAD: bool>(&self, simd: S, subject: &Subject, contacts: &mut Contacts) -> Survey {
        let mut contact_margin = 2.0 * subject.max_speed * self.dt;
        let range = if LOOKS_AHEAD { self.settings.range } else { contact_margin.min(self.settings.range) };
        let reach = subject.radius + self.largest_radius + range;
        let mut evasion = Ground::splat(simd, Vector2::zeros());
        let [mut oncoming, mut crossing, mut crowding, mut fullness] = [f32x8::splat(simd, 0.0); 4];
        contacts.clear();

        for run in self.bodies.grid.runs(&Aabb::new(subject.position, subject.position).grown(reach)) {
            let mut first = run.start;
            while first < run.end {
                let neighbors = Neighbors::load(simd, self.bodies, &self.settings, subject, (first, run.end));
                if LOOKS_AHEAD {
                    evasion = evasion.plus(neighbors.evasion(&self.settings));
                    oncoming += neighbors.oncoming(subject);
                    crossing += neighbors.crossing(subject);
                    crowding += neighbors.crowding();
                    fullness += neighbors.fullness();
                }

                let mut close = neighbors.within(contact_margin).to_bitmask();
                while close != 0 {
                    let other = first + close.trailing_zeros() as usize;
                    contacts.add(self.bodies, subject.rank, other, &mut contact_margin);
                    close &= close - 1;
                }
                first += LANES;
            }
        }
        Survey {
            evasion: evasion.sum(),
            oncoming: oncoming.reduce_sum(),
            crossing: crossing.reduce_sum(),
            crowding: crowding.reduce_sum(),
            fullness: fullness.reduce_sum(),
        }
    }

    /// The velocity after a step of easing toward the preferred one, and of evading.
    #[inline(always)]
    fn accelerate(&self, subject: &Subject, survey: &Survey, pace: f32) -> Vector2<f32> {
        let Subject { velocity, forward, speed, max_speed, .. } = *subject;
        let leeway = (self.bodies.private[subject.rank].to_go / self.settings.range).min(1.0);
        let bearing = survey.bearing(subject) * leeway * leeway;
        let right = Vector2::new(-forward.y, forward.x);
        let wanted = (forward + right * bearing) * (speed * pace / (1.0 + bearing * bearing).sqrt());

        let response = self.dt / (self.settings.response_time + self.dt);
        let evasion = capped(survey.evasion, HARDEST_EVASION * max_speed);
        let velocity = capped(velocity + (wanted - velocity) * response + evasion * self.dt, max_speed);
        let is_still = speed == 0.0 && velocity.x.abs() + velocity.y.abs() < STANDSTILL;
        if is_still { Vector2::zeros() } else { velocity }
    }
}

impl Survey {
    /// The tangent of the angle by which a body bears right of its preferred way.
    #[inline(always)]
    fn bearing(&self, subject: &Subject) -> f32 {
        let Subject { velocity, speed, .. } = *subject;
        let going = (velocity.x * velocity.x + velocity.y * velocity.y).sqrt();
        let pace = if going < speed { going / speed } else { 1.0 };
        let freedom = ((pace - JAMMED_PACE) * (1.0 / (1.0 - JAMMED_PACE))).max(0.0);
        let disorder = DISORDER * freedom * self.crossing * self.crossing;
        let keeping_right = KEEPING_RIGHT * self.oncoming / (self.oncoming + SOME_TRAFFIC + disorder);
        keeping_right - (self.crowding * SPREADING / (1.0 + disorder)).clamp(-MOST_SPREADING, MOST_SPREADING)
    }
}

/// The share of their free speed that people make in a crowd of some fullness: `1 - exp(-KLADEK (1 / fullness - 1))`,
/// with the exponential as its series.
#[inline(always)]
fn pace_at(fullness: f32) -> f32 {
    let room = KLADEK * (1.0 / fullness.clamp(1e-6, 1.0) - 1.0);
    let growth = 1.0 + room * (1.0 + room * (1.0 / 2.0 + room * (1.0 / 6.0 + room * (1.0 / 24.0))));
    (1.0 - 1.0 / growth).max(SLOWEST_PACE)
}
