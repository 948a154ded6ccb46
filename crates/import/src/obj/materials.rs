//! MTL material libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use throng_math::Rng;
use throng_model::{AlphaMode, Material, Texture, Wrap};

use super::parse::Names;
use super::statements::{first_word, number, statements, words};
use crate::context::Context;
use crate::error::{Fault, Result, fault};
use crate::{text, textures};

/// The linear colour of faces that have no material: pale stone, which shows light and shade well.
const BARE_COLOR: [f32; 3] = [0.55, 0.53, 0.5];

/// The alpha below which a picture's pixels are holes.
const CUTOUT_ALPHA: f32 = 0.5;

/// What a library says about one material.
#[derive(Default)]
struct Entry {
    diffuse: Option<[f32; 3]>,
    emissive: Option<[f32; 3]>,
    dissolve: Option<f32>,
    transparency: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    /// The diffuse picture, and the line that names it.
    map: Option<(Map, usize)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Map {
    library: PathBuf,
    file: String,
    clamped: bool,
}

/// A material for each name, and their textures. Whatever is missing is a warning and a plain colour.
pub(super) fn load(libraries: &Names, names: &[&str], context: &mut Context<'_>) -> (Vec<Material>, Vec<Texture>) {
    let (library, is_whole) = read_libraries(libraries, context);
    let undefined = names.iter().find(|name| !name.is_empty() && !library.contains_key(**name));
    if let Some(name) = undefined.filter(|_| is_whole) {
        context.warn(fault!("no material library defines {name:?}; it and any like it get a plain colour"));
    }

    let blank = Entry::default();
    let entries: Vec<&Entry> = names.iter().map(|name| library.get(*name).unwrap_or(&blank)).collect();
    let (textures, texture_of) = load_textures(&entries, context);
    let has_holes: Vec<bool> = textures.iter().map(|texture| !texture.is_opaque()).collect();
    let material = |(name, entry): (&&str, &&Entry)| {
        let texture = entry.map.as_ref().and_then(|(map, _)| texture_of.get(map).copied());
        entry.to_material(name, texture, texture.is_some_and(|texture| has_holes[texture]))
    };
    (names.iter().zip(&entries).map(material).collect(), textures)
}

/// The entries of all libraries by name, and whether every library was found.
fn read_libraries(libraries: &Names, context: &mut Context<'_>) -> (BTreeMap<String, Entry>, bool) {
    let (mut entries, mut is_whole, mut seen) = (BTreeMap::new(), true, BTreeSet::new());
    for (line, reference) in libraries.0.iter().filter(|(_, reference)| seen.insert(reference)) {
        for file in read_library_files(reference, context) {
            match file {
                Ok((path, bytes)) => parse(&path, &text::decode_text(&bytes), &mut entries),
                Err(fault) => {
                    is_whole = false;
                    context.warn(fault!("{}; its materials get plain colours", fault.cause).on_line(*line));
                }
            }
        }
    }
    (entries, is_whole)
}

/// The format has `mtllib` list files with spaces between, but exporters also write one name with spaces in it.
fn read_library_files(reference: &str, context: &mut Context<'_>) -> Vec<Result<(PathBuf, Vec<u8>)>> {
    let mut read = |name: &str| context.read_reference(context.main_file(), name.trim_matches('"'));
    if reference.split_whitespace().all(|name| name.to_lowercase().ends_with(".mtl")) {
        reference.split_whitespace().map(read).collect()
    } else {
        vec![read(reference)]
    }
}

fn parse(library: &Path, text: &str, entries: &mut BTreeMap<String, Entry>) {
    let mut nameless = Entry::default();
    let mut entry = &mut nameless;
    for statement in statements(text, 1) {
        let (keyword, rest) = statement.split();
        let share = || words(rest).find_map(number).map(|share| share.clamp(0.0, 1.0));
        match keyword.to_lowercase().as_str() {
            "newmtl" => entry = entries.entry(rest.to_owned()).or_default(),
            "kd" => entry.diffuse = color(rest),
            "ke" => entry.emissive = color(rest),
            "d" => entry.dissolve = share(),
            "tr" => entry.transparency = share(),
            "pr" => entry.roughness = share(),
            "pm" => entry.metallic = share(),
            "map_kd" => entry.map = Map::parse(library, rest).map(|map| (map, statement.line)),
            _ => {}
        }
    }
}

/// Three channels, or one for a grey.
fn color(text: &str) -> Option<[f32; 3]> {
    let mut channels = words(text).map_while(number).map(|channel| channel.max(0.0));
    let red = channels.next()?;
    Some([red, channels.next().unwrap_or(red), channels.next().unwrap_or(red)])
}

impl Map {
    /// Reads options such as `-s 2 2 -clamp on`, then a file name that may hold spaces.
    fn parse(library: &Path, mut text: &str) -> Option<Self> {
        let mut clamped = false;
        loop {
            let (option, rest) = first_word(text);
            let (value, mut rest) = first_word(rest);
            match option {
                "-clamp" => clamped = value == "on",
                "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-imfchan" | "-texres" | "-type" | "-colorspace" => {
                }
                "-o" | "-s" | "-t" | "-mm" => {
                    while number(first_word(rest).0).is_some() {
                        rest = first_word(rest).1;
                    }
                }
                _ => break,
            }
            text = rest;
        }
        let file = text.trim_matches('"');
        (!file.is_empty()).then(|| Self { library: library.to_owned(), file: file.to_owned(), clamped })
    }
}

fn load_textures<'a>(entries: &[&'a Entry], context: &mut Context<'_>) -> (Vec<Texture>, BTreeMap<&'a Map, usize>) {
    let wanted = entries.iter().filter_map(|entry| entry.map.as_ref()).filter(|_| context.wants_textures);
    let lines: BTreeMap<&Map, usize> = wanted.map(|(map, line)| (map, *line)).collect();
    let encoded = lines.keys().map(|map| Ok(context.read_reference(&map.library, &map.file)?.1)).collect();

    let (mut loaded, mut texture_of) = (Vec::new(), BTreeMap::new());
    for ((map, line), decoded) in lines.into_iter().zip(textures::decode_all(encoded, context.jobs)) {
        match decoded {
            Ok(mut texture) => {
                if map.clamped {
                    (texture.sampler.wrap_u, texture.sampler.wrap_v) = (Wrap::Clamp, Wrap::Clamp);
                }
                texture_of.insert(map, loaded.len());
                loaded.push(texture);
            }
            Err(Fault { cause, .. }) => {
                context.warn_about(&map.library, textures::warning(&map.file, &cause).on_line(line));
            }
        }
    }
    (loaded, texture_of)
}

