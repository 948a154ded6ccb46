//! From triangles to tiles. Each tile goes through these steps alone:
//!
//! 1. [`heightfield`]: the triangles become solid spans in columns of cells.
//! 2. [`kerbs`]: steep faces that can be stepped over become floors.
//! 3. [`floors`]: the tops of spans are linked to their neighbours, and eroded by the agent's radius.
//! 4. [`layers`]: what is left is split into layers that don't overlap themselves.
//! 5. [`contour`], [`simplify`]: a layer's outlines are traced and straightened.
//! 6. [`partition`]: they are cut into convex polygons.
//! 7. [`ground_fit`]: each polygon gets a plane or a patch of heights.

mod binning;
mod contour;
mod floors;
mod ground_fit;
mod heightfield;
mod kerbs;
mod layers;
mod lazy;
mod partition;
mod raster;
mod rebake;
mod simplify;
mod sizes;
mod window;

use throng_jobs::{Jobs, Progress, Scratch};
use throng_math::{Point3, Vector3, scalar};

use self::binning::{Bin, Survey};
use self::floors::Floors;
use self::ground_fit::GroundFitter;
use self::heightfield::Heightfield;
use self::kerbs::Kerbs;
use self::layers::Layers;
pub use self::lazy::LazyNavMesh;
pub use self::rebake::{NewTiles, Rebake};
use self::window::Window;
use crate::base::Source;
use crate::ground::Ground;
use crate::tile::{BaseCorner, BasePolygon, Grid, Tile, TileKey};
use crate::{BakeError, BakeSettings, NavMesh};

/// Goes up whenever the same triangles and settings would bake to another navmesh, so that caches can tell.
#[doc(hidden)]
pub const BAKER_REVISION: u32 = 1;

/// A step, a ceiling or a slope that is at the agent's limit passes, whatever rounding did to it. A share of the limit.
const LIMIT_SLACK: f32 = 1e-3;

type Triangle = [Point3<f32>; 3];

impl NavMesh {
    /// Finds where an agent can walk among some triangles, in any order and with any overlaps or cracks.
    ///
    /// A triangle is a floor if it is counter-clockwise seen from above and not too steep; every triangle blocks from
    /// both sides. The result is the same, byte for byte, on any number of threads.
    pub fn bake(triangles: &[[Point3<f32>; 3]], settings: &BakeSettings, jobs: &Jobs) -> Result<Self, BakeError> {
        Self::bake_with_progress(triangles, settings, jobs, &Progress::new())
    }

    /// [`bake`](Self::bake), which counts a step of `progress` for each tile and stops if that is cancelled.
    pub fn bake_with_progress(
        triangles: &[[Point3<f32>; 3]],
        settings: &BakeSettings,
        jobs: &Jobs,
        progress: &Progress,
    ) -> Result<Self, BakeError> {
        settings.check()?;
        let rules = Rules::new(settings);
        let survey = Survey::of(triangles, &rules)?;
        let grid = Grid::new(survey.corner(), settings);
        let bins = binning::sort_into_tiles(triangles, grid, &rules, |_| true)?;
        let tiles = bake_tiles(triangles, &bins, grid, &rules, jobs, progress)?;
        Self::from_baked(tiles, grid, settings, &survey)
    }

    fn from_baked(
        mut tiles: Vec<Tile>,
        grid: Grid,
        settings: &BakeSettings,
        survey: &Survey,
    ) -> Result<Self, BakeError> {
        tiles.retain(|tile| !tile.polygons.is_empty());
        if tiles.is_empty() {
            let (radius, height) = (settings.agent_radius, settings.agent_height);
            return Err(BakeError::NoRoom { radius, height, width: survey.width() });
        }
        Ok(Self::new(settings.clone(), grid, Source::Tiles(tiles)))
    }
}

