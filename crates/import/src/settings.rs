use throng_math::{Affine, Matrix3, Vector3, setters};

use crate::error::{Result, fault};

/// How to read a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSettings {
    /// Metres to one of the file's units; above 0. The default is 1.
    pub scale: f32,
    /// The axis that points up in a glTF or OBJ file. The other formats have their own.
    pub up: UpAxis,
    /// Whether textures are read. Without them, which is quicker, materials have plain colours. What blocks
    /// sight is the same either way.
    pub textures: bool,
    /// A heightmap's distance from one sample to the next, before scaling: across the picture, then down it. Above 0.
    /// The default is 1 both ways.
    pub sample_spacing: [f32; 2],
    /// The heights of black and of white in a heightmap, before scaling. By default the darkest sample is at 0,
    /// and the brightest at a twentieth of the longer side.
    pub height_range: Option<[f32; 2]>,
}

impl LevelSettings {
    setters! {
        with_scale: scale: f32,
        with_up: up: UpAxis,
        with_textures: textures: bool,
    }

    /// Sets [`sample_spacing`](Self::sample_spacing).
    #[must_use]
    pub fn with_sample_spacing(self, across: f32, down: f32) -> Self {
        Self { sample_spacing: [across, down], ..self }
    }

    /// Sets [`height_range`](Self::height_range).
    #[must_use]
    pub fn with_height_range(self, black: f32, white: f32) -> Self {
        Self { height_range: Some([black, white]), ..self }
    }

    /// The map from the file's coordinates to metres with Y up.
    pub(crate) fn to_metres(&self, up: UpAxis, units_per_metre: f32) -> Result<Affine> {
        if !(self.scale.is_finite() && self.scale > 0.0) {
            return Err(fault!("the scale must be a number above 0, not {}", self.scale));
        }
        let axes = match up {
            UpAxis::Y => Matrix3::identity(),
            UpAxis::Z => Matrix3::from_columns(&[Vector3::x(), -Vector3::z(), Vector3::y()]),
        };
        Ok(Affine::new(axes * (self.scale / units_per_metre), Vector3::zeros()))
    }
}

impl Default for LevelSettings {
    fn default() -> Self {
        Self { scale: 1.0, up: UpAxis::Y, textures: true, sample_spacing: [1.0; 2], height_range: None }
    }
}

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum UpAxis {
    /// As in glTF and in Throng.
    #[default]
    Y,
    /// As in Blender and most CAD tools: (x, y, z) becomes (x, z, -y).
    Z,
}

/// How to read a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterSettings {
    /// Whether textures are read and detail levels are made, as drawing needs. Without them, which is quicker,
    /// materials have plain colours.
    pub textures: bool,
}

impl CharacterSettings {
    /// Sets [`textures`](Self::textures).
    #[must_use]
    pub fn with_textures(self, textures: bool) -> Self {
        Self { textures }
    }
}

impl Default for CharacterSettings {
    fn default() -> Self {
        Self { textures: true }
    }
}
