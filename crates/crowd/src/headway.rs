//! Notices when an agent is held up, and makes it ever easier to get past.
//!
//! Rigid discs that press on each other lock for good: they arch across a door, and set like a crystal at a junction.
//! People don't. So an agent that is slowed works its shoulders, and one that has long been wedged turns sideways to
//! those that come the other way.

use throng_math::{Rng, Vector2};
use throng_steering::Body;
use throng_store::StateHasher;

/// The seconds over which movement is averaged.
const MEMORY: f32 = 1.0;

/// Above this share of the speed that the crowd allows, nothing is in an agent's way.
const FREE_PACE: f32 = 0.85;

/// Below this share of the speed that the crowd allows, an agent begins to work its shoulders.
const SLOWED_PACE: f32 = 0.5;

/// Below this share of the speed that it would have alone, it is crawling.
const CRAWLING_PACE: f32 = 0.3;

/// The seconds of crawling that make an agent part of a jam.
const BRIEF_CRAWL: f32 = 0.5;

/// Below this share of the speed that the crowd allows, it is blocked.
const BLOCKED_PACE: f32 = 0.1;

/// An agent that moves at less than this share of the speed it wants, in whatever direction, is wedged.
const WEDGED_PACE: f32 = 0.06;

/// The share of its radius that working its shoulders takes off, at most.
const NARROWING: f32 = 0.15;

/// The seconds wedged at which an agent begins to turn sideways, and at which it has done so.
const SQUEEZE_BEGINS: f32 = 6.0;
const SQUEEZE_IS_FULL: f32 = 8.0;

/// How an agent has lately been getting on.
#[derive(Clone, Debug)]
pub(crate) struct Headway {
    /// The share of its preferred velocity that it has made.
    pace: f32,
    /// The seconds for which it has crawled, for whatever reason.
    crawled_for: f32,
    /// Its mean velocity.
    drift: Vector2<f32>,
    /// Seconds; like the next, it runs down again when the agent moves.
    blocked_for: f32,
    wedged_for: f32,
    /// Runs over `-1..1` again and again; the shoulders are narrowest at 0.
    sway: f32,
    /// Per second. Agents differ, so that they don't sway together.
    sway_rate: f32,
}

impl Headway {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        let (sway, sway_rate) = (rng.range(-1.0..1.0), rng.range(0.6..1.8));
        Self {
            pace: 1.0,
            crawled_for: 0.0,
            drift: Vector2::zeros(),
            blocked_for: 0.0,
            wedged_for: 0.0,
            sway,
            sway_rate,
        }
    }

    /// Takes in a step that the body has made. To keep pace with a queue is not to be blocked. The time blocked is
    /// counted up to `longest` seconds.
    #[inline]
    pub(crate) fn record(&mut self, body: &Body, longest: f32, dt: f32) {
        let (velocity, preferred) = (body.velocity.xz(), body.preferred_velocity.xz() * body.pace);
        let wanted = preferred.norm_squared();
        let pace = if wanted > 1e-8 { (velocity.dot(&preferred) / wanted).clamp(-1.0, 1.0) } else { 1.0 };
        self.pace = settled(self.pace + (pace - self.pace) * (dt / MEMORY));
        self.drift = (self.drift + (velocity - self.drift) * (dt / MEMORY)).map(settled);

        let is_wedged = self.drift.norm_squared() < WEDGED_PACE * WEDGED_PACE * wanted;
        self.wedged_for = (self.wedged_for + if is_wedged { dt } else { -2.0 * dt }).clamp(0.0, SQUEEZE_IS_FULL);
        self.blocked_for = (self.blocked_for + if self.pace < BLOCKED_PACE { dt } else { -dt }).clamp(0.0, longest);
        let is_crawling = self.pace * body.pace < CRAWLING_PACE;
        self.crawled_for = (self.crawled_for + if is_crawling { dt } else { -dt }).max(0.0);
        self.sway += self.sway_rate * dt;
        if self.sway >= 1.0 {
            self.sway -= 2.0;
        }
    }

    #[inline]
    pub(crate) fn blocked_for(&self) -> f32 {
        self.blocked_for
    }

    #[inline]
    pub(crate) fn crawled_for(&self) -> f32 {
        self.crawled_for
    }

    /// Whether it has crawled for `seconds`. If so, the count starts again.
    #[inline]
    pub(crate) fn restart_crawl_after(&mut self, seconds: f32) -> bool {
        let is_due = self.crawled_for >= seconds;
        if is_due {
            self.crawled_for = BRIEF_CRAWL;
        }
        is_due
    }

    #[inline]
    pub(crate) fn is_unhindered(&self) -> bool {
        self.pace > FREE_PACE && self.crawled_for == 0.0
    }

    pub(crate) fn is_crawling(&self) -> bool {
        self.crawled_for >= BRIEF_CRAWL
    }

    pub(crate) fn forgive_blockage(&mut self) {
        (self.blocked_for, self.wedged_for) = (0.0, 0.0);
    }

    pub(crate) fn forget_being_blocked(&mut self) {
        (self.blocked_for, self.crawled_for) = (0.0, 0.0);
    }

    /// The share of its radius that the agent now takes up.
    #[inline]
    pub(crate) fn width(&self) -> f32 {
        1.0 - NARROWING * (1.0 - self.pace / SLOWED_PACE).clamp(0.0, 1.0) * (1.0 - self.sway.abs())
    }

    /// How far it has turned sideways, in `0..=1`.
    #[inline]
    pub(crate) fn sideways(&self) -> f32 {
        ((self.wedged_for - SQUEEZE_BEGINS) / (SQUEEZE_IS_FULL - SQUEEZE_BEGINS)).max(0.0)
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { pace, crawled_for, drift, blocked_for, wedged_for, sway, sway_rate } = *self;
        hasher.write(&[pace, crawled_for, drift.x, drift.y, blocked_for, wedged_for, sway, sway_rate]);
    }
}

/// Ends a decay before it reaches the subnormal numbers, which are very slow.
#[inline]
fn settled(value: f32) -> f32 {
    if value.abs() < 1e-9 { 0.0 } else { value }
}