/// A tile for each bin. Some may be empty.
fn bake_tiles(
    triangles: &[Triangle],
    bins: &[Bin],
    grid: Grid,
    rules: &Rules,
    jobs: &Jobs,
    progress: &Progress,
) -> Result<Vec<Tile>, BakeError> {
    progress.add_work(bins.len());
    let bakers = Scratch::<TileBaker>::new();
    let tiles = jobs.map(bins, |bin| {
        if progress.is_cancelled() {
            return None;
        }
        let window = Window::new(bin, grid, rules.margin());
        let tile = bakers.with(|baker| {
            baker.heightfield.voxelise(triangles, bin, &window, rules);
            baker.polygonise(bin.key, &window, rules)
        });
        progress.advance(1);
        Some(tile)
    });
    tiles.into_iter().collect::<Option<_>>().ok_or(BakeError::Cancelled)
}

/// The settings, as the steps of a bake use them.
struct Rules {
    cell_size: f32,
    /// Metres by which ground may stray from a plane.
    flatness: f32,
    /// The least gap between two spans that the agent fits in, in metres.
    headroom: f32,
    /// The highest kerb, in metres.
    climb: f32,
    /// The greatest rise from one cell to the next, in metres.
    step: f32,
    /// The least Y of a floor's unit normal.
    least_upward: f32,
    /// The least distance from the centre of a cell that is stood on to that of one that is blocked, in cells.
    clearance: f32,
}

impl Rules {
    fn new(settings: &BakeSettings) -> Self {
        let cell_size = settings.effective_cell_size();
        // An agent that climbs nothing must still get up a slope, which is a stair once it is cut into cells.
        let slope_rise = (1.5 * cell_size * scalar::tan(settings.max_slope)).min(settings.agent_height / 2.0);
        let slack = settings.agent_height * LIMIT_SLACK;
        Self {
            cell_size,
            flatness: settings.effective_cell_height(),
            headroom: settings.agent_height * (1.0 - LIMIT_SLACK),
            climb: settings.agent_climb + slack,
            step: settings.agent_climb.max(slope_rise) + slack,
            least_upward: scalar::cos(settings.max_slope) * (1.0 - LIMIT_SLACK),
            clearance: settings.agent_radius / cell_size + 0.5,
        }
    }

    /// How many cells a tile must see beyond its sides to agree with its neighbours about the cells along them.
    fn margin(&self) -> i32 {
        self.clearance as i32 + 5
    }

    /// Whether a triangle with this normal, of any length, can be stood on.
    #[inline]
    fn is_floor(&self, normal: Vector3<f32>) -> bool {
        normal.y > 0.0 && normal.y >= self.least_upward * normal.norm()
    }
}

/// As long as twice the triangle's area.
#[inline]
fn normal_of([a, b, c]: &Triangle) -> Vector3<f32> {
    (b - a).cross(&(c - a))
}

/// The working space of one tile, kept for the next.
#[derive(Default)]
struct TileBaker {
    heightfield: Heightfield,
    kerbs: Kerbs,
    floors: Floors,
    layers: Layers,
    fitter: GroundFitter,
}

impl TileBaker {
    /// Every step after the first.
    fn polygonise(&mut self, key: TileKey, window: &Window, rules: &Rules) -> Tile {
        self.kerbs.pave(&mut self.heightfield, window, rules);
        self.floors.find(&self.heightfield, window, rules);
        self.layers.start(&self.heightfield, &self.floors, window);

        let mut polygons = Vec::new();
        let mut number = 0;
        while let Some(layer) = self.layers.next(&self.heightfield, &self.floors, window) {
            let outlines = simplify::straighten(&contour::trace(&layer));
            let level = layer.level().map(Ground::level);
            for corners in partition::into_convex(&outlines) {
                let ground = level.clone().unwrap_or_else(|| self.fitter.fit(&corners, &layer, rules.flatness));
                let in_tile = |corner: BaseCorner| BaseCorner { at: window.to_tile(corner.at), ..corner };
                polygons.push(BasePolygon {
                    layer: number,
                    corners: corners.into_iter().map(in_tile).collect(),
                    ground,
                });
            }
            number += 1;
        }
        Tile { key, polygons }
    }
}
