//! What is said to look wrong, and what is not.

use std::f32::consts::FRAC_PI_2;

use serde_json::json;
use throng_model::Finding;

use crate::assert_says;
use crate::characters::{ONE_JOINT, figure, slide, turn};
use crate::gltf_file::{FLOOR, File};

#[test]
fn what_would_look_wrong_is_found() {
    let mut file = figure();
    assert_eq!(file.character().findings().unwrap(), [Finding::NoGait]);
    file.weigh(0, 0, &[[0; 4]; 3], &[ONE_JOINT[0], [0.0; 4], [0.0; 4]]);
    file.json["nodes"][1]["scale"] = json!([100, 100, 100]);
    let rise = file.floats(&[[0.0; 3], [0.0, 20.0, 0.0]]);
    file.animate("Walk", 1, "translation", &[0.0, 1.0], rise);

    let findings = file.character().findings().unwrap();
    assert_eq!(findings[..2], [Finding::DoubtfulScale { height: 200.0 }, Finding::UnweightedVertices { count: 2 }]);
    assert_says(&findings[2], "clip \"Walk\" jumps by 10% of the height at \"Hips\"");
}

#[test]
fn a_gap_is_how_far_the_skin_really_jumps() {
    let with_finger = |length: f32| {
        let mut file = File::of(&[[0.0; 3], [0.0, 1.0, 0.0], [length, 2.0, 0.0]]);
        turn(&mut file, "", 0, &[0.0, FRAC_PI_2]);
        file.character().findings().unwrap()
    };
    assert_eq!(with_finger(0.02), []);
    assert_says(&with_finger(0.5)[0], "clip \"0\" jumps by 35% of the height at \"node 0\"");
}

#[test]
fn travel_over_the_ground_is_no_gap() {
    let mut file = figure();
    slide(&mut file, "Walk", 1);
    assert_eq!(file.character().findings().unwrap(), []);
}

#[test]
fn a_jolt_is_found_only_where_the_seam_is_rougher_than_the_rest() {
    let bobbing = |heights: &[f32]| {
        let mut file = figure();
        let times: Vec<f32> = (0..heights.len()).map(|key| key as f32 / (heights.len() - 1) as f32).collect();
        let keys = file.floats(&heights.iter().map(|&height| [0.0, height, 0.0]).collect::<Vec<_>>());
        file.animate("Walk", 1, "translation", &times, keys);
        file.character().findings().unwrap()
    };
    assert_eq!(bobbing(&[0.0, 0.25, 0.0]), []);
    let bounce: Vec<f32> = (0..=30_u8).map(|key| f32::from(key) / 30.0).map(|time| time * (1.0 - time)).collect();
    assert_says(&bobbing(&bounce)[0], "clip \"Walk\" jolts by 1.0 heights a second");
}

#[test]
fn a_level_in_other_units_or_axes_or_wound_the_other_way_is_told_so() {
    let findings = |corners: [[f32; 3]; 3]| File::of(&corners).level().findings();
    assert_eq!(findings(FLOOR), []);
    assert_eq!(findings(FLOOR.map(|[x, y, z]| [x, -z, y])), [Finding::OnEdge]);
    assert_eq!(findings(FLOOR.map(|[x, y, z]| [z, y, x])), [Finding::UpsideDown]);
    assert_eq!(findings(FLOOR.map(|[x, y, z]| [x * 5000.0, y, z])), [Finding::DoubtfulWidth { width: 5000.0 }]);
}
