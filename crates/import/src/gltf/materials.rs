use std::collections::BTreeMap;

use throng_model::{AlphaMode, Material, Mesh, Sampler, Texture, Wrap};

use super::document::Document;
use super::maps::{Map, UvMapping};
use super::schema::{self, Root, item};
use super::uri;
use crate::context::Context;
use crate::error::{Result, fault};
use crate::{limits, textures};

const NEAREST: u32 = 9728;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

/// The share of its alpha that clear glass loses. The rest stands for its reflections, which are not drawn.
const CLEARNESS: f32 = 0.7;

/// Bare metal that is at least so metallic and at most so rough is meant as a mirror.
const MIRROR_METALLIC: f32 = 0.99;
const MIRROR_ROUGHNESS: f32 = 0.02;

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
    let mut users = BTreeMap::<Picture, Vec<(usize, Map)>>::new();
    for (index, source) in sources.iter().enumerate().filter_map(|(index, source)| Some((index, (*source)?))) {
        let name = format!("material {}", used[index]);
        for (map, texture) in wanted_maps(source, &materials[index], &name, context) {
            match Picture::of(&document.root, texture) {
                Ok(picture) => users.entry(picture).or_default().push((index, map)),
                Err(fault) => context.warn(textures::warning(&name, &fault.cause)),
            }
        }
    }

    let mut copied_bytes = 0;
    let encoded = users.keys().map(|picture| picture.fetch(document, context, &mut copied_bytes)).collect();
    let mut loaded = Vec::new();
    for ((picture, users), decoded) in users.iter().zip(textures::decode_all(encoded, context.jobs)) {
        match decoded {
            Ok(texture) => {
                users.iter().for_each(|&(user, map)| *map.slot(&mut materials[user]) = Some(loaded.len()));
                loaded.push(texture.with_sampler(picture.sampler));
            }
            Err(fault) => context.warn(textures::warning(&picture.name(&document.root), &fault.cause)),
        }
    }
    for (material, source) in materials.iter_mut().zip(sources) {
        source.into_iter().for_each(|source| drop_factors_of_lost_maps(material, source));
    }
    (materials, loaded)
}

/// The maps to read for a material, each with its index among the file's textures.
fn wanted_maps(
    source: &schema::Material,
    material: &Material,
    name: &str,
    context: &mut Context<'_>,
) -> Vec<(Map, usize)> {
    let needs_opacity = context.wants_opacity && material.alpha == AlphaMode::Blend;
    let mapping = UvMapping::of(Some(source));
    let mut wanted = Vec::new();
    for map in Map::ALL {
        let is_needed = context.wants_textures || (needs_opacity && map == Map::BaseColor);
        let Some(texture) = map.of(source).filter(|_| is_needed) else { continue };
        if UvMapping::of_texture(texture) == mapping {
            wanted.push((map, texture.index));
        } else if map != Map::Occlusion {
            // Baked occlusion usually has coordinates of its own, and is little missed.
            let map = map.name();
            context.warn(fault!("{name}: its {map} map is left out; give all its maps the same UV set and transform"));
        }
    }
    wanted
}

/// A factor that multiplies a map is usually 1. Without its map it would make the whole surface metal, or glow.
fn drop_factors_of_lost_maps(material: &mut Material, source: &schema::Material) {
    let plain = Material::default();
    if Map::MetallicRoughness.of(source).is_some() && material.metallic_roughness_texture.is_none() {
        (material.metallic, material.roughness) = (plain.metallic, plain.roughness);
    }
    if Map::Emissive.of(source).is_some() && material.emissive_texture.is_none() {
        material.emissive = plain.emissive;
    }
}

fn convert(source: &schema::Material) -> Material {
    let (pbr, old) = (&source.pbr_metallic_roughness, source.extensions.specular_glossiness.as_ref());
    let mut material = Material::plain(old.map_or(pbr.base_color_factor, |old| old.diffuse_factor).unwrap_or([1.0; 4]));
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

    if old.is_none() {
        material.metallic = pbr.metallic_factor.unwrap_or(1.0);
        material.roughness = pbr.roughness_factor.unwrap_or(1.0);
    }
    let strength = source.extensions.emissive_strength["emissiveStrength"].as_f64().unwrap_or(1.0).max(0.0);
    material.emissive = source.emissive_factor.map(|channel| channel * strength as f32);
    material.specular = source.extensions.specular["specularFactor"].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32;
    material.normal_scale = Map::Normal.of(source).and_then(|map| map.scale).unwrap_or(1.0);
    material.occlusion_strength = Map::Occlusion.of(source).and_then(|map| map.strength).unwrap_or(1.0).clamp(0.0, 1.0);

    let is_bare = Map::ALL.into_iter().all(|map| map == Map::Occlusion || map.of(source).is_none());
    let is_polished = material.metallic >= MIRROR_METALLIC && material.roughness <= MIRROR_ROUGHNESS;
    material.mirror = schema::switch(&source.extras, "mirror").unwrap_or(is_bare && is_polished);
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
        let sampler = texture.sampler.and_then(|index| root.samplers.get(index)).map(|sampler| {
            Sampler::default()
                .with_wrap_u(wrap(sampler.wrap_s))
                .with_wrap_v(wrap(sampler.wrap_t))
                .with_pixelated(sampler.mag_filter == NEAREST)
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
