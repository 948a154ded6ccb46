//! The named points out of doors that belong to no one building.

use super::land;
use super::plan::{PASTURES, PAVING, WALL_INSIDE, WALL_WALK};
use super::site::Site;

const ON_PAVING: [(&str, [f32; 2]); 4] =
    [("start", [0.0, 75.0]), ("market", [0.0, 60.0]), ("courtyard", [0.0, 11.0]), ("keep_steps", [0.0, 4.2])];
const ESCAPE: [f32; 2] = [0.0, 81.0];
/// A round of the keep.
const WARD: [[f32; 2]; 4] = [[-6.0, 9.0], [16.5, 4.0], [13.0, -20.5], [-14.0, -20.5]];
const CRATES: [[f32; 2]; 8] = [
    [-6.0, 17.0],
    [9.0, 16.5],
    [-17.0, -10.0],
    [-18.5, -17.0],
    [13.0, -4.0],
    [-10.0, 61.5],
    [10.5, 62.0],
    [-4.0, 72.0],
];
/// The brink of the wall walk over the courtyard, where no parapet is in the way.
const BRINK: f32 = WALL_INSIDE + 0.55;
const ARCHERS: [[f32; 2]; 4] = [[-13.0, BRINK], [13.0, BRINK], [BRINK, 6.0], [-BRINK, -17.0]];
const SKY: [[f32; 3]; 3] = [[0.0, 28.0, 60.0], [48.0, 32.0, -10.0], [-48.0, 30.0, 5.0]];

pub(super) fn build(site: &mut Site) {
    for (name, [x, z]) in ON_PAVING {
        site.add_point(name, [x, PAVING, z]);
    }
    site.add_point("escape", land::surface(ESCAPE));
    for (kind, y, spots) in [("ward", PAVING, &WARD[..]), ("crate", PAVING, &CRATES), ("archer", WALL_WALK, &ARCHERS)] {
        spots.iter().for_each(|&[x, z]| site.add_numbered_point(kind, [x, y, z]));
    }
    for spot in PASTURES {
        site.add_numbered_point("pasture", land::surface(spot));
    }
    for place in SKY {
        site.add_numbered_point("sky", place);
    }
}
