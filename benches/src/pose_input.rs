//! The character that the `pose.*` benchmarks use.

use anyhow::Result;
use throng_benches::Bench;
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_model::Character;

const LIBRARY: &str = "Quaternius_AnimationLibrary";

pub(crate) struct PoseInput {
    pub(crate) name: &'static str,
    pub(crate) character: Character,
    /// The names of its walk and its run.
    #[cfg_attr(not(feature = "bevy"), expect(dead_code, reason = "only `pose.blend` picks clips"))]
    pub(crate) gaits: [&'static str; 2],
}

impl PoseInput {
    pub(crate) fn load(bench: &Bench) -> Result<Self> {
        let (name, source, gaits) = match bench.data() {
            Some(data) => {
                let path = data.join("gltf").join(LIBRARY).join(LIBRARY).with_extension("gltf");
                (LIBRARY, Source::file(path), ["Walk_Loop", "Jog_Fwd_Loop"])
            }
            None => ("built-in character", Source::bytes("character.glb", throng_assets::CHARACTER), ["Walk", "Run"]),
        };
        let settings = CharacterSettings::default().with_textures(false);
        Ok(Self { name, character: throng_import::character(&source, &settings, &Jobs::serial())?.value, gaits })
    }
}
