use throng_animation::{Clip, Pose};
use throng_math::{Aabb, Affine, Point3};

use super::Character;
use crate::{Mesh, ModelError};

/// A character at one moment, in its own units, for measuring on the CPU.
#[derive(Clone, Debug)]
pub struct Posed<'a> {
    character: &'a Character,
    pose: Pose,
    joints: Vec<Affine>,
    palette: Vec<Affine>,
}

impl Character {
    /// The character as a clip has it at a time in seconds, which is clamped to the clip's keys; or at rest.
    pub fn posed(&self, moment: Option<(&Clip, f32)>) -> Result<Posed<'_>, ModelError> {
        self.check()?;
        if let Some((clip, _)) = moment.filter(|(clip, _)| *clip.skeleton() != self.skeleton) {
            return Err(throng_animation::AnimationError::ForeignClip { clip: clip.name().to_owned() }.into());
        }
        Ok(Posed::new(self, moment))
    }
}

impl<'a> Posed<'a> {
    /// The character has passed its check.
    pub(super) fn new(character: &'a Character, moment: Option<(&Clip, f32)>) -> Self {
        let mut pose = Pose::rest(&character.skeleton);
        if let Some((clip, time)) = moment {
            clip.sample(time, &mut pose);
        }
        let mut joints = vec![Affine::IDENTITY; character.skeleton.len()];
        let mut palette = vec![Affine::IDENTITY; character.skin.len()];
        pose.to_model_space(&mut joints);
        character.skin.palette(&joints, &mut palette);
        Self { character, pose, joints, palette }
    }

    /// The matrix of each joint in model space.
    pub fn joints(&self) -> &[Affine] {
        &self.joints
    }

    /// The skinning matrix of each entry of the skin.
    pub fn palette(&self) -> &[Affine] {
        &self.palette
    }

    /// Where each joint is, by its node's index in the file or, in a character built in code, by its own.
    pub fn node_positions(&self) -> impl Iterator<Item = (usize, Point3<f32>)> {
        let node = |joint: usize| self.character.source_nodes.get(joint).map_or(joint, |node| node.index);
        self.joints.iter().enumerate().map(move |(joint, matrix)| (node(joint), matrix.translation().into()))
    }

    /// The vertices of each mesh, after morphing and skinning.
    pub fn vertices(&self) -> impl Iterator<Item = Vec<Point3<f32>>> {
        self.character.meshes.iter().map(|mesh| self.vertices_of(mesh))
    }

    /// The tight box around all [`vertices`](Self::vertices).
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.vertices().flatten())
    }

    pub(super) fn vertices_of(&self, mesh: &Mesh) -> Vec<Point3<f32>> {
        let weights = mesh.joint.map(|joint| self.pose.morph_weights(joint));
        mesh.posed_positions(&self.palette, weights.filter(|weights| !weights.is_empty()))
    }
}
