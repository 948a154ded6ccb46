use throng_math::{Affine, setters};

use crate::locomotion::{Crossing, LinkClip};
use crate::{Clip, Gait, JointMask};

/// A character that is less than this share of the picture's height is too small for its feet to be seen sliding: 54
/// pixels of 1,080.
const SMALLEST_NEAR: f32 = 0.05;

/// One that is less than this, 27 pixels, is [`Detail::Far`].
const SMALLEST_MIDDLE: f32 = 0.025;

const MAX_GESTURES: usize = 3;

/// How much work goes into a character's pose. Changes between levels are eased, so it may change in any frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// Every joint in every frame, with planted feet.
    #[default]
    Near,
    /// Every joint in every frame, with no IK.
    Middle,
    /// The joints that show, twelve times a second, with the palette interpolated in between.
    Far,
}

impl Detail {
    /// The level for a character whose height is a share of the picture's.
    pub fn for_size(share: f32) -> Self {
        match share {
            ..SMALLEST_MIDDLE => Self::Far,
            ..SMALLEST_NEAR => Self::Middle,
            _ => Self::Near,
        }
    }
}

/// A clip that shows over a character's gait: a blow, a wave or a crouch.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gesture<'a> {
    /// It must be for the poser's skeleton, and stay on the spot.
    pub clip: &'a Clip,
    /// The seconds into it.
    pub time: f32,
    /// How much of it shows, in `0..=1`.
    pub weight: f32,
    /// The joints that it moves. With none it takes the whole body, and the feet are no longer planted.
    pub mask: Option<&'a JointMask>,
}

impl<'a> Gesture<'a> {
    /// A gesture of the whole body.
    pub fn new(clip: &'a Clip, time: f32, weight: f32) -> Self {
        Self { clip, time, weight, mask: None }
    }

    /// Sets [`mask`](Self::mask).
    #[must_use]
    pub fn with_mask(self, mask: &'a JointMask) -> Self {
        Self { mask: Some(mask), ..self }
    }
}

/// What one character is doing in a frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cue<'a> {
    /// Where it is in its stride.
    pub gait: Gait,
    /// Its speed over the ground in metres a second, from which a far character's next pose is foreseen.
    pub speed: f32,
    /// From the model's space to the world. On a link, place it at [`LinkClip::position`].
    pub placement: Affine,
    /// How finely to pose it.
    pub detail: Detail,
    link: Option<(&'a LinkClip, Crossing)>,
    sequel: Option<(&'a LinkClip, Crossing)>,
    pub(super) gestures: [Option<Gesture<'a>>; MAX_GESTURES],
}

impl<'a> Cue<'a> {
    /// A character on the ground, seen from close by.
    pub fn new(gait: Gait, speed: f32, placement: Affine) -> Self {
        Self { gait, speed, placement, detail: Detail::Near, link: None, sequel: None, gestures: [None; _] }
    }

    setters! {
        with_detail: detail: Detail,
    }

    /// Has it cross a link, with the clip for that.
    #[must_use]
    pub fn with_link(self, clip: &'a LinkClip, crossing: Crossing) -> Self {
        Self { link: Some((clip, crossing)), ..self }
    }

    /// Adds a move that takes over from the link's, as a vault does at the top of a ladder.
    #[must_use]
    pub fn with_sequel(self, clip: &'a LinkClip, crossing: Crossing) -> Self {
        Self { sequel: Some((clip, crossing)), ..self }
    }

    /// Adds a gesture, which shows over all that came before. At least the last three are kept.
    #[must_use]
    pub fn with_gesture(mut self, gesture: Gesture<'a>) -> Self {
        self.gestures.rotate_left(1);
        self.gestures[MAX_GESTURES - 1] = Some(gesture);
        self
    }

    /// Whether nothing shows over its gait.
    pub(super) fn is_plain(&self) -> bool {
        self.links().next().is_none() && self.gestures.iter().all(Option::is_none)
    }

    /// Each shows over the one before.
    pub(super) fn links(&self) -> impl Iterator<Item = (&'a LinkClip, Crossing)> {
        self.link.into_iter().chain(self.sequel)
    }
}
