//! Finds the faces at a point or near it: by tile, and within a tile by a coarse grid of buckets.

use std::iter;
use std::ops::{Range, RangeInclusive};

use throng_math::Aabb;

use crate::plan::{self, Lattice, Point};
use crate::tile::{Grid, TileKey};

/// Buckets along each side of a tile.
const BUCKETS: i32 = 16;
/// Where the tiles are the index's own choice, they are as small as leaves a face in this many buckets on average.
const BUCKETS_PER_FACE: f64 = 12.0;
/// How far a face must reach into a bucket to be listed there, in cells. It keeps a baked face to its own tile.
const LEAST_OVERLAP: f32 = 0.25;

#[derive(Clone)]
pub(crate) struct FaceIndex {
    pub bounds: Aabb,
    buckets: Buckets,
    keys: Vec<TileKey>,
    tiles: Vec<TileEntry>,
    face_bounds: Vec<Aabb>,
    /// The faces of each tile.
    residents: Vec<u32>,
    /// Where each bucket of each tile starts among the members, and where the last ends.
    bucket_starts: Vec<u32>,
    members: Vec<u32>,
}

#[derive(Clone)]
struct TileEntry {
    bounds: Aabb,
    residents: Range<usize>,
}

/// Where the buckets lie in the world.
#[derive(Clone, Copy)]
struct Buckets {
    origin: Point,
    per_metre: f32,
    /// [`LEAST_OVERLAP`], in metres.
    margin: f32,
}

impl Buckets {
    #[inline]
    fn at(self, point: Point) -> Lattice {
        let buckets = (point - self.origin) * self.per_metre;
        [plan::floor(buckets.x), plan::floor(buckets.y)]
    }

    /// The columns and the rows that a box reaches into by more than a margin.
    #[inline]
    fn under(self, bounds: &Aabb, margin: f32) -> [RangeInclusive<i32>; 2] {
        let first = self.at(plan::flatten(bounds.min).map(|along| along + margin));
        let last = self.at(plan::flatten(bounds.max).map(|along| along - margin));
        [0, 1].map(|axis| first[axis].min(last[axis])..=last[axis].max(first[axis]))
    }

    fn widened_to_suit(mut self, faces: &[Aabb]) -> Self {
        let count = |buckets: Self, bounds: &Aabb| {
            let spans = buckets.under(bounds, buckets.margin);
            spans.iter().map(|span| f64::from(*span.end()) - f64::from(*span.start()) + 1.0).product::<f64>()
        };
        while faces.iter().map(|bounds| count(self, bounds)).sum::<f64>() > BUCKETS_PER_FACE * faces.len() as f64 {
            self.per_metre /= 2.0;
        }
        self
    }
}

impl FaceIndex {
    /// Faces that were baked are indexed by the grid's own tiles.
    pub(super) fn new(face_bounds: Vec<Aabb>, grid: Grid, is_baked: bool) -> Self {
        let per_metre = BUCKETS as f32 / (grid.cell_size * grid.tile_cells as f32);
        let buckets = Buckets { origin: grid.origin, per_metre, margin: LEAST_OVERLAP * grid.cell_size };
        let buckets = if is_baked { buckets } else { buckets.widened_to_suit(&face_bounds) };

        let mut entries = Vec::new();
        for (bounds, face) in face_bounds.iter().zip(0..) {
            let [columns, rows] = buckets.under(bounds, buckets.margin).map(tiles_along);
            entries.extend(rows.flat_map(|row| columns.clone().map(move |column| (TileKey { row, column }, face))));
        }
        entries.sort_unstable();

        let mut index = Self {
            bounds: Aabb::EMPTY,
            buckets,
            keys: Vec::new(),
            tiles: Vec::new(),
            face_bounds,
            residents: Vec::new(),
            bucket_starts: vec![0],
            members: Vec::new(),
        };
        let mut lists = vec![Vec::new(); (BUCKETS * BUCKETS) as usize];
        for tile in entries.chunk_by(|a, b| a.0 == b.0) {
            index.add_tile(tile[0].0, tile.iter().map(|&(_, face)| face), &mut lists);
        }
        index
    }

    fn add_tile(&mut self, key: TileKey, faces: impl Iterator<Item = u32>, lists: &mut [Vec<u32>]) {
        let (first, mut bounds) = (self.residents.len(), Aabb::EMPTY);
        let within = |span: RangeInclusive<i32>, tile: i32| {
            (span.start() - tile * BUCKETS).max(0)..=(span.end() - tile * BUCKETS).min(BUCKETS - 1)
        };
        for face in faces {
            self.residents.push(face);
            bounds = bounds.union(self.bounds_of(face));
            let [columns, rows] = self.buckets.under(self.bounds_of(face), self.buckets.margin);
            for (row, columns) in within(rows, key.row).zip(iter::repeat(within(columns, key.column))) {
                columns.for_each(|column| lists[(row * BUCKETS + column) as usize].push(face));
            }
        }
        for list in lists {
            self.members.append(list);
            self.bucket_starts.push(self.members.len() as u32);
        }
        self.bounds = self.bounds.union(&bounds);
        self.keys.push(key);
        self.tiles.push(TileEntry { bounds, residents: first..self.residents.len() });
    }

    #[inline]
    pub(crate) fn bounds_of(&self, face: u32) -> &Aabb {
        &self.face_bounds[face as usize]
    }

    /// The faces that may be over or under a point. One whose very edge the point is on may be missing.
    #[inline]
    pub(crate) fn at(&self, point: Point) -> &[u32] {
        let [x, z] = self.buckets.at(point);
        let key = TileKey { row: z.div_euclid(BUCKETS), column: x.div_euclid(BUCKETS) };
        let Ok(tile) = self.keys.binary_search(&key) else { return &[] };
        let bucket =
            tile * (BUCKETS * BUCKETS) as usize + (z.rem_euclid(BUCKETS) * BUCKETS + x.rem_euclid(BUCKETS)) as usize;
        &self.members[self.bucket_starts[bucket] as usize..self.bucket_starts[bucket + 1] as usize]
    }

    /// The tiles that may overlap a box in plan, each as its bounds and its faces. A face may be in several.
    pub(crate) fn tiles_in(&self, bounds: Aabb) -> impl Iterator<Item = (&Aabb, &[u32])> {
        let [columns, rows] = self.buckets.under(&bounds, -2.0 * self.buckets.margin).map(tiles_along);
        let first = self.keys.partition_point(|key| key.row < *rows.start());
        let end = self.keys.partition_point(|key| key.row <= *rows.end());
        (first..end)
            .filter(move |&tile| columns.contains(&self.keys[tile].column))
            .map(|tile| (&self.tiles[tile].bounds, &self.residents[self.tiles[tile].residents.clone()]))
    }

    /// The faces whose boxes overlap a box. One may come more than once.
    pub(crate) fn faces_in(&self, bounds: Aabb) -> impl Iterator<Item = u32> {
        let faces = self.tiles_in(bounds).flat_map(|(_, faces)| faces).copied();
        faces.filter(move |&face| plan::overlaps(self.bounds_of(face), &bounds))
    }
}

#[inline]
fn tiles_along(buckets: RangeInclusive<i32>) -> RangeInclusive<i32> {
    buckets.start().div_euclid(BUCKETS)..=buckets.end().div_euclid(BUCKETS)
}
