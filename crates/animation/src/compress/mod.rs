//! Turns tracks into the [packed](crate::packed) form, within a [`Tolerance`].

mod budget;
mod polyline;
mod schedule;

use std::collections::BTreeMap;

use budget::{Budget, Treatment};
use polyline::Polyline;

use crate::keys::{Keys, unit_rotation};
use crate::packed::{FittedRotation, FittedScalar, Packed, Timeline};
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
    let mut budget = Budget::new(skeleton, sources, tolerance);
    let (mut held_rotations, mut held_scalars, mut moving) = (Vec::new(), Vec::new(), Vec::new());
    let mut spare_keys = polyline::MOST_ADDED_KEYS;
    for (&target, source) in sources {
        let ((joint, property), first) = (target, source.keys.value(0));
        match budget.spend(target) {
            Treatment::Drop => {}
            Treatment::Hold if property == Property::Rotation => {
                held_rotations.push((joint as u16, unit_rotation(first).coords.into()));
            }
            Treatment::Hold => {
                let channels = (0..first.len()).map(|component| skeleton.channel(joint, property, component) as u32);
                held_scalars.extend(channels.zip(first.iter().copied()));
            }
            Treatment::Pack { error } => {
                let (line, error) =
                    Polyline::follow(&source.keys, error, &mut spare_keys).map_err(|fault| (source.index, fault))?;
                moving.push(Moving { target, line, error });
            }
        }
    }
    let timelines = schedule::share_times(&moving).into_iter().map(|(times, tracks)| pack(skeleton, times, &tracks));
    Ok(Packed {
        held_rotations: held_rotations.into(),
        held_scalars: held_scalars.into(),
        timelines: timelines.collect(),
    })
}

fn pack(skeleton: &Skeleton, times: Vec<f32>, tracks: &[&Moving]) -> Timeline {
    let (mut rotations, mut scalars) = (Vec::new(), Vec::new());
    for &&Moving { target: (joint, property), ref line, error } in tracks {
        let values = line.values_at(&times);
        let width = values.len() / times.len();
        if property == Property::Rotation {
            let keys: Vec<_> = values.chunks_exact(width).map(unit_rotation).collect();
            rotations.push(FittedRotation::new(joint, &keys, error));
        } else {
            scalars.extend((0..width).map(|component| {
                let keys = values[component..].iter().step_by(width).copied().collect();
                FittedScalar::new(skeleton.channel(joint, property, component), keys, error / (width as f32).sqrt())
            }));
        }
    }
    Timeline::pack(times, rotations, scalars)
}
