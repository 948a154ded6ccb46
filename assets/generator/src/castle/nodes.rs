//! Writes a site as the nodes of a glTF scene, with the extras that mark a level up.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::materials::{FIRELIGHT, Material, Role};
use super::plan::{FOOTING, MOAT_BANK, WATER_LEVEL};
use super::site::Site;
use crate::Point;
use crate::gltf::Document;

/// Far brighter than a real one, so that it shows by day. The range is in metres.
const TORCH_CANDELA: u32 = 2400;
const TORCH_RANGE: u32 = 7;

/// As a quaternion. It turns the start from +Z to face the castle.
const HALF_TURN: [u8; 4] = [0, 1, 0, 0];

/// Adds every node, given the index of each material, and returns them.
pub(super) fn add(document: &mut Document, site: &Site, materials: &BTreeMap<Material, usize>) -> Result<Vec<usize>> {
    let mut primitives: BTreeMap<Role, Vec<Value>> = BTreeMap::new();
    for ((role, material), triangles) in &site.batches {
        primitives.entry(*role).or_default().push(document.add_primitive(triangles, materials[material])?);
    }
    let mut nodes = Vec::new();
    for (role, primitives) in primitives {
        let (name, marks) = name_and_marks(role);
        let mesh = document.add("meshes", json!({ "name": name, "primitives": primitives }));
        nodes.push(json!({ "name": name, "mesh": mesh, "extras": { "throng": marks } }));
    }

    let light = json!({ "type": "point", "color": FIRELIGHT, "intensity": TORCH_CANDELA, "range": TORCH_RANGE });
    document.extend("KHR_lights_punctual", Some(json!({ "lights": [light] })));
    nodes.extend(site.lamps.iter().map(|&place| torch(place)));
    nodes.extend(site.points.iter().map(|(name, place)| point(name, *place)));
    nodes.push(moat());
    Ok(nodes.into_iter().map(|node| document.add("nodes", node)).collect())
}

fn name_and_marks(role: Role) -> (&'static str, Value) {
    match role {
        Role::Solid => ("Castle", json!({ "solid": true })),
        Role::Scenery => ("Scenery", json!({ "solid": false })),
        Role::Trim => ("Trim", json!({ "solid": false, "occludes": false })),
        Role::Barrier => ("Barriers", json!({ "drawn": false })),
        Role::Leaf(door) => {
            (door.name, json!({ "door": if door.is_open { "open" } else { "shut" }, "occludes": door.occludes }))
        }
    }
}

fn torch(place: Point) -> Value {
    json!({ "name": "Torch", "translation": rounded(place), "extensions": { "KHR_lights_punctual": { "light": 0 } } })
}

fn point(name: &str, place: Point) -> Value {
    let mut node = json!({ "name": name, "translation": rounded(place), "extras": { "throng": { "point": name } } });
    if name == "start" {
        node["rotation"] = json!(HALF_TURN);
    }
    node
}

/// An empty cube that reaches from the water to as far below its bed. All other floors are above it.
fn moat() -> Value {
    json!({
        "name": "Moat",
        "translation": rounded(Point::new(0.0, FOOTING, 0.0)),
        "scale": rounded(Point::new(MOAT_BANK, WATER_LEVEL - FOOTING, MOAT_BANK)),
        "extras": { "throng": { "area": "water" } },
    })
}

/// To the millimetre, and with no -0.
fn rounded(place: Point) -> [f64; 3] {
    place.map(|metres| (f64::from(metres) * 1e3).round() / 1e3 + 0.0).into()
}
