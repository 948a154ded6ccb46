use std::collections::BTreeSet;
use std::time::Duration;

use throng_render::Camera;
use winit::keyboard::KeyCode;

/// What the user has done since the last frame, apart from what the panel took.
pub(crate) struct Hands<'a> {
    pub(super) held: &'a BTreeSet<KeyCode>,
    pub(super) tapped: &'a BTreeSet<KeyCode>,
    /// How far a drag has turned the view right and up, in radians.
    pub(crate) turn: [f32; 2],
    /// What the wheel has multiplied the camera's distance by.
    pub(crate) zoom: f32,
    /// In pixels from the top left corner.
    pub(crate) click: Option<[f32; 2]>,
    /// What the user is looking through.
    pub(crate) camera: Camera,
    pub(crate) elapsed: Duration,
    pub(crate) is_paused: bool,
}

impl Hands<'_> {
    /// Whether any of some keys has been pressed.
    pub(crate) fn has_tapped(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.tapped.contains(key))
    }

    /// Whether any is down, or has been: a tap between two slow frames counts for one.
    pub(crate) fn is_down(&self, keys: &[KeyCode]) -> bool {
        self.has_tapped(keys) || keys.iter().any(|key| self.held.contains(key))
    }

    /// 1, 0 or -1.
    pub(crate) fn axis(&self, plus: &[KeyCode], minus: &[KeyCode]) -> f32 {
        f32::from(self.is_down(plus)) - f32::from(self.is_down(minus))
    }
}
