//! Benches, with a `bench_N` at the feet of each sitter and a `seat_N` on the ground under the hips.

use super::materials::{BARRIER, PLANKS, Role, TIMBER};
use super::plan::PAVING;
use super::site::Site;
use crate::curve::spread;
use crate::solid::Solid;

/// Where the middle sitter's feet are, and the way that they face in degrees.
const BENCHES: [([f32; 3], f32); 16] = [
    // In the market.
    ([-7.5, PAVING, 75.6], 180.0),
    ([7.5, PAVING, 75.6], 180.0),
    ([-7.0, PAVING, 66.0], 90.0),
    ([7.0, PAVING, 66.0], -90.0),
    ([-17.8, PAVING, 60.8], 90.0),
    ([17.8, PAVING, 60.8], -90.0),
    // Along the roads.
    ([-4.6, 0.0, 50.2], 90.0),
    ([4.6, 0.0, 50.2], -90.0),
    ([-13.0, 0.0, 42.0], 0.0),
    ([13.0, 0.0, 42.0], 0.0),
    ([-22.0, 0.0, 49.0], 180.0),
    ([22.0, 0.0, 49.0], 180.0),
    // In the courtyard.
    ([-9.6, PAVING, -8.5], -90.0),
    ([9.6, PAVING, -8.5], 90.0),
    ([-11.0, PAVING, 22.6], 180.0),
    ([17.0, PAVING, 22.6], 180.0),
];

const PLACES: usize = 3;
const HALF_LENGTH: f32 = 1.2;
/// As the character's `Sit` clip has them.
const SEAT_HEIGHT: f32 = 0.45;
const SEAT_Z: f32 = -0.4;
/// The z of the seat's front edge, and of the two faces of the backrest.
const FRONT: f32 = -0.22;
const BACK: [f32; 2] = [-0.64, -0.7];
const BACK_HEIGHTS: [f32; 2] = [0.6, 0.95];
const BOARD: f32 = 0.07;
/// A solid seat would be walked over like a step. A barrier from this z back keeps walkers off it, and leaves the feet
/// of a sitter on the navmesh.
const BARRIER_FRONT: f32 = -0.5;

pub(super) fn build(site: &mut Site) {
    for (place, degrees) in BENCHES {
        site.at(place, degrees, bench);
    }
}

fn bench(site: &mut Site) {
    let (planks, timber) = (PLANKS.with_role(Role::Trim), TIMBER.with_role(Role::Trim));
    let (underside, [bottom, top]) = (SEAT_HEIGHT - BOARD, BACK_HEIGHTS);
    site.block(planks, [-HALF_LENGTH, underside, BACK[0]], [HALF_LENGTH, SEAT_HEIGHT, FRONT]);
    site.block(planks, [-HALF_LENGTH, bottom, BACK[1]], [HALF_LENGTH, top, BACK[0]]);
    let end = [[0.0, BACK[1]], [0.0, FRONT], [SEAT_HEIGHT, FRONT], [top, BACK[0]], [top, BACK[1]]];
    site.mirrored(|site| site.add(timber, Solid::molding(&end, HALF_LENGTH, HALF_LENGTH + BOARD)));
    site.block(BARRIER, [-HALF_LENGTH, 0.0, BACK[1]], [HALF_LENGTH, top, BARRIER_FRONT]);

    for x in spread(-HALF_LENGTH, HALF_LENGTH, PLACES) {
        site.add_numbered_point("bench", [x, 0.0, 0.0]);
        site.add_numbered_point("seat", [x, 0.0, SEAT_Z]);
    }
}
