//! The market square, and the stalls, wells and goods there and in the courtyard.

use super::fittings;
use super::houses::gable_roof;
use super::materials::{Brush, COBBLES, DARK_PLANKS, DARKNESS, LINEN, MASONRY, PLANKS, SHINGLES, TIMBER};
use super::plan::{BRIDGE_END, GATE_HALF_WIDTH, MARKET_CENTER, MARKET_HALF_SIZE, PAVING};
use super::site::Site;
use crate::color::Srgb;
use crate::curve::{lerp, spread};
use crate::solid::Solid;

/// Each stall's spot, and the way it faces in degrees.
const STALLS: [([f32; 2], f32); 10] = [
    ([-14.5, 57.0], 30.0),
    ([-15.5, 65.0], 90.0),
    ([-14.0, 73.0], 140.0),
    ([-8.0, 56.0], 0.0),
    ([14.5, 57.0], -30.0),
    ([15.5, 65.0], -90.0),
    ([14.0, 73.0], -140.0),
    ([8.0, 56.0], 0.0),
    ([-11.0, 15.0], 110.0),
    ([-12.0, 7.5], 85.0),
];
const AWNINGS: [Srgb; 4] = [Srgb(0xc43c34), Srgb(0x3c6cb0), Srgb(0xe0a834), Srgb(0x48905a)];
const PRODUCE: [Srgb; 5] = [Srgb(0xc8402c), Srgb(0x88b040), Srgb(0xe89030), Srgb(0xd8b878), Srgb(0x7c4880)];

const WELLS: [[f32; 2]; 2] = [[0.0, 66.0], [10.5, 9.5]];
const STORES: [[f32; 2]; 5] = [[-21.6, -21.6], [21.6, -21.6], [12.0, 21.8], [-17.0, 21.8], [17.4, 69.6]];
const FLAGPOLES: [[f32; 2]; 2] = [[-11.0, 51.5], [11.0, 51.5]];

pub(super) fn build(site: &mut Site) {
    let ([x, z], [half_width, half_depth]) = (MARKET_CENTER, MARKET_HALF_SIZE);
    site.block(COBBLES, [x - half_width, -PAVING, z - half_depth], [x + half_width, PAVING, z + half_depth]);
    site.block(COBBLES, [-GATE_HALF_WIDTH, -PAVING, BRIDGE_END], [GATE_HALF_WIDTH, PAVING, z - half_depth]);

    for (index, ([x, z], degrees)) in STALLS.into_iter().enumerate() {
        site.at([x, PAVING, z], degrees, |site| stall(site, index));
    }
    for [x, z] in WELLS {
        site.at([x, PAVING, z], 90.0, well);
    }
    for [x, z] in STORES {
        site.at([x, PAVING, z], 0.0, stores);
    }
    for [x, z] in FLAGPOLES {
        site.at([x, 0.0, z], 0.0, |site| fittings::flag(site, 7.5));
    }
}

/// A counter of produce under a striped awning.
fn stall(site: &mut Site, variety: usize) {
    const HALF_WIDTH: f32 = 1.6;
    const HALF_DEPTH: f32 = 0.7;
    const COUNTER_HEIGHT: f32 = 0.9;
    const POST_HEIGHT: f32 = 2.55;
    const HEAPS: usize = 3;
    const CUSTOMERS: usize = 2;
    /// From a customer to the counter.
    const REACH: f32 = 0.7;

    site.block(PLANKS, [-HALF_WIDTH, 0.0, -HALF_DEPTH], [HALF_WIDTH, COUNTER_HEIGHT, HALF_DEPTH]);
    site.mirrored(|site| {
        for z in [-HALF_DEPTH, HALF_DEPTH] {
            site.add(TIMBER, Solid::beam([HALF_WIDTH, 0.0, z], [HALF_WIDTH, POST_HEIGHT, z], 0.12));
        }
    });
    for (heap, x) in spread(-HALF_WIDTH, HALF_WIDTH, HEAPS).enumerate() {
        let produce = Brush::plain(PRODUCE[(variety + heap) % PRODUCE.len()]).scenery();
        let mound = Solid::lathe(5, &[[0.48, 0.0], [0.34, 0.2], [0.0, 0.3]]);
        site.at([x, COUNTER_HEIGHT, 0.0], 0.0, |site| site.add_rounded(produce, mound));
    }
    for x in spread(-HALF_WIDTH, HALF_WIDTH, CUSTOMERS) {
        site.add_numbered_point("stall", [x, 0.0, HALF_DEPTH + REACH]);
        site.add_numbered_point("counter", [x, COUNTER_HEIGHT, HALF_DEPTH]);
    }
    let dye = Brush::plain(AWNINGS[variety % AWNINGS.len()]);
    site.at([0.0, POST_HEIGHT, 0.0], 0.0, |site| awning(site, HALF_WIDTH + 0.25, dye));
}

