//! Steers for the collisions that are coming.
//!
//! People respond to the time until a collision and not to distance (Karamouzas, Skinner and Guy, "Universal Power Law
//! Governing Pedestrian Interactions", 2014). Here each pair on a collision course gets a share of the accelerations
//! that would just avert it in that time: one that brakes and one that swerves.
//!
//! That alone is blind in a jam, where nobody moves. So bodies also read each other's *preferred* velocities, and bear
//! right of those who want to go the other way, which sorts a corridor into two lanes. And they bear away from the side
//! on which they are crowded, so that a lane spreads over the width that it has.

use throng_math::simd::{LANES, Simd, SimdBase, SimdMask, f32x8};
use throng_math::{Aabb, Vector2};

use crate::AvoidanceSettings;
use crate::body::capped;
use crate::contact::Contacts;
use crate::neighbors::{Ground, Neighbors, Subject};
use crate::sorted::SortedBodies;

/// The tangent of the angle by which a body bears right in heavy oncoming traffic.
const KEEPING_RIGHT: f32 = 1.4;

/// The oncoming traffic at which it bears half as much: about one walker, close by.
const SOME_TRAFFIC: f32 = 0.55;

/// The tangent of the angle by which a body bears away from each unit of crowding.
const SPREADING: f32 = 0.45;

/// The greatest such tangent.
const MOST_SPREADING: f32 = 0.7;

/// The hardest that a body evades, in its top speeds a second.
const HARDEST_EVASION: f32 = 4.0;

/// A body that wants to stand does so below this many metres a second, and so doesn't creep for ever.
const STANDSTILL: f32 = 1e-3;

/// What a step's anticipation reads.
pub(crate) struct Anticipation<'a> {
    pub(crate) bodies: &'a SortedBodies,
    pub(crate) settings: AvoidanceSettings,
    pub(crate) largest_radius: f32,
    pub(crate) dt: f32,
}

/// Sums over all of a body's [`Neighbors`].
struct Survey {
    evasion: Vector2<f32>,
    oncoming: f32,
    crowding: f32,
}

impl Anticipation<'_> {
    /// Finds the velocities and the possible contacts of the bodies from rank `start` on.
    #[inline(always)]
    pub(crate) fn steer<S: Simd>(
        &self,
        simd: S,
        start: usize,
        velocities: &mut [Vector2<f32>],
        contacts: &mut [Contacts],
    ) {
        for (rank, (velocity, contacts)) in (start..).zip(velocities.iter_mut().zip(contacts)) {
            let subject = Subject::new(self.bodies, rank);
            let survey = self.survey(simd, &subject, contacts);
            *velocity = self.accelerate(&subject, &survey);
        }
    }

    /// Looks at everyone near a body, and lists those that it may touch.
    #[inline(always)]
    fn survey<S: Simd>(&self, simd: S, subject: &Subject, contacts: &mut Contacts) -> Survey {
        let reach = subject.radius + self.largest_radius + self.settings.range;
        let mut contact_margin = 2.0 * subject.max_speed * self.dt;
        let mut evasion = Ground::splat(simd, Vector2::zeros());
        let [mut oncoming, mut crowding] = [f32x8::splat(simd, 0.0); 2];
        contacts.clear();

        for run in self.bodies.grid.runs(&Aabb::new(subject.position, subject.position).grown(reach)) {
            let mut first = run.start;
            while first < run.end {
                let neighbors = Neighbors::load(simd, self.bodies, &self.settings, subject, (first, run.end));
                evasion = evasion.plus(neighbors.evasion(self.settings.horizon));
                oncoming += neighbors.oncoming(simd, subject);
                crowding += neighbors.crowding(simd, subject);

                let mut close = neighbors.within(contact_margin).to_bitmask();
                while close != 0 {
                    let other = first + close.trailing_zeros() as usize;
                    contacts.add(self.bodies, subject.rank, other, &mut contact_margin);
                    close &= close - 1;
                }
                first += LANES;
            }
        }
        Survey { evasion: evasion.sum(), oncoming: oncoming.reduce_sum(), crowding: crowding.reduce_sum() }
    }

    /// The velocity after a step of easing toward the preferred one, and of evading.
    #[inline(always)]
    fn accelerate(&self, subject: &Subject, survey: &Survey) -> Vector2<f32> {
        let Subject { velocity, preferred, max_speed, .. } = *subject;
        let keeping_right = KEEPING_RIGHT * survey.oncoming / (survey.oncoming + SOME_TRAFFIC);
        let bearing = keeping_right - (survey.crowding * SPREADING).clamp(-MOST_SPREADING, MOST_SPREADING);
        let right = Vector2::new(-preferred.y, preferred.x);
        let wanted = (preferred + right * bearing) * (1.0 / (1.0 + bearing * bearing).sqrt());

        let response = self.dt / (self.settings.response_time + self.dt);
        let evasion = capped(survey.evasion, HARDEST_EVASION * max_speed);
        let velocity = capped(velocity + (wanted - velocity) * response + evasion * self.dt, max_speed);
        let is_still = preferred == Vector2::zeros() && velocity.x.abs() + velocity.y.abs() < STANDSTILL;
        if is_still { Vector2::zeros() } else { velocity }
    }
}
