//! Doors, ladders, areas and named points in glTF levels.

use serde_json::{Value, json};
use throng_import::{LevelSettings, Source, UpAxis};
use throng_jobs::Jobs;
use throng_model::MarkKind;

use crate::gltf_file::{FLOOR, File};
use crate::{assert_near, assert_says};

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
