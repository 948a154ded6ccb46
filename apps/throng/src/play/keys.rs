//! Which key does what in a game.

use throng_math::{Vector2, Vector3};
use throng_render::Camera;
use throng_world::game::{Difficulty, Move, Pace};
use winit::keyboard::KeyCode::{self, *};

use crate::window::Hands;

/// For the screen.
pub(super) const HELP: [(&str, &str); 14] = [
    ("W A S D", "walk"),
    ("Shift", "run"),
    ("C, Ctrl", "sneak"),
    ("Space", "jump, vault"),
    ("E", "use"),
    ("Q", "throw a stone"),
    ("F, G", "strike, shove"),
    ("Drag, arrows", "look"),
    ("Wheel", "zoom"),
    ("Enter, 1 2 3", "restart; easy to hard"),
    ("F5, F9", "save, load"),
    ("O", "free camera"),
    ("P, H", "pause, tools"),
    ("F1, Esc", "hide this, quit"),
];

pub(super) const FREE_CAMERA: &[KeyCode] = &[KeyO];
pub(super) const HIDE_HELP: &[KeyCode] = &[F1];
pub(super) const SAVE: &[KeyCode] = &[F5];
pub(super) const LOAD: &[KeyCode] = &[F9];

/// How fast the arrows turn the view right and up, in radians a second.
const TURN_RATE: [f32; 2] = [2.2, 1.2];

/// The longest that one frame turns it for, in seconds, so that a stall doesn't spin it round.
const LONGEST_TURN: f32 = 0.25;

/// A camera that looks down on the player by about this much, in radians, throws level.
const THROW_LIFT: f32 = 0.24;

/// The level way that a camera faces, in the world's x and z.
pub(super) fn ahead(camera: &Camera) -> Vector2<f32> {
    camera.direction.xz().try_normalize(0.0).unwrap_or(-Vector2::y())
}

/// The way in the world's x and z, which is taken from the camera's, and the pace.
pub(super) fn going(hands: &Hands<'_>) -> (Vector2<f32>, Pace) {
    let ahead = ahead(&hands.camera);
    let way = ahead * hands.axis(&[KeyW], &[KeyS]) + Vector2::new(-ahead.y, ahead.x) * hands.axis(&[KeyD], &[KeyA]);
    let pace = if hands.is_down(&[KeyC, ControlLeft, ControlRight]) {
        Pace::Sneak
    } else if hands.is_down(&[ShiftLeft, ShiftRight]) {
        Pace::Run
    } else {
        Pace::Walk
    };
    (way.try_normalize(0.0).unwrap_or_default(), pace)
}

pub(super) fn moves(hands: &Hands<'_>) -> impl Iterator<Item = Move> {
    let aim = hands.camera.direction.normalize() + Vector3::y() * THROW_LIFT;
    let moves =
        [(Space, Move::Jump), (KeyE, Move::Use), (KeyQ, Move::Throw(aim)), (KeyF, Move::Strike), (KeyG, Move::Shove)];
    moves.into_iter().filter_map(|(key, it)| hands.has_tapped(&[key]).then_some(it))
}

/// The difficulty to start again at, if that has been asked for.
pub(super) fn restart(hands: &Hands<'_>, present: Difficulty) -> Option<Difficulty> {
    let mut choices = [Digit1, Digit2, Digit3, Enter].into_iter().zip(Difficulty::ALL.iter().copied().chain([present]));
    choices.find_map(|(key, difficulty)| hands.has_tapped(&[key]).then_some(difficulty))
}

/// How far the mouse and the arrows turn the view right and up, in radians.
pub(super) fn turn(hands: &Hands<'_>) -> [f32; 2] {
    let arrows = [hands.axis(&[ArrowRight], &[ArrowLeft]), hands.axis(&[ArrowUp], &[ArrowDown])];
    [0, 1].map(|axis| hands.turn[axis] + arrows[axis] * TURN_RATE[axis] * hands.elapsed.as_secs_f32().min(LONGEST_TURN))
}
