//! Moving rotations.
//!
//! A key is `before * turn * after`. The two outer factors belong to the track, and are chosen so that the turns
//! centre on no rotation and spread most along X and least along Z: a knee or a finger needs bits for X alone. A turn
//! is stored as its stereographic projection (modified Rodrigues parameters), which has three numbers, covers every
//! rotation without a special case, and is undone with one division.

use throng_math::nalgebra::Rotation3;
use throng_math::simd::*;
use throng_math::{Matrix3, Quaternion, UnitQuaternion, Vector3, Vector4};

use super::bits::{BitWriter, Run, WIDEST_CODE, Words, middle_code, width_for};
use super::short::{UNIT, round_to_i16, widen};
use super::slerp::Slerp;
use crate::channels::Block;
use crate::keys::unit_rotation;
use crate::lanes::{Quaternions, Row};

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
        let finest_step = extents.max() / middle_code(WIDEST_CODE - 1) as f32;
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

/// Eight joints.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RotationGroup {
    pub(super) joints: [u16; LANES],
    before: [[i16; LANES]; 4],
    after: [[i16; LANES]; 4],
    step: [f32; LANES],
    axes: [Run; 3],
}

impl RotationGroup {
    /// The bits that each axis of a group would take.
    pub(super) fn widths<'a>(lanes: impl IntoIterator<Item = &'a FittedRotation>) -> [u32; 3] {
        lanes.into_iter().fold([0; 3], |widest, lane| [0, 1, 2].map(|axis| widest[axis].max(lane.widths[axis])))
    }

    pub(super) fn pack(lanes: [&FittedRotation; LANES], writer: &mut BitWriter) -> Self {
        let axes = [0, 1, 2].map(|axis| {
            let width = Self::widths(lanes)[axis];
            writer.write(width, lanes[0].turns.len(), |lane, frame| {
                let steps = lanes[lane].turns[frame][axis] / lanes[lane].step;
                middle_code(width).saturating_add_signed((steps + 0.5_f32.copysign(steps)) as i32)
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

    /// Writes the groups' rotations.
    ///
    /// One group is a single chain of dependent steps, too long for the CPU to look past. So several go through each
    /// step in turn, and overlap.
    #[inline(always)]
    pub(super) fn sample_all<S: Simd>(
        simd: S,
        groups: &[Self],
        words: &[Words],
        frame: usize,
        t: f32,
        blocks: &mut [Block],
    ) {
        const AT_ONCE: usize = 4;

        let slerp = Slerp::new(t);
        let mut work = [[[Row::ZERO; 4]; 2]; AT_ONCE];
        for groups in groups.chunks(AT_ONCE) {
            for (group, [turn, next]) in groups.iter().zip(&mut work) {
                let turns = group.read_turns(simd, words, frame);
                turns[0].store(turn);
                turns[1].store(next);
            }
            for [turn, next] in &mut work[..groups.len()] {
                slerp.between(Quaternions::load(simd, turn), Quaternions::load(simd, next)).store(turn);
            }
            for (group, [turn, _]) in groups.iter().zip(&mut work) {
                let rotation = widen(simd, &group.before) * Quaternions::load(simd, turn) * widen(simd, &group.after);
                rotation.shrunk_to_unit(UNIT * UNIT).store(turn);
            }
            for (group, [rotation, _]) in groups.iter().zip(&work) {
                for (lane, joint) in group.joints.into_iter().map(usize::from).enumerate() {
                    for (row, component) in blocks[joint / LANES].rotation.iter_mut().zip(rotation) {
                        row.0[joint % LANES] = component.0[lane];
                    }
                }
            }
        }
    }

    /// The turns at a frame and at the next.
    #[inline(always)]
    fn read_turns<S: Simd>(&self, simd: S, words: &[Words], frame: usize) -> [Quaternions<S>; 2] {
        let x = self.read_axis(simd, 0, words, frame);
        let y = self.read_axis(simd, 1, words, frame);
        let z = self.read_axis(simd, 2, words, frame);
        [unproject_lanes(x[0], y[0], z[0]), unproject_lanes(x[1], y[1], z[1])]
    }

    #[inline(always)]
    fn read_axis<S: Simd>(&self, simd: S, axis: usize, words: &[Words], frame: usize) -> [f32x8<S>; 2] {
        let [from, to] = self.axes[axis].read_pair(simd, words, frame);
        let (middle, step) = (self.axes[axis].middle(), f32x8::load_array_ref(simd, &self.step));
        [(from - middle) * step, (to - middle) * step]
    }
}

#[inline(always)]
fn unproject_lanes<S: Simd>(x: f32x8<S>, y: f32x8<S>, z: f32x8<S>) -> Quaternions<S> {
    let scale = 2.0 / ((x * x + y * y) + (z * z + 1.0));
    Quaternions { x: x * scale, y: y * scale, z: z * scale, w: scale - 1.0 }
}
