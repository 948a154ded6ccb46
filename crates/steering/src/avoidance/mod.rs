//! One step of avoidance: sort, anticipate, then resolve the contacts that are left.

mod anticipation;
mod body;
mod contact;
mod lanes;
mod neighbors;
mod settings;
mod sorted;
mod vicinity;

use std::mem;

use throng_jobs::{Jobs, Scratch};
use throng_math::simd::{Level, dispatch};
use throng_math::{Vector2, Vector3};

use self::anticipation::Anticipation;
pub use self::body::Body;
use self::contact::Contacts;
pub use self::settings::AvoidanceSettings;
use self::sorted::SortedBodies;
use self::vicinity::Vicinity;
use crate::error::{SteeringError, check_range};

/// Bodies for each job.
const CHUNK: usize = 128;

/// Each pass carries a push one body further through a crush.
const CONTACT_PASSES: usize = 4;

/// Steers bodies round each other. It is only scratch space: no result depends on what it was used for before.
///
/// A body swerves and brakes for those it would hit, the harder the sooner, keeps to the right of oncoming traffic,
/// and slows down in a crowd. Bodies that would still overlap at the end of the step are then pushed apart. Results
/// are the same bits on every CPU and at any number of threads.
#[derive(Debug)]
pub struct Avoidance {
    level: Level,
    sorted: SortedBodies,
    vicinities: Scratch<Vicinity>,
    /// In sorted order, like those below.
    velocities: Vec<Vector2<f32>>,
    corrected: Vec<Vector2<f32>>,
    paces: Vec<f32>,
    contacts: Vec<Contacts>,
}

impl Default for Avoidance {
    fn default() -> Self {
        Self::new()
    }
}

impl Avoidance {
    /// The longest step, in seconds, at which a crush stays free of overlaps. Split longer ones.
    pub const MAX_FIRM_STEP: f32 = 1.0 / 30.0;

    /// Empty scratch space. It allocates only when it is given more bodies than ever before, or a heap of them.
    pub fn new() -> Self {
        Self::with_level(Level::new())
    }

    #[doc(hidden)]
    pub fn with_level(level: Level) -> Self {
        let (sorted, vicinities, velocities, corrected, paces, contacts) = Default::default();
        Self { level, sorted, vicinities, velocities, corrected, paces, contacts }
    }

    /// Gives each body the level velocity to move with for the next `dt` seconds, in `0.0001..=1`. Moving it is left
    /// to the caller.
    pub fn steer(
        &mut self,
        settings: &AvoidanceSettings,
        bodies: &mut [Body],
        dt: f32,
        jobs: &Jobs,
    ) -> Result<(), SteeringError> {
        settings.check()?;
        check_range("the time step", dt, 1e-4..=1.0)?;
        self.sorted.sort(bodies, settings.range, jobs)?;
        self.velocities.resize(bodies.len(), Vector2::zeros());
        self.corrected.resize(bodies.len(), Vector2::zeros());
        self.paces.resize(bodies.len(), 1.0);
        self.contacts.resize(bodies.len(), Contacts::default());

        self.anticipate(settings, dt, jobs);
        for _ in 0..CONTACT_PASSES {
            self.push_apart(dt, jobs);
        }
        self.write_back(bodies, jobs);
        Ok(())
    }

    fn anticipate(&mut self, settings: &AvoidanceSettings, dt: f32, jobs: &Jobs) {
        let anticipation = Anticipation { bodies: &self.sorted, settings: *settings, dt };
        let (level, vicinities) = (self.level, &self.vicinities);
        let arrays = (&mut self.velocities[..], &mut self.paces[..], &mut self.contacts[..]);
        jobs.for_chunks(arrays, CHUNK, |start, arrays| {
            vicinities.with(|vicinity| dispatch!(level, simd => anticipation.steer(simd, start, arrays, vicinity)));
        });
    }

    fn push_apart(&mut self, dt: f32, jobs: &Jobs) {
        let Self { sorted, velocities, corrected, contacts, .. } = self;
        jobs.for_chunks((&mut corrected[..], &contacts[..]), 2 * CHUNK, |start, (corrected, contacts)| {
            for (rank, (corrected, contacts)) in (start..).zip(corrected.iter_mut().zip(contacts)) {
                *corrected = contact::push_apart(sorted, velocities, rank, contacts, dt);
            }
        });
        mem::swap(velocities, corrected);
    }

    fn write_back(&self, bodies: &mut [Body], jobs: &Jobs) {
        jobs.for_chunks((bodies, self.sorted.cells.ranks()), 2 * CHUNK, |_, (bodies, ranks)| {
            for (body, &rank) in bodies.iter_mut().zip(ranks) {
                let velocity = self.velocities[rank as usize];
                body.velocity = Vector3::new(velocity.x, 0.0, velocity.y);
                body.pace = self.paces[rank as usize];
            }
        });
    }
}
