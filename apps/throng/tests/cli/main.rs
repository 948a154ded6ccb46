//! The `throng` binary, run as a user runs it.

mod bake;
mod feet;
mod models;
mod path;
mod play;
mod refusals;
mod simulate;
#[cfg(target_os = "linux")]
mod window;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A floor 20 m square, with a pillar 4 m square in the middle.
const YARD: &str = "\
v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4
v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nv -2 4 -2\nv -2 4 2\nv 2 4 2\nv 2 4 -2
f 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\nf 9 10 11 12\n";

/// A folder to work in, with `yard.obj`, a cache of its own and no display.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("yard.obj", YARD);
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
        let mut command = Command::new(env!("CARGO_BIN_EXE_throng"));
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
