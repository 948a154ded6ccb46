use std::f32::consts::PI;

use throng_math::{Frustum, Matrix3, Matrix4, Point3, Vector3, scalar};

use crate::RenderError;

/// Where a picture is taken from. The camera is held level, and sees without limit into the distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub eye: Point3<f32>,
    /// Which way it looks; of any length but zero.
    pub direction: Vector3<f32>,
    /// The angle from the bottom of the picture to the top, in radians, within `0..π`.
    pub field_of_view: f32,
    /// The distance within which nothing is drawn, in metres. Depth is reversed, so a small one costs no precision.
    pub near: f32,
}

impl Camera {
    /// A camera with `target` in the middle of its picture.
    pub fn looking_at(eye: Point3<f32>, target: Point3<f32>) -> Self {
        Self { eye, direction: target - eye, ..Self::default() }
    }

    /// Sets [`field_of_view`](Self::field_of_view).
    #[must_use]
    pub fn with_field_of_view(self, field_of_view: f32) -> Self {
        Self { field_of_view, ..self }
    }

    /// Sets [`near`](Self::near).
    #[must_use]
    pub fn with_near(self, near: f32) -> Self {
        Self { near, ..self }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self { eye: Point3::origin(), direction: -Vector3::z(), field_of_view: 55_f32.to_radians(), near: 0.05 }
    }
}

/// A camera and the size of its picture: all that culling needs, so it can be had before anyone is posed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) eye: Point3<f32>,
    pub(crate) near: f32,
    pub(crate) forward: Vector3<f32>,
    /// From the middle of the picture to its right edge, a metre from the eye.
    pub(crate) right: Vector3<f32>,
    /// From the middle of the picture to its top edge, a metre from the eye.
    pub(crate) up: Vector3<f32>,
    /// How far right of the middle of the picture `forward` appears, as a share of the way to the edge.
    pub(crate) shift: f32,
    pub(crate) pen_scale: f32,
    size: [u32; 2],
}

impl View {
    /// The view of a camera onto a picture of `[width, height]` pixels.
    pub fn new(camera: &Camera, size: [u32; 2]) -> Result<Self, RenderError> {
        let invalid = |cause: &str| Err(RenderError::Invalid(cause.to_owned()));
        let Camera { eye, direction, field_of_view, near } = *camera;
        if !(eye.coords.norm().is_finite() && direction.norm().is_normal()) {
            return invalid("the camera's eye and target must be two different points, with finite coordinates");
        }
        if !(field_of_view > 0.0 && field_of_view < PI && near > 0.0 && near.is_finite()) {
            return invalid("the camera needs a field of view between 0 and 180°, and a near distance above 0");
        }
        if size.contains(&0) {
            return invalid("a picture must be at least one pixel wide and high");
        }

        let forward = direction.normalize();
        // Looking straight up or down, any roll is level.
        let right = forward.cross(&Vector3::y()).try_normalize(1e-6).unwrap_or_else(Vector3::x);
        let half_height = scalar::tan(field_of_view * 0.5);
        let half_width = half_height * size[0] as f32 / size[1] as f32;
        let (right, up) = (right * half_width, right.cross(&forward) * half_height);
        Ok(Self { eye, near, forward, right, up, shift: 0.0, pen_scale: 1.0, size })
    }

    /// Slides the picture sideways, so that what the camera looks at is in the middle of what a panel over this many
    /// pixels on the left leaves free.
    #[must_use]
    pub fn with_left_covered(self, pixels: u32) -> Self {
        Self { shift: pixels.min(self.size[0]) as f32 / self.size[0] as f32, ..self }
    }

    /// Multiplies the size of a sketch's lines and letters. Give it the display's pixels per point.
    pub fn with_pen_scale(self, pen_scale: f32) -> Result<Self, RenderError> {
        if pen_scale > 0.0 && pen_scale.is_normal() {
            return Ok(Self { pen_scale, ..self });
        }
        Err(RenderError::Invalid(format!("the scale of pens must be a finite number above 0, not {pen_scale}")))
    }

