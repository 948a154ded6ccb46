//! What the mouse and the keys do.

use std::collections::BTreeSet;
use std::time::Duration;

use throng_math::scalar;
use throng_render::Camera;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::rig::Rig;
use super::{Hands, Pad};

/// The controls, for the panel.
pub(super) const HELP: [(&str, &str); 11] = [
    ("Left drag", "orbit"),
    ("Right drag", "look around"),
    ("Middle drag", "pan"),
    ("Wheel", "zoom"),
    ("W A S D, Q E", "fly; Shift is faster"),
    ("F", "find a good view"),
    ("Space, P", "pause"),
    ("N", "one tick"),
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

/// A press during which the pointer goes no further than this many pixels is a click, and not a drag.
const CLICK_SLACK: f64 = 4.0;

/// What a key asks for, besides moving the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Reframe,
    TogglePause,
    /// It pauses, unless a game has a use for it.
    Space,
    Step,
    ToggleVsync,
    TogglePanel,
    Quit,
}

#[derive(Debug, Default)]
pub(super) struct Controls {
    pointer: Option<PhysicalPosition<f64>>,
    dragging: Option<MouseButton>,
    /// The pixels that the pointer has gone since a button was pressed.
    dragged: f64,
    held: BTreeSet<KeyCode>,
    /// The keys pressed since the last frame, so that a tap between two slow frames still counts.
    tapped: BTreeSet<KeyCode>,
    /// As in [`Hands`], since the last frame.
    turn: [f32; 2],
    notches: f32,
    click: Option<[f32; 2]>,
}

impl Controls {
    /// Takes in an event. If the panel `claimed` it, it may end a drag or a flight, but starts none.
    pub(super) fn handle(&mut self, event: &WindowEvent, claimed: bool, height: u32, rig: &mut Rig) -> Option<Action> {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return self.key(event, claimed),
            WindowEvent::MouseInput { state, button, .. } => {
                let is_click = self.dragging == Some(MouseButton::Left) && self.dragged <= CLICK_SLACK;
                self.click = self.pointer.filter(|_| is_click).map(Into::into).or(self.click);
                (self.dragging, self.dragged) = ((state.is_pressed() && !claimed).then_some(*button), 0.0);
            }
            WindowEvent::CursorMoved { position, .. } => self.move_pointer(*position, height, rig),
            WindowEvent::MouseWheel { delta, .. } if !claimed => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                };
                self.notches += notches;
                rig.zoom(scalar::pow(ZOOM_PER_NOTCH, notches));
            }
            // The releases will go to another window.
            WindowEvent::Focused(false) => *self = Self::default(),
            _ => {}
        }
        None
    }

    /// Flies as the keys say, for the time that a frame took.
    pub(super) fn fly(&self, elapsed: Duration, rig: &mut Rig) {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyE, KeyQ, KeyS, KeyW};

        let hands = self.hands(rig.camera(), elapsed, false);
        let right = hands.axis(&[KeyD, ArrowRight], &[KeyA, ArrowLeft]);
        let ahead = hands.axis(&[KeyW, ArrowUp], &[KeyS, ArrowDown]);
        let speedup = if hands.is_down(&[KeyCode::ShiftLeft, KeyCode::ShiftRight]) { SHIFT_SPEEDUP } else { 1.0 };
        let metres = rig.speed() * speedup * elapsed.min(LONGEST_FLIGHT).as_secs_f32();
        rig.fly([right, hands.axis(&[KeyE], &[KeyQ]), ahead].map(|share| share * metres));
    }

    /// Hands the keys to a game.
    pub(super) fn play(&self, pad: &mut Pad) {
        use KeyCode::{ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyR, KeyW, Space};

        let (hands, jump) = (self.hands(Camera::default(), Duration::ZERO, false), [Space, KeyW, ArrowUp]);
        pad.run = hands.axis(&[KeyD, ArrowRight], &[KeyA, ArrowLeft]);
        pad.jump_held = hands.is_down(&jump);
        pad.jump_pressed |= hands.has_tapped(&jump);
        pad.restart |= hands.has_tapped(&[KeyR]);
    }

    /// All that has been done since the last frame.
    pub(super) fn hands(&self, camera: Camera, elapsed: Duration, is_paused: bool) -> Hands<'_> {
        let Self { held, tapped, turn, notches, click, .. } = self;
        let zoom = scalar::pow(ZOOM_PER_NOTCH, *notches);
        Hands { held, tapped, turn: *turn, zoom, click: *click, camera, elapsed, is_paused }
    }

    pub(super) fn end_frame(&mut self) {
        self.tapped.clear();
        (self.turn, self.notches, self.click) = Default::default();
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
            KeyCode::Space => Some(Action::Space),
            KeyCode::KeyP => Some(Action::TogglePause),
            KeyCode::KeyN => Some(Action::Step),
            KeyCode::KeyV => Some(Action::ToggleVsync),
            KeyCode::KeyH => Some(Action::TogglePanel),
            KeyCode::Escape => Some(Action::Quit),
            _ => None,
        }
    }

    fn move_pointer(&mut self, to: PhysicalPosition<f64>, height: u32, rig: &mut Rig) {
        let from = self.pointer.replace(to).unwrap_or(to);
        let [right, up] = [to.x - from.x, from.y - to.y].map(|pixels| pixels as f32 / height.max(1) as f32);
        self.dragged += (to.x - from.x).abs() + (to.y - from.y).abs();
        if self.dragging.is_some() {
            self.turn = [self.turn[0] + right * TURN_PER_HEIGHT, self.turn[1] + up * TURN_PER_HEIGHT];
        }
        match self.dragging {
            Some(MouseButton::Left) => rig.orbit(right * TURN_PER_HEIGHT, up * TURN_PER_HEIGHT),
            Some(MouseButton::Right) => rig.look(right * TURN_PER_HEIGHT, up * TURN_PER_HEIGHT),
            Some(MouseButton::Middle) => rig.pan(right, up),
            _ => {}
        }
    }
}
