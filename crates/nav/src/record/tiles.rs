//! The stored form of baked tiles, and the checks that make any that loads safe to query.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{is_in_reach, require};
use crate::LoadError;
use crate::ground::{Ground, HeightPatch, PatchRow};
use crate::plan::{self, lattice_side};
use crate::tile::{BaseCorner, BasePolygon, Border, Grid, MAX_CELLS_FROM_ORIGIN, MAX_CORNERS, Tile, TileKey};

/// No stored number of a ground is larger than this, so nothing that is worked out from them overflows.
const LARGEST_NUMBER: f32 = 1e9;

#[derive(Serialize, Deserialize)]
pub(super) struct TileRecord {
    column: i32,
    row: i32,
    polygons: Vec<PolygonRecord>,
}

impl TileRecord {
    pub(super) fn of(tile: &Tile) -> Self {
        Self {
            column: tile.key.column,
            row: tile.key.row,
            polygons: tile.polygons.iter().map(PolygonRecord::of).collect(),
        }
    }

    pub(super) fn restore(self, grid: Grid) -> Result<Tile, LoadError> {
        let key = TileKey { row: self.row, column: self.column };
        let farthest = 4 * MAX_CELLS_FROM_ORIGIN as u32 / grid.tile_cells as u32;
        let is_countable = key.row.unsigned_abs() <= farthest && key.column.unsigned_abs() <= farthest;
        require(is_countable && is_in_reach(grid, grid.tile_corner(key)), "a tile is out of range")?;
        require(!self.polygons.is_empty(), "a tile is empty")?;
        let polygons = self.polygons.into_iter().map(|polygon| polygon.restore(grid)).collect::<Result<_, _>>()?;
        Ok(Tile { key, polygons })
    }
}

#[derive(Serialize, Deserialize)]
struct PolygonRecord {
    layer: u32,
    corners: Vec<([u16; 2], BorderRecord)>,
    ground: GroundRecord,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum BorderRecord {
    Wall,
    Inner,
    Seam,
}

impl PolygonRecord {
    fn of(polygon: &BasePolygon) -> Self {
        let corner = |corner: &BaseCorner| {
            let border = match corner.border {
                Border::Wall => BorderRecord::Wall,
                Border::Inner => BorderRecord::Inner,
                Border::Seam => BorderRecord::Seam,
            };
            (corner.at.map(|along| along as u16), border)
        };
        let corners = polygon.corners.iter().map(corner).collect();
        Self { layer: polygon.layer, corners, ground: GroundRecord::of(&polygon.ground) }
    }

    fn restore(self, grid: Grid) -> Result<BasePolygon, LoadError> {
        let corner = |&(at, border): &([u16; 2], BorderRecord)| {
            let border = match border {
                BorderRecord::Wall => Border::Wall,
                BorderRecord::Inner => Border::Inner,
                BorderRecord::Seam => Border::Seam,
            };
            BaseCorner { at: at.map(i32::from), border }
        };
        let corners: Vec<BaseCorner> = self.corners.iter().map(corner).collect();
        require((3..=MAX_CORNERS).contains(&corners.len()), "a polygon has too few or too many corners")?;
        require(
            corners.iter().flat_map(|corner| corner.at).all(|at| at <= grid.tile_cells),
            "a polygon leaves its tile",
        )?;
        require(is_convex(&corners), "a polygon is not convex")?;
        let is_on_grid_line = |(start, end): (&BaseCorner, &BaseCorner)| {
            start.border != Border::Seam || start.at[0] == end.at[0] || start.at[1] == end.at[1]
        };
        require(plan::ring_pairs(&corners).all(is_on_grid_line), "a seam is not on a grid line")?;
        Ok(BasePolygon { layer: self.layer, corners, ground: self.ground.restore()? })
    }
}

/// Whether the corners are all different, and go once round some area, counter-clockwise.
fn is_convex(corners: &[BaseCorner]) -> bool {
    plan::ring_pairs(corners).all(|(start, end)| {
        let sides = corners.iter().map(|corner| lattice_side(start.at, end.at, corner.at));
        let is_alone = corners.iter().filter(|corner| corner.at == start.at).count() == 1;
        is_alone && sides.clone().all(|side| side >= 0) && sides.clone().any(|side| side > 0)
    })
}

#[derive(Serialize, Deserialize)]
enum GroundRecord {
    Level(f32),
    Plane {
        anchor: [f32; 2],
        height: f32,
        gradient: [f32; 2],
    },
    /// Each row is its first column and its samples.
    Patch {
        origin: [f32; 2],
        cells_per_metre: f32,
        lowest: f32,
        rise: f32,
        rows: Vec<(u16, Vec<u16>)>,
    },
}

impl GroundRecord {
    fn of(ground: &Ground) -> Self {
        match *ground {
            Ground::Plane { height, gradient, .. } if gradient == plan::Vector::zeros() => Self::Level(height),
            Ground::Plane { anchor, height, gradient } => {
                Self::Plane { anchor: anchor.into(), height, gradient: gradient.into() }
            }
            Ground::Patch(ref patch) => {
                let samples =
                    |row: &PatchRow| patch.samples[row.first_sample as usize..][..row.columns.into()].to_vec();
                let rows = patch.rows.iter().map(|row| (row.first_column, samples(row))).collect();
                let HeightPatch { origin, cells_per_metre, lowest, rise, .. } = **patch;
                Self::Patch { origin: origin.into(), cells_per_metre, lowest, rise, rows }
            }
            Ground::Fan(_) => unreachable!("a bake makes no fans"),
        }
    }

    fn restore(self) -> Result<Ground, LoadError> {
        let require_numbers = |numbers: &[f32]| {
            require(numbers.iter().all(|number| number.abs() <= LARGEST_NUMBER), "a height is out of range")
        };
        match self {
            Self::Level(height) => require_numbers(&[height]).map(|()| Ground::level(height)),
            Self::Plane { anchor, height, gradient } => {
                require_numbers(&[anchor[0], anchor[1], height, gradient[0], gradient[1]])?;
                Ok(Ground::Plane { anchor: anchor.into(), height, gradient: gradient.into() })
            }
            Self::Patch { origin, cells_per_metre, lowest, rise, rows } => {
                require_numbers(&[origin[0], origin[1], cells_per_metre, lowest, rise])?;
                let is_sized = |count: usize| (2..=usize::from(u16::MAX)).contains(&count);
                let is_whole = is_sized(rows.len()) && rows.iter().all(|(_, samples)| is_sized(samples.len()));
                require(is_whole && rise >= 0.0 && cells_per_metre > 0.0, "a patch of heights is malformed")?;

                let mut samples = Vec::new();
                let mut append = |(first_column, row): (u16, Vec<u16>)| {
                    let entry =
                        PatchRow { first_sample: samples.len() as u32, first_column, columns: row.len() as u16 };
                    samples.extend(row);
                    entry
                };
                let rows = rows.into_iter().map(&mut append).collect();
                let origin = origin.into();
                Ok(Ground::Patch(Arc::new(HeightPatch { origin, cells_per_metre, lowest, rise, rows, samples })))
            }
        }
    }
}
