//! Towers. Those of the curtain wall stand out from it, so that the wall walk passes behind them unbroken.

use std::f32::consts::PI;

use throng_math::scalar;

use super::fittings;
use super::materials::{DAMP_STONE, DRESSED_STONE, MASONRY, SLATES};
use super::plan::{FOOTING, WALL_OUTSIDE};
use super::site::Site;
use crate::solid::Solid;

/// How far a tower's foot, its gallery and its eaves stand out from its shaft.
const PLINTH_SPREAD: f32 = 0.8;
const GALLERY_OVERHANG: f32 = 0.45;
const EAVES: f32 = 1.0;
const PLINTH_HEIGHT: f32 = 3.4;
const GALLERY_HEIGHT: f32 = 2.4;
const CORBEL_HEIGHT: f32 = 0.7;

const CORNER_TOWER: Tower = Tower { sides: 12, radius: 4.2, foot: FOOTING, top: 14.0, roof_height: 8.0 };
/// From the centre of the castle to that of a corner tower, along X and along Z.
const CORNER: f32 = WALL_OUTSIDE + 1.2;
const WALL_TOWER: Tower = Tower { sides: 4, radius: 3.8, foot: FOOTING, top: 11.8, roof_height: 5.2 };
const WALL_TOWER_OUT: f32 = WALL_OUTSIDE + 2.1;

/// A shaft on a sloping foot, with a corbelled gallery under a pointed roof.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tower {
    /// A multiple of four, so that a flat side faces along each axis.
    pub sides: usize,
    /// From its axis to a corner of the shaft.
    pub radius: f32,
    /// The heights at which the masonry starts and ends.
    pub foot: f32,
    pub top: f32,
    pub roof_height: f32,
}

pub(super) fn build(site: &mut Site) {
    for [x, z] in [[CORNER, CORNER], [CORNER, -CORNER], [-CORNER, -CORNER], [-CORNER, CORNER]] {
        site.at([x, 0.0, z], 0.0, |site| {
            CORNER_TOWER.build(site);
            CORNER_TOWER.fly_flag(site);
        });
    }
    for [x, z] in [[WALL_TOWER_OUT, 0.0], [0.0, -WALL_TOWER_OUT], [-WALL_TOWER_OUT, 0.0]] {
        site.at([x, 0.0, z], 0.0, |site| WALL_TOWER.build(site));
    }
}

impl Tower {
    pub(super) fn build(&self, site: &mut Site) {
        let Self { sides, radius, foot, top, roof_height } = *self;
        let (plinth_top, gallery_floor) = (foot + PLINTH_HEIGHT, top - GALLERY_HEIGHT);
        let (shaft_top, gallery) = (gallery_floor - CORBEL_HEIGHT, radius + GALLERY_OVERHANG);
        site.add(DAMP_STONE, Solid::lathe(sides, &[[radius + PLINTH_SPREAD, foot], [radius, plinth_top]]));
        site.add(MASONRY, Solid::lathe(sides, &[[radius, plinth_top], [radius, shaft_top]]));
        site.add(DRESSED_STONE, Solid::lathe(sides, &[[radius, shaft_top], [gallery, gallery_floor], [gallery, top]]));

        // The roof flares at its eaves, but is nowhere flat enough to stand on.
        let roof = [[radius + EAVES, top], [0.68 * radius, top + 0.33 * roof_height], [0.0, top + roof_height]];
        site.add(SLATES, Solid::lathe(sides, &roof));

        let to_face = |radius: f32| radius * scalar::cos(PI / sides as f32);
        site.around(4, |site| {
            site.at([0.0, gallery_floor + 0.3, to_face(gallery)], 0.0, fittings::arrow_slit);
            site.at([0.0, (plinth_top + shaft_top) / 2.0, to_face(radius)], 0.0, fittings::arrow_slit);
        });
    }

    pub(super) fn fly_flag(&self, site: &mut Site) {
        site.at([0.0, self.top + self.roof_height - 0.5, 0.0], 0.0, |site| fittings::flag(site, 3.0));
    }
}
