//! How a texture lies on a face.

use throng_math::{Vector4, scalar};

use super::polygon::Vector;

#[derive(Clone, Copy)]
pub(super) enum Projection {
    /// Along the world's axis that is nearest to the face's normal.
    Standard { shift: [f64; 2], degrees: f64, scale: [f64; 2] },
    /// Valve 220: each axis is given, with its shift.
    Valve { axes: [[f64; 4]; 2], scale: [f64; 2] },
    /// Radiant's brush primitives: from axes in the face's plane to whole pictures.
    Matrix([[f64; 3]; 2]),
}

impl Projection {
    /// The rows that take a point, with a 1 after it, to its texture coordinates on a picture of some size.
    /// A projection whose numbers make no sense gives way to the plain one.
    pub(super) fn rows(self, normal: Vector, size: [f64; 2]) -> [Vector4<f64>; 2] {
        let scaled = |axes: [Vector; 2], shift: [f64; 2], scale: [f64; 2]| {
            let scale = scale.map(|scale| if scale == 0.0 { 1.0 } else { scale });
            [0, 1].map(|row| (axes[row] / scale[row]).push(shift[row]) / size[row])
        };
        let rows = match self {
            Self::Standard { shift, degrees, scale } => scaled(world_axes(normal, degrees), shift, scale),
            Self::Valve { axes, scale } => {
                scaled(axes.map(|[x, y, z, _]| Vector::new(x, y, z)), axes.map(|axis| axis[3]), scale)
            }
            Self::Matrix(rows) => {
                let across = Vector::z().cross(&normal).try_normalize(1e-6).unwrap_or(Vector::y());
                rows.map(|[s, t, shift]| (across * s + across.cross(&normal) * t).push(shift))
            }
        };
        let is_sound = rows.iter().flatten().all(|number| number.abs() < 1e9);
        if is_sound { rows } else { scaled(world_axes(normal, 0.0), [0.0; 2], [1.0; 2]) }
    }
}

/// Where two of the world's axes are as near to the normal, Z goes before X, and X before Y.
fn world_axes(normal: Vector, degrees: f64) -> [Vector; 2] {
    let size = normal.abs();
    let (across, down) = if size.z >= size.x.max(size.y) {
        (Vector::x(), -Vector::y())
    } else if size.x >= size.y {
        (Vector::y(), -Vector::z())
    } else {
        (Vector::x(), -Vector::z())
    };
    let (sine, cosine) = scalar::sin_cos(degrees.to_radians() as f32);
    let (sine, cosine) = (f64::from(sine), f64::from(cosine));
    [across * cosine - down * sine, down * cosine + across * sine]
}
