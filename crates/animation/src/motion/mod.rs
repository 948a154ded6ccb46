//! Motion extraction: taking a character's travel out of a clip, so that the game moves it and the poses stay in place.
//!
//! ```
//! use throng_animation::motion::{ExtractionSettings, RootMotion};
//! use throng_animation::{Clip, Joint, Skeleton, Tolerance, Track};
//! use throng_math::{Point3, Vector3, heading};
//!
//! let body = Skeleton::new(vec![Joint::default()])?;
//! let travel = Track::translation(0, [(0.0, Vector3::zeros()), (2.0, Vector3::z() * 3.0)]);
//! let walk = Clip::new("walk", &body, &[travel], Tolerance::default())?;
//! let walk = RootMotion::composite(&walk, ExtractionSettings::default())?;
//!
//! // Five seconds of the loop, for a character that faces +X.
//! let step = walk.looping_between(0.0, 5.0);
//! let (position, _) = step.apply(Point3::origin(), heading::of(Vector3::x()));
//! assert!((position.x - 7.5).abs() < 0.01);
//! # Ok::<(), throng_animation::AnimationError>(())
//! ```
//!
//! For clips that walk on the spot, [`Locomotion`](crate::Locomotion) finds the speed from the feet.

mod carriers;
mod extract;
mod mend;
mod step;

pub use extract::{ExtractionSettings, RootMotion};
pub use mend::mend_loop;
pub use step::Motion;

use crate::keys::merged_times;
use crate::{Clip, Track};

/// The times of some tracks' keys and of evenly spaced frames between them, from a clip's start to its end.
fn frames<'a>(clip: &Clip, tracks: impl IntoIterator<Item = &'a Track>, per_second: f32) -> Vec<f32> {
    /// A longer clip gets its frames further apart.
    const MOST_FRAMES: f32 = 65_536.0;
    /// A frame within this share of a frame from a key would add nothing to it.
    const LEAST_GAP: f32 = 0.1;

    let keys = tracks.into_iter().flat_map(|track| track.times.iter().copied());
    let times = merged_times(keys.chain([clip.start(), clip.duration()]));

    let per_second = per_second.min(MOST_FRAMES / clip.period());
    let spans = times.windows(2).flat_map(|span| {
        let count = ((span[1] - span[0]) * per_second - LEAST_GAP).ceil().max(1.0);
        (0..count as u32).map(move |frame| (span[0] + (span[1] - span[0]) * (frame as f32 / count)).min(span[1]))
    });
    spans.chain([clip.duration()]).collect()
}
