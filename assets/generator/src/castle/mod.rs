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

use crate::gltf::{self, Document};
use light::Light;
use materials::{Material, Role};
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
        let mut description = gltf::material(&format!("{material:?}"), material.roughness());
        if let Some(index) = texture {
            description["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": index });
        }
        indices.insert(material, document.add("materials", description));
    }
    Ok(indices)
}
