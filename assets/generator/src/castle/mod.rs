//! The built-in level: a moated castle at the origin with its gate toward +Z, and a market town before it.
//!
//! Lengths are in metres. Each part is drawn about its own origin, facing +Z, and then placed.

mod battlements;
mod benches;
mod bridge;
mod curtain;
mod doors;
mod farmland;
mod fittings;
mod furniture;
#[cfg(test)]
mod game_tests;
mod gatehouse;
mod houses;
mod keep;
mod land;
mod land_map;
mod light;
mod market;
mod materials;
mod nodes;
mod noise;
mod places;
mod plan;
mod postern;
mod rooms;
mod shadow_map;
mod site;
mod stairs;
#[cfg(test)]
mod tests;
mod textures;
mod towers;
mod trees;

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::json;

use crate::gltf::Document;
use light::Light;
use materials::Material;
use site::Site;

/// JPEG qualities. The land's map is most of the file's pixels, and has no hard edges to spoil.
const TILE_QUALITY: u8 = 85;
const LAND_QUALITY: u8 = 74;

/// The bytes of `castle.glb`.
pub(crate) fn generate() -> Result<Vec<u8>> {
    let mut site = model();
    let light = Light::new(&site);
    light.bake_into(&mut site);

    let mut document = Document::default();
    let materials = add_materials(&mut document, &light)?;
    let nodes = nodes::add(&mut document, &site, &materials)?;
    document.extend("KHR_materials_emissive_strength", None);
    Ok(document.finish(&nodes))
}

fn model() -> Site {
    let mut site = Site::new();
    land::build(&mut site);
    curtain::build(&mut site);
    towers::build(&mut site);
    gatehouse::build(&mut site);
    bridge::build(&mut site);
    keep::build(&mut site);
    houses::build(&mut site);
    market::build(&mut site);
    benches::build(&mut site);
    farmland::build(&mut site);
    trees::build(&mut site);
    places::build(&mut site);
    site
}

fn add_materials(document: &mut Document, light: &Light) -> Result<BTreeMap<Material, usize>> {
    let mut indices = BTreeMap::new();
    for material in Material::ALL {
        let texture = match material {
            Material::Land => Some(document.add_texture(&land_map::paint(light), LAND_QUALITY)?),
            _ => textures::paint(material).map(|tile| document.add_texture(&tile, TILE_QUALITY)).transpose()?,
        };
        let mut description = material.description();
        if let Some(index) = texture {
            description["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": index });
        }
        if let Some(normals) = textures::emboss(material) {
            description["normalTexture"] = json!({ "index": document.add_texture(&normals, TILE_QUALITY)? });
        }
        indices.insert(material, document.add("materials", description));
    }
    Ok(indices)
}
