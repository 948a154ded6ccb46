//! Paths that are really the shortest.
//!
//! ```
//! use throng_math::Point3;
//! use throng_nav::any_angle::AnyAngleSearch;
//! use throng_nav::{BakeSettings, NavMesh, Path};
//!
//! // A floor in the shape of an L.
//! let corners = [(0, 0), (4, 0), (4, 4), (0, 8), (8, 8), (8, 4)].map(|(x, z)| Point3::new(x as f32, 0.0, z as f32));
//! let navmesh = NavMesh::from_polygons(&corners, &[[0, 1, 2, 3], [2, 5, 4, 3]], &BakeSettings::default())?;
//!
//! let (mut search, mut path) = (AnyAngleSearch::new(&navmesh), Path::new());
//! search.find(Point3::new(4.0, 0.0, 1.0), Point3::new(8.0, 0.0, 7.0), &mut path)?;
//! assert_eq!(path.length(), 3.0 + 5.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
pub(crate) mod cone;
pub(crate) mod front;
pub(crate) mod leaps;
mod search;

pub use search::AnyAngleSearch;

use self::atlas::Atlas;
use self::front::{Front, Quest};
use self::leaps::{Leaps, Travel};
use crate::{Location, NavMesh, plan};

/// Spreads a wave over all the ground from which a goal can be reached. `quest` is given the links, turned round.
pub(crate) fn spread_from_goal<Q: Quest>(
    navmesh: &NavMesh,
    goal: Location,
    quest: impl FnOnce(Leaps) -> Q,
) -> (Q, Front) {
    let (atlas, leaps) = (Atlas::new(navmesh), Leaps::new(navmesh, Travel::Backward));
    let mut front = Front::new(&atlas, leaps.all.len(), navmesh.tolerance);
    let mut quest = quest(leaps);
    front.spread(&atlas, cone::spot(plan::flatten(goal.position)), goal.polygon.index, &mut quest);
    (quest, front)
}
