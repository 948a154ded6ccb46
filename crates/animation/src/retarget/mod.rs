//! Carries clips between humanoids of different names, proportions, units, bone axes and rest poses.
//!
//! Each bone turns in model space as its counterpart does, so the bones' own axes don't matter. Arms are first lined up
//! with the source's, so that a T pose and an A pose agree. The hips and the ankles follow the source's, scaled by the
//! height of the legs, and the knees are solved to suit: a foot that stands still in the source does so in the result.
//!
//! ```no_run
//! # use throng_animation::{Clip, Skeleton, humanoid::Humanoid, retarget::Retarget};
//! # fn borrow(walk: &Clip, dwarf: &Skeleton) -> Result<Clip, Box<dyn std::error::Error>> {
//! let retarget = Retarget::new(&Humanoid::find(walk.skeleton())?, &Humanoid::find(dwarf)?);
//! let dwarfs_walk = retarget.clip(walk)?;
//! # Ok(dwarfs_walk)
//! # }
//! ```

mod body;
mod pairing;

use throng_math::{Affine, Transform};

use self::pairing::Rule;
use crate::humanoid::{Humanoid, Side};
use crate::{AnimationError, Clip, Pose, Property, Tolerance, Track};

/// Keys a second in a clip that is carried over. Fewer would let a planted foot waver between them.
const KEY_RATE: f32 = 60.0;

/// A clip of more than ten minutes gets fewer keys a second.
const MOST_KEYS: usize = 36_000;

/// The way from one humanoid to another.
#[derive(Clone, Debug)]
pub struct Retarget {
    from: Humanoid,
    to: Humanoid,
    /// For each of the target's joints. One without moves with its parent.
    rules: Vec<Option<Rule>>,
    /// The target's units to one of the source's, by the height of their legs.
    scale: f32,
}

impl Retarget {
    /// Pairs the bones of two humanoids. Fingers are paired where their names agree.
    pub fn new(from: &Humanoid, to: &Humanoid) -> Self {
        let height = |body: &Humanoid| -> f32 {
            Side::BOTH
                .map(|side| body.leg(side))
                .iter()
                .map(|leg| (body.place(leg.thigh) - body.place(leg.foot)).y)
                .sum()
        };
        Self { from: from.clone(), to: to.clone(), rules: pairing::rules(from, to), scale: height(to) / height(from) }
    }

    /// Replaces `pose` with the target's likeness of the source's model-space `matrices`.
    ///
    /// # Panics
    /// Unless there is exactly a matrix for each of the source's joints.
    pub fn pose(&self, matrices: &[Affine], pose: &mut Pose) {
        assert_eq!(matrices.len(), self.from.skeleton().len(), "there must be a matrix for each joint");
        pose.clone_from(self.to.stance());
        self.pose_body(matrices, pose);
    }

    /// One of the source's clips on the target, with its name, times, events and travel. Scale and morph weights are
    /// left behind.
    pub fn clip(&self, clip: &Clip) -> Result<Clip, AnimationError> {
        if clip.skeleton() != self.from.skeleton() {
            return Err(AnimationError::ForeignClip { clip: clip.name().to_owned() });
        }
        let spans = ((clip.period() * KEY_RATE).round() as usize).clamp(1, MOST_KEYS);
        let time = |key: usize| (clip.start() + clip.period() * key as f32 / spans as f32).min(clip.duration());
        let times: Vec<f32> = (0..spans).map(time).chain([clip.duration()]).collect();

        let (skeleton, mut pose) = (self.to.skeleton(), self.to.stance().clone());
        let moved: Vec<usize> = (0..skeleton.len()).filter(|&joint| self.moves(joint)).collect();
        let mut keys = vec![Vec::with_capacity(times.len()); moved.len()];
        for &time in &times {
            self.pose(&clip.model_space(time), &mut pose);
            moved.iter().zip(&mut keys).for_each(|(&joint, keys)| keys.push((time, pose.transform(joint))));
        }
        let tracks: Vec<_> = moved.iter().zip(&keys).flat_map(|(&joint, keys)| self.tracks(joint, keys)).collect();

        let Tolerance { distance, skin_depth } = clip.tolerance();
        let tolerance = Tolerance { distance: distance * self.scale, skin_depth: skin_depth * self.scale };
        let clip_on_target = Clip::new(clip.name(), skeleton, &tracks, tolerance)?;
        clip_on_target.with_events(clip.events().iter().cloned())
    }

    fn moves(&self, joint: usize) -> bool {
        self.rules[joint].is_some() || self.to.stance().transform(joint) != self.to.skeleton().joints()[joint].rest
    }

    /// A joint's rotation, and whatever else of it leaves the rest pose.
    fn tracks(&self, joint: usize, keys: &[(f32, Transform)]) -> impl Iterator<Item = Track> {
        let tracks = [
            Track::rotation(joint, keys.iter().map(|(time, key)| (*time, key.rotation))),
            Track::translation(joint, keys.iter().map(|(time, key)| (*time, key.translation))),
            Track::scale(joint, keys.iter().map(|(time, key)| (*time, key.scale))),
        ];
        tracks.into_iter().filter(move |track| {
            let rest = self.to.skeleton().rest_value(joint, track.property);
            track.property == Property::Rotation || track.values.chunks(rest.len()).any(|key| key != rest)
        })
    }
}
