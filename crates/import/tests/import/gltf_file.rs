//! Writes small glTF files.

use serde_json::{Value, json};
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_model::{Character, Level};

pub(crate) const BYTE: u32 = 5120;
pub(crate) const UNSIGNED_BYTE: u32 = 5121;
pub(crate) const SHORT: u32 = 5122;
pub(crate) const UNSIGNED_SHORT: u32 = 5123;
pub(crate) const FLOAT: u32 = 5126;

/// A triangle on the ground that faces up.
pub(crate) const FLOOR: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];

#[derive(Clone)]
pub(crate) struct File {
    pub(crate) json: Value,
    pub(crate) binary: Vec<u8>,
}

impl File {
    pub(crate) fn new() -> Self {
        Self { json: json!({"asset": {"version": "2.0"}, "buffers": [{}]}), binary: Vec::new() }
    }

    /// A file with one node, whose one primitive has these vertices.
    pub(crate) fn of(positions: &[[f32; 3]]) -> Self {
        let mut file = Self::new();
        let mesh = file.mesh(positions);
        file.add("nodes", json!({"mesh": mesh}));
        file
    }

    /// Adds an item to a top-level list, and returns its index.
    pub(crate) fn add(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.json[list].as_array().cloned().unwrap_or_default();
        let index = items.len();
        items.push(item);
        self.json[list] = items.into();
        index
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.add("bufferViews", view)
    }

    pub(crate) fn accessor(&mut self, component: u32, width: usize, count: usize, bytes: &[u8]) -> usize {
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(width - 1).unwrap_or(&"MAT4");
        let view = self.view(bytes);
        self.add("accessors", json!({"bufferView": view, "componentType": component, "type": shape, "count": count}))
    }

    pub(crate) fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        self.accessor(FLOAT, N, elements.len(), &float_bytes(elements.as_flattened()))
    }

    pub(crate) fn shorts<const N: usize>(&mut self, elements: &[[u16; N]]) -> usize {
        let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|short| short.to_le_bytes()).collect();
        self.accessor(UNSIGNED_SHORT, N, elements.len(), &bytes)
    }

    pub(crate) fn normalized(&mut self, component: u32, width: usize, count: usize, bytes: &[u8]) -> usize {
        let accessor = self.accessor(component, width, count, bytes);
        self.json["accessors"][accessor]["normalized"] = true.into();
        accessor
    }

    pub(crate) fn mesh(&mut self, positions: &[[f32; 3]]) -> usize {
        let positions = self.floats(positions);
        self.add("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}}]}))
    }

    pub(crate) fn primitive(&mut self, mesh: usize) -> &mut Value {
        &mut self.json["meshes"][mesh]["primitives"][0]
    }

    /// Gives a mesh's vertices a set of joints and weights.
    pub(crate) fn weigh(&mut self, mesh: usize, set: usize, joints: &[[u16; 4]], weights: &[[f32; 4]]) {
        let (joints, weights) = (self.shorts(joints), self.floats(weights));
        self.primitive(mesh)["attributes"][format!("JOINTS_{set}")] = joints.into();
        self.primitive(mesh)["attributes"][format!("WEIGHTS_{set}")] = weights.into();
    }

    /// Adds a clip of one linear channel.
    pub(crate) fn animate(&mut self, name: &str, node: usize, path: &str, times: &[f32], output: usize) -> usize {
        let input = self.floats(times.as_chunks::<1>().0);
        let channels = json!([{"sampler": 0, "target": {"node": node, "path": path}}]);
        let samplers = json!([{"input": input, "output": output}]);
        self.add("animations", json!({"name": name, "channels": channels, "samplers": samplers}))
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let word = |number: usize| (number as u32).to_le_bytes();
        let json = self.json.to_string().into_bytes();
        let chunks = [&word(json.len())[..], b"JSON", &json, &word(self.binary.len()), b"BIN\0", &self.binary].concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }

    pub(crate) fn level(&self) -> Level {
        crate::read_level(&Source::bytes("test.glb", &self.glb())).unwrap().value
    }

    pub(crate) fn character(&self) -> Character {
        let (bytes, settings) = (self.glb(), CharacterSettings::default());
        throng_import::character(&Source::bytes("test.glb", &bytes), &settings, &Jobs::serial()).unwrap().value
    }

    /// Why it is refused as a character.
    pub(crate) fn refusal(&self) -> String {
        let (bytes, settings) = (self.glb(), CharacterSettings::default());
        let source = Source::bytes("test.glb", &bytes);
        throng_import::character(&source, &settings, &Jobs::serial()).unwrap_err().to_string()
    }
}

pub(crate) fn float_bytes(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
