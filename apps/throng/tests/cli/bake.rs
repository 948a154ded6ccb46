use std::fmt::Write;
use std::fs;

use serde_json::{Value, json};

use crate::{Desk, YARD, stderr};

const TRIP: &str = "--from -7,0,0.5 --to 7,0,0.5";

/// Six roofed rooms in a row along X, each 8 m square, with doorways at alternate ends of the walls between them.
pub(crate) fn rooms() -> String {
    let mut text = String::new();
    let mut quad = |corners: [[i32; 3]; 4]| {
        corners.iter().for_each(|[x, y, z]| writeln!(text, "v {x} {y} {z}").unwrap());
        text += "f -4 -3 -2 -1\n";
    };
    for (west, east) in (0..24).map(|bay| (2 * bay, 2 * bay + 2)) {
        quad([[west, 0, 0], [west, 0, 8], [east, 0, 8], [east, 0, 0]]);
        quad([[west, 3, 0], [east, 3, 0], [east, 3, 8], [west, 3, 8]]);
        [0, 8].into_iter().for_each(|z| quad([[west, 0, z], [east, 0, z], [east, 3, z], [west, 3, z]]));
    }
    for (wall, [from, to]) in (0..).zip([[0, 8], [0, 7], [1, 8], [0, 7], [1, 8], [0, 7], [0, 8]]) {
        quad([[8 * wall, 0, from], [8 * wall, 0, to], [8 * wall, 3, to], [8 * wall, 3, from]]);
    }
    text
}

#[track_caller]
fn refusal(desk: &Desk, line: &str) -> String {
    let output = desk.run(line);
    assert_eq!(output.status.code(), Some(1), "{line}: {}", stderr(&output));
    stderr(&output)
}

fn cache_entries(desk: &Desk) -> usize {
    fs::read_dir(desk.path("cache")).map_or(0, Iterator::count)
}

#[test]
fn a_baked_file_stands_alone_and_keeps_its_agent() {
    let desk = Desk::new();
    let lines = [format!("path LEVEL {TRIP}"), "simulate LEVEL --agents 20 --seconds 1".to_owned()];
    let answers = |level: &str| {
        let [path, run] = lines.each_ref().map(|line| desk.json(&line.replace("LEVEL", level)));
        (path, run["state_hash"].clone())
    };
    let source = "yard.obj --agent-radius 0.6 --max-slope 31 --no-links --no-cache";
    let (wide, usual) = (answers(source), answers("yard.obj --no-cache --max-slope 31 --no-links"));
    desk.json(&format!("bake {source}"));
    fs::remove_file(desk.path("yard.obj")).unwrap();

    assert!(answers("yard.throng") == wide && wide != usual);
    assert_eq!(cache_entries(&desk), 0, "nothing was baked");
    assert_eq!(answers("yard.throng --agent-radius 0.3"), usual);
    let report = desk.json("inspect yard.throng");
    assert_eq!((&report["kind"], &report["navmesh"]["agent_radius"]), (&json!("baked level"), &json!(0.6)));
}

#[test]
fn the_bytes_depend_on_neither_the_threads_nor_the_cache() {
    let desk = Desk::new();
    desk.write("rooms.obj", rooms());
    let files = ["--threads 1", "--threads 1", "--threads 3 --no-cache"].map(|flags| {
        desk.json(&format!("bake rooms.obj -o out.throng {flags}"));
        desk.read("out.throng")
    });
    assert!(files[0] == files[1] && files[0] == files[2]);
}

