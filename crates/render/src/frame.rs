//! What the renderer is handed for one picture, and what it reports back.

use throng_math::{Aabb, Affine, Point3};

use crate::{CharacterId, Environment, Sketch, SpriteBatch, View};

/// Everything that may change from one picture to the next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Where it is seen from.
    pub view: View,
    /// The light and the sky.
    pub environment: Environment,
    /// The characters. All are drawn: cull them against the view's frustum first, and save posing them too.
    pub batches: &'a [Batch<'a>],
    /// Soft shadows that belong to no instance, such as those of characters who were culled.
    pub shadows: &'a [ContactShadow],
    /// The sprites.
    pub sprites: &'a [SpriteBatch<'a>],
    /// Whether the parts of the level that lie outside the view are skipped. It never changes the picture.
    pub cull_level: bool,
    /// For each of the level's [`LevelChunk`]s, whether it is skipped as well. Those past the end of the list are not.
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
            batches: &[],
            shadows: &[],
            sprites: &[],
            cull_level: true,
            hidden_chunks: &[],
            sketch: None,
        }
    }

    /// Sets [`environment`](Self::environment).
    #[must_use]
    pub fn with_environment(self, environment: Environment) -> Self {
        Self { environment, ..self }
    }

    /// Sets [`batches`](Self::batches).
    #[must_use]
    pub fn with_batches(self, batches: &'a [Batch<'a>]) -> Self {
        Self { batches, ..self }
    }

    /// Sets [`shadows`](Self::shadows).
    #[must_use]
    pub fn with_shadows(self, shadows: &'a [ContactShadow]) -> Self {
        Self { shadows, ..self }
    }

    /// Sets [`sprites`](Self::sprites).
    #[must_use]
    pub fn with_sprites(self, sprites: &'a [SpriteBatch<'a>]) -> Self {
        Self { sprites, ..self }
    }

    /// Sets [`cull_level`](Self::cull_level).
    #[must_use]
    pub fn with_cull_level(self, cull_level: bool) -> Self {
        Self { cull_level, ..self }
    }

    /// Sets [`hidden_chunks`](Self::hidden_chunks).
    #[must_use]
    pub fn with_hidden_chunks(self, hidden_chunks: &'a [bool]) -> Self {
        Self { hidden_chunks, ..self }
    }

    /// Sets [`sketch`](Self::sketch).
    #[must_use]
    pub fn with_sketch(self, sketch: &'a Sketch) -> Self {
        Self { sketch: Some(sketch), ..self }
    }
}

/// Any number of one kind of character, each in its own pose. It takes one draw call for each distinct material.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// Which kind.
    pub character: CharacterId,
    /// Where each one is.
    pub instances: &'a [Instance],
    /// The skinning matrices of each instance in turn, one for each entry of the character's skin.
    pub joints: &'a [Affine],
    /// For each instance in turn, a weight for each morph target of each mesh. If empty, the rest weights are used.
    pub morph_weights: &'a [f32],
    /// How the joints that move a vertex are mixed.
    pub skinning: Skinning,
}

impl<'a> Batch<'a> {
    /// Instances that are skinned by linear blending, with their morph targets at rest.
    pub fn new(character: CharacterId, instances: &'a [Instance], joints: &'a [Affine]) -> Self {
        Self { character, instances, joints, morph_weights: &[], skinning: Skinning::Linear }
    }

    /// Sets [`morph_weights`](Self::morph_weights).
    #[must_use]
    pub fn with_morph_weights(self, morph_weights: &'a [f32]) -> Self {
        Self { morph_weights, ..self }
    }

    /// Sets [`skinning`](Self::skinning).
    #[must_use]
    pub fn with_skinning(self, skinning: Skinning) -> Self {
        Self { skinning, ..self }
    }
}

/// How the joints that move a vertex are mixed. Both give what [`throng_animation::skinning`] does on the CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skinning {
    /// As matrices. It is the cheaper, and what glTF files are made for, but a twisted limb pinches.
    #[default]
    Linear,
    /// As dual quaternions, which keep a limb's volume. Each joint is taken apart on the CPU, every frame.
    DualQuaternion,
}

/// One character of a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// From the space that its joints are posed in to the world.
    pub placement: Affine,
    /// Linear red, green and blue, which multiply the materials that are marked as tinted.
    pub tint: [f32; 3],
    /// The place on the ground under it, where a soft shadow lies.
    pub shadow_center: Point3<f32>,
    /// That shadow's radius in metres; 0 for none.
    pub shadow_radius: f32,
}

impl Instance {
    /// An instance with no tint and no shadow.
    pub fn new(placement: Affine) -> Self {
        Self { placement, tint: [1.0; 3], shadow_center: Point3::origin(), shadow_radius: 0.0 }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn with_tint(self, tint: [f32; 3]) -> Self {
        Self { tint, ..self }
    }

    /// Sets [`shadow_center`](Self::shadow_center) and [`shadow_radius`](Self::shadow_radius).
    #[must_use]
    pub fn with_shadow(self, shadow_center: Point3<f32>, shadow_radius: f32) -> Self {
        Self { shadow_center, shadow_radius, ..self }
    }
}

/// A soft dark disc on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactShadow {
    /// Its middle.
    pub center: Point3<f32>,
    /// In metres.
    pub radius: f32,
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

/// What a frame submitted, after culling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawn {
    /// Instances of characters.
    pub characters: usize,
    /// Triangles of the level.
    pub level_triangles: usize,
    /// Sprites.
    pub sprites: usize,
    /// Draw calls of every kind: level, characters, shadows, sprites, sky and lines.
    pub draw_calls: usize,
}
