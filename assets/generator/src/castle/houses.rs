//! Half-timbered houses, each with its gable and its door toward the street.

use throng_math::Rng;

use super::materials::{Brush, CLAY_TILES, DAMP_STONE, DARK_PLANKS, MASONRY, Material, SHINGLES};
use super::plan::{FOUNDATION, PAVING};
use super::site::Site;
use super::{fittings, land};
use crate::color::Srgb;
use crate::solid::Solid;

/// Each house's spot, the way it faces in degrees, and its timbered storeys.
pub(super) const PLOTS: [([f32; 2], f32, u8); 15] = [
    ([-26.5, 56.5], 90.0, 1),
    ([-26.0, 67.0], 90.0, 2),
    ([-26.5, 77.5], 96.0, 1),
    ([26.0, 56.5], -90.0, 2),
    ([26.5, 67.0], -90.0, 1),
    ([26.0, 77.5], -95.0, 1),
    ([-41.0, 55.0], 165.0, 1),
    ([-44.0, 72.0], 20.0, 0),
    ([41.5, 55.0], 195.0, 1),
    ([44.0, 73.0], -15.0, 0),
    ([56.0, 50.0], 235.0, 0),
    ([57.0, -12.0], -5.0, 1),
    ([-56.0, -11.0], 5.0, 0),
    ([-11.5, -56.5], 90.0, 1),
    ([-12.5, -68.0], 82.0, 0),
];

const GROUND_FLOOR_HEIGHT: f32 = 2.8;
const STOREY_HEIGHT: f32 = 2.5;
/// How far each storey juts out over the one below, and the roof over the top one.
const JETTY: f32 = 0.25;
const EAVES: f32 = 0.45;
/// A roof's rise for each metre across: too steep to stand on.
const PITCH: f32 = 1.15;
const ROOF_THICKNESS: f32 = 0.3;
/// Above the ridge.
const CHIMNEY_HEIGHT: f32 = 0.6;
const CHIMNEY_HALF_WIDTH: f32 = 0.42;

const LIMEWASHES: [Srgb; 4] = [Srgb(0xffffff), Srgb(0xfff0cc), Srgb(0xffe6dc), Srgb(0xf8f8ee)];
const SHUTTERS: [Srgb; 3] = [Srgb(0x4c7050), Srgb(0x4a6688), Srgb(0x94483a)];
const ROOFS: [Brush; 3] = [CLAY_TILES, SHINGLES, Brush::new(Material::RoofTiles, Srgb(0xb85c48))];

pub(super) fn build(site: &mut Site) {
    let mut rng = Rng::new(3);
    for (index, (spot, degrees, storeys)) in PLOTS.into_iter().enumerate() {
        let house = House {
            half_size: [rng.range(2.7..3.1), rng.range(3.8..4.5)],
            storeys,
            walls: Brush::new(Material::HalfTimber, LIMEWASHES[index % LIMEWASHES.len()]),
            shutters: Brush::plain(SHUTTERS[index / 2 % SHUTTERS.len()]),
            roof: ROOFS[index % ROOFS.len()],
        };
        site.at(land::surface(spot), degrees, |site| house.build(site));
    }
}

struct House {
    /// Along X and Z, at the ground.
    half_size: [f32; 2],
    storeys: u8,
    walls: Brush,
    shutters: Brush,
    roof: Brush,
}

impl House {
    fn build(&self, site: &mut Site) {
        self.ground_floor(site);
        let (mut half_size, mut top) = (self.half_size, GROUND_FLOOR_HEIGHT);
        for _ in 0..self.storeys {
            half_size = half_size.map(|half| half + JETTY);
            let [x, z] = half_size;
            site.block(self.walls, [-x, top, -z], [x, top + STOREY_HEIGHT, z]);
            top += STOREY_HEIGHT;
        }
        site.at([0.0, top, 0.0], 0.0, |site| self.attic(site, half_size));
    }

    fn ground_floor(&self, site: &mut Site) {
        const SILL: f32 = 1.2;
        let [x, z] = self.half_size;
        site.block(MASONRY, [-x, -FOUNDATION, -z], [x, GROUND_FLOOR_HEIGHT, z]);
        site.at([-x / 2.5, -PAVING, z], 0.0, |site| fittings::door(site, 1.2, 2.4));
        for (place, degrees) in [([x / 2.5, SILL, z], 0.0), ([x, SILL, 0.0], 90.0), ([-x, SILL, 0.0], -90.0)] {
            site.at(place, degrees, |site| fittings::shuttered_window(site, self.shutters));
        }
    }

    fn attic(&self, site: &mut Site, [x, z]: [f32; 2]) {
        let ridge = PITCH * x;
        site.add(DARK_PLANKS, Solid::prism(&[[-x, 0.0], [x, 0.0], [0.0, ridge]], -z, z));
        gable_roof(site, self.roof, [x + EAVES, z + EAVES], ridge);
        site.around(2, |site| {
            site.at([0.0, ridge / 4.0, z], 0.0, |site| fittings::shuttered_window(site, self.shutters));
        });
        let chimney = Solid::tiers(&[0.0, ridge + CHIMNEY_HEIGHT].map(|y| [CHIMNEY_HALF_WIDTH, CHIMNEY_HALF_WIDTH, y]));
        site.at([x / 2.0, 0.0, -z / 2.0], 0.0, |site| site.add(DAMP_STONE, chimney));
    }
}

/// A roof whose ridge runs along Z, with its underside at the height `ridge`.
pub(super) fn gable_roof(site: &mut Site, brush: Brush, [x, z]: [f32; 2], ridge: f32) {
    let (eaves, thick) = (ridge - PITCH * x, ROOF_THICKNESS);
    let chevron =
        [[0.0, ridge], [x, eaves], [x, eaves + thick], [0.0, ridge + thick], [-x, eaves + thick], [-x, eaves]];
    site.add(brush, Solid::prism(&chevron, -z, z));
}
