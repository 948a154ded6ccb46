//! The pictures that a material can have, and the one list of texture coordinates that they share.

use throng_math::scalar;
use throng_model::Material;

use super::schema::{self, TextureUse};

/// A use of a picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Map {
    BaseColor,
    Normal,
    MetallicRoughness,
    Emissive,
    Occlusion,
}

impl Map {
    /// The first of these that a material has decides its texture coordinates.
    pub(super) const ALL: [Self; 5] =
        [Self::BaseColor, Self::Normal, Self::MetallicRoughness, Self::Emissive, Self::Occlusion];

    /// Older exports, as from Sketchfab, keep their colour in the specular-glossiness extension.
    pub(super) fn of(self, material: &schema::Material) -> Option<&TextureUse> {
        let pbr = &material.pbr_metallic_roughness;
        match (self, &material.extensions.specular_glossiness) {
            (Self::BaseColor, None) => pbr.base_color_texture.as_ref(),
            (Self::BaseColor, Some(old)) => old.diffuse_texture.as_ref(),
            (Self::MetallicRoughness, None) => pbr.metallic_roughness_texture.as_ref(),
            (Self::MetallicRoughness, Some(_)) => None,
            (Self::Normal, _) => material.normal_texture.as_ref(),
            (Self::Emissive, _) => material.emissive_texture.as_ref(),
            (Self::Occlusion, _) => material.occlusion_texture.as_ref(),
        }
    }

    pub(super) fn slot(self, material: &mut Material) -> &mut Option<usize> {
        match self {
            Self::BaseColor => &mut material.texture,
            Self::Normal => &mut material.normal_texture,
            Self::MetallicRoughness => &mut material.metallic_roughness_texture,
            Self::Emissive => &mut material.emissive_texture,
            Self::Occlusion => &mut material.occlusion_texture,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::BaseColor => "base colour",
            Self::Normal => "normal",
            Self::MetallicRoughness => "metallic-roughness",
            Self::Emissive => "emissive",
            Self::Occlusion => "occlusion",
        }
    }
}

/// Which texture coordinates a picture uses, and what `KHR_texture_transform` does to them.
#[derive(PartialEq)]
pub(super) struct UvMapping {
    pub(super) set: usize,
    rows: [[f32; 3]; 2],
}

impl UvMapping {
    const PLAIN: Self = Self { set: 0, rows: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]] };

    pub(super) fn of(material: Option<&schema::Material>) -> Self {
        Map::ALL.into_iter().find_map(|map| map.of(material?)).map_or(Self::PLAIN, Self::of_texture)
    }

    pub(super) fn of_texture(texture: &TextureUse) -> Self {
        let Some(transform) = &texture.extensions.transform else {
            return Self { set: texture.tex_coord, ..Self::PLAIN };
        };
        let (sin, cos) = scalar::sin_cos(transform.rotation);
        let ([scale_u, scale_v], [offset_u, offset_v]) = (transform.scale.unwrap_or([1.0; 2]), transform.offset);
        Self {
            set: transform.tex_coord.unwrap_or(texture.tex_coord),
            rows: [[cos * scale_u, sin * scale_v, offset_u], [-sin * scale_u, cos * scale_v, offset_v]],
        }
    }

    pub(super) fn apply(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        self.rows.map(|row| row[0] * u + row[1] * v + row[2]).map(|value| if value.is_finite() { value } else { 0.0 })
    }
}
