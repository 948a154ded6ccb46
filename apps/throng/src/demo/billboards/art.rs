//! The glade's sprite sheets, each painted by a function of the square from -1 to 1, with y up.

use std::f32::consts::TAU;

use throng_math::scalar;
use throng_model::Texture;
use throng_render::Flipbook;

/// The side of a frame, in pixels.
const SIDE: u32 = 64;
const FRAMES: u32 = 8;

/// What old art used for "nothing here".
const MAGENTA: [u8; 3] = [255, 0, 255];

fn paint(frames: u32, color_at: impl Fn(f32, f32, f32) -> [u8; 4]) -> Texture {
    let pixel = |index: u32| {
        let (column, row) = (index % (SIDE * frames), index / (SIDE * frames));
        let [x, y] = [column % SIDE, SIDE - 1 - row].map(|at| (at as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0);
        color_at(x, y, (column / SIDE) as f32 / frames as f32)
    };
    Texture::new(SIDE * frames, SIDE, (0..SIDE * SIDE * frames).flat_map(pixel).collect())
}

fn keyed(color_at: impl Fn(f32, f32) -> Option<[u8; 3]>) -> Texture {
    let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
    paint(1, |x, y, _| opaque(color_at(x, y).unwrap_or(MAGENTA))).with_color_key(MAGENTA)
}

fn byte(share: f32) -> u8 {
    (share.clamp(0.0, 1.0) * 255.0) as u8
}

/// The frames of [`flame`] or [`smoke`], at so many a second.
pub(super) fn flipbook(rate: f32) -> Flipbook {
    Flipbook::new([0, 0, SIDE, SIDE], FRAMES, rate)
}

pub(super) fn fir() -> Texture {
    keyed(|x, y| {
        let tier = ((1.0 - y) * 2.4).fract();
        let is_needles = y > -0.66 && x.abs() < (1.0 - y) * (0.36 + 0.22 * tier);
        let needles = [byte(0.06 + 0.05 * tier), byte(0.17 + 0.13 * tier - 0.05 * x), byte(0.14 + 0.04 * tier)];
        is_needles.then_some(needles).or((x.abs() < 0.09 && y < 0.0).then_some([52, 36, 28]))
    })
}

/// A flower's head, on no stalk.
pub(super) fn sunflower() -> Texture {
    keyed(|x, y| {
        let (out, rim) = ((x * x + y * y).sqrt(), 0.8 + 0.17 * scalar::cos(12.0 * scalar::atan2(y, x)));
        (out < rim).then_some(if out < 0.4 { [74, 44, 20] } else { [226, 168, 40] })
    })
}

pub(super) fn heart() -> Texture {
    keyed(|x, y| {
        let lifted = 1.25 * y + 0.25 - 0.9 * x.abs().sqrt();
        (1.3 * x * x + lifted * lifted < 0.9).then_some([222, 48, 62])
    })
}

/// A loop.
pub(super) fn flame() -> Texture {
    paint(FRAMES, |x, y, time| {
        let height = (y + 1.0) / 2.0;
        let sway = 0.22 * height * scalar::sin(TAU * (1.3 * height - time));
        let width =
            1.5 * height.sqrt() * (1.0 - height) * (1.0 + 0.15 * scalar::sin(TAU * (3.0 * height - 2.0 * time)));
        let heat = 1.0 - (x - sway).abs() / width;
        [u8::MAX, byte(0.35 + 0.6 * heat * (1.0 - height)), byte(0.9 * heat - 0.3 - height), byte(2.5 * heat)]
    })
}

/// A puff that swells and thins away, once.
pub(super) fn smoke() -> Texture {
    paint(FRAMES, |x, y, time| {
        let rim = (0.4 + 0.5 * time) * (1.0 + 0.1 * scalar::sin(5.0 * scalar::atan2(y, x) + 3.0 * time));
        [140, 132, 136, byte((1.0 - (x * x + y * y).sqrt() / rim) * (0.9 - time))]
    })
}
