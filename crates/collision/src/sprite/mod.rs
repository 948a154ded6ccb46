//! Collision for games made of sprites: pixel-exact overlap, and a body that runs and jumps.
//!
//! X is right and Y is up, in any unit. The rows of a mask run from the top down, as those of a picture do.
//!
//! ```
//! use throng_collision::sprite::BitMask;
//! use throng_math::Point2;
//!
//! let ring = BitMask::from_fn(9, 9, |x, y| x % 8 == 0 || y % 8 == 0)?;
//! let stick = BitMask::from_fn(9, 1, |_, _| true)?;
//! let (ring, stick) = (ring.at(Point2::origin()), stick.at(Point2::origin()));
//! assert!(stick.overlaps(&ring));
//! assert!(!stick.with_rotation(45_f32.to_radians()).with_scale(0.9, 0.9).overlaps(&ring));
//! # Ok::<(), throng_collision::sprite::SpriteError>(())
//! ```

mod hexagon;
mod mask;
mod overlap;
mod platformer;

use throng_math::OutOfRange;

pub use hexagon::Hexagon;
pub use mask::BitMask;
pub use overlap::PlacedMask;
pub use platformer::{PlatformerBody, Touching};

/// Why a mask or a body was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SpriteError {
    /// A side of a mask is longer than [`BitMask::MAX_SIDE`].
    #[error("a mask of {0}x{1} is too large; cut it into parts of at most {most}x{most}", most = BitMask::MAX_SIDE)]
    TooLarge(u32, u32),
    /// A picture doesn't have four bytes for each pixel.
    #[error("a {width}x{height} RGBA picture takes four bytes a pixel, but there are {bytes} in all")]
    PixelCount {
        /// The pixels in a row.
        width: u32,
        /// The rows.
        height: u32,
        /// The bytes that were given.
        bytes: usize,
    },
    /// A length of a [`Hexagon`] is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A position or a motion is NaN or infinite.
    #[error("a body's position or motion is NaN or infinite")]
    NotFinite,
}
