//! Compressed geometry.
#![cfg(all(feature = "draco", feature = "meshopt"))]

use meshoptimizer_rs::{Workspace, codec};
use serde_json::json;
use throng_math::Point3;

use crate::assert_says;
use crate::gltf_file::{FLOOR, File, float_bytes};

/// The floor in Draco's sequential coding, with its values stored plainly.
pub(crate) fn draco_file() -> File {
    let header = *b"DRACO\x02\x02\x01\x00\x00\x00";
    let one_face_of_three_points = [1, 3, 1, 0, 1, 2];
    let three_floats_with_id_7 = [1, 1, 0, 9, 3, 0, 7, 0];
    let values = float_bytes(FLOOR.as_flattened());

    let mut file = File::of(&FLOOR);
    let view = file.view(&[&header[..], &one_face_of_three_points, &three_floats_with_id_7, &values].concat());
    file.json["accessors"][0]["bufferView"].take();
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    file.primitive(0)["extensions"] =
        json!({"KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 7}}});
    file
}

pub(crate) fn meshopt_file() -> File {
    let (plain, workspace) = (float_bytes(FLOOR.as_flattened()), &mut Workspace::default());
    let packed = codec::encode_vertex_buffer(&plain, 3, 12, codec::VertexEncoding::default(), workspace).unwrap();

    let mut file = File::of(&FLOOR);
    let extension =
        json!({"buffer": 0, "byteLength": packed.len(), "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"});
    let stand_in = file.add("buffers", json!({"byteLength": 36}));
    file.json["bufferViews"][0] = json!({"buffer": stand_in, "extensions": {"EXT_meshopt_compression": extension}});
    file.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    file.binary = packed;
    file
}

#[test]
fn compressed_files_hold_the_same_floor() {
    for file in [draco_file(), meshopt_file()] {
        assert_eq!(file.level().solid_triangles(), [FLOOR.map(Point3::from)]);
    }
}

#[test]
fn damaged_streams_are_named() {
    let (mut draco, mut meshopt) = (draco_file(), meshopt_file());
    draco.binary.fill(0);
    meshopt.binary.fill(0);
    assert_says(draco.refusal(), "mesh 0, primitive 0: its Draco data is damaged");
    assert_says(meshopt.refusal(), "buffer view 0: its meshopt data is damaged");
}
