//! The curtain wall, the courtyard inside it, and the stairs from one to the other.

use super::battlements::parapet;
use super::materials::{COBBLES, DAMP_STONE, DRESSED_STONE, MASONRY};
use super::plan::{FOOTING, GATE_HALF_WIDTH, PAVING, WALL_INSIDE, WALL_OUTSIDE, WALL_WALK};
use super::site::Site;
use super::stairs::Flight;
use super::{fittings, gatehouse, postern};
use crate::solid::Solid;

/// The sloping foot of the wall: how high it reaches, and how far out.
const PLINTH_TOP: f32 = 1.0;
const PLINTH_SPREAD: f32 = 0.9;
/// Parapets end here, inside the corner towers.
const PARAPET_END: f32 = WALL_OUTSIDE - 1.2;
/// The x of the banners, torches and arrow slits on each half of a wall.
const BANNER_X: f32 = 17.0;
const INNER_BANNER_X: f32 = 10.0;
const TORCH_X: f32 = 16.5;
const SLITS_X: [f32; 2] = [12.5, 21.5];

pub(super) const STAIR_WIDTH: f32 = 3.6;
/// The z of the first step. The flights climb toward -Z, so that they face whoever comes in by the gate.
pub(super) const STAIR_FOOT: f32 = 14.0;
/// The z of the last step.
const STAIR_HEAD: f32 = 1.24;
const LANDING_LENGTH: f32 = 4.5;

pub(super) fn build(site: &mut Site) {
    site.block(COBBLES, [-WALL_INSIDE, -PAVING, -WALL_INSIDE], [WALL_INSIDE, PAVING, WALL_INSIDE]);

    // The side walls take the corners, and the front and back ones fit between them.
    for (degrees, half_length) in [(90.0, WALL_OUTSIDE), (180.0, WALL_INSIDE)] {
        site.at([0.0; 3], degrees, |site| {
            wall(site, -half_length, half_length);
            facing(site, -PARAPET_END);
        });
    }
    site.at([0.0; 3], 270.0, postern_wall);
    site.mirrored(|site| {
        wall(site, GATE_HALF_WIDTH, WALL_INSIDE);
        facing(site, gatehouse::HALF_WIDTH);
        stairs(site);
    });
    site.around(4, |site| site.mirrored(ornaments));
}

fn wall(site: &mut Site, from_x: f32, to_x: f32) {
    site.block(MASONRY, [from_x, FOOTING, WALL_INSIDE], [to_x, WALL_WALK, WALL_OUTSIDE]);
}

fn postern_wall(site: &mut Site) {
    let (least, greatest) = ([-WALL_OUTSIDE, FOOTING, WALL_INSIDE], [WALL_OUTSIDE, WALL_WALK, WALL_OUTSIDE]);
    postern::DOORWAY.pierce(site, MASONRY, least, greatest);
    let [left, right] = postern::DOORWAY.jambs();
    plinth(site, -PARAPET_END, left);
    plinth(site, right, PARAPET_END);
    parapet(site, [-PARAPET_END, PARAPET_END], WALL_WALK, WALL_OUTSIDE);
    postern::build(site);
}

/// The plinth and parapet, from some x to the corner tower.
fn facing(site: &mut Site, from_x: f32) {
    plinth(site, from_x, PARAPET_END);
    parapet(site, [from_x, PARAPET_END], WALL_WALK, WALL_OUTSIDE);
}

fn plinth(site: &mut Site, from_x: f32, to_x: f32) {
    let profile = [[FOOTING, WALL_OUTSIDE], [FOOTING, WALL_OUTSIDE + PLINTH_SPREAD], [PLINTH_TOP, WALL_OUTSIDE]];
    site.add(DAMP_STONE, Solid::molding(&profile, from_x, to_x));
}

fn ornaments(site: &mut Site) {
    site.at([BANNER_X, WALL_WALK - 0.8, WALL_OUTSIDE], 0.0, |site| fittings::banner(site, 3.8));
    site.at([INNER_BANNER_X, WALL_WALK - 0.3, WALL_INSIDE], 180.0, |site| fittings::banner(site, 3.0));
    site.at([TORCH_X, 2.4, WALL_INSIDE], 180.0, fittings::torch);
    for x in SLITS_X {
        site.at([x, WALL_WALK / 2.0, WALL_OUTSIDE], 0.0, fittings::arrow_slit);
    }
}

/// A flight against the inside of the +X wall. The last step is a landing.
fn stairs(site: &mut Site) {
    let flight =
        Flight { heights: [PAVING, WALL_WALK], risers: [STAIR_FOOT, STAIR_HEAD], end: STAIR_HEAD - LANDING_LENGTH };
    site.add(DRESSED_STONE, flight.solid(WALL_INSIDE - STAIR_WIDTH, WALL_INSIDE));
}
