use serde_json::Value;

use crate::Desk;

/// The picture and the report of a look at one corner of the yard.
fn shoot(desk: &Desk, flags: &str) -> (Vec<u8>, Value) {
    let report = desk.json(&format!("play yard.obj --camera 5,2,5:9,1,9 --size 160x90 --screenshot shot.png {flags}"));
    (desk.read("shot.png"), report)
}

#[test]
fn a_crowd_is_seen_moves_and_is_drawn_the_same_way_twice() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    let (first, report) = shoot(&desk, "--agents 200");
    assert_eq!(report["agents"], 200);
    assert!(shoot(&desk, "--agents 200 --threads 1").0 == first);
    assert!(shoot(&desk, "--agents 200 --frames 20").0 != first);
    assert!(shoot(&desk, "--agents 0").0 != first);
}

#[test]
fn culling_changes_the_characters_drawn_and_not_the_picture() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    let [(culled, few), (whole, all)] =
        ["all", "none"].map(|mode| shoot(&desk, &format!("--agents 200 --culling {mode}")));
    assert!(culled == whole);
    assert_eq!(all["drawn"]["characters"], 200);
    assert!((1..60).contains(&few["drawn"]["characters"].as_u64().unwrap()), "{few}");
}

#[test]
fn draw_calls_do_not_grow_with_the_crowd() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    let [few, many] = [100, 400].map(|agents| shoot(&desk, &format!("--agents {agents} --culling none")).1);
    assert_eq!(many["drawn"]["characters"], 400);
    assert_eq!(few["drawn"]["draw_calls"].as_u64().unwrap(), many["drawn"]["draw_calls"]);
}

#[test]
fn walls_hide_rooms_and_people_without_changing_the_picture() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    desk.write("rooms.obj", crate::bake::rooms());
    // In the first room, and then so near its wall that the near plane cuts through.
    for (camera, is_behind_a_wall) in [("1,1.6,4:9,1,4", true), ("7.97,1.6,4:9,1.5,4", false)] {
        let [(all, few), (frustum, more)] = ["all", "frustum"].map(|mode| {
            let flags = format!("--agents 60 --camera {camera} --culling {mode} --size 160x90");
            let report = desk.json(&format!("play rooms.obj {flags} --screenshot shot.png"));
            (desk.read("shot.png"), report["drawn"].clone())
        });
        assert!(all == frustum, "{camera}");
        for count in ["characters", "level_triangles"].into_iter().filter(|_| is_behind_a_wall) {
            assert!(few[count].as_u64().unwrap() * 2 < more[count].as_u64().unwrap(), "{few} {more}");
        }
    }
}

#[test]
fn each_lens_and_quality_has_a_picture_of_its_own_that_culling_leaves_alone() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    let mut pictures = Vec::new();
    for flag in ["--quality high", "--quality low", "--projection isometric", "--stereo side-by-side"] {
        let [culled, whole] =
            ["all", "none"].map(|mode| shoot(&desk, &format!("--agents 50 {flag} --culling {mode}")).0);
        assert!(culled == whole && !pictures.contains(&culled), "{flag}");
        pictures.push(culled);
    }
}

#[test]
fn every_demo_that_is_listed_draws_a_moving_picture_of_its_own() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    let mut pictures = Vec::new();
    for demo in desk.json("demo").as_array().unwrap() {
        for frames in [1, 20] {
            let name = demo["name"].as_str().unwrap();
            desk.json(&format!("demo {name} --frames {frames} --size 160x90 --screenshot shot.png"));
            assert!(!pictures.contains(&desk.read("shot.png")), "{name} after {frames} ticks");
            pictures.push(desk.read("shot.png"));
        }
    }
    assert!(pictures.len() >= 4);
}

#[test]
fn the_viewer_plays_a_clip_from_another_file_like_the_models_own() {
    let desk = Desk::new();
    if !desk.can_draw() {
        return;
    }
    desk.write("moves.glb", throng_assets::CHARACTER);
    // The other file's clips are numbered after the model's own.
    let second_walk = (desk.json("inspect moves.glb")["clips"].as_array().unwrap().len() + 1).to_string();
    let [walk, borrowed_walk, run] = ["1", &second_walk, "Run"].map(|clip| {
        desk.json(&format!(
            "view --clips moves.glb --clip {clip} --time 0.3 --camera 2,1,2:0,1,0 --size 90x90 --screenshot shot.png"
        ));
        image::open(desk.path("shot.png")).unwrap().into_rgb8()
    });
    let changed = |other: &image::RgbImage| walk.iter().zip(other.iter()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(changed(&borrowed_walk) < 10 && changed(&run) > 200, "{}, {}", changed(&borrowed_walk), changed(&run));
}
