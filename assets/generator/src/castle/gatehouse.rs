//! The gatehouse: an arched passage under the wall walk, between two towers, with a portcullis and a bell.

use std::f32::consts::FRAC_PI_2;

use throng_math::scalar;

use super::battlements::parapet;
use super::fittings;
use super::houses::gable_roof;
use super::materials::{COBBLES, DAMP_STONE, DRESSED_STONE, Door, GOLD, IRON, MASONRY, Role, SLATES, TIMBER};
use super::plan::{FOOTING, GATE_FRONT, GATE_HALF_WIDTH, PAVING, WALL_INSIDE, WALL_OUTSIDE, WALL_WALK};
use super::site::Site;
use super::stairs::Flight;
use super::towers::Tower;
use crate::curve::spread;
use crate::solid::Solid;

/// Of the block between the towers, whose ends are inside them.
pub(super) const HALF_WIDTH: f32 = 6.0;
const HEIGHT: f32 = 11.0;

/// The heights at which the arch starts and of its crown, and the segments in each half of it.
const SPRING: f32 = 3.2;
const CROWN: f32 = 5.8;
const ARCH_SEGMENTS: usize = 5;
/// The band of darker stone round the arch: its width, and how far it stands out.
const SURROUND_WIDTH: f32 = 0.7;
const SURROUND_RELIEF: f32 = 0.2;

const TOWER: Tower = Tower { sides: 12, radius: 3.0, foot: FOOTING, top: 14.5, roof_height: 6.0 };
const TOWER_PLACE: [f32; 3] = [7.3, 0.0, WALL_OUTSIDE + 2.5];

pub(super) fn build(site: &mut Site) {
    site.block(COBBLES, [-GATE_HALF_WIDTH, FOOTING, WALL_INSIDE], [GATE_HALF_WIDTH, PAVING, GATE_FRONT]);
    site.mirrored(|site| {
        half_vault(site, [WALL_INSIDE, WALL_OUTSIDE], WALL_WALK);
        half_vault(site, [WALL_OUTSIDE, GATE_FRONT], HEIGHT);
        site.block(MASONRY, [GATE_HALF_WIDTH, FOOTING, WALL_OUTSIDE], [HALF_WIDTH, HEIGHT, GATE_FRONT]);
        half_surround(site, [GATE_FRONT, GATE_FRONT + SURROUND_RELIEF]);
        half_surround(site, [WALL_INSIDE - SURROUND_RELIEF, WALL_INSIDE]);
        for z in [WALL_INSIDE + 1.5, WALL_OUTSIDE + 0.4] {
            site.at([GATE_HALF_WIDTH, 2.2, z], -90.0, fittings::torch);
        }
        site.at(TOWER_PLACE, 0.0, |site| TOWER.build(site));
    });
    roof(site);
    roof_stairs(site);
    site.add_point("gate_in", [0.0, PAVING, WALL_INSIDE - 2.5]);
    site.at([0.0, HEIGHT - 0.8, GATE_FRONT], 0.0, |site| fittings::banner(site, 3.4));
    portcullis(site);
}

/// The front parapet has two gaps down to the floor: from behind a sill, an archer would not see the bridge.
fn roof(site: &mut Site) {
    const GAP_X: [f32; 2] = [1.2, 2.9];
    const BRINK: f32 = GATE_FRONT - 0.65;
    /// The top of the middle merlon.
    const BELFRY: [f32; 3] = [0.0, HEIGHT + 1.8, GATE_FRONT - 0.12];
    parapet(site, [-GAP_X[0], GAP_X[0]], HEIGHT, GATE_FRONT);
    site.mirrored(|site| {
        parapet(site, [GAP_X[1], HALF_WIDTH], HEIGHT, GATE_FRONT);
        site.add_numbered_point("archer", [(GAP_X[0] + GAP_X[1]) / 2.0, HEIGHT, BRINK]);
    });
    site.at(BELFRY, 0.0, belfry);
}

