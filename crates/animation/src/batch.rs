//! The fast path: from clips and times to matrices, for many characters in one call.

use throng_math::Affine;
use throng_math::simd::*;

use crate::blend::blend_block;
use crate::channels::Channels;
use crate::mask::unit_interval;
use crate::prefetch::prefetch;
use crate::{Clip, Layer, Pose, Skeleton, Skin, cascade};

/// What one character plays: a clip at a time, perhaps blended toward another.
#[derive(Clone, Copy, Debug)]
pub struct Playback<'a> {
    from: (&'a Clip, f32),
    to: (&'a Clip, f32),
    weight: f32,
}

impl<'a> Playback<'a> {
    /// One clip, at a time in seconds.
    #[inline]
    pub fn new(clip: &'a Clip, time: f32) -> Self {
        Self { from: (clip, time), to: (clip, time), weight: 0.0 }
    }

    /// The first clip moved toward a second by a weight in `0..=1`. At either end only one is sampled.
    #[inline]
    pub fn toward(self, clip: &'a Clip, time: f32, weight: f32) -> Self {
        match unit_interval(weight) {
            1.0 => Self::new(clip, time),
            weight => Self { to: (clip, time), weight, ..self },
        }
    }

    /// Replaces `pose` with what this plays, for layering more on it or reading its morph weights.
    ///
    /// # Panics
    /// If the two clips are for different skeletons.
    pub fn sample(&self, scratch: &mut PoseScratch, pose: &mut Pose) {
        let Self { from, to, weight } = *self;
        from.0.sample(from.1, pose);
        if weight > 0.0 {
            let [target, _] = scratch.poses(to.0.skeleton());
            to.0.sample(to.1, target);
            pose.blend(Layer::new(target, weight));
        }
    }
}

/// Room to pose characters in, one after another. Keep one for each thread; it suits any skeleton.
#[derive(Clone, Debug, Default)]
pub struct PoseScratch {
    pose: Channels,
    other_pose: Channels,
    model_space: Vec<Affine>,
    poses: Option<[Pose; 2]>,
}

impl PoseScratch {
    /// Empty scratch space. It grows on first use.
    pub fn new() -> Self {
        Self::default()
    }

    /// Two poses to sample into. They may be of another skeleton until then.
    pub(crate) fn poses(&mut self, skeleton: &Skeleton) -> &mut [Pose; 2] {
        self.poses.get_or_insert_with(|| [Pose::rest(skeleton), Pose::rest(skeleton)])
    }
}

impl Skeleton {
    /// Poses many characters, and writes the model-space matrices of each after those of the one before.
    ///
    /// # Panics
    /// Unless `matrices` has exactly a place for each joint of each character, and the clips are this skeleton's.
    pub fn pose(&self, characters: &[Playback<'_>], scratch: &mut PoseScratch, matrices: &mut [Affine]) {
        pose_at_level(Level::new(), self, None, characters, scratch, matrices);
    }
}

impl Skin {
    /// Poses many characters, and writes the palette of each after that of the one before.
    ///
    /// # Panics
    /// Unless `palettes` has exactly a place for each entry of each character, and the clips are for this skin's
    /// skeleton.
    pub fn pose(&self, characters: &[Playback<'_>], scratch: &mut PoseScratch, palettes: &mut [Affine]) {
        pose_at_level(Level::new(), self.skeleton(), Some(self), characters, scratch, palettes);
    }
}

/// [`Skin::pose`], or without a skin [`Skeleton::pose`], on a chosen instruction set.
#[doc(hidden)]
pub fn pose_at_level(
    level: Level,
    skeleton: &Skeleton,
    skin: Option<&Skin>,
    characters: &[Playback<'_>],
    scratch: &mut PoseScratch,
    matrices: &mut [Affine],
) {
    let count = skin.map_or(skeleton.len(), Skin::len);
    assert_eq!(matrices.len(), characters.len() * count, "there must be {count} matrices for each character");
    check_clips(skeleton, characters);
    let PoseScratch { pose, other_pose, model_space, .. } = scratch;
    model_space.resize(skeleton.len(), Affine::IDENTITY);
    dispatch!(level, simd => {
        for (index, playback) in characters.iter().enumerate() {
            let (matrices, later) = matrices[index * count..].split_at_mut(count);
            // A core can wait for only a dozen lines at once.
            let (first_half, second_half) = later.get(..count).unwrap_or_default().split_at(count.min(later.len()) / 2);
            prefetch(simd, first_half);
            sample_and_blend(simd, playback, pose, other_pose);
            prefetch(simd, second_half);
            if let Some(skin) = skin {
                cascade::to_model_space(simd, skeleton, pose, model_space);
                skin.write_palette(simd, model_space, matrices);
            } else {
                cascade::to_model_space(simd, skeleton, pose, matrices);
            }
        }
    });
}

/// A skeleton that was loaded twice is compared joint by joint, which takes longer than a pose. So that is done once.
fn check_clips(skeleton: &Skeleton, characters: &[Playback<'_>]) {
    let mut twin = skeleton;
    for (clip, _) in characters.iter().flat_map(|playback| [playback.from, playback.to]) {
        if !clip.skeleton().is_shared_with(skeleton) && !clip.skeleton().is_shared_with(twin) {
            assert!(clip.skeleton() == skeleton, "clip \"{}\" is for another skeleton", clip.name());
            twin = clip.skeleton();
        }
    }
}

#[inline(always)]
fn sample_and_blend<S: Simd>(simd: S, playback: &Playback<'_>, pose: &mut Channels, other_pose: &mut Channels) {
    let Playback { from, to, weight } = *playback;
    from.0.sample_channels(simd, from.1, pose);
    if weight > 0.0 {
        to.0.sample_channels(simd, to.1, other_pose);
        for (block, target) in pose.blocks_mut().iter_mut().zip(other_pose.blocks()) {
            blend_block(simd, block, target, f32x8::splat(simd, weight));
        }
    }
}
