//! How much a file may ask for. Totals are added up from what a file declares, before anything is allocated, since
//! a few bytes can declare a billion vertices or place one mesh a million times.

use crate::error::{Result, fault};

/// The most of something that one import may hold.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) most: usize,
    unit: &'static str,
}

pub(crate) const FILE_BYTES: Limit = Limit { most: 2_000_000_000, unit: "bytes of files" };
pub(crate) const UNPACKED_BYTES: Limit = Limit { most: 1_000_000_000, unit: "bytes of unpacked buffers" };
pub(crate) const UNSTORED_ELEMENTS: Limit = Limit { most: 2_000_000, unit: "elements with no buffer view" };
pub(crate) const VERTICES: Limit = Limit { most: 30_000_000, unit: "vertices, with copies and morph targets" };
pub(crate) const TRIANGLES: Limit = Limit { most: 20_000_000, unit: "triangles, with copies" };
pub(crate) const MESHES: Limit = Limit { most: 1_000_000, unit: "meshes, with copies" };
pub(crate) const NAME_BYTES: Limit = Limit { most: 200_000_000, unit: "bytes of names, with copies" };
pub(crate) const CONCAVE_CORNERS: Limit = Limit { most: 4_096, unit: "corners in one concave face" };
pub(crate) const SKIN_ENTRIES: Limit = Limit { most: 65_535, unit: "joints in use, over all skins" };
pub(crate) const SKIN_JOINTS: Limit = Limit { most: 10_000_000, unit: "joints listed, over all skins" };
pub(crate) const KEY_NUMBERS: Limit = Limit { most: 100_000_000, unit: "numbers in animation keys" };
pub(crate) const JOINT_CLIPS: Limit = Limit { most: 5_000_000, unit: "nodes times clips" };
pub(crate) const TEXTURE_SIDE: Limit = Limit { most: 16_384, unit: "pixels on a side" };
pub(crate) const TEXTURE_PIXELS: Limit = Limit { most: 500_000_000, unit: "pixels, over all textures" };
pub(crate) const GRID_SIDE: Limit = Limit { most: 16_384, unit: "cells on a side" };
pub(crate) const GRID_CELLS: Limit = Limit { most: 16_777_216, unit: "cells" };
pub(crate) const BRUSH_SIDES: Limit = Limit { most: 2_000_000, unit: "faces, over all brushes" };
pub(crate) const SIDES_OF_A_BRUSH: Limit = Limit { most: 1_024, unit: "faces in one brush" };
pub(crate) const PATCH_POINTS: Limit = Limit { most: 1_000_000, unit: "control points, over all patches" };
pub(crate) const HEIGHT_SAMPLES: Limit = Limit { most: 8_193 * 8_193, unit: "samples" };
pub(crate) const METRES_FROM_ORIGIN: Limit = Limit { most: 10_000_000, unit: "metres from the origin" };

impl Limit {
    /// Refuses amounts that add up to more than the limit.
    pub(crate) fn check(self, amounts: impl IntoIterator<Item = usize>) -> Result<()> {
        let total = amounts.into_iter().fold(0, usize::saturating_add);
        if total > self.most {
            return Err(fault!("{total} {} is past the limit of {}", self.unit, self.most));
        }
        Ok(())
    }
}
