//! The tick that composes Throng's subsystems, with no graphics: state and commands in, state and events out.
//!
//! Everything from outside is a [`Command`] stamped with its tick. The same content, settings and commands give the
//! same [state hash](World::state_hash) on any number of threads, so a list of commands is a replay.
//!
//! ```
//! use throng_world::jobs::Jobs;
//! use throng_world::math::Point3;
//! use throng_world::nav::{BakeSettings, NavMesh};
//! use throng_world::{Action, Command, Content, World, WorldSettings};
//!
//! let jobs = Jobs::new(2)?;
//! let floor = [[(-40.0, -40.0), (0.0, 40.0), (40.0, -40.0)].map(|(x, z)| Point3::new(x, 0.0, z))];
//! let navmesh = NavMesh::bake(&floor, &BakeSettings::default(), &jobs)?;
//! let mut world = World::new(Content::new(navmesh), WorldSettings::default())?;
//!
//! world.tick(&[Command::new(0, Action::populate(100))], &jobs);
//! let snapshot = world.snapshot();
//! world.tick(&[], &jobs);
//! let hash = world.state_hash();
//!
//! world.restore(&snapshot);
//! world.tick(&[], &Jobs::serial());
//! assert_eq!(world.state_hash(), hash);
//! assert_eq!(world.crowd().positions().len(), 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Making a world | [`World`], [`Content`], [`WorldSettings`] |
//! | Changing it | [`Command`], [`Action`], [`Person`], [`Task`], [`RootDriver`] |
//! | Watching it | [`Event`], [`Stage`], [`World::crowd`], [`World::navmesh`], [`World::gaits`] |
//! | Agents that sense and think | [`mind`] |
//! | Props, ragdolls and players | `physical`, with the feature `physics` |
//! | A whole game from a scene file, with saves and replays | `game` and `scene`, with the feature `game` |
//! | Going back | [`Snapshot`] |

#![forbid(unsafe_code)]

mod animate;
mod apply;
mod assignment;
mod command;
mod content;
mod error;
mod event;
#[cfg(feature = "game")]
pub mod game;
mod ground;
pub mod mind;
#[cfg(feature = "physics")]
pub mod physical;
mod rebake;
mod root_driver;
#[cfg(feature = "game")]
pub mod scene;
mod settings;
mod state;
mod tick;
mod world;

pub use command::{Action, Command, Person, Task};
pub use content::Content;
pub use error::WorldError;
pub use event::Event;
pub use root_driver::RootDriver;
pub use settings::WorldSettings;
pub use tick::Stage;
pub use world::{Snapshot, World};

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_ai as ai;
pub use throng_animation as animation;
pub use throng_behavior as behavior;
pub use throng_crowd as crowd;
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_nav as nav;
pub use throng_store as store;
#[cfg(feature = "game")]
pub use {throng_bake as bake, throng_import as import, throng_visibility as visibility};
#[cfg(feature = "physics")]
pub use {throng_model as model, throng_physics as physics};
