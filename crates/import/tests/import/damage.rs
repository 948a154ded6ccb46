//! Files that are broken, foreign or absurd.

use serde_json::json;
use throng_import::Source;

use crate::characters::figure;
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
        ("a.obj", b"v 0 0 0\nv 0 0 1\nv 1e9 0 0\nf 1 2 3", "past the limit of 10000000; check the scale"),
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
