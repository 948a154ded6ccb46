use throng_animation::humanoid::Humanoid;
use throng_animation::{Clip, Gait, Locomotion, LocomotionClips};

use super::{Character, Role, names, roles};
use crate::ModelError;

/// Words in the names that tools give to a clip when its author gives none.
const DEFAULT_WORDS: [&str; 12] =
    ["armature", "action", "anim", "animation", "take", "mixamo", "com", "layer", "base", "scene", "clip", "default"];

impl Character {
    /// The clip that plays a role, if any does.
    pub fn clip_for(&self, role: Role) -> Option<&Clip> {
        self.clips.get(self.roles[role as usize]?)
    }

    /// The index of the clip that a number counts to from 0 or, failing that, of the one with a name. Case, and what
    /// tools put around a name (`Armature|Walk|BaseLayer`), matter only where they tell clips apart.
    ///
    /// The number goes first so that every clip can be reached, also in a file whose clips are named `1`, `2` and `3`.
    pub fn find_clip(&self, name_or_index: &str) -> Result<usize, ModelError> {
        let all = || self.clips.iter().map(Clip::name);
        let is_alike = |name: &str| names::unprefixed(name).eq_ignore_ascii_case(names::unprefixed(name_or_index));
        (0..self.clips.len())
            .find(|index| index.to_string() == name_or_index)
            .or_else(|| all().position(|name| name == name_or_index))
            .or_else(|| all().position(is_alike))
            .ok_or_else(|| ModelError::NoSuchClip {
                wanted: name_or_index.to_owned(),
                near: names::nearest(name_or_index, all()),
            })
    }

    /// The clips whose names say a phrase and no more, however it is spelt. `jump` finds `Rig|Jump` and
    /// `Jump_Full_Long`, but not `Jump_Start`.
    pub fn clips_called(&self, phrase: &str) -> impl Iterator<Item = &Clip> {
        self.clips.iter().filter(move |clip| roles::says_only(clip.name(), phrase))
    }

    /// Gives a role to the clip that [`find_clip`](Self::find_clip) finds.
    pub fn assign(&mut self, role: Role, name_or_index: &str) -> Result<(), ModelError> {
        self.roles[role as usize] = Some(self.find_clip(name_or_index)?);
        Ok(())
    }

    /// Adds clips from another file. Those for a humanoid of another build are retargeted. Others are bound by name,
    /// and it returns the names of the bones that they move and this character lacks.
    ///
    /// With a role, the clip whose name fits it best, or else the first, takes it. Without, the new clips take the
    /// roles that their names suggest.
    pub fn add_clips(&mut self, clips: &[Clip], role: Option<Role>) -> Result<Vec<String>, ModelError> {
        let (added, unmatched) = match self.retarget_for(clips) {
            Some(retarget) => (clips.iter().map(|clip| retarget.clip(clip)).collect::<Result<_, _>>()?, Vec::new()),
            None => self.bind_by_name(clips)?,
        };
        let clip_names: Vec<&str> = clips.iter().map(Clip::name).collect();
        for &each in Role::ALL {
            let index = match role {
                Some(role) => (role == each).then(|| role.best_of(&clip_names).unwrap_or(0)),
                None => each.best_of(&clip_names),
            };
            let held = &mut self.roles[each as usize];
            *held = index.map(|index| self.clips.len() + index).or(*held);
        }
        self.clips.extend(added);
        Ok(unmatched)
    }

    fn bind_by_name(&self, clips: &[Clip]) -> Result<(Vec<Clip>, Vec<String>), ModelError> {
        let bound = clips.iter().map(|clip| clip.bind(&self.skeleton)).collect::<Result<Vec<_>, _>>()?;
        if bound.iter().all(|bound| bound.matched == 0) {
            return Err(ModelError::NoCommonBones);
        }
        let mut unmatched: Vec<_> =
            bound.iter().flat_map(|it| &it.unmatched).map(|track| track.joint.clone()).collect();
        unmatched.sort_unstable();
        unmatched.dedup();
        Ok((bound.into_iter().map(|bound| bound.clip).collect(), unmatched))
    }
}

/// The clip for each role, by name. A character whose only motion has no name of its own was made to walk,
/// unless it is a humanoid whose feet don't step in it.
pub(super) fn guess_roles(clips: &[Clip]) -> [Option<usize>; 3] {
    let clip_names: Vec<&str> = clips.iter().map(Clip::name).collect();
    let [idle, walk, run] = [Role::Idle, Role::Walk, Role::Run].map(|role| role.best_of(&clip_names));

    let mut moving = (0..clips.len()).filter(|&index| clips[index].period() > 0.0);
    let only_motion = moving.next().filter(|_| moving.next().is_none());
    let is_default_word = |word: &String| DEFAULT_WORDS.contains(&word.as_str()) || word.starts_with(char::is_numeric);
    let is_nameless = |&index: &usize| names::words(names::unprefixed(clip_names[index])).iter().all(is_default_word);
    [idle, walk.or(only_motion.filter(is_nameless).filter(|&index| may_be_a_walk(&clips[index]))), run]
}

fn may_be_a_walk(clip: &Clip) -> bool {
    let Ok(humanoid) = Humanoid::find(clip.skeleton()) else { return true };
    let locomotion = Locomotion::for_humanoid(&humanoid, LocomotionClips::new(None, clip, None), 1.0);
    locomotion.is_ok_and(|locomotion| locomotion.contacts(Gait::default()).is_some())
}
