//! The characters that agents are played by: their flags, and their way from files to a locomotion.

mod acts;
mod floor;
mod links;
mod manner;
mod performer;

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use throng_animation::humanoid::Bone;
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_model::{Character, ModelError, Role};
use throng_world::game::Member;

pub(crate) use self::floor::Floor;
pub(crate) use self::manner::{Manner, Manners};
pub(crate) use self::performer::{Performer, Stance};
use crate::console;
use crate::level::Purpose;
use crate::numbers::within;

const BUILT_IN: &str = "the built-in character";

/// The built-in character, for the clips that it lends. It is read only if one is wanted.
static LENDER: LazyLock<Character> = LazyLock::new(|| {
    let source = Source::bytes(BUILT_IN, throng_assets::CHARACTER);
    let imported =
        throng_import::character(&source, &CharacterSettings::default().with_textures(false), &Jobs::serial());
    imported.expect("the built-in character is sound").value
});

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
    /// Add the clips of another file, which may be for another humanoid rig; ROLE is idle, walk or run
    #[arg(long, value_name = "[ROLE=]FILE", value_parser = ClipFile::parse)]
    clips: Vec<ClipFile>,

    /// Drop the meshes of a node, such as a prop
    #[arg(long, value_name = "NODE")]
    hide: Vec<String>,

    /// Say which joint a bone is, such as left-foot=Bone.014 [default: found by name and shape]
    #[arg(long = "bone", value_name = "BONE=JOINT", value_parser = parse_bone)]
    bones: Vec<(Bone, String)>,

    /// The way that a biped faces in its file: 0 is +Z and 90 is +X [default: found from its walk and its shape]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = within(-360.0..=360.0))]
    facing: Option<f32>,
}

#[derive(Clone, Debug, PartialEq)]
struct ClipFile {
    role: Option<Role>,
    path: PathBuf,
}

/// A character on its way to being a [`Member`].
pub(crate) struct Candidate {
    /// Its file, for messages.
    pub(crate) name: String,
    pub(crate) character: Character,
}

impl Options {
    /// Whether any of these flags is.
    pub(crate) fn is_given(&self) -> bool {
        let Self { characters, changes: Changes { clips, hide, bones, facing }, idle, walk, run } = self;
        !(characters.is_empty() && clips.is_empty() && hide.is_empty() && bones.is_empty() && facing.is_none())
            || [idle, walk, run].iter().any(|clip| clip.is_some())
    }

    pub(crate) fn load(&self, agent_height: f32, purpose: Purpose, jobs: &Jobs) -> Result<Vec<Member>> {
        let mut cast = self.changes.load(&self.characters, purpose, jobs)?;
        for (role, clip) in Role::ALL.iter().copied().zip([&self.idle, &self.walk, &self.run]) {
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

        self.describe_bodies(&mut cast)?;
        for file in &self.clips {
            file.add_to(&mut cast, jobs)?;
        }
        for node in &self.hide {
            change_any(&mut cast, |candidate| candidate.character.hide(node))?;
        }
        Ok(cast)
    }

    fn describe_bodies(&self, cast: &mut [Candidate]) -> Result<()> {
        for (bone, joint) in &self.bones {
            let mut owners = cast.iter_mut().filter(|it| it.character.skeleton.find(joint).is_some()).peekable();
            ensure!(owners.peek().is_some(), "--bone {bone}={joint}: no character has a joint of that name");
            owners.for_each(|owner| owner.character.humanoid_settings.bones.push((*bone, joint.clone())));
        }
        cast.iter_mut().for_each(|it| it.character.humanoid_settings.facing = self.facing.map(f32::to_radians));
        Ok(())
    }
}

fn parse_bone(text: &str) -> Result<(Bone, String), String> {
    let named = |name: &str| Bone::ALL.iter().copied().find(|bone| bone.to_string().eq_ignore_ascii_case(name));
    let pair = text.split_once('=').and_then(|(bone, joint)| Some((named(bone)?, joint.to_owned())));
    pair.ok_or_else(|| {
        let bones: Vec<_> = Bone::ALL.iter().map(Bone::to_string).collect();
        format!("expected BONE=JOINT, where BONE is one of {}", bones.join(", "))
    })
}

/// Changes every character that it can. A flag is wrong only if it suits none of them.
fn change_any(cast: &mut [Candidate], mut change: impl FnMut(&mut Candidate) -> Result<(), ModelError>) -> Result<()> {
    let outcomes = cast.iter_mut().map(|candidate| change(candidate).with_context(|| candidate.name.clone()));
    let mut errors: Vec<_> = outcomes.filter_map(Result::err).collect();
    if errors.len() == cast.len() { Err(errors.swap_remove(0)) } else { Ok(()) }
}

impl Candidate {
    fn admit(self, agent_height: f32) -> Result<Member> {
        let Self { name, mut character } = self;
        let had_clips = !character.clips.is_empty();
        let lacks_a_role = Role::ALL.iter().copied().any(|role| character.clip_for(role).is_none());
        let borrowed =
            if lacks_a_role { character.borrow_roles(&LENDER).with_context(|| name.clone())? } else { Vec::new() };
        if had_clips && borrowed.contains(&Role::Walk) {
            console::warn_of([format!(
                "{name}: no clip is named like a walk, so it borrows the built-in one; name its own with --walk CLIP"
            )]);
        }
        let fit = character.fit(agent_height).with_context(|| name.clone())?;
        if character.clip_for(Role::Walk).or(character.clip_for(Role::Run)).is_none() {
            let advice = "name one with --walk CLIP, or add one with --clips walk=FILE";
            console::warn_of([format!("{name}: no clip is named like a walk or a run, so it will glide; {advice}")]);
        }
        Ok(Member::new(name, character, fit))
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
