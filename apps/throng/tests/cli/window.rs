//! The real window, on a virtual X display, with real input events.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{Desk, HEIST, Running, YARD, eventually, skip};

/// Starts a display, and returns its name.
fn display() -> Option<(Running, String)> {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' ')).stdout(Stdio::piped());
    let mut server = Running(xvfb.stderr(Stdio::null()).spawn().ok()?);
    let number = BufReader::new(server.0.stdout.take()?).lines().next()?.ok()?;
    Some((server, format!(":{number}")))
}

/// `throng` in a window on a display of its own, with its stderr going to the desk's file `log`.
struct Screen {
    game: Running,
    display: String,
    window: String,
    _server: Running,
}

impl Screen {
    /// `None` if the test can't run here.
    fn open(desk: &Desk, line: &str) -> Option<Self> {
        let has_xdotool = Command::new("xdotool").arg("version").output().is_ok();
        let Some((server, display)) = display().filter(|_| has_xdotool) else {
            skip("it needs Xvfb and xdotool");
            return None;
        };
        desk.can_draw().then_some(())?;
        let log = File::create(desk.path("log")).unwrap();
        let game = Running::start(desk.command(line).env("DISPLAY", &display), log);
        let mut screen = Self { game, display, window: String::new(), _server: server };
        let found = eventually("the window opens", || screen.xdotool("search --onlyvisible --name Throng"));
        screen.window = found.trim().to_owned();
        Some(screen)
    }

    fn xdotool(&self, line: &str) -> Option<String> {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    fn quit(mut self) {
        self.xdotool("key Escape").unwrap();
        assert!(self.game.wait().success());
    }
}

fn log(desk: &Desk) -> String {
    String::from_utf8(desk.read("log")).unwrap()
}

fn wait_for(desk: &Desk, words: &str, times: usize) {
    eventually(&format!("it says {words:?}"), || (log(desk).matches(words).count() >= times).then_some(()));
}

#[test]
fn the_window_survives_resizing_hiding_and_input_and_quits_on_escape() {
    let desk = Desk::new();
    let Some(mut screen) = Screen::open(&desk, "play yard.obj --agents 20 --size 320x240") else { return };
    let window = screen.window.clone();
    for step in [
        format!("windowsize {window} 1 1"),
        format!("windowsize {window} 640 400"),
        format!("windowunmap {window} sleep 0.3 windowmap --sync {window}"),
        format!(
            "windowfocus {window} mousemove --window {window} 500 300 mousedown 1 mousemove_relative 40 20 mouseup 1"
        ),
        "click 4 keydown w sleep 0.2 keyup w key v key space key n click 1".to_owned(),
    ] {
        screen.xdotool(&format!("{step} sleep 0.3")).unwrap();
        assert_eq!(screen.game.0.try_wait().unwrap(), None, "after {step}");
    }
    screen.quit();
}

#[test]
fn keys_win_a_game_that_replays_without_a_window() {
    let desk = Desk::new();
    // Whoever goes a few steps ahead has won.
    desk.write(
        "dash.toml",
        "level.file = 'yard.obj'\nplaces = { start = [6, 0, 8], end = [6, 0, -4] }\n\
                             player = { at = 'start', toward = 'end' }\nwin = { at = 'end', radius = 10 }\n",
    );
    let line = "play dash.toml --size 160x120 --quality low --record keys.replay --save keys.save";
    let Some(screen) = Screen::open(&desk, line) else { return };
    screen.xdotool(&format!("windowfocus --sync {} keydown Shift_L keydown w", screen.window)).unwrap();
    let mut saves = 0;
    eventually("the game is won", || {
        screen.xdotool("sleep 0.3 key F5").unwrap();
        saves += 1;
        wait_for(&desk, "saved keys.save", saves);
        (desk.json("simulate dash.toml --load keys.save --seconds 0")["outcome"] == "won").then_some(())
    });
    screen.quit();
    assert_eq!(desk.json("simulate dash.toml --replay keys.replay")["outcome"], "won");
    assert!(log(&desk).matches("without sound").count() <= 1);
}

#[test]
fn a_mistake_in_an_edited_scene_is_reported_and_the_game_takes_up_the_correction() {
    let desk = Desk::new();
    let line = "play heist.toml --size 160x120 --quality low --record cut.replay --save edited.save";
    let Some(screen) = Screen::open(&desk, line) else { return };
    desk.write("heist.toml", HEIST.replace("at = 'post'", "at = 'psot'"));
    wait_for(&desk, "heist.toml:7", 1);
    assert!(log(&desk).contains("`post`") && !desk.path("cut.replay").exists(), "{}", log(&desk));

    desk.write("heist.toml", HEIST.replace("count = 12", "count = 5"));
    wait_for(&desk, "reloaded heist.toml", 1);
    assert!(log(&desk).contains("the recording ends") && desk.path("cut.replay").exists());
    desk.write("yard.obj", YARD.replace("10", "11"));
    wait_for(&desk, "reloaded heist.toml", 2);

    screen.xdotool(&format!("windowfocus --sync {} key F5", screen.window)).unwrap();
    wait_for(&desk, "saved edited.save", 1);
    screen.xdotool("key F9").unwrap();
    wait_for(&desk, "loaded edited.save", 1);
    screen.quit();
    assert_eq!(desk.json("simulate heist.toml --load edited.save --seconds 0")["agents"], 5);
}

#[test]
fn ctrl_c_in_the_terminal_closes_the_window_and_keeps_the_recording() {
    let desk = Desk::new();
    let Some(mut screen) = Screen::open(&desk, "play heist.toml --size 160x120 --record heist.replay") else { return };
    // Once it has saved, it is running.
    screen.xdotool(&format!("windowfocus --sync {} key F5", screen.window)).unwrap();
    eventually("it saves", || desk.path("throng.save").exists().then_some(()));
    screen.game.interrupt();
    assert!(screen.game.wait().success(), "{}", log(&desk));
    assert_eq!(desk.json("simulate heist.toml --replay heist.replay")["agents"], 12);
}
