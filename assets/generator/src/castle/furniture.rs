//! What stands in the keep. Each piece is drawn on the origin, facing +Z.

use super::materials::{CRIMSON, DARK_PLANKS, DRESSED_STONE, GOLD, PLANKS, Role, TIMBER};
use super::site::Site;
use crate::solid::Solid;

/// What hides someone who crouches, and not someone who stands.
pub(super) const COVER_HEIGHT: f32 = 1.2;
pub(super) const PEDESTAL_HEIGHT: f32 = 0.9;

pub(super) fn sideboard(site: &mut Site) {
    const TOP: f32 = COVER_HEIGHT - 0.08;
    site.block(DARK_PLANKS, [-1.1, 0.0, -0.35], [1.1, TOP, 0.35]);
    site.block(TIMBER, [-1.16, TOP, -0.41], [1.16, COVER_HEIGHT, 0.41]);
}

pub(super) fn table(site: &mut Site) {
    const UNDERSIDE: f32 = 0.72;
    site.block(PLANKS, [-1.4, UNDERSIDE, -0.55], [1.4, UNDERSIDE + 0.1, 0.55]);
    site.mirrored(|site| site.block(TIMBER, [0.95, 0.0, -0.45], [1.1, UNDERSIDE, 0.45]));
}

/// With a cushion on top.
pub(super) fn pedestal(site: &mut Site) {
    const TOP: f32 = PEDESTAL_HEIGHT - 0.06;
    site.add(DRESSED_STONE, Solid::tiers(&[[0.38, 0.38, 0.0], [0.24, 0.24, 0.25], [0.34, 0.34, TOP]]));
    site.add(CRIMSON, Solid::tiers(&[[0.28, 0.28, TOP], [0.24, 0.24, PEDESTAL_HEIGHT]]));
}

/// Open, and heaped with gold.
pub(super) fn treasure_chest(site: &mut Site) {
    const RIM: f32 = 0.7;
    site.block(DARK_PLANKS, [-0.7, 0.0, -0.4], [0.7, RIM, 0.4]);
    site.block(DARK_PLANKS, [-0.7, RIM, -0.48], [0.7, 2.0 * RIM, -0.4]);
    site.add(GOLD.with_role(Role::Trim), Solid::tiers(&[[0.62, 0.33, RIM], [0.25, 0.08, RIM + 0.22]]));
}