fn awning(site: &mut Site, half_width: f32, dye: Brush) {
    const STRIPES: usize = 5;
    /// The `[y, z]` of a ridged cloth, from under its ridge round by the front and over the top.
    const PROFILE: [[f32; 2]; 6] = [[0.3, 0.0], [-0.45, 1.4], [-0.25, 1.4], [0.45, 0.0], [-0.25, -1.4], [-0.45, -1.4]];
    for stripe in 0..STRIPES {
        let edge = |edge: usize| lerp(-half_width, half_width, edge as f32 / STRIPES as f32);
        let cloth = Solid::molding(&PROFILE, edge(stripe), edge(stripe + 1));
        site.add(if stripe % 2 == 0 { dye } else { LINEN }.scenery(), cloth);
    }
}

fn well(site: &mut Site) {
    const RADIUS: f32 = 1.25;
    const RIM_HEIGHT: f32 = 0.95;
    const BORE: f32 = 0.9;
    const WATER_HEIGHT: f32 = 0.55;
    const WINDLASS_HEIGHT: f32 = 1.9;
    const RIDGE: f32 = 3.3;
    const DRAWERS: usize = 6;
    /// From someone who draws water to the kerb.
    const REACH: f32 = 0.65;

    let kerb = [[RADIUS, 0.0], [RADIUS, RIM_HEIGHT], [BORE, RIM_HEIGHT], [BORE, WATER_HEIGHT / 2.0]];
    site.add(MASONRY, Solid::lathe(8, &kerb));
    site.add(DARKNESS, Solid::lathe(8, &[[BORE + 0.1, 0.1], [BORE + 0.1, WATER_HEIGHT]]));
    for z in [-1.0, 1.0] {
        site.add(TIMBER, Solid::beam([0.0, RIM_HEIGHT, z], [0.0, RIDGE, z], 0.18));
    }
    site.add(TIMBER, Solid::beam([0.0, WINDLASS_HEIGHT, -1.25], [0.0, WINDLASS_HEIGHT, 1.25], 0.14));
    gable_roof(site, SHINGLES, [1.0, 1.45], RIDGE);
    site.around(DRAWERS, |site| {
        site.add_numbered_point("well", [RADIUS + REACH, 0.0, 0.0]);
        site.add_numbered_point("wellhead", [BORE, RIM_HEIGHT, 0.0]);
    });
}

/// A stack of crates, and two barrels.
fn stores(site: &mut Site) {
    const BARREL: [[f32; 2]; 3] = [[0.34, 0.0], [0.44, 0.5], [0.34, 1.0]];
    site.block(PLANKS, [-1.2, 0.0, -1.1], [0.0, 1.1, 0.1]);
    site.at([-0.6, 1.1, -0.5], 25.0, |site| site.block(PLANKS, [-0.4, 0.0, -0.4], [0.4, 0.75, 0.4]));
    for place in [[0.5, 0.0, -0.5], [-0.3, 0.0, 0.6]] {
        site.at(place, 0.0, |site| site.add(DARK_PLANKS, Solid::lathe(8, &BARREL)));
    }
}
