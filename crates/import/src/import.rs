use std::borrow::Cow;
use std::io;
use std::path::PathBuf;

use throng_animation::Clip;
use throng_jobs::Jobs;
use throng_math::Affine;
use throng_model::{Character, Level};

use crate::context::Context;
use crate::error::{Fault, Result, fault};
use crate::format::Format;
use crate::text::decode_text;
use crate::{
    CharacterSettings, GridMap, ImportError, LevelSettings, Scenario, Source, UpAxis, Warning, detail, gltf, heightmap,
    limits, moving_ai, obj, quake, tidy,
};

/// A level, a character or clips, with what its import has to report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported<T> {
    /// What was read.
    pub value: T,
    /// What had to be worked round.
    pub warnings: Vec<Warning>,
    /// Every file that was read, the source first. A cache or a watcher of the value depends on these.
    pub files: Vec<PathBuf>,
    /// Every file that was looked for in vain. The value may change if one of them appears.
    pub missing_files: Vec<PathBuf>,
}

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Model {
    /// It has a skin or a clip.
    Character(Character),
    /// It has neither.
    Level(Level),
}

/// Reads a glTF, GLB or OBJ file, a Quake map or a PNG heightmap as a level: in world space and metres, with Y up.
/// It has at least one triangle.
///
/// A Quake map has Z up and 32 units to the metre before scaling, whatever the settings say is up.
/// A Moving AI grid becomes floors and walls, with the centre of each cell at `[column, 0, row]` before scaling.
pub fn level(source: &Source<'_>, settings: &LevelSettings, jobs: &Jobs) -> Result<Imported<Level>, ImportError> {
    read(source, settings.textures, jobs, |format, bytes, context| read_level(format, bytes, settings, context))
}

/// Reads the cells of a Moving AI grid. `None` if the file is something else, which its content tells.
pub fn grid(source: &Source<'_>) -> Result<Option<GridMap>, ImportError> {
    let map = read_bytes(source).and_then(|bytes| match Format::detect(source.name(), &bytes) {
        Ok(Format::Grid) => moving_ai::parse_map(&decode_text(&bytes)).map(Some),
        _ => Ok(None),
    });
    map.map_err(|fault| fault.in_file(source.name()))
}

/// Reads the queries of a Moving AI `.scen` file. `None` if the file has neither that extension nor a version line.
pub fn scenarios(source: &Source<'_>) -> Result<Option<Vec<Scenario>>, ImportError> {
    let is_named_so = source.name().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen"));
    let scenarios = read_bytes(source).and_then(|bytes| {
        let text = decode_text(&bytes);
        (is_named_so || moving_ai::is_scenarios(&text)).then(|| moving_ai::parse_scenarios(&text)).transpose()
    });
    scenarios.map_err(|fault| fault.in_file(source.name()))
}

/// Reads a glTF or GLB file as a character, in the file's own units and axes.
///
/// Any glTF file will do, also one with no skin, no clip or no mesh.
pub fn character(
    source: &Source<'_>,
    settings: &CharacterSettings,
    jobs: &Jobs,
) -> Result<Imported<Character>, ImportError> {
    read(source, settings.textures, jobs, |format, bytes, context| match format {
        Format::Gltf => read_character(bytes, context),
        Format::Obj => Err(fault!("an OBJ file has no skeleton or clips; export the character as .glb")),
        Format::Grid => Err(fault!("this is a grid, which is a level and not a character")),
        Format::Quake => Err(fault!("this is a Quake map, which is a level and not a character")),
        Format::Heightmap => Err(fault!("this is a picture, not a character")),
    })
}

/// Reads a file as whichever it seems to be, with the default settings, for tools that take any file.
pub fn model(source: &Source<'_>, jobs: &Jobs) -> Result<Imported<Model>, ImportError> {
    read(source, true, jobs, |format, bytes, context| {
        if format == Format::Gltf && gltf::is_rigged(bytes)? {
            read_character(bytes, context).map(Model::Character)
        } else {
            read_level(format, bytes, &LevelSettings::default(), context).map(Model::Level)
        }
    })
}

