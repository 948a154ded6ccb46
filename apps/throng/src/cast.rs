//! The characters that agents are played by: their flags, and their way from files to a locomotion.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_model::{Character, Fit, ModelError, Role};

use crate::console;
use crate::level::Purpose;

const BUILT_IN: &str = "the built-in character";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Characters")]
#[group(id = "cast-options")]
pub(crate) struct Options {
    /// A .gltf or .glb character; with several, each gets a share of the agents [default: the built-in one]
    #[arg(long = "character", value_name = "FILE")]
    characters: Vec<PathBuf>,

    #[command(flatten)]
    changes: Changes,

    /// The clip to stand in, by name or index [default: found by name]
    #[arg(long, value_name = "CLIP")]
    idle: Option<String>,

    /// The clip to walk with
    #[arg(long, value_name = "CLIP")]
    walk: Option<String>,

    /// The clip to run with
    #[arg(long, value_name = "CLIP")]
    run: Option<String>,
}

/// What is done to characters as they are loaded.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Changes {
    /// Add the clips of another file, matched by bone name; ROLE is idle, walk or run
    #[arg(long, value_name = "[ROLE=]FILE", value_parser = ClipFile::parse)]
    clips: Vec<ClipFile>,

    /// Drop the meshes of a node, such as a prop
    #[arg(long, value_name = "NODE")]
    hide: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct ClipFile {
    role: Option<Role>,
    path: PathBuf,
}

/// A kind of character, ready to walk.
pub(crate) struct Member {
    pub(crate) character: Character,
    /// Its locomotion, and its placement at the agents' height.
    pub(crate) fit: Fit,
}

/// A character on its way to being a [`Member`].
pub(crate) struct Candidate {
    /// Its file, for messages.
    pub(crate) name: String,
    pub(crate) character: Character,
}

impl Options {
    pub(crate) fn load(&self, agent_height: f32, purpose: Purpose, jobs: &Jobs) -> Result<Vec<Member>> {
        let mut cast = self.changes.load(&self.characters, purpose, jobs)?;
        for (role, clip) in Role::ALL.into_iter().zip([&self.idle, &self.walk, &self.run]) {
            if let Some(clip) = clip {
                change_any(&mut cast, |candidate| candidate.character.assign(role, clip))?;
            }
        }
        cast.into_iter().map(|candidate| candidate.admit(agent_height)).collect()
    }
}

impl Changes {
    /// The character in each file or, with no files, the built-in one.
    pub(crate) fn load(&self, paths: &[PathBuf], purpose: Purpose, jobs: &Jobs) -> Result<Vec<Candidate>> {
        let mut sources: Vec<_> = paths.iter().map(Source::file).collect();
        if sources.is_empty() {
            sources.push(Source::bytes(BUILT_IN, throng_assets::CHARACTER));
        }
        let settings = CharacterSettings::default().with_textures(purpose == Purpose::Drawing);
        let mut cast = Vec::new();
        for (source, imported) in
            sources.iter().zip(jobs.map(&sources, |source| throng_import::character(source, &settings, jobs)))
        {
            let imported = imported?;
            console::warn_of(&imported.warnings);
            cast.push(Candidate { name: source.name().display().to_string(), character: imported.value });
        }

        for file in &self.clips {
            file.add_to(&mut cast, jobs)?;
        }
        for node in &self.hide {
            change_any(&mut cast, |candidate| candidate.character.hide(node))?;
        }
        Ok(cast)
    }
}

/// Changes every character that it can. A flag is wrong only if it suits none of them.
fn change_any(cast: &mut [Candidate], mut change: impl FnMut(&mut Candidate) -> Result<(), ModelError>) -> Result<()> {
    let outcomes = cast.iter_mut().map(|candidate| change(candidate).with_context(|| candidate.name.clone()));
    let mut errors: Vec<_> = outcomes.filter_map(Result::err).collect();
    if errors.len() == cast.len() { Err(errors.swap_remove(0)) } else { Ok(()) }
}

impl Candidate {
    fn admit(self, agent_height: f32) -> Result<Member> {
        let Self { name, character } = self;
        let fit = character.fit(agent_height).with_context(|| name.clone())?;
        if character.clip_for(Role::Walk).or(character.clip_for(Role::Run)).is_none() {
            let advice = "name one with --walk CLIP, or add one with --clips walk=FILE";
            console::warn_of([format!("{name}: no clip is named like a walk or a run, so it will glide; {advice}")]);
        }
        Ok(Member { character, fit })
    }
}

impl ClipFile {
    fn parse(text: &str) -> Result<Self, Infallible> {
        let with_role = text.split_once('=').and_then(|(role, path)| Some((Some(Role::named(role)?), path)));
        let (role, path) = with_role.unwrap_or((None, text));
        Ok(Self { role, path: Path::new(path).to_owned() })
    }

    fn add_to(&self, cast: &mut [Candidate], jobs: &Jobs) -> Result<()> {
        let clips = throng_import::clips(&Source::file(&self.path), jobs)?;
        console::warn_of(&clips.warnings);
        let added = change_any(cast, |Candidate { name, character }| {
            let unmatched = character.add_clips(&clips.value, self.role)?;
            if !unmatched.is_empty() {
                let (file, bones) = (self.path.display(), unmatched.join(", "));
                console::warn_of([format!("{file}: its clips move bones that {name} lacks: {bones}")]);
            }
            Ok(())
        });
        added.with_context(|| self.path.display().to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_role_before_the_equals_sign_is_taken_off() {
        assert_eq!(ClipFile::parse("Walk=a=b.glb"), Ok(ClipFile { role: Some(Role::Walk), path: "a=b.glb".into() }));
        assert_eq!(ClipFile::parse("a=b.glb"), Ok(ClipFile { role: None, path: "a=b.glb".into() }));
    }
}
