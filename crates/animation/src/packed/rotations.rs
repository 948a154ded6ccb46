//! Moving rotations.
//!
//! A key is `before * turn * after`. The two outer factors belong to the track, and are chosen so that the turns
//! centre on no rotation and spread most along X and least along Z: a knee or a finger needs bits for X alone. A turn
//! is stored as its stereographic projection (modified Rodrigues parameters), which has three numbers, covers every
//! rotation without a special case, and is undone with one division.

use throng_math::nalgebra::Rotation3;
use throng_math::simd::*;
use throng_math::{Matrix3, Quaternion, UnitQuaternion, Vector3, Vector4};

use super::bits::{BitWriter, Run, WIDEST_CODE, Words, width_for};
use crate::channels::Block;
use crate::keys::unit_rotation;
use crate::lanes::{Quaternions, Row};

/// The most that a joint may turn between two frames, in radians, for [`Slerp`] to hold.
pub(crate) const WIDEST_TURN: f32 = std::f32::consts::FRAC_PI_2;

/// The most radians of error that one unit of error in the projection can cause: 4 at a key, and 1 / cos 22.5° times
/// that half way round the widest turn.
const RADIANS_PER_UNIT: f32 = 4.33;

/// One joint's keys as projected turns, and how many bits they need.
pub(crate) struct FittedRotation {
    joint: u16,
    before: [i16; 4],
    after: [i16; 4],
    turns: Vec<Vector3<f32>>,
    step: f32,
    pub(super) widths: [u32; 3],
}

impl FittedRotation {
    /// `error` is in radians.
    pub(crate) fn new(joint: usize, keys: &[UnitQuaternion<f32>], error: f32) -> Self {
        let turns_between = |before: UnitQuaternion<f32>, after: UnitQuaternion<f32>| -> Vec<Vector3<f32>> {
            keys.iter().map(|key| project(before.inverse() * key * after.inverse())).collect()
        };
        let mean = mean_rotation(keys);
        let (axes, centre) = principal_box(&turns_between(mean, UnitQuaternion::identity()));

        // Any pair would do, so rounding them to 16 bits costs no accuracy: the turns are taken afterwards.
        let [before, after] = [mean * axes * unproject(centre), axes.inverse()].map(round_to_i16);
        let turns = turns_between(unit_rotation(&before.map(f32::from)), unit_rotation(&after.map(f32::from)));

        let extents = turns.iter().fold(Vector3::zeros(), |extents, turn| turn.abs().sup(&extents));
        let finest_step = extents.max() / Run::middle(WIDEST_CODE - 1) as f32;
        let step = coarsest_step(extents, error / RADIANS_PER_UNIT).max(finest_step);
        let widths = extents.map(|extent| width_for(2 * (extent / step + 0.5) as u32)).into();
        Self { joint: joint as u16, before, after, turns, step, widths }
    }
}

fn mean_rotation(keys: &[UnitQuaternion<f32>]) -> UnitQuaternion<f32> {
    let add = |sum: Vector4<f32>, key: &UnitQuaternion<f32>| sum + key.coords * sum.dot(&key.coords).signum();
    unit_rotation(keys.iter().fold(Vector4::zeros(), add).as_slice())
}

/// The axes along which points spread, widest first, and the middle of their bounds along those.
fn principal_box(points: &[Vector3<f32>]) -> (UnitQuaternion<f32>, Vector3<f32>) {
    /// Rough axes only cost bits, so the solver may give up.
    const MOST_ITERATIONS: usize = 32;

    let scatter: Matrix3<f32> = points.iter().map(|point| point * point.transpose()).sum();
    let axes = scatter.try_symmetric_eigen(1e-5, MOST_ITERATIONS).map_or_else(UnitQuaternion::identity, |eigen| {
        let mut order = [0, 1, 2];
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let [x, y, _] = order.map(|axis| eigen.eigenvectors.column(axis).into_owned());
        let basis = Rotation3::from_basis_unchecked(&[x, y, x.cross(&y)]);
        unit_rotation(UnitQuaternion::from_rotation_matrix(&basis).coords.as_slice())
    });
    let bounds = throng_math::Aabb::around(points.iter().map(|point| (axes.inverse() * point).into()));
    (axes, bounds.center().coords)
}

/// The widest spacing of a grid through the origin that comes within `error` of every point in a box. An axis that is
/// thinner than half a step contributes only its extent, which leaves more for the others.
fn coarsest_step(extents: Vector3<f32>, error: f32) -> f32 {
    let mut extents: [f32; 3] = extents.into();
    extents.sort_by(f32::total_cmp);
    let (mut spare, mut half_step) = (error * error, 0.0);
    for (extent, axes_left) in extents.into_iter().zip([3.0, 2.0, 1.0]) {
        half_step = (spare / axes_left).sqrt();
        if extent >= half_step {
            break;
        }
        spare -= extent * extent;
    }
    2.0 * half_step
}

fn project(rotation: UnitQuaternion<f32>) -> Vector3<f32> {
    rotation.imag() / (1.0 + rotation.w.abs()).copysign(rotation.w)
}

fn unproject(point: Vector3<f32>) -> UnitQuaternion<f32> {
    UnitQuaternion::new_normalize(Quaternion::from_parts(1.0 - point.norm_squared(), point * 2.0))
}

fn round_to_i16(rotation: UnitQuaternion<f32>) -> [i16; 4] {
    rotation.coords.map(|component| (component * f32::from(i16::MAX)).round() as i16).into()
}

