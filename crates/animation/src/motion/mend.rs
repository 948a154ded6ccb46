//! Makes a loop's ends agree.

use super::frames;
use crate::offset::Offset;
use crate::{AnimationError, Clip, Layer, Pose, Track};

/// How often a correction is sampled, in frames a second. Velocities are measured over one such frame.
const FRAME_RATE: f32 = 60.0;

/// A window has at least this many frames, however short it is.
const FEWEST_FRAMES: f32 = 8.0;

/// A clip whose two ends agree in pose and in velocity, so that it loops with neither a jump nor a jolt.
///
/// The ends meet half way. Each is corrected over `window` seconds, or half the clip if that is less, and the rest of
/// the clip stays as it is. Travel would be undone like any other difference, so take it out first; see
/// [`RootMotion::with_mended_loop`](super::RootMotion::with_mended_loop).
pub fn mend_loop(clip: &Clip, window: f32) -> Result<Clip, AnimationError> {
    AnimationError::unless_positive("a loop's mending window", window)?;
    let window = window.min(clip.period() / 2.0);
    let frame = (1.0 / FRAME_RATE).min(window / FEWEST_FRAMES);
    let (start, end) = (clip.start(), clip.duration());
    if start + frame == start || end - frame == end {
        return Ok(clip.clone());
    }
    let ends = corrections(clip, frame, window);

    let originals = clip.tracks();
    let mut tracks: Vec<Track> =
        originals.iter().map(|track| Track { times: vec![], values: vec![], ..*track }).collect();
    let mut times = frames(clip, &originals, 1.0 / frame);
    times.retain(|time| (start + frame * 1.5..end - frame * 1.5).contains(time));
    let mut pose = Pose::rest(clip.skeleton());
    for time in [start, start + frame].into_iter().chain(times).chain([end - frame, end]) {
        let (correction, depth) =
            if time - start < end - time { (&ends[0], time - start) } else { (&ends[1], end - time) };
        clip.sample(time, &mut pose);
        if depth < window {
            correction.at(depth / window).add_to(&mut pose, 1.0);
        }
        for (track, original) in tracks.iter_mut().zip(&originals) {
            if depth < window + frame || original.times.binary_search_by(|key| key.total_cmp(&time)).is_ok() {
                track.append_key(time, &pose);
            }
        }
    }
    clip.with_tracks(clip.skeleton(), &tracks)
}

/// What is added near one end: a cubic that fades to nothing, with no slope, across the window.
struct Correction {
    value: Offset,
    slope: Offset,
}

impl Correction {
    /// The one that takes the poses at the end, and a share `inside` of the window from it, to two others.
    fn new(from: &[Pose; 2], to: [&Pose; 2], inside: f32) -> Self {
        let (mut value, mut slope) = (Offset::default(), Offset::default());
        value.measure(&from[0], to[0]);
        slope.measure(&from[1], to[1]);
        let [of_value, of_slope] = hermite(inside);
        slope.combine(1.0 / of_slope, &value, -of_value / of_slope);
        Self { value, slope }
    }

    fn at(&self, share: f32) -> Offset {
        let ([of_value, of_slope], mut sum) = (hermite(share), self.value.clone());
        sum.combine(of_value, &self.slope, of_slope);
        sum
    }
}

/// The corrections at the start and at the end, which lead both through the mean pose at the mean velocity.
fn corrections(clip: &Clip, frame: f32, window: f32) -> [Correction; 2] {
    let sampled = |time| {
        let mut pose = Pose::rest(clip.skeleton());
        clip.sample(time, &mut pose);
        pose
    };
    let head = [clip.start(), clip.start() + frame].map(sampled);
    let tail = [clip.duration(), clip.duration() - frame].map(sampled);

    let mut seam = head[0].clone();
    seam.blend(Layer::new(&tail[0], 0.5));
    let (mut step, mut last_step) = (Offset::default(), Offset::default());
    step.measure(&head[0], &head[1]);
    last_step.measure(&tail[1], &tail[0]);
    step.combine(0.5, &last_step, 0.5);

    [(head, 1.0), (tail, -1.0)].map(|(poses, direction)| {
        let mut neighbour = seam.clone();
        step.add_to(&mut neighbour, direction);
        Correction::new(&poses, [&seam, &neighbour], frame / window)
    })
}

/// How much of its first value and first slope a cubic has, a share of the way to where both are zero.
fn hermite(share: f32) -> [f32; 2] {
    let left = (1.0 - share) * (1.0 - share);
    [left * (1.0 + 2.0 * share), left * share]
}
