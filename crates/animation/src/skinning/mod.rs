//! Deforming vertices on the CPU: morph targets first, and then the skin.
//!
//! A vertex's *influences* are any number of `(entry, weight)` pairs, which index a [`Skin`](crate::Skin)'s palette.
//! Weights are relative, so they needn't sum to 1. Both ways of blending give the map for that one vertex.
//!
//! ```
//! use throng_animation::skinning::{self, DualTransform};
//! use throng_math::{Affine, Point3};
//!
//! let palette = [0.0, 3.0].map(|twist| Affine::standing(Point3::origin(), twist, 1.0));
//! let (vertex, halfway) = (Point3::new(1.0, 0.0, 0.0), [(0, 0.5), (1, 0.5)]);
//!
//! let pinched = skinning::linear_blend(&palette, halfway).transform_point(vertex);
//! let kept = skinning::dual_quaternion_blend(&palette.map(DualTransform::from), halfway).transform_point(vertex);
//! assert!(pinched.coords.norm() < 0.1 && kept.coords.norm() > 0.999);
//! ```

pub(crate) mod bounds;
mod dual;
mod envelope;

use throng_math::{Affine, Matrix3, Vector3};

pub use dual::{DualTransform, dual_quaternion_blend};
pub use envelope::{Envelope, Envelopes};

/// The weighted mean of palette matrices. A vertex with no weight stays where it is.
///
/// # Panics
/// If an entry that has weight lies past the end of the palette.
pub fn linear_blend(palette: &[Affine], influences: impl IntoIterator<Item = (usize, f32)>) -> Affine {
    let (mut sum, mut total) = ([[0.0; 4]; 3], 0.0);
    for (entry, weight) in influences.into_iter().filter(|&(_, weight)| weight > 0.0) {
        for (sum, term) in sum.as_flattened_mut().iter_mut().zip(palette[entry].rows.as_flattened()) {
            *sum += term * weight;
        }
        total += weight;
    }
    if total > 0.0 { Affine { rows: sum.map(|row| row.map(|sum| sum / total)) } } else { Affine::IDENTITY }
}

/// The unit normal of a surface after a map, also under uneven or negative scale. It is zero where the map leaves no
/// surface.
pub fn transform_normal(map: &Affine, normal: Vector3<f32>) -> Vector3<f32> {
    let linear = map.linear();
    let [x, y, z] = [0, 1, 2].map(|axis| linear.column(axis));
    // The cofactors are the inverse transpose times the determinant, and exist even when the inverse doesn't.
    let cofactors = Matrix3::from_columns(&[y.cross(&z), z.cross(&x), x.cross(&y)]);
    (cofactors * normal * linear.determinant().signum()).try_normalize(0.0).unwrap_or_default()
}

/// Adds each morph target's offsets, times its weight, to positions or normals.
///
/// A target without a weight, and a vertex past the end of a target, are left alone.
pub fn morph<'a, V: std::ops::AddAssign<Vector3<f32>>>(
    vertices: &mut [V],
    targets: impl IntoIterator<Item = &'a [Vector3<f32>]>,
    weights: &[f32],
) {
    for (offsets, &weight) in targets.into_iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
        for (vertex, offset) in vertices.iter_mut().zip(offsets) {
            *vertex += offset * weight;
        }
    }
}