    /// Where the camera is.
    pub fn eye(&self) -> Point3<f32> {
        self.eye
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The distance ahead within which nothing is drawn, in metres.
    pub fn near(&self) -> f32 {
        self.near
    }

    /// The space that it sees.
    pub fn frustum(&self) -> Frustum {
        Frustum::from_view_projection(&self.clip_from_world())
    }

    /// Its view-projection matrix, with depth as in [`clip_from_eye`](Self::clip_from_eye).
    pub fn clip_from_world(&self) -> Matrix4<f32> {
        self.clip_from_eye().prepend_translation(&-self.eye.coords)
    }

    /// Where a point appears, in pixels from the top left corner, or `None` if it is behind the camera.
    pub fn project(&self, point: Point3<f32>) -> Option<[f32; 2]> {
        let clip = self.clip_from_eye() * (point - self.eye).push(1.0);
        let [width, height] = self.size.map(|side| side as f32);
        (clip.w >= self.near).then(|| [(1.0 + clip.x / clip.w) * 0.5 * width, (1.0 - clip.y / clip.w) * 0.5 * height])
    }

    /// From world axes with the eye at the origin to clip space. Depth is 1 at the near plane and 0 at infinity,
    /// which spreads a float's precision evenly over the logarithm of the distance.
    pub fn clip_from_eye(&self) -> Matrix4<f32> {
        let [x, y] = [self.right, self.up].map(|edge| (edge / edge.norm_squared()).transpose());
        let ahead = self.forward.transpose();
        let mut matrix = Matrix3::from_rows(&[x + ahead * self.shift, y, ahead]).to_homogeneous();
        matrix.swap_rows(2, 3);
        matrix[(2, 3)] = self.near;
        matrix
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quarter_turn_view(eye: Point3<f32>, direction: Vector3<f32>) -> View {
        View::new(&Camera::looking_at(eye, eye + direction).with_field_of_view(PI / 2.0), [200, 100]).unwrap()
    }

    #[test]
    fn points_appear_where_similar_triangles_put_them() {
        let view = quarter_turn_view(Point3::new(1.0, 2.0, 3.0), -Vector3::z());
        let [x, y] = view.project(Point3::new(3.0, 3.0, -1.0)).unwrap();
        assert!((x - 125.0).abs() < 1e-3 && (y - 37.5).abs() < 1e-3, "{x}, {y}");
        assert_eq!(view.project(Point3::new(1.0, 2.0, 4.0)), None);
    }

    #[test]
    fn the_frustum_ends_at_the_edge_of_the_picture_five_kilometres_out() {
        let eye = Point3::new(5000.0, 2.0, -5000.0);
        let frustum = quarter_turn_view(eye, Vector3::x()).frustum();
        assert!(frustum.intersects_sphere(eye + Vector3::new(10.0, 0.0, 19.99), 0.0));
        assert!(!frustum.intersects_sphere(eye + Vector3::new(10.0, 0.0, 20.01), 0.0));
        assert!(frustum.intersects_sphere(eye + Vector3::x() * 1e6, 0.0));
    }

    #[test]
    fn a_panel_slides_the_picture_and_its_frustum_by_half_its_width() {
        let view = quarter_turn_view(Point3::origin(), -Vector3::z()).with_left_covered(50);
        let [x, y] = view.project(Point3::new(2.0, 1.0, -4.0)).unwrap();
        assert!((x - 150.0).abs() < 1e-3 && (y - 37.5).abs() < 1e-3, "{x}, {y}");
        let seen = [-2.51, -2.49, 1.49, 1.51].map(|x| view.frustum().intersects_sphere(Point3::new(x, 0.0, -1.0), 0.0));
        assert_eq!(seen, [false, true, true, false]);
    }

    #[test]
    fn a_camera_may_look_straight_down() {
        let view = quarter_turn_view(Point3::new(0.0, 5.0, 0.0), -Vector3::y());
        assert_eq!(view.project(Point3::origin()), Some([100.0, 50.0]));
    }

    #[test]
    fn cameras_that_see_nothing_are_refused() {
        let good = Camera::default();
        let nowhere = Point3::new(f32::NAN, 0.0, 0.0);
        let bad = [Camera::looking_at(good.eye, good.eye), Camera::looking_at(nowhere, good.eye), good.with_near(0.0)];
        for camera in bad.into_iter().chain([good.with_field_of_view(PI)]) {
            assert!(View::new(&camera, [8, 8]).is_err(), "{camera:?}");
        }
        assert!(View::new(&good, [8, 0]).is_err());
    }
}
