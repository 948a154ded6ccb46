//! The live navmesh: the base mesh with its volumes cut in, as flat arrays that queries read.

mod gates;
mod handles;
mod pool;
mod rebase;
mod update;
mod weld;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use throng_math::{Aabb, Point3};

pub(crate) use self::gates::{Gate, Gates, MAX_FAN};
pub use self::handles::{Edge, Location, PolygonId, Portal};
use self::pool::Pool;
use self::update::{FaceState, Workshop};
use crate::BakeSettings;
use crate::base::{Base, DeadEnds, Source};
use crate::carve::{Mark, Volumes};
use crate::ground::Ground;
use crate::offmesh::Links;
use crate::plan::{self, Point, Vector};
use crate::reach::Regions;
use crate::tile::{Grid, TileKey};

/// The neighbour behind a wall.
pub(crate) const WALL: u32 = u32::MAX;
/// The generation of a slot that holds no polygon. Live ones are odd, and that of a zeroed handle is 0.
const DEAD: u32 = 2;

/// How far from the navmesh walkable ground can be, seen from above: in the corner of a room, the agent's radius along
/// both axes, and what cells and straightened outlines add to that. A radius counts as at least a cell.
const ERODED_RADII: f32 = 2.0;
const ERODED_CELLS: f32 = 2.0;

/// Where an agent's centre may be: convex polygons, joined edge to edge, on any number of floors.
#[derive(Clone)]
pub struct NavMesh {
    // What it is made of, and what a file stores.
    pub(crate) settings: BakeSettings,
    pub(crate) grid: Grid,
    pub(crate) source: Source,
    pub(crate) volumes: Volumes,
    pub(crate) links: Links,

    /// The tiles that a [`LazyNavMesh`](crate::LazyNavMesh) has yet to bake.
    pub(crate) unbaked: BTreeSet<TileKey>,
    pub(crate) base: Base,
    pub(crate) dead_ends: DeadEnds,
    pub(crate) faces: Vec<FaceState>,

    /// Slots, some of them empty. Which polygon is in which depends on the mesh's history, so no result may.
    pub(crate) polygons: Vec<Polygon>,
    vacant: Vec<u32>,
    live_count: usize,
    sides: Pool<Side>,
    pub(crate) gates: Gates,
    pub(crate) regions: Regions,
    /// Points nearer than this may be the same but for rounding. Metres.
    pub(crate) tolerance: f32,
    revision: u64,
    /// The revision at which links were last numbered and dead ends found.
    charted_at: u64,
    workshop: Option<Box<Workshop>>,
}

#[derive(Clone)]
pub(crate) struct Polygon {
    /// A hash of its corners, so that a handle is good for as long as the polygon is as it was.
    generation: u32,
    /// Its part of [`NavMesh::sides`], counter-clockwise seen from above.
    sides: Range<u32>,
    pub ground: Ground,
    /// The face that it is, or is a piece of, and which piece.
    pub face: u32,
    piece: u32,
    pub mark: Mark,
    /// The revision at which its sides were last worked out.
    rewired_at: u64,
}

/// An [`Edge`] in plan.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub start: Point,
    pub end: Point,
    /// Along the line that it was cut from, and of any length. The ends of a short side are too rounded to tell that.
    pub direction: Vector,
    pub neighbor: u32,
}

impl Side {
    pub(crate) fn new(start: Point, end: Point, neighbor: u32) -> Self {
        Self { start, end, direction: end - start, neighbor }
    }

    /// Whether a point is on the polygon's side of this line, or on it. False for NaN.
    #[inline]
    pub(crate) fn admits(&self, point: Point) -> bool {
        plan::cross(self.direction, point - self.start) >= 0.0
    }
}

impl NavMesh {
    /// What it was baked with.
    pub fn settings(&self) -> &BakeSettings {
        &self.settings
    }

    /// The box around its surface, with any ground that volumes have taken.
    pub fn bounds(&self) -> Aabb {
        self.base.index.bounds
    }

    /// A number that goes up with every change. While it is the same, no handle has gone stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many polygons it has.
    pub fn polygon_count(&self) -> usize {
        self.live_count
    }

    /// Every polygon, in an order that doesn't depend on the mesh's history.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonId> {
        self.faces.iter().flat_map(FaceState::polygons).map(|&index| self.id(index))
    }

    /// Whether a handle is one of this navmesh, and its polygon is still as it was.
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
        self.sides_in(&self.polygons[index as usize])
    }

    #[inline]
    fn sides_of_handle(&self, id: PolygonId) -> &[Side] {
        self.resolve(id).map_or(&[], |polygon| self.sides_in(polygon))
    }

    #[inline]
    pub(crate) fn sides_in(&self, polygon: &Polygon) -> &[Side] {
        self.sides.get(&polygon.sides)
    }

    /// How far walkable ground can be from the navmesh, seen from above. Metres.
    #[inline]
    pub(crate) fn eroded_width(&self) -> f32 {
        ERODED_RADII * self.settings.agent_radius.max(self.grid.cell_size) + ERODED_CELLS * self.grid.cell_size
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

impl fmt::Debug for NavMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("NavMesh")
            .field("settings", &self.settings)
            .field("bounds", &self.bounds())
            .field("polygons", &self.polygon_count())
            .field("volumes", &self.volumes.by_id.len())
            .field("links", &self.links.entries.len())
            .finish_non_exhaustive()
    }
}
