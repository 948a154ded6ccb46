//! The two ways in which glTF is packed: JSON text, or GLB's chunks.

use serde::Deserialize;
use serde_json::Value;

use super::schema::Root;
use crate::error::{Result, fault};
use crate::text;

const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// Extensions that may be required and are read.
const UNDERSTOOD: [&str; 5] = [
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
];

/// Extensions that are known to change only the look, so that a model is usable without them.
const COSMETIC: &[&str] = &[
    "EXT_lights_ies",
    "EXT_lights_image_based",
    "EXT_materials_bump",
    "EXT_texture_astc",
    "EXT_texture_avif",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_texture_basisu",
    "MSFT_texture_dds",
];

/// The properties that hold an index and may be left out.
const OPTIONAL_INDICES: [&str; 9] =
    ["bufferView", "indices", "inverseBindMatrices", "material", "mesh", "node", "sampler", "skin", "source"];

/// The file's JSON, and the binary chunk if it is a GLB that has one.
pub(super) fn open(bytes: &[u8]) -> Result<(Root, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let root = parse(json)?;
    if root.asset.version.split('.').next() != Some("2") {
        return Err(fault!("its asset version is {:?}; export it as glTF 2.0", root.asset.version));
    }
    root.extensions_required.iter().try_for_each(|name| require(name))?;
    Ok((root, binary))
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let cut_short = |needed: usize| {
        fault!("the file is cut short: it has {} bytes of {needed}; export or download it again", bytes.len())
    };
    let word = |at: usize| match bytes.get(at..).and_then(<[u8]>::first_chunk) {
        Some(&word) => Ok(u32::from_le_bytes(word) as usize),
        None => Err(cut_short(at + 4)),
    };
    if word(4)? != 2 {
        return Err(fault!("it is GLB version {}; export it as glTF 2.0", word(4)?));
    }
    let length = word(8)?;
    if length > bytes.len() {
        return Err(cut_short(length));
    }

    let (mut json, mut binary, mut at) = (None, None, HEADER_BYTES);
    while at + CHUNK_HEADER_BYTES <= length && binary.is_none() {
        let start = at + CHUNK_HEADER_BYTES;
        let end = start.saturating_add(word(at)?);
        let chunk = bytes.get(start..end).ok_or_else(|| cut_short(end))?;
        match &bytes[at + 4..start] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = Some(chunk),
            _ => {}
        }
        at = end;
    }
    Ok((json.ok_or_else(|| fault!("it is a GLB file with no JSON chunk"))?, binary))
}

fn parse(json: &[u8]) -> Result<Root> {
    let text = text::decode_text(json);
    // Whatever follows the closing brace is padding, which some exporters fill with zeros.
    let reader = || serde_json::Deserializer::from_str(&text);
    if let Ok(root) = Root::deserialize(&mut reader()) {
        return Ok(root);
    }
    let mut value = Value::deserialize(&mut reader()).map_err(|error| fault!("its JSON is broken: {error}"))?;
    if value["nodes"].is_object() {
        return Err(fault!("it is glTF 1.0; export it as glTF 2.0"));
    }
    tidy(&mut value);
    tidy_morph_targets(&mut value);
    serde_path_to_error::deserialize(value).map_err(|error| fault!("{}: {}", error.path(), error.inner()))
}

/// Drops properties that stand for none, and makes integers of numbers such as `3.0`, which glTF allows for an index.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(properties) => {
            properties.retain(|name, value| !stands_for_none(name, value));
            properties.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        _ => {
            if let Some(whole) = value.as_f64().filter(|&number| f64::from(number as u32) == number) {
                *value = (whole as u32).into();
            }
        }
    }
}

/// Unity's exporters, and so older VRM files, write -1 for an index and `[]` for a list that they should leave out.
fn stands_for_none(name: &str, value: &Value) -> bool {
    let is_attribute = name.starts_with(|letter: char| letter.is_ascii_uppercase());
    let is_no_index = value.as_i64() == Some(-1) && (is_attribute || OPTIONAL_INDICES.contains(&name));
    let is_no_texture = value["index"].as_i64() == Some(-1);
    value.is_null() || is_no_index || is_no_texture || value.as_array().is_some_and(Vec::is_empty)
}

/// Leaves only accessors among a morph target's attributes, where some exporters also put its name.
fn tidy_morph_targets(root: &mut Value) {
    fn items<'a>(owner: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        owner.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
    }
    let primitives = items(root, "meshes").flat_map(|mesh| items(mesh, "primitives"));
    for target in primitives.flat_map(|primitive| items(primitive, "targets")).filter_map(Value::as_object_mut) {
        target.retain(|name, _| !name.starts_with("extra"));
    }
}

fn require(extension: &str) -> Result<()> {
    let (feature, is_built) = match extension {
        "KHR_draco_mesh_compression" => ("draco", cfg!(feature = "draco")),
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => ("meshopt", cfg!(feature = "meshopt")),
        _ if UNDERSTOOD.contains(&extension) || COSMETIC.contains(&extension) => return Ok(()),
        _ => return Err(fault!("it requires the extension {extension}, which is not supported; export it without")),
    };
    is_built.then_some(()).ok_or_else(|| fault!("it requires {extension}; build throng-import with `{feature}`"))
}
