//! Living in the world: characters that sense it, remember it, and are fallible on purpose.
//!
//! A guard learns of a thief only through its senses, and only after its reaction time:
//!
//! ```
//! use throng_ai::math::Point3;
//! use throng_ai::senses::{Alertness, Beliefs, Figure, Perceiver, Scenery, SenseScratch, Senses, Stimuli};
//!
//! const THIEF: u8 = 0;
//! let (scenery, senses) = (Scenery::default(), Senses::default());
//! let (mut stimuli, mut beliefs, mut scratch) = (Stimuli::new(), Beliefs::new(), SenseScratch::new());
//! let guard = Perceiver::new(1, Point3::origin(), 0.0, &senses);
//!
//! stimuli.show([Figure::new(2, THIEF, Point3::new(0.0, 0.0, 5.0))])?;
//! for tick in 0..20 {
//!     stimuli.perceive(&guard, &mut beliefs, &scenery, |_door| false, &mut scratch, |_alert| {});
//!     assert_eq!(beliefs.about(THIEF).is_some(), tick >= 3);
//!     stimuli.advance(0.1)?;
//! }
//! assert_eq!(beliefs.alertness(THIEF), Alertness::Alarmed);
//! # Ok::<(), throng_ai::AiError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Sight, hearing, being told, suspicion and memory | [`senses`] |
//! | Who holds which ground, refuges and front lines | [`influence`] |
//! | Objects that say what they are good for | [`smart_terrain`] |
//! | Witnesses and gossip | [`reputation`] |
//! | Luck that doesn't look rigged, and aim that errs as a person's does | [`random`], [`aim`] |
//! | Thinking less when far away, within a budget | [`detail`] |
//!
//! Each part stands alone. Agents are named by a `u64` of your choosing. Every result is the same on every CPU.

#![forbid(unsafe_code)]

pub mod aim;
mod by_agent;
pub mod detail;
mod error;
mod fading;
pub mod influence;
pub mod random;
pub mod reputation;
pub mod senses;
pub mod smart_terrain;

pub use error::AiError;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_nav as nav;
pub use throng_spatial as spatial;
pub use throng_store as store;
pub use throng_visibility as visibility;
