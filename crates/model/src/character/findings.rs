use std::fmt;
use std::ops::RangeInclusive;

use throng_animation::Clip;

use super::{Character, Role, names};
use crate::ModelError;

/// The heights, from a mouse to a giant, that are believable if the units are metres, as glTF says they are.
const LIKELY_HEIGHTS: RangeInclusive<f32> = 0.05..=20.0;

/// A jump at a loop's seam shows once it is this share of the character's height.
const VISIBLE_GAP: f32 = 0.03;

/// A change of velocity at a seam shows once it is this many heights a second...
const VISIBLE_JOLT: f32 = 0.25;

/// ...and this many times the largest inside the clip.
const JOLT_FACTOR: f32 = 2.0;

/// Something that would make a character look wrong. It prints as a sentence that says what to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// There is no mesh, or only a flat one.
    NoHeight,
    /// Its height is unlikely in metres.
    DoubtfulScale {
        /// In its own units.
        height: f32,
    },
    /// Skinned vertices had no weight.
    UnweightedVertices {
        /// How many.
        count: usize,
    },
    /// No clip is a walk or a run.
    NoGait,
    /// A clip that loops ends in another pose than it starts in.
    LoopGap {
        /// The clip's name.
        clip: String,
        /// The name of the joint that jumps furthest.
        joint: String,
        /// How far, as a share of the character's height.
        gap: f32,
    },
    /// A clip that loops ends at another velocity than it starts at.
    LoopJolt {
        /// The clip's name.
        clip: String,
        /// The name of the joint whose velocity changes most.
        joint: String,
        /// By how much, in character heights a second.
        jolt: f32,
    },
}

impl Character {
    /// What would look wrong. Clips count as loops if they have a role, or `loop` or `cycle` in their name.
    pub fn findings(&self) -> Result<Vec<Finding>, ModelError> {
        let height = match self.stature() {
            Err(ModelError::NoHeight) => return Ok(vec![Finding::NoHeight]),
            stature => stature?.height,
        };
        let mut findings = Vec::new();
        if !LIKELY_HEIGHTS.contains(&height) {
            findings.push(Finding::DoubtfulScale { height });
        }
        if self.unweighted_vertices > 0 {
            findings.push(Finding::UnweightedVertices { count: self.unweighted_vertices });
        }
        if self.clip_for(Role::Walk).or(self.clip_for(Role::Run)).is_none() {
            findings.push(Finding::NoGait);
        }
        for (index, clip) in self.clips.iter().enumerate() {
            if self.roles.contains(&Some(index)) || names::has_any(&names::words(clip.name()), &["loop", "cycle"]) {
                findings.extend(self.seam_finding(clip, height)?);
            }
        }
        Ok(findings)
    }

    fn seam_finding(&self, clip: &Clip, height: f32) -> Result<Option<Finding>, ModelError> {
        let seam = clip.loop_seam()?;
        let name_of = |joint: usize| self.skeleton.joints()[joint].name.clone();
        let (clip, gap, jolt) = (clip.name().to_owned(), seam.gap / height, seam.jolt / height);
        Ok(if gap > VISIBLE_GAP {
            Some(Finding::LoopGap { clip, joint: name_of(seam.gap_joint), gap })
        } else if jolt > VISIBLE_JOLT && seam.jolt > seam.inner_jolt * JOLT_FACTOR {
            Some(Finding::LoopJolt { clip, joint: name_of(seam.jolt_joint), jolt })
        } else {
            None
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoHeight => write!(formatter, "it has no mesh, or only a flat one, so it can only lend its clips"),
            Self::DoubtfulScale { height } => write!(
                formatter,
                "it is {height} units tall, which is unlikely in metres; it is scaled to the agent, but clips and \
                 props from other files may not fit"
            ),
            Self::UnweightedVertices { count } => {
                write!(formatter, "{count} vertices have no weight and will stretch; paint weights on them")
            }
            Self::NoGait => write!(formatter, "no clip is named as a walk or a run, so it will glide; name or add one"),
            Self::LoopGap { clip, joint, gap } => write!(
                formatter,
                "clip {clip:?} jumps by {:.0}% of the height at {joint:?} when it loops; copy its first key to its end",
                gap * 100.0
            ),
            Self::LoopJolt { clip, joint, jolt } => write!(
                formatter,
                "clip {clip:?} jolts by {jolt:.1} heights a second at {joint:?} when it loops; match the tangents at \
                 its ends"
            ),
        }
    }
}
