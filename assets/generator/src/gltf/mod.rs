//! Writes binary glTF 2.0 files.

mod primitive;

use std::collections::BTreeMap;

use anyhow::Result;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use serde_json::{Value, json};

pub(crate) use primitive::{Influences, Triangle, Vertex};

// The OpenGL codes that glTF uses.
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;

/// A file being put together.
#[derive(Debug, Default)]
pub(crate) struct Document {
    /// The top-level arrays, by name.
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// What extensions keep at the top level, by name.
    extensions: BTreeMap<&'static str, Value>,
    buffer: Vec<u8>,
}

impl Document {
    /// Appends to a top-level array such as `nodes`, and returns the index.
    pub(crate) fn add(&mut self, list: &'static str, item: Value) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(item);
        items.len() - 1
    }

    /// Declares that an extension is used, with what it keeps at the top level.
    pub(crate) fn extend(&mut self, name: &'static str, content: Option<Value>) {
        self.add("extensionsUsed", json!(name));
        self.extensions.extend(content.map(|content| (name, content)));
    }

    /// Adds an accessor of scalars, vectors or 4×4 matrices.
    pub(crate) fn add_floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let view = self.add_view(&float_bytes(rows.as_flattened()), json!({}));
        let mut accessor = json!({ "bufferView": view, "componentType": FLOAT, "type": kind, "count": rows.len() });
        if N == 1 {
            set_bounds(&mut accessor, rows);
        }
        self.add("accessors", accessor)
    }

    /// Adds a repeating, mipmapped texture of a quality in `1..=100`.
    ///
    /// It is a JPEG because that encoder works in integers, whereas a PNG's bytes depend on which deflate library the
    /// rest of the build happens to switch on.
    pub(crate) fn add_texture(&mut self, image: &RgbImage, quality: u8) -> Result<usize> {
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(image)?;
        let view = self.add_view(&jpeg, json!({}));
        let source = self.add("images", json!({ "bufferView": view, "mimeType": "image/jpeg" }));
        let sampler = self.add("samplers", json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR }));
        Ok(self.add("textures", json!({ "source": source, "sampler": sampler })))
    }

    /// The GLB file, whose one scene holds these nodes.
    pub(crate) fn finish(mut self, roots: &[usize]) -> Vec<u8> {
        self.add("scenes", json!({ "nodes": roots }));
        self.add("buffers", json!({ "byteLength": self.buffer.len() }));
        let mut root = json!(self.lists);
        root["asset"] = json!({ "version": "2.0", "generator": env!("CARGO_PKG_NAME") });
        root["scene"] = json!(0);
        if !self.extensions.is_empty() {
            root["extensions"] = json!(self.extensions);
        }
        // Otherwise the order would depend on whether another crate asks serde_json to preserve it.
        root.sort_all_objects();

        let chunks = [chunk(*b"JSON", root.to_string().into_bytes(), b' '), chunk(*b"BIN\0", self.buffer, 0)].concat();
        let (version, header_length) = (2_u32, 12);
        [b"glTF", &version.to_le_bytes(), &(header_length + chunks.len() as u32).to_le_bytes(), &chunks[..]].concat()
    }

    fn add_view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        view["buffer"] = json!(0);
        view["byteOffset"] = json!(self.buffer.len());
        view["byteLength"] = json!(bytes.len());
        self.buffer.extend(bytes);
        self.add("bufferViews", view)
    }
}

/// A material that is not metal, and takes its colour from the vertices.
pub(crate) fn material(name: &str, roughness: f64) -> Value {
    json!({ "name": name, "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": roughness } })
}

fn chunk(kind: [u8; 4], mut content: Vec<u8>, padding: u8) -> Vec<u8> {
    content.resize(content.len().next_multiple_of(4), padding);
    [&(content.len() as u32).to_le_bytes(), &kind, &content[..]].concat()
}

/// Turns -0 into 0: `min` and `max` may return either, depending on the CPU.
fn unsigned_zero(value: f32) -> f32 {
    value + 0.0
}

fn float_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|&value| unsigned_zero(value).to_le_bytes()).collect()
}

fn set_bounds<const N: usize>(accessor: &mut Value, rows: &[[f32; N]]) {
    let column = |axis: usize| rows.iter().map(move |row| unsigned_zero(row[axis]));
    accessor["min"] = (0..N).map(|axis| column(axis).fold(f32::MAX, f32::min)).collect();
    accessor["max"] = (0..N).map(|axis| column(axis).fold(f32::MIN, f32::max)).collect();
}
