//! The ground's height at many places at once.
//!
//! The samples of uneven ground are seldom in the cache. So they are first found, and then read in a loop that does
//! nothing else, which waits for many at a time.

use crate::ground::Ground;
use crate::mesh::{Location, NavMesh};
use crate::plan;

const AT_ONCE: usize = 32;

impl NavMesh {
    /// Gives each location that isn't stale the height of its ground.
    #[doc(hidden)]
    pub fn put_on_the_ground(&self, locations: &mut [Location]) {
        for locations in locations.chunks_mut(AT_ONCE) {
            let (mut cells, mut samples) = ([None; AT_ONCE], [[[0; 2]; 2]; AT_ONCE]);
            for (Location { polygon, position }, cell) in locations.iter_mut().zip(&mut cells) {
                match self.resolve(*polygon).map(|polygon| &polygon.ground) {
                    Some(Ground::Patch(patch)) => *cell = Some(patch.cell_at(plan::flatten(*position))),
                    Some(ground) => position.y = ground.height_at(plan::flatten(*position)),
                    None => {}
                }
            }
            for (cell, samples) in cells.iter().zip(&mut samples) {
                cell.inspect(|cell| *samples = cell.samples());
            }
            for ((location, cell), &samples) in locations.iter_mut().zip(&cells).zip(&samples) {
                cell.inspect(|cell| location.position.y = cell.height(samples));
            }
        }
    }
}
