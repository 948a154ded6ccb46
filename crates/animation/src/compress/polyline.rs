//! Brings every kind of interpolation down to the one that the sampler has.

use throng_math::scalar;

use crate::keys::{Keys, interpolate, unit_rotation};
use crate::packed::WIDEST_TURN;
use crate::{Interpolation, KeyError};

/// How many keys the splines of one clip may turn into, so that a small file can't ask for gigabytes.
pub(super) const MOST_ADDED_KEYS: usize = 1 << 22;

/// A key of many morph weights counts once for each so many numbers.
const NUMBERS_PER_KEY: usize = 16;

/// How often a spline's span may be halved. A rotation that passes through the zero quaternion never flattens.
const DEEPEST_SPLIT: u32 = 14;

/// The share of a spline's error that goes to flattening it. The rest goes to rounding, where it buys less.
const FLATTENING_SHARE: f32 = 0.75;

/// How much further a cubic can stray from its chord than it does at the three quarter points.
const PEAK_BETWEEN_PROBES: f32 = 1.1;

/// Linear keys at strictly rising times, with no rotation wider than the sampler's slerp allows. A jump is two keys
/// at neighbouring floats.
pub(super) struct Polyline {
    times: Vec<f32>,
    values: Vec<f32>,
    width: usize,
    are_rotations: bool,
    /// How near the quaternions of two successive keys must be.
    least_cosine: f32,
}

impl Polyline {
    /// The line through some keys, and how much of `error` is left over.
    pub(super) fn follow(keys: &Keys<'_>, error: f32, spare_keys: &mut usize) -> Result<(Self, f32), KeyError> {
        let mut line = Self {
            times: Vec::with_capacity(keys.times.len()),
            values: Vec::with_capacity(keys.values.len()),
            width: keys.width,
            are_rotations: keys.are_rotations,
            least_cosine: scalar::cos(WIDEST_TURN / 2.0),
        };
        let flattening = if keys.interpolation == Interpolation::CubicSpline { error * FLATTENING_SHARE } else { 0.0 };
        for (key, &time) in keys.times.iter().enumerate() {
            let repeats_last_time = key > 0 && keys.times[key - 1] == time;
            let next_time = keys.times.get(key + 1).copied();
            if next_time == Some(time) {
                if !repeats_last_time {
                    line.push(time.next_down(), keys.value(key));
                }
                continue;
            }
            line.push(time, keys.value(key));
            match (keys.interpolation, next_time) {
                (Interpolation::Step, Some(next_time)) => line.push(next_time.next_down(), keys.value(key)),
                (Interpolation::CubicSpline, Some(_)) => line.flatten(keys, key, flattening, spare_keys)?,
                _ => {}
            }
        }
        // Keys that all share one time leave two here, so there is always a span to interpolate in.
        Ok((line, error - flattening))
    }

    pub(super) fn times(&self) -> &[f32] {
        &self.times
    }

    pub(super) fn values_at(&self, times: &[f32]) -> Vec<f32> {
        if times == self.times {
            return self.values.clone();
        }
        let Self { width, are_rotations, .. } = *self;
        let keys = Keys {
            interpolation: Interpolation::Linear,
            times: &self.times,
            values: &self.values,
            width,
            are_rotations,
        };
        let mut values = vec![0.0; times.len() * width];
        for (&time, value) in times.iter().zip(values.chunks_exact_mut(width)) {
            keys.sample(time, value);
        }
        values
    }

    /// Adds keys inside a spline's span until straight pieces follow it.
    fn flatten(&mut self, keys: &Keys<'_>, key: usize, error: f32, spare_keys: &mut usize) -> Result<(), KeyError> {
        let (start, length) = (keys.times[key], keys.times[key + 1] - keys.times[key]);
        let [mut from, mut to, mut on_spline, mut on_chord] = [(); 4].map(|()| vec![0.0; self.width]);
        let mut pieces = vec![(0.0, 1.0_f32, 0)];
        while let Some((begin, end, depth)) = pieces.pop() {
            keys.sample_span(key, begin, &mut from);
            keys.sample_span(key, end, &mut to);
            let strays = [0.5, 0.25, 0.75].into_iter().any(|t| {
                keys.sample_span(key, begin + (end - begin) * t, &mut on_spline);
                interpolate(self.are_rotations, &from, &to, t, &mut on_chord);
                keys.distance(&on_spline, &on_chord) * PEAK_BETWEEN_PROBES > error
            });
            if strays && depth < DEEPEST_SPLIT {
                let middle = begin.midpoint(end);
                pieces.extend([(middle, end, depth + 1), (begin, middle, depth + 1)]);
            } else if end < 1.0 {
                let cost = self.width.div_ceil(NUMBERS_PER_KEY);
                *spare_keys = spare_keys.checked_sub(cost).ok_or(KeyError::TooDetailed)?;
                let time = start + length * end;
                if time < keys.times[key + 1].next_down() {
                    // Minutes into a clip, rounding moves the time by enough to matter, so the value must follow it.
                    keys.sample(time, &mut on_spline);
                    self.push(time, &on_spline);
                }
            }
        }
        Ok(())
    }

    /// Does nothing if rounding has left the time no later than the last.
    fn push(&mut self, time: f32, value: &[f32]) {
        if let Some(&last_time) = self.times.last() {
            if time <= last_time {
                return;
            }
            let (last, halfway_time) = (&self.values[self.values.len() - self.width..], last_time.midpoint(time));
            let is_wide =
                self.are_rotations && unit_rotation(last).dot(&unit_rotation(value)).abs() < self.least_cosine;
            if is_wide && last_time < halfway_time && halfway_time < time {
                let mut halfway = [0.0; 4];
                interpolate(true, last, value, (halfway_time - last_time) / (time - last_time), &mut halfway);
                self.times.push(halfway_time);
                self.values.extend(halfway);
            }
        }
        self.times.push(time);
        self.values.extend(value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spline_takes_the_keys_that_its_curvature_needs_or_is_refused() {
        // The parabola t (1 - t), whose chord over a length h strays by h² / 4.
        let (times, values) = (&[0.0, 1.0], &[0.0, 0.0, 1.0, -1.0, 0.0, 0.0]);
        let keys = Keys { interpolation: Interpolation::CubicSpline, times, values, width: 1, are_rotations: false };
        let key_count =
            |mut spare_keys| Polyline::follow(&keys, 0.002, &mut spare_keys).map(|(line, _)| line.times.len());
        assert_eq!(key_count(15), Ok(17));
        assert_eq!(key_count(14), Err(KeyError::TooDetailed));
    }

    #[test]
    fn a_wide_spline_uses_up_the_spare_keys_sooner() {
        let width = 10 * NUMBERS_PER_KEY;
        let mut values = vec![0.0; 6 * width];
        (values[2 * width], values[3 * width]) = (1.0, -1.0);
        let interpolation = Interpolation::CubicSpline;
        let keys = Keys { interpolation, times: &[0.0, 1.0], values: &values, width, are_rotations: false };
        let fits = |mut spare_keys| Polyline::follow(&keys, 0.002, &mut spare_keys).is_ok();
        assert!(fits(150) && !fits(149));
    }
}
