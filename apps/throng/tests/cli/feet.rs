//! Ankles, as `--trace-feet` gives them.

use serde_json::json;

use crate::{Desk, stderr};

const GRADE: f32 = 0.3;

/// The built-in character's file, with words replaced by others of the same length.
fn character_with(replacements: &[(&str, &str)]) -> Vec<u8> {
    let mut file = throng_assets::CHARACTER.to_vec();
    let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let json = String::from_utf8(file[20..][..length].to_vec()).unwrap();
    let json = replacements.iter().fold(json, |json, (old, new)| json.replace(old, new));
    file[20..][..length].copy_from_slice(json.as_bytes());
    file
}

const RENAMED: [(&str, &str); 4] =
    [("thigh.", "bone1_"), ("shin.", "bon2_"), ("foot.", "bon3_"), ("forearm.", "bone456_")];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("slope.obj", "v -10 -3 -10\nv -10 -3 10\nv 10 3 10\nv 10 3 -10\nf 1 2 3 4\n");
    desk.write("trips", "-5 -1.5 0 8 2.4 0\n");
    desk
}

fn trace(desk: &Desk, flags: &str) -> Vec<Vec<f32>> {
    trace_of(desk, &format!("slope.obj --seconds 3 {flags}"))
}

fn trace_of(desk: &Desk, arguments: &str) -> Vec<Vec<f32>> {
    desk.json(&format!("simulate {arguments} --trips trips --trace feet.csv --trace-feet"));
    let text = String::from_utf8(desk.read("feet.csv")).unwrap();
    assert!(text.starts_with("time,agent,x,y,z,heading,lx,ly,lz,rx,ry,rz\n"));
    text.lines().skip(1).map(|line| line.split(',').map(|number| number.parse().unwrap()).collect()).collect()
}

/// The walk goes along +X, so the left is at -Z.
#[track_caller]
fn assert_walks_planted(rows: &[Vec<f32>]) {
    for (x, side) in [(6, -1.0), (9, 1.0)] {
        let stands = |pair: &&[Vec<f32>]| (x..x + 3).all(|axis| (pair[0][axis] - pair[1][axis]).abs() < 3e-4);
        let footprints: Vec<_> = rows[60..].windows(2).filter(stands).map(|pair| &pair[1][x..]).collect();
        assert!((30..80).contains(&footprints.len()), "a foot stands in {} ticks of 120", footprints.len());
        assert!(footprints.iter().all(|at| (at[1] - at[0] * GRADE - 0.095).abs() < 0.015 && at[2] * side > 0.03));
    }
}

#[test]
fn feet_stand_on_a_slope_and_a_sparse_trace_has_the_same_rows() {
    let desk = desk();
    let rows = trace(&desk, "");
    assert_walks_planted(&rows);
    assert_eq!(trace(&desk, "--trace-every 20 --threads 1"), rows.into_iter().skip(19).step_by(20).collect::<Vec<_>>());
}

#[test]
fn a_rig_with_strange_names_and_no_clips_borrows_a_walk() {
    let desk = desk();
    desk.write("mute.glb", character_with(&[&RENAMED[..], &[("\"animations\"", "\"animationz\"")]].concat()));
    assert_walks_planted(&trace(&desk, "--character mute.glb"));
}

#[test]
fn clips_come_from_another_rig() {
    let desk = desk();
    desk.write("other.glb", character_with(&RENAMED));
    assert_walks_planted(&trace(&desk, "--clips walk=other.glb"));
}

#[test]
fn a_bone_can_be_named_and_a_wrong_name_is_refused() {
    let desk = desk();
    let [ankle, toe] = ["", "--bone left-foot=toe.L"].map(|flags| trace(&desk, flags)[0][6]);
    assert!((toe - ankle - 0.14).abs() < 0.04, "{ankle}, {toe}");
    for (flags, code, message) in [
        ("--bone head=skull", 1, "no character has a joint of that name"),
        ("--bone left-shin=head", 1, "no pair of legs"),
        ("--bone tail=head", 2, "left-upper-arm"),
    ] {
        let output = desk.run(&format!("simulate slope.obj --agents 1 {flags}"));
        assert!(output.status.code() == Some(code) && stderr(&output).contains(message), "{}", stderr(&output));
    }
}

/// A block across a course, 2 m wide: from and to along X, and its top. It goes down to y = -1.
type Block = [f32; 3];

const GROUND: Block = [-5.0, 8.0, 0.0];

