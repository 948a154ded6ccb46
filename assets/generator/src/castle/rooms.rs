//! The inside of the keep, about its own axis: the hall, the upper hall and the treasury, one over another.
//!
//! The flights are on opposite sides and both climb toward +Z, so the way up crosses every floor.

use super::doors::Doorway;
use super::materials::{DRESSED_STONE, MASONRY, PLANKS};
use super::site::Site;
use super::stairs::Flight;
use super::{fittings, furniture};

/// From the axis to the inner face of each wall.
pub(super) const INSIDE: f32 = 7.5;
const STOREY: f32 = 5.5;
const SLAB: f32 = 0.4;
const CEILING: f32 = STOREY - SLAB;
/// The height of each floor, and of the ceiling over the last.
pub(super) const FLOORS: [f32; 3] = [1.05, 1.05 + STOREY, 1.05 + 2.0 * STOREY];
pub(super) const TOP_CEILING: f32 = FLOORS[2] + CEILING;

const PARTITION: f32 = 0.4;
/// From the axis to the side of a flight, and to the face that its wall shows to the room.
const FLIGHT_SIDE: f32 = INSIDE - 3.0;
const ROOM_SIDE: f32 = FLIGHT_SIDE - PARTITION;
/// The z at which a stairwell starts and ends.
const STAIRWELL: [f32; 2] = [-3.4, 4.4];
const TOP_TREAD: f32 = 0.34;
const TORCH_HEIGHT: f32 = 2.3;

const DOOR_HEIGHTS: [f32; 2] = [0.0, 3.0];
const HALL_DOOR: Doorway = Doorway { name: "hall", x: 4.5, width: 2.0, heights: DOOR_HEIGHTS };
const STAIR_DOOR: Doorway = Doorway { name: "stair", x: 5.2, width: 1.8, heights: DOOR_HEIGHTS };
const TREASURY_DOOR: Doorway = Doorway { name: "treasury", x: -3.0, width: 2.0, heights: DOOR_HEIGHTS };

pub(super) fn build(site: &mut Site) {
    site.at([0.0, FLOORS[0], 0.0], 0.0, |site| {
        hall(site);
        site.flipped(stairs_and_floor_above);
    });
    site.at([0.0, FLOORS[1], 0.0], 0.0, |site| {
        upper_hall(site);
        stairs_and_floor_above(site);
    });
    site.at([0.0, FLOORS[2], 0.0], 0.0, treasury);
}

/// A flight along the +X wall. The wall beside it goes on up, and fences the stairwell.
fn stairs_and_floor_above(site: &mut Site) {
    let ([foot, head], fence) = (STAIRWELL, STOREY + furniture::COVER_HEIGHT);
    let flight = Flight { heights: [0.0, STOREY], risers: [foot, head - TOP_TREAD], end: head };
    site.add(DRESSED_STONE, flight.solid(FLIGHT_SIDE, INSIDE));
    site.block(MASONRY, [ROOM_SIDE, 0.0, foot], [FLIGHT_SIDE, fence, head]);
    site.block(MASONRY, [ROOM_SIDE, STOREY, foot - PARTITION], [INSIDE, fence, foot]);
    site.at([INSIDE, STOREY / 2.0 + TORCH_HEIGHT, (foot + head) / 2.0], -90.0, fittings::torch);

    site.block(PLANKS, [-INSIDE, CEILING, -INSIDE], [ROOM_SIDE, STOREY, INSIDE]);
    site.block(PLANKS, [ROOM_SIDE, CEILING, -INSIDE], [INSIDE, STOREY, foot]);
    site.block(PLANKS, [ROOM_SIDE, CEILING, head], [INSIDE, STOREY, INSIDE]);
}

/// A lobby inside the main door, the hall behind it, and a closet at the foot of the stairs.
fn hall(site: &mut Site) {
    const FRONT: f32 = 2.6;
    HALL_DOOR.pierce(site, MASONRY, [-ROOM_SIDE, 0.0, FRONT], [INSIDE, CEILING, FRONT + PARTITION]);
    site.at([0.0; 3], 90.0, |site| {
        STAIR_DOOR.pierce(site, MASONRY, [-STAIRWELL[0], 0.0, -FLIGHT_SIDE], [INSIDE, CEILING, -ROOM_SIDE]);
    });
    pillars(site, &[[-0.6, -2.4], [4.0, -2.4]]);
    site.at([1.7, 0.0, -2.4], 0.0, furniture::table);
    place(site, 0.0, furniture::sideboard, &[([-0.4, -5.2], 0.0), ([-2.8, 5.9], 90.0)]);
    torches(site, &[([0.0, FRONT + PARTITION], 0.0), ([1.2, FRONT], 180.0), ([-6.0, -INSIDE], 0.0)]);
    torches(site, &[([INSIDE, -2.4], -90.0), ([-ROOM_SIDE, -1.4], 90.0), ([0.0, -INSIDE], 0.0)]);
    banners(site, &[([-1.6, FRONT], 180.0), ([INSIDE, 0.2], -90.0), ([INSIDE, -4.8], -90.0)]);

    let points = [("hall", [1.7, -0.2]), ("hall_1", [5.8, 0.0]), ("hall_2", [5.6, -4.6]), ("hall_3", [-2.5, -2.4])];
    points.into_iter().for_each(|(name, [x, z])| site.add_point(name, [x, 0.0, z]));
    for [x, z] in [[-2.4, 0.9], [-0.4, 1.0]] {
        site.add_numbered_point("crate", [x, 0.0, z]);
    }
}

