//! From the eye's space to clip space, and the directions that axonometric pictures are taken from.
//!
//! The eye looks down -Z. Clip space is that of WebGPU, with depth reversed: 1 at the near plane and 0 at the far one,
//! which spreads the precision of a float depth buffer evenly. Arguments out of range give `None`.
//!
//! ```
//! use throng_math::{Point3, projection};
//!
//! let to_eye = projection::isometric().inverse().to_homogeneous();
//! let to_clip = projection::orthographic(10.0, 1.0, -50.0, 50.0).unwrap() * to_eye;
//!
//! // The near corner of a cube hides the far one.
//! let corner = to_clip.transform_point(&Point3::new(1.0, 1.0, 1.0));
//! assert!(corner.xy().coords.norm() < 1e-6 && corner.z > 0.5);
//! ```

use std::f32::consts::PI;

use crate::{Matrix4, UnitQuaternion, Vector3, rotation, scalar};

/// A perspective projection. `fov_y` is the vertical field of view in radians, `aspect` is width over height, and `far`
/// may be infinite.
pub fn perspective(fov_y: f32, aspect: f32, near: f32, far: f32) -> Option<Matrix4<f32>> {
    let zoom = 1.0 / scalar::tan(fov_y * 0.5);
    let depth = near / (far - near);
    let rows = [
        [zoom / aspect, 0.0, 0.0, 0.0],
        [0.0, zoom, 0.0, 0.0],
        [0.0, 0.0, depth, near * (1.0 + depth)],
        [0.0, 0.0, -1.0, 0.0],
    ];
    checked(rows, [fov_y, PI - fov_y, aspect, near, far - near])
}

/// A parallel projection of a box that is `height` metres high, between two distances in front of the eye. `near` may
/// be negative.
pub fn orthographic(height: f32, aspect: f32, near: f32, far: f32) -> Option<Matrix4<f32>> {
    let rows = [
        [2.0 / (height * aspect), 0.0, 0.0, 0.0],
        [0.0, 2.0 / height, 0.0, 0.0],
        [0.0, 0.0, 1.0 / (far - near), far / (far - near)],
        [0.0, 0.0, 0.0, 1.0],
    ];
    checked(rows, [height, aspect, far - near])
}

/// The projections of the left and the right eye, from the space of the point between them.
///
/// The eyes are `separation` metres apart and look straight ahead, through frusta that are sheared to share a window
/// at the distance `convergence`. So nothing differs in height between the two pictures, as it would if they turned in.
pub fn stereo(perspective: &Matrix4<f32>, separation: f32, convergence: f32) -> Option<[Matrix4<f32>; 2]> {
    let eye = |x: f32| {
        let rows = [[1.0, 0.0, -x / convergence, -x], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];
        Some(perspective * checked(rows, [convergence])?)
    };
    Some([eye(-0.5 * separation)?, eye(0.5 * separation)?])
}

/// The orientation of a camera to which all three axes look equally long, and 120° apart.
pub fn isometric() -> UnitQuaternion<f32> {
    axonometric(Vector3::repeat(1.0))
}

/// The orientation of a camera to which a square of ground looks twice as wide as high, as in pixel art.
pub fn dimetric() -> UnitQuaternion<f32> {
    // Looking down by 30° halves the square's far diagonal.
    axonometric(Vector3::new(3.0, 2.0, 3.0).map(f32::sqrt))
}

/// The orientation of a camera to which the X, Y and Z axes have lengths in these proportions.
///
/// There is none if one length, squared, is more than the other two together.
pub fn trimetric(lengths: Vector3<f32>) -> Option<UnitQuaternion<f32>> {
    // A unit axis looks as long as its sine to the line of sight, and the three squared sines sum to 2.
    let squared_cosines = lengths.map(|length| 1.0 - 2.0 * length * length / lengths.norm_squared());
    let possible = lengths.min() >= 0.0 && squared_cosines.iter().all(|&square| square > -1e-6);
    possible.then(|| axonometric(squared_cosines.map(|square| square.max(0.0).sqrt())))
}

/// An upright camera that looks at the origin from a direction.
fn axonometric(from: Vector3<f32>) -> UnitQuaternion<f32> {
    let (yaw, pitch) = (scalar::atan2(from.x, from.z), scalar::atan2(from.y, from.xz().norm()));
    rotation::exp(Vector3::y() * yaw) * rotation::exp(Vector3::x() * -pitch)
}

fn checked<const N: usize>(rows: [[f32; 4]; 4], must_be_positive: [f32; N]) -> Option<Matrix4<f32>> {
    let matrix = Matrix4::from(rows).transpose();
    let is_sound = matrix.iter().all(|value| value.is_finite()) && matrix.m11 != 0.0;
    (is_sound && must_be_positive.iter().all(|&value| value > 0.0)).then_some(matrix)
}
