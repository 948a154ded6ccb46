//! Ankles, as `--trace-feet` gives them.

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
    desk.json(&format!("simulate slope.obj --trips trips --seconds 3 --trace feet.csv --trace-feet {flags}"));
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
