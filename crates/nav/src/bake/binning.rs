//! Checks a level's triangles and deals them out to tiles. Only tiles that a floor touches exist, so empty space
//! costs nothing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use throng_math::{Aabb, Point3};

use super::window::Window;
use super::{Rules, Triangle, normal_of};
use crate::BakeError;
use crate::ground::span_of;
use crate::plan::{self, Lattice, Point};
use crate::tile::{Grid, MAX_CELLS_FROM_ORIGIN, TileKey};

/// The most cells of floor in a level: three square kilometres at 0.1 m. On rough ground that takes gigabytes.
const MAX_FLOOR_CELLS: u64 = 300_000_000;
/// The most tiles in a level. Long slivers can reach it with no area to speak of.
const MAX_TILES: u64 = 1 << 18;
/// The most cells that the tiles' bakes look at, margins and gaps included.
const MAX_WINDOW_CELLS: u64 = 2_000_000_000;
/// The most cells that triangles cover, over all tiles. Ceilings count, and each layer of an overlap.
const MAX_COVERED_CELLS: u64 = 4_000_000_000;
/// The most tiles that triangles reach into, past the few that each may have for nothing.
const MAX_CROSSINGS: u64 = 10_000_000;
const FREE_CROSSINGS: u64 = 16;

/// How much floor a level has, and where.
pub(super) struct Survey {
    bounds: Aabb,
    /// Square metres, in plan.
    area: f64,
}

impl Survey {
    pub(super) fn of(triangles: &[Triangle], rules: &Rules) -> Result<Self, BakeError> {
        let limit = MAX_CELLS_FROM_ORIGIN * rules.cell_size;
        let mut survey = Self { bounds: Aabb::EMPTY, area: 0.0 };
        for (index, triangle) in triangles.iter().enumerate() {
            check_reach(triangle, index, limit)?;
            let normal = normal_of(triangle);
            if rules.is_floor(normal) {
                survey.bounds = survey.bounds.union(&Aabb::around(*triangle));
                survey.area += f64::from(normal.y) / 2.0;
            }
        }
        if survey.bounds.is_empty() {
            return Err(BakeError::NoFloor { triangles: triangles.len() });
        }
        if survey.area > MAX_FLOOR_CELLS as f64 * f64::from(rules.cell_size * rules.cell_size) {
            let (area, width, cell_size) = (survey.area as f32, survey.width(), rules.cell_size);
            return Err(BakeError::TooLarge { area, width, cell_size, limit: MAX_FLOOR_CELLS });
        }
        Ok(survey)
    }

    /// The grid starts at the floors' own corner, so a level bakes alike wherever it is put.
    pub(super) fn corner(&self) -> Point {
        plan::flatten(self.bounds.min)
    }

    pub(super) fn width(&self) -> f32 {
        self.bounds.size().x.max(self.bounds.size().z)
    }
}

fn check_reach(triangle: &Triangle, index: usize, limit: f32) -> Result<(), BakeError> {
    let is_near =
        |corner: &Point3<f32>| (corner.x.abs() <= limit) & (corner.y.abs() <= limit) & (corner.z.abs() <= limit);
    if triangle.iter().all(is_near) {
        return Ok(());
    }
    let mut coordinates = triangle.iter().flat_map(|corner| [corner.x.abs(), corner.y.abs(), corner.z.abs()]);
    match coordinates.find(|coordinate| coordinate.is_nan() || *coordinate > limit) {
        Some(distance) if distance.is_finite() => Err(BakeError::TooFar { triangle: index, distance, limit }),
        _ => Err(BakeError::NotFinite { triangle: index }),
    }
}

/// What one tile is baked from.
pub(super) struct Bin {
    pub key: TileKey,
    /// Those that touch the tile or its margin.
    pub triangles: Vec<u32>,
    /// The first and the last cell of the box around the floors among them.
    pub floor_cells: [Lattice; 2],
}

/// What is left of some kind of work that a bake may ask for.
struct Allowance {
    what: &'static str,
    limit: u64,
    left: u64,
}

impl Allowance {
    fn new(what: &'static str, limit: u64) -> Self {
        Self { what, limit, left: limit }
    }

    fn of_crossings(triangles: &[Triangle]) -> Self {
        Self::new("meetings of a triangle with a tile", MAX_CROSSINGS + FREE_CROSSINGS * triangles.len() as u64)
    }

    #[inline]
    fn spend(&mut self, amount: u64) -> Result<(), BakeError> {
        self.left =
            self.left.checked_sub(amount).ok_or(BakeError::TooMuchWork { what: self.what, limit: self.limit })?;
        Ok(())
    }
}

/// The bins of the tiles that are wanted, in the order of their keys.
pub(super) fn sort_into_tiles(
    triangles: &[Triangle],
    grid: Grid,
    rules: &Rules,
    is_wanted: impl Fn(&TileKey) -> bool,
) -> Result<Vec<Bin>, BakeError> {
    let mut bins = empty_bins(triangles, grid, rules, is_wanted)?;
    fill(&mut bins, triangles, grid, rules)?;
    let mut cells = Allowance::new("cells in the tiles that floors touch", MAX_WINDOW_CELLS);
    bins.values().try_for_each(|bin| cells.spend(Window::new(bin, grid, rules.margin()).cell_count() as u64))?;
    Ok(bins.into_values().collect())
}

