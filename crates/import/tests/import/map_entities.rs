//! What a mapper expects of each kind of brush and entity.

use throng_model::{LightKind, MarkKind};

use crate::assert_near;
use crate::map_file::{ROOM, areas, block, entity, player, read, room, shell, world};

/// A cube of 1 m on the floor: it covers 1 m², and shows 5.
fn cube(texture: &str) -> String {
    block([3, 3, 0], [4, 4, 1], texture)
}

/// What some brushes and entities add to the room's drawn, solid and occluding areas, and to its structural brushes.
fn added(brushes: &str, entities: &str) -> [f32; 4] {
    let imported = read(room(brushes, entities));
    assert_eq!(imported.warnings, []);
    let [drawn, solid, occluding] = areas(&imported.value).map(|area| area - ROOM);
    [drawn, solid, occluding, imported.value.structure.unwrap().brushes.len() as f32 - 6.0]
}

const STRUCTURE: [f32; 4] = [4.0, 4.0, 4.0, 1.0];
const DETAIL: [f32; 4] = [4.0, 4.0, 4.0, 0.0];
const FIXTURE: [f32; 4] = [5.0, 4.0, 0.0, 0.0];
const CLIP: [f32; 4] = [0.0, 4.0, 0.0, 0.0];
const ONLY_DRAWN: [f32; 4] = [5.0, 0.0, 0.0, 0.0];
const NOTHING: [f32; 4] = [0.0; 4];

#[test]
fn a_texture_says_what_a_brush_is() {
    let cases = [
        (&["stone", "skip", "common/caulk", "eclipse"][..], STRUCTURE),
        (&["sky4"], [4.0, 3.0, 4.0, 1.0]),
        (&["{fence"], FIXTURE),
        (&["clip", "CLIP", "e1u1/clip", "common/playerclip"], CLIP),
        (&["*water1", "*lava1", "*teleport", "!slime"], ONLY_DRAWN),
        (&["trigger", "hint", "origin", "common/areaportal", "common/nodraw", "*waterskip"], NOTHING),
    ];
    for (textures, expected) in cases {
        textures.iter().for_each(|texture| assert_eq!(added(&cube(texture), ""), expected, "{texture}"));
    }
}

#[test]
fn quake_2_flags_say_what_a_brush_is() {
    let cases = [("1 0", STRUCTURE), ("2 0", FIXTURE), ("0 32", FIXTURE), ("65536 128", CLIP), ("32 8", ONLY_DRAWN)];
    for (flags, expected) in cases.into_iter().chain([("64 0", ONLY_DRAWN), ("0 256", NOTHING)]) {
        assert_eq!(added(&cube("e1u1/a").replace(" 1 1\n", &format!(" 1 1 {flags} 0\n")), ""), expected, "{flags}");
    }
    assert_eq!(added(&cube("common/caulk").replace(" 1 1\n", " 1 1 0 4 0\n"), ""), STRUCTURE);
}

#[test]
fn an_entity_says_what_its_brushes_are() {
    let cases = [
        ("func_group", "", STRUCTURE),
        ("func_detail_wall", "", DETAIL),
        ("func_wall", "", DETAIL),
        ("func_wall", "alpha|0.25", FIXTURE),
        ("func_wall", "alpha|0.0001", CLIP),
        ("func_wall", "spawnflags|1792", NOTHING),
        ("func_plat", "", FIXTURE),
        ("func_door", "", ONLY_DRAWN.map(|area| area * 1.2)),
        ("func_illusionary", "", ONLY_DRAWN),
        ("trigger_once", "", NOTHING),
    ];
    for (class, properties, expected) in cases {
        assert_eq!(added("", &entity(class, properties, &cube("stone"))), expected, "{class} {properties}");
    }
    assert_eq!(added("", &entity("func_detail", "", &cube("skip"))), CLIP);
}

#[test]
fn a_layer_that_is_not_exported_takes_its_groups_with_it() {
    let layer = entity("func_group", "_tb_type|_tb_layer|_tb_id|7|_tb_layer_omit_from_export|1", &cube("a"));
    let group = entity("func_group", "_tb_type|_tb_group|_tb_id|8|_tb_layer|7", &cube("a"));
    let member = entity("func_wall", "_tb_group|8", &cube("a")) + &entity("light", "_tb_group|8|origin|999 0 0", "");
    assert_eq!(added("", &[member, group, layer].concat()), NOTHING);
}

