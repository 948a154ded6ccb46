//! The faults that other engines have had with characters.

use std::f32::consts::FRAC_1_SQRT_2;

use serde_json::json;
use throng_import::Source;
use throng_jobs::Jobs;
use throng_math::{Point3, Rng, scalar};
use throng_model::{Character, Posed, Role};

use crate::gltf_file::{BYTE, FLOOR, File, UNSIGNED_BYTE};
use crate::{assert_near, assert_says, facing};

const UPRIGHT: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]];
pub(crate) const ONE_JOINT: [[f32; 4]; 3] = [[1.0, 0.0, 0.0, 0.0]; 3];

/// A figure 2 tall: node 0 is its mesh, and node 1 the bone `Hips` that carries it.
pub(crate) fn figure() -> File {
    let mut file = File::of(&UPRIGHT);
    file.weigh(0, 0, &[[0; 4]; 3], &ONE_JOINT);
    file.add("nodes", json!({"name": "Hips"}));
    file.json["nodes"][0]["skin"] = file.add("skins", json!({"joints": [1]})).into();
    file
}

/// Adds a clip in which a node goes 4 along X in a second.
pub(crate) fn slide(file: &mut File, name: &str, node: usize) {
    let places = file.floats(&[[0.0; 3], [4.0, 0.0, 0.0]]);
    file.animate(name, node, "translation", &[0.0, 1.0], places);
}

fn at(character: &Character, time: f32) -> Posed<'_> {
    character.posed(character.clips.first().map(|clip| (clip, time))).unwrap()
}

fn node(posed: &Posed<'_>, index: usize) -> Point3<f32> {
    posed.node_positions().find(|&(node, _)| node == index).unwrap().1
}

fn vertex(posed: &Posed<'_>, index: usize) -> Point3<f32> {
    posed.vertices().flatten().nth(index).unwrap()
}

#[test]
fn channels_bind_by_index_whatever_the_names() {
    let mut file = File::new();
    file.json["nodes"] = json!([{"name": "Bone"}, {"name": "Bone"}, {"children": [1, 0]}]);
    slide(&mut file, "", 1);
    let character = file.character();
    assert_near(node(&at(&character, 0.5), 0), [0.0; 3]);
    assert_near(node(&at(&character, 0.5), 1), [2.0, 0.0, 0.0]);
}

