//! glTF scenes as levels.

use serde_json::json;
use throng_import::{LevelSettings, Source, UpAxis};
use throng_jobs::Jobs;
use throng_model::{AlphaMode, Wrap};

use crate::gltf_file::{FLOOR, File};
use crate::{assert_near, assert_says, facing, png};

/// The floor with a material, and a picture in the binary chunk.
pub(crate) fn textured(pixel: [u8; 4]) -> File {
    let mut file = File::of(&FLOOR);
    let view = file.view(&png(pixel));
    file.add("images", json!({"bufferView": view}));
    file.add("samplers", json!({"wrapS": 33071, "magFilter": 9728}));
    file.add("textures", json!({"source": 0, "sampler": 0}));
    file.add("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    file.primitive(0)["material"] = 0.into();
    file
}

#[test]
fn a_mirrored_floor_still_faces_up() {
    let mut file = File::of(&FLOOR);
    file.add("nodes", json!({"scale": [-2, 1, 1], "children": [0]}));
    let level = file.level();
    assert_near(facing(level.solid_triangles()[0]), [0.0, 2.0, 0.0]);
    assert_near(level.meshes[0].normals[0], [0.0, 1.0, 0.0]);
    assert_near(level.bounds().min, [-2.0, 0.0, 0.0]);
}

#[test]
fn a_double_sided_floor_is_a_floor_however_it_is_wound() {
    let mut file = File::of(&[FLOOR[0], FLOOR[2], FLOOR[1]]);
    assert!(facing(file.level().solid_triangles()[0]).y < 0.0);
    file.primitive(0)["material"] = file.add("materials", json!({"doubleSided": true})).into();
    assert!(facing(file.level().solid_triangles()[0]).y > 0.0);
}

#[test]
fn scale_and_up_axis_give_metres_with_y_up() {
    let bytes = File::of(&[[0.0, 0.0, 3.0], [1.0, 0.0, 3.0], [0.0, 2.0, 3.0]]).glb();
    let read = |settings| throng_import::level(&Source::bytes("z.glb", &bytes), &settings, &Jobs::serial());
    let level = read(LevelSettings::default().with_scale(0.5).with_up(UpAxis::Z)).unwrap().value;
    assert_near(level.meshes[0].positions[2], [0.0, 1.5, -1.0]);
    assert_near(level.meshes[0].normals[2], [0.0, 1.0, 0.0]);
    assert_says(read(LevelSettings::default().with_scale(f32::NAN)).unwrap_err(), "scale must be");
}

#[test]
fn only_the_default_scene_is_read() {
    let mut file = File::of(&FLOOR);
    file.add("nodes", json!({"mesh": 0, "translation": [0, 9, 0]}));
    file.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1, 1]}]);
    file.json["scene"] = 1.into();
    assert_eq!((file.level().triangle_count(), file.level().bounds().min.y), (1, 9.0));
}

#[test]
fn a_navmesh_is_not_geometry_unless_it_is_all_there_is() {
    let mut file = File::of(&FLOOR);
    file.add("nodes", json!({"name": "NavMesh", "children": [0]}));
    assert_eq!(file.level().triangle_count(), 1);
    file.add("nodes", json!({"mesh": 0, "translation": [0, 9, 0]}));
    assert_eq!((file.level().triangle_count(), file.level().bounds().min.y), (1, 9.0));
}

#[test]
fn what_is_marked_as_not_solid_is_only_drawn() {
    for extras in [json!({"throng": {"solid": false}}), json!({"throng.solid": 0})] {
        let mut file = File::of(&FLOOR);
        file.add("nodes", json!({"mesh": 0, "extras": {"throng": {"solid": true}}}));
        file.add("nodes", json!({"children": [0, 1], "extras": extras}));
        assert_eq!((file.level().triangle_count(), file.level().solid_triangles().len()), (2, 1));
    }
}

#[test]
fn instances_and_statues_stand_where_they_are_shown() {
    let mut file = File::of(&FLOOR);
    let places = file.floats(&[[0.0, 1.0, 0.0], [0.0, 2.0, 0.0]]);
    file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    let (statue, bone) = (file.mesh(&FLOOR), file.add("nodes", json!({"translation": [0, 3, 0]})));
    file.weigh(statue, 0, &[[0; 4]; 3], &[[1.0, 0.0, 0.0, 0.0]; 3]);
    file.add("skins", json!({"joints": [bone]}));
    file.add("nodes", json!({"mesh": statue, "skin": 0, "translation": [0, 50, 0]}));
    assert_eq!(file.level().solid_triangles().iter().map(|corners| corners[0].y).collect::<Vec<_>>(), [1.0, 2.0, 3.0]);
}

#[test]
fn a_texture_comes_with_its_sampler_unless_textures_are_skipped() {
    let file = textured([1, 2, 3, 255]);
    let level = file.level();
    let texture = &level.textures[level.materials[0].texture.unwrap()];
    assert_eq!(texture.pixels, [1, 2, 3, 255]);
    assert_eq!((texture.sampler.wrap_u, texture.sampler.wrap_v), (Wrap::Clamp, Wrap::Repeat));
    assert!(texture.sampler.pixelated);

    let settings = LevelSettings::default().with_textures(false);
    let bare = throng_import::level(&Source::bytes("a.glb", &file.glb()), &settings, &Jobs::serial()).unwrap();
    assert!(bare.warnings.is_empty() && bare.value.textures.is_empty() && bare.value.materials[0].texture.is_none());
}

#[test]
fn a_texture_transform_scales_then_turns_then_moves_its_own_set() {
    let mut file = textured([0; 4]);
    file.primitive(0)["attributes"]["TEXCOORD_0"] = file.floats(&[[9.0; 2]; 3]).into();
    file.primitive(0)["attributes"]["TEXCOORD_1"] = file.floats(&[[1.0, 0.0]; 3]).into();
    let transform = json!({"scale": [2, 3], "rotation": std::f32::consts::FRAC_PI_2, "offset": [5, 7], "texCoord": 1});
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": transform});
    let [u, v] = file.level().meshes[0].uvs[0];
    assert_near([u, v, 0.0], [5.0, 5.0, 0.0]);
}

#[test]
fn blending_is_kept_only_where_something_shows_through() {
    for (alpha, expected) in [(255, AlphaMode::Opaque), (128, AlphaMode::Blend)] {
        let mut file = textured([9, 9, 9, alpha]);
        file.json["materials"][0]["alphaMode"] = "BLEND".into();
        assert_eq!(file.level().materials[0].alpha, expected);
    }
}

#[test]
fn specular_glossiness_gives_its_diffuse_colour() {
    let mut file = textured([0; 4]);
    let old = json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1]}});
    file.json["materials"][0] = json!({"extensions": old, "extras": {"throng": {"tint": true}}});
    file.json["extensionsRequired"] = json!(["KHR_materials_pbrSpecularGlossiness"]);
    let material = &file.level().materials[0];
    assert_eq!((material.base_color, material.metallic, material.tinted), ([1.0, 0.0, 0.0, 1.0], 0.0, true));
}
