//! glTF's material maps and mirrors.

use serde_json::{Value, json};
use throng_import::Source;

use crate::gltf_file::{FLOOR, File};
use crate::{assert_says, png, read_level};

/// The floor with a material, and five textures whose red is their number.
fn made_of(material: Value) -> File {
    let mut file = File::of(&FLOOR);
    for number in 0..5 {
        let view = file.view(&png([number, 0, 0, 255]));
        let source = file.add("images", json!({"bufferView": view}));
        file.add("textures", json!({"source": source}));
    }
    file.primitive(0)["material"] = file.add("materials", material).into();
    file
}

#[test]
fn each_map_gets_its_own_picture_and_factor() {
    let level = made_of(json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 4}, "metallicRoughnessTexture": {"index": 2}},
        "normalTexture": {"index": 0, "scale": 0.5},
        "emissiveTexture": {"index": 1},
        "emissiveFactor": [1.0, 0.5, 0.0],
        "occlusionTexture": {"index": 3, "strength": 0.25},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    }))
    .level();
    let material = &level.materials[0];
    assert_eq!(material.textures().map(|map| level.textures[map.unwrap()].pixels[0]), [4, 0, 2, 1, 3]);
    assert_eq!((material.normal_scale, material.occlusion_strength), (0.5, 0.25));
    assert_eq!((material.metallic, material.roughness, material.emissive), (1.0, 1.0, [4.0, 2.0, 0.0]));
}

#[test]
fn a_map_that_is_left_out_takes_its_factor_with_it() {
    let file = made_of(json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 99}},
        "emissiveTexture": {"index": 1, "texCoord": 1},
        "emissiveFactor": [1, 1, 1],
    }));
    let imported = read_level(&Source::bytes("test.glb", &file.glb())).unwrap();
    let material = &imported.value.materials[0];
    assert_eq!((material.metallic, material.emissive), (0.0, [0.0; 3]));
    assert_says(&imported.warnings[0], "its emissive map is left out");
}

#[test]
fn a_mirror_is_bare_polished_metal_or_says_that_it_is_one() {
    let polished = json!({"roughnessFactor": 0});
    for (material, is_mirror) in [
        (json!({}), false),
        (json!({"extras": {"throng.mirror": 1}}), true),
        (json!({"pbrMetallicRoughness": polished}), true),
        (json!({"pbrMetallicRoughness": polished, "normalTexture": {"index": 0}}), false),
        (json!({"pbrMetallicRoughness": polished, "extras": {"throng": {"mirror": false}}}), false),
    ] {
        assert_eq!(made_of(material.clone()).level().materials[0].mirror, is_mirror, "{material}");
    }
}
