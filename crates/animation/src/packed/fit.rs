//! Finds the form in which a moving [rotation](super::rotations) takes the fewest bits.

use throng_math::nalgebra::Rotation3;
use throng_math::{Aabb, Matrix3, Quaternion, UnitQuaternion, Vector3, Vector4};

use super::bits::{WIDEST_CODE, middle_code, width_for};
use super::short::round_to_i16;
use crate::keys::unit_rotation;

/// One joint's keys as projected turns, and how many bits they need.
pub(crate) struct FittedRotation {
    pub(super) joint: u16,
    pub(super) before: [i16; 4],
    pub(super) after: [i16; 4],
    pub(super) turns: Vec<Vector3<f32>>,
    pub(super) step: f32,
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
        let step = coarsest_step(&turns, extents, error / radians_per_unit(keys)).max(finest_step);
        let widths = extents.map(|extent| width_for(2 * round(extent / step) as u32)).into();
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
    let bounds = Aabb::around(points.iter().map(|point| (axes.inverse() * point).into()));
    (axes, bounds.center().coords)
}

/// The most radians of error that one unit of error in the projection can cause: 4 at a key, and a little more half
/// way to the next, since slerp's weights sum to more than 1.
fn radians_per_unit(keys: &[UnitQuaternion<f32>]) -> f32 {
    let least_cosine = keys.windows(2).map(|pair| pair[0].dot(&pair[1]).abs()).fold(1.0, f32::min);
    4.0 / least_cosine.midpoint(1.0).sqrt()
}

/// A wide spacing for a grid through the origin that comes within `error` of every turn. A few dozen turns seldom hit
/// the very corner of a cell, so it pays to try steps beyond the safe one.
fn coarsest_step(turns: &[Vector3<f32>], extents: Vector3<f32>, error: f32) -> f32 {
    const BOLDEST_FIRST: [f32; 12] = [1.5, 1.4, 1.35, 1.3, 1.27, 1.24, 1.21, 1.18, 1.15, 1.12, 1.08, 1.04];

    let safe = safe_step(extents, error);
    let miss = |turn: &Vector3<f32>, step: f32| turn.map(|along| along - round(along / step) as f32 * step);
    let will_do = |&step: &f32| turns.iter().all(|turn| miss(turn, step).norm_squared() <= error * error);
    BOLDEST_FIRST.into_iter().map(|factor| safe * factor).find(will_do).unwrap_or(safe)
}

/// The widest spacing that comes within `error` of every point in a box. An axis that is
/// thinner than half a step contributes only its extent, which leaves more for the others.
fn safe_step(extents: Vector3<f32>, error: f32) -> f32 {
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

pub(super) fn round(value: f32) -> i32 {
    (value + 0.5_f32.copysign(value)) as i32
}

fn project(rotation: UnitQuaternion<f32>) -> Vector3<f32> {
    rotation.imag() / (1.0 + rotation.w.abs()).copysign(rotation.w)
}

fn unproject(point: Vector3<f32>) -> UnitQuaternion<f32> {
    UnitQuaternion::new_normalize(Quaternion::from_parts(1.0 - point.norm_squared(), point * 2.0))
}
