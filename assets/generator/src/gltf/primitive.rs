//! Packs loose triangles into an indexed, interleaved primitive.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{ARRAY_BUFFER, Document, ELEMENT_ARRAY_BUFFER, FLOAT, UNSIGNED_BYTE, UNSIGNED_SHORT};
use super::{float_bytes, set_bounds};
use crate::color::{Color, to_byte};
use crate::{Point, Vector};

/// The triangles of one primitive agree on which optional parts their vertices have.
pub(crate) type Triangle = [Vertex; 3];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    pub position: Point,
    pub normal: Vector,
    pub color: Color,
    pub uv: Option<[f32; 2]>,
    pub influences: Option<Influences>,
}

/// The joints that move a vertex, with weights in 255ths.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Influences {
    pub joints: [u8; 4],
    pub weights: [u8; 4],
}

/// One part of a vertex, as the file holds it.
struct Attribute {
    name: &'static str,
    kind: &'static str,
    component_type: u32,
    normalized: bool,
    bytes: Vec<u8>,
}

impl Vertex {
    fn attributes(&self) -> Vec<Attribute> {
        let floats = |name, kind, values: &[f32]| Attribute {
            name,
            kind,
            component_type: FLOAT,
            normalized: false,
            bytes: float_bytes(values),
        };
        let bytes = |name, normalized, values: [u8; 4]| Attribute {
            name,
            kind: "VEC4",
            component_type: UNSIGNED_BYTE,
            normalized,
            bytes: values.to_vec(),
        };
        let mut attributes = vec![
            floats("POSITION", "VEC3", self.position.coords.as_slice()),
            floats("NORMAL", "VEC3", self.normal.as_slice()),
            bytes("COLOR_0", true, self.color.push(1.0).map(to_byte).into()),
        ];
        attributes.extend(self.uv.map(|uv| floats("TEXCOORD_0", "VEC2", &uv)));
        if let Some(Influences { joints, weights }) = self.influences {
            attributes.extend([bytes("JOINTS_0", false, joints), bytes("WEIGHTS_0", true, weights)]);
        }
        attributes
    }
}

impl Document {
    /// Stores some triangles, with equal vertices welded, and returns the primitive for a mesh to list.
    pub(crate) fn add_primitive(&mut self, triangles: &[Triangle], material: usize) -> Result<Value> {
        let mut index_of = BTreeMap::new();
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let mut positions: Vec<[f32; 3]> = Vec::new();
        for vertex in triangles.as_flattened() {
            let record: Vec<u8> = vertex.attributes().into_iter().flat_map(|attribute| attribute.bytes).collect();
            let index = *index_of.entry(record).or_insert_with_key(|record| {
                vertices.extend(record);
                positions.push(vertex.position.into());
                positions.len() - 1
            });
            indices.extend(u16::try_from(index).context("a primitive outgrew 16-bit indices")?.to_le_bytes());
        }

        let layout = triangles.first().context("a primitive has no triangles")?[0].attributes();
        let stride = vertices.len() / positions.len();
        let view = self.add_view(&vertices, json!({ "target": ARRAY_BUFFER, "byteStride": stride }));
        let attributes = self.add_attributes(&layout, view, &positions);

        let view = self.add_view(&indices, json!({ "target": ELEMENT_ARRAY_BUFFER }));
        let count = 3 * triangles.len();
        let accessor = json!({ "bufferView": view, "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": count });
        Ok(json!({ "attributes": attributes, "indices": self.add("accessors", accessor), "material": material }))
    }

    fn add_attributes(&mut self, layout: &[Attribute], view: usize, positions: &[[f32; 3]]) -> Value {
        let mut attributes = json!({});
        let mut offset = 0;
        for attribute in layout {
            let mut accessor = json!({
                "bufferView": view,
                "byteOffset": offset,
                "componentType": attribute.component_type,
                "normalized": attribute.normalized,
                "type": attribute.kind,
                "count": positions.len(),
            });
            if attribute.name == "POSITION" {
                set_bounds(&mut accessor, positions);
            }
            attributes[attribute.name] = json!(self.add("accessors", accessor));
            offset += attribute.bytes.len();
        }
        attributes
    }
}
