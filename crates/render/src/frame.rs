//! What the renderer is handed for one picture, and what it reports back.

use throng_math::{Aabb, Point3, setters};

use crate::{Batch, ContactShadow, Environment, Lamp, RenderError, Sketch, SpriteBatch, View};

/// Everything that may change from one picture to the next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Where it is seen from.
    pub view: View,
    /// The light and the sky.
    pub environment: Environment,
    /// Torches and other small lights.
    pub lamps: &'a [Lamp],
    /// The characters. The renderer culls none: ask the frame's [`Views`](crate::Views) first, and save posing them
    /// too.
    pub batches: &'a [Batch<'a>],
    /// The soft shadows under characters. That of one who was culled may still show.
    pub contact_shadows: &'a [ContactShadow],
    /// The sprites.
    pub sprites: &'a [SpriteBatch<'a>],
    /// Whether the parts of the level that lie outside the view are skipped. It never changes the picture.
    pub cull_level: bool,
    /// For each of the level's [`LevelChunk`]s, whether the eyes skip it as well. It still casts a shadow and shows in
    /// mirrors. Those past the end of the list are not hidden.
    pub hidden_chunks: &'a [bool],
    /// Debug lines and labels.
    pub sketch: Option<&'a Sketch>,
}

impl<'a> Frame<'a> {
    /// The level alone, in the default light.
    pub fn new(view: View) -> Self {
        Self {
            view,
            environment: Environment::default(),
            lamps: &[],
            batches: &[],
            contact_shadows: &[],
            sprites: &[],
            cull_level: true,
            hidden_chunks: &[],
            sketch: None,
        }
    }

    setters! {
        with_environment: environment: Environment,
        with_lamps: lamps: &'a [Lamp],
        with_batches: batches: &'a [Batch<'a>],
        with_contact_shadows: contact_shadows: &'a [ContactShadow],
        with_sprites: sprites: &'a [SpriteBatch<'a>],
        with_cull_level: cull_level: bool,
        with_hidden_chunks: hidden_chunks: &'a [bool],
    }

    /// Sets [`sketch`](Self::sketch).
    #[must_use]
    pub fn with_sketch(self, sketch: &'a Sketch) -> Self {
        Self { sketch: Some(sketch), ..self }
    }

    /// Checks what doesn't depend on what a renderer holds.
    pub(crate) fn check(&self, target_size: [u32; 2]) -> Result<(), RenderError> {
        let size = self.view.size();
        if size != target_size {
            return Err(RenderError::Invalid(format!("the view is {size:?} pixels, but its target {target_size:?}")));
        }
        if let Some(index) =
            self.contact_shadows.iter().position(|it| !(it.center.coords.sum() + it.radius).is_finite())
        {
            return Err(RenderError::Invalid(format!("shadow {index} has a place or a size that is not finite")));
        }
        self.environment.check()
    }
}

/// A compact part of a level, which is drawn or skipped whole.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelChunk {
    /// The box around it, with a little to spare.
    pub bounds: Aabb,
    /// Its triangles.
    pub triangles: Vec<[Point3<f32>; 3]>,
}

/// What a frame submitted for its picture, after culling; in stereo, for the left eye's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawn {
    /// Characters, as meshes or as impostors.
    pub characters: usize,
    /// Those of them that are impostors.
    pub impostors: usize,
    /// Triangles of the characters that are meshes.
    pub character_triangles: usize,
    /// Triangles of the level.
    pub level_triangles: usize,
    /// Sprites.
    pub sprites: usize,
    /// Draw calls of every kind: level, characters, contact shadows, sprites, sky and lines.
    pub draw_calls: usize,
    /// The frame's other draw calls: for the sun's shadows, mirrors, a second eye, tone mapping and sprites on the
    /// screen.
    pub other_draw_calls: usize,
}
