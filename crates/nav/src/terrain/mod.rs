//! Terrain analysis: the open regions of a map and the chokes between them, by the method of Perkins (2010).
//!
//! ```
//! use throng_nav::grid::Grid;
//! use throng_nav::terrain::{Terrain, TerrainSettings};
//!
//! // Two rooms, and a door three cells wide.
//! let grid = Grid::from_fn(41, 21, |cell| cell.column != 20 || (9..12).contains(&cell.row))?;
//! let terrain = Terrain::of_grid(&grid, &TerrainSettings::default())?;
//!
//! let [door] = terrain.chokes() else { panic!("there is one choke") };
//! assert_eq!((door.center().x, door.center().z, door.width()), (20.0, 10.0, 3.0));
//! assert_eq!(terrain.regions().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The Voronoi diagram is that of points set closely along the walls. It is read off their Delaunay triangulation,
//! which is built on the walkable surface and not in one plane, so floors may pass over one another.

mod delaunay;
mod ears;
mod merging;
mod passages;
mod regions;
mod sources;
mod triangulation;
mod voronoi;

use thiserror::Error;
use throng_math::{OutOfRange, Point3};

use self::regions::Locator;
use self::triangulation::Triangulation;
use self::voronoi::Voronoi;
use crate::NavMesh;
use crate::error::not_negative;
use crate::grid::Grid;

/// The defaults of the settings that are lengths, as shares of the side of a square with the map's open area.
const OBSTACLE_SHARE: f32 = 0.05;
const REGION_SHARE: f32 = 0.02;

/// What counts as an obstacle, a region and a choke.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainSettings {
    /// Free-standing obstacles that are less than this across are ignored. Metres. `None` is 5% of the root of the
    /// open area.
    pub min_obstacle_size: Option<f32>,
    /// A region with no room for a circle of this radius joins a neighbour. Metres. `None` is 2% of the root of the
    /// open area.
    pub min_region_radius: Option<f32>,
    /// A choke that stays narrow for this many times its width is a region of its own, with a choke at each end. The
    /// default is 2; infinity gives Perkins' one choke for each passage.
    pub passage_length: f32,
}

impl Default for TerrainSettings {
    fn default() -> Self {
        Self { min_obstacle_size: None, min_region_radius: None, passage_length: 2.0 }
    }
}

impl TerrainSettings {
    /// Sets [`min_obstacle_size`](Self::min_obstacle_size).
    #[must_use]
    pub fn with_min_obstacle_size(self, size: f32) -> Self {
        Self { min_obstacle_size: Some(size), ..self }
    }

    /// Sets [`min_region_radius`](Self::min_region_radius).
    #[must_use]
    pub fn with_min_region_radius(self, radius: f32) -> Self {
        Self { min_region_radius: Some(radius), ..self }
    }

    /// Sets [`passage_length`](Self::passage_length).
    #[must_use]
    pub fn with_passage_length(self, passage_length: f32) -> Self {
        Self { passage_length, ..self }
    }
}

/// Why terrain could not be analysed.
#[derive(Clone, Copy, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum TerrainError {
    /// A setting is negative or NaN.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

/// A closed line with the open ground on its left, seen from above. Its last point leads to its first.
pub type Outline = Vec<Point3<f32>>;

/// Open ground that is left only through chokes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainRegion {
    /// The place that is farthest from every obstacle. Its height is that of the nearest walls' feet.
    pub center: Point3<f32>,
    /// How far that is, in metres.
    pub radius: f32,
    /// In square metres, seen from above, with the obstacles that were ignored.
    pub area: f32,
    /// Its polygon: the outer line first, then any holes.
    pub outlines: Vec<Outline>,
    /// Indices into [`Terrain::chokes`].
    pub chokes: Vec<usize>,
}

/// A narrow place, as the line that would wall it off.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choke {
    /// Where the line meets the obstacles. On a navmesh these stand off the walls by the agent's radius.
    pub ends: [Point3<f32>; 2],
    /// Indices into [`Terrain::regions`]: that on the left of the line, and that on its right.
    pub regions: [usize; 2],
}

impl Choke {
    /// The middle of the line.
    pub fn center(&self) -> Point3<f32> {
        self.ends[0].lerp(&self.ends[1], 0.5)
    }

    /// The length of the line seen from above, in metres.
    pub fn width(&self) -> f32 {
        (self.ends[1] - self.ends[0]).xz().norm()
    }
}

/// A map divided into regions and chokes.
#[derive(Clone, Debug)]
pub struct Terrain {
    obstacles: Vec<Outline>,
    skeleton: Vec<[Point3<f32>; 2]>,
    regions: Vec<TerrainRegion>,
    chokes: Vec<Choke>,
    locator: Locator,
}

impl Terrain {
    /// Analyses the open cells of a grid.
    pub fn of_grid(grid: &Grid, settings: &TerrainSettings) -> Result<Self, TerrainError> {
        Self::analyze(sources::from_grid(grid), 0.0, settings)
    }

    /// Analyses every floor of a navmesh, as it is walked: links join nothing.
    pub fn of_navmesh(navmesh: &NavMesh, settings: &TerrainSettings) -> Result<Self, TerrainError> {
        Self::analyze(sources::from_navmesh(navmesh), navmesh.settings().agent_radius, settings)
    }

    /// The ground stands off the real walls by `margin`.
    fn analyze(mut ground: Triangulation, margin: f32, settings: &TerrainSettings) -> Result<Self, TerrainError> {
        let side = ground.triangles().map(|triangle| f64::from(ground.area(triangle))).sum::<f64>().abs().sqrt() as f32;
        let min_size = not_negative("the obstacle size", settings.min_obstacle_size.unwrap_or(side * OBSTACLE_SHARE))?;
        let min_radius = not_negative("the region radius", settings.min_region_radius.unwrap_or(side * REGION_SHARE))?;
        let passage_length = not_negative("the passage length", settings.passage_length)?;

        ground.fill_obstacles_below(min_size);
        ground.make_delaunay_of_walls();
        let obstacles = ground.rings(|edge| ground.twin(edge).is_none());

        let mut voronoi = Voronoi::new(&ground);
        voronoi.prune();
        let narrows = voronoi.choke_nodes(&voronoi.region_nodes());
        let mut walls = merging::surviving_chokes(&voronoi, narrows, min_radius);
        passages::wall_both_ends(&ground, &mut walls, passage_length, margin);

        let (regions, chokes, locator) = regions::divide(&voronoi, walls);
        let obstacles = obstacles.iter().map(|ring| ground.outline(ring)).collect();
        Ok(Self { obstacles, skeleton: voronoi.lines(), regions, chokes, locator })
    }

    /// The regions, the largest first.
    pub fn regions(&self) -> &[TerrainRegion] {
        &self.regions
    }

    /// The chokes.
    pub fn chokes(&self) -> &[Choke] {
        &self.chokes
    }

    /// The index of the region under or over a point; of several floors, that nearest in height.
    pub fn region_at(&self, point: Point3<f32>) -> Option<usize> {
        self.locator.region_at(point)
    }

    /// The polygons of the obstacles that were not ignored, and of the map's edge.
    pub fn obstacles(&self) -> &[Outline] {
        &self.obstacles
    }

    /// The edges of the pruned Voronoi diagram: the ways that keep farthest from the obstacles.
    pub fn skeleton(&self) -> &[[Point3<f32>; 2]] {
        &self.skeleton
    }
}
