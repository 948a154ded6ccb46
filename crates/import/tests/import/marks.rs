//! Doors, ladders, water, areas, named points and lights in glTF levels.

use serde_json::{Value, json};
use throng_import::{LevelSettings, Source, UpAxis};
use throng_jobs::Jobs;
use throng_model::{LightKind, MarkKind};

use crate::gltf_file::{FLOOR, File};
use crate::{assert_near, assert_says, png, read_level};

fn with_node(node: Value) -> File {
    let mut file = File::of(&FLOOR);
    file.add("nodes", node);
    file
}

fn declared_by(node: Value) -> Option<(String, MarkKind)> {
    with_node(node).level().marks.pop().map(|mark| (mark.name, mark.kind))
}

fn mud() -> MarkKind {
    MarkKind::Area { ground: "mud".to_owned() }
}

#[test]
fn the_first_word_of_a_name_declares_a_mark() {
    let cases = [
        ("Door", "Door", MarkKind::Door { is_open: false }),
        ("door_keep_open.001", "door_keep_open.001", MarkKind::Door { is_open: true }),
        ("Ladder2", "Ladder2", MarkKind::Ladder),
        ("Area_Mud.004", "Area_Mud.004", mud()),
        ("point_guard_post_2", "guard_post_2", MarkKind::Point),
    ];
    for (node, name, kind) in cases {
        assert_eq!(declared_by(json!({"name": node})), Some((name.to_owned(), kind)));
    }
}

#[test]
fn doorways_frames_and_lights_are_no_marks() {
    for name in ["Doorway", "Wall_Door", "Door_Frame", "Doors", "Area", "Area.001", "Point.002", "Point Light", ""] {
        assert_eq!(declared_by(json!({"name": name})), None, "{name}");
    }
}

#[test]
fn extras_go_before_the_name() {
    let kind = |extras: Value| declared_by(json!({"name": "Ladder", "extras": extras})).map(|(_, kind)| kind);
    assert_eq!(kind(json!({"throng": {"door": "open"}})), Some(MarkKind::Door { is_open: true }));
    assert_eq!(kind(json!({"throng.door": 1})), Some(MarkKind::Door { is_open: false }));
    assert_eq!(kind(json!({"throng.area": "Mud"})), Some(mud()));
    assert_eq!(kind(json!({"throng.ladder": false})), None);
}

#[test]
fn a_door_is_its_node_and_all_under_it_and_is_not_solid() {
    let mut file = File::of(&FLOOR);
    let handle = file.add("nodes", json!({"name": "Door_Handle", "mesh": 0, "translation": [0, 2, 0]}));
    file.add("nodes", json!({"name": "Door", "mesh": 0, "translation": [5, 0, 0], "children": [handle]}));
    let level = file.level();
    let [door] = &level.marks[..] else { panic!("{:?}", level.marks) };
    assert_eq!((&door.meshes[..], level.solid_triangles().len()), (&[1, 2][..], 1));
    assert_near(door.bounds().min, [5.0, 0.0, 0.0]);
    assert_near(door.bounds().max, [6.0, 2.0, 1.0]);
}

#[test]
fn marks_are_scaled_and_turned_with_the_level() {
    let mut file = with_node(json!({"name": "area_mud", "translation": [0, 0, 4], "scale": [2, 3, 1]}));
    file.add("nodes", json!({"translation": [2, 4, 6], "extras": {"throng.point": "well"}}));
    let settings = LevelSettings::default().with_scale(0.5).with_up(UpAxis::Z);
    let level = throng_import::level(&Source::bytes("z.glb", &file.glb()), &settings, &Jobs::serial()).unwrap().value;
    assert_near(level.marks[0].bounds().min, [-1.0, 1.5, -1.5]);
    assert_near(level.point("well").unwrap(), [1.0, 3.0, -2.0]);
    assert_eq!(level.grounds(), ["mud"]);
}

#[test]
fn a_mistyped_extra_is_a_warning() {
    let bytes = with_node(json!({"extras": {"throng.door": "ajar"}})).glb();
    let read =
        throng_import::level(&Source::bytes("a.glb", &bytes), &LevelSettings::default(), &Jobs::serial()).unwrap();
    assert!(read.value.marks.is_empty());
    assert_says(&read.warnings[0], "node 1: throng.door is \"ajar\"");
}

