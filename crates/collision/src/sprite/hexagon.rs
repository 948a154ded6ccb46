//! The six points with which a platformer's body feels the world.

use throng_math::{OutOfRange, Point2, Vector2, setters};

use super::SpriteError;

/// The most times that the resolution may go into the body's size, which bounds every search.
const FINEST: f32 = 1024.0;

/// Two feet, a point at each side halfway up, and two on top of the head.
///
/// The edge from a foot to its side is the steepest slope that the body walks up: a steeper one meets the side first,
/// and is a wall. Lengths are in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hexagon {
    /// From one side to the other.
    pub width: f32,
    /// From the feet to the head.
    pub height: f32,
    /// From one foot to the other, and likewise across the head; in `0..=width`.
    pub stance: f32,
    /// The highest step that it walks up, and the deepest that it follows down; less than half the height.
    pub step_height: f32,
    /// The furthest that it moves between two looks. It never passes through anything thicker.
    pub resolution: f32,
}

impl Hexagon {
    /// A hexagon whose stance is half its width. It takes steps of a quarter of its height, and its resolution is a
    /// sixteenth of its shorter side.
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, stance: width / 2.0, step_height: height / 4.0, resolution: width.min(height) / 16.0 }
    }

    setters! {
        with_stance: stance: f32,
        with_step_height: step_height: f32,
        with_resolution: resolution: f32,
    }

    pub(super) fn check(&self) -> Result<(), SpriteError> {
        let Self { width, height, stance, step_height, resolution } = *self;
        OutOfRange::check("the hexagon's width", width, OutOfRange::POSITIVE)?;
        OutOfRange::check("the hexagon's height", height, OutOfRange::POSITIVE)?;
        OutOfRange::check("the hexagon's stance", stance, 0.0..=width)?;
        let under_half = 0.0..=(height / 2.0).next_down();
        OutOfRange::check_in("the hexagon's step height", step_height, under_half, "(less than half its height)")?;
        Ok(OutOfRange::check("the hexagon's resolution", resolution, width.max(height) / FINEST..=width.min(height))?)
    }

    /// The feet, the sides and the head, each left and then right, when `base` is between the feet.
    pub(super) fn pairs(&self, base: Point2<f32>) -> [[Point2<f32>; 2]; 3] {
        let levels = [(self.stance, 0.0), (self.width, self.height / 2.0), (self.stance, self.height)];
        levels.map(|(across, up)| [-0.5, 0.5].map(|side| base + Vector2::new(across * side, up)))
    }
}
