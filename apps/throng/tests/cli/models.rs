//! `throng pose` and `throng inspect`.

use serde_json::json;

use crate::{Desk, stderr};

/// No mesh, and one clip in which node 1 lifts its child by 2 in 2 seconds.
fn write_lift(desk: &Desk) {
    let keys = [0.0_f32, 2.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0];
    let file = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"translation": [1, 0, 0]}, {"children": [0]}],
        "buffers": [{"uri": "keys.bin", "byteLength": 32}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
            {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "type": "VEC3", "count": 2},
        ],
        "animations": [{
            "name": "Lift",
            "samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
        }],
    });
    desk.write("keys.bin", keys.map(f32::to_le_bytes).as_flattened());
    desk.write("lift.gltf", file.to_string());
}

#[test]
fn pose_gives_nodes_by_their_index_at_a_clamped_time() {
    let desk = Desk::new();
    write_lift(&desk);
    assert_eq!(
        desk.json("pose lift.gltf"),
        json!({"nodes": {"0": [1.0, 0.0, 0.0], "1": [0.0, 0.0, 0.0]}, "bounds": null})
    );
    for (flags, height) in [("--clip Lift --time 0.5", 0.5), ("--clip 0 --time 9", 2.0), ("--clip 0 --time -1", 0.0)] {
        let pose = desk.json(&format!("pose lift.gltf {flags}"));
        assert!((pose["nodes"]["0"][1].as_f64().unwrap() - height).abs() < 1e-3, "{flags}: {pose}");
    }
    let message = stderr(&desk.run("pose lift.gltf --clip Lfit"));
    assert!(message.contains("lift.gltf: there is no clip \"Lfit\"; the nearest are Lift"), "{message}");
}

#[test]
fn inspect_tells_a_character_from_a_level() {
    let desk = Desk::new();
    write_lift(&desk);
    let (lift, yard) = (desk.json("inspect lift.gltf"), desk.json("inspect yard.obj"));
    assert_eq!([&lift["kind"], &yard["kind"]], ["character", "level"]);
    assert_eq!(lift["clips"], json!([{"name": "Lift", "duration": 2.0}]));
    assert!(lift["findings"][0].as_str().unwrap().contains("no mesh"));
    assert_eq!((&yard["triangles"], &yard["size"]), (&json!(12), &json!([20.0, 4.0, 20.0])));
}
