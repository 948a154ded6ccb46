//! Idle, walk and run, chosen and timed by an agent's speed, and the moves that cross links.

mod closing;
mod contacts;
mod cycle;
mod facing;
mod footwork;
mod gait;
mod link;
mod steps;
mod travel;

use throng_math::{Aabb, Affine};

use cycle::{Cycle, Walker};
pub use gait::Gait;
use gait::fraction;
pub use link::{Crossing, LinkClip};

use crate::humanoid::{Humanoid, HumanoidSettings, Side};
use crate::mask::unit_interval;
use crate::{AnimationError, Clip, Playback, PoseScratch, Skeleton, Skin, SkinBounds, Tolerance};

/// Below this share of the walk's own speed, steps get shorter instead of slower.
const SLOWEST_WALK: f32 = 0.6;

/// Up to this multiple of its own speed, the walk is only played faster.
const FASTEST_WALK: f32 = 1.35;

/// From this share of its own speed on, the run plays alone.
const SLOWEST_RUN: f32 = 0.75;

/// No clip is played more than this many times faster than it was made. Past that, sliding feet look better than a
/// blur of legs.
const FASTEST_PLAYBACK: f32 = 4.0;

/// How long the pace takes to close most of the gap to what the speed calls for, in seconds.
const PACE_LAG: f32 = 0.1;

/// The most that the pace changes in a second.
const FASTEST_PACE_CHANGE: f32 = 5.0;

/// A pace this near its target has reached it, so that a steady agent samples one clip and not two.
const PACE_REACHED: f32 = 1e-3;

/// The clips that a [`Locomotion`] plays. Any may be missing; with none, the character stays in its rest pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct LocomotionClips<'a> {
    /// Without it, a character stands in the moment of its walk when the feet pass each other.
    pub idle: Option<&'a Clip>,
    /// Without it, the run is played slower.
    pub walk: Option<&'a Clip>,
    /// Without it, the walk is played faster.
    pub run: Option<&'a Clip>,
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
    feet: Option<[usize; 2]>,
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
        let feet = humanoid.map(|humanoid| Side::BOTH.map(|side| humanoid.leg(side).foot)).or(walk.feet);
        Ok(Self { idle, walk, run, strides, thresholds, facing, feet, leg_length, standing_heights })
    }

    /// The [heading](throng_math::heading) that the character walks along in its own space: 0 for +Z. Take it from an
    /// agent's heading to place the model.
    pub fn facing(&self) -> f32 {
        self.facing
    }

    /// The joints of the left and the right foot: a humanoid's ankles, or else the hindmost that are seen to step.
    pub fn feet(&self) -> Option<[usize; 2]> {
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
            cycle.clip = replace(&cycle.clip)?;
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

    /// Moves each gait on by `dt` seconds, at its agent's speed over the ground in metres a second. A speed or a `dt`
    /// that is negative or NaN counts as 0.
    ///
    /// # Panics
    /// Unless there is a speed for each gait.
    pub fn advance(&self, gaits: &mut [Gait], speeds: &[f32], dt: f32) {
        /// In seconds; it keeps phases small enough to have a fraction.
        const LONGEST_STEP: f32 = 1000.0;

        assert_eq!(gaits.len(), speeds.len(), "there must be a speed for each gait");
        let dt = if dt > 0.0 { dt.min(LONGEST_STEP) } else { 0.0 };
        let (easing, largest_change) = (dt / (dt + PACE_LAG), dt * FASTEST_PACE_CHANGE);
        let [walk_begins, walk_ends, run_begins] = self.thresholds;
        let (walk_slope, run_slope) = (1.0 / walk_begins, 1.0 / (run_begins - walk_ends));
        let fastest_cadence = FASTEST_PLAYBACK / self.walk.stride_time.min(self.run.stride_time);
        let (idle_step, phase_step) = (dt / self.idle.stride_time, dt / self.strides);

        for (gait, &speed) in gaits.iter_mut().zip(speeds) {
            let speed = speed.max(0.0);
            let target = unit_interval(speed * walk_slope) + unit_interval((speed - walk_ends) * run_slope);
            let gap = target - gait.pace;
            let eased = gait.pace + (gap * easing).clamp(-largest_change, largest_change);
            gait.pace = if gap.abs() > PACE_REACHED { eased } else { target };

            // While the pace catches up with a sudden start, its short strides would call for a flurry of steps.
            let cadence = (speed / self.stride_length(gait.pace.max(target.min(1.0)))).min(fastest_cadence);
            gait.phase = fraction(gait.phase + cadence * phase_step);
            gait.idle_phase = fraction(gait.idle_phase + idle_step);
        }
    }

    /// How far one stride carries a character at a pace, in metres. Feet blend as the poses do, so this does too.
    #[inline]
    fn stride_length(&self, pace: f32) -> f32 {
        let (walking, running) = (pace.clamp(PACE_REACHED, 1.0), (pace - 1.0).max(0.0));
        self.walk.stride_length * walking + (self.run.stride_length - self.walk.stride_length) * running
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

    /// A box around the skin at every gait, in the model's own units, for culling a character before it is posed.
    ///
    /// It holds poses that span the clips and their blends, a thousand for each stride, with a margin for those in
    /// between. That takes milliseconds, so keep the result.
    ///
    /// # Panics
    /// If the skin is for another skeleton.
    pub fn bounds(&self, skin: &Skin, vertices: &SkinBounds) -> Aabb {
        const PHASES: usize = 64;
        const IDLE_PHASES: usize = 12;
        const IDLE_POSES_PER_SECOND: f32 = 30.0;
        /// Of each kind. A prime, so that in a long clip they don't all fall on one moment of the stride.
        const MOST_STEPS: usize = 20_011;
        /// As a share of the box's diagonal.
        const MARGIN: f32 = 0.04;

        let share = |step: usize, steps: usize| step as f32 / steps as f32;
        let gait = |phase, idle_phase, pace| Gait { phase, idle_phase, pace };
        let idle_steps = ((self.idle.stride_time * IDLE_POSES_PER_SECOND) as usize).clamp(PHASES * 4, MOST_STEPS);
        let idling = (0..idle_steps).map(|step| gait(0.0, share(step, idle_steps), 0.0));
        let moving_steps = (PHASES * self.strides as usize).min(MOST_STEPS);
        let moving = (0..moving_steps).flat_map(|step| {
            let phase = share(step, moving_steps);
            let starting =
                (0..IDLE_PHASES).map(move |idle| gait(phase, share(idle, IDLE_PHASES), share(idle % 3 + 1, 4)));
            starting.chain([1.0, 1.25, 1.5, 1.75, 2.0].map(|pace| gait(phase, 0.0, pace)))
        });

        let (mut scratch, mut palette) = (PoseScratch::new(), vec![Affine::IDENTITY; skin.len()]);
        let bounds = idling.chain(moving).fold(Aabb::EMPTY, |bounds, gait| {
            skin.pose(&[self.playback(gait)], &mut scratch, &mut palette);
            bounds.union(&vertices.posed(&palette))
        });
        if bounds.is_empty() { bounds } else { bounds.grown(bounds.size().norm() * MARGIN) }
    }
}
