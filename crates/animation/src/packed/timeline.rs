use std::cmp::Reverse;

use throng_math::simd::*;

use super::bits::{BitWriter, Words};
use super::fit::FittedRotation;
use super::key_times::KeyTimes;
use super::rotations::RotationGroup;
use super::scalars::{FittedScalar, ScalarGroup};
use crate::channels::{Block, Channels};

/// Tracks that have their keys at the same times.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timeline {
    times: KeyTimes,
    rotations: Box<[RotationGroup]>,
    scalars: Box<[ScalarGroup]>,
    words: Box<[Words]>,
}

impl Timeline {
    pub(crate) fn pack(times: Vec<f32>, mut rotations: Vec<FittedRotation>, mut scalars: Vec<FittedScalar>) -> Self {
        // A group is as wide as its widest lane, so like goes with like.
        rotations.sort_by_key(|rotation| Reverse(rotation.widths.iter().sum::<u32>()));
        narrow_groups(&mut rotations);
        scalars.sort_by_key(|scalar| Reverse(scalar.width));
        let mut writer = BitWriter::default();
        Self {
            rotations: in_eights(&rotations).map(|lanes| RotationGroup::pack(lanes, &mut writer)).collect(),
            scalars: in_eights(&scalars).map(|lanes| ScalarGroup::pack(lanes, &mut writer)).collect(),
            words: writer.finish(),
            times: KeyTimes::new(times),
        }
    }

    pub(crate) fn times(&self) -> &[f32] {
        self.times.as_slice()
    }

    /// The channels that it moves, with only the first of each rotation's four. Some come twice.
    pub(crate) fn channels(&self) -> impl Iterator<Item = usize> {
        let joints = self.rotations.iter().flat_map(|group| group.joints);
        let scalars = self.scalars.iter().flat_map(|group| group.channels);
        joints.map(|joint| Channels::index(joint.into(), Block::ROTATION_ROW)).chain(scalars.map(|at| at as usize))
    }

    #[inline(always)]
    pub(crate) fn sample<S: Simd>(&self, simd: S, time: f32, channels: &mut Channels) {
        let (frame, t) = self.times.locate(time);
        RotationGroup::sample_all(simd, &self.rotations, &self.words, frame, t, channels.blocks_mut());
        let values = channels.values_mut();
        for group in &self.scalars {
            group.sample(simd, &self.words, frame, t, values);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.times())
            + size_of_val(&*self.rotations)
            + size_of_val(&*self.scalars)
            + size_of_val(&*self.words)
    }
}

/// Trades joints between neighbouring groups wherever that saves bits, since equal sums can hide unlike widths.
fn narrow_groups(rotations: &mut [FittedRotation]) {
    let cost = |lanes: &[FittedRotation]| -> u32 { RotationGroup::widths(lanes).iter().sum() };
    for first in (0..rotations.len().saturating_sub(LANES)).step_by(LANES) {
        let end = rotations.len().min(first + 2 * LANES);
        let both = &mut rotations[first..end];
        for (a, b) in (0..LANES).flat_map(|a| (LANES..end - first).map(move |b| (a, b))) {
            let before = cost(&both[..LANES]) + cost(&both[LANES..]);
            both.swap(a, b);
            if cost(&both[..LANES]) + cost(&both[LANES..]) > before {
                both.swap(a, b);
            }
        }
    }
}

/// The last group is filled up with repeats, which write the same value to the same place again.
fn in_eights<T>(items: &[T]) -> impl Iterator<Item = [&T; LANES]> {
    items.chunks(LANES).map(|chunk| std::array::from_fn(|lane| &chunk[lane.min(chunk.len() - 1)]))
}
