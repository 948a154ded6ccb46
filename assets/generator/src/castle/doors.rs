//! Doors that open, and the walls that they hang in. Each leaf is drawn shut.

use super::materials::{Brush, DARK_PLANKS, Door, Material, Role};
use super::site::Site;
use crate::color::Srgb;

const LEAF_HALF_THICKNESS: f32 = 0.05;
/// The straps across a leaf: the shares of its height that they are at, their width, and how far they stand out.
const STRAPS: [f32; 2] = [0.2, 0.8];
const STRAP_WIDTH: f32 = 0.14;
const STRAP_RELIEF: f32 = 0.02;
/// Of the same material as the planks, so that a leaf is one mesh.
const STRAP: Brush = Brush::new(Material::Planks, Srgb(0x585c68));

/// An opening in a wall, with a door that starts shut.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doorway {
    pub name: &'static str,
    /// Of its middle.
    pub x: f32,
    pub width: f32,
    /// The heights of its threshold and of its lintel.
    pub heights: [f32; 2],
}

impl Doorway {
    /// The x of each jamb.
    pub(super) fn jambs(&self) -> [f32; 2] {
        [self.x - self.width / 2.0, self.x + self.width / 2.0]
    }

    /// A wall along X from its least corner to its greatest, with this doorway through it and the leaf half way in.
    pub(super) fn pierce(&self, site: &mut Site, brush: Brush, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) {
        let ([left, right], [threshold, lintel]) = (self.jambs(), self.heights);
        site.block(brush, [x0, y0, z0], [left, y1, z1]);
        site.block(brush, [right, y0, z0], [x1, y1, z1]);
        site.block(brush, [left, lintel, z0], [right, y1, z1]);
        if threshold > y0 {
            site.block(brush, [left, y0, z0], [right, threshold, z1]);
        }
        site.at([self.x, threshold, (z0 + z1) / 2.0], 0.0, |site| self.leaf(site));
    }

    fn leaf(&self, site: &mut Site) {
        let role = Role::Leaf(Door { name: self.name, is_open: false, occludes: true });
        let (x, height, z) = (self.width / 2.0, self.heights[1] - self.heights[0], LEAF_HALF_THICKNESS);
        site.block(DARK_PLANKS.with_role(role), [-x, 0.0, -z], [x, height, z]);
        let (x, z) = (x - STRAP_RELIEF, z + STRAP_RELIEF);
        for y in STRAPS.map(|share| share * height) {
            site.block(STRAP.with_role(role), [-x, y - STRAP_WIDTH / 2.0, -z], [x, y + STRAP_WIDTH / 2.0, z]);
        }
    }
}
