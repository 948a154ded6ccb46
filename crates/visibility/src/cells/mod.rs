//! From a [`Scene`] to cells and portals.

mod clusters;
mod solids;

use throng_jobs::Jobs;

use crate::geometry::Vec3;
use crate::partition::{Face, Partition, Role, Space, Tiling};
use crate::{Scene, Visibility, VisibilityError};
use solids::Interior;

/// In square metres. The sides of brushes with less area than this, such as a step's, don't divide a cell.
const SMALL_SIDES: f64 = 4.0;
/// A tile may hold this share of all the brushes' sides, or of all the soup. These bound the number of cells.
const SIDES_PER_TILE: f64 = 1.0 / 4000.0;
const SOUP_PER_TILE: f64 = 1.0 / 500.0;
/// In square metres: the least that a tile of soup may hold, which is about a small room.
const SMALL_SOUP: f64 = 30.0;
/// Only this many of the largest triangles occlude.
const MOST_TRIANGLES: usize = 200_000;
/// A door's front and back. Its edges would cover nothing.
const PLANES_PER_DOOR: usize = 2;

impl Visibility {
    /// Finds the cells and portals of a scene. The result can be used at once, and is the same at any thread count.
    ///
    /// Nothing finer than the tolerance is resolved: a tenth of a millimetre, or more beyond 250 m from the origin. A
    /// gap of ten times that passes sight.
    pub fn build(scene: &Scene, jobs: &Jobs) -> Result<Self, VisibilityError> {
        scene.check()?;
        let brushes: Vec<_> = scene.brushes.iter().filter(|brush| brush.has_volume()).collect();
        let triangles = scene.triangles.iter().chain(scene.doors.values().flatten());
        let space = Space::around(brushes.iter().flat_map(|brush| brush.corners()).chain(triangles.flatten()));
        let interior = (!brushes.is_empty()).then(|| Interior::new(&brushes, &scene.insides, space, jobs));

        let mut faces = interior.as_ref().map_or_else(Vec::new, |interior| interior.surface(&brushes, jobs));
        let side_area = Face::total_area(&faces);
        faces.extend(scene.triangles.iter().filter_map(|corners| Face::new(corners, Role::Wall)));
        Face::keep_largest_walls(&mut faces, MOST_TRIANGLES);
        let area = Face::total_area(&faces);
        let tiling = if side_area > 0.5 * area {
            Tiling::AlongFaces(SMALL_SIDES.max(area * SIDES_PER_TILE))
        } else {
            Tiling::AtBottlenecks(SMALL_SOUP.max(area * SOUP_PER_TILE))
        };
        faces.extend(scene.hints.iter().filter_map(|corners| Face::new(corners, Role::Hint)));
        faces.extend(scene.doors.iter().flat_map(|(&number, triangles)| door_faces(number, triangles)));

        let partition = Partition::new(faces, space, tiling, jobs);
        let is_open = match &interior {
            Some(interior) => jobs.map(&partition.leaf_corners(jobs), |corners| interior.reaches_into(corners)),
            None => vec![true; partition.leaf_count],
        };
        let mut visibility = clusters::join(&partition, &is_open, jobs);
        if let Some(interior) = interior {
            visibility.enclosure = interior.enclosure;
        }
        Ok(visibility)
    }
}

fn door_faces(number: u32, triangles: &[[Vec3; 3]]) -> Vec<Face> {
    let mut faces: Vec<_> = triangles.iter().filter_map(|corners| Face::new(corners, Role::Door(number))).collect();
    faces.sort_by_key(|face| face.plane_key);
    Face::largest_planes(&faces, PLANES_PER_DOOR).concat()
}
