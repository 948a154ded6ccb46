//! The farms outside the town: low walls round the fields, haystacks and a windmill.

use throng_math::{Affine, UnitQuaternion};

use super::materials::{Brush, DAMP_STONE, LINEN, MASONRY, SHINGLES, TIMBER};
use super::plan::{FIELDS, FOUNDATION, Spot, WINDMILL};
use super::site::Site;
use super::{fittings, land};
use crate::Vector;
use crate::color::Srgb;
use crate::solid::Solid;

/// Low enough to vault, and too thin to stand on.
const WALL_HEIGHT: f32 = 1.0;
const WALL_THICKNESS: f32 = 0.5;
/// The length over which a wall's top is straight.
const WALL_SEGMENT: f32 = 3.0;
/// The gap in the middle of each side of a field.
const GATEWAY: f32 = 7.0;

const HAY: Brush = Brush::plain(Srgb(0xd8b860));
/// A profile of radii and heights.
const HAYSTACK: [[f32; 2]; 4] = [[1.3, -FOUNDATION], [1.55, 1.1], [1.0, 2.3], [0.0, 3.4]];
const HAYSTACKS: [[f32; 2]; 5] = [[62.0, 17.0], [73.0, 30.0], [71.0, 16.0], [-56.0, -52.0], [52.0, -60.0]];

pub(super) fn build(site: &mut Site) {
    for (center, half_size) in FIELDS {
        enclosure(site, center.into(), half_size.into());
    }
    for spot in HAYSTACKS {
        site.at(land::surface(spot), 0.0, |site| site.add(HAY, Solid::lathe(8, &HAYSTACK)));
    }
    site.at(land::surface(WINDMILL), 25.0, windmill);
}

/// Two walls from each corner, which meet there without overlapping.
fn enclosure(site: &mut Site, center: Spot, half_size: Spot) {
    for signs in [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(Spot::from) {
        let spot = |x: f32, z: f32| center + Spot::new(x, z).component_mul(&signs);
        let (gatepost, overlap) = (GATEWAY / 2.0, WALL_THICKNESS / 2.0);
        low_wall(site, spot(gatepost, half_size.y), spot(half_size.x + overlap, half_size.y));
        low_wall(site, spot(half_size.x, gatepost), spot(half_size.x, half_size.y - overlap));
    }
}

fn low_wall(site: &mut Site, from: Spot, to: Spot) {
    let along = (to - from).normalize();
    let aside = Vector::new(along.y, 0.0, -along.x) * WALL_THICKNESS / 2.0;
    let (down, up) = (Vector::y() * -FOUNDATION, Vector::y() * WALL_HEIGHT);
    let segments = ((to - from).norm() / WALL_SEGMENT).ceil() as usize + 1;
    let section = |index: usize| {
        let ground = land::surface(from.lerp(&to, index as f32 / segments as f32));
        [down - aside, down + aside, up + aside, up - aside].map(|offset| ground + offset).to_vec()
    };
    site.add(DAMP_STONE, Solid::loft(&(0..=segments).map(section).collect::<Vec<_>>()));
}

fn windmill(site: &mut Site) {
    const RADIUS: f32 = 3.3;
    const PORCH_FRONT: f32 = 3.3;
    const HEIGHT: f32 = 10.0;
    const HUB: [f32; 3] = [0.0, HEIGHT + 0.6, 3.6];
    const SAIL_LENGTH: f32 = 7.6;
    const SAIL_WIDTH: f32 = 1.7;

    site.add(MASONRY, Solid::lathe(8, &[[RADIUS, -2.0 * FOUNDATION], [0.7 * RADIUS, HEIGHT]]));
    site.add(SHINGLES, Solid::lathe(8, &[[0.85 * RADIUS, HEIGHT], [0.6 * RADIUS, HEIGHT + 1.8], [0.0, HEIGHT + 4.0]]));
    site.block(MASONRY, [-1.1, -FOUNDATION, 0.0], [1.1, 2.9, PORCH_FRONT]);
    site.at([0.0, -0.2, PORCH_FRONT], 0.0, |site| fittings::door(site, 1.2, 2.5));

    site.add(TIMBER, Solid::beam([0.0, HUB[1], 0.0], [0.0, HUB[1], HUB[2] + 0.4], 0.5));
    for degrees in [30.0_f32, 120.0, 210.0, 300.0] {
        let spin = UnitQuaternion::from_axis_angle(&Vector::z_axis(), degrees.to_radians());
        site.within(Affine::new(spin.to_rotation_matrix().into_inner(), HUB.into()), |site| {
            site.add(TIMBER.scenery(), Solid::beam([0.0, 0.2, 0.0], [0.0, SAIL_LENGTH, 0.0], 0.24));
            site.block(LINEN.scenery(), [0.0, 0.2 * SAIL_LENGTH, -0.03], [SAIL_WIDTH, SAIL_LENGTH - 0.1, 0.03]);
        });
    }
}
