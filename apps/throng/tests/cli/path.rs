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
fn obstacles_lengthen_the_way_or_cut_it() {
    let desk = Desk::new();
    // The north side is walled off, and the way south goes round a wall that reaches to z = 6.
    let walls = "--obstacle -1,0,-11:1,2,0 --obstacle 1,2,6:-1,0,0";
    assert!((19.3..19.8).contains(&length(&desk.json(&format!("path yard.obj {ACROSS} {walls}")))));
    assert_eq!(desk.json(&format!("path yard.obj {ACROSS} --obstacle -1,0,-11:1,2,11"))["status"], "partial");
    assert_eq!(desk.run(&format!("path yard.obj {ACROSS} --obstacle 1,2,3")).status.code(), Some(2));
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

/// A wall with a door one cell wide in row 1 and one three cells wide in rows 5 to 7, and a shut cell at (8, 8).
fn desk_with_rooms() -> Desk {
    let rows = "....@....\n.........\n....@....\n....@....\n....@....\n.........\n.........\n........T\n....@..T.\n";
    let desk = Desk::new();
    desk.write("rooms.map", format!("type octile\nheight 9\nwidth 9\nmap\n{rows}"));
    desk
}

#[test]
fn a_grid_answers_scenarios_in_columns_and_rows() {
    let desk = desk_with_rooms();
    desk.write("rooms.scen", "version 1\n0 m 9 9 3 0 5 0 0\n0 m 9 9 8 6 8 8 0\n0 m 9 9 4 0 0 0 0\n");
    let answers = desk.json_lines("path rooms.map --queries rooms.scen --image plan.png --chokes");
    let through_the_door = [[3.0, 0.0, 0.0], [3.0, 0.0, 1.0], [5.0, 0.0, 1.0], [5.0, 0.0, 0.0]];
    assert_eq!(answers[0], json!({"status": "complete", "length": 4.0, "points": through_the_door}));
    assert_eq!([&answers[1]["status"], &answers[2]["status"]], ["partial", "none"]);

    let plan = image::open(desk.path("plan.png")).unwrap().into_rgb8();
    let pixel = |column: f32, row: f32| [column, row].map(|along| (16.0 + (along + 0.5) * 1568.0 / 9.0) as u32).into();
    assert_eq!([plan[pixel(3.5, 1.0)].0, plan[pixel(4.0, 3.0)].0], [[255, 214, 64], [56, 56, 60]]);
    assert_eq!(plan[pixel(4.0, 1.3)].0, [255, 96, 200], "the door is a choke");
}

#[test]
fn on_a_grid_a_wide_agent_or_an_obstacle_rules_out_the_narrow_door() {
    let desk = desk_with_rooms();
    let across = |flags: &str| length(&desk.json(&format!("path rooms.map --from 2,0,1 --to 6,0,1 {flags}")));
    assert_eq!(across(""), 4.0);
    assert_eq!(across("--obstacle 3.5,3,0.5:4.5,4,1.5"), 4.0, "it hangs overhead");
    assert!((across("--obstacle 4.5,2,1.5:3.5,0,0.5") - (8.0 + 2.0 * 2.0_f64.sqrt())).abs() < 1e-5);
    assert_eq!(across("--agent-radius 1.5"), 14.0);
}

#[test]
fn an_any_angle_path_leaves_the_cells() {
    let desk = desk_with_rooms();
    let across = |flags: &str| length(&desk.json(&format!("path rooms.map --from 0,0,2 --to 3,0,6 {flags}")));
    assert!((across("") - (1.0 + 3.0 * 2.0_f64.sqrt())).abs() < 1e-5 && (across("--any-angle") - 5.0).abs() < 1e-5);
}

#[test]
fn scenarios_of_a_larger_map_are_refused() {
    let desk = desk_with_rooms();
    desk.write("other.scen", "version 1\n0 m 50 50 1 1 2 2 0\n0 m 50 50 1 1 40 2 0\n");
    let output = desk.run("path rooms.map --queries other.scen");
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("other.scen:3: column 40, row 2 is outside"), "{}", stderr(&output));
}

#[test]
fn a_grid_is_a_level_to_simulate() {
    assert_eq!(desk_with_rooms().json("simulate rooms.map --agents 5 --seconds 1")["agents"], 5);
}
