//! Positional sound: distance, delay, Doppler shift, panning, echo, muffling and a voice limit.
//!
//! The game says what sounds where on a [`Stage`]. Its [`Mixer`] turns that into samples, for a speaker or a file:
//!
//! ```
//! use throng_audio::math::{Point3, Vector3};
//! use throng_audio::{Effect, Listener, MixSettings, Playback, Sound, Source, Stage};
//!
//! let (mut stage, mut mixer) = Stage::new(MixSettings::default())?;
//! stage.set_listener(&Listener::new(Point3::origin(), -Vector3::z()))?;
//! let bell = Sound::generate(Effect::Bell, 1);
//! stage.play(&bell, &Source::at(Point3::new(100.0, 0.0, 0.0)), &Playback::default())?;
//!
//! // In a game, `Speaker::open(mixer)` plays it instead.
//! let mut samples = vec![0.0; 2 * 48_000];
//! mixer.render(&mut samples);
//! let first = samples.iter().position(|sample| sample.abs() > 1e-4).ok_or("silence")?;
//! assert_eq!(first % 2, 1, "it is on the right");
//! assert_eq!(first / 2 / 480, 29, "and takes 0.29 s to arrive");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Something to play | [`Sound`], [`Effect`] |
//! | Playing it | [`Stage`], [`Playback`], [`Voice`] |
//! | Where things are | [`Source`], [`Listener`], [`Room`] |
//! | Samples | [`Mixer`], [`MixSettings`], [`Layout`], [`Report`] |
//! | Hearing them | `Speaker` (the `device` feature), [`Recording`] |

#![cfg_attr(not(feature = "device"), forbid(unsafe_code))]

mod board;
mod error;
mod layout;
mod mix;
mod placement;
mod room;
mod settings;
mod sound;
#[cfg(feature = "device")]
mod speaker;
mod stage;
mod synth;
mod wav;

pub use board::Report;
pub use error::AudioError;
pub use layout::Layout;
pub use mix::Mixer;
pub use placement::{Listener, Source};
pub use room::Room;
pub use settings::{MixSettings, Playback};
pub use sound::Sound;
#[cfg(feature = "device")]
pub use speaker::Speaker;
pub use stage::{Stage, Voice};
pub use synth::Effect;
pub use wav::Recording;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_math as math;
