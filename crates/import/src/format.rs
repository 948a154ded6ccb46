use std::path::Path;

use crate::error::{Result, fault};
use crate::{heightmap, moving_ai, quake, text};

pub(crate) const LFS_POINTER: &[u8] = b"version https://git-lfs";
pub(crate) const LFS_ADVICE: &str = "a Git LFS pointer, not the file itself; run `git lfs pull` to fetch it";

/// How many bytes at the start of a file are searched for signs of its format.
const SNIFF_BYTES: usize = 4096;

/// The formats that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Gltf,
    Obj,
    Grid,
    Quake,
    Heightmap,
}

/// A format that people bring and that is not read.
struct Foreign {
    signatures: &'static [&'static [u8]],
    extensions: &'static [&'static str],
    advice: &'static str,
}

const FOREIGN: [Foreign; 7] = [
    Foreign { signatures: &[LFS_POINTER], extensions: &[], advice: LFS_ADVICE },
    Foreign {
        signatures: &[b"Kaydara FBX", b"; FBX"],
        extensions: &["fbx"],
        advice: "an FBX file; convert it to .glb with FBX2glTF, or import it in Blender and use \
                 File > Export > glTF 2.0",
    },
    Foreign {
        signatures: &[b"BLENDER"],
        extensions: &["blend", "blend1"],
        advice: "a Blender file; open it in Blender and use File > Export > glTF 2.0 to make a .glb",
    },
    Foreign {
        signatures: &[b"IBSP", b"VBSP", b"BSP2"],
        extensions: &["bsp"],
        advice: "a compiled map; give the .map file that it was made from",
    },
    Foreign {
        signatures: &[b"\xFF\xD8\xFF", b"II*\0", b"MM\0*"],
        extensions: &["exr", "r16", "raw"],
        advice: "a picture, but not a PNG; save a heightmap as a grey PNG of 16 bits",
    },
    Foreign {
        signatures: &[b"PK\x03\x04", b"Rar!", b"7z\xBC\xAF"],
        extensions: &["zip"],
        advice: "an archive; unpack it and give the .glb, .gltf or .obj file inside",
    },
    Foreign {
        signatures: &[b"<!DOCTYPE html", b"<!doctype html", b"<html"],
        extensions: &[],
        advice: "a web page, not a model; download the file itself, which sites often call \"raw\"",
    },
];

impl Format {
    /// Tells a file's format by its content or, failing that, by its extension.
    pub(crate) fn detect(name: &Path, bytes: &[u8]) -> Result<Self> {
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let refusal = |foreign: &Foreign| Err(fault!("this is {}", foreign.advice));
        let start = bytes.trim_ascii_start();
        if start.is_empty() {
            return Err(fault!("the file is empty; export or download it again"));
        }
        if let Some(foreign) = FOREIGN.iter().find(|it| it.signatures.iter().any(|sign| start.starts_with(sign))) {
            return refusal(foreign);
        }
        if let Some(format) = Self::by_content(bytes) {
            return Ok(format);
        }
        if let Some(foreign) = FOREIGN.iter().find(|it| it.extensions.contains(&extension.as_str())) {
            return refusal(foreign);
        }
        match extension.as_str() {
            "gltf" | "glb" | "vrm" => Ok(Self::Gltf),
            "obj" => Ok(Self::Obj),
            "map" => Ok(Self::Quake),
            "png" => Ok(Self::Heightmap),
            "scen" => Err(fault!("this holds the queries for a Moving AI grid; give the .map file itself")),
            _ => Err(fault!(
                "this is not a glTF, GLB, OBJ, .map or PNG file; export it as .glb from your modelling tool"
            )),
        }
    }

    fn by_content(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(heightmap::SIGNATURE) {
            return Some(Self::Heightmap);
        }
        let head = text::decode_text(&bytes[..bytes.len().min(SNIFF_BYTES)]);
        // A Quake map opens with a brace too, but has no colon after its first quoted word.
        let after_first_key = head.trim_start().strip_prefix('{').and_then(|object| object.split('"').nth(2));
        if bytes.starts_with(b"glTF") || after_first_key.is_some_and(|rest| rest.trim_start().starts_with(':')) {
            return Some(Self::Gltf);
        }
        if quake::is_map(&head) {
            return Some(Self::Quake);
        }
        if moving_ai::is_map(&head) {
            return Some(Self::Grid);
        }
        let is_obj_statement = |line: &str| matches!(line.split_whitespace().next(), Some("v" | "mtllib"));
        head.lines().any(is_obj_statement).then_some(Self::Obj)
    }
}