#[test]
fn matrix_nodes_count_animated_or_not_and_so_do_ancestors_that_are_not_joints() {
    let mut file = figure();
    let mirrored_and_doubled = json!([-2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 10, 1]);
    let turned_about_z = json!([0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    file.add("nodes", json!({"matrix": mirrored_and_doubled, "children": [1]}));
    file.json["nodes"][1]["matrix"] = turned_about_z;
    slide(&mut file, "", 1);
    assert_near(vertex(&at(&file.character(), 0.25), 1), [-2.0, 2.0, 10.0]);
}

#[test]
fn a_node_between_two_joints_counts_and_so_does_its_clip_of_one_key() {
    let mut file = figure();
    let between = file.add("nodes", json!({"translation": [0, 3, 0], "children": [1]}));
    let root = file.add("nodes", json!({"translation": [0, 0, 5], "children": [between]}));
    file.json["skins"][0]["joints"] = json!([1, root]);
    assert_near(vertex(&at(&file.character(), 0.0), 0), [0.0, 3.0, 5.0]);

    let place = file.floats(&[[7.0, 0.0, 0.0]]);
    file.animate("Walk", between, "translation", &[2.0], place);
    let character = file.character();
    assert_near(vertex(&at(&character, 0.0), 0), [7.0, 0.0, 5.0]);
    assert_eq!(character.findings().unwrap(), []);
}

#[test]
fn a_rigid_mesh_follows_its_node_and_a_skinned_one_ignores_its_own() {
    let (mut rigid, mut skinned) = (File::of(&UPRIGHT), figure());
    slide(&mut rigid, "", 0);
    slide(&mut skinned, "", 0);
    assert_near(vertex(&at(&rigid.character(), 1.0), 2), [4.0, 2.0, 0.0]);
    assert_near(vertex(&at(&skinned.character(), 1.0), 2), [0.0, 2.0, 0.0]);
}

#[test]
fn animated_scale_acts_along_the_bones_own_axes() {
    let mut file = figure();
    file.json["nodes"][1]["rotation"] = json!([0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]);
    let scales = file.floats(&[[1.0; 3], [3.0, 1.0, 1.0]]);
    file.animate("", 1, "scale", &[0.0, 1.0], scales);
    assert_near(vertex(&at(&file.character(), 1.0), 1), [0.0, 3.0, 0.0]);
}

#[test]
fn rotation_keys_may_be_normalised_bytes_with_a_stride_and_a_flipped_sign() {
    let mut file = figure();
    let keys = [0, 0, 0, 127, 1, 1, 1, 1, 0, 0, -90, -90].map(i8::cast_unsigned);
    let turns = file.normalized(BYTE, 4, 2, &keys);
    file.json["bufferViews"][turns]["byteStride"] = 8.into();
    file.animate("", 1, "rotation", &[2.0, 3.0], turns);
    let character = file.character();
    assert_near(vertex(&at(&character, 0.0), 1), [1.0, 0.0, 0.0]);
    assert_near(vertex(&at(&character, 2.5), 1), [FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0]);
}

#[test]
fn morph_weights_come_from_the_node_or_from_normalised_keys() {
    let mut file = figure();
    file.primitive(0)["targets"] = json!([{"POSITION": file.floats(&[[0.0, 0.0, 10.0]; 3])}]);
    file.json["meshes"][0]["weights"] = json!([0.9]);
    file.json["nodes"][0]["weights"] = json!([0.5]);
    assert_near(vertex(&at(&file.character(), 0.0), 0), [0.0, 0.0, 5.0]);

    let weights = file.normalized(UNSIGNED_BYTE, 1, 2, &[0, 51]);
    file.animate("", 0, "weights", &[0.0, 1.0], weights);
    assert_near(vertex(&at(&file.character(), 1.0), 0), [0.0, 0.0, 2.0]);
}

#[test]
fn step_and_spline_keys_are_followed() {
    let mut file = figure();
    slide(&mut file, "", 1);
    file.json["animations"][0]["samplers"][0]["interpolation"] = "STEP".into();
    assert_near(node(&at(&file.character(), 0.9), 1), [0.0; 3]);

    let mut keys = [[0.0; 3]; 6];
    keys[4][0] = 4.0;
    file.json["animations"][0]["samplers"][0]["output"] = file.floats(&keys).into();
    file.json["animations"][0]["samplers"][0]["interpolation"] = "CUBICSPLINE".into();
    assert_near(node(&at(&file.character(), 0.25), 1), [4.0 * (3.0 / 16.0 - 2.0 / 64.0), 0.0, 0.0]);
}

#[test]
fn bad_keys_and_channels_without_a_target_are_passed_over() {
    let mut file = figure();
    let places = file.floats(&[[0.0; 3], [f32::NAN; 3], [4.0, 0.0, 0.0], [9.0; 3]]);
    file.animate("", 1, "translation", &[0.0, 0.5, 1.0, 0.7], places);
    let channel = file.json["animations"][0]["channels"][0].clone();
    file.json["animations"][0]["channels"] = json!([channel, {"sampler": 0, "target": {"path": "scale"}}]);
    assert_near(node(&at(&file.character(), 0.5), 1), [2.0, 0.0, 0.0]);
}

#[test]
fn weights_past_the_fourth_and_joints_past_the_256th_count_and_need_not_sum_to_one() {
    let mut file = File::of(&FLOOR);
    let joints: Vec<_> = (0..300).map(|height| file.add("nodes", json!({"translation": [0, height, 0]}))).collect();
    file.json["nodes"][0]["skin"] = file.add("skins", json!({"joints": joints})).into();
    file.weigh(0, 0, &[[0, 1, 2, 3]; 3], &[[0.5; 4]; 3]);
    file.weigh(0, 1, &[[296, 297, 298, 299]; 3], &[[0.5; 4]; 3]);
    let character = file.character();
    assert_near(vertex(&at(&character, 0.0), 0), [0.0, 149.5, 0.0]);
    let most_influences = character.meshes[0].influences.iter().map(|it| it.iter().count()).max();
    assert_eq!((character.skin.len(), most_influences), (8, Some(8)));
}

#[test]
fn skins_share_an_entry_only_where_their_bind_matrices_agree() {
    let mut file = figure();
    let raise = file.floats(&[[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 5.0, 0.0, 1.0]]);
    for skin in [json!({"joints": [1]}), json!({"joints": [1], "inverseBindMatrices": raise})] {
        let skin = file.add("skins", skin);
        file.add("nodes", json!({"mesh": 0, "skin": skin}));
    }
    let character = file.character();
    assert_eq!(character.skin.len(), 2);
    assert_eq!([0, 3, 6].map(|index| vertex(&at(&character, 0.0), index).y), [0.0, 0.0, 5.0]);
}

#[test]
fn a_mirrored_part_faces_the_way_it_did() {
    let mut file = File::of(&UPRIGHT);
    file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let character = file.character();
    let corners = character.meshes[0].triangles[0].map(|index| vertex(&at(&character, 0.0), index as usize));
    assert_near(facing(corners), [0.0, 0.0, 2.0]);
}

#[test]
fn an_armature_scaled_and_turned_does_not_fool_the_measure() {
    let mut file = figure();
    file.primitive(0)["attributes"]["POSITION"] =
        file.floats(&UPRIGHT.map(|[x, y, _]| [x * 90.0, 0.0, y * 90.0])).into();
    let turn = [-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];
    file.add(
        "nodes",
        json!({"scale": [0.01, 0.01, 0.01], "rotation": turn, "translation": [0, -1, 0], "children": [1]}),
    );
    let character = file.character();
    let placement = character.fit(0.9).unwrap().placement(Point3::new(0.0, 7.0, 0.0), 0.0);
    assert_near(placement.transform_point(vertex(&at(&character, 0.0), 0)), [0.0, 7.0, 0.0]);
    assert_near(placement.transform_point(vertex(&at(&character, 0.0), 2)), [0.0, 7.9, 0.0]);
}

#[test]
fn props_add_nothing_to_the_height_and_can_be_hidden() {
    let mut file = figure();
    let tall = file.mesh(&UPRIGHT.map(|corner| corner.map(|length| length * 3.0)));
    let worn = file.add("nodes", json!({"name": "Object_7", "mesh": tall}));
    let held = file.add("nodes", json!({"name": "Excalibur", "mesh": tall, "translation": [0, -2, 0]}));
    let hand = file.add("nodes", json!({"name": "mixamorig:RightHand", "children": [held]}));
    file.json["nodes"][1]["children"] = json!([worn, hand]);
    let mut character = file.character();
    let stature = character.stature().unwrap();
    assert_eq!((stature.height, stature.ground), (2.0, 0.0));

    assert_says(character.hide("excaliber").unwrap_err(), "the nearest are Excalibur");
    character.hide("object_7").unwrap();
    assert_eq!((character.triangle_count(), character.skin.len()), (2, 2));
    assert_near(at(&character, 0.0).bounds().max, [3.0, 4.0, 0.0]);
}

#[test]
fn culling_bounds_follow_a_fall_and_a_morph() {
    let mut file = figure();
    file.primitive(0)["targets"] = json!([{"POSITION": file.floats(&[[0.0, 1.0, 0.0]; 3])}]);
    file.json["meshes"][0]["weights"] = json!([1]);
    let fall = file.floats(&[[0.0, 0.0, 0.0, 1.0], [FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2]]);
    file.animate("", 1, "rotation", &[0.0, 1.0], fall);
    let character = file.character();
    let fallen = at(&character, 1.0);
    let bounds = character.skin_bounds().posed(fallen.palette());
    assert_near(bounds.max, [1.0, 0.0, 3.0]);
    assert!(fallen.vertices().flatten().all(|vertex| bounds.grown(1e-5).contains(vertex)));
}

#[test]
fn clips_from_a_file_with_no_mesh_bind_by_bone_name() {
    let mut library = File::new();
    library.json["nodes"] = json!([{"name": "mixamorig1:Tail"}, {"name": "mixamorig1:Hips", "children": [0]}]);
    slide(&mut library, "mixamo.com", 1);
    let channels = [1, 0].map(|node| json!({"sampler": 0, "target": {"node": node, "path": "translation"}}));
    library.json["animations"][0]["channels"] = json!(channels);
    let clips = throng_import::clips(&Source::bytes("Fast Run.glb", &library.glb()), &Jobs::serial()).unwrap().value;

    let mut character = figure().character();
    assert_eq!(character.add_clips(&clips, None).unwrap(), ["mixamorig1:Tail"]);
    assert_eq!(character.clip_for(Role::Run).unwrap().name(), "Fast Run");
    assert_near(node(&at(&character, 0.5), 1), [2.0, 0.0, 0.0]);
    character.add_clips(&clips, Some(Role::Idle)).unwrap();
    assert!(character.clip_for(Role::Idle).is_some() && character.clip_for(Role::Walk).is_none());
    assert_says(File::of(&FLOOR).character().add_clips(&clips, None).unwrap_err(), "no bone in the clips");
}

#[test]
fn roles_are_overridden_by_name_or_index() {
    let mut file = figure();
    slide(&mut file, "Take 001", 1);
    assert!(file.character().clip_for(Role::Walk).is_some());
    ["Rig|Walk", "Rig|Swagger"].into_iter().for_each(|name| slide(&mut file, name, 1));

    let mut character = file.character();
    assert_eq!(character.clip_for(Role::Walk).unwrap().name(), "Rig|Walk");
    for (wanted, name) in [("swagger", "Rig|Swagger"), ("0", "Take 001")] {
        character.assign(Role::Walk, wanted).unwrap();
        assert_eq!(character.clip_for(Role::Walk).unwrap().name(), name);
    }
    assert_says(character.assign(Role::Walk, "swager").unwrap_err(), "the nearest are Rig|Swagger, ");
    assert_says(character.assign(Role::Walk, "3").unwrap_err(), "there is no clip \"3\"");
}

#[test]
fn a_number_is_an_index_before_it_is_a_name_and_a_layer_is_no_part_of_a_name() {
    let mut file = figure();
    ["1", "2", "00", "Rig|Strut|BaseLayer", "Rig|Sneak|BaseLayer"].into_iter().for_each(|it| slide(&mut file, it, 1));
    let character = file.character();
    assert_eq!(["0", "1", "2", "00", "sneak"].map(|wanted| character.find_clip(wanted).unwrap()), [0, 1, 2, 2, 4]);
}

/// Adds a clip that turns a node about Y to each of some angles, a second apart.
pub(crate) fn turn(file: &mut File, name: &str, node: usize, angles: &[f32]) {
    let halves = angles.iter().map(|angle| scalar::sin_cos(angle / 2.0));
    let keys = file.floats(&halves.map(|(sin, cos)| [0.0, sin, 0.0, cos]).collect::<Vec<_>>());
    let times: Vec<f32> = (0..angles.len()).map(|second| second as f32).collect();
    file.animate(name, node, "rotation", &times, keys);
}

#[test]
fn compression_does_not_move_a_part_that_is_far_from_its_pivot() {
    let mut rng = Rng::new(1);
    let angles: Vec<f32> = (0..40).map(|_| rng.range(-1.5..1.5)).collect();
    let mut file = File::of(&UPRIGHT.map(|[x, y, z]| [x + 100.0, y, z]));
    turn(&mut file, "", 0, &angles);
    let character = file.character();
    for (second, angle) in angles.into_iter().enumerate() {
        let (sin, cos) = scalar::sin_cos(angle);
        let error = vertex(&at(&character, second as f32), 0) - Point3::new(100.0 * cos, 0.0, -100.0 * sin);
        assert!(error.norm() < 1e-3, "off by {} at {second} s", error.norm());
    }
}

#[test]
fn nodes_of_a_file_with_no_mesh_are_kept_to_a_thousandth_of_a_unit() {
    let mut rng = Rng::new(2);
    let places: Vec<[f32; 3]> = (0..40).map(|_| [rng.range(-50.0..50.0), 0.0, 0.0]).collect();
    let mut file = File::new();
    file.json["nodes"] = json!([{}, {"translation": [0, 900, 0]}]);
    let (times, keys): (Vec<f32>, _) = ((0..40_u8).map(f32::from).collect(), file.floats(&places));
    file.animate("", 0, "translation", &times, keys);
    let character = file.character();
    for (time, place) in times.into_iter().zip(places) {
        assert!((node(&at(&character, time), 0) - Point3::from(place)).norm() < 1e-3, "at {time} s");
    }
}
