//! Links that nobody has to place: jumps, drops, vaults and ladders, found from what an agent can do.
//!
//! ```
//! use throng_jobs::Jobs;
//! use throng_math::Point3;
//! use throng_nav::links::{Abilities, LinkFinder};
//! use throng_nav::{BakeSettings, LinkKind, NavMesh};
//!
//! let floor = |west: f32| {
//!     let [a, b, c, d] = [(0.0, 0.0), (0.0, 4.0), (4.0, 4.0), (4.0, 0.0)].map(|(x, z)| Point3::new(west + x, 0.0, z));
//!     [[a, b, c], [a, c, d]]
//! };
//! let (triangles, jobs) = ([floor(0.0), floor(5.5)].concat(), Jobs::serial());
//! let mut navmesh = NavMesh::bake(&triangles, &BakeSettings::default(), &jobs)?;
//!
//! let found = LinkFinder::new(&navmesh, &triangles).find(&Abilities::default(), &jobs)?;
//! assert_eq!(found.links[0].kind, LinkKind::Jump);
//! navmesh.add_links(&found.links)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For an agent that moves by other rules, see [`Expansion`].

mod abilities;
mod body;
mod expansion;
mod finder;
mod ladders;
mod moves;
mod probes;
mod profile;
mod thinning;

pub use abilities::Abilities;
pub use expansion::{Expansion, Place, Step};
pub use finder::{Found, LinkFinder};
pub use ladders::Ladder;

/// Changes whenever the same level and abilities would give other links, so that a cache knows to find them again.
#[doc(hidden)]
pub const FINDER_REVISION: u32 = 2;
