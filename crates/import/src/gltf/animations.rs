use std::collections::BTreeMap;

use throng_animation::{Clip, Interpolation, Property, Tolerance, Track};

use super::accessor;
use super::document::Document;
use super::rig::Rig;
use super::schema::{Animation, Channel, Root, item};
use crate::context::Context;
use crate::error::{Fault, Result, Within, fault};
use crate::limits;

/// A clip for each of the file's animations, in order.
pub(super) fn read(
    document: &Document<'_>,
    rig: &Rig,
    tolerance: Tolerance,
    context: &mut Context<'_>,
) -> Result<Vec<Clip>> {
    let root = &document.root;
    limits::KEY_NUMBERS.check(root.animations.iter().flat_map(|animation| declared_numbers(root, animation)))?;

    let results = context.jobs.map(&root.animations, |animation| {
        let (tracks, skipped) = tracks(document, rig, animation)?;
        let name = animation.name.as_deref().unwrap_or_default();
        Ok((Clip::new(name, &rig.skeleton, &tracks, tolerance).map_err(Fault::new)?, skipped))
    });
    let mut clips = Vec::with_capacity(results.len());
    for (index, result) in results.into_iter().enumerate() {
        let (clip, skipped) = Result::within(result, "animation", index)?;
        if let Some(fault) = skipped {
            context.warn(fault!("animation {index}: {}; it and any like it are skipped", fault.cause));
        }
        clips.push(clip);
    }
    Ok(clips)
}

/// How many numbers each channel says that it has. Channels can share accessors, so a small file can say a lot.
fn declared_numbers<'a>(root: &'a Root, animation: &'a Animation) -> impl Iterator<Item = usize> + 'a {
    let samplers = animation.channels.iter().filter_map(|channel| animation.samplers.get(channel.sampler));
    let accessors = samplers.flat_map(|keys| [keys.input, keys.output]).filter_map(|index| root.accessors.get(index));
    accessors.map(|accessor| accessor.count.saturating_mul(accessor::width(accessor).unwrap_or(0)))
}

/// The tracks of an animation, and what was wrong with the first channel that can't be played.
fn tracks(document: &Document<'_>, rig: &Rig, animation: &Animation) -> Result<(Vec<Track>, Option<Fault>)> {
    // Of two channels with one target, the later wins.
    let (mut tracks, mut skipped) = (BTreeMap::new(), None);
    for (index, channel) in animation.channels.iter().enumerate() {
        let Some((track, width)) = track(document, rig, animation, channel).within("channel", index)? else { continue };
        match tidied(track, width).within("channel", index) {
            Ok(track) => _ = tracks.insert((track.joint, track.property), track),
            Err(fault) => _ = skipped.get_or_insert(fault),
        }
    }
    Ok((tracks.into_values().collect(), skipped))
}

/// A channel's keys and how many numbers each value should have, or `None` if it moves nothing in the skeleton.
fn track(
    document: &Document<'_>,
    rig: &Rig,
    animation: &Animation,
    channel: &Channel,
) -> Result<Option<(Track, usize)>> {
    let Some(node) = channel.target.node else { return Ok(None) };
    let Some(joint) = *item(&rig.joint_of, "node", node)? else { return Ok(None) };
    let (property, width) = match channel.target.path.as_str() {
        "translation" => (Property::Translation, 3),
        "rotation" => (Property::Rotation, 4),
        "scale" => (Property::Scale, 3),
        "weights" if rig.morph_weight_counts[joint] > 0 => (Property::MorphWeights, rig.morph_weight_counts[joint]),
        _ => return Ok(None),
    };
    let keys = item(&animation.samplers, "sampler", channel.sampler)?;
    let interpolation = match keys.interpolation.as_deref() {
        Some("STEP") => Interpolation::Step,
        Some("CUBICSPLINE") => Interpolation::CubicSpline,
        _ => Interpolation::Linear,
    };
    let (times, values) = (document.numbers(keys.input)?.values, document.numbers(keys.output)?.values);
    Ok(Some((Track { joint, property, interpolation, times, values }, width)))
}

/// The track without keys that hold NaN or go back in time, which a bad bake in a modelling tool leaves.
fn tidied(track: Track, width: usize) -> Result<Track> {
    let per_key = if track.interpolation == Interpolation::CubicSpline { 3 * width } else { width };
    let needed = track.times.len().saturating_mul(per_key);
    if track.values.len() != needed {
        return Err(fault!(
            "its {} keys need {needed} numbers, but there are {}",
            track.times.len(),
            track.values.len()
        ));
    }
    let (mut times, mut values) = (Vec::with_capacity(track.times.len()), Vec::with_capacity(needed));
    for (&time, key) in track.times.iter().zip(track.values.chunks_exact(per_key)) {
        let is_finite = time.is_finite() && key.iter().all(|value| value.is_finite());
        if is_finite && times.last().is_none_or(|&last| last <= time) {
            times.push(time);
            values.extend_from_slice(key);
        }
    }
    if times.is_empty() {
        return Err(fault!("it has no usable keys"));
    }
    Ok(Track { times, values, ..track })
}
