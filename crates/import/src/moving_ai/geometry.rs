//! A grid as floors and walls. A cell is a unit square with its centre at `[column, 0, row]`.

use throng_math::{Point3, Vector3};
use throng_model::{Level, Material, Mesh};

use super::GridMap;
use crate::error::{Result, fault};
use crate::limits;

/// In cells: too high for a person to see over or vault at a metre a cell.
const WALL_HEIGHT: f32 = 2.5;

/// The name and the linear colour of each mesh. The walls' tops are only drawn, so that nobody starts up there.
const PARTS: [(&str, [f32; 4], bool); 3] = [
    ("Floor", [0.42, 0.38, 0.3, 1.0], true),
    ("Walls", [0.33, 0.34, 0.38, 1.0], true),
    ("Wall tops", [0.12, 0.13, 0.16, 1.0], false),
];

/// Corners, counter-clockwise from the front.
type Quad = [Point3<f32>; 4];

pub(crate) fn level(map: &GridMap) -> Result<Level> {
    let floors = flat_quads(map, true, 0.0)?;
    if floors.is_empty() {
        return Err(fault!("every cell is blocked, so there is no floor to make a level of"));
    }
    let quads = [floors, wall_quads(map)?, flat_quads(map, false, WALL_HEIGHT)?];
    check_count(quads.iter().map(Vec::len).sum())?;

    let (mut meshes, mut materials) = (Vec::new(), Vec::new());
    for ((name, color, solid), quads) in PARTS.into_iter().zip(quads) {
        let triangles =
            (0..quads.len() as u32).flat_map(|quad| [[0, 1, 2], [0, 2, 3]].map(|it| it.map(|at| 4 * quad + at)));
        let (mut mesh, mut material) = (Mesh::new(quads.concat(), triangles.collect()), Material::plain(color));
        (mesh.name, mesh.material, mesh.solid, material.name) = (name.into(), materials.len(), solid, name.into());
        meshes.push(mesh);
        materials.push(material);
    }
    Ok(Level::new(meshes, materials, Vec::new()))
}

/// Asked as they are made, since a chequered grid has gigabytes of quads.
fn check_count(quads: usize) -> Result<()> {
    limits::VERTICES.check([4 * quads])
}

/// The corner that a cell shares with the one before it in both directions.
fn corner(column: i32, height: f32, row: i32) -> Point3<f32> {
    Point3::new(column as f32 - 0.5, height, row as f32 - 0.5)
}

/// The starts and the ends of the stretches below `count` on which something holds.
fn runs(count: usize, holds: impl Fn(i32) -> bool) -> Vec<[i32; 2]> {
    let holds = |at: i32| (0..count as i32).contains(&at) && holds(at);
    let changes: Vec<i32> = (0..=count as i32).filter(|&at| holds(at) != holds(at - 1)).collect();
    changes.as_chunks().0.to_vec()
}

/// Covers the open or the blocked cells with rectangles: a run in a row, and the same run in the rows after it.
fn flat_quads(map: &GridMap, open: bool, height: f32) -> Result<Vec<Quad>> {
    let mut quads = Vec::new();
    let mut growing: Vec<([i32; 2], i32)> = Vec::new();
    for row in 0..=map.height() as i32 {
        let here = runs(map.width(), |column| row < map.height() as i32 && map.is_open(column, row) == open);
        for &([west, east], north) in growing.iter().filter(|(run, _)| here.binary_search(run).is_err()) {
            quads.push([(west, north), (west, row), (east, row), (east, north)].map(|(x, z)| corner(x, height, z)));
        }
        let first_row = |run| growing.binary_search_by_key(&run, |&(run, _)| run).map_or(row, |at| growing[at].1);
        growing = here.into_iter().map(|run| (run, first_row(run))).collect();
        check_count(quads.len())?;
    }
    Ok(quads)
}

/// The sides of blocked cells that have no blocked cell behind them.
fn wall_quads(map: &GridMap) -> Result<Vec<Quad>> {
    let is_inside = |column, row| (0..map.width() as i32).contains(&column) && (0..map.height() as i32).contains(&row);
    let is_wall = |column, row| is_inside(column, row) && !map.is_open(column, row);
    let rise = Vector3::y() * WALL_HEIGHT;
    let mut quads = Vec::new();
    let mut raise = |from: Point3<f32>, to: Point3<f32>| {
        quads.push([from, to, to + rise, from + rise]);
        check_count(quads.len())
    };
    for row in 0..map.height() as i32 {
        for [west, east] in runs(map.width(), |column| is_wall(column, row) && !is_wall(column, row - 1)) {
            raise(corner(east, 0.0, row), corner(west, 0.0, row))?;
        }
        for [west, east] in runs(map.width(), |column| is_wall(column, row) && !is_wall(column, row + 1)) {
            raise(corner(west, 0.0, row + 1), corner(east, 0.0, row + 1))?;
        }
    }
    for column in 0..map.width() as i32 {
        for [north, south] in runs(map.height(), |row| is_wall(column, row) && !is_wall(column - 1, row)) {
            raise(corner(column, 0.0, north), corner(column, 0.0, south))?;
        }
        for [north, south] in runs(map.height(), |row| is_wall(column, row) && !is_wall(column + 1, row)) {
            raise(corner(column + 1, 0.0, south), corner(column + 1, 0.0, north))?;
        }
    }
    Ok(quads)
}