/// One room, with a screen wall half way across it.
fn upper_hall(site: &mut Site) {
    const SCREEN_END: f32 = 0.6;
    site.block(MASONRY, [-ROOM_SIDE, 0.0, 0.0], [SCREEN_END, CEILING, PARTITION]);
    pillars(site, &[[-1.4, 3.6]]);
    place(site, 0.0, furniture::sideboard, &[([1.9, 4.4], 0.0), ([0.2, -3.6], 0.0)]);
    site.at([-2.2, 0.0, -1.2], 0.0, furniture::table);
    torches(site, &[([-2.5, INSIDE], 180.0), ([4.0, INSIDE], 180.0), ([ROOM_SIDE, 0.2], -90.0)]);
    torches(site, &[([-3.5, -INSIDE], 0.0), ([3.5, -INSIDE], 0.0)]);
    banners(site, &[([0.0, -INSIDE], 0.0), ([0.8, INSIDE], 180.0), ([-1.8, PARTITION], 0.0)]);

    site.add_point("upper_hall", [2.4, 0.0, 0.2]);
    for [x, z] in [[-0.6, 5.9], [2.6, -5.6], [-5.0, -5.5]] {
        site.add_numbered_point("upper", [x, 0.0, z]);
    }
}

/// An anteroom at the head of the stairs, and the treasure room in the far corner.
fn treasury(site: &mut Site) {
    /// The x and z of the room's outer corner.
    const CORNER: [f32; 2] = [1.6, -0.8];
    const PEDESTAL: [f32; 2] = [TREASURY_DOOR.x, -4.8];
    let [x, z] = CORNER;
    TREASURY_DOOR.pierce(site, MASONRY, [-INSIDE, 0.0, z - PARTITION], [x, CEILING, z]);
    site.block(MASONRY, [x - PARTITION, 0.0, -INSIDE], [x, CEILING, z - PARTITION]);
    site.at([PEDESTAL[0], 0.0, PEDESTAL[1]], 0.0, furniture::pedestal);
    site.add_point("crown", [PEDESTAL[0], furniture::PEDESTAL_HEIGHT, PEDESTAL[1]]);
    place(site, 0.0, furniture::treasure_chest, &[([-6.9, -4.0], 90.0), ([0.6, -3.4], -90.0), ([0.6, -5.6], -90.0)]);
    torches(site, &[([PEDESTAL[0] - 2.0, -INSIDE], 0.0), ([PEDESTAL[0] + 2.0, -INSIDE], 0.0)]);
    banners(site, &[([PEDESTAL[0], -INSIDE], 0.0), ([-1.5, INSIDE], 180.0)]);

    pillars(site, &[[1.0, 3.4], [-5.0, 3.4]]);
    site.at([-2.0, 0.0, 4.4], 0.0, furniture::sideboard);
    torches(site, &[([-5.0, z], 0.0), ([-1.0, z], 0.0), ([3.0, INSIDE], 180.0), ([4.0, -INSIDE], 0.0)]);
    site.add_point("treasury_door", [TREASURY_DOOR.x, 0.0, 1.6]);
}

/// Draws something at a height over each spot, facing some way in degrees.
fn place(site: &mut Site, y: f32, draw: fn(&mut Site), spots: &[([f32; 2], f32)]) {
    for &([x, z], degrees) in spots {
        site.at([x, y, z], degrees, draw);
    }
}

fn torches(site: &mut Site, spots: &[([f32; 2], f32)]) {
    place(site, TORCH_HEIGHT, fittings::torch, spots);
}

fn banners(site: &mut Site, spots: &[([f32; 2], f32)]) {
    place(site, CEILING - 0.4, |site| fittings::banner(site, 3.0), spots);
}

fn pillars(site: &mut Site, spots: &[[f32; 2]]) {
    const HALF_WIDTH: f32 = 0.45;
    for &[x, z] in spots {
        site.block(DRESSED_STONE, [x - HALF_WIDTH, 0.0, z - HALF_WIDTH], [x + HALF_WIDTH, CEILING, z + HALF_WIDTH]);
    }
}
