//! Where an agent was sent, which outlives the polygons that were there.

use throng_math::Point3;
use throng_nav::{Location, NavMesh};
use throng_store::StateHasher;

use crate::CrowdError;
use crate::crowd::locate;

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
        match navmesh.destination(point) {
            Some(place) => Ok(Self { point, place, is_walkable: true }),
            None => Ok(Self { point, place: locate(navmesh, point)?, is_walkable: false }),
        }
    }

    /// The same goal on a navmesh that has changed.
    pub(crate) fn renewed(self, navmesh: &NavMesh) -> Self {
        let is_exact = self.place.position().xz() == self.point.xz();
        if is_exact && navmesh.contains(self.place.polygon()) {
            return self;
        }
        let destination = navmesh.destination(self.point);
        let place = destination.or_else(|| navmesh.nearest_within(self.point, f32::INFINITY));
        Self { place: place.unwrap_or(self.place), is_walkable: destination.is_some(), ..self }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&self.point);
        hasher.write(&self.place);
        hasher.write(&u32::from(self.is_walkable));
    }
}
