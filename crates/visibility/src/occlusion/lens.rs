use throng_math::{Aabb, Frustum, Matrix3, Matrix4, Point3, Vector3};

/// A perspective camera, as a [`DepthBuffer`](super::DepthBuffer) needs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub(super) eye: Point3<f32>,
    /// From an offset from the eye to `(u w, v w, w)`, where `w` is the depth, and `u` and `v` cross the picture from 0
    /// to 1.
    picture_from_eye: Matrix3<f64>,
    pub(super) near: f64,
}

impl Lens {
    /// `clip_from_eye` is the view-projection matrix of the camera when it is moved to the origin, which keeps its
    /// precision far from there. Its `w` is the distance ahead, and its depth convention doesn't matter. What is less
    /// than `near` metres ahead is not drawn, and so hides nothing.
    pub fn new(eye: Point3<f32>, clip_from_eye: &Matrix4<f32>, near: f32) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_eye.fixed_view::<1, 3>(row, 0).into_owned().cast::<f64>());
        Self { eye, picture_from_eye: Matrix3::from_rows(&[(x + w) / 2.0, (y + w) / 2.0, w]), near: near.into() }
    }

    /// Whether it has a picture at all.
    pub(super) fn is_sound(&self) -> bool {
        self.near > 0.0 && self.eye.coords.norm().is_finite() && self.picture_from_eye.determinant().is_normal()
    }

    /// The same lens, for which `u` and `v` count pixels.
    pub(super) fn in_pixels(&self, [width, height]: [usize; 2]) -> Self {
        let scale = Matrix3::from_diagonal(&Vector3::new(width as f64, height as f64, 1.0));
        Self { picture_from_eye: scale * self.picture_from_eye, ..*self }
    }

    #[inline]
    pub(super) fn project(&self, point: Point3<f32>) -> Vector3<f64> {
        self.project_offset(point.cast::<f64>() - self.eye.cast::<f64>())
    }

    #[inline]
    pub(super) fn project_offset(&self, offset: Vector3<f64>) -> Vector3<f64> {
        self.picture_from_eye * offset
    }

    /// The box around its near plane, where every ray starts.
    pub(super) fn near_bounds(&self) -> Aabb {
        let eye_from_picture = self.picture_from_eye.try_inverse().unwrap_or_default() * self.near;
        let corners = [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)];
        Aabb::around(corners.map(|(u, v)| self.eye + (eye_from_picture * Vector3::new(u, v, 1.0)).cast()))
    }

    /// The four sides of what it sees, with no near or far plane.
    pub(super) fn frustum(&self) -> Frustum {
        let [u, v, w] = [0, 1, 2].map(|row| self.picture_from_eye.row(row).into_owned());
        let rows = [u * 2.0 - w, v * 2.0 - w, w, w].map(|row| {
            let normal = row.transpose();
            normal.push(-normal.dot(&self.eye.coords.cast())).cast::<f32>().transpose()
        });
        Frustum::from_view_projection(&Matrix4::from_rows(&rows))
    }
}
