//! The way over the moat: a lowered drawbridge, then a stone span with low walls.

use super::materials::{COBBLES, DAMP_STONE, DRESSED_STONE, IRON, PLANKS, TIMBER};
use super::plan::{BRIDGE_END, FOOTING, GATE_FRONT, GATE_HALF_WIDTH, MOAT_BANK, PAVING};
use super::site::Site;
use crate::solid::Solid;

/// The z at which the drawbridge rests on the stone span.
const PIER_FRONT: f32 = GATE_FRONT + 4.5;
const PIER_LENGTH: f32 = 1.2;
const DECK_UNDERSIDE: f32 = -0.25;
/// The height at which the chains enter the gatehouse.
const HAWSE: f32 = 7.2;
const WALL_HEIGHT: f32 = 1.0;
const WALL_THICKNESS: f32 = 0.5;
const POST_HALF_WIDTH: f32 = 0.42;
const POST_HEIGHT: f32 = 1.6;

pub(super) fn build(site: &mut Site) {
    let (inner, outer) = (GATE_HALF_WIDTH, GATE_HALF_WIDTH + WALL_THICKNESS);
    site.block(PLANKS, [-inner, DECK_UNDERSIDE, GATE_FRONT], [inner, PAVING, PIER_FRONT]);
    site.block(COBBLES, [-inner, DECK_UNDERSIDE, PIER_FRONT], [inner, PAVING, BRIDGE_END]);
    for z in [PIER_FRONT, MOAT_BANK - PIER_LENGTH] {
        site.block(DAMP_STONE, [-outer, FOOTING, z], [outer, DECK_UNDERSIDE, z + PIER_LENGTH]);
    }
    site.mirrored(|site| {
        let edge = inner + 0.1;
        site.add(TIMBER, Solid::beam([edge, PAVING, GATE_FRONT], [edge, PAVING, PIER_FRONT], 0.3));
        site.add(IRON.scenery(), Solid::beam([edge, PAVING, PIER_FRONT - 0.4], [edge, HAWSE, GATE_FRONT], 0.1));
        site.block(DRESSED_STONE, [inner, DECK_UNDERSIDE, PIER_FRONT], [outer, PAVING + WALL_HEIGHT, BRIDGE_END]);
        site.at([(inner + outer) / 2.0, 0.0, BRIDGE_END], 0.0, post);
    });
}

fn post(site: &mut Site) {
    let half = POST_HALF_WIDTH;
    let profile = [[half, half, DECK_UNDERSIDE], [half, half, POST_HEIGHT], [0.0, 0.0, POST_HEIGHT + half]];
    site.add(DRESSED_STONE, Solid::tiers(&profile));
}