#[test]
fn a_damaged_or_newer_file_is_refused_by_name() {
    let desk = Desk::new();
    desk.json("bake yard.obj");
    let whole = desk.read("yard.throng");
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 4], &whole[at + 1..]].concat();
    let cut = whole[..whole.len() - 9].to_vec();
    for (bytes, cause) in [(cut, "cut short"), (flipped(500), "damaged"), (flipped(8), "version 5"), (vec![], "not a")]
    {
        desk.write("bad.throng", bytes);
        for line in [format!("path bad.throng {TRIP}"), "inspect bad.throng".to_owned()] {
            let message = refusal(&desk, &line);
            assert!(message.contains("bad.throng") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn a_bake_that_fails_leaves_every_file_as_it_was() {
    let desk = Desk::new();
    desk.write("old.throng", "old");
    desk.write("bad.obj", format!("{YARD}f 1 2 99\n"));
    assert!(refusal(&desk, "bake bad.obj -o old.throng").contains("bad.obj"));
    assert!(refusal(&desk, "bake yard.obj --export-geometry ./yard.obj").contains("the level itself"));
    assert!(refusal(&desk, "bake yard.obj -o gone/yard.throng").contains("gone/yard.throng"));
    assert_eq!((desk.read("old.throng"), desk.read("yard.obj")), (b"old".to_vec(), YARD.into()));
}

#[test]
fn exports_are_in_metres_and_bake_only_what_they_need() {
    let desk = Desk::new();
    desk.json("bake yard.obj --scale 2 --export-geometry solid.obj");
    assert_eq!(cache_entries(&desk), 0);
    let report = desk.json("bake yard.obj --scale 2 --export-navmesh ground.obj");
    assert_eq!((cache_entries(&desk), desk.path("yard.throng").exists()), (1, false));
    assert!(report["findings"].to_string().contains(",8.0,"), "the pillar's top is an island: {report}");

    let [solid, ground] = ["solid", "ground"].map(|name| desk.json(&format!("inspect {name}.obj")));
    assert_eq!((&solid["triangles"], &solid["size"]), (&json!(12), &json!([40.0, 8.0, 40.0])));
    assert!((39.0..39.5).contains(&ground["size"][0].as_f64().unwrap()), "{ground}");
}

#[test]
fn visible_keeps_the_next_room_and_rules_out_the_last() {
    let desk = Desk::new();
    desk.write("rooms.obj", rooms());
    desk.write("pairs.txt", "1 1 7.5 12 1 7.5\n1 1 4 44 1 4\n");
    desk.json("bake rooms.obj --no-cache");
    for level in ["rooms.obj", "rooms.throng"] {
        let answers = desk.json_lines(&format!("visible {level} --queries pairs.txt"));
        assert_eq!(answers, [json!({"visible": true}), json!({"visible": false})]);
    }
    assert_eq!(cache_entries(&desk), 1, "no navmesh was baked");
}

#[test]
fn a_folder_is_baked_as_far_as_it_has_changed() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("levels/more")).unwrap();
    ["levels/a.obj", "levels/more/b.obj"].into_iter().for_each(|name| desk.write(name, YARD));
    let skipped = |flags: &str| -> Vec<Value> {
        let reports = desk.json_lines(&format!("bake levels -o out --if-changed {flags}"));
        reports.iter().map(|report| report["up_to_date"].clone()).collect()
    };
    assert_eq!([skipped(""), skipped("")], [[false; 2], [true; 2]]);
    desk.write("levels/more/b.obj", YARD.replace("v 2 4 2", "v 2 5 2"));
    assert_eq!([skipped(""), skipped("--no-links")], [[true, false], [false; 2]]);

    desk.write("levels/a.obj", "");
    fs::remove_file(desk.path("out/more/b.throng")).unwrap();
    assert!(refusal(&desk, "bake levels -o out").contains("1 of 2") && desk.path("out/more/b.throng").exists());
}

#[test]
fn a_heightmap_takes_its_size_from_flags() {
    let desk = Desk::new();
    image::GrayImage::from_fn(6, 3, |x, _| image::Luma([x as u8 * 51])).save(desk.path("ramp.png")).unwrap();
    desk.json("bake ramp.png --sample-spacing 4,3 --height-range -1:2");
    assert_eq!(desk.json("inspect ramp.throng")["size"], json!([20.0, 3.0, 6.0]));
}
