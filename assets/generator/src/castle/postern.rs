//! The back way in: a low door in the -X wall, and stones to jump on across the moat. Drawn as if in the +Z wall.

use super::doors::Doorway;
use super::fittings;
use super::materials::DAMP_STONE;
use super::plan::{FOOTING, MOAT_BANK, PAVING, WALL_OUTSIDE};
use super::site::Site;
use crate::solid::Solid;

pub(super) const DOORWAY: Doorway = Doorway { name: "postern", x: -14.0, width: 1.8, heights: [PAVING, PAVING + 2.8] };

const LANDING_HALF_WIDTH: f32 = 1.6;
const STONES: usize = 2;
/// Across a stone's flat sides, and from its axis to a corner.
const STONE_WIDTH: f32 = 2.0;
const STONE_RADIUS: f32 = 1.08;
/// Too high above the moat's bed to vault onto, so whoever falls in starts again from the bank.
const STONE_TOP: f32 = -0.15;
const GAP: f32 = 1.4;

pub(super) fn build(site: &mut Site) {
    let (x, stride) = (DOORWAY.x, GAP + STONE_WIDTH);
    let brink = MOAT_BANK - GAP - stride * STONES as f32;
    site.block(DAMP_STONE, [x - LANDING_HALF_WIDTH, FOOTING, WALL_OUTSIDE], [x + LANDING_HALF_WIDTH, PAVING, brink]);
    site.at([x + LANDING_HALF_WIDTH, 2.2, WALL_OUTSIDE], 0.0, fittings::torch);
    for stone in 1..=STONES {
        let pier = Solid::lathe(8, &[[STONE_RADIUS, FOOTING], [STONE_RADIUS, STONE_TOP]]);
        site.at([x, 0.0, brink + stride * stone as f32 - STONE_WIDTH / 2.0], 0.0, |site| site.add(DAMP_STONE, pier));
    }
}
