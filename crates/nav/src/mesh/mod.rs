//! The live navmesh: flat arrays that are worked out from the tiles, after a bake and after a load alike.

mod dead_ends;
mod gates;
mod handles;
mod index;
mod regions;
mod stitch;

use std::fmt;
use std::ops::Range;

use throng_math::{Aabb, Point3};

pub(crate) use self::dead_ends::Served;
pub(crate) use self::gates::{Gate, Gates, MAX_FAN};
pub use self::handles::{Edge, Location, PolygonId, Portal};
use self::index::PolygonIndex;
pub use self::regions::Region;
use self::regions::Regions;
use crate::BakeSettings;
use crate::ground::Ground;
use crate::plan::{self, Point};
use crate::tile::{Grid, Tile};

/// The neighbour behind a wall.
pub(crate) const WALL: u32 = u32::MAX;

/// Where an agent's centre may be: convex polygons, joined edge to edge, on any number of floors.
#[derive(Clone)]
pub struct NavMesh {
    pub(crate) settings: BakeSettings,
    pub(crate) grid: Grid,
    /// In the order of their keys. Polygons are numbered in the same order.
    pub(crate) tiles: Vec<Tile>,
    pub(crate) polygons: Vec<Polygon>,
    pub(crate) sides: Vec<Side>,
    pub(crate) gates: Gates,
    pub(crate) index: PolygonIndex,
    pub(crate) regions: Regions,
    /// Points nearer than this may be the same but for rounding. Metres.
    pub(crate) tolerance: f32,
}

#[derive(Clone)]
pub(crate) struct Polygon {
    /// A hash of its tile, so that equal navmeshes give out equal handles whatever their histories.
    pub generation: u32,
    /// Its part of [`NavMesh::sides`], counter-clockwise seen from above.
    pub sides: Range<u32>,
    pub ground: Ground,
}

/// An [`Edge`] in plan.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub start: Point,
    pub end: Point,
    pub neighbor: u32,
}

impl Side {
    /// Whether a point is on the polygon's side of this line, or on it. False for NaN.
    #[inline]
    pub(crate) fn admits(&self, point: Point) -> bool {
        plan::side(self.start, self.end, point) >= 0.0
    }
}

impl NavMesh {
    /// There must be a tile, and each must have a polygon.
    pub(crate) fn from_tiles(settings: BakeSettings, grid: Grid, tiles: Vec<Tile>) -> Self {
        let (polygons, sides) = stitch::join(&tiles, grid, &settings);
        let index = PolygonIndex::new(&tiles, grid);
        let regions = Regions::new(&polygons, &sides);
        let gates = Gates::new(&polygons, &sides);
        let corners = [index.bounds.min, index.bounds.max].map(plan::flatten);
        let farthest = corners[0].coords.amax().max(corners[1].coords.amax());
        let tolerance = (4.0 * f32::EPSILON * farthest).max(grid.cell_size / 1024.0);
        Self { settings, grid, tiles, polygons, sides, gates, index, regions, tolerance }
    }

    /// What it was baked with.
    pub fn settings(&self) -> &BakeSettings {
        &self.settings
    }

    /// The box around its surface.
    pub fn bounds(&self) -> Aabb {
        self.index.bounds
    }

    /// How many polygons it has: at least one.
    pub fn polygon_count(&self) -> usize {
        self.polygons.len()
    }

    /// Every polygon.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonId> {
        (0..self.polygons.len() as u32).map(|index| self.id(index))
    }

    /// Whether a handle is one of this navmesh.
    #[inline]
    pub fn contains(&self, polygon: PolygonId) -> bool {
        self.resolve(polygon).is_some()
    }

    /// A polygon's edges, counter-clockwise seen from above. Some may be in line. A stale handle has none.
    pub fn edges(&self, polygon: PolygonId) -> impl Iterator<Item = Edge> {
        self.sides_of_handle(polygon).iter().map(move |side| Edge {
            start: self.on_ground(polygon.index, side.start),
            end: self.on_ground(polygon.index, side.end),
            neighbor: (side.neighbor != WALL).then(|| self.id(side.neighbor)),
        })
    }

    /// The polygons that share an edge with one. A stale handle has none.
    pub fn neighbors(&self, polygon: PolygonId) -> impl Iterator<Item = PolygonId> {
        self.sides_of_handle(polygon).iter().filter(|side| side.neighbor != WALL).map(|side| self.id(side.neighbor))
    }

    /// The opening from one polygon into another, if they are neighbours.
    pub fn portal(&self, from: PolygonId, to: PolygonId) -> Option<Portal> {
        let side = self.side_between(from, to).filter(|_| self.contains(to))?;
        Some(Portal { left: self.on_ground(from.index, side.end), right: self.on_ground(from.index, side.start) })
    }

    #[inline]
    pub(crate) fn side_between(&self, from: PolygonId, to: PolygonId) -> Option<&Side> {
        self.sides_of_handle(from).iter().find(|side| side.neighbor == to.index && side.neighbor != WALL)
    }

    #[inline]
    pub(crate) fn resolve(&self, id: PolygonId) -> Option<&Polygon> {
        self.polygons.get(id.index as usize).filter(|polygon| polygon.generation == id.generation)
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> PolygonId {
        PolygonId { index, generation: self.polygons[index as usize].generation }
    }

    #[inline]
    pub(crate) fn sides_of(&self, index: u32) -> &[Side] {
        self.polygons[index as usize].sides_in(&self.sides)
    }

    #[inline]
    fn sides_of_handle(&self, id: PolygonId) -> &[Side] {
        self.resolve(id).map_or(&[], |polygon| polygon.sides_in(&self.sides))
    }

    #[inline]
    pub(crate) fn on_ground(&self, index: u32, point: Point) -> Point3<f32> {
        plan::lift(point, self.polygons[index as usize].ground.height_at(point))
    }

    #[inline]
    pub(crate) fn locate(&self, index: u32, point: Point) -> Location {
        Location { polygon: self.id(index), position: self.on_ground(index, point) }
    }
}

impl Polygon {
    #[inline]
    pub(crate) fn sides_in<'a>(&self, sides: &'a [Side]) -> &'a [Side] {
        &sides[self.sides.start as usize..self.sides.end as usize]
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("NavMesh")
            .field("settings", &self.settings)
            .field("bounds", &self.bounds())
            .field("tiles", &self.tiles.len())
            .field("polygons", &self.polygons.len())
            .finish_non_exhaustive()
    }
}
