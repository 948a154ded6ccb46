//! MTL material libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use throng_model::{AlphaMode, Material, Mesh, Texture, Wrap};

use super::parse::Names;
use super::statements::{first_word, number, statements, words};
use crate::context::Context;
use crate::error::{Fault, Result, fault};
use crate::{text, textures};

/// The alpha below which a picture's pixels are holes.
const CUTOUT_ALPHA: f32 = 0.5;

/// The options of a picture that take one word and have no effect here.
const IGNORED_OPTIONS: [&str; 9] =
    ["-blendu", "-blendv", "-bm", "-boost", "-cc", "-colorspace", "-imfchan", "-texres", "-type"];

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
    tiling: Option<Tiling>,
}

/// What a picture's `-s` and `-o` options do to texture coordinates.
#[derive(Clone, Copy, PartialEq)]
struct Tiling {
    scale: [f32; 2],
    offset: [f32; 2],
}

impl Tiling {
    const NONE: Self = Self { scale: [1.0; 2], offset: [0.0; 2] };

    /// The options count `v` from the bottom of the picture, and a mesh from the top.
    fn apply(self, [u, v]: [f32; 2]) -> [f32; 2] {
        [u * self.scale[0] + self.offset[0], 1.0 - ((1.0 - v) * self.scale[1] + self.offset[1])]
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Map {
    library: PathBuf,
    file: String,
    clamped: bool,
}

/// A material for each name, and their textures. Whatever is missing is a warning and a plain colour.
///
/// Tiles the texture coordinates of the meshes, whose materials index the names, as their pictures ask.
pub(super) fn load(
    libraries: &Names,
    names: &[&str],
    meshes: &mut [Mesh],
    context: &mut Context<'_>,
) -> (Vec<Material>, Vec<Texture>) {
    let (library, is_whole) = read_libraries(libraries, context);
    let undefined = names.iter().find(|name| !name.is_empty() && !library.contains_key(**name));
    if let Some(name) = undefined.filter(|_| is_whole) {
        context.warn(fault!("no material library defines {name:?}; it and any like it get a plain colour"));
    }

    let blank = Entry::default();
    let entries: Vec<&Entry> = names.iter().map(|name| library.get(*name).unwrap_or(&blank)).collect();
    for mesh in meshes {
        if let Some(tiling) = entries[mesh.material].tiling {
            mesh.uvs.iter_mut().for_each(|uv| *uv = tiling.apply(*uv));
        }
    }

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
    let model = context.main_file();
    // A model and its library are often renamed together, which leaves the old name inside the model.
    let namesake = model.with_extension("mtl");
    let namesake = namesake.file_name().unwrap_or_default().to_string_lossy();
    let mut read = |name: &str| {
        let as_named = context.read_reference(model, name.trim_matches('"'));
        as_named.or_else(|fault| context.read_reference(model, &namesake).map_err(|_| fault))
    };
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
            "map_kd" => {
                let (map, tiling) = Map::parse(library, rest);
                entry.map = map.map(|map| (map, statement.line));
                entry.tiling = (tiling != Tiling::NONE).then_some(tiling);
            }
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
    fn parse(library: &Path, mut text: &str) -> (Option<Self>, Tiling) {
        let (mut clamped, mut tiling) = (false, Tiling::NONE);
        loop {
            let (option, rest) = first_word(text);
            text = match option {
                "-s" => read_numbers(rest, &mut tiling.scale),
                "-o" => read_numbers(rest, &mut tiling.offset),
                "-t" | "-mm" => read_numbers(rest, &mut []),
                "-clamp" => {
                    clamped = first_word(rest).0 == "on";
                    first_word(rest).1
                }
                _ if IGNORED_OPTIONS.contains(&option) => first_word(rest).1,
                _ => break,
            };
        }
        let file = text.trim_matches('"');
        ((!file.is_empty()).then(|| Self { library: library.to_owned(), file: file.to_owned(), clamped }), tiling)
    }
}

/// Reads the numbers that some text starts with into as many places as there are, and returns what follows them.
fn read_numbers<'a>(mut text: &'a str, places: &mut [f32]) -> &'a str {
    let mut places = places.iter_mut();
    while let Some(value) = number(first_word(text).0) {
        if let Some(place) = places.next() {
            *place = value;
        }
        text = first_word(text).1;
    }
    text
}

fn load_textures<'a>(entries: &[&'a Entry], context: &mut Context<'_>) -> (Vec<Texture>, BTreeMap<&'a Map, usize>) {
    let is_jpeg = |map: &Map| [".jpg", ".jpeg"].iter().any(|end| map.file.to_ascii_lowercase().ends_with(end));
    let is_needed = |map: &Map| context.wants_textures || (context.wants_opacity && !is_jpeg(map));
    let wanted = entries.iter().filter_map(|entry| entry.map.as_ref()).filter(|(map, _)| is_needed(map));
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
            (None, _) => textures::steady_color(name),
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
