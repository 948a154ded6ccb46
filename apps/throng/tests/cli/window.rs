//! The real window, on a virtual X display, with real input events.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::{Desk, skip};

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Starts a display, and returns its name.
fn display() -> Option<(Running, String)> {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' ')).stdout(Stdio::piped());
    let mut server = Running(xvfb.stderr(Stdio::null()).spawn().ok()?);
    let number = BufReader::new(server.0.stdout.take()?).lines().next()?.ok()?;
    Some((server, format!(":{number}")))
}

/// Asks again and again, for up to two minutes.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut attempts = (0..1200).map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        attempt()
    });
    attempts.find_map(|outcome| outcome).unwrap_or_else(|| panic!("gave up waiting until {what}"))
}

#[test]
fn the_window_survives_resizing_hiding_and_input_and_quits_on_escape() {
    let desk = Desk::new();
    let has_xdotool = Command::new("xdotool").arg("version").output().is_ok();
    let Some((_server, display)) = display().filter(|_| has_xdotool) else {
        skip("it needs Xvfb and xdotool");
        return;
    };
    if !desk.can_draw() {
        return;
    }
    let xdotool = |line: &str| {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &display).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    };

    let mut game =
        Running(desk.command("play yard.obj --agents 20 --size 320x240").env("DISPLAY", &display).spawn().unwrap());
    let found = eventually("the window opens", || xdotool("search --onlyvisible --name Throng"));
    let window = found.trim();
    for step in [
        format!("windowsize {window} 1 1"),
        format!("windowsize {window} 640 400"),
        format!("windowunmap {window} sleep 0.3 windowmap --sync {window}"),
        format!(
            "windowfocus {window} mousemove --window {window} 500 300 mousedown 1 mousemove_relative 40 20 mouseup 1"
        ),
        "click 4 keydown w sleep 0.2 keyup w key v key space".to_owned(),
    ] {
        xdotool(&format!("{step} sleep 0.3")).unwrap();
        assert_eq!(game.0.try_wait().unwrap(), None, "after {step}");
    }

    xdotool("key Escape").unwrap();
    assert!(eventually("it quits", || game.0.try_wait().unwrap()).success());
}
