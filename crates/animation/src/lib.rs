//! Skeletal animation for crowds: clips sampled, blended and cascaded with SIMD.
//!
//! A [`Clip`] is compressed from [`Track`]s to within a stated distance at the skin, and sampled at any time with no
//! state kept. Results go into the caller's buffers, nothing is allocated once those are warm, and every CPU gives the
//! same bits. Lengths are in the model's own units, and times in seconds.
//!
//! ```
//! use throng_animation::math::{Affine, Transform, UnitQuaternion, Vector3};
//! use throng_animation::{Clip, Joint, Playback, PoseScratch, Skeleton, Tolerance, Track};
//!
//! let arm = Skeleton::new(vec![
//!     Joint { name: "shoulder".into(), parent: None, rest: Transform::IDENTITY },
//!     Joint { name: "hand".into(), parent: Some(0), rest: Transform::from_translation(Vector3::x()) },
//! ])?;
//! let raised = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), 90_f32.to_radians());
//! let lift = Track::rotation(0, [(0.0, UnitQuaternion::identity()), (3.0, raised)]);
//! let clip = Clip::new("lift", &arm, &[lift], Tolerance::default())?;
//!
//! // Two characters, each at its own time.
//! let crowd = [Playback::new(&clip, 1.0), Playback::new(&clip, 3.0)];
//! let mut matrices = vec![Affine::IDENTITY; crowd.len() * arm.len()];
//! arm.pose(&crowd, &mut PoseScratch::new(), &mut matrices);
//!
//! assert!((matrices[1].translation().y - 0.5).abs() < 0.001);
//! assert!((matrices[3].translation().y - 1.0).abs() < 0.001);
//! # Ok::<(), throng_animation::AnimationError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Building | [`Skeleton`], [`Clip`], [`Track`], [`Tolerance`], [`Skin`], [`Clip::bind`] |
//! | A crowd | [`Playback`], [`Skeleton::pose`], [`Skin::pose`], [`Locomotion`], [`Gait`] |
//! | One character, in layers | [`Pose`], [`Layer`], [`JointMask`], [`Player`] |
//! | What goes with a clip | [`Event`], [`Curve`] |
//! | States, blend spaces and transitions | [`graph`], [`Inertializer`] |
//! | Travel and loops | [`motion`] |
//! | Holding and riding | [`Socket`], [`Attachment`] |
//! | Two legs | [`humanoid`], [`planting`], [`retarget`], [`detail`] |
//! | Reaching and looking | [`ik`] |
//! | Vertices | [`skinning`], [`SkinBounds`] |

#![forbid(unsafe_code)]

mod attachment;
mod batch;
mod bind;
mod blend;
mod cascade;
mod channels;
mod clip;
mod compress;
mod curve;
mod decompress;
pub mod detail;
mod error;
mod event;
pub mod graph;
pub mod humanoid;
pub mod ik;
mod inertia;
mod keys;
mod lanes;
mod locomotion;
mod markers;
mod mask;
pub mod motion;
mod noise;
mod offset;
mod packed;
pub mod planting;
mod player;
mod pose;
mod prefetch;
pub mod retarget;
mod rhythm;
mod skeleton;
mod skin;
pub mod skinning;
mod tolerance;
mod track;
mod unpacked;
mod words;

pub use attachment::{Attachment, Release, Socket};
pub use batch::{Playback, PoseScratch, pose_at_level};
pub use bind::{BoundClip, UnmatchedTrack};
pub use blend::Layer;
pub use clip::Clip;
pub use curve::Curve;
pub use error::{AnimationError, KeyError};
pub use event::Event;
pub use inertia::Inertializer;
pub use locomotion::{Crossing, Gait, LinkClip, Locomotion, LocomotionClips};
pub use mask::JointMask;
pub use player::{Player, Repeat};
pub use pose::Pose;
pub use skeleton::{Joint, Skeleton};
pub use skin::Skin;
pub use skinning::bounds::SkinBounds;
pub use tolerance::Tolerance;
pub use track::{Interpolation, Property, Track};
#[doc(hidden)]
pub use words::words;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_math as math;
