//! The built-in character, for demos that pose it themselves.

use anyhow::{Context, Result};
use throng_animation::{Pose, Skeleton};
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_math::Affine;
use throng_model::Character;
use throng_render::{Batch, CharacterId, Instance, Renderer};

/// The character, and the copies of it that are in the frame.
pub(super) struct Townsperson {
    pub(super) character: Character,
    id: CharacterId,
    joints: Vec<Affine>,
    instances: Vec<Instance>,
    palettes: Vec<Affine>,
}

impl Townsperson {
    pub(super) fn new(renderer: &mut Renderer) -> Result<Self> {
        let source = Source::bytes("character.glb", throng_assets::CHARACTER);
        let character = throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial())?.value;
        let (id, joints) = (renderer.add_character(&character)?, character.skeleton.rest_matrices());
        Ok(Self { character, id, joints, instances: Vec::new(), palettes: Vec::new() })
    }

    pub(super) fn id(&self) -> CharacterId {
        self.id
    }

    pub(super) fn skeleton(&self) -> &Skeleton {
        &self.character.skeleton
    }

    pub(super) fn joint(&self, name: &str) -> Result<usize> {
        self.skeleton().find(name).with_context(|| format!("the built-in character has no joint \"{name}\""))
    }

    /// A copy in each of these poses, placements and tints.
    pub(super) fn batch<'a>(&mut self, copies: impl IntoIterator<Item = (&'a Pose, Affine, [f32; 3])>) -> Batch<'_> {
        self.batch_with(copies, |(pose, placement, tint), joints| {
            pose.to_model_space(joints);
            (placement, tint)
        })
    }

    /// A copy for each item. `pose` writes its joints in model space, and gives its placement and its tint.
    pub(super) fn batch_with<T>(
        &mut self,
        copies: impl IntoIterator<Item = T>,
        pose: impl Fn(T, &mut [Affine]) -> (Affine, [f32; 3]),
    ) -> Batch<'_> {
        self.instances.clear();
        self.palettes.clear();
        for copy in copies {
            let start = self.palettes.len();
            self.palettes.resize(start + self.character.skin.len(), Affine::IDENTITY);
            let (placement, tint) = pose(copy, &mut self.joints);
            self.character.skin.palette(&self.joints, &mut self.palettes[start..]);
            self.instances.push(Instance::new(placement).with_tint(tint));
        }
        Batch::new(self.id, &self.instances, &self.palettes)
    }
}
