//! Finds a map's textures, and says how its surfaces look with them or without.

use std::collections::{BTreeMap, BTreeSet};

use throng_model::{AlphaMode, Material, Texture};

use super::contents::Surface;
use super::parse::Map;
use super::wad::Wad;
use crate::context::Context;
use crate::error::fault;
use crate::{limits, textures};

/// Where a game keeps its pictures and its palette, from the folder of a map.
const PICTURE_FOLDERS: [&str; 2] = ["textures", "../textures"];
const PICTURE_KINDS: [&str; 3] = ["png", "tga", "jpg"];
const PALETTES: [&str; 2] = ["gfx/palette.lmp", "../gfx/palette.lmp"];

/// The side of a picture that is missing, in pixels.
const USUAL_SIDE: f64 = 64.0;
const NAMES_SHOWN: usize = 3;
/// How much of a see-through surface shows, if its entity doesn't say.
const USUAL_ALPHA: f32 = 0.6;

const SKY_COLOR: [f32; 3] = [0.3, 0.45, 0.7];
const WATER_COLOR: [f32; 3] = [0.05, 0.2, 0.35];
const SLIME_COLOR: [f32; 3] = [0.12, 0.3, 0.04];
const LAVA_COLOR: [f32; 3] = [0.9, 0.2, 0.02];

/// All that decides a material.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Look {
    /// In lower case.
    pub(super) texture: String,
    pub(super) surface: Surface,
    /// In 255ths, if it is see-through.
    pub(super) alpha: Option<u8>,
    pub(super) double_sided: bool,
}

/// The textures that were found.
#[derive(Default)]
pub(super) struct Pictures {
    pub(super) textures: Vec<Texture>,
    by_name: BTreeMap<String, usize>,
}

impl Pictures {
    /// Looks in the map's archives, and then for loose pictures. Those in neither are one warning.
    pub(super) fn find(names: BTreeSet<&str>, map: &Map<'_>, context: &mut Context<'_>) -> Self {
        let mut found = Self::default();
        if !context.wants_textures {
            return found;
        }
        let wads = archives(map, context);
        let loose_palette = PALETTES.iter().find_map(|path| context.read_beside(path));
        let palette = wads.iter().find_map(Wad::palette).or(loose_palette.as_deref());
        let (mut missing, mut pixels) = (Vec::new(), 0);
        for &name in &names {
            let texture = wads.iter().find_map(|wad| wad.texture(name, palette)).or_else(|| loose(name, context));
            pixels += texture.as_ref().map_or(0, |texture| texture.pixels.len() / 4);
            match texture {
                _ if pixels > limits::TEXTURE_PIXELS.most => break,
                Some(texture) => {
                    found.by_name.insert(name.to_owned(), found.textures.len());
                    found.textures.push(texture);
                }
                None => missing.push(name),
            }
        }
        if found.textures.len() < names.len() {
            let (count, all) = (names.len() - found.textures.len(), names.len());
            let some = missing[..missing.len().min(NAMES_SHOWN)].join(", ");
            let advice = if wads.is_empty() || palette.is_some() { "" } else { "; a WAD2 needs gfx/palette.lmp" };
            context.warn(fault!(
                "can't find {count} of its {all} textures ({some}); plain colours take their place{advice}"
            ));
        }
        found
    }

    pub(super) fn size(&self, name: &str) -> [f64; 2] {
        let texture = self.by_name.get(name).map(|&index| &self.textures[index]);
        texture.map_or([USUAL_SIDE; 2], |texture| [texture.width, texture.height].map(f64::from))
    }

    pub(super) fn material(&self, look: &Look) -> Material {
        let texture = self.by_name.get(&look.texture).copied().filter(|_| look.has_picture());
        let [red, green, blue] = match look.surface {
            _ if texture.is_some() => [1.0; 3],
            Surface::Sky => SKY_COLOR,
            Surface::Liquid(Some("lava")) => LAVA_COLOR,
            Surface::Liquid(Some("slime")) => SLIME_COLOR,
            Surface::Liquid(Some(_)) => WATER_COLOR,
            _ => textures::steady_color(&look.texture),
        };
        let (alpha, opacity) = match (look.alpha, look.surface) {
            (Some(alpha), _) => (AlphaMode::Blend, f32::from(alpha) / 255.0),
            (None, Surface::CutOut) if texture.is_some() => (AlphaMode::Mask { cutoff: 0.5 }, 1.0),
            (None, Surface::Liquid(Some("lava"))) => (AlphaMode::Opaque, 1.0),
            (None, Surface::CutOut | Surface::Glass | Surface::Liquid(_)) => (AlphaMode::Blend, USUAL_ALPHA),
            (None, _) => (AlphaMode::Opaque, 1.0),
        };
        let mut material = Material::plain([red, green, blue, opacity]);
        (material.name, material.texture) = (look.texture.clone(), texture);
        (material.alpha, material.double_sided) = (alpha, look.double_sided);
        material.unlit = matches!(look.surface, Surface::Sky | Surface::Liquid(Some("lava")));
        material
    }
}

impl Look {
    /// A sky's picture is not meant for its faces, and a tool's only for the editor.
    pub(super) fn has_picture(&self) -> bool {
        matches!(self.surface, Surface::Plain | Surface::CutOut | Surface::Glass | Surface::Liquid(_))
    }
}

fn archives(map: &Map<'_>, context: &mut Context<'_>) -> Vec<Wad> {
    let listed = map.entities.iter().find_map(|entity| entity.get("wad").or(entity.get("_wad"))).unwrap_or_default();
    let wads = listed.split(';').map(str::trim).filter_map(|path| {
        let (path, bytes) = context.read_reference(context.main_file(), path).ok()?;
        Wad::open(bytes).map_err(|fault| context.warn_about(&path, fault)).ok()
    });
    wads.collect()
}

/// A star can't be in a file's name, so a liquid's picture has a hash there.
fn loose(name: &str, context: &mut Context<'_>) -> Option<Texture> {
    let file = name.replace('*', "#");
    let mut paths =
        PICTURE_FOLDERS.iter().flat_map(|folder| PICTURE_KINDS.map(|kind| format!("{folder}/{file}.{kind}")));
    let (bytes, path) = paths.find_map(|path| Some((context.read_beside(&path)?, path)))?;
    let decoded = textures::decode_all(vec![Ok(bytes)], context.jobs).pop()?;
    decoded.map_err(|fault| context.warn(textures::warning(&path, &fault.cause))).ok()
}
