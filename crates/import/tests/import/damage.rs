//! Files that are broken, foreign or absurd.

use serde_json::{Value, json};
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_math::Rng;

use crate::characters::{figure, slide};
use crate::gltf_file::{FLOOR, File};
use crate::{assert_says, read_level};

const OBJ: &[u8] =
    b"mtllib a.mtl\nusemtl a\nv 0 0 0 1 0 0\nv 0 0 3\nv 1 0 1\nv 3 0 0\nvt 0 1\nvn 0 1 0\nf 2 3/1 -1//1 1\n";

#[test]
fn content_tells_the_format_before_the_extension_does() {
    let long_header = ["# comment\n".repeat(1000).as_bytes(), OBJ].concat();
    for (name, bytes) in [("a.obj", &File::of(&FLOOR).glb()[..]), ("a.glb", OBJ), ("a", OBJ), ("A.OBJ", &long_header)] {
        assert!(read_level(&Source::bytes(name, bytes)).is_ok(), "{name}");
    }
}

#[test]
fn foreign_files_are_told_what_to_do() {
    let whole = File::of(&FLOOR).glb();
    let cases: [(&str, &[u8], &str); 10] = [
        ("a.obj", b" \n", "the file is empty"),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull"),
        ("a.glb", b"Kaydara FBX Binary  \0", "FBX2glTF"),
        ("a.BLEND", b"\x28\xB5\x2F\xFD", "File > Export > glTF 2.0"),
        ("a.map", b"{\n\"classname\" \"worldspawn\"\n}", "there are no triangles"),
        ("a.gltf", br#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "it is glTF 1.0"),
        ("a.gltf", br#"{"asset": {"#, "its JSON is broken"),
        ("a.glb", &whole[..whole.len() - 1], "cut short"),
        ("a.obj", b"v 0 0 0", "there are no faces"),
        ("a.obj", b"v 0 0 0\nv 0 0 1\nv 1e9 0 0\nf 1 2 3", "check the scale"),
    ];
    for (name, bytes, words) in cases {
        assert_says(read_level(&Source::bytes(name, bytes)).unwrap_err(), words);
    }
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let cases = [
        ("/accessors/0/count", json!(2_000_000_000), "2000000000 vertices, with copies and morph targets is past"),
        ("/accessors/0/count", json!(4), "accessor 0: its 4 elements end at byte 48, but buffer view 0 has 36"),
        ("/accessors/0/count", json!(-1), "accessors[0].count: invalid value"),
        ("/accessors/0", json!({"componentType": 5126, "type": "VEC3", "count": 3_000_000}), "with no buffer view"),
        ("/accessors/1/count", json!(2), "it has 3 positions, but JOINTS_0 has 2"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "it uses accessor 9, but there are 3"),
        ("/nodes/1", json!({"children": [0, 1]}), "node 1 is its own ancestor"),
        ("/nodes", json!([{}, {"children": [0]}, {"children": [0]}]), "node 0 is a child of both node 1 and node 2"),
        ("/skins/0/joints", json!([]), "node 0: vertex 0 uses joint 0, but its skin has 0"),
        ("/extensionsRequired", json!(["ACME_magic"]), "it requires the extension ACME_magic"),
        ("/extensionsRequired", json!(["KHR_materials_sheen", "KHR_materials_fur"]), "extension KHR_materials_fur"),
    ];
    for (pointer, value, words) in cases {
        let mut file = figure();
        file.json["extensionsRequired"] = json!([]);
        *file.json.pointer_mut(pointer).unwrap() = value;
        assert!(file.refusal().starts_with("test.glb: "));
        assert_says(file.refusal(), words);
    }
}

#[test]
fn a_small_file_that_copies_a_mesh_without_end_is_refused() {
    let mut file = File::of(&[[0.0; 3]; 9000]);
    file.json["nodes"] = vec![json!({"mesh": 0}); 9000].into();
    assert_says(file.refusal(), "81000000 vertices");
}

fn seeds() -> Vec<File> {
    let mut walker = figure();
    slide(&mut walker, "Walk", 1);
    let (turns, weights) = (walker.floats(&[[0.0, 0.0, 0.0, 1.0]; 2]), walker.floats(&[[0.0], [1.0]]));
    walker.animate("Idle", 1, "rotation", &[0.0, 1.0], turns);
    walker.animate("Run", 0, "weights", &[0.0, 1.0], weights);
    walker.primitive(0)["targets"] = json!([{"POSITION": 0}]);
    walker.primitive(0)["indices"] = walker.shorts(&[[0], [1], [2]]).into();
    walker.json["skins"][0]["inverseBindMatrices"] = walker.floats(&[[0.5; 16]]).into();
    walker.json["nodes"][1] = json!({"children": [0], "scale": [1, 1, 1], "rotation": [0, 0, 0, 1]});
    walker.json["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}});
    vec![
        walker,
        crate::levels::textured([0; 4]),
        #[cfg(all(feature = "draco", feature = "meshopt"))]
        crate::codecs::draco_file(),
        #[cfg(all(feature = "draco", feature = "meshopt"))]
        crate::codecs::meshopt_file(),
    ]
}

fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.below(items.len() as u32) as usize]
}

/// Replaces one value, at any depth, with an awkward one.
fn mutate_json(value: &mut Value, rng: &mut Rng) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) if !items.is_empty() => items.iter_mut().collect(),
        Value::Object(properties) if !properties.is_empty() => properties.values_mut().collect(),
        _ => {
            let awkward = json!([0, 1, 2, 3, 5, -1, 5121, 4_000_000_000_u32, u64::MAX, 1e38, 1e-40, "MAT4", null]);
            return *value = pick(awkward.as_array().unwrap(), rng).clone();
        }
    };
    let child = rng.below(children.len() as u32) as usize;
    mutate_json(children[child], rng);
}

fn mutate_bytes(bytes: &mut [u8], rng: &mut Rng) {
    let any = rng.next_u32() as u8;
    bytes[rng.below(bytes.len() as u32) as usize] = *pick(&[0, 0x7F, 0xFF, b'-', b'\\', b'\n', b'9', any], rng);
}

/// Uses a file in every way, and says whether it was accepted in any.
fn exercise(name: &str, bytes: &[u8]) -> bool {
    let source = Source::bytes(name, bytes);
    let character = throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial());
    if let Ok(imported) = &character {
        let _ = (imported.value.findings(), imported.value.fit(1.8), imported.value.skin_bounds());
    }
    read_level(&source).inspect(|imported| imported.value.check().unwrap()).is_ok() || character.is_ok()
}

#[test]
fn mutated_files_are_read_or_refused_and_never_panic() {
    const ROUNDS: usize = 3000;
    let (seeds, mut rng, mut accepted) = (seeds(), Rng::new(3), 0);
    for _ in 0..ROUNDS {
        let (mut file, mut obj) = (pick(&seeds, &mut rng).clone(), OBJ.to_vec());
        for _ in 0..=rng.below(2) {
            mutate_bytes(&mut obj, &mut rng);
            if rng.chance(0.5) {
                mutate_json(&mut file.json, &mut rng);
            } else {
                mutate_bytes(&mut file.binary, &mut rng);
            }
        }
        let mut glb = file.glb();
        if rng.chance(0.1) {
            mutate_bytes(&mut glb[..32], &mut rng);
        }
        accepted += usize::from(exercise("a.glb", &glb)) + usize::from(exercise("a.obj", &obj));
    }
    assert!((ROUNDS / 2..ROUNDS * 3 / 2).contains(&accepted), "{accepted} were accepted: the mutations miss");
}
