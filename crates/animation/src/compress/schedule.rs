//! Decides which tracks share a timeline.
//!
//! Sharing fills the sampler's lanes and saves it searches, but gives every track a key wherever any has one. Baked
//! clips end up on one timeline; tracks with unrelated times are kept apart, so that a clip's size stays in proportion
//! to its source.

use std::cmp::Reverse;

use super::Moving;
use crate::keys::merged_times;

/// A track may be given this many times its own keys, which is what a group to itself would cost...
const GROWTH_FACTOR: usize = 8;

/// ...and this many more.
const GROWTH_ALLOWANCE: usize = 64;

/// A timeline may grow to this many times the keys of its first track.
const TIMELINE_GROWTH: usize = 2;

/// How many of the latest timelines a track is tried on.
const CANDIDATES: usize = 4;

/// Each timeline's times, and its tracks.
pub(super) fn share_times(tracks: &[Moving]) -> Vec<(Vec<f32>, Vec<&Moving>)> {
    let mut densest_first: Vec<&Moving> = tracks.iter().collect();
    densest_first.sort_by_key(|track| Reverse(track.line.times().len()));

    let mut timelines: Vec<(Vec<f32>, Vec<&Moving>)> = Vec::new();
    for track in densest_first {
        let own_times = track.line.times();
        let most_frames = own_times.len() * GROWTH_FACTOR + GROWTH_ALLOWANCE;
        let home = timelines.iter_mut().rev().take(CANDIDATES).find_map(|(times, members)| {
            let merged = (times.len() <= most_frames).then(|| union(times, own_times))?;
            (merged.len() <= members[0].line.times().len() * TIMELINE_GROWTH).then_some((times, members, merged))
        });
        if let Some((times, members, merged)) = home {
            *times = merged;
            members.push(track);
        } else {
            timelines.push((own_times.to_vec(), vec![track]));
        }
    }
    timelines
}

fn union(a: &[f32], b: &[f32]) -> Vec<f32> {
    if a == b { a.to_vec() } else { merged_times([a, b].concat()) }
}
