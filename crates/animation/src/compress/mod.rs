//! Turns tracks into the [packed](crate::packed) form, within a [`Tolerance`].

mod budget;
mod levers;
mod polyline;
mod schedule;

use std::collections::BTreeMap;

use budget::Treatment;
use polyline::Polyline;

use crate::keys::{Keys, unit_rotation};
use crate::noise::{rotation_without_noise, without_noise};
use crate::packed::{FittedRotation, FittedScalar, HeldRotations, Packed, Timeline};
use crate::{KeyError, Property, Skeleton, Tolerance};

/// What a track moves. In this order, parents come before their children.
pub(crate) type Target = (usize, Property);

/// A track whose keys have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    /// Its place in the caller's list, for errors.
    pub(crate) index: usize,
    pub(crate) keys: Keys<'a>,
}

/// A track that changes with time, and the error that rounding its keys may add.
struct Moving {
    target: Target,
    line: Polyline,
    error: f32,
}

/// Fails with the index of the track that is at fault.
pub(crate) fn compress(
    skeleton: &Skeleton,
    sources: &BTreeMap<Target, Source<'_>>,
    tolerance: Tolerance,
) -> Result<Packed, (usize, KeyError)> {
    let treatments = budget::plan(skeleton, sources, tolerance);
    let (mut held_rotations, mut held_scalars, mut moving) = (Vec::new(), Vec::new(), Vec::new());
    let mut spare_keys = polyline::MOST_ADDED_KEYS;
    for (&target, source) in sources {
        let ((joint, property), first) = (target, source.keys.value(0));
        match treatments[&target] {
            Treatment::Drop => {}
            Treatment::HoldRounded => HeldRotations::add(&mut held_rotations, joint, unit_rotation(first)),
            Treatment::Hold if property == Property::Rotation => {
                held_scalars.extend(changes(skeleton, target, rotation_without_noise(first).coords.as_slice()));
            }
            Treatment::Hold => held_scalars.extend(changes(skeleton, target, first)),
            Treatment::Pack { error } => {
                let (line, error) =
                    Polyline::follow(&source.keys, error, &mut spare_keys).map_err(|fault| (source.index, fault))?;
                moving.push(Moving { target, line, error });
            }
        }
    }
    let schedule = schedule::share_times(&moving).into_iter();
    let timelines = schedule.filter_map(|(times, tracks)| pack(skeleton, times, &tracks, &mut held_scalars)).collect();
    Ok(Packed { held_rotations: held_rotations.into(), held_scalars: held_scalars.into(), timelines })
}

/// The channels in which a value differs from the rest pose, and their numbers.
fn changes(skeleton: &Skeleton, (joint, property): Target, value: &[f32]) -> impl Iterator<Item = (u32, f32)> {
    let numbers = value.iter().copied().map(without_noise).zip(skeleton.rest_value(joint, property)).enumerate();
    let changed = numbers.filter(|&(_, (number, &rest))| number != rest);
    changed.map(move |(component, (number, _))| (skeleton.channel(joint, property, component) as u32, number))
}

/// Numbers that turn out to hold still, while others of their track move, go to `held`.
fn pack(skeleton: &Skeleton, times: Vec<f32>, tracks: &[&Moving], held: &mut Vec<(u32, f32)>) -> Option<Timeline> {
    let (mut rotations, mut scalars) = (Vec::new(), Vec::new());
    for &&Moving { target: (joint, property), ref line, error } in tracks {
        let values = line.values_at(&times);
        let width = values.len() / times.len();
        if property == Property::Rotation {
            let keys: Vec<_> = values.chunks_exact(width).map(unit_rotation).collect();
            rotations.push(FittedRotation::new(joint, &keys, error));
        } else {
            let error = error / (width as f32).sqrt();
            for (component, &rest) in skeleton.rest_value(joint, property).iter().enumerate() {
                let channel = skeleton.channel(joint, property, component);
                let keys: Vec<f32> = values[component..].iter().step_by(width).copied().collect();
                if keys.iter().any(|key| (key - rest).abs() > error) {
                    let scalar = FittedScalar::new(channel, keys, error);
                    match scalar.as_constant() {
                        Some(constant) => held.push(constant),
                        None => scalars.push(scalar),
                    }
                }
            }
        }
    }
    (rotations.len() + scalars.len() > 0).then(|| Timeline::pack(times, rotations, scalars))
}
