//! Crenellated parapets.

use super::materials::{DRESSED_STONE, MASONRY};
use super::site::Site;
use crate::curve::spread;

/// How much of a wall's top the parapet takes, and how far it stands out from the wall's face.
const THICKNESS: f32 = 0.5;
const OVERHANG: f32 = 0.25;
/// How far the parapet reaches down the face, and up to the sill of a crenel.
const APRON: f32 = 0.6;
const BREAST_HEIGHT: f32 = 0.9;
const MERLON_HEIGHT: f32 = 0.9;
const MERLON_WIDTH: f32 = 1.5;
const MERLON_SPACING: f32 = 2.55;

/// A parapet from one x to a greater, on a wall whose top is at `y` and whose outer face is at `z`.
pub(super) fn parapet(site: &mut Site, [from, to]: [f32; 2], y: f32, z: f32) {
    let (back, front, sill) = (z - THICKNESS, z + OVERHANG, y + BREAST_HEIGHT);
    site.block(DRESSED_STONE, [from, y - APRON, back], [to, sill, front]);
    for x in spread(from, to, ((to - from) / MERLON_SPACING).round() as usize) {
        site.block(
            MASONRY,
            [x - MERLON_WIDTH / 2.0, sill, back],
            [x + MERLON_WIDTH / 2.0, sill + MERLON_HEIGHT, front],
        );
    }
}
