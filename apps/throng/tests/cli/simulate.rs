use crate::Desk;

/// The rows of a trace, as `[time, agent, x, y, z, heading]`.
fn trace(desk: &Desk) -> Vec<[f32; 6]> {
    let text = String::from_utf8(desk.read("trace.csv")).unwrap();
    let rows = text.strip_prefix("time,agent,x,y,z,heading\n").unwrap().lines();
    rows.map(|row| row.split(',').map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap())
        .collect()
}

#[test]
fn a_run_depends_on_its_seed_and_not_on_threads_or_the_cache() {
    let desk = Desk::new();
    let run = |flags| {
        let report = desk.json(&format!("simulate yard.obj --agents 300 --seconds 2 --trace trace.csv {flags}"));
        assert_eq!((&report["agents"], &report["ticks"]), (&300.into(), &120.into()));
        assert!(report["tick_ms"]["mean"].is_number() && report["stage_ms"]["steer"].is_number());
        (report["state_hash"].clone(), desk.read("trace.csv"))
    };
    let first = run("--threads 1");
    assert!(run("--threads 3") == first && run("--threads 2 --no-cache") == first);
    assert_ne!(run("--seed 1").0, first.0);
}

#[test]
fn a_profile_has_every_stage_and_thread_and_changes_no_result() {
    let desk = Desk::new();
    let line = "simulate heist.toml --agents 400 --seconds 0.5 --threads 2";
    let report = desk.json(&format!("{line} --profile run.json"));
    assert_eq!(report["state_hash"], desk.json(line)["state_hash"]);

    let events: Vec<serde_json::Value> = serde_json::from_slice(&desk.read("run.json")).unwrap();
    let count = |name: &str, phase: &str| events.iter().filter(|it| it["name"] == name && it["ph"] == phase).count();
    for stage in report["stage_ms"].as_object().unwrap().keys() {
        assert!(count(stage, "B") >= 30 && count(stage, "B") == count(stage, "E"), "{stage}");
    }
    assert!(count("bake", "B") > 0 && events.iter().any(|it| it["args"]["name"] == "throng-0"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_profile_that_fills_the_disk_is_an_error_that_names_it() {
    let output = Desk::new().run("simulate yard.obj --agents 9 --profile /dev/full");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && said.contains("can't write /dev/full") && !said.contains("panic"),
        "{said}"
    );
}

/// Import, bake and tick must give the same bits in debug and release, and on every CPU. A change that alters the
/// simulation or the built-in content on purpose puts its new hash here.
#[test]
fn the_castle_has_one_state_hash_everywhere() {
    let desk = Desk::new();
    for cache in ["cold", "warm"] {
        assert_eq!(desk.json("simulate --agents 500 --seconds 5")["state_hash"], "e173ed8408c5649e", "{cache}");
    }
}

#[test]
fn trips_are_walked_at_the_speed_asked_for() {
    let desk = Desk::new();
    desk.write("trips", "-8 0 6 8 0 6\n5 0 -8 5 0 -4\n");
    desk.json("simulate yard.obj --trips trips --speed 2 --tick-rate 30 --trace trace.csv --trace-every 30");
    let rows = trace(&desk);
    assert_eq!(rows.len(), 20);

    let ([time, agent, x, y, z, heading], a_second_later) = (rows[4], rows[6]);
    assert_eq!([time, agent, y, z], [3.0, 0.0, 0.0, 6.0]);
    assert!((a_second_later[2] - x - 2.0).abs() < 0.02 && (heading.to_degrees() - 90.0).abs() < 1.0);
    assert!((rows[18][2] - 8.0).abs() < 0.3 && (rows[19][4] + 4.0).abs() < 0.3);
}

#[test]
fn one_who_leaves_is_last_seen_near_the_goal_and_the_rest_keep_their_numbers() {
    let desk = Desk::new();
    desk.write("trips", "5 0 -8 5 0 -4\n-8 0 6 8 0 6\n");
    let report = desk.json("simulate yard.obj --trips trips --leave --seconds 6 --trace trace.csv");
    assert_eq!([&report["agents"], &report["at_end"]["left"], &report["at_end"]["walking"]], [2, 1, 1]);
    let last_of = |agent| trace(&desk).into_iter().rfind(|row| row[1] == agent).unwrap();
    assert!(last_of(0.0)[0] < 4.0 && (last_of(0.0)[4] + 4.0).abs() <= 0.5);
    assert_eq!((last_of(1.0)[0], last_of(1.0)[4]), (6.0, 6.0));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_bare_throng_says_so_and_simulates() {
    let output = Desk::new().run("--agents 20");
    assert!(output.status.success() && crate::stderr(&output).contains("no display"));
    assert!(output.stdout.starts_with(b"20 agents, 600 ticks"));
}
