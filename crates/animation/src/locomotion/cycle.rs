//! Makes a character's clips ready to be played by distance instead of by time.

use super::LocomotionClips;
use super::closing::closed;
use super::footwork::Footwork;
use super::gait::fraction;
use super::travel::on_the_spot;
use crate::{AnimationError, Clip};

/// How far two steps carry a person, as a multiple of their height, for clips whose feet tell nothing.
const WALK_STRIDE: f32 = 0.8;
const RUN_STRIDE: f32 = 1.5;

/// A clip that seems to cover less than this share of the height isn't walking, whatever its name.
const SHORTEST_STRIDE: f32 = 0.05;

/// How long a stride takes, in seconds, in a clip that has no length.
const STILL_STRIDE_TIME: f32 = 1.0;

/// A clip shorter than this, in seconds, has no length.
const SHORTEST_CLIP: f32 = 0.01;

/// A clip that loops on the spot.
#[derive(Clone, Debug)]
pub(super) struct Cycle {
    pub(super) clip: Clip,
    /// In metres.
    pub(super) stride_length: f32,
    /// In seconds.
    pub(super) stride_time: f32,
    /// How many strides, of one step with each foot, the clip holds.
    strides: u32,
    /// How far through the clip the first stride begins, in `0..1`.
    offset: f32,
    /// The share of the clip that a stride takes; 0 holds it at the offset.
    share_per_stride: f32,
}

impl Cycle {
    fn new(clip: Clip, strides: u32, length: f32) -> Self {
        let period = if clip.period() < SHORTEST_CLIP { STILL_STRIDE_TIME } else { clip.period() };
        let share = 1.0 / strides as f32;
        Self {
            clip,
            stride_length: length * share,
            stride_time: period * share,
            strides,
            offset: 0.0,
            share_per_stride: share,
        }
    }

    /// In metres a second.
    pub(super) fn speed(&self) -> f32 {
        self.stride_length / self.stride_time
    }

    /// The clip's time after some strides.
    #[inline]
    pub(super) fn time(&self, strides: f32) -> f32 {
        self.clip.start() + fraction(self.offset + strides * self.share_per_stride) * self.clip.period()
    }
}

/// The idle, the walk and the run, with stand-ins for those that are missing.
pub(super) fn study(clips: LocomotionClips<'_>, rest: &Clip, scale: f32) -> Result<[Cycle; 3], AnimationError> {
    let idle = clips.idle.map(|clip| closed(on_the_spot(clip)?.0)).transpose()?;
    let slow = clips.walk.or(clips.run);
    let usual_stride = if clips.walk.is_none() && clips.run.is_some() { RUN_STRIDE } else { WALK_STRIDE };
    let (walk, walk_feet) = moving(slow.unwrap_or(rest), usual_stride, scale)?;

    let run = match clips.walk.and(clips.run) {
        Some(clip) => {
            let (run, run_feet) = moving(clip, RUN_STRIDE, scale)?;
            Cycle { offset: run_feet.offset_to_match(&walk_feet), ..run }
        }
        None => walk.clone(),
    };
    let idle = match idle {
        Some(clip) => Cycle::new(clip, 1, 0.0),
        None => Cycle { offset: walk_feet.passing_moment(), share_per_stride: 0.0, ..walk.clone() },
    };
    Ok([idle, walk, run])
}

fn moving(clip: &Clip, usual_stride: f32, scale: f32) -> Result<(Cycle, Footwork), AnimationError> {
    /// In metres, for a size that can't be computed with.
    const USUAL_HEIGHT: f32 = 1.8;

    let (open, travel) = on_the_spot(clip)?;
    let speed = travel.map(|travel| travel / open.period());
    let clip = closed(open)?;
    let feet = Footwork::of(&clip);
    let height = Some(feet.height() * scale).filter(|height| height.is_normal()).unwrap_or(USUAL_HEIGHT);
    let covered = speed.map(|speed| speed * clip.period()).or(feet.ground_covered());
    let measured =
        covered.map(|length| length * scale).filter(|length| (height * SHORTEST_STRIDE..f32::MAX).contains(length));
    let length = measured.unwrap_or(height * usual_stride * feet.strides() as f32);
    Ok((Cycle::new(clip, feet.strides(), length), feet))
}

/// The fewest strides after which both clips are back where they began. If those are too many, it is the longer clip's,
/// and once in each round of that the shorter skips some whole strides.
pub(super) fn common_strides(walk: &Cycle, run: &Cycle) -> f32 {
    /// Beyond this, the rounding of a phase would begin to show in its speed.
    const MOST_STRIDES: u32 = 1024;

    let (fewer, more) = (walk.strides.min(run.strides), walk.strides.max(run.strides));
    let mut rounds = (more..=MOST_STRIDES).step_by(more as usize);
    rounds.find(|strides| strides.is_multiple_of(fewer)).unwrap_or(more) as f32
}
