//! The six points with which a platformer's body feels the world.

use throng_math::{Point2, Vector2};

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

    /// Sets [`stance`](Self::stance).
    #[must_use]
    pub fn with_stance(self, stance: f32) -> Self {
        Self { stance, ..self }
    }

    /// Sets [`step_height`](Self::step_height).
    #[must_use]
    pub fn with_step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// Sets [`resolution`](Self::resolution).
    #[must_use]
    pub fn with_resolution(self, resolution: f32) -> Self {
        Self { resolution, ..self }
    }

    pub(super) fn check(&self) -> Result<(), SpriteError> {
        let Self { width, height, stance, step_height, resolution } = *self;
        let require =
            |name, value, holds: bool, range| holds.then_some(()).ok_or(SpriteError::Length { name, value, range });
        require("width", width, width > 0.0 && width.is_normal(), "finite and above 0")?;
        require("height", height, height > 0.0 && height.is_normal(), "finite and above 0")?;
        require("stance", stance, (0.0..=width).contains(&stance), "from 0 to the width")?;
        require(
            "step_height",
            step_height,
            (0.0..height / 2.0).contains(&step_height),
            "from 0 to under half the height",
        )?;
        let suits = (width.max(height) / FINEST..=width.min(height)).contains(&resolution);
        require("resolution", resolution, suits, "from 1/1024 of the longer side to the shorter side")
    }

    /// The feet, the sides and the head, each left and then right, when `base` is between the feet.
    pub(super) fn pairs(&self, base: Point2<f32>) -> [[Point2<f32>; 2]; 3] {
        let levels = [(self.stance, 0.0), (self.width, self.height / 2.0), (self.stance, self.height)];
        levels.map(|(across, up)| [-0.5, 0.5].map(|side| base + Vector2::new(across * side, up)))
    }
}
