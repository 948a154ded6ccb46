//! What a bake makes and a file stores. Each tile stands alone: it knows which of its edges are open, and not who is
//! behind them, so one can be baked again or carved without touching the others.

use throng_math::Aabb;

use crate::BakeSettings;
use crate::ground::Ground;
use crate::plan::{self, Lattice, Point};

/// The most cells between the world's origin and any geometry. An `f32` still has eight steps to a cell there.
pub(crate) const MAX_CELLS_FROM_ORIGIN: f32 = (1 << 20) as f32;
/// The most corners of a base polygon. More would mean fewer polygons to search, and more edges for each step to test.
pub(crate) const MAX_CORNERS: usize = 12;

/// Where cells and tiles lie in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub origin: Point,
    pub cell_size: f32,
    pub tile_cells: i32,
    cells_per_metre: f64,
}

impl Grid {
    pub(crate) fn new(origin: Point, settings: &BakeSettings) -> Self {
        let cell_size = settings.effective_cell_size();
        Self {
            origin,
            cell_size,
            tile_cells: settings.tile_cells as i32,
            cells_per_metre: f64::from(cell_size).recip(),
        }
    }

    /// Where a corner of a cell is. Every tile gets the same bits for the same corner.
    pub(crate) fn to_world(self, corner: Lattice) -> Point {
        let along = |axis: usize| f64::from(self.origin[axis]) + f64::from(corner[axis]) * f64::from(self.cell_size);
        Point::new(along(0) as f32, along(1) as f32)
    }

    /// A position in cells, counted from a corner near it so that no precision is lost.
    #[inline]
    pub(crate) fn to_cells(self, point: Point, from: Lattice) -> Point {
        let along = |axis: usize| (f64::from(point[axis]) - f64::from(self.origin[axis])) * self.cells_per_metre;
        Point::new((along(0) - f64::from(from[0])) as f32, (along(1) - f64::from(from[1])) as f32)
    }

    /// The tile that a point is in.
    pub(crate) fn tile_at(self, point: Point) -> TileKey {
        let cells = self.to_cells(point, [0, 0]);
        let [column, row] = [cells.x, cells.y].map(|along| plan::floor(along).div_euclid(self.tile_cells));
        TileKey { row, column }
    }

    /// A tile's corner with the least coordinates.
    pub(crate) fn tile_corner(self, tile: TileKey) -> Lattice {
        [tile.column * self.tile_cells, tile.row * self.tile_cells]
    }
}

/// Which tile. Tiles are kept in this order: by Z, then by X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileKey {
    pub row: i32,
    pub column: i32,
}

/// A rectangle of tiles, as its first and its last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileBlock([TileKey; 2]);

impl TileBlock {
    /// The tiles that a box is over or under.
    pub(crate) fn under(bounds: &Aabb, grid: Grid) -> Self {
        Self([bounds.min, bounds.max].map(|corner| grid.tile_at(plan::flatten(corner))))
    }

    pub(crate) fn contains(&self, key: &TileKey) -> bool {
        let [first, last] = self.0;
        (first.row..=last.row).contains(&key.row) && (first.column..=last.column).contains(&key.column)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub key: TileKey,
    pub polygons: Vec<BasePolygon>,
}

/// A convex polygon as it was baked.
#[derive(Clone, Debug)]
pub(crate) struct BasePolygon {
    /// Polygons of one layer never overlap in plan, and meet corner to corner.
    pub layer: u32,
    /// Counter-clockwise seen from above.
    pub corners: Vec<BaseCorner>,
    pub ground: Ground,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BaseCorner {
    /// Cells from the tile's corner.
    pub at: Lattice,
    /// What lies behind the edge that starts here.
    pub border: Border,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Wall,
    /// Another polygon of the same layer.
    Inner,
    /// Other layers or another tile. A seam runs along a grid line.
    Seam,
}
