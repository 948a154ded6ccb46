//! The gatehouse: an arched passage under the wall walk, between two towers, with its portcullis raised.

use std::f32::consts::FRAC_PI_2;

use throng_math::scalar;

use super::battlements::parapet;
use super::fittings;
use super::materials::{COBBLES, DAMP_STONE, IRON, MASONRY};
use super::plan::{FOOTING, GATE_FRONT, GATE_HALF_WIDTH, PAVING, WALL_INSIDE, WALL_OUTSIDE, WALL_WALK};
use super::site::Site;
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
        for z in [WALL_INSIDE + 1.5, GATE_FRONT - 2.0] {
            site.at([GATE_HALF_WIDTH, 2.2, z], -90.0, fittings::torch);
        }
        site.at(TOWER_PLACE, 0.0, |site| TOWER.build(site));
    });
    parapet(site, [-HALF_WIDTH, HALF_WIDTH], HEIGHT, GATE_FRONT);
    site.at([0.0; 3], 180.0, |site| parapet(site, [-HALF_WIDTH, HALF_WIDTH], HEIGHT, -WALL_OUTSIDE));
    site.at([0.0, HEIGHT - 0.8, GATE_FRONT], 0.0, |site| fittings::banner(site, 3.4));
    portcullis(site);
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

fn portcullis(site: &mut Site) {
    const BARS: usize = 11;
    const TIPS: f32 = 3.9;
    const RAILS: [f32; 3] = [4.3, 4.85, 5.4];
    let z = GATE_FRONT - 0.5;
    for x in spread(-GATE_HALF_WIDTH, GATE_HALF_WIDTH, BARS) {
        site.add(IRON, Solid::beam([x, TIPS, z], [x, CROWN, z], 0.14));
    }
    for y in RAILS {
        site.add(IRON, Solid::beam([-GATE_HALF_WIDTH, y, z], [GATE_HALF_WIDTH, y, z], 0.1));
    }
}
