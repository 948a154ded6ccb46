//! Draws levels and instanced, skinned crowds with wgpu. It draws what it is handed, and knows nothing of the world.
//!
//! Load a level and some kinds of character once. For each picture, make a [`View`], ask its [`Views`] who is
//! [`Seen`], pose those, and hand them over as [`Batch`]es. Draw calls don't grow with the crowd.
//!
//! ```
//! use throng_render::math::Point3;
//! use throng_render::model::{Level, Material, Mesh};
//! use throng_render::{Camera, Frame, Gpu, RenderSettings, Renderer, View};
//!
//! let corners = vec![Point3::new(-9.0, 0.0, 9.0), Point3::new(9.0, 0.0, 9.0), Point3::new(0.0, 0.0, -9.0)];
//! let grass = Material::plain([0.1, 0.5, 0.1, 1.0]);
//! let meadow = Level::new(vec![Mesh::new(corners, vec![[0, 1, 2]])], vec![grass], Vec::new());
//! let view = View::new(&Camera::looking_at(Point3::new(0.0, 3.0, 6.0), Point3::origin()), [64, 48])?;
//!
//! // On a machine with no adapter, the error says what to install.
//! if let Ok(gpu) = Gpu::headless() {
//!     let mut renderer = Renderer::new(&gpu, RenderSettings::default())?;
//!     renderer.set_level(&meadow)?;
//!     let (picture, drawn) = renderer.capture(&Frame::new(view))?;
//!     assert_eq!(drawn.level_triangles, 1);
//!     assert!(picture.pixel(32, 24).is_some_and(|[red, green, blue]| green > red.max(blue)));
//! }
//! # Ok::<(), throng_render::RenderError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | A device, and what is loaded on it | [`Gpu`], [`Renderer`], [`RenderSettings`], [`Quality`] |
//! | Where a picture is taken from | [`Frame`], [`Camera`], [`Projection`], [`Stereo`], [`View`] |
//! | Light | [`Environment`], [`Mist`], [`ToneMap`], [`Lamp`] |
//! | Characters | [`Batch`], [`Instance`], [`Impostor`], [`Skinning`], [`ContactShadow`] |
//! | Culling | [`ViewPlanner`], [`Views`], [`Seen`], [`Renderer::set_level`], [`Frame::hidden_chunks`] |
//! | Flat pictures | [`Sprite`], [`SpriteBatch`], [`Facing`], [`Transparency`], [`Flipbook`], [`halo`] |
//! | Debug lines, shapes and labels | [`Sketch`], [`Pen`] |
//! | What comes back | [`Picture`], [`Drawn`], [`RenderError`] |
//!
//! The feature `wgpu-30` adds `Gpu::from_device`, `Gpu::for_surface` and `Renderer::draw`, for drawing with your own
//! device, into your own texture or window.

#![forbid(unsafe_code)]

mod arena;
mod attachments;
mod buffer;
mod camera;
mod crowd;
mod environment;
mod error;
mod font;
mod frame;
mod gpu;
#[cfg(feature = "wgpu-30")]
mod interop;
mod lamps;
mod level;
mod lighting;
mod painter;
mod pass;
mod passes;
mod picture;
mod pipelines;
mod renderer;
mod scene;
mod settings;
mod sketch;
mod sprite;
mod surface;
mod texture;
mod view;
mod views;

pub use camera::{Camera, Projection, Stereo, StereoLayout};
pub use crowd::{Batch, ContactShadow, Impostor, Instance, Skinning};
pub use environment::{Environment, Mist, ToneMap};
pub use error::RenderError;
pub use frame::{Drawn, Frame, LevelChunk};
pub use gpu::Gpu;
pub use lamps::{Cone, Lamp};
pub use picture::Picture;
pub use renderer::{CharacterId, Renderer};
pub use settings::{Quality, RenderSettings};
pub use sketch::{Pen, Sketch};
pub use sprite::{Facing, Flipbook, SheetId, Sprite, SpriteBatch, Transparency, halo};
pub use view::View;
pub use views::{Purpose, Seen, ViewPlanner, Views};

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_math as math;
pub use throng_model as model;
