//! The built-in character: a townsperson 1.8 m tall, who stands on y = 0 and faces +Z, with +X on the left.

mod actions;
mod body;
mod clips;
mod figure;
mod footfall;
mod gait;
mod head;
mod idle;
mod keyframes;
mod pose;
mod rig;
#[cfg(test)]
mod tests;

use anyhow::Result;
use serde_json::json;
use throng_math::Matrix4;

use crate::gltf::{self, Document};
use clips::Clip;
use figure::Figure;
use rig::Joint;

/// The bytes of `character.glb`.
pub(crate) fn generate() -> Result<Vec<u8>> {
    let mut document = Document::default();
    let skin = add_skeleton(&mut document);
    let mesh = add_mesh(&mut document, &model())?;
    let figure = document.add("nodes", json!({ "name": "Townsperson", "mesh": mesh, "skin": skin }));
    for clip in clips::all() {
        add_clip(&mut document, &clip);
    }
    Ok(document.finish(&[Joint::Root.index(), figure]))
}

fn model() -> Figure {
    let mut figure = Figure::default();
    body::build(&mut figure);
    head::build(&mut figure);
    figure
}

/// Adds the joints as the first nodes, so that the two are numbered alike, and returns their skin.
fn add_skeleton(document: &mut Document) -> usize {
    for joint in Joint::ALL {
        let mut node = json!({ "name": joint.name(), "translation": joint.offset().as_slice() });
        let children = Joint::ALL.into_iter().filter(|child| child.parent() == Some(joint)).map(Joint::index);
        let children: Vec<_> = children.collect();
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        document.add("nodes", node);
    }
    let inverse_binds: [[f32; 16]; _] = Joint::ALL.map(|joint| {
        let matrix = Matrix4::new_translation(&-joint.rest().coords);
        std::array::from_fn(|element| matrix[element])
    });
    let (joints, inverse_binds) = (Joint::ALL.map(Joint::index), document.add_floats(&inverse_binds));
    document.add("skins", json!({ "joints": joints, "skeleton": joints[0], "inverseBindMatrices": inverse_binds }))
}

fn add_mesh(document: &mut Document, figure: &Figure) -> Result<usize> {
    let mut clothes = gltf::material("Clothes", 1.0);
    clothes["extras"] = json!({ "throng": { "tint": true } });
    let mut primitives = Vec::new();
    for (material, triangles) in [(clothes, &figure.tinted), (gltf::material("Body", 0.8), &figure.plain)] {
        let material = document.add("materials", material);
        primitives.push(document.add_primitive(triangles, material)?);
    }
    Ok(document.add("meshes", json!({ "name": "Townsperson", "primitives": primitives })))
}

fn add_clip(document: &mut Document, clip: &Clip) {
    let (times, poses): (Vec<_>, Vec<_>) = clip.keys().map(|(time, pose)| ([time], pose)).unzip();
    let times = document.add_floats(&times);

    let mut tracks = Vec::new();
    for joint in [Joint::Root, Joint::Hips] {
        let keys: Vec<[f32; 3]> = poses.iter().map(|pose| pose.translation(joint).into()).collect();
        tracks.push((joint, "translation", document.add_floats(&keys)));
    }
    for joint in Joint::ALL {
        let keys: Vec<[f32; 4]> = poses.iter().map(|pose| pose.rotation(joint).coords.into()).collect();
        tracks.push((joint, "rotation", document.add_floats(&keys)));
    }

    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for (joint, path, keys) in tracks {
        channels.push(json!({ "sampler": samplers.len(), "target": { "node": joint.index(), "path": path } }));
        samplers.push(json!({ "input": times, "output": keys }));
    }
    document.add("animations", json!({ "name": clip.name, "samplers": samplers, "channels": channels }));
}