/// One for each tile that is wanted and that a floor touches.
fn empty_bins(
    triangles: &[Triangle],
    grid: Grid,
    rules: &Rules,
    is_wanted: impl Fn(&TileKey) -> bool,
) -> Result<BTreeMap<TileKey, Bin>, BakeError> {
    let (mut bins, mut crossings) = (BTreeMap::new(), Allowance::of_crossings(triangles));
    for triangle in triangles.iter().filter(|triangle| rules.is_floor(normal_of(triangle))) {
        for (row, columns) in Footprint::of(triangle, grid).tiles(0) {
            crossings.spend(columns.clone().count() as u64)?;
            for key in columns.map(|column| TileKey { row, column }).filter(&is_wanted) {
                let nothing = [[i32::MAX; 2], [i32::MIN; 2]];
                bins.entry(key).or_insert(Bin { key, triangles: Vec::new(), floor_cells: nothing });
            }
            Allowance::new("tiles", MAX_TILES).spend(bins.len() as u64)?;
        }
    }
    Ok(bins)
}

fn fill(bins: &mut BTreeMap<TileKey, Bin>, triangles: &[Triangle], grid: Grid, rules: &Rules) -> Result<(), BakeError> {
    let mut crossings = Allowance::of_crossings(triangles);
    let mut covered = Allowance::new("cells under triangles", MAX_COVERED_CELLS);
    let window_cells = (grid.tile_cells as u64 + 2 * rules.margin() as u64).pow(2);
    for (index, triangle) in triangles.iter().enumerate() {
        let (footprint, normal, mut met) = (Footprint::of(triangle, grid), normal_of(triangle), 0);
        let is_floor = rules.is_floor(normal);
        for (row, columns) in footprint.tiles(rules.margin()) {
            let keys = TileKey { row, column: *columns.start() }..=TileKey { row, column: *columns.end() };
            for (_, bin) in bins.range_mut(keys) {
                met += 1;
                bin.triangles.push(index as u32);
                if is_floor {
                    let ([first, last], [low, high]) = (bin.floor_cells, footprint.cells);
                    bin.floor_cells =
                        [[0, 1].map(|at| first[at].min(low[at])), [0, 1].map(|at| last[at].max(high[at]))];
                }
            }
        }
        crossings.spend(met)?;
        // A sky is far wider than the tiles under it, and costs only those.
        let own_cells = (normal.y.abs() / (2.0 * rules.cell_size * rules.cell_size)) as u64;
        covered.spend(own_cells.min(met * window_cells))?;
    }
    Ok(())
}

/// A triangle in plan, in cells.
struct Footprint {
    corners: [Point; 3],
    /// The first and the last cell of the box around it.
    cells: [Lattice; 2],
    tile_cells: i32,
}

impl Footprint {
    #[inline]
    fn of(triangle: &Triangle, grid: Grid) -> Self {
        let corners = triangle.map(|corner| grid.to_cells(plan::flatten(corner), [0, 0]));
        let [x, z] = [0, 1].map(|axis| span_of(corners.iter().map(|corner| corner[axis])));
        let cells = [[x.0, z.0].map(plan::floor), [x.1, z.1].map(plan::floor)];
        Self { corners, cells, tile_cells: grid.tile_cells }
    }

    /// The rows of tiles that it comes within some cells of, each with its columns.
    #[inline]
    fn tiles(&self, margin: i32) -> impl Iterator<Item = (i32, RangeInclusive<i32>)> {
        let tiles = move |first: i32, last: i32| {
            (first - margin).div_euclid(self.tile_cells)..=(last + margin).div_euclid(self.tile_cells)
        };
        let [first, last] = self.cells;
        let (rows, columns) = (tiles(first[1], last[1]), tiles(first[0], last[0]));
        rows.filter_map(move |row| {
            if columns.start() == columns.end() {
                return Some((row, columns.clone()));
            }
            let band = [row * self.tile_cells - margin, (row + 1) * self.tile_cells + margin];
            let (west, east) = self.extent_between(band[0] as f32, band[1] as f32);
            (west <= east).then(|| (row, tiles(plan::floor(west), plan::floor(east))))
        })
    }

    /// The least and the greatest X of the part between two Zs.
    fn extent_between(&self, near: f32, far: f32) -> (f32, f32) {
        let crosses = |(a, b): &(&Point, &Point)| a.y.min(b.y) <= far && a.y.max(b.y) >= near;
        span_of(plan::ring_pairs(&self.corners).filter(crosses).flat_map(|(a, b)| {
            [(a, b), (b, a)]
                .map(|(from, to)| plan::along(*from, *to, (from.y.clamp(near, far) - from.y) / (to.y - from.y)).x)
        }))
    }
}
