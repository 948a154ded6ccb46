//! The small models that a game sets among its characters. Lengths are in metres, and each model faces +Z.

mod animals;
mod model;
#[cfg(test)]
mod tests;
mod things;

use anyhow::Result;

/// The name and the bytes of each file.
pub(crate) fn generate() -> Result<Vec<(String, Vec<u8>)>> {
    let models =
        [animals::sheep(), animals::bird(), things::crown(), things::wooden_crate(), things::arrow(), things::stone()];
    models.iter().map(|model| Ok((format!("{}.glb", model.body.name), model.to_glb()?))).collect()
}
