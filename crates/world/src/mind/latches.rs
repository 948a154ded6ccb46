//! The doors that agents can open, and the way to the first that is in their way.

use throng_math::Point3;
use throng_nav::{EditError, Location, NavMesh, Path, PathSearch};

#[derive(Debug)]
pub(crate) struct Latches {
    doors: Vec<u32>,
    /// The level as it is with all of them open.
    pub(crate) navmesh: NavMesh,
}

impl Latches {
    pub(crate) fn new(navmesh: &NavMesh, doors: Vec<u32>) -> Result<Self, EditError> {
        let mut navmesh = navmesh.clone();
        doors.iter().try_for_each(|&door| navmesh.set_door_open(door, true))?;
        Ok(Self { doors, navmesh })
    }

    /// The first door that is shut `now` on the way between two points, and the place before it, if it can be opened.
    pub(super) fn first_between(&self, now: &NavMesh, from: Point3<f32>, to: Point3<f32>) -> Option<(u32, Location)> {
        let mut path = Path::new();
        PathSearch::new().find(&self.navmesh, from, to, &mut path).ok().filter(|()| !path.is_partial())?;
        let shut_door_in =
            |polygon| self.navmesh.door_of(polygon).filter(|&door| now.is_door_open(door) == Some(false));
        let (door, pair) = path.polygons().windows(2).find_map(|pair| Some((shut_door_in(pair[1])?, pair)))?;
        let threshold = self.navmesh.portal(pair[0], pair[1]).filter(|_| self.doors.contains(&door))?;
        Some((door, now.nearest(threshold.left.lerp(&threshold.right, 0.5))?))
    }
}
