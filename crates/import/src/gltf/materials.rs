use std::collections::BTreeMap;

use throng_math::scalar;
use throng_model::{AlphaMode, Material, Mesh, Sampler, Texture, Wrap};

use super::document::Document;
use super::schema::{self, Root, TextureUse, item};
use super::uri;
use crate::context::Context;
use crate::error::{Result, fault};
use crate::{limits, textures};

const NEAREST: u32 = 9728;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

/// The share of its alpha that clear glass loses. The rest stands for its reflections, which are not drawn.
const CLEARNESS: f32 = 0.7;

/// Which texture coordinates a material's picture uses, and what `KHR_texture_transform` does to them.
pub(super) struct UvMapping {
    pub(super) set: usize,
    rows: [[f32; 3]; 2],
}

impl UvMapping {
    pub(super) fn of(material: Option<&schema::Material>) -> Self {
        let texture = material.and_then(|material| base_color(material).1);
        let set = texture.map_or(0, |texture| texture.tex_coord);
        let Some(transform) = texture.and_then(|texture| texture.extensions.transform.as_ref()) else {
            return Self { set, rows: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]] };
        };
        let (sin, cos) = scalar::sin_cos(transform.rotation);
        let ([scale_u, scale_v], [offset_u, offset_v]) = (transform.scale.unwrap_or([1.0; 2]), transform.offset);
        Self {
            set: transform.tex_coord.unwrap_or(set),
            rows: [[cos * scale_u, sin * scale_v, offset_u], [-sin * scale_u, cos * scale_v, offset_v]],
        }
    }

    pub(super) fn apply(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        self.rows.map(|row| row[0] * u + row[1] * v + row[2]).map(|value| if value.is_finite() { value } else { 0.0 })
    }
}

/// The materials that some meshes use, in the file's order, and their textures. Renumbers the meshes to match.
///
/// A mesh that comes with the index just past the file's last material gets the default one.
pub(super) fn load(
    document: &Document<'_>,
    meshes: &mut [Mesh],
    context: &mut Context<'_>,
) -> (Vec<Material>, Vec<Texture>) {
    let mut used: Vec<usize> = meshes.iter().map(|mesh| mesh.material).collect();
    used.sort_unstable();
    used.dedup();
    meshes.iter_mut().for_each(|mesh| mesh.material = used.partition_point(|&index| index < mesh.material));

    let sources: Vec<_> = used.iter().map(|&index| document.root.materials.get(index)).collect();
    let mut materials: Vec<_> = sources.iter().map(|source| source.map(convert).unwrap_or_default()).collect();
    let mut users = BTreeMap::<Picture, Vec<usize>>::new();
    for (index, source) in sources.iter().enumerate() {
        let is_needed = context.wants_textures || (context.wants_opacity && materials[index].alpha == AlphaMode::Blend);
        let texture = source.and_then(|source| base_color(source).1).filter(|_| is_needed);
        match texture.map(|texture| Picture::of(&document.root, texture.index)) {
            Some(Ok(picture)) => users.entry(picture).or_default().push(index),
            Some(Err(fault)) => context.warn(textures::warning(&format!("material {}", used[index]), &fault.cause)),
            None => {}
        }
    }

    let mut copied_bytes = 0;
    let encoded = users.keys().map(|picture| picture.fetch(document, context, &mut copied_bytes)).collect();
    let mut loaded = Vec::new();
    for ((picture, users), decoded) in users.iter().zip(textures::decode_all(encoded, context.jobs)) {
        match decoded {
            Ok(texture) => {
                users.iter().for_each(|&user| materials[user].texture = Some(loaded.len()));
                loaded.push(Texture { sampler: picture.sampler, ..texture });
            }
            Err(fault) => context.warn(textures::warning(&picture.name(&document.root), &fault.cause)),
        }
    }
    (materials, loaded)
}

/// Older exports, as from Sketchfab, keep their colour in the specular-glossiness extension.
fn base_color(material: &schema::Material) -> (Option<[f32; 4]>, Option<&TextureUse>) {
    let pbr = &material.pbr_metallic_roughness;
    match &material.extensions.specular_glossiness {
        Some(old) => (old.diffuse_factor, old.diffuse_texture.as_ref()),
        None => (pbr.base_color_factor, pbr.base_color_texture.as_ref()),
    }
}

fn convert(source: &schema::Material) -> Material {
    let mut material = Material::plain(base_color(source).0.unwrap_or([1.0; 4]));
    material.name = source.name.clone().unwrap_or_default();
    material.double_sided = source.double_sided;
    material.unlit = source.extensions.unlit.is_some();
    material.tinted = schema::switch(&source.extras, "tint").unwrap_or(false);
    material.alpha = match source.alpha_mode.as_str() {
        "MASK" => AlphaMode::Mask { cutoff: source.alpha_cutoff.unwrap_or(0.5) },
        "BLEND" => AlphaMode::Blend,
        _ => AlphaMode::Opaque,
    };
    if let Some(share) = source.extensions.transmission["transmissionFactor"].as_f64().filter(|&share| share > 0.0) {
        material.alpha = AlphaMode::Blend;
        material.base_color[3] *= 1.0 - CLEARNESS * share.min(1.0) as f32;
    }

    // A factor that multiplies a map is usually 1. Without its map it would make the whole surface metal, or glow.
    let pbr = &source.pbr_metallic_roughness;
    if pbr.metallic_roughness_texture.is_none() && source.extensions.specular_glossiness.is_none() {
        material.metallic = pbr.metallic_factor.unwrap_or(1.0);
        material.roughness = pbr.roughness_factor.unwrap_or(1.0);
    }
    if source.emissive_texture.is_none() {
        material.emissive = source.emissive_factor;
    }
    material
}

/// An image and how it is sampled. Exporters often write a texture for each material, all of one picture.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Picture {
    image: usize,
    sampler: Sampler,
}

impl Picture {
    fn of(root: &Root, texture: usize) -> Result<Self> {
        let texture = item(&root.textures, "texture", texture)?;
        let image = texture.source.or(texture.extensions.webp.as_ref().map(|webp| webp.source));
        let image = image.ok_or_else(|| fault!("its texture has no PNG, JPEG or WebP picture"))?;
        item(&root.images, "image", image)?;

        let wrap = |code| match code {
            CLAMP_TO_EDGE => Wrap::Clamp,
            MIRRORED_REPEAT => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let sampler = texture.sampler.and_then(|index| root.samplers.get(index)).map(|sampler| Sampler {
            wrap_u: wrap(sampler.wrap_s),
            wrap_v: wrap(sampler.wrap_t),
            pixelated: sampler.mag_filter == NEAREST,
        });
        Ok(Self { image, sampler: sampler.unwrap_or_default() })
    }

    fn fetch(&self, document: &Document<'_>, context: &mut Context<'_>, copied_bytes: &mut usize) -> Result<Vec<u8>> {
        limits::FILE_BYTES.check([*copied_bytes])?;
        let image = &document.root.images[self.image];
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => document.view(view)?.0.to_vec(),
            (None, Some(uri)) => uri::fetch(uri, context)?,
            (None, None) => return Err(fault!("it has neither a URI nor a buffer view")),
        };
        *copied_bytes += bytes.len();
        Ok(bytes)
    }

    fn name(&self, root: &Root) -> String {
        let file = root.images[self.image].uri.clone().filter(|uri| !uri.starts_with("data:"));
        file.unwrap_or_else(|| format!("image {}", self.image))
    }
}
