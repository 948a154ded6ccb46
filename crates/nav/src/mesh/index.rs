//! Finds the polygons at a point or near it: by tile, and within a tile by a coarse grid of buckets.

use std::ops::Range;

use throng_math::{Aabb, Point3};

use crate::plan::{self, Lattice, Point};
use crate::tile::{BasePolygon, Grid, Tile, TileKey};

/// Buckets along each side of a tile.
const BUCKETS: i32 = 16;

#[derive(Clone)]
pub(crate) struct PolygonIndex {
    pub bounds: Aabb,
    grid: Grid,
    keys: Vec<TileKey>,
    tiles: Vec<TileEntry>,
    polygon_bounds: Vec<Aabb>,
    /// Where each bucket of each tile starts among the members, and where the last ends.
    bucket_starts: Vec<u32>,
    members: Vec<u32>,
}

#[derive(Clone)]
struct TileEntry {
    bounds: Aabb,
    polygons: Range<u32>,
}

impl PolygonIndex {
    pub(super) fn new(tiles: &[Tile], grid: Grid) -> Self {
        let mut index = Self {
            bounds: Aabb::EMPTY,
            grid,
            keys: tiles.iter().map(|tile| tile.key).collect(),
            tiles: Vec::with_capacity(tiles.len()),
            polygon_bounds: Vec::new(),
            bucket_starts: vec![0],
            members: Vec::new(),
        };
        let mut buckets = vec![Vec::new(); (BUCKETS * BUCKETS) as usize];
        for tile in tiles {
            let (first, mut bounds) = (index.polygon_bounds.len() as u32, Aabb::EMPTY);
            for (polygon, number) in tile.polygons.iter().zip(first..) {
                index.polygon_bounds.push(bounds_of(polygon, grid, tile.key));
                bounds = bounds.union(&index.polygon_bounds[number as usize]);
                for bucket in buckets_under(polygon, grid) {
                    buckets[bucket].push(number);
                }
            }
            for bucket in &mut buckets {
                index.members.append(bucket);
                index.bucket_starts.push(index.members.len() as u32);
            }
            index.bounds = index.bounds.union(&bounds);
            index.tiles.push(TileEntry { bounds, polygons: first..index.polygon_bounds.len() as u32 });
        }
        index
    }

    #[inline]
    pub(crate) fn bounds_of(&self, polygon: u32) -> &Aabb {
        &self.polygon_bounds[polygon as usize]
    }

    /// The polygons that may be over or under a point. One whose very edge the point is on may be missing.
    #[inline]
    pub(crate) fn at(&self, point: Point) -> &[u32] {
        let [x, z] = self.bucket_of(point);
        let Ok(tile) = self.keys.binary_search(&tile_of([x, z])) else { return &[] };
        let bucket =
            tile * (BUCKETS * BUCKETS) as usize + (z.rem_euclid(BUCKETS) * BUCKETS + x.rem_euclid(BUCKETS)) as usize;
        &self.members[self.bucket_starts[bucket] as usize..self.bucket_starts[bucket + 1] as usize]
    }

    /// The tiles that may come within some reach of a point, each as its bounds and its polygons.
    pub(crate) fn tiles_near(&self, point: Point3<f32>, reach: f32) -> impl Iterator<Item = (&Aabb, Range<u32>)> {
        let corner = |offset: f32| tile_of(self.bucket_of(plan::flatten(point).map(|along| along + offset)));
        let (first, last) = (corner(-reach - self.grid.cell_size), corner(reach + self.grid.cell_size));
        let rows = self.keys.partition_point(|key| *key < first)..self.keys.partition_point(|key| *key <= last);
        rows.filter(move |&tile| (first.column..=last.column).contains(&self.keys[tile].column))
            .map(|tile| (&self.tiles[tile].bounds, self.tiles[tile].polygons.clone()))
    }

    #[inline]
    fn bucket_of(&self, point: Point) -> Lattice {
        let buckets =
            (point - self.grid.origin) * (BUCKETS as f32 / (self.grid.cell_size * self.grid.tile_cells as f32));
        [plan::floor(buckets.x), plan::floor(buckets.y)]
    }
}

#[inline]
fn tile_of([x, z]: Lattice) -> TileKey {
    TileKey { row: z.div_euclid(BUCKETS), column: x.div_euclid(BUCKETS) }
}

fn bounds_of(polygon: &BasePolygon, grid: Grid, tile: TileKey) -> Aabb {
    let [x, z] = grid.tile_corner(tile);
    let outline = polygon.corners.iter().map(|corner| grid.to_world([x + corner.at[0], z + corner.at[1]]));
    let (low, high) = polygon.ground.range(outline.clone());
    let mut bounds = Aabb::around(outline.map(|corner| plan::lift(corner, 0.0)));
    (bounds.min.y, bounds.max.y) = (low, high);
    bounds
}

/// The buckets of a tile that the box around a polygon overlaps.
fn buckets_under(polygon: &BasePolygon, grid: Grid) -> impl Iterator<Item = usize> {
    let [columns, rows] = [0, 1].map(|axis| {
        let cells = polygon.corners.iter().map(|corner| corner.at[axis] * BUCKETS);
        let (low, high) = cells.fold((i32::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
        low / grid.tile_cells..=(high - 1) / grid.tile_cells
    });
    rows.flat_map(move |row| columns.clone().map(move |column| (row * BUCKETS + column) as usize))
}
