//! Makes a character's clips ready to be played by distance instead of by time.

use throng_math::Point3;

use super::LocomotionClips;
use super::closing::closed;
use super::contacts::{Contacts, ankle_trails};
use super::footwork::Footwork;
use super::gait::fraction;
use super::travel::on_the_spot;
use crate::humanoid::Humanoid;
use crate::{AnimationError, Clip};

/// What is usual for a way of going.
#[derive(Clone, Copy)]
struct Habit {
    /// How far two steps carry a person, as a multiple of their height, for clips whose feet tell nothing.
    stride: f32,
    /// The least share of a stride for which each foot is flat on the ground.
    contact: f32,
}

const WALKING: Habit = Habit { stride: 0.8, contact: 0.36 };
const RUNNING: Habit = Habit { stride: 1.5, contact: 0.12 };

/// Whose clips are studied.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub(super) humanoid: Option<&'a Humanoid>,
    /// The heading that it walks along in its own space.
    pub(super) facing: f32,
    /// Metres to one of its units.
    pub(super) scale: f32,
}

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
    /// Of the left and the right foot, if it is a humanoid's and they step.
    pub(super) contacts: Option<[Contacts; 2]>,
    /// The left and the right foot, as their motion shows them: a joint, and a point in its space.
    pub(super) feet: Option<[(usize, Point3<f32>); 2]>,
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
            clip: clip.unpacked(),
            stride_length: length * share,
            stride_time: period * share,
            contacts: None,
            feet: None,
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
        self.clip.start() + self.share(strides) * self.clip.period()
    }

    /// How far through the clip that is, in `0..1`.
    #[inline]
    pub(super) fn share(&self, strides: f32) -> f32 {
        fraction(self.offset + strides * self.share_per_stride)
    }
}

/// The idle, the walk and the run, with stand-ins for those that are missing.
pub(super) fn study(clips: LocomotionClips<'_>, rest: &Clip, walker: Walker<'_>) -> Result<[Cycle; 3], AnimationError> {
    let idle = clips.idle.map(|clip| closed(on_the_spot(clip)?.0)).transpose()?;
    let slow = clips.walk.or(clips.run);
    let habit = if clips.walk.is_none() && clips.run.is_some() { RUNNING } else { WALKING };
    let (walk, walk_feet) = moving(slow.unwrap_or(rest), habit, walker)?;

    let run = match clips.walk.and(clips.run) {
        Some(clip) => {
            let (run, run_feet) = moving(clip, RUNNING, walker)?;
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

fn moving(
    clip: &Clip,
    habit: Habit,
    Walker { humanoid, facing, scale }: Walker<'_>,
) -> Result<(Cycle, Footwork), AnimationError> {
    /// In metres, for a size that can't be computed with.
    const USUAL_HEIGHT: f32 = 1.8;

    let (open, velocity) = on_the_spot(clip)?;
    let speed = velocity.map(|velocity| velocity.norm());
    let clip = closed(open)?;
    let feet = Footwork::of(&clip, facing);
    let contacts = humanoid.and_then(|humanoid| {
        let of = |trail: Vec<_>| Contacts::of(&trail, facing, feet.strides(), humanoid.leg_length(), habit.contact);
        let [left, right] = ankle_trails(&clip, humanoid, feet.strides()).map(of);
        Some([left?, right?])
    });
    let under_ankles = contacts.as_ref().map(|[left, right]| left.ground_covered.midpoint(right.ground_covered));
    let height = Some(feet.height() * scale).filter(|height| height.is_normal()).unwrap_or(USUAL_HEIGHT);
    let covered = speed.map(|speed| speed * clip.period()).or(under_ankles).or(feet.ground_covered());
    let measured =
        covered.map(|length| length * scale).filter(|length| (height * SHORTEST_STRIDE..f32::MAX).contains(length));
    let length = measured.unwrap_or(height * habit.stride * feet.strides() as f32);
    Ok((
        Cycle { contacts: measured.and(contacts), feet: feet.hind_feet(), ..Cycle::new(clip, feet.strides(), length) },
        feet,
    ))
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
