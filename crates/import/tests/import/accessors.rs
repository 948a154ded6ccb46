//! The ways in which glTF stores vertices and triangles.

use serde_json::json;
use throng_math::Point3;

use crate::gltf_file::{FLOOR, File, SHORT, UNSIGNED_BYTE, float_bytes};
use crate::{assert_near, facing};

fn positions(file: &File) -> Vec<[f32; 3]> {
    file.level().meshes[0].positions.iter().map(|&position| position.into()).collect()
}

#[test]
fn interleaved_attributes_are_told_apart() {
    let mut file = File::new();
    let vertices: Vec<f32> = FLOOR.iter().flat_map(|&[x, y, z]| [x + 7.0, z, x, y, z]).collect();
    let view = file.view(&float_bytes(&vertices));
    file.json["bufferViews"][view]["byteStride"] = 20.into();
    file.add("accessors", json!({"bufferView": view, "componentType": 5126, "type": "VEC2", "count": 3}));
    file.add("accessors", json!({"bufferView": 0, "byteOffset": 8, "componentType": 5126, "type": "VEC3", "count": 3}));
    file.add("meshes", json!({"primitives": [{"attributes": {"TEXCOORD_0": 0, "POSITION": 1}}]}));
    file.add("nodes", json!({"mesh": 0}));

    assert_eq!(positions(&file), FLOOR);
    assert_eq!(file.level().meshes[0].uvs, [[7.0, 0.0], [7.0, 1.0], [8.0, 0.0]]);
}

#[test]
fn a_sparse_accessor_changes_its_base_or_zeros() {
    let mut file = File::of(&FLOOR);
    let (places, values) = (file.view(&[2]), file.view(&float_bytes(&[5.0, 0.0, 0.0])));
    let indices = json!({"bufferView": places, "componentType": UNSIGNED_BYTE});
    file.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": indices, "values": {"bufferView": values}});
    assert_eq!(positions(&file), [FLOOR[0], FLOOR[1], [5.0, 0.0, 0.0]]);

    file.json["accessors"][0]["bufferView"].take();
    assert_eq!(positions(&file), [[0.0; 3], [0.0; 3], [5.0, 0.0, 0.0]]);
}

#[test]
fn quantised_positions_are_scaled_only_if_normalised() {
    let mut file = File::of(&FLOOR);
    let shorts: Vec<u8> = [0, 0, 0, 0, 0, i16::MAX, i16::MIN, 0, 0].into_iter().flat_map(i16::to_le_bytes).collect();
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    file.primitive(0)["attributes"]["POSITION"] = file.accessor(SHORT, 3, 3, &shorts).into();
    assert_eq!(positions(&file)[1..], [[0.0, 0.0, 32767.0], [-32768.0, 0.0, 0.0]]);
    file.primitive(0)["attributes"]["POSITION"] = file.normalized(SHORT, 3, 3, &shorts).into();
    assert_eq!(positions(&file)[1..], [[0.0, 0.0, 1.0], [-1.0, 0.0, 0.0]]);
}

#[test]
fn strips_and_fans_cover_their_square_and_face_one_way() {
    for (mode, order) in [(5, &[[0], [1], [3], [2], [2]][..]), (6, &[[0], [1], [2], [3]])] {
        let mut file = File::of(&[[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
        file.primitive(0)["indices"] = file.shorts(order).into();
        file.primitive(0)["mode"] = mode.into();
        let triangles = file.level().solid_triangles();
        assert_eq!(triangles.iter().map(|&triangle| facing(triangle).y).collect::<Vec<_>>(), [1.0, 1.0]);
        assert_near(triangles.as_flattened().iter().fold(Point3::origin(), |sum, it| sum + it.coords), [3.0, 0.0, 3.0]);
    }
}

#[test]
fn normals_without_a_direction_and_uvs_that_are_not_numbers_are_mended() {
    let mut file = File::of(&FLOOR);
    file.primitive(0)["attributes"]["NORMAL"] = file.floats(&[[3.0, 0.0, 0.0], [0.0; 3], [f32::NAN; 3]]).into();
    file.primitive(0)["attributes"]["TEXCOORD_0"] = file.floats(&[[f32::NAN; 2]; 3]).into();
    let mesh = &file.level().meshes[0];
    assert_eq!(
        mesh.normals.iter().map(|normal| [normal.x, normal.y]).collect::<Vec<_>>(),
        [[1., 0.], [0., 1.], [0., 1.]]
    );
    assert_eq!(mesh.uvs, [[0.0; 2]; 3]);
}

#[test]
fn indices_written_as_decimals_and_null_properties_are_read() {
    let mut file = File::of(&FLOOR);
    file.json["accessors"][0]["count"] = json!(3.0);
    file.json["nodes"][0] = json!({"mesh": 0.0, "children": null, "translation": [-1.0, 0.5, 2.0]});
    assert_eq!(positions(&file)[0], [-1.0, 0.5, 2.0]);
}

#[test]
fn what_unity_exporters_write_for_nothing_is_nothing() {
    let mut file = File::of(&FLOOR);
    file.json["nodes"] = json!([{"mesh": 0, "skin": -1, "matrix": [], "translation": [-1, 0, 0]}, {"mesh": -1}]);
    *file.primitive(0) = json!({
        "attributes": {"POSITION": 0, "JOINTS_0": -1},
        "indices": -1,
        "material": -1,
        "targets": [{"POSITION": 0, "TANGENT": -1, "extra": {"name": "Blink"}}],
        "extras": {"targetNames": ["Blink"]},
    });
    file.add("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": -1}}}));
    assert_eq!(positions(&file)[0], [-1.0, 0.0, 0.0]);
    assert_eq!(file.character().meshes[0].morph_targets[0].name, "Blink");
}

#[test]
fn a_third_texture_coordinate_is_passed_over() {
    let mut file = File::of(&FLOOR);
    file.primitive(0)["attributes"]["TEXCOORD_0"] = file.floats(&[[0.25, 0.5, 9.0]; 3]).into();
    assert_eq!(file.level().meshes[0].uvs, [[0.25, 0.5]; 3]);
}

#[test]
fn points_and_lines_count_in_the_bounds_but_are_no_surface() {
    for mode in 0..4 {
        let mut file = File::of(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]]);
        let wire = file.mesh(&[[0.0; 3], [0.0, 9.0, 0.0], [4.0, 9.0, 4.0]]);
        file.primitive(wire)["mode"] = mode.into();
        file.add("nodes", json!({"mesh": wire}));

        let character = file.character();
        assert_near(character.posed(None).unwrap().bounds().max, [4.0, 9.0, 4.0]);
        assert_eq!((character.triangle_count(), character.stature().unwrap().height), (1, 2.0));
        assert_eq!(file.level().meshes.len(), 1);
    }
}
