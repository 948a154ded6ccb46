//! Clips from other rigs.

use throng_animation::humanoid::{Bone, Humanoid, HumanoidError, HumanoidSettings};
use throng_animation::retarget::Retarget;
use throng_animation::{Clip, Skeleton};

use super::{Character, Role, names};
use crate::ModelError;

/// Two copies of a rig have each bone within this share of its length of the same place on its parent.
const SAME_BUILD: f32 = 0.1;

impl Character {
    /// Its legs, spine, arms and head, found with its [`humanoid_settings`](Self::humanoid_settings) and its walk.
    pub fn humanoid(&self) -> Result<Humanoid, HumanoidError> {
        let walk = self.clip_for(Role::Walk).or(self.clip_for(Role::Run));
        Humanoid::find_with(&self.skeleton, walk, &self.humanoid_settings)
    }

    /// Takes a lender's clip for each role that it has none for, and returns those roles. Nothing is taken unless both
    /// are humanoids.
    pub fn borrow_roles(&mut self, lender: &Self) -> Result<Vec<Role>, ModelError> {
        let (Ok(from), Ok(to)) = (lender.humanoid(), self.humanoid()) else { return Ok(Vec::new()) };
        let (retarget, mut borrowed) = (Retarget::new(&from, &to), Vec::new());
        for &role in Role::ALL {
            if let (None, Some(clip)) = (self.clip_for(role), lender.clip_for(role)) {
                self.clips.push(retarget.clip(clip)?);
                self.roles[role as usize] = Some(self.clips.len() - 1);
                borrowed.push(role);
            }
        }
        Ok(borrowed)
    }

    /// The way to carry clips over, if they are for a humanoid of another build than this one. Those for a copy of
    /// this rig are better bound by name, which keeps every track.
    pub(super) fn retarget_for(&self, clips: &[Clip]) -> Option<Retarget> {
        let skeleton = clips.first()?.skeleton();
        let clip_names: Vec<&str> = clips.iter().map(Clip::name).collect();
        let walk = Role::Walk.best_of(&clip_names).or(Role::Run.best_of(&clip_names)).map(|index| &clips[index]);
        let from = Humanoid::find_with(skeleton, walk, &HumanoidSettings::default()).ok()?;
        let to = self.humanoid().ok()?;
        (*skeleton != self.skeleton && !is_same_build(&from, &to)).then(|| Retarget::new(&from, &to))
    }
}

fn is_same_build(a: &Humanoid, b: &Humanoid) -> bool {
    let name = |skeleton: &Skeleton, joint: usize| {
        names::words(skeleton.joints()[joint].name.rsplit([':', '|']).next().unwrap_or_default())
    };
    Bone::ALL.iter().all(|&bone| {
        let (Some(in_a), Some(in_b)) = (a.joint(bone), b.joint(bone)) else { return a.joint(bone) == b.joint(bone) };
        let [own, other] = [(a, in_a), (b, in_b)].map(|(body, joint)| body.skeleton().joints()[joint].rest.translation);
        // The hips rest wherever the file's author left them.
        let lies_alike = bone == Bone::Hips || (own - other).norm() <= own.norm() * SAME_BUILD;
        let words = name(a.skeleton(), in_a);
        lies_alike && !words.is_empty() && words == name(b.skeleton(), in_b)
    })
}
