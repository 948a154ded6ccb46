//! Where an agent was sent, which outlives the polygons that were there.

use throng_math::Point3;
use throng_nav::{Location, NavMesh};
use throng_store::StateHasher;

use crate::CrowdError;
use crate::crowd::locate;
use crate::ground::between;

/// Walkable ground goes on past the navmesh's edge: in the corner of a room by the agent's radius along both axes, and
/// what cells add to that. This many of both cover it.
const EROSION: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    pub(crate) point: Point3<f32>,
    /// The ground nearest to it.
    pub(crate) place: Location,
    /// Whether to stand at `place` is to have arrived.
    pub(crate) is_walkable: bool,
}

impl Goal {
    pub(crate) fn at(place: Location) -> Self {
        Self { point: place.position(), place, is_walkable: true }
    }

    pub(crate) fn near(navmesh: &NavMesh, point: Point3<f32>) -> Result<Self, CrowdError> {
        Ok(Self::beside(navmesh, point, locate(navmesh, point)?))
    }

    fn beside(navmesh: &NavMesh, point: Point3<f32>, place: Location) -> Self {
        let (radius, cell_size) = (navmesh.settings().agent_radius, navmesh.settings().effective_cell_size());
        let is_walkable = between(point, place.position()).norm() <= EROSION * (radius.max(cell_size) + cell_size);
        Self { point, place, is_walkable }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.write(&self.point);
        hasher.write(&self.place);
        hasher.write(&u32::from(self.is_walkable));
    }
}
