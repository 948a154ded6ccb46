use throng_jobs::Jobs;
use throng_math::Point3;

use crate::brush::{is_in_range, widen};
use crate::geometry::{Bounds, Plane, Vec3, winding};
use crate::partition::{Face, Partition, Role, Space, Tiling};
use crate::tree::NOWHERE;
use crate::{Brush, Portal, Visibility, VisibilityError};

/// Cells and portals that are placed by hand.
///
/// Rooms should meet where a portal joins them, as in the middle of a wall. Sight passes between rooms only through
/// portals. Space that is in no room, or in several, sees everything and is seen from everywhere.
///
/// ```
/// use throng_math::{Aabb, Point3};
/// use throng_visibility::{Brush, Rooms};
///
/// let mut rooms = Rooms::new();
/// let [hall, study] = [0.0, 5.0].map(|x| {
///     rooms.add_room(Brush::cuboid(&Aabb::new(Point3::new(x, 0.0, 0.0), Point3::new(x + 5.0, 3.0, 4.0))))
/// });
/// let doorway = [[0.0, 1.0], [0.0, 2.0], [2.0, 2.0], [2.0, 1.0]].map(|[y, z]| Point3::new(5.0, y, z));
/// rooms.add_portal([hall, study], &doorway, Some(0));
///
/// assert_eq!(rooms.build()?.cell_at(Point3::new(7.0, 1.0, 1.0)), Some(study));
/// # Ok::<(), throng_visibility::VisibilityError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rooms {
    volumes: Vec<Brush>,
    doorways: Vec<Doorway>,
}

#[derive(Clone, Debug)]
struct Doorway {
    rooms: [u32; 2],
    corners: Vec<Vec3>,
    door: Option<u32>,
}

impl Rooms {
    /// No rooms yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a convex room, and returns the number of its cell. A room of another shape is several, with portals
    /// between.
    pub fn add_room(&mut self, volume: Brush) -> u32 {
        self.volumes.push(volume);
        self.volumes.len() as u32 - 1
    }

    /// Joins two rooms by the convex hull of a flat polygon, wound either way, which a door may cover.
    pub fn add_portal(&mut self, rooms: [u32; 2], corners: &[Point3<f32>], door: Option<u32>) -> &mut Self {
        self.doorways.push(Doorway { rooms, corners: widen(corners), door });
        self
    }

    /// Checks the rooms and portals, and makes them ready for use.
    pub fn build(&self) -> Result<Visibility, VisibilityError> {
        for (index, volume) in self.volumes.iter().enumerate() {
            if !volume.is_in_range() {
                return Err(VisibilityError::TooFar { part: "room", index });
            }
            if !volume.has_volume() {
                return Err(VisibilityError::EmptyRoom(index as u32));
            }
        }
        let portals = (0..self.doorways.len()).map(|index| self.portal(index)).collect::<Result<_, _>>()?;

        let sides = self.volumes.iter().flat_map(|volume| &volume.sides);
        let faces = sides.map(|(plane, corners)| Face::in_plane(*plane, corners.clone(), Role::Side)).collect();
        let space = Space::around(self.volumes.iter().flat_map(Brush::corners));
        let partition = Partition::new(faces, space, Tiling::Whole, &Jobs::serial());
        let owners = self.owners(&partition);
        let tree = partition.tree.renumbered(|leaf| owners[leaf as usize].unwrap_or(NOWHERE));
        Ok(Visibility::new(tree, self.volumes.len(), portals, space.tolerance))
    }

    /// For each leaf that is in any room: that room, or [`NOWHERE`] if there are several.
    fn owners(&self, partition: &Partition) -> Vec<Option<u32>> {
        let corners = partition.leaf_corners(&Jobs::serial());
        let mut owners = vec![None; partition.leaf_count];
        for (room, volume) in (0..).zip(&self.volumes) {
            partition.tree.for_each_in_box(&Bounds::around(volume.corners()), |leaf| {
                let Some(corners) = corners.get(leaf as usize).filter(|corners| !corners.is_empty()) else { return };
                if volume.contains(&[winding::center(corners)], 0.0) {
                    let owner = &mut owners[leaf as usize];
                    *owner = Some(if owner.is_none() { room } else { NOWHERE });
                }
            });
        }
        owners
    }

    fn portal(&self, index: usize) -> Result<Portal, VisibilityError> {
        let Doorway { rooms, corners, door } = &self.doorways[index];
        if !is_in_range(corners) {
            return Err(VisibilityError::TooFar { part: "portal", index });
        }
        let middle = |room: u32| {
            let corners: Vec<Vec3> = self.volumes.get(room as usize)?.corners().copied().collect();
            Some(winding::center(&corners))
        };
        let (Some(plane), [Some(first), Some(second)], true) =
            (Plane::of(corners), rooms.map(middle), rooms[0] != rooms[1])
        else {
            return Err(VisibilityError::BadPortal(index));
        };
        let plane = if plane.distance(first) < plane.distance(second) { plane.flipped() } else { plane };
        let outline = winding::hull(corners.iter().map(|&corner| plane.project(corner)), &plane, 0.0);
        Ok(Portal::new(plane, &outline, *rooms, *door))
    }
}
