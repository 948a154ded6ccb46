//! Puts a [`Show`] in a window, or takes its picture with no window. Every command that draws goes through here.

mod controls;
mod hands;
mod options;
mod overlay;
mod pacing;
mod pad;
mod panel;
mod rig;
mod screenshot;
mod session;
mod sizing;
mod stopwatch;
mod surface;

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result};
use throng_math::Vector3;
use throng_render::{Camera, Frame, RenderError, Renderer, View};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

pub(crate) use self::hands::Hands;
pub(crate) use self::options::{Options, Pair, Parallel};
pub(crate) use self::pad::Pad;
pub(crate) use self::panel::{row, time_row};
use self::session::Session;
pub(crate) use self::stopwatch::Stopwatch;
use crate::interrupt;

/// The tick of a show that has no rate of its own.
pub(crate) const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Something that moves in fixed ticks and can be drawn from anywhere.
pub(crate) trait Show {
    /// How long a tick lasts.
    fn tick_length(&self) -> Duration {
        TICK
    }

    /// Moves on by one tick.
    fn tick(&mut self) -> Result<()>;

    /// A camera that shows it well on a picture of this size. The end of its direction is what the user orbits.
    fn framing(&self, size: [u32; 2]) -> Camera;

    /// How far the camera is carried from where it was framed, a share `progress` of the way through the last tick.
    fn scroll(&self, _progress: f32) -> Vector3<f32> {
        Vector3::zeros()
    }

    /// The camera that is drawn from, given the one that the user has placed.
    fn lens(&self, camera: Camera) -> Camera {
        camera
    }

    /// A show that is played has a pad. The keys then go to that, and no longer fly the camera.
    fn pad(&mut self) -> Option<&mut Pad> {
        None
    }

    /// What it has turned out to be called, now that it is loaded.
    fn title(&self) -> Option<&str> {
        None
    }

    /// Whether the keys are for its own [`respond`](Self::respond), and fly no camera. Its panel is then hidden at
    /// first.
    fn takes_keys(&self) -> bool {
        false
    }

    /// Called in a window before each frame's ticks, also while they are paused. It may change what is loaded.
    fn respond(&mut self, _hands: &Hands<'_>, _renderer: &mut Renderer) {}

    /// The camera, if the show and not the user places it. The user's takes over from where that leaves off.
    fn own_camera(&mut self, _progress: f32) -> Option<Camera> {
        None
    }

    /// Hands `draw` the frame that lies a share `progress` of the way from the last tick but one to the last.
    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T;

    /// Adds its own part of the panel.
    fn panel(&mut self, ui: &mut egui::Ui);

    /// Adds what shows over the picture even without the panel, in the part of the window that the panel leaves free.
    fn hud(&mut self, _ui: &mut egui::Ui, _free: egui::Rect) {}

    /// Called once, when the window closes or the screenshot has been written.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }

    /// What a screenshot's report says of it, besides what was drawn.
    fn report(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }
}

/// Shows what `load` makes, in the way that the options ask for.
pub(crate) fn present<S: Show>(
    title: &str,
    options: &Options,
    json: bool,
    load: impl FnOnce(&mut Renderer) -> Result<S>,
) -> Result<()> {
    if let Some(path) = &options.screenshot {
        return screenshot::take(path, options, json, load);
    }
    let event_loop = EventLoop::new().map_err(NoDisplay::because)?;
    let mut app = App { title, options, load: Some(load), session: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut app);
    app.close();
    app.outcome.and(ended.context("the connection to the display broke"))
}

/// Whether an error means that this machine has no display or no graphics adapter, so that only a headless run works.
pub(crate) fn is_unavailable(error: &anyhow::Error) -> bool {
    error.is::<NoDisplay>() || matches!(error.downcast_ref(), Some(RenderError::NoAdapter(_)))
}

#[derive(Debug)]
struct NoDisplay(String);

impl NoDisplay {
    fn because(cause: impl fmt::Display) -> Self {
        // winit starts the system's message with the line of its own source that got it.
        let cause = cause.to_string();
        let message = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        Self(message.map_or(&*cause, |(_, message)| message).trim_end_matches('.').to_owned())
    }
}

impl fmt::Display for NoDisplay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = "run it on a desktop, or draw without one with `--screenshot FILE.png`";
        write!(formatter, "there is no display to open a window on ({}); {advice}", self.0)
    }
}

impl std::error::Error for NoDisplay {}

/// winit allows a window only once its loop runs, so the session starts in there.
struct App<'a, S, Load> {
    title: &'a str,
    options: &'a Options,
    load: Option<Load>,
    session: Option<Session<S>>,
    outcome: Result<()>,
}

impl<S: Show, Load> App<'_, S, Load> {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            self.close();
            event_loop.exit();
        }
    }

    /// The first error is the one that is kept.
    fn close(&mut self) {
        let finished = self.session.take().map_or(Ok(()), Session::close);
        self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(finished);
    }
}

impl<S: Show, Load: FnOnce(&mut Renderer) -> Result<S>> ApplicationHandler for App<'_, S, Load> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(load) = self.load.take() {
            let opened = Session::open(event_loop, self.title, self.options, load);
            interrupt::defer();
            let outcome = opened.map(|session| self.session = Some(session));
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.session.as_mut().map_or(Ok(()), |session| session.handle(event_loop, &event));
        self.stop_on_error(event_loop, outcome);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if interrupt::is_pending() {
            event_loop.exit();
        }
        event_loop.set_control_flow(self.session.as_mut().map_or(ControlFlow::Wait, Session::schedule));
    }

    // The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_missing_display_or_adapter_counts_as_unavailable() {
        assert!(is_unavailable(&anyhow::Error::new(NoDisplay::because("unset")).context("playing")));
        assert!(is_unavailable(&RenderError::NoAdapter(String::new()).into()));
        assert!(!is_unavailable(&RenderError::DeviceLost(String::new()).into()));
        assert!(!is_unavailable(&anyhow::anyhow!("keep.obj: no such file")));
    }

    #[test]
    fn the_message_leaves_out_winits_source_line() {
        assert_eq!(NoDisplay::because("os error at src/linux/mod.rs:765: DISPLAY is unset.").0, "DISPLAY is unset");
    }
}
