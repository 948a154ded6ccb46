//! A character that holds one pose at a time, in its file's own units.

use throng_animation::{Joint, Pose, SkinBounds};
use throng_math::{Aabb, Affine, Point3};
use throng_model::Character;

use super::transport::Moment;

#[derive(Debug)]
pub(super) struct Puppet {
    character: Character,
    skin_bounds: SkinBounds,
    size: f32,
    posed: Posed,
}

#[derive(Debug)]
struct Posed {
    model_space: Vec<Affine>,
    palette: Vec<Affine>,
    morph_weights: Vec<f32>,
}

impl Posed {
    fn new(character: &Character, moment: Moment<'_>, adjust: impl FnOnce(&mut Pose)) -> Self {
        let mut pose = Pose::rest(&character.skeleton);
        if let Some((clip, time)) = moment {
            clip.sample(time, &mut pose);
        }
        adjust(&mut pose);
        let mut model_space = vec![Affine::IDENTITY; character.skeleton.len()];
        let mut palette = vec![Affine::IDENTITY; character.skin.len()];
        pose.to_model_space(&mut model_space);
        character.skin.palette(&model_space, &mut palette);

        let mut morph_weights = Vec::new();
        for mesh in &character.meshes {
            let animated = mesh.joint.map_or(&[][..], |joint| pose.morph_weights(joint));
            let targets = mesh.morph_targets.iter().enumerate();
            morph_weights.extend(targets.map(|(index, target)| animated.get(index).unwrap_or(&target.rest_weight)));
        }
        Self { model_space, palette, morph_weights }
    }
}

impl Puppet {
    pub(super) fn new(character: Character) -> Self {
        let (skin_bounds, posed) = (character.skin_bounds(), Posed::new(&character, None, |_| {}));
        let mut puppet = Self { character, skin_bounds, size: 0.0, posed };
        puppet.size = puppet.bounds_over([None]).size().max();
        puppet
    }

    /// Takes the pose of a moment, as `adjust` changes it.
    pub(super) fn strike(&mut self, moment: Moment<'_>, adjust: impl FnOnce(&mut Pose)) {
        self.posed = Posed::new(&self.character, moment, adjust);
    }

    /// Changes its joints' matrices in model space.
    pub(super) fn rearrange(&mut self, change: impl FnOnce(&mut [Affine])) {
        change(&mut self.posed.model_space);
        self.character.skin.palette(&self.posed.model_space, &mut self.posed.palette);
    }

    /// The joints' matrices at a moment, as `adjust` changes it.
    pub(super) fn matrices(&self, moment: Moment<'_>, adjust: impl FnOnce(&mut Pose)) -> Vec<Affine> {
        Posed::new(&self.character, moment, adjust).model_space
    }

    pub(super) fn character(&self) -> &Character {
        &self.character
    }

    /// Its longest side at rest.
    pub(super) fn size(&self) -> f32 {
        self.size
    }

    pub(super) fn palette(&self) -> &[Affine] {
        &self.posed.palette
    }

    pub(super) fn morph_weights(&self) -> &[f32] {
        &self.posed.morph_weights
    }

    /// Each joint, and where it is.
    pub(super) fn joints(&self) -> impl Iterator<Item = (&Joint, Point3<f32>)> {
        self.character.skeleton.joints().iter().enumerate().map(|(index, joint)| (joint, self.place_of(index)))
    }

    pub(super) fn place_of(&self, joint: usize) -> Point3<f32> {
        self.posed.model_space[joint].translation().into()
    }

    /// A box of some size around its skin at all of these moments, or if it has none, around its joints.
    pub(super) fn bounds_over<'a>(&self, moments: impl IntoIterator<Item = Moment<'a>>) -> Aabb {
        let (mut skin, mut joints) = (Aabb::EMPTY, Aabb::EMPTY);
        for posed in moments.into_iter().map(|moment| Posed::new(&self.character, moment, |_| {})) {
            skin = skin.union(&self.skin_bounds.posed(&posed.palette));
            joints = joints.union(&Aabb::around(posed.model_space.iter().map(|joint| joint.translation().into())));
        }
        let unit = Aabb::around([Point3::origin()]).grown(0.5);
        [skin, joints].into_iter().find(|bounds| bounds.size().norm().is_normal()).unwrap_or(unit)
    }
}
