use crate::{Desk, YARD, stderr};

#[test]
fn bad_input_gets_one_message_with_the_file_and_the_cause() {
    let desk = Desk::new();
    desk.write("broken.obj", format!("{YARD}f 1 2 99\n"));
    desk.write("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    desk.write("half.glb", &throng_assets::CHARACTER[..throng_assets::CHARACTER.len() / 2]);
    desk.write("short.txt", "5 0 5 6 0 6\n1 2 3\n");
    desk.write("adrift.txt", "5 0 5 6 0 6\n\n90 0 0 6 0 6\n");
    for (line, words) in [
        ("gone.obj", ["gone.obj", "no such file"]),
        ("broken.obj", ["broken.obj:19", "99"]),
        ("wall.obj", ["wall.obj", "nowhere to stand"]),
        ("yard.obj --agents 100000", ["yard.obj", "room for"]),
        ("yard.obj --character half.glb", ["half.glb", "cut short"]),
        ("yard.obj --walk Wlak", ["Wlak", "Walk"]),
        ("yard.obj --hide Sword", ["built-in character", "Sword"]),
        ("yard.obj --trips short.txt", ["short.txt:2", "3 columns"]),
        ("yard.obj --trips adrift.txt", ["adrift.txt:3", "nowhere to stand"]),
        ("yard.obj --agents 1 --trace gone/trace.csv", ["can't write", "trace.csv"]),
    ] {
        desk.refuses(&format!("simulate {line}"), &words);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let desk = Desk::new();
    for line in
        ["simulat", "path --from 0,0,0", "path --from 0,0 --to 1,1,1", "simulate --threads 0", "simulate --speed nan"]
    {
        assert_eq!(desk.run(line).status.code(), Some(2), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn play_says_what_it_lacks() {
    let desk = Desk::new();
    let no_display = desk.run("play yard.obj --agents 5");
    assert!(no_display.status.code() == Some(1) && stderr(&no_display).contains("--screenshot"));

    let mut command = desk.command("play yard.obj --agents 5 --screenshot shot.png");
    let no_adapter = command.env("WGPU_BACKEND", "metal").output().unwrap();
    assert!(no_adapter.status.code() == Some(1) && stderr(&no_adapter).contains("graphics adapter"));
    assert!(!desk.path("shot.png").exists());
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("vast.txt")).unwrap().set_len(1_000_000_001).unwrap();
    desk.refuses("path yard.obj --queries vast.txt", &["vast.txt", "limit of 1000000000 bytes"]);
}

#[test]
fn more_agents_than_the_limit_are_refused_by_flag_and_by_file() {
    let desk = Desk::new();
    assert!(stderr(&desk.run("simulate yard.obj --agents 1000001")).contains("0..=1000000"));
    desk.write("throng.txt", "5 0 5 6 0 6\n".repeat(1_000_001));
    desk.refuses("simulate yard.obj --trips throng.txt", &["throng.txt:1000001", "limit of 1000000 agents"]);
}
