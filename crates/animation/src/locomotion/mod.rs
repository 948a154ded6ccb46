//! Idle, walk and run, chosen and timed by an agent's speed, and the moves that cross links.

mod bounds;
mod closing;
mod contacts;
mod cycle;
mod facing;
mod footwork;
mod gait;
mod link;
mod pacing;
mod steps;
mod stills;
mod travel;
mod way;

use throng_math::{Affine, Point3};

use cycle::{Cycle, Walker};
pub use gait::Gait;
pub use link::{Crossing, LinkClip};

use crate::humanoid::{Humanoid, HumanoidSettings, Side};
use crate::{AnimationError, Clip, Playback, PoseScratch, Skeleton, Skin, Tolerance};

/// Below this share of the walk's own speed, steps get shorter instead of slower.
const SLOWEST_WALK: f32 = 0.6;

/// Up to this multiple of its own speed, the walk is only played faster.
const FASTEST_WALK: f32 = 1.35;

/// From this share of its own speed on, the run plays alone.
const SLOWEST_RUN: f32 = 0.75;

/// The clips that a [`Locomotion`] plays. Any may be missing; with none, the character stays in its rest pose.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LocomotionClips<'a> {
    /// Without it, a character stands in the moment of its walk when the feet pass each other.
    pub idle: Option<&'a Clip>,
    /// Without it, the run is played slower.
    pub walk: Option<&'a Clip>,
    /// Without it, the walk is played faster.
    pub run: Option<&'a Clip>,
}

impl<'a> LocomotionClips<'a> {
    /// Takes each as a clip or an `Option` of one.
    pub fn new(
        idle: impl Into<Option<&'a Clip>>,
        walk: impl Into<Option<&'a Clip>>,
        run: impl Into<Option<&'a Clip>>,
    ) -> Self {
        Self { idle: idle.into(), walk: walk.into(), run: run.into() }
    }
}

/// Plays a character's idle, walk and run so that its feet keep up with the ground. One serves a whole crowd.
///
/// The walk and the run are looped on the spot and kept in step, left foot with left foot. A clip that travels gives
/// its own speed; for one that doesn't, the speed is read from how fast its feet move back while they are
/// on the ground. A loop that lacks its closing frame is given one.
#[derive(Clone, Debug)]
pub struct Locomotion {
    idle: Cycle,
    walk: Cycle,
    run: Cycle,
    /// How many strides a [`Gait`]'s phase spans: if possible, a whole number of rounds of both the walk and the run.
    strides: f32,
    /// The speeds, in metres a second, at which the pace reaches 1, leaves 1 and reaches 2.
    thresholds: [f32; 3],
    facing: f32,
    /// Metres to one of the model's units.
    scale: f32,
    feet: Option<[(usize, Point3<f32>); 2]>,
    /// A humanoid's, in the model's units.
    leg_length: Option<f32>,
    /// The y of a humanoid's ankles in the idle.
    standing_heights: [f32; 2],
}

impl Locomotion {
    /// Studies the clips. `scale` is the size in metres of one of the model's units, as the character is drawn.
    pub fn new(skeleton: &Skeleton, clips: LocomotionClips<'_>, scale: f32) -> Result<Self, AnimationError> {
        let humanoid = Humanoid::find_with(skeleton, clips.walk.or(clips.run), &HumanoidSettings::default());
        Self::study(skeleton, humanoid.as_ref().ok(), clips, scale)
    }

    /// Like [`new`](Self::new), for a humanoid that has been found already, perhaps with settings.
    pub fn for_humanoid(humanoid: &Humanoid, clips: LocomotionClips<'_>, scale: f32) -> Result<Self, AnimationError> {
        Self::study(humanoid.skeleton(), Some(humanoid), clips, scale)
    }

