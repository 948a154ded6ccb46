//! Many agents on a navigation mesh, each walking to its own goal and round the others.
//!
//! ```
//! use throng_crowd::jobs::Jobs;
//! use throng_crowd::math::Point3;
//! use throng_crowd::nav::{BakeSettings, NavMesh};
//! use throng_crowd::{AgentSettings, Crowd, CrowdScratch, CrowdSettings, Status};
//!
//! let corners = [(0.0, 0.0), (0.0, 8.0), (8.0, 8.0), (8.0, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
//! let floor = [[corners[0], corners[1], corners[2]], [corners[0], corners[2], corners[3]]];
//! let jobs = Jobs::serial();
//! let navmesh = NavMesh::bake(&floor, &BakeSettings::default(), &jobs)?;
//!
//! let mut crowd = Crowd::new(CrowdSettings::default())?;
//! let knight = crowd.add(&navmesh, Point3::new(1.0, 0.0, 1.0), AgentSettings::default())?;
//! crowd.set_goal(&navmesh, knight, Point3::new(6.0, 0.0, 7.0))?;
//!
//! let mut scratch = CrowdScratch::new(); // keep it and reuse it
//! for _ in 0..600 {
//!     crowd.step(&navmesh, 1.0 / 60.0, &jobs, &mut scratch)?;
//! }
//! assert_eq!(crowd.statuses(), [Status::Arrived]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Adding, ordering and reading agents | [`Crowd`], [`AgentId`], [`AgentSettings`], [`Status`], [`Event`] |
//! | Moving an agent yourself, in part or wholly | [`Steering`], [`Crowd::drive`] |
//! | Animating jumps, drops, vaults and ladders | [`LinkMove`] |
//! | Advancing time | [`Crowd::step`], [`Surroundings`], [`CrowdScratch`], [`Stage`], [`CrowdSettings`] |
//! | Finding room for a crowd to start in | [`scatter`] |

#![forbid(unsafe_code)]

mod agents;
mod aim;
mod blend;
mod corridor;
mod crowd;
mod drive;
mod error;
mod facing;
mod gathering;
mod goal;
mod ground;
mod handles;
mod headway;
mod honeycomb;
mod jams;
mod link_move;
mod links;
mod marked;
mod mend;
mod orders;
mod planner;
mod queue;
mod request;
mod roll;
mod scatter;
mod settings;
mod status;
mod step;
mod surroundings;
mod walker;

pub use blend::Steering;
pub use crowd::Crowd;
pub use error::CrowdError;
pub use handles::AgentId;
pub use link_move::LinkMove;
pub use scatter::scatter;
pub use settings::{AgentSettings, CrowdSettings};
pub use status::{Event, Status};
pub use step::{CrowdScratch, Stage};
pub use surroundings::Surroundings;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_nav as nav;
pub use throng_steering as steering;
pub use throng_store as store;
