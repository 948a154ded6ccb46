//! Small files that ask for more than an import may hold.

use std::path::Path;

use serde_json::{Value, json};
use throng_import::Source;

use crate::characters::{figure, slide};
use crate::gltf_file::{FLOAT, FLOOR, File};
use crate::map_file::{block, world};
use crate::{assert_says, png, read_level};

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    read_level(&Source::bytes(name, bytes.as_ref())).unwrap_err().to_string()
}

fn unstored(shape: &str, count: usize) -> Value {
    json!({"componentType": FLOAT, "type": shape, "count": count})
}

/// A floor that a node places many times.
fn instanced(copies: usize) -> File {
    let mut file = File::of(&FLOOR);
    let places = file.add("accessors", unstored("VEC3", copies));
    file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    file
}

/// A picture of one pixel, whose header says otherwise.
fn claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = png([0; 4]);
    file[16..24].copy_from_slice([width, height].map(u32::to_be_bytes).as_flattened());
    let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    let checksum = !file[12..29].iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
    file[29..33].copy_from_slice(&checksum.to_be_bytes());
    file
}

#[test]
fn copies_of_a_mesh_are_counted_before_they_are_made() {
    assert_says(instanced(1_000_001).refusal(), "1000001 meshes, with copies is past the limit of 1000000");

    let mut file = File::of(&[[0.0; 3]; 9000]);
    file.json["nodes"] = vec![json!({"mesh": 0}); 9000].into();
    assert_says(file.refusal(), "81000000 vertices, with copies and morph targets is past the limit of 30000000");

    let mut file = instanced(30_000);
    file.primitive(0)["indices"] = file.shorts(&[[0]; 3000]).into();
    assert_says(file.refusal(), "30000000 triangles, with copies is past the limit of 20000000");

    let (mut on_node, mut on_target) = (instanced(100_000), instanced(100_000));
    on_node.json["nodes"][0]["name"] = "n".repeat(3000).into();
    on_target.primitive(0)["targets"] = json!([{}]);
    on_target.primitive(0)["extras"] = json!({"targetNames": ["n".repeat(3000)]});
    for file in [on_node, on_target] {
        assert_says(file.refusal(), "300000000 bytes of names, with copies is past the limit of 200000000");
    }
}

#[test]
fn joints_and_clips_are_counted() {
    let with_nodes = |count: usize, node: Value| {
        let mut file = File::of(&FLOOR);
        file.json["nodes"] = vec![node; count].into();
        file
    };
    assert_says(with_nodes(65_536, json!({})).refusal(), "65535");
    assert_says(with_nodes(65_536, json!({"mesh": 0})).refusal(), "in use, over all skins is past the limit of 65535");

    let mut file = with_nodes(3000, json!({}));
    file.json["animations"] = vec![json!({}); 3000].into();
    assert_says(file.refusal(), "9000000 nodes times clips is past the limit of 5000000");

    let mut file = figure();
    file.json["skins"][0]["inverseBindMatrices"] = file.add("accessors", unstored("MAT4", 20_000_000)).into();
    assert_says(file.refusal(), "joints listed, over all skins is past the limit of 10000000");

    let mut file = figure();
    slide(&mut file, "Walk", 1);
    file.json["animations"][0]["samplers"][0]["output"] = file.add("accessors", unstored("VEC3", 40_000_000)).into();
    assert_says(file.refusal(), "numbers in animation keys is past the limit of 100000000");
}

#[test]
fn packed_buffers_are_counted_before_they_are_unpacked() {
    let mut file = File::of(&FLOOR);
    file.json["bufferViews"][0]["extensions"] =
        json!({"EXT_meshopt_compression": {"count": 1 << 30, "byteStride": 12}});
    assert_says(file.refusal(), "bytes of unpacked buffers is past the limit of 1000000000");
}

#[test]
fn json_that_nests_without_end_is_refused() {
    let text = format!(r#"{{"asset": {{"version": "2.0"}}, "extensions": {}"#, "[".repeat(100_000));
    assert_says(refusal("a.gltf", text), "recursion limit exceeded");
}

#[test]
fn pictures_are_measured_before_they_are_decoded() {
    assert_says(refusal("a.png", claiming(9000, 9000)), "81000000 samples is past the limit of 67125249");

    let warnings = |picture: Vec<u8>| {
        let obj = b"mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 2/1 3/1";
        let library = b"newmtl a\nmap_Kd a.png\nnewmtl b\nmap_Kd b.png";
        let resolver = |path: &Path| Ok(if path.ends_with("a.mtl") { library.to_vec() } else { picture.clone() });
        read_level(&Source::bytes("a.obj", obj).with_resolver(&resolver)).unwrap().warnings
    };
    assert_says(&warnings(claiming(20_000, 1))[0], "20000 pixels on a side is past the limit of 16384");
    let of_two = warnings(claiming(16_000, 16_000));
    assert_says(&of_two[0], "past the limit of 512 MiB for one picture");
    assert_says(&of_two[1], "512000000 pixels, over all textures is past the limit of 500000000");
}

#[test]
fn a_grid_is_measured_by_its_header() {
    let grid = |side: u32| refusal("a.map", format!("type octile\nheight {side}\nwidth {side}\nmap\n"));
    assert_says(grid(20_000), "a.map:2: 20000 cells on a side is past the limit of 16384");
    assert_says(grid(5000), "25000000 cells is past the limit of 16777216");
}

#[test]
fn a_concave_face_has_only_so_many_corners() {
    let teeth: String = (0..5000).map(|tooth| format!("v {tooth} 0 {}\n", tooth % 2)).collect();
    let corners: String = (1..=5001).map(|corner| format!(" {corner}")).collect();
    assert_says(
        refusal("a.obj", format!("{teeth}v 0 0 9\nf{corners}")),
        "in one concave face is past the limit of 4096",
    );
}

#[test]
fn brushes_have_only_so_many_faces_and_crossings() {
    let face = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) stone 0 0 0 1 1\n";
    let gem = world(&format!("{{\n{}}}\n", face.repeat(1025)));
    assert_says(refusal("a.map", gem), "a.map:3: 1025 faces in one brush is past the limit of 1024");

    let pile = world(&block([0; 3], [1; 3], "stone").repeat(5000));
    assert_says(refusal("a.map", pile), "the limit of 56000000 tests of a face against a brush");
}

#[test]
fn a_map_has_only_so_many_faces_and_control_points() {
    let brush = format!("{{\n{}}}\n", "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n".repeat(1000));
    assert_says(refusal("a.map", world(&brush.repeat(2001))), "faces, over all brushes is past the limit of 2000000");

    let rows = format!("( {})\n", "( 0 0 0 0 0 ) ".repeat(1001)).repeat(1001);
    let patch = format!("{{\npatchDef2\n{{\narch\n( 3 3 0 0 0 )\n(\n{rows})\n}}\n}}\n");
    assert_says(refusal("a.map", world(&patch)), "control points, over all patches is past the limit of 1000000");
}

#[test]
fn a_file_is_measured_before_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(2_000_000_001).unwrap();
    assert_says(read_level(&Source::file(file.path())).unwrap_err(), "bytes of files is past the limit of 2000000000");
}
