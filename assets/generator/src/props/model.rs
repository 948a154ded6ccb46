//! A model of rigid, flat-shaded parts, which clips turn about their pivots.

use anyhow::Result;
use serde_json::{Value, json};
use throng_math::{Affine, Matrix3, UnitQuaternion};

use crate::Vector;
use crate::color::Srgb;
use crate::gltf::{self, Document, Triangle, Vertex};
use crate::solid::{self, Solid};

const INTERVALS_PER_CLIP: usize = 24;

#[derive(Debug)]
pub(super) struct Model {
    /// It stays still, and the model has its name.
    pub body: Part,
    /// Each hangs from the body.
    pub limbs: Vec<Part>,
    pub roughness: f64,
    pub clips: Vec<Loop>,
}

#[derive(Debug)]
pub(super) struct Part {
    pub name: &'static str,
    pub pivot: [f32; 3],
    /// About the pivot.
    pub solids: Vec<(Srgb, Solid)>,
}

#[derive(Debug)]
pub(super) struct Loop {
    pub name: &'static str,
    /// In seconds.
    pub duration: f32,
    /// A limb's axis of rotation, as long as its angle in degrees, at a share of the duration.
    pub turn: fn(&Part, f32) -> Vector,
}

impl Model {
    /// A model of one part, with no clips.
    pub(super) fn still(name: &'static str, roughness: f64, solids: Vec<(Srgb, Solid)>) -> Self {
        Self { body: Part { name, pivot: [0.0; 3], solids }, limbs: Vec::new(), roughness, clips: Vec::new() }
    }

    pub(super) fn to_glb(&self) -> Result<Vec<u8>> {
        let mut document = Document::default();
        let material = document.add("materials", gltf::material(self.body.name, self.roughness));
        let mut limbs = Vec::new();
        for limb in &self.limbs {
            let node = limb.node(&mut document, material)?;
            limbs.push(document.add("nodes", node));
        }
        let mut body = self.body.node(&mut document, material)?;
        if !limbs.is_empty() {
            body["children"] = json!(limbs);
        }
        let body = document.add("nodes", body);
        self.clips.iter().for_each(|clip| self.add_clip(&mut document, clip, &limbs));
        Ok(document.finish(&[body]))
    }

    fn add_clip(&self, document: &mut Document, clip: &Loop, nodes: &[usize]) {
        let phases: [f32; INTERVALS_PER_CLIP + 1] = std::array::from_fn(|key| key as f32 / INTERVALS_PER_CLIP as f32);
        let times = document.add_floats(&phases.map(|phase| [phase * clip.duration]));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (limb, node) in self.limbs.iter().zip(nodes) {
            let rotation = |phase| UnitQuaternion::from_scaled_axis((clip.turn)(limb, phase).map(f32::to_radians));
            let keys = phases.map(|phase| <[f32; 4]>::from(rotation(phase).coords));
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": "rotation" } }));
            samplers.push(json!({ "input": times, "output": document.add_floats(&keys) }));
        }
        document.add("animations", json!({ "name": clip.name, "samplers": samplers, "channels": channels }));
    }
}

impl Part {
    /// Adds its mesh, and returns a node that shows it.
    fn node(&self, document: &mut Document, material: usize) -> Result<Value> {
        let primitive = document.add_primitive(&self.triangles(), material)?;
        let mesh = document.add("meshes", json!({ "name": self.name, "primitives": [primitive] }));
        Ok(json!({ "name": self.name, "mesh": mesh, "translation": self.pivot }))
    }

    fn triangles(&self) -> Vec<Triangle> {
        let mut triangles = Vec::new();
        for (color, shape) in &self.solids {
            for polygon in shape.faces.iter().map(|face| shape.polygon(face)) {
                let (normal, color) = (solid::area(&polygon).normalize(), color.linear());
                let vertex = |position| Vertex { position, normal, color, uv: None, influences: None };
                triangles.extend(solid::fan(&polygon).map(|corners| corners.map(vertex)));
            }
        }
        triangles
    }
}

/// A profile of `[radius, z]` points, turned about a line along Z at a height.
pub(super) fn spindle(sides: usize, y: f32, profile: &[[f32; 2]]) -> Solid {
    let laid = Matrix3::from_columns(&[Vector::x(), Vector::z(), Vector::y()]);
    Solid::lathe(sides, profile).placed(&Affine::new(laid, Vector::y() * y))
}
