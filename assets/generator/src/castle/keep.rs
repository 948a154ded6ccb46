//! The keep: a square tower with a turret at each corner, at the back of the courtyard. [`rooms`] fills it.

use super::battlements::parapet;
use super::doors::Doorway;
use super::fittings;
use super::materials::{COBBLES, DAMP_STONE, DRESSED_STONE, MASONRY, SLATES};
use super::plan::PAVING;
use super::rooms::{self, FLOORS, INSIDE, TOP_CEILING};
use super::site::Site;
use super::towers::Tower;
use crate::solid::Solid;

const PLACE: [f32; 3] = [0.0, 0.0, -8.5];
const HALF_WIDTH: f32 = INSIDE + 1.0;
const HEIGHT: f32 = 19.0;
/// Just under the ground floor, so that the two tops are not in one plane.
const PLINTH_HEIGHT: f32 = FLOORS[0] - 0.05;
const ROOF_HALF_WIDTH: f32 = HALF_WIDTH - 1.4;
const ROOF_HEIGHT: f32 = 10.0;
/// Of the bands that mark the upper floors, and of the frames of the doors.
const BAND_HEIGHT: f32 = 0.35;
const BAND_RELIEF: f32 = 0.2;
const SILL_HEIGHT: f32 = 2.0;
const WINDOWS_X: [f32; 3] = [-3.6, 0.0, 3.6];
const TURRET: Tower = Tower { sides: 8, radius: 2.1, foot: -0.5, top: 23.0, roof_height: 5.5 };

const MAIN_DOOR: Doorway = Doorway { name: "keep", x: 0.0, width: 2.4, heights: [FLOORS[0], FLOORS[0] + 3.5] };
const BACK_DOOR: Doorway = Doorway { name: "keep_back", x: -3.0, width: 1.8, heights: [FLOORS[0], FLOORS[0] + 2.9] };
/// The half width and the depth of the top step before each.
const MAIN_PORCH: [f32; 2] = [2.0, 1.6];
const BACK_PORCH: [f32; 2] = [1.4, 1.4];

pub(super) fn build(site: &mut Site) {
    site.at(PLACE, 0.0, |site| {
        let (half, plinth) = (HALF_WIDTH, HALF_WIDTH + BAND_RELIEF);
        site.block(DAMP_STONE, [-plinth, 0.0, -plinth], [plinth, PLINTH_HEIGHT, plinth]);
        site.block(COBBLES, [-half, PLINTH_HEIGHT, -half], [half, FLOORS[0], half]);
        site.block(MASONRY, [-half, TOP_CEILING, -half], [half, HEIGHT, half]);
        walls(site);
        site.around(4, facade);
        site.mirrored(|site| {
            site.at([2.0, 3.0, half], 0.0, fittings::torch);
            site.at([3.6, FLOORS[1] - 0.2, half], 0.0, |site| fittings::banner(site, 3.6));
        });
        rooms::build(site);

        let peak = HEIGHT + ROOF_HEIGHT;
        site.add(SLATES, Solid::tiers(&[[ROOF_HALF_WIDTH, ROOF_HALF_WIDTH, HEIGHT], [0.0, 0.0, peak]]));
        site.at([0.0, peak - 0.5, 0.0], 0.0, |site| fittings::flag(site, 4.0));
    });
}

/// Each takes one corner.
fn walls(site: &mut Site) {
    let (least, greatest) = ([-HALF_WIDTH, FLOORS[0], INSIDE], [INSIDE, TOP_CEILING, HALF_WIDTH]);
    for (degrees, doorway, porch) in [(0.0, MAIN_DOOR, MAIN_PORCH), (180.0, BACK_DOOR, BACK_PORCH)] {
        site.at([0.0; 3], degrees + 90.0, |site| site.block(MASONRY, least, greatest));
        site.at([0.0; 3], degrees, |site| {
            doorway.pierce(site, MASONRY, least, greatest);
            frame(site, &doorway);
            site.at([doorway.x, 0.0, HALF_WIDTH], 0.0, |site| steps(site, porch));
        });
    }
}

fn facade(site: &mut Site) {
    parapet(site, [1.0 - HALF_WIDTH, HALF_WIDTH - 1.0], HEIGHT, HALF_WIDTH);
    site.at([HALF_WIDTH, 0.0, HALF_WIDTH], 0.0, |site| TURRET.build(site));
    for &floor in &FLOORS[1..] {
        site.block(DAMP_STONE, [-INSIDE, floor, HALF_WIDTH], [INSIDE, floor + BAND_HEIGHT, HALF_WIDTH + BAND_RELIEF]);
        for x in WINDOWS_X {
            site.at([x, floor + SILL_HEIGHT, HALF_WIDTH], 0.0, fittings::lancet_window);
        }
    }
}

/// Two posts and a pediment.
fn frame(site: &mut Site, doorway: &Doorway) {
    const PEDIMENT_HEIGHT: f32 = 1.1;
    let ([threshold, lintel], front) = (doorway.heights, HALF_WIDTH + BAND_RELIEF);
    let (inner, outer) = (doorway.width / 2.0, doorway.width / 2.0 + BAND_HEIGHT);
    site.at([doorway.x, 0.0, 0.0], 0.0, |site| {
        site.mirrored(|site| site.block(DAMP_STONE, [inner, threshold, HALF_WIDTH], [outer, lintel, front]));
        let (eaves, peak) = (lintel + BAND_HEIGHT, lintel + PEDIMENT_HEIGHT);
        let pediment = [[-outer, lintel], [outer, lintel], [outer, eaves], [0.0, peak], [-outer, eaves]];
        site.add(DAMP_STONE, Solid::prism(&pediment, HALF_WIDTH, front));
    });
}

/// A flight against the plane z = 0, which can be climbed from three sides.
fn steps(site: &mut Site, porch: [f32; 2]) {
    const STEPS: usize = 4;
    const TREAD: f32 = 0.5;
    let rise = (FLOORS[0] - PAVING) / STEPS as f32;
    for step in 0..STEPS {
        let [half_width, depth] = porch.map(|size| size + TREAD * (STEPS - 1 - step) as f32);
        let y = PAVING + rise * step as f32;
        site.block(DRESSED_STONE, [-half_width, y, 0.0], [half_width, y + rise, depth]);
    }
}
