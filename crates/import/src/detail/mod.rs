//! Detail levels: fewer triangles over a mesh's own vertices.
//!
//! A [`character`] is simplified as [`surface`]s, welded wherever its [`paint`] allows. A chunk of [`terrain`] is a
//! [`height_grid`], and is covered with larger blocks.

mod character;
mod height_grid;
mod paint;
mod surface;
mod terrain;

pub(crate) use character::add_to_character;
pub(crate) use terrain::of_terrain;

/// A level is worth its memory and its draw call if it has at most this share of the triangles of the one before.
const USEFUL_SHARE: f32 = 0.85;

fn is_useful(triangles: usize, before: usize) -> bool {
    triangles as f32 <= before as f32 * USEFUL_SHARE
}
