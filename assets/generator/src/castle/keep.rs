//! The keep: a square tower with a turret at each corner, at the back of the courtyard.

use super::battlements::parapet;
use super::fittings;
use super::materials::{DAMP_STONE, DRESSED_STONE, MASONRY, SLATES};
use super::plan::PAVING;
use super::site::Site;
use super::towers::Tower;
use crate::solid::Solid;

const PLACE: [f32; 3] = [0.0, 0.0, -9.5];
const HALF_WIDTH: f32 = 7.0;
const HEIGHT: f32 = 19.0;
const PLINTH_HEIGHT: f32 = 1.0;
const ROOF_HALF_WIDTH: f32 = 5.6;
const ROOF_HEIGHT: f32 = 10.0;
/// The heights of the bands that mark its floors.
const FLOORS: [f32; 2] = [6.5, 12.5];
const BAND_HEIGHT: f32 = 0.35;
const BAND_RELIEF: f32 = 0.2;
const SILL_HEIGHT: f32 = 2.0;
const WINDOWS_X: [f32; 3] = [-3.0, 0.0, 3.0];
const TURRET: Tower = Tower { sides: 8, radius: 2.1, foot: -0.5, top: 23.0, roof_height: 5.5 };

pub(super) fn build(site: &mut Site) {
    site.at(PLACE, 0.0, |site| {
        course(site, 0.0, PLINTH_HEIGHT);
        site.block(MASONRY, [-HALF_WIDTH, PLINTH_HEIGHT, -HALF_WIDTH], [HALF_WIDTH, HEIGHT, HALF_WIDTH]);
        for y in FLOORS {
            course(site, y, y + BAND_HEIGHT);
        }
        site.around(4, side);
        entrance(site);

        let peak = HEIGHT + ROOF_HEIGHT;
        site.add(SLATES, Solid::tiers(&[[ROOF_HALF_WIDTH, ROOF_HALF_WIDTH, HEIGHT], [0.0, 0.0, peak]]));
        site.at([0.0, peak - 0.5, 0.0], 0.0, |site| fittings::flag(site, 4.0));
    });
}

/// A band of darker stone all round, between two heights.
fn course(site: &mut Site, bottom: f32, top: f32) {
    let half = HALF_WIDTH + BAND_RELIEF;
    site.block(DAMP_STONE, [-half, bottom, -half], [half, top, half]);
}

fn side(site: &mut Site) {
    parapet(site, [1.0 - HALF_WIDTH, HALF_WIDTH - 1.0], HEIGHT, HALF_WIDTH);
    site.at([HALF_WIDTH, 0.0, HALF_WIDTH], 0.0, |site| TURRET.build(site));
    for floor in FLOORS {
        for x in WINDOWS_X {
            site.at([x, floor + SILL_HEIGHT, HALF_WIDTH], 0.0, fittings::lancet_window);
        }
    }
}

/// A door between two banners, up a flight that can be climbed from three sides.
fn entrance(site: &mut Site) {
    const STEPS: usize = 4;
    const TREAD: f32 = 0.5;
    const PORCH: [f32; 2] = [2.0, 1.6];
    /// Just above the plinth, so that the two tops are not in one plane.
    const THRESHOLD: f32 = PLINTH_HEIGHT + 0.05;
    let rise = (THRESHOLD - PAVING) / STEPS as f32;
    for step in 0..STEPS {
        let [half_width, depth] = PORCH.map(|size| size + TREAD * (STEPS - 1 - step) as f32);
        let y = PAVING + rise * step as f32;
        site.block(DRESSED_STONE, [-half_width, y, HALF_WIDTH], [half_width, y + rise, HALF_WIDTH + depth]);
    }
    site.at([0.0, PLINTH_HEIGHT, HALF_WIDTH], 0.0, |site| fittings::door(site, 2.6, 4.0));
    site.mirrored(|site| site.at([2.0, 3.0, HALF_WIDTH], 0.0, fittings::torch));
    site.mirrored(|site| site.at([3.3, FLOORS[0] - 0.2, HALF_WIDTH], 0.0, |site| fittings::banner(site, 3.6)));
}