/// Eight joints. The outer factors are not of unit length; the product is normalised.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RotationGroup {
    pub(super) joints: [u16; LANES],
    before: [[i16; LANES]; 4],
    after: [[i16; LANES]; 4],
    step: [f32; LANES],
    axes: [Run; 3],
}

impl RotationGroup {
    pub(super) fn pack(lanes: [&FittedRotation; LANES], writer: &mut BitWriter) -> Self {
        let axes = [0, 1, 2].map(|axis| {
            let width = lanes.iter().map(|lane| lane.widths[axis]).fold(0, u32::max);
            writer.write(width, lanes[0].turns.len(), |lane, frame| {
                let steps = lanes[lane].turns[frame][axis] / lanes[lane].step;
                Run::middle(width).saturating_add_signed((steps + 0.5_f32.copysign(steps)) as i32)
            })
        });
        Self {
            joints: lanes.map(|lane| lane.joint),
            before: [0, 1, 2, 3].map(|component| lanes.map(|lane| lane.before[component])),
            after: [0, 1, 2, 3].map(|component| lanes.map(|lane| lane.after[component])),
            step: lanes.map(|lane| lane.step),
            axes,
        }
    }

    #[inline(always)]
    pub(super) fn sample<S: Simd>(&self, simd: S, words: &[Words], frame: usize, slerp: &Slerp, blocks: &mut [Block]) {
        let x = self.read_axis(simd, 0, words, frame);
        let y = self.read_axis(simd, 1, words, frame);
        let z = self.read_axis(simd, 2, words, frame);
        let turn = slerp.direction(simd, unproject_lanes(x[0], y[0], z[0]), unproject_lanes(x[1], y[1], z[1]));

        let mut rows = [Row::ZERO; 4];
        (widen(simd, &self.before) * turn * widen(simd, &self.after)).normalized().store(&mut rows);
        let [x, y, z, w] = &rows;
        for lane in 0..LANES {
            write(blocks, self.joints[lane], [x.0[lane], y.0[lane], z.0[lane], w.0[lane]]);
        }
    }

    #[inline(always)]
    fn read_axis<S: Simd>(&self, simd: S, axis: usize, words: &[Words], frame: usize) -> [f32x8<S>; 2] {
        let [from, to] = self.axes[axis].read_pair(simd, words, frame);
        let (middle, step) = (Run::middle(self.axes[axis].width()) as f32, f32x8::load_array_ref(simd, &self.step));
        [(from - middle) * step, (to - middle) * step]
    }
}

#[inline(always)]
pub(super) fn write(blocks: &mut [Block], joint: u16, rotation: [f32; 4]) {
    let (rows, lane) = (&mut blocks[usize::from(joint) / LANES].rotation, usize::from(joint) % LANES);
    [rows[0].0[lane], rows[1].0[lane], rows[2].0[lane], rows[3].0[lane]] = rotation;
}

#[inline(always)]
fn unproject_lanes<S: Simd>(x: f32x8<S>, y: f32x8<S>, z: f32x8<S>) -> Quaternions<S> {
    let scale = 2.0 / ((x * x + y * y) + (z * z + 1.0));
    Quaternions { x: x * scale, y: y * scale, z: z * scale, w: scale - 1.0 }
}

#[inline(always)]
fn widen<S: Simd>(simd: S, [x, y, z, w]: &[[i16; LANES]; 4]) -> Quaternions<S> {
    #[inline(always)]
    fn row<S: Simd>(simd: S, numbers: &[i16; LANES]) -> f32x8<S> {
        let (low, high) = fearless_simd::i16x8::load_array_ref(simd, numbers).widen();
        low.combine(high).to_float()
    }
    Quaternions { x: row(simd, x), y: row(simd, y), z: row(simd, z), w: row(simd, w) }
}

/// Slerp by one share `t` for many pairs, with no trigonometry.
///
/// Its weights `sin(tθ) / sin θ` are power series in `cos θ - 1` (Eberly, "A Fast and Accurate Algorithm for Computing
/// SLERP"), whose coefficients depend on `t` alone. Five terms are good to 1e-5 radians up to the [`WIDEST_TURN`].
pub(super) struct Slerp {
    /// For each power, the coefficients of the two ends.
    series: [[f32; 2]; 5],
}

impl Slerp {
    #[inline(always)]
    pub(super) fn new(t: f32) -> Self {
        let shares = [1.0 - t, t];
        let mut series = [shares; 5];
        for power in 1..series.len() {
            let k = power as f32;
            for end in 0..2 {
                let ratio = (shares[end] * shares[end] - k * k) * (1.0 / (k * (2.0 * k + 1.0)));
                series[power][end] = series[power - 1][end] * ratio;
            }
        }
        Self { series }
    }

    /// The result, of nearly unit length.
    #[inline(always)]
    fn direction<S: Simd>(&self, simd: S, from: Quaternions<S>, to: Quaternions<S>) -> Quaternions<S> {
        let cosine = from.dot(to);
        let shortfall = cosine.abs() - 1.0;
        let [lower @ .., highest] = &self.series;
        let (mut of_from, mut of_to) = (f32x8::splat(simd, highest[0]), f32x8::splat(simd, highest[1]));
        for coefficients in lower.iter().rev() {
            of_from = of_from * shortfall + coefficients[0];
            of_to = of_to * shortfall + coefficients[1];
        }
        from.scaled(of_from) + to.scaled(of_to.copysign(cosine))
    }
}
