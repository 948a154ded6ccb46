use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Desk, YARD, stderr};

const ACROSS: &str = "--from -7,0,0 --to 7,0,0";

fn length(answer: &Value) -> f64 {
    answer["length"].as_f64().unwrap()
}

#[test]
fn the_way_round_the_pillar_is_as_long_as_its_tangents() {
    let desk = Desk::new();
    // Two tangents to circles of the agent's radius at the pillar's corners, two arcs and one side.
    for (radius, shortest) in [(0.3, 15.02), (1.0, 15.72)] {
        let answer = desk.json(&format!("path yard.obj {ACROSS} --agent-radius {radius}"));
        assert_eq!(answer["status"], "complete");
        assert!((length(&answer) - shortest).abs() < 0.03 * shortest, "{answer}");
    }
}

#[test]
fn each_query_gets_its_answer_in_order() {
    let desk = Desk::new();
    desk.write("queries", "\u{feff}# open ground\r\n-8 0 5 -4 0 8 extra\r\n-8 0 0 0 4 0\r\n90 0 0 0 0 5\r\n");
    let answers = desk.json_lines("path yard.obj --queries queries --image plan.png");

    assert_eq!(
        answers[0],
        json!({"status": "complete", "length": 5.0, "points": [[-8.0, 0.0, 5.0], [-4.0, 0.0, 8.0]]})
    );
    assert_eq!(answers[1]["status"], "partial");
    assert_eq!(answers[2..], [json!({"status": "none", "length": 0.0, "points": []})]);

    // The picture is 20 m wide with a margin, so the first path's middle is at (-6, 6.5).
    let plan = image::open(desk.path("plan.png")).unwrap().into_rgb8();
    let [red, green, blue] = plan[(16 + 314, 16 + 1294)].0;
    assert!(red > 200 && green > 200 && blue < 100, "the path is yellow");
}

#[test]
fn scale_and_up_axis_give_the_same_level() {
    let desk = Desk::new();
    let z_up_in_centimetres = YARD.lines().map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => format!("v {x}00 {}00 {y}00\n", -z.parse::<i32>().unwrap()),
        _ => format!("{line}\n"),
    });
    desk.write("cad.obj", z_up_in_centimetres.collect::<String>());
    let [plain, turned] =
        ["yard.obj", "cad.obj --up z --scale 0.01"].map(|level| desk.json(&format!("path {level} {ACROSS}")));
    assert!((length(&plain) - length(&turned)).abs() < 0.01);
}

#[test]
fn the_cache_is_filled_once_follows_edits_and_can_be_left_alone() {
    let desk = Desk::new();
    let entries = || std::fs::read_dir(desk.path("cache")).map_or(0, Iterator::count);
    let baked = desk.json(&format!("path yard.obj {ACROSS} --no-cache"));
    assert_eq!(entries(), 0);
    for _ in 0..2 {
        assert_eq!((desk.json(&format!("path yard.obj {ACROSS}")), entries()), (baked.clone(), 1));
    }
    desk.write("yard.obj", &YARD[..YARD.find("v -2").unwrap()]);
    assert_eq!((length(&desk.json(&format!("path yard.obj {ACROSS}"))), entries()), (14.0, 2));
}

#[test]
fn a_missing_material_file_is_a_warning_on_stderr() {
    let desk = Desk::new();
    desk.write("yard.obj", format!("mtllib gone.mtl\n{YARD}"));
    let output = desk.run(&format!("path yard.obj {ACROSS}"));
    assert!(output.status.success() && output.stdout.starts_with(b"complete"));
    assert!(stderr(&output).starts_with("warning: yard.obj") && stderr(&output).contains("gone.mtl"));
}

#[test]
fn a_reader_who_leaves_early_causes_no_error() {
    let desk = Desk::new();
    desk.write("queries", "-7 0 0 7 0 0\n".repeat(5000));
    let mut command = desk.command("path yard.obj --queries queries");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), stderr(&output)), (Some(0), String::new()));
}
