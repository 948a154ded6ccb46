//! Gives a loop back the frame that closes it.
//!
//! Tools that loop by frame leave out the last pose, since it is the first again. Looped by time, such a clip jumps
//! once a round.

use crate::markers::Markers;
use crate::{AnimationError, Clip};

/// A clip whose keys are further apart than this, in seconds, is taken to have frames of this length.
const LONGEST_FRAME: f32 = 1.0 / 20.0;

/// A wider gap is bridged in this many frames all the same.
const MOST_MISSING_FRAMES: f32 = 4.0;

/// A gap of less than this many tolerances can't be seen.
const LEAST_GAP: f32 = 10.0;

/// The clip, made longer by the way back to its first pose if it ends half a frame's motion or more from that.
pub(super) fn closed(clip: Clip) -> Result<Clip, AnimationError> {
    let (start, end) = (clip.start(), clip.duration());
    let frame = (clip.period() / clip.frame_count().max(1) as f32).min(LONGEST_FRAME);
    let markers = Markers::on(&clip);
    let furthest_move = |from: f32, to: f32| markers.longest(markers.moves(from, to)).0;
    let gap = furthest_move(end, start);
    let usual_move = furthest_move(end - frame, end).midpoint(furthest_move(start, start + frame));
    let missing_frames = (gap / usual_move).round().min(MOST_MISSING_FRAMES);
    if !(gap > clip.tolerance().distance * LEAST_GAP && missing_frames >= 1.0) {
        return Ok(clip);
    }

    let mut tracks = clip.tracks();
    for track in &mut tracks {
        let width = track.values.len() / track.times.len();
        if track.times.last() < Some(&end) {
            track.times.push(end);
            track.values.extend_from_within(track.values.len() - width..);
        }
        track.times.push(end + missing_frames * frame);
        track.values.extend_from_within(..width);
    }
    clip.with_tracks(clip.skeleton(), &tracks)
}