#[test]
fn the_sky_seals_a_map() {
    let imported = read(world(&(shell()[..5].concat() + &block([-1, -1, 4], [9, 9, 5], "sky1"))) + &player());
    assert_eq!((areas(&imported.value), imported.warnings.len()), ([ROOM; 3], 0));
    assert!(imported.value.materials.iter().any(|material| material.name == "sky1" && material.unlit));
}

#[test]
fn only_the_hint_faces_of_a_brush_are_hints() {
    let level = read(room(&cube("skip").replacen("skip", "hint", 1), "")).value;
    let hints = &level.structure.as_ref().unwrap().hints;
    assert_eq!((hints.len(), areas(&level)), (1, [ROOM; 3]));
    assert!(hints[0].iter().all(|corner| (corner.x - 3.0).abs() < 1e-9));
}

#[test]
fn leaves_that_touch_are_one_door_and_a_hatch_is_a_floor() {
    let leaf = |y, properties| entity("func_door", properties, &block([4, y, 0], [5, y + 1, 3], "oak"));
    let hatch = entity("func_door", "", &block([1, 5, 0], [3, 7, 1], "oak"));
    let level =
        read(room("", &[leaf(1, "targetname|gate"), leaf(2, ""), leaf(6, "spawnflags|1"), hatch].concat())).value;
    let [gate, open] = level.doors().collect::<Vec<_>>()[..] else { panic!("{:?}", level.marks) };
    assert_eq!((gate.name.as_str(), &gate.kind), ("gate", &MarkKind::Door { is_open: false }));
    assert_eq!(open.kind, MarkKind::Door { is_open: true });
    assert_near(gate.bounds().size(), [1.0, 3.0, 2.0]);
    assert_eq!(level.meshes[gate.meshes[0]].bounds(), gate.bounds());
    assert_eq!(areas(&level)[1], ROOM + 8.0);
}

#[test]
fn leaves_are_one_door_in_any_order_which_blocks_sight_but_is_no_fixed_occluder() {
    let leaves = [1, 3, 2].map(|y| entity("func_door", "", &block([4, y, 0], [5, y + 1, 3], "oak")));
    let level = read(room("", &leaves.concat())).value;
    let [door] = level.doors().collect::<Vec<_>>()[..] else { panic!("{:?}", level.marks) };
    assert!(level.meshes[door.meshes[0]].occludes && !level.occluders()[door.meshes[0]]);
}

#[test]
fn a_liquid_is_an_area_with_one_surface_over_all_its_brushes() {
    let pool = block([0, 0, 0], [4, 8, 1], "*water") + &block([4, 0, 0], [8, 8, 1], "*lava2");
    let level = read(room(&pool, "")).value;
    assert_eq!((level.grounds(), areas(&level)), (vec!["lava", "water"], [ROOM + 64.0, ROOM, ROOM]));
    assert_near(level.marks[0].bounds().size(), [4.0, 1.0, 8.0]);
}

#[test]
fn the_start_for_one_player_comes_first_with_its_feet_on_the_floor() {
    let level = read(entity("info_player_deathmatch", "origin|64 64 24", "") + &room("", "")).value;
    assert_eq!(level.starts.len(), 2);
    assert_near(level.starts[0].position, [1.0, 0.0, -1.0]);
    assert_near(level.starts[0].forward, [0.0, 0.0, -1.0]);
    assert_eq!(level.point("start"), Some(level.starts[0].position));
}

#[test]
fn a_lamp_reaches_as_far_as_its_level_and_points_at_its_target() {
    let lamp = entity("light", "origin|64 64 96|light|320|wait|2|_color|255 0 0|target|spot", "");
    let level = read(room("", &(lamp + &entity("info_null", "origin|64 64 8|targetname|spot", "")))).value;
    let [lamp] = &level.lights[..] else { panic!("{:?}", level.lights) };
    assert!(matches!(lamp.kind, LightKind::Spot { .. }));
    assert_eq!(lamp.range, Some(5.0));
    assert_near(lamp.color, [1.0, 0.0, 0.0]);
    assert_near(lamp.position, [2.0, 3.0, -2.0]);
    assert_near(lamp.direction, [0.0, -1.0, 0.0]);
}