/// Each ankle's x and y in each tick of a trip along X, between two places. A ladder stands at x = 0 if it has a
/// height.
fn course(blocks: &[Block], ladder: Option<f32>, [from, to]: [[f32; 2]; 2]) -> [Vec<[f32; 2]>; 2] {
    const FACES: [[u8; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

    let corners = FACES.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let cube: Vec<u8> =
        corners.flat_map(|at| [0, 1, 2].map(|axis| f32::from(at >> axis & 1))).flat_map(f32::to_le_bytes).collect();
    let block = |&[from, to, top]: &Block| json!({"mesh": 0, "translation": [from, -1, -1], "scale": [to - from, top + 1.0, 2]});
    let ladder = ladder
        .map(|top| json!({"name": "Ladder", "translation": [-0.04, top / 2.0, 0], "scale": [0.04, top / 2.0, 0.25]}));
    let nodes: Vec<_> = blocks.iter().map(block).chain(ladder).collect();
    let level = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": (0..nodes.len()).collect::<Vec<_>>()}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": cube.len()}],
        "buffers": [{"uri": "cube.bin", "byteLength": cube.len()}],
    });

    let desk = Desk::new();
    desk.write("cube.bin", cube);
    desk.write("course.gltf", level.to_string());
    desk.write("trips", format!("{} {} 0 {} {} 0\n", from[0], from[1], to[0], to[1]));
    let rows = trace_of(&desk, "course.gltf --seconds 10");
    assert!((rows[rows.len() - 1][2] - to[0]).abs() < 0.3, "it didn't get there");
    [6, 9].map(|x| rows.iter().map(|row| [row[x], row[x + 1]]).collect())
}

/// Where an ankle keeps still for a tenth of a second.
fn footprints(ankle: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let stands = ankle.chunk_by(|a, b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 0.004);
    stands.filter(|stand| stand.len() >= 6).map(|stand| stand[stand.len() / 2]).collect()
}

/// No ankle is ever inside a block or jumps, and each rests only with its foot on a top or where `has_rungs`.
#[track_caller]
fn assert_keeps_to(blocks: &[Block], ankles: &[Vec<[f32; 2]>; 2], has_rungs: fn(f32) -> bool) {
    for ankle in ankles {
        for [x, y] in ankle {
            assert!(!blocks.iter().any(|[from, to, top]| (from..to).contains(&x) && y < top), "inside at {x}, {y}");
        }
        for [x, y] in footprints(ankle) {
            let holds = |&[from, to, top]: &Block| (from - 0.2..to + 0.2).contains(&x) && y < top + 0.2;
            assert!(blocks.iter().any(holds) || has_rungs(x), "it stands on air at {x}, {y}");
        }
        assert!(ankle.array_windows().all(|[a, b]| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) < 0.25));
    }
}

#[test]
fn feet_clear_walls_and_ledges_and_never_stand_on_air() {
    for (obstacle, end) in [([-0.1, 0.1, 0.8], 0.0), ([-0.1, 0.1, 1.4], 0.0), ([0.0, 8.0, 1.2], 1.2)] {
        let blocks = [GROUND, obstacle];
        for trip in [[[-3.0, 0.0], [3.0, end]], [[3.0, end], [-3.0, 0.0]]] {
            assert_keeps_to(&blocks, &course(&blocks, None, trip), |_| false);
        }
    }
}

#[test]
fn feet_keep_to_a_ladders_rungs_up_and_down() {
    let (blocks, has_rungs) = ([GROUND, [0.0, 8.0, 4.0]], |x| (-0.5..0.0).contains(&x));
    for trip in [[[-2.0, 0.0], [2.0, 4.0]], [[2.0, 4.0], [-2.0, 0.0]]] {
        let ankles = course(&blocks, Some(4.0), trip);
        assert_keeps_to(&blocks, &ankles, has_rungs);
        assert!(footprints(&ankles[0]).iter().filter(|[_, y]| (0.3..3.9).contains(y)).count() >= 4);
    }
}

#[test]
fn stairs_are_taken_one_at_a_time() {
    let treads = (0..12_u8).map(f32::from).map(|step| [step * 0.44, 8.0, (step + 1.0) * 0.23]);
    let ankles = course(&treads.chain([GROUND]).collect::<Vec<_>>(), None, [[-2.0, 0.0], [7.0, 2.76]]);
    let steps = ankles.iter().flat_map(|ankle| footprints(ankle)).filter(|[x, _]| (0.88..5.28).contains(x)).count();
    assert!((9..=11).contains(&steps), "{steps} steps on ten treads");
}

#[test]
fn a_character_with_no_feet_is_traced_by_its_position() {
    let desk = desk();
    // With nothing to tell its limbs by, and no clips.
    desk.write("lump.glb", character_with(&[("\"children\"", "\"childrem\""), ("\"animations\"", "\"animationz\"")]));
    assert!(trace(&desk, "--character lump.glb").iter().all(|row| row[2..5] == row[6..9] && row[2..5] == row[9..]));
}