/// Reads the clips of a glTF or GLB file, which need hold no mesh, for [`Character::add_clips`].
///
/// A file with one clip lends it the file's name, since libraries such as Mixamo give every clip the same one.
pub fn clips(source: &Source<'_>, jobs: &Jobs) -> Result<Imported<Vec<Clip>>, ImportError> {
    read(source, false, jobs, |format, bytes, context| {
        let name = source.name().file_stem().unwrap_or_default().to_string_lossy();
        let clips = if format == Format::Gltf { gltf::clips(bytes, &name, context)? } else { Vec::new() };
        if clips.is_empty() {
            return Err(fault!("there are no clips in it; export it as .glb with its animations"));
        }
        Ok(clips)
    })
}

fn read<T>(
    source: &Source<'_>,
    wants_textures: bool,
    jobs: &Jobs,
    reader: impl FnOnce(Format, &[u8], &mut Context<'_>) -> Result<T>,
) -> Result<Imported<T>, ImportError> {
    let mut context = Context::new(source, wants_textures, jobs);
    let value =
        read_bytes(source).and_then(|bytes| reader(Format::detect(source.name(), &bytes)?, &bytes, &mut context));
    Ok(context.finish(value.map_err(|fault| fault.in_file(source.name()))?))
}

fn read_bytes<'a>(source: &Source<'a>) -> Result<Cow<'a, [u8]>> {
    source.read_main().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => fault!("there is no such file; check the path"),
        _ => fault!("can't be read: {error}"),
    })
}

fn read_level(format: Format, bytes: &[u8], settings: &LevelSettings, context: &mut Context<'_>) -> Result<Level> {
    let to_metres = match format {
        Format::Gltf | Format::Obj => settings.to_metres(settings.up, 1.0)?,
        Format::Grid | Format::Heightmap => settings.to_metres(UpAxis::Y, 1.0)?,
        Format::Quake => settings.to_metres(UpAxis::Z, quake::UNITS_PER_METRE)?,
    };
    context.wants_opacity = true;
    let mut level = match format {
        Format::Gltf => gltf::level(bytes, context)?,
        Format::Obj => obj::level(bytes, context)?,
        Format::Quake => quake::level(bytes, context)?,
        Format::Heightmap => heightmap::level(bytes, settings, context)?,
        Format::Grid => moving_ai::level(&moving_ai::parse_map(&decode_text(bytes))?)?,
    };
    level.meshes.retain(|mesh| !mesh.triangles.is_empty());
    if to_metres != Affine::IDENTITY {
        level.transform(&to_metres);
    }
    level.check().map_err(Fault::new)?;
    check_extent(&level)?;
    tidy::needless_blending(&mut level.materials, &level.meshes, &level.textures);
    tidy::deepen_water(&mut level);
    if !settings.textures {
        tidy::drop_textures(&mut level);
    }
    Ok(level)
}

fn read_character(bytes: &[u8], context: &mut Context<'_>) -> Result<Character> {
    let mut character = gltf::character(bytes, context)?;
    character.check().map_err(Fault::new)?;
    tidy::needless_blending(&mut character.materials, &character.meshes, &character.textures);
    if context.wants_textures {
        detail::add_to_character(&mut character, context.jobs);
    }
    Ok(character)
}

fn check_extent(level: &Level) -> Result<()> {
    let bounds = level.bounds();
    if bounds.is_empty() {
        return Err(fault!("there are no triangles in it to make a level of"));
    }
    let farthest = bounds.min.coords.amax().max(bounds.max.coords.amax());
    limits::METRES_FROM_ORIGIN
        .check([farthest as usize])
        .map_err(|fault| fault!("a vertex {}; check the scale, and look for a stray vertex", fault.cause))
}