    fn study(
        skeleton: &Skeleton,
        humanoid: Option<&Humanoid>,
        clips: LocomotionClips<'_>,
        scale: f32,
    ) -> Result<Self, AnimationError> {
        AnimationError::unless_positive("the character's scale", scale)?;
        let LocomotionClips { idle, walk, run } = clips;
        if let Some(clip) = [idle, walk, run].into_iter().flatten().find(|clip| clip.skeleton() != skeleton) {
            return Err(AnimationError::ForeignClip { clip: clip.name().to_owned() });
        }
        let (can_move, can_change_gait) = (walk.or(run).is_some(), walk.and(run).is_some());
        let rest = Clip::new("", skeleton, &[], Tolerance::default())?;
        let facing = match (humanoid, walk.or(run)) {
            (Some(humanoid), clip) => clip.map_or(humanoid.facing(), |clip| humanoid.facing_in(clip)),
            (None, clip) => clip.map_or(Ok(0.0), facing::of)?,
        };
        let [idle, walk, run] = cycle::study(clips, &rest, Walker { humanoid, facing, scale })?;
        let standing = idle.clip.model_space(idle.time(0.0));
        let ankle_height = |side| humanoid.map_or(0.0, |humanoid| standing[humanoid.leg(side).foot].translation().y);

        let walk_begins = if can_move { walk.speed() * SLOWEST_WALK } else { f32::INFINITY };
        let walk_ends = walk.speed() * FASTEST_WALK;
        // A run that is barely faster than the walk still needs a range of speeds to blend in over.
        let run_begins = (run.speed() * SLOWEST_RUN).max(walk_ends * FASTEST_WALK);
        let thresholds = [walk_begins, walk_ends, if can_change_gait { run_begins } else { f32::INFINITY }];
        let (strides, standing_heights) = (cycle::common_strides(&walk, &run), Side::BOTH.map(ankle_height));
        let leg_length = humanoid.map(Humanoid::leg_length);
        let ankles = humanoid.map(|humanoid| Side::BOTH.map(|side| (humanoid.leg(side).foot, Point3::origin())));
        let feet = ankles.or(walk.feet);
        Ok(Self { idle, walk, run, strides, thresholds, facing, scale, feet, leg_length, standing_heights })
    }

    /// The [heading](throng_math::heading) that the character walks along in its own space: 0 for +Z. Take it from an
    /// agent's heading to place the model.
    pub fn facing(&self) -> f32 {
        self.facing
    }

    /// The left and the right foot, each as a joint and a point in its space: a humanoid's ankles, or else the hindmost
    /// that are seen to step. For a leg with no joint at its end, the point is on the ground below it at rest.
    #[doc(hidden)]
    pub fn feet(&self) -> Option<[(usize, Point3<f32>); 2]> {
        self.feet
    }

    /// The idle, the walk and the run, as they are played.
    pub(crate) fn clips(&self) -> [&Clip; 3] {
        [&self.idle.clip, &self.walk.clip, &self.run.clip]
    }

    /// This locomotion with each clip replaced by another of the same times.
    pub(crate) fn with_clips(
        &self,
        replace: impl Fn(&Clip) -> Result<Clip, AnimationError>,
    ) -> Result<Self, AnimationError> {
        let mut other = self.clone();
        for cycle in [&mut other.idle, &mut other.walk, &mut other.run] {
            cycle.clip = replace(&cycle.clip)?.unpacked();
        }
        Ok(other)
    }

    /// The speed at which the walk plays as it was made, in metres a second.
    pub fn walk_speed(&self) -> f32 {
        self.walk.speed()
    }

    /// The speed at which the run plays as it was made, in metres a second.
    pub fn run_speed(&self) -> f32 {
        self.run.speed()
    }

    /// The clips, times and weight that a gait comes to.
    #[inline]
    pub fn playback(&self, gait: Gait) -> Playback<'_> {
        let strides = gait.phase * self.strides;
        let walk = Playback::new(&self.walk.clip, self.walk.time(strides));
        if gait.pace < 1.0 {
            walk.toward(&self.idle.clip, self.idle.time(gait.idle_phase), 1.0 - gait.pace)
        } else {
            walk.toward(&self.run.clip, self.run.time(strides), gait.pace - 1.0)
        }
    }

    /// Writes a palette for each gait, one after another, in the model's own units.
    ///
    /// # Panics
    /// Unless `palettes` has exactly `skin.len()` places for each gait, and the skin is for this skeleton.
    pub fn pose(&self, gaits: &[Gait], skin: &Skin, scratch: &mut PoseScratch, palettes: &mut [Affine]) {
        /// How many playbacks are kept on the stack.
        const BATCH: usize = 32;

        assert_eq!(palettes.len(), gaits.len() * skin.len(), "there must be a palette for each gait");
        let mut batch = [Playback::new(&self.idle.clip, 0.0); BATCH];
        for (gaits, palettes) in gaits.chunks(BATCH).zip(palettes.chunks_mut(BATCH * skin.len().max(1))) {
            for (playback, &gait) in batch.iter_mut().zip(gaits) {
                *playback = self.playback(gait);
            }
            skin.pose(&batch[..gaits.len()], scratch, palettes);
        }
    }
}
