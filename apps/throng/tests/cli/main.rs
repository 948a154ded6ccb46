//! The `throng` binary, run as a user runs it.

mod bake;
mod completions;
mod feet;
mod game;
mod mishaps;
mod models;
mod path;
mod play;
mod refusals;
#[cfg(target_os = "linux")]
mod running;
mod scenes;
mod simulate;
#[cfg(target_os = "linux")]
mod window;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

#[cfg(target_os = "linux")]
use crate::running::{Running, eventually};

const THRONG: &str = env!("CARGO_BIN_EXE_throng");

/// A floor 20 m square, with a pillar 4 m square in the middle.
const YARD: &str = "\
v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4
v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nv -2 4 -2\nv -2 4 2\nv 2 4 2\nv 2 4 -2
f 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\nf 9 10 11 12\n";

/// A game in that yard. The prize is across it from the start, where it must be brought back to.
const HEIST: &str = "\
title = 'Heist'
level.file = 'yard.obj'
places = { start = [6, 0, 8], prize = [6, 0, -2], post = [-6, 0, -6] }
player = { at = 'start', toward = 'prize', tint = [0, 0.2, 0] }
pickup = [{ name = 'crown', model = 'builtin:crown.glb', at = 'prize' }]
win = { at = 'start', radius = 2, carrying = 'crown' }
group = [{ name = 'sentry', at = 'post' }, { name = 'folk', crowd = true, count = 12 }]
";

/// The steps that win it.
const THEFT: &str = "behavior script\n    run_to prize\n    use\n    run_to start\n";

/// A folder to work in, with `yard.obj`, `heist.toml`, `theft.script`, a cache of its own and no display.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("yard.obj", YARD);
        desk.write("heist.toml", HEIST);
        desk.write("theft.script", THEFT);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// `throng` with arguments that are split at spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(THRONG);
        command.args(line.split_whitespace()).current_dir(&self.0).env("THRONG_CACHE", self.path("cache"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Each line that a successful run prints with `--json`.
    #[track_caller]
    fn json_lines(&self, line: &str) -> Vec<Value> {
        let output = self.run(&format!("{line} --json"));
        assert!(output.status.success(), "{line}: {}", stderr(&output));
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        let [value] = self.json_lines(line).try_into().unwrap();
        value
    }

    /// Checks that a run fails with one message, which has some words in it, and prints nothing else.
    #[track_caller]
    fn refuses(&self, line: &str, words: &[&str]) {
        let output = self.run(&format!("{line} --json"));
        let message = stderr(&output);
        assert_eq!((output.status.code(), output.stdout.len(), message.lines().count()), (Some(1), 0, 1), "{message}");
        assert!(words.iter().all(|word| message.contains(word)), "{line}: {message}");
    }

    /// Whether this machine has a graphics adapter. If not, the test counts as skipped.
    fn can_draw(&self) -> bool {
        let message = stderr(&self.run("play yard.obj --agents 0 --size 1x1 --screenshot probe.png"));
        !message.contains("graphics adapter") || skip(message.trim())
    }
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Says that a test can't run here, and returns `false`. In CI, every test must run.
fn skip(why: &str) -> bool {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "CI can't skip a test: {why}");
    // Unlike `eprintln!`, this isn't captured by the test harness.
    let _ = writeln!(std::io::stderr(), "SKIPPED {}: {why}", std::thread::current().name().unwrap_or("a test"));
    false
}
