//! Keys as they are authored, checked and evaluated one at a time.

use throng_math::{Quaternion, UnitQuaternion, scalar};

use crate::{Interpolation, KeyError, Property, Track};

/// Squares of numbers up to this are still finite.
const LARGEST: f32 = 1e15;

/// A view of a track's or a curve's keys.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    pub(crate) interpolation: Interpolation,
    pub(crate) times: &'a [f32],
    pub(crate) values: &'a [f32],
    /// How many numbers make one value.
    pub(crate) width: usize,
    pub(crate) are_rotations: bool,
}

impl<'a> Keys<'a> {
    pub(crate) fn of(track: &'a Track, width: usize) -> Self {
        let are_rotations = track.property == Property::Rotation;
        Self { interpolation: track.interpolation, times: &track.times, values: &track.values, width, are_rotations }
    }

    pub(crate) fn check(&self) -> Result<(), KeyError> {
        let expected = self.times.len() * self.stride();
        let first_unusable =
            |numbers: &[f32]| numbers.iter().position(|number| !(0.0..=LARGEST).contains(&number.abs()));
        if self.times.is_empty() {
            return Err(KeyError::Empty);
        }
        if self.values.len() != expected {
            return Err(KeyError::ValueCount { expected, found: self.values.len() });
        }
        if let Some(key) = first_unusable(self.times).or(first_unusable(self.values).map(|at| at / self.stride())) {
            return Err(KeyError::NotFinite { key });
        }
        match self.times.windows(2).position(|pair| pair[1] < pair[0]) {
            Some(before) => Err(KeyError::OutOfOrder { key: before + 1 }),
            None => Ok(()),
        }
    }

    pub(crate) fn value(&self, key: usize) -> &'a [f32] {
        &self.values[key * self.stride() + usize::from(self.is_spline()) * self.width..][..self.width]
    }

    pub(crate) fn sample(&self, time: f32, out: &mut [f32]) {
        let next = self.times.partition_point(|&key_time| key_time <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.times[key] == time {
            out.copy_from_slice(self.value(key));
        } else {
            self.sample_span(key, (time - self.times[key]) / (self.times[next] - self.times[key]), out);
        }
    }

    /// The value a share `t` of the way from a key to the next. Rotations are not normalised.
    pub(crate) fn sample_span(&self, key: usize, t: f32, out: &mut [f32]) {
        let (from, to) = (self.value(key), self.value(key + 1));
        match self.interpolation {
            Interpolation::Step => out.copy_from_slice(from),
            Interpolation::Linear => interpolate(self.are_rotations, from, to, t, out),
            Interpolation::CubicSpline => {
                for (component, out) in out.iter_mut().enumerate() {
                    let ([a, b, c, d], s) = (self.control_points(key, component), 1.0 - t);
                    *out = s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d);
                }
            }
        }
    }

    /// The greatest value that a convex function takes on the curve, or somewhat more for a spline, which is bounded
    /// by its control points.
    pub(crate) fn greatest(&self, measure: impl Fn(&[f32]) -> f32) -> f32 {
        let mut greatest = (0..self.times.len()).map(|key| measure(self.value(key))).fold(0.0, f32::max);
        if self.is_spline() {
            let mut point = Vec::with_capacity(self.width);
            for (key, handle) in (0..self.times.len() - 1).flat_map(|key| [(key, 1), (key, 2)]) {
                point.clear();
                point.extend((0..self.width).map(|component| self.control_points(key, component)[handle]));
                greatest = greatest.max(measure(&point));
            }
        }
        greatest
    }

    /// How far apart two values are. For rotations, it bounds how far a point at radius 1 moves between them.
    pub(crate) fn distance(&self, a: &[f32], b: &[f32]) -> f32 {
        if self.are_rotations {
            let (a, b) = (unit_rotation(a).coords, unit_rotation(b).coords);
            2.0 * (a - b).norm_squared().min((a + b).norm_squared()).sqrt()
        } else {
            a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
        }
    }

    /// A spline's span from a key to the next, as a Bézier curve.
    fn control_points(&self, key: usize, component: usize) -> [f32; 4] {
        let number = |part: usize| self.values[(key * 3 + part) * self.width + component];
        let (from, out_tangent, in_tangent, to) = (number(1), number(2), number(3), number(4));
        let third = (self.times[key + 1] - self.times[key]) / 3.0;
        [from, from + out_tangent * third, to - in_tangent * third, to]
    }

    fn is_spline(&self) -> bool {
        self.interpolation == Interpolation::CubicSpline
    }

    fn stride(&self) -> usize {
        if self.is_spline() { self.width * 3 } else { self.width }
    }
}

/// Some times in rising order, each once.
pub(crate) fn merged_times(times: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let mut times = Vec::from_iter(times);
    times.sort_by(f32::total_cmp);
    times.dedup();
    times
}

/// Lerp, or slerp along the short arc.
pub(crate) fn interpolate(are_rotations: bool, from: &[f32], to: &[f32], t: f32, out: &mut [f32]) {
    /// In radians. Below it, lerp is slerp to within rounding.
    const SMALL_ANGLE: f32 = 0.01;

    if are_rotations {
        let (from, to) = (unit_rotation(from).coords, unit_rotation(to).coords);
        let to = if from.dot(&to) < 0.0 { -to } else { to };
        let angle = scalar::acos(from.dot(&to));
        let share = |t: f32| if angle < SMALL_ANGLE { t } else { scalar::sin(t * angle) };
        out.copy_from_slice((from * share(1.0 - t) + to * share(t)).normalize().as_slice());
    } else {
        for ((out, from), to) in out.iter_mut().zip(from).zip(to) {
            *out = from + (to - from) * t;
        }
    }
}

/// The rotation that `x, y, z, w` of any length stand for. Four zeros are no rotation, as viewers show them.
pub(crate) fn unit_rotation(components: &[f32]) -> UnitQuaternion<f32> {
    let [x, y, z, w] = [components[0], components[1], components[2], components[3]];
    let length = (x * x + y * y + z * z + w * w).sqrt();
    if !length.is_normal() {
        return UnitQuaternion::identity();
    }
    UnitQuaternion::new_unchecked(Quaternion::new(w / length, x / length, y / length, z / length))
}
