use throng_model::Level;
use throng_nav::{Location, NavMesh};

/// The types of ground that nobody starts on or is posted to.
const GROUNDS: [&str; 3] = ["water", "slime", "lava"];

/// The numbers of a level's areas that are liquid.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct Liquids([Option<u8>; GROUNDS.len()]);

impl Liquids {
    pub(super) fn of(level: &Level) -> Self {
        Self(GROUNDS.map(|ground| throng_bake::area_number(level, ground)))
    }

    pub(in crate::game) fn cover(self, navmesh: &NavMesh, place: Location) -> bool {
        navmesh.area_of(place.polygon()).is_some_and(|area| self.0.contains(&Some(area)))
    }
}