#[test]
fn water_is_an_area_with_depth_that_blocks_nothing() {
    for node in [json!({"name": "Water.001"}), json!({"name": "water_plane"}), json!({"extras": {"throng.water": 1}})] {
        let mut file = with_node(node);
        (file.json["nodes"][1]["mesh"], file.json["nodes"][1]["translation"]) = (json!(0), json!([0, 1, 0]));
        let level = file.level();
        assert_eq!(
            (level.triangle_count(), level.solid_triangles().len(), level.occluding_triangles().len()),
            (2, 1, 1)
        );
        assert_eq!(level.grounds(), ["water"]);
        assert_near(level.marks[0].bounds().min, [0.0, -1.0, 0.0]);
    }
    assert_eq!(declared_by(json!({"name": "Water_Tower"})), None);
    assert_eq!(with_node(json!({"name": "area_water", "mesh": 0})).level().solid_triangles().len(), 2);
}

#[test]
fn a_node_can_be_let_off_blocking_sight_blocking_movement_or_being_drawn() {
    for (key, expected) in [("occludes", [2, 2, 1]), ("solid", [2, 1, 2]), ("drawn", [1, 2, 1])] {
        let mut file = with_node(json!({"mesh": 0}));
        file.add("nodes", json!({"children": [1], "extras": {"throng": {key: false}}}));
        let level = file.level();
        assert_eq!(
            [level.triangle_count(), level.solid_triangles().len(), level.occluding_triangles().len()],
            expected
        );
    }
}

#[test]
fn glass_and_clear_pictures_block_no_sight_with_textures_or_without() {
    let blended = json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let glass = json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}});
    for (material, alpha, occluding) in [(&blended, 255, 1), (&blended, 40, 0), (&glass, 255, 0)] {
        let mut file = File::of(&FLOOR);
        let view = file.view(&png([9, 9, 9, alpha]));
        file.add("images", json!({"bufferView": view}));
        file.add("textures", json!({"source": 0}));
        file.primitive(0)["material"] = file.add("materials", material.clone()).into();
        for textures in [true, false] {
            let settings = LevelSettings::default().with_textures(textures);
            let read = throng_import::level(&Source::bytes("a.glb", &file.glb()), &settings, &Jobs::serial()).unwrap();
            assert_eq!(read.value.occluding_triangles().len(), occluding);
            assert!(textures || read.value.textures.is_empty());
        }
    }
}

#[test]
fn a_point_called_start_is_where_the_player_begins() {
    let level =
        with_node(json!({"name": "point_start.001", "translation": [1, 2, 3], "rotation": [0, 1, 0, 0]})).level();
    assert_near(level.starts[0].position, [1.0, 2.0, 3.0]);
    assert_near(level.starts[0].forward, [0.0, 0.0, -1.0]);
}

#[test]
fn lights_follow_their_nodes_and_a_bad_one_is_a_warning() {
    let lit = |light: usize| json!({"KHR_lights_punctual": {"light": light}});
    let downward = json!([-0.70710677, 0, 0, 0.70710677]);
    let mut file =
        with_node(json!({"extensions": lit(0), "translation": [0, 3, 0], "rotation": downward, "scale": [5, 5, 5]}));
    file.add("nodes", json!({"extensions": lit(1)}));
    file.add("nodes", json!({"extensions": lit(7)}));
    let spot = json!({"type": "spot", "intensity": 40, "range": 8, "spot": {"outerConeAngle": 0.5}});
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [spot, {"type": "directional"}]}});

    let read = read_level(&Source::bytes("a.glb", &file.glb())).unwrap();
    let [spot, sun] = &read.value.lights[..] else { panic!("{:?}", read.value.lights) };
    assert_eq!((spot.kind, spot.intensity, spot.range), (LightKind::Spot { inner: 0.0, outer: 0.5 }, 40.0, Some(8.0)));
    assert_near(spot.position, [0.0, 3.0, 0.0]);
    assert_near(spot.direction, [0.0, -1.0, 0.0]);
    assert_eq!((sun.kind, sun.intensity, sun.color), (LightKind::Sun, 1.0, [1.0; 3]));
    assert_says(&read.warnings[0], "node 3: it uses light 7, but there are 2");
}
