//! The built-in level: a moated castle at the origin with its gate toward +Z, and a market town before it.
//!
//! Lengths are in metres. Each part is drawn about its own origin, facing +Z, and then placed.

mod battlements;
mod bridge;
mod curtain;
mod farmland;
mod fittings;
mod gatehouse;
mod houses;
mod keep;
mod land;
mod land_map;
mod light;
mod market;
mod materials;
mod noise;
mod plan;
mod shadow_map;
mod site;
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
use materials::{FIRELIGHT, Material, Role};
use site::Site;

/// JPEG qualities. The land's map is most of the file's pixels, and has no hard edges to spoil.
const TILE_QUALITY: u8 = 85;
const LAND_QUALITY: u8 = 74;

/// Far brighter than a real one, so that it shows by day. The range is in metres.
const TORCH_CANDELA: u32 = 2400;
const TORCH_RANGE: u32 = 7;

/// The bytes of `castle.glb`.
pub(crate) fn generate() -> Result<Vec<u8>> {
    let mut site = model();
    let light = Light::new(&site);
    light.bake_into(&mut site);

    let mut document = Document::default();
    let materials = add_materials(&mut document, &light)?;
    let mut nodes = Vec::new();
    for (role, name) in [(Role::Solid, "Castle"), (Role::Scenery, "Scenery")] {
        let mut primitives = Vec::new();
        for ((_, material), triangles) in site.batches.iter().filter(|((batch_role, _), _)| *batch_role == role) {
            primitives.push(document.add_primitive(triangles, materials[material])?);
        }
        let mesh = document.add("meshes", json!({ "name": name, "primitives": primitives }));
        let extras = json!({ "throng": { "solid": role == Role::Solid } });
        nodes.push(document.add("nodes", json!({ "name": name, "mesh": mesh, "extras": extras })));
    }
    let torch = json!({ "type": "point", "color": FIRELIGHT, "intensity": TORCH_CANDELA, "range": TORCH_RANGE });
    document.extend("KHR_lights_punctual", Some(json!({ "lights": [torch] })));
    document.extend("KHR_materials_emissive_strength", None);
    for place in &site.lamps {
        // To the millimetre, and with no -0.
        let translation: [f64; 3] = place.map(|metres| (f64::from(metres) * 1e3).round() / 1e3 + 0.0).into();
        let extensions = json!({ "KHR_lights_punctual": { "light": 0 } });
        nodes.push(
            document.add("nodes", json!({ "name": "Torch", "translation": translation, "extensions": extensions })),
        );
    }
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
    farmland::build(&mut site);
    trees::build(&mut site);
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
