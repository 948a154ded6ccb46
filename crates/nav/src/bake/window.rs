use std::ops::Range;

use super::binning::Bin;
use crate::plan::{Lattice, Point};
use crate::tile::Grid;

/// The steps to a cell's four neighbours. Each is a left turn from the one before, seen from above.
pub(super) const STEPS: [Lattice; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
pub(super) const SOUTH: usize = 0;
pub(super) const EAST: usize = 1;
pub(super) const NORTH: usize = 2;
pub(super) const WEST: usize = 3;

pub(super) fn opposite(direction: usize) -> usize {
    (direction + 2) % 4
}

/// The cells that one tile's bake looks at: the tile and a margin, cropped to where there are floors.
///
/// The outermost ring is never stood on, so a cell that is has all eight neighbours.
pub(super) struct Window {
    pub grid: Grid,
    /// The grid's coordinates of the first cell.
    pub corner: Lattice,
    pub width: i32,
    pub depth: i32,
    /// The columns and the rows that belong to the tile itself.
    pub core: [Range<i32>; 2],
    tile_corner: Lattice,
}

impl Window {
    pub(super) fn new(bin: &Bin, grid: Grid, margin: i32) -> Self {
        let tile_corner = grid.tile_corner(bin.key);
        let [first, last] = bin.floor_cells;
        let corner = [0, 1].map(|axis| (first[axis] - 1).max(tile_corner[axis] - margin));
        let end = [0, 1].map(|axis| (last[axis] + 2).min(tile_corner[axis] + grid.tile_cells + margin));
        let size = [0, 1].map(|axis| end[axis] - corner[axis]);
        let core = [0, 1].map(|axis| {
            let start = tile_corner[axis] - corner[axis];
            start.max(1)..(start + grid.tile_cells).min(size[axis] - 1)
        });
        Self { grid, corner, width: size[0], depth: size[1], core, tile_corner }
    }

    pub(super) fn cell_count(&self) -> usize {
        (self.width * self.depth) as usize
    }

    #[inline]
    pub(super) fn index(&self, [x, z]: Lattice) -> usize {
        (z * self.width + x) as usize
    }

    /// The index of a cell's neighbour.
    #[inline]
    pub(super) fn beside(&self, cell: usize, direction: usize) -> usize {
        let [x, z] = STEPS[direction];
        cell.wrapping_add_signed((z * self.width + x) as isize)
    }

    pub(super) fn to_tile(&self, at: Lattice) -> Lattice {
        [0, 1].map(|axis| at[axis] + self.corner[axis] - self.tile_corner[axis])
    }

    /// Where the centre of a cell is in the world.
    pub(super) fn centre(&self, [x, z]: Lattice) -> Point {
        self.grid.to_world([x + self.corner[0], z + self.corner[1]]).map(|along| along + self.grid.cell_size / 2.0)
    }
}
