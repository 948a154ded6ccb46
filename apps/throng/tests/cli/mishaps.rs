//! What goes wrong around a run: Ctrl-C, a full disk, a closed pipe, and other runs.

#[cfg(unix)]
use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use crate::{Desk, YARD, stderr};

/// The files on a desk, apart from its cache.
#[cfg(unix)]
fn files(desk: &Desk) -> BTreeSet<String> {
    let names = fs::read_dir(desk.path("")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != "cache").collect()
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_the_old_outputs_and_leaves_no_drafts() {
    let desk = Desk::new();
    desk.write("walks.csv", "yesterday's");
    let before = files(&desk);
    let line = "simulate yard.obj --agents 200 --seconds 80000 --trace walks.csv --trace-every 999 --record run.replay";
    let mut run = crate::Running::start(&desk.command(line), Stdio::inherit());
    crate::eventually("the trace is begun", || files(&desk).into_iter().find(|name| name.starts_with("walks.csv.")));
    run.interrupt();

    assert_eq!(run.wait().code(), Some(130));
    assert_eq!((files(&desk), desk.read("walks.csv")), (before, b"yesterday's".to_vec()));
}

/// A limit on the size of files stands in for the disk.
#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_old_output_and_names_it() {
    let desk = Desk::new();
    for (line, output) in [
        ("bake yard.obj -o", "yard.throng"),
        ("simulate yard.obj --agents 9 --trace", "walks.csv"),
        ("simulate heist.toml --seconds 0.1 --save", "heist.save"),
        ("path yard.obj --from 5,0,5 --to -5,0,-5 --image", "way.png"),
    ] {
        desk.write(output, "yesterday's");
        let before = files(&desk);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line} {output}"), crate::THRONG]);
        let run = shell.current_dir(desk.path("")).env("THRONG_CACHE", desk.path("cache")).output().unwrap();

        assert_eq!(run.status.code(), Some(1), "{line}");
        assert!(stderr(&run).contains(&format!("error: can't write {output}")), "{}", stderr(&run));
        assert_eq!((files(&desk), desk.read(output)), (before, b"yesterday's".to_vec()));
        assert_eq!(fs::read_dir(desk.path("cache")).unwrap().count(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_named() {
    let run = Desk::new().command("inspect yard.obj").stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert!(run.status.code() == Some(1) && stderr(&run).contains("can't write to stdout"), "{}", stderr(&run));
}

#[test]
fn a_cache_that_cannot_be_written_costs_a_warning() {
    let desk = Desk::new();
    let run = desk.command("bake yard.obj").env("THRONG_CACHE", desk.path("yard.obj/cache")).output().unwrap();
    assert!(run.status.success() && stderr(&run).contains("warning: can't write to the cache"), "{}", stderr(&run));
    assert_eq!(desk.json("inspect yard.throng")["kind"], "baked level");
}

#[test]
fn bakes_at_once_share_a_cache_and_an_output() {
    let desk = Desk::new();
    desk.json("bake yard.obj --no-cache -o alone.throng");
    let start = |_| desk.command("bake yard.obj").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    for run in [(); 6].map(start).map(|run| run.wait_with_output().unwrap()) {
        assert!(run.status.success() && run.stderr.is_empty(), "{}", stderr(&run));
    }
    assert_eq!(desk.read("yard.throng"), desk.read("alone.throng"));
    assert_eq!(fs::read_dir(desk.path("cache")).unwrap().count(), 2, "a navmesh and a visibility");
}

#[test]
fn with_nobody_reading_every_command_still_does_its_work() {
    let desk = Desk::new();
    fs::create_dir(desk.path("levels")).unwrap();
    ["levels/a.obj", "levels/b.obj"].iter().for_each(|name| desk.write(name, YARD));
    let lines =
        ["bake levels", "simulate heist.toml --seconds 1 --save it", "inspect yard.obj", "completions zsh", "demo"];
    for line in lines {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = desk.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert!(status.success(), "{line}: {status}");
    }
    assert!(["levels/a.throng", "levels/b.throng", "it"].iter().all(|name| desk.path(name).is_file()));
}

#[test]
fn an_output_never_replaces_an_input() {
    let desk = Desk::new();
    desk.write("trips.csv", "5,0,5,6,0,6");
    desk.refuses("simulate yard.obj --trips trips.csv --trace ./trips.csv", &["trips.csv", "another name"]);
    desk.refuses("simulate yard.obj --record yard.obj", &["yard.obj", "another name"]);
    desk.refuses("simulate heist.toml --save heist.toml", &["heist.toml", "another name"]);
    assert_eq!(desk.read("trips.csv"), b"5,0,5,6,0,6");
}

#[test]
fn names_from_a_file_stay_text() {
    const NAME: &str = "=1+1,\"x\"\u{1b}[2J</script>";
    let desk = Desk::new();
    desk.write("odd.obj", format!("o {NAME}\nmtllib {NAME}.mtl\n{YARD}"));
    desk.write(
        "odd.toml",
        format!("level.file = 'odd.obj'\n[[group]]\nname = {}\ncrowd = true\ncount = 2", json(NAME)),
    );
    assert!(desk.json("inspect odd.toml")["scene"].to_string().contains(&json(NAME)));
    for line in
        ["inspect odd.toml", "simulate odd.toml --seconds 0.1 --trace t.csv", "bake odd.obj --export-geometry g.obj"]
    {
        let run = desk.run(line);
        assert!(run.status.success(), "{}", stderr(&run));
        assert!(!run.stdout.contains(&0x1b) && !run.stderr.contains(&0x1b), "{line} passes an escape to the terminal");
    }
    assert!(["t.csv", "g.obj"].iter().all(|name| !desk.read(name).contains(&b'=')));
}

fn json(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}
