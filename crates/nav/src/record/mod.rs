//! The stored form of a navmesh. It holds only what the mesh is made of: who borders whom is worked out again on
//! loading, so a file has no index that could point astray.

mod edits;
mod tiles;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use throng_store::{Reader, Section, StoreError, Writer};

use self::edits::EditsRecord;
use self::tiles::TileRecord;
use crate::base::{GivenPolygons, Source};
use crate::tile::{Grid, MAX_CELLS_FROM_ORIGIN};
use crate::{BakeSettings, LoadError, NavMesh, plan};

/// The settings and the tiles.
const TILES: Section = Section::new(*b"NAVM", 1);
/// The polygons, if they were given and not baked.
const POLYGONS: Section = Section::new(*b"NAVP", 1);
/// The volumes and the links, if there have been any.
const EDITS: Section = Section::new(*b"NAVE", 1);
/// Which of the links are automatic, if any are.
const AUTOMATIC: Section = Section::new(*b"NAVA", 1);

impl NavMesh {
    /// The navmesh as a versioned, checksummed file, with its volumes, its doors and its links, and their handles.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.write().expect("plain numbers and lists can always be stored")
    }

    fn write(&self) -> Result<Vec<u8>, StoreError> {
        let mut writer = Writer::new();
        let tiles = match &self.source {
            Source::Tiles(tiles) => tiles.iter().map(TileRecord::of).collect(),
            Source::Given(given) => {
                let rings = given.rings.iter().map(|ring| ring.iter().map(|&corner| corner.into()).collect());
                writer.add(POLYGONS, &rings.collect::<Vec<Vec<[f32; 3]>>>())?;
                Vec::new()
            }
        };
        let settings = SettingsRecord::of(&self.settings);
        writer.add(TILES, &NavMeshRecord { settings, origin: self.grid.origin.into(), tiles })?;
        if let Some(edits) = EditsRecord::of(self) {
            writer.add(EDITS, &edits)?;
        }
        let automatic: Vec<u32> = self.links().filter(|(_, link)| link.is_automatic).map(|(id, _)| id.0).collect();
        if !automatic.is_empty() {
            writer.add(AUTOMATIC, &automatic)?;
        }
        Ok(writer.finish())
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave. Whatever the bytes, the result is an error or a navmesh on which
    /// every query ends.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let reader = Reader::new(bytes)?;
        let record: NavMeshRecord = reader.read(TILES)?;
        let settings = record.settings.restore();
        require(settings.check().is_ok(), "a setting is out of range")?;
        let grid = Grid::new(record.origin.into(), &settings);
        require(is_in_reach(grid, [0, 0]), "its origin is out of range")?;

        let source = if let Some(rings) = read_if_present::<Vec<Vec<[f32; 3]>>>(&reader, POLYGONS)? {
            let rings = rings.into_iter().map(|ring| ring.into_iter().map(Into::into).collect()).collect();
            Source::Given(GivenPolygons::new(rings, &settings).or(Err(LoadError::Invalid("a polygon is faulty")))?)
        } else {
            let tiles = record.tiles.into_iter().map(|tile| tile.restore(grid)).collect::<Result<Vec<_>, _>>()?;
            require(tiles.is_sorted_by(|a, b| a.key < b.key), "its tiles are out of order")?;
            Source::Tiles(tiles)
        };
        let mut navmesh = Self::new(settings, grid, source);
        if let Some(edits) = read_if_present::<EditsRecord>(&reader, EDITS)? {
            edits.restore(&read_if_present::<Vec<u32>>(&reader, AUTOMATIC)?.unwrap_or_default(), &mut navmesh)?;
        }
        Ok(navmesh)
    }
}

fn read_if_present<T: DeserializeOwned>(reader: &Reader<'_>, section: Section) -> Result<Option<T>, StoreError> {
    match reader.read(section) {
        Err(StoreError::Missing(_)) => Ok(None),
        result => result.map(Some),
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), LoadError> {
    if holds { Ok(()) } else { Err(LoadError::Invalid(otherwise)) }
}

/// Whether a corner is near enough to the world's origin to be told from the next. A tile may start a little further
/// out than any triangle.
fn is_in_reach(grid: Grid, corner: plan::Lattice) -> bool {
    grid.to_world(corner).iter().all(|along| along.abs() <= 2.0 * MAX_CELLS_FROM_ORIGIN * grid.cell_size)
}

#[derive(Serialize, Deserialize)]
struct NavMeshRecord {
    settings: SettingsRecord,
    origin: [f32; 2],
    tiles: Vec<TileRecord>,
}

#[derive(Serialize, Deserialize)]
struct SettingsRecord {
    /// Radius, height, climb and slope.
    agent: [f32; 4],
    cell_size: Option<f32>,
    cell_height: Option<f32>,
    tile_cells: u32,
    /// What the cell size came to, so that a file outlives a change of the default.
    effective_cell_size: f32,
}

impl SettingsRecord {
    fn of(settings: &BakeSettings) -> Self {
        Self {
            agent: [settings.agent_radius, settings.agent_height, settings.agent_climb, settings.max_slope],
            cell_size: settings.cell_size,
            cell_height: settings.cell_height,
            tile_cells: settings.tile_cells,
            effective_cell_size: settings.effective_cell_size(),
        }
    }

    fn restore(self) -> BakeSettings {
        let Self {
            agent: [agent_radius, agent_height, agent_climb, max_slope],
            cell_size,
            cell_height,
            tile_cells,
            ..
        } = self;
        let settings =
            BakeSettings { agent_radius, agent_height, agent_climb, max_slope, cell_size, cell_height, tile_cells };
        let is_unchanged = settings.effective_cell_size() == self.effective_cell_size;
        if is_unchanged { settings } else { settings.with_cell_size(self.effective_cell_size) }
    }
}
