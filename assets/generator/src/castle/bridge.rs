//! The way over the moat: a lowered drawbridge, then a stone span with low walls; and the winch inside the gate.

use throng_math::{Affine, Matrix3};

use super::materials::{
    BARRIER, Brush, COBBLES, DAMP_STONE, DARK_PLANKS, DRESSED_STONE, Door, IRON, PLANKS, Role, TIMBER,
};
use super::plan::{BRIDGE_END, FOOTING, GATE_FRONT, GATE_HALF_WIDTH, MOAT_BANK, PAVING, WALL_INSIDE};
use super::site::Site;
use crate::Vector;
use crate::curve::spread;
use crate::solid::Solid;

/// The z at which the drawbridge rests on the stone span.
const PIER_FRONT: f32 = GATE_FRONT + 4.5;
const PIER_LENGTH: f32 = 1.2;
const DECK_UNDERSIDE: f32 = -0.25;
const WALL_HEIGHT: f32 = 1.0;
const WALL_THICKNESS: f32 = 0.5;
const POST_HALF_WIDTH: f32 = 0.42;
const POST_HEIGHT: f32 = 1.6;

const LEAF: Role = Role::Leaf(Door { name: "drawbridge", is_open: true, occludes: false });
const WINCH: [f32; 3] = [5.8, PAVING, WALL_INSIDE - 0.8];

pub(super) fn build(site: &mut Site) {
    let (inner, outer) = (GATE_HALF_WIDTH, GATE_HALF_WIDTH + WALL_THICKNESS);
    drawbridge(site);
    site.at(WINCH, 180.0, winch);
    site.add_point("bridge_end", [0.0, PAVING, BRIDGE_END]);
    site.block(COBBLES, [-inner, DECK_UNDERSIDE, PIER_FRONT], [inner, PAVING, BRIDGE_END]);
    for z in [PIER_FRONT, MOAT_BANK - PIER_LENGTH] {
        site.block(DAMP_STONE, [-outer, FOOTING, z], [outer, DECK_UNDERSIDE, z + PIER_LENGTH]);
    }
    site.mirrored(|site| {
        site.block(DRESSED_STONE, [inner, DECK_UNDERSIDE, PIER_FRONT], [outer, PAVING + WALL_HEIGHT, BRIDGE_END]);
        site.at([(inner + outer) / 2.0, 0.0, BRIDGE_END], 0.0, post);
    });
}

/// A door is not solid, so barriers of the same shape bear whoever crosses it.
fn drawbridge(site: &mut Site) {
    for brush in [PLANKS.with_role(LEAF), BARRIER] {
        site.block(brush, [-GATE_HALF_WIDTH, DECK_UNDERSIDE, GATE_FRONT], [GATE_HALF_WIDTH, PAVING, PIER_FRONT]);
    }
    site.mirrored(|site| railing(site, DARK_PLANKS.with_role(LEAF)));
    site.add_point("drawbridge_hinge", [0.0, PAVING, GATE_FRONT]);
    site.add_point("gate_out", [0.0, PAVING, (GATE_FRONT + PIER_FRONT) / 2.0]);
}

/// A shut door cuts the navmesh only where it is higher than agents climb, so the deck alone would cut nothing.
fn railing(site: &mut Site, brush: Brush) {
    const POSTS: usize = 4;
    const THICKNESS: f32 = 0.14;
    let (inner, top) = (GATE_HALF_WIDTH - THICKNESS, PAVING + WALL_HEIGHT);
    site.block(brush, [inner, top - THICKNESS, GATE_FRONT], [GATE_HALF_WIDTH, top, PIER_FRONT]);
    for z in spread(GATE_FRONT, PIER_FRONT, POSTS) {
        site.block(
            brush,
            [inner, PAVING, z - THICKNESS / 2.0],
            [GATE_HALF_WIDTH, top - THICKNESS, z + THICKNESS / 2.0],
        );
    }
    site.block(BARRIER, [inner, PAVING, GATE_FRONT], [GATE_HALF_WIDTH, top, PIER_FRONT]);
}

/// A drum between two trestles, with spokes to turn it by and a chain that goes up the wall behind.
fn winch(site: &mut Site) {
    const AXLE: f32 = 0.95;
    const DRUM_RADIUS: f32 = 0.26;
    const DRUM_END: f32 = 0.6;
    const SPOKE: f32 = 0.45;
    const SPOKES_X: f32 = 0.82;
    const CHAIN_TOP: f32 = 6.5;

    let drum = Solid::lathe(8, &[[DRUM_RADIUS, -DRUM_END], [DRUM_RADIUS, DRUM_END]]);
    let laid = Matrix3::from_columns(&[Vector::y(), Vector::x(), Vector::z()]);
    site.add(DARK_PLANKS, drum.placed(&Affine::new(laid, Vector::y() * AXLE)));
    site.mirrored(|site| {
        let trestle = [[0.0, -0.5], [0.0, 0.5], [AXLE + 0.2, 0.14], [AXLE + 0.2, -0.14]];
        site.add(TIMBER, Solid::molding(&trestle, DRUM_END, DRUM_END + 0.16));
        for (x, z) in [(SPOKES_X, SPOKE), (SPOKES_X + 0.06, -SPOKE)] {
            site.add(IRON.with_role(Role::Trim), Solid::beam([x, AXLE - SPOKE, -z], [x, AXLE + SPOKE, z], 0.07));
        }
    });
    site.add(IRON.with_role(Role::Trim), Solid::beam([0.0, AXLE, -DRUM_RADIUS], [0.0, CHAIN_TOP, -0.6], 0.08));
    site.add_point("winch", [0.0, 0.0, 1.2]);
}

fn post(site: &mut Site) {
    let half = POST_HALF_WIDTH;
    let profile = [[half, half, DECK_UNDERSIDE], [half, half, POST_HEIGHT], [0.0, 0.0, POST_HEIGHT + half]];
    site.add(DRESSED_STONE, Solid::tiers(&profile));
}
