use throng_animation::{Clip, Skin};
use throng_model::{Character, Mesh};

use super::document::Document;
use super::palette::{self, Palette};
use super::rig::Rig;
use super::scene::Scene;
use super::{animations, container, materials, parts, tolerance};
use crate::context::Context;
use crate::error::{Fault, Result};

/// The default scene, with a joint for each node and one skin for all meshes.
pub(crate) fn character(bytes: &[u8], context: &mut Context<'_>) -> Result<Character> {
    let document = Document::open(bytes, context)?;
    let (root, scene) = (&document.root, Scene::new(&document.root)?);
    let mut parts = parts::read(&document, &scene.mesh_nodes(root), context)?;
    parts.retain(|part| !part.mesh.positions.is_empty());
    let palette = Palette::bind(&document, &mut parts)?;
    let rig = Rig::new(root, &scene, palette.entries.iter().map(|&(node, _)| node))?;

    let entries = palette.entries.iter().filter_map(|&(node, inverse_bind)| Some((rig.joint_of[node]?, inverse_bind)));
    let skin = Skin::new(&rig.skeleton, entries).map_err(Fault::new)?;
    let unweighted_vertices = parts.iter().map(|part| part.unweighted_vertices).sum();
    let at_rest = palette.at_rest(&scene);
    let is_mirrored = palette::mirrors(&at_rest);
    let mut meshes: Vec<Mesh> = Vec::with_capacity(parts.len());
    for mut part in parts {
        palette::rewind_mirrored(&mut part.mesh, &is_mirrored);
        part.mesh.joint = rig.joint_of[part.node];
        meshes.push(part.mesh);
    }

    let tolerance = tolerance::for_model(&rig.skeleton, &skin, &at_rest, &meshes);
    let clips = animations::read(&document, &rig, tolerance, context)?;
    let (materials, textures) = materials::load(&document, &mut meshes, context);
    let mut character = Character::new(rig.skeleton, skin, clips, meshes, materials, textures);
    character.source_nodes = rig.source_nodes;
    character.unweighted_vertices = unweighted_vertices;
    Ok(character)
}

/// The clips alone, for the file's own skeleton. A lone clip takes the given name.
pub(crate) fn clips(bytes: &[u8], lone_name: &str, context: &mut Context<'_>) -> Result<Vec<Clip>> {
    let mut document = Document::open(bytes, context)?;
    if let [lone] = &mut document.root.animations[..] {
        lone.name = Some(lone_name.to_owned());
    }
    let scene = Scene::new(&document.root)?;
    let rig = Rig::new(&document.root, &scene, scene.order.iter().copied())?;
    animations::read(&document, &rig, tolerance::for_lending(&rig.skeleton), context)
}

/// Whether a file has a skin or a clip.
pub(crate) fn is_rigged(bytes: &[u8]) -> Result<bool> {
    let (root, _) = container::open(bytes)?;
    Ok(!root.skins.is_empty() || !root.animations.is_empty())
}
