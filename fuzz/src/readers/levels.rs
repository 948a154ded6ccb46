//! The other formats of levels. The later parts of an input are the files that the first refers to.

use std::io;
use std::path::Path;

use throng_bake::Agent;
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_model::Level;
use throng_nav::grid::{Cell, Grid, GridPath, GridSearch, PreparedGrid};

use crate::{Verdict, packing, usage};

pub(crate) const ROOM: &str = include_str!("../../seeds/room.map");

/// Each of `others` is the file that any reference with its extension finds.
pub(crate) fn import(name: &str, file: &[u8], others: &[(&str, &[u8])]) -> Result<Level, throng_import::ImportError> {
    let resolver = |path: &Path| -> io::Result<Vec<u8>> {
        let found = others.iter().find(|(extension, _)| path.extension().is_some_and(|own| own == *extension));
        Ok(found.ok_or(io::ErrorKind::NotFound)?.1.to_vec())
    };
    let source = Source::bytes(name, file).with_resolver(&resolver);
    Ok(throng_import::level(&source, &LevelSettings::default(), &Jobs::serial())?.value)
}

pub(crate) fn obj(input: &[u8]) -> Verdict {
    let [obj, library, picture] = packing::first_parts(input);
    usage::level(import("a.obj", obj, &[("mtl", library), ("png", picture)])?, Agent::default())
}

pub(crate) fn obj_seeds() -> Vec<Vec<u8>> {
    let targa = b"\0\0\x0a\0\0\0\0\0\0\0\0\0\x02\0\x02\0\x20\x08\x83\x10\x20\x30\x80".to_vec();
    let (obj, library) = (include_bytes!("../../seeds/ramp.obj"), include_bytes!("../../seeds/ramp.mtl"));
    [picture(), targa].map(|picture| packing::join(&[&obj[..], library, &picture])).into()
}

pub(crate) fn map(input: &[u8]) -> Verdict {
    let [map, archive] = packing::first_parts(input);
    usage::level(import("a.map", map, &[("wad", archive), ("lmp", &[7; 768])])?, Agent::default())
}

pub(crate) fn map_seeds() -> Vec<Vec<u8>> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let name = format!("{:\0<16}", "stone").into_bytes();
    // A texture of 8 by 8 pixels with three smaller copies, and its own palette.
    let lump = [name.clone(), words(&[8, 8, 40, 104, 120, 124]), vec![7; 85 + 2 + 768]].concat();
    let length = lump.len() as u32;
    let rest = [words(&[1, 12 + length]), lump, words(&[12, length, length, 0x44]), name].concat();
    [b"WAD2", b"WAD3"].map(|kind| packing::join(&[ROOM.as_bytes(), &[kind, &rest[..]].concat()])).into()
}

pub(crate) fn heightmap(input: &[u8]) -> Verdict {
    usage::level(import("a.png", &packing::png(input), &[])?, Agent::default())
}

/// Grey of 8 and of 16 bits, grey with holes, and colour.
pub(crate) fn heightmap_seeds() -> Vec<Vec<u8>> {
    const SIDE: u8 = 8;
    let seed = |(depth, color, pixel_bytes): (u8, u8, u8)| {
        let header = [&b"IHDR"[..], &[0, 0, 0, SIDE, 0, 0, 0, SIDE, depth, color, 0, 0, 0]].concat();
        // A row begins with the number of its filter.
        let rows = (0..SIDE).flat_map(|row| (0..=SIDE * pixel_bytes).map(move |byte| byte * (row / 3 + 1)));
        packing::join(&[header, b"IDAT".iter().copied().chain(rows).collect(), b"IEND".to_vec()])
    };
    [(8, 0, 1), (16, 0, 2), (8, 4, 2), (8, 2, 3)].map(seed).into()
}

pub(crate) fn picture() -> Vec<u8> {
    packing::png(&heightmap_seeds()[0])
}

/// A grid and its queries.
pub(crate) fn grid(input: &[u8]) -> Verdict {
    let [file, queries] = packing::first_parts(input);
    let map = throng_import::grid(&Source::bytes("a.map", file))?.ok_or("it is no grid")?;
    let grid = Grid::from_fn(map.width(), map.height(), |cell| map.is_open(cell.column, cell.row))?;
    let (grid, mut search, mut path) = (PreparedGrid::new(grid), GridSearch::new(), GridPath::new());
    for query in throng_import::scenarios(&Source::bytes("a.scen", queries))?.into_iter().flatten() {
        let [start, goal] = [query.start, query.goal].map(|[column, row]| Cell::new(column as i32, row as i32));
        search.find(&grid, start, goal, &mut path)?;
    }
    usage::level(import("a.map", file, &[])?, Agent::default())
}

pub(crate) fn grid_seeds() -> Vec<Vec<u8>> {
    let map = "type octile\nheight 4\nwidth 6\nmap\n..@...\n..T.@.\n.G..@S\n@...W.\n";
    vec![packing::join(&[map, "version 1\n0 a.map 6 4 0 0 5 3 11.4\n1 my map 6 4 1 1 3 0 5\n"])]
}