/// A flight on the wall walk, up the back of the gatehouse. A balcony gives the walk back the width that it takes.
fn roof_stairs(site: &mut Site) {
    const WIDTH: f32 = 2.3;
    /// Turned so that it climbs toward -X.
    const FLIGHT: Flight = Flight { heights: [WALL_WALK, HEIGHT], risers: [5.4, 0.2], end: -2.0 };
    const BALCONY_HALF_LENGTH: f32 = 8.5;
    const BALCONY_DEPTH: f32 = 1.3;
    const BALCONY_THICKNESS: f32 = 0.4;

    site.at([0.0; 3], 90.0, |site| site.add(DRESSED_STONE, FLIGHT.solid(-WALL_OUTSIDE, WIDTH - WALL_OUTSIDE)));
    for span in [[-HALF_WIDTH, -FLIGHT.risers[1]], [-FLIGHT.end, HALF_WIDTH]] {
        site.at([0.0; 3], 180.0, |site| parapet(site, span, HEIGHT, -WALL_OUTSIDE));
    }
    let corner = [-BALCONY_HALF_LENGTH, WALL_WALK - BALCONY_THICKNESS, WALL_INSIDE - BALCONY_DEPTH];
    site.block(DRESSED_STONE, corner, [BALCONY_HALF_LENGTH, WALL_WALK, WALL_INSIDE]);
}

/// A bell between two posts, under a roof.
fn belfry(site: &mut Site) {
    const POST_X: f32 = 0.62;
    const YOKE: f32 = 1.35;
    const RIDGE: f32 = 2.2;
    /// A profile of radii and heights.
    const BELL: [[f32; 2]; 4] = [[0.46, 0.45], [0.3, 0.7], [0.24, 1.15], [0.0, YOKE]];
    site.mirrored(|site| site.add(TIMBER, Solid::beam([POST_X, 0.0, 0.0], [POST_X, YOKE + 0.2, 0.0], 0.16)));
    site.add(TIMBER, Solid::beam([-POST_X, YOKE, 0.0], [POST_X, YOKE, 0.0], 0.12));
    site.add_rounded(GOLD.with_role(Role::Trim), Solid::lathe(8, &BELL));
    gable_roof(site, SLATES, [0.95, 0.6], RIDGE);
    site.add_point("bell", [0.0, BELL[1][1], 0.0]);
}

/// A point of the arch, or of a curve `outset` beyond it, counting from its spring on the +X side.
fn arch(point: usize, outset: f32) -> [f32; 2] {
    let (sin, cos) = scalar::sin_cos(FRAC_PI_2 * point as f32 / ARCH_SEGMENTS as f32);
    [(GATE_HALF_WIDTH + outset) * cos, SPRING + (CROWN - SPRING + outset) * sin]
}

/// The masonry over the +X half of the passage.
fn half_vault(site: &mut Site, [from_z, to_z]: [f32; 2], top: f32) {
    let mut outline = vec![[GATE_HALF_WIDTH, top]];
    outline.extend((0..=ARCH_SEGMENTS).map(|point| arch(point, 0.0)));
    outline.push([0.0, top]);
    site.add(MASONRY, Solid::prism(&outline, from_z, to_z));
}

fn half_surround(site: &mut Site, [from_z, to_z]: [f32; 2]) {
    let section = |[inner, outer]: [[f32; 2]; 2]| {
        [(inner, from_z), (outer, from_z), (outer, to_z), (inner, to_z)].map(|([x, y], z)| [x, y, z].into()).to_vec()
    };
    let mut sections = vec![section([[GATE_HALF_WIDTH, FOOTING], [GATE_HALF_WIDTH + SURROUND_WIDTH, FOOTING]])];
    sections.extend((0..=ARCH_SEGMENTS).map(|point| section([arch(point, 0.0), arch(point, SURROUND_WIDTH)])));
    site.add(DAMP_STONE, Solid::loft(&sections));
}

/// Drawn lowered. Raised by its own height, it is still under the roof.
fn portcullis(site: &mut Site) {
    const BARS: usize = 15;
    const RAILS: usize = 7;
    const TOP: f32 = 5.5;
    /// Clear of the railings of the raised drawbridge.
    const Z: f32 = GATE_FRONT - 1.5;
    let iron = IRON.with_role(Role::Leaf(Door { name: "gate", is_open: true, occludes: false }));
    for x in spread(-GATE_HALF_WIDTH, GATE_HALF_WIDTH, BARS) {
        site.add(iron, Solid::beam([x, PAVING, Z], [x, TOP, Z], 0.14));
    }
    for y in spread(PAVING, TOP, RAILS) {
        site.add(iron, Solid::beam([-GATE_HALF_WIDTH, y, Z], [GATE_HALF_WIDTH, y, Z], 0.1));
    }
}