impl Entry {
    fn to_material(&self, name: &str, texture: Option<usize>, has_holes: bool) -> Material {
        // A picture replaces the diffuse colour, as in Blender: beside one, exporters leave that grey or black.
        let [red, green, blue] = match (texture, self.diffuse) {
            (Some(_), _) => [1.0; 3],
            (None, Some(diffuse)) if self.map.is_none() || diffuse != [0.0; 3] => diffuse,
            (None, _) => steady_color(name),
        };
        // Exporters disagree on which way `Tr` runs, and nobody means a surface to be wholly invisible.
        let opacity = self.dissolve.or(self.transparency.map(|share| 1.0 - share)).filter(|&share| share > 0.0);

        let mut material = Material::plain([red, green, blue, opacity.unwrap_or(1.0)]);
        material.name = name.to_owned();
        material.texture = texture;
        material.emissive = self.emissive.unwrap_or(material.emissive);
        material.roughness = self.roughness.unwrap_or(material.roughness);
        material.metallic = self.metallic.unwrap_or(material.metallic);
        if material.base_color[3] < 1.0 {
            material.alpha = AlphaMode::Blend;
        } else if has_holes {
            material.alpha = AlphaMode::Mask { cutoff: CUTOUT_ALPHA };
        }
        material
    }
}

/// A muted colour that follows from a name, so that a level without its materials still shows where they change.
fn steady_color(name: &str) -> [f32; 3] {
    if name.is_empty() {
        return BARE_COLOR;
    }
    let mut rng = Rng::new(name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(257).wrapping_add(byte.into())));
    let brightness = rng.range(0.5..1.1);
    BARE_COLOR.map(|channel| channel * brightness * rng.range(0.85..1.15))
}
