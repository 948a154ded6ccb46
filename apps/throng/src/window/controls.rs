//! What the mouse and the keys do.

use std::collections::BTreeSet;
use std::time::Duration;

use throng_math::scalar;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::Pad;
use super::rig::Rig;

/// The controls, for the panel.
pub(super) const HELP: [(&str, &str); 10] = [
    ("Left drag", "orbit"),
    ("Right drag", "look around"),
    ("Middle drag", "pan"),
    ("Wheel", "zoom"),
    ("W A S D, Q E", "fly; Shift is faster"),
    ("F", "find a good view"),
    ("Space, P", "pause"),
    ("V", "vsync"),
    ("H", "hide this panel"),
    ("Esc", "quit"),
];

/// The same for a show that is played.
pub(super) const GAME_HELP: [(&str, &str); 9] = [
    ("A D, arrows", "run"),
    ("Space, W", "jump"),
    ("R", "start again"),
    ("Left drag", "orbit"),
    ("Wheel", "zoom"),
    ("F", "find a good view"),
    ("P", "pause"),
    ("H", "hide this panel"),
    ("Esc", "quit"),
];

/// How far a drag over the window's height turns the camera, in radians.
const TURN_PER_HEIGHT: f32 = 3.0;
/// What one notch of the wheel multiplies the distance by.
const ZOOM_PER_NOTCH: f32 = 0.87;
/// How far a touchpad scrolls to equal a notch, in pixels.
const PIXELS_PER_NOTCH: f32 = 50.0;
const SHIFT_SPEEDUP: f32 = 4.0;
/// The most flight in one frame, so that a stall doesn't throw the camera out of the level.
const LONGEST_FLIGHT: Duration = Duration::from_millis(250);

/// What a key asks for, besides moving the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Reframe,
    TogglePause,
    ToggleVsync,
    TogglePanel,
    Quit,
}

#[derive(Debug, Default)]
pub(super) struct Controls {
    /// Whether Space belongs to a game.
    played: bool,
    pointer: Option<PhysicalPosition<f64>>,
    dragging: Option<MouseButton>,
    held: BTreeSet<KeyCode>,
    /// The keys pressed since the last frame, so that a tap between two slow frames still counts.
    tapped: BTreeSet<KeyCode>,
}

impl Controls {
    pub(super) fn new(played: bool) -> Self {
        Self { played, ..Self::default() }
    }

    /// Takes in an event. If the panel `claimed` it, it may end a drag or a flight, but starts none.
    pub(super) fn handle(&mut self, event: &WindowEvent, claimed: bool, height: u32, rig: &mut Rig) -> Option<Action> {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return self.key(event, claimed),
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = (state.is_pressed() && !claimed).then_some(*button);
            }
            WindowEvent::CursorMoved { position, .. } => self.move_pointer(*position, height, rig),
            WindowEvent::MouseWheel { delta, .. } if !claimed => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                };
                rig.zoom(scalar::pow(ZOOM_PER_NOTCH, notches));
            }
            // The releases will go to another window.
            WindowEvent::Focused(false) => *self = Self::new(self.played),
            _ => {}
        }
        None
    }

    /// Flies as the keys say, for the time that a frame took.
    pub(super) fn fly(&mut self, elapsed: Duration, rig: &mut Rig) {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyE, KeyQ, KeyS, KeyW};

        let right = self.axis(&[KeyD, ArrowRight], &[KeyA, ArrowLeft]);
        let ahead = self.axis(&[KeyW, ArrowUp], &[KeyS, ArrowDown]);
        let speedup = if self.is_down(&[KeyCode::ShiftLeft, KeyCode::ShiftRight]) { SHIFT_SPEEDUP } else { 1.0 };
        let metres = rig.speed() * speedup * elapsed.min(LONGEST_FLIGHT).as_secs_f32();
        rig.fly([right, self.axis(&[KeyE], &[KeyQ]), ahead].map(|share| share * metres));
        self.tapped.clear();
    }

    /// Hands the keys to a game.
    pub(super) fn play(&mut self, pad: &mut Pad) {
        use KeyCode::{ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyR, KeyW, Space};

        let jump = [Space, KeyW, ArrowUp];
        pad.run = self.axis(&[KeyD, ArrowRight], &[KeyA, ArrowLeft]);
        pad.jump_held = self.is_down(&jump);
        pad.jump_pressed |= jump.iter().any(|key| self.tapped.contains(key));
        pad.restart |= self.tapped.contains(&KeyR);
        self.tapped.clear();
    }

    fn is_down(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.held.contains(key) || self.tapped.contains(key))
    }

    fn axis(&self, plus: &[KeyCode], minus: &[KeyCode]) -> f32 {
        f32::from(self.is_down(plus)) - f32::from(self.is_down(minus))
    }

    fn key(&mut self, event: &KeyEvent, claimed: bool) -> Option<Action> {
        let PhysicalKey::Code(key) = event.physical_key else { return None };
        if !event.state.is_pressed() {
            self.held.remove(&key);
            return None;
        }
        if claimed || event.repeat {
            return None;
        }
        self.held.insert(key);
        self.tapped.insert(key);
        match key {
            KeyCode::KeyF => Some(Action::Reframe),
            KeyCode::Space if self.played => None,
            KeyCode::Space | KeyCode::KeyP => Some(Action::TogglePause),
            KeyCode::KeyV => Some(Action::ToggleVsync),
            KeyCode::KeyH => Some(Action::TogglePanel),
            KeyCode::Escape => Some(Action::Quit),
            _ => None,
        }
    }

    fn move_pointer(&mut self, to: PhysicalPosition<f64>, height: u32, rig: &mut Rig) {
        let from = self.pointer.replace(to).unwrap_or(to);
        let [right, up] = [to.x - from.x, from.y - to.y].map(|pixels| pixels as f32 / height.max(1) as f32);
        match self.dragging {
            Some(MouseButton::Left) => rig.orbit(right * TURN_PER_HEIGHT, up * TURN_PER_HEIGHT),
            Some(MouseButton::Right) => rig.look(right * TURN_PER_HEIGHT, up * TURN_PER_HEIGHT),
            Some(MouseButton::Middle) => rig.pan(right, up),
            _ => {}
        }
    }
}
