//! Flat pictures, in the world or on the screen.

mod flipbook;
mod quad;
mod sheets;

use throng_math::{Point3, UnitQuaternion, Vector2, Vector3, setters};

pub use flipbook::Flipbook;
pub(crate) use quad::{Placed, Quad};
pub(crate) use sheets::Sheets;
pub use sheets::{SheetId, halo};

/// A rectangle that shows part of a sheet. It is seen from both sides; haze dims it, but no light changes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// Where its middle is.
    pub position: Point3<f32>,
    /// Its width and height in metres. A negative one mirrors it.
    pub size: Vector2<f32>,
    /// The left, top, width and height of its part of the sheet, in pixels; `None` for the whole sheet.
    pub region: Option<[u32; 4]>,
    /// Which way its front points.
    pub facing: Facing,
    /// How far it is turned about its middle, in radians counter-clockwise as seen from the front.
    pub rotation: f32,
    /// Linear red, green, blue and alpha, which multiply the sheet's.
    pub tint: [f32; 4],
    /// How many metres nearer it is drawn, at the same place and size in the picture, so that a wall doesn't cut a
    /// halo.
    pub nearer: f32,
}

impl Sprite {
    /// The whole sheet, upright and facing +Z.
    pub fn new(position: Point3<f32>, size: Vector2<f32>) -> Self {
        let facing = Facing::Fixed(UnitQuaternion::identity());
        Self { position, size, region: None, facing, rotation: 0.0, tint: [1.0; 4], nearer: 0.0 }
    }

    /// Sets [`region`](Self::region).
    #[must_use]
    pub fn with_region(self, region: [u32; 4]) -> Self {
        Self { region: Some(region), ..self }
    }

    setters! {
        with_facing: facing: Facing,
        with_rotation: rotation: f32,
        with_tint: tint: [f32; 4],
        with_nearer: nearer: f32,
    }
}

/// Which way the front of a sprite points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Facing {
    /// Along +Z with its top toward +Y, and then turned by this.
    Fixed(UnitQuaternion<f32>),
    /// Parallel to the picture, wherever the camera is.
    Camera,
    /// Toward the eye, and level. Unlike [`Camera`](Self::Camera), it doesn't turn as the camera does.
    Eye,
    /// With its top along this axis, and turned about it toward the eye: a tree, a flame or a beam.
    Axis(Vector3<f32>),
    /// Toward this point, and level.
    Point(Point3<f32>),
}

/// What the alpha of a sprite does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transparency {
    /// A pixel is solid from one half up, and otherwise a hole. Depth is right for each pixel, in any order.
    #[default]
    CutOut,
    /// It mixes the sprite with what is behind. The blended sprites of all batches are painted among the level's panes
    /// from the furthest middle to the nearest, and in the order given where those are equally deep.
    Blend,
    /// It scales the light that the sprite adds to what is behind, as a halo's does. Glows are sorted with blends.
    Glow,
}

/// Any number of sprites from one sheet.
///
/// It takes one draw call, and more only where blended sprites of another sheet lie between its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SpriteBatch<'a> {
    /// What they are cut from.
    pub sheet: SheetId,
    /// Those outside the view are skipped.
    pub sprites: &'a [Sprite],
    /// What their alpha does.
    pub transparency: Transparency,
    /// Whether they lie over the finished picture, in the order given. Sizes are then in pixels, and so are a
    /// position's x and y, from the top left corner.
    pub on_screen: bool,
}

impl<'a> SpriteBatch<'a> {
    /// Sprites that are cut out.
    pub fn new(sheet: SheetId, sprites: &'a [Sprite]) -> Self {
        Self { sheet, sprites, transparency: Transparency::default(), on_screen: false }
    }

    setters! {
        with_transparency: transparency: Transparency,
        with_on_screen: on_screen: bool,
    }
}
