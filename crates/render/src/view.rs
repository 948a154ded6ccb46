use throng_math::{Aabb, Frustum, Matrix4, OutOfRange, Plane, Point3, Vector3, scalar};

use crate::{Camera, Projection, RenderError, Stereo, StereoLayout};

/// A camera and the size of its picture: all that culling needs, so it can be had before anyone is posed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) eye: Point3<f32>,
    pub(crate) forward: Vector3<f32>,
    /// From the middle of the picture to its right edge, a metre from the eye.
    pub(crate) right: Vector3<f32>,
    /// From the middle of the picture to its top edge, a metre from the eye.
    pub(crate) up: Vector3<f32>,
    /// How far right of the middle of the picture `forward` appears, as a share of the way to the edge.
    pub(crate) shift: f32,
    pub(crate) pen_scale: f32,
    pub(crate) stereo: Option<Stereo>,
    near: f32,
    projection: Projection,
    /// For a mirror image, this takes the near plane's place.
    front: Option<Plane>,
    size: [u32; 2],
}

impl View {
    /// The view of a camera onto a picture of `[width, height]` pixels.
    pub fn new(camera: &Camera, size: [u32; 2]) -> Result<Self, RenderError> {
        let invalid = |cause: &str| RenderError::Invalid(cause.to_owned());
        camera.check().map_err(invalid)?;
        if size.contains(&0) {
            return Err(invalid("a picture must be at least one pixel wide and high"));
        }
        let Camera { eye, direction, field_of_view, near, projection, stereo } = *camera;
        let (distance, projection) = match projection {
            Projection::Perspective => (1.0, projection),
            Projection::Parallel { depth } => {
                (direction.norm(), Projection::Parallel { depth: depth + direction.norm() })
            }
        };
        let half_height = scalar::tan(field_of_view * 0.5) * distance;
        Ok(Self { near, stereo, ..Self::level(eye, direction.normalize(), half_height, projection, size) })
    }

    /// One that is held level and looks along a unit vector, with nothing checked.
    pub(crate) fn level(
        eye: Point3<f32>,
        forward: Vector3<f32>,
        half_height: f32,
        projection: Projection,
        size: [u32; 2],
    ) -> Self {
        let [right, up] = level_axes(forward);
        let (right, up) = (right * (half_height * size[0] as f32 / size[1] as f32), up * half_height);
        let near = Camera::default().near;
        Self { eye, forward, right, up, shift: 0.0, pen_scale: 1.0, stereo: None, near, projection, front: None, size }
    }

    /// Slides the picture sideways, so that what the camera looks at is in the middle of what a panel over this many
    /// pixels on the left leaves free. Two pictures side by side stay where they are.
    #[must_use]
    #[doc(hidden)]
    pub fn with_left_covered(self, pixels: u32) -> Self {
        let covered = if self.layout() == Some(StereoLayout::SideBySide) { 0 } else { pixels.min(self.size[0]) };
        Self { shift: covered as f32 / self.size[0] as f32, ..self }
    }

    /// Multiplies the size of a sketch's lines and letters. Give it the display's pixels per point.
    pub fn with_pen_scale(self, pen_scale: f32) -> Result<Self, RenderError> {
        OutOfRange::check("the scale of pens", pen_scale, OutOfRange::POSITIVE)?;
        Ok(Self { pen_scale, ..self })
    }

    /// Where the camera is.
    pub fn eye(&self) -> Point3<f32> {
        self.eye
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The distance ahead within which a perspective shows nothing, in metres.
    pub fn near(&self) -> f32 {
        self.near
    }

    /// Whether things shrink with distance.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// The view itself or, in stereo, that of the left eye and then of the right. What hides something from the one
    /// may not hide it from the other.
    pub fn eyes(&self) -> impl ExactSizeIterator<Item = Self> {
        let sides: &[f32] = if self.stereo.is_some() { &[-0.5, 0.5] } else { &[0.0] };
        sides.iter().map(|side| {
            let Some(Stereo { separation, convergence, layout }) = self.stereo else { return *self };
            let [whole, height] = self.size;
            let width = if layout == StereoLayout::SideBySide { whole.div_ceil(2) } else { whole };
            let (right, offset) = (self.right * (width as f32 / whole as f32), side * separation);
            let shift = self.shift + offset / (convergence * right.norm());
            let eye = self.eye + right.normalize() * offset;
            Self { eye, right, shift, size: [width, height], stereo: None, ..*self }
        })
    }

    /// The space that it sees; in stereo, with either eye.
    pub fn frustum(&self) -> Frustum {
        let Some(Stereo { separation, convergence, .. }) = self.stereo else {
            return Frustum::from_view_projection(&self.clip_from_world());
        };
        // From a little further back, a little wider.
        let (half_width, shear) = (self.right.norm(), separation * 0.5 / convergence);
        let (wider, back) = (1.0 + shear / half_width, separation * 0.5 / (half_width * (1.0 - self.shift) + shear));
        let (eye, near) = (self.eye - self.forward * back, self.near + back);
        Self { eye, near, right: self.right * wider, shift: self.shift / wider, stereo: None, ..*self }.frustum()
    }

    /// Its view-projection matrix, with depth as in [`clip_from_eye`](Self::clip_from_eye).
    pub fn clip_from_world(&self) -> Matrix4<f32> {
        self.clip_from_eye().prepend_translation(&-self.eye.coords)
    }

    /// Where a point appears, in pixels from the top left corner, or `None` if it is behind the camera.
    pub fn project(&self, point: Point3<f32>) -> Option<[f32; 2]> {
        let clip = self.clip_from_eye() * (point - self.eye).push(1.0);
        let [width, height] = self.size.map(|side| side as f32);
        (clip.w >= clip.z).then(|| [(1.0 + clip.x / clip.w) * 0.5 * width, (1.0 - clip.y / clip.w) * 0.5 * height])
    }

    /// How many pixels a metre spans at a point, whichever way the camera is turned.
    pub fn pixels_per_metre(&self, point: Point3<f32>) -> f32 {
        let distance = if self.is_parallel() { 1.0 } else { (point - self.eye).norm().max(self.near) };
        self.size[1] as f32 * 0.5 / (self.up.norm() * distance)
    }

    /// From world axes with the eye at the origin to clip space. Depth is 1 at the near plane and 0 at the far one. A
    /// perspective has that at infinity, which spreads a float's precision evenly over the logarithm of the distance.
    pub fn clip_from_eye(&self) -> Matrix4<f32> {
        let [x, y] = [self.right, self.up].map(|edge| (edge / edge.norm_squared()).push(0.0));
        let constant = |value: f32| Vector3::zeros().push(value);
        let (mut z, w) = match self.projection {
            Projection::Perspective => (constant(self.near), self.forward.push(0.0)),
            Projection::Parallel { depth } => ((self.forward * (-0.5 / depth)).push(0.5), constant(1.0)),
        };
        if let Some(front) = self.front {
            // An oblique near plane (Lengyel, 2005), scaled so that nothing in view passes the far one.
            let span = match self.projection {
                Projection::Perspective => {
                    self.corner_rays().map(|ray| ray.dot(&front.normal())).into_iter().fold(1e-3, f32::max)
                }
                Projection::Parallel { depth } => 2.0 * depth,
            };
            z = w - front.normal().push(front.signed_distance(self.eye)) / span;
        }
        Matrix4::from_columns(&[x + w * self.shift, y, z, w]).transpose()
    }

    pub(crate) fn is_parallel(&self) -> bool {
        self.projection != Projection::Perspective
    }

    pub(crate) fn layout(&self) -> Option<StereoLayout> {
        self.stereo.map(|stereo| stereo.layout)
    }

    /// From the eye to the corners of the picture, a metre ahead.
    pub(crate) fn corner_rays(&self) -> [Vector3<f32>; 4] {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        corners.map(|[x, y]| self.forward + self.right * (x - self.shift) + self.up * y)
    }

    /// Where the lines of sight come from. For a parallel view, that is very far back.
    pub(crate) fn origin(&self) -> Point3<f32> {
        const VERY_FAR: f32 = 1e6;
        self.eye - self.forward * if self.is_parallel() { VERY_FAR } else { 0.0 }
    }

    /// The unit vector from a point back along its line of sight.
    pub(crate) fn back_from(&self, point: Point3<f32>) -> Vector3<f32> {
        (self.eye - point).try_normalize(0.0).filter(|_| !self.is_parallel()).unwrap_or(-self.forward)
    }

    /// How many pixels a metre spans, at most, in a box.
    pub(crate) fn pixels_per_metre_in(&self, bounds: &Aabb) -> f32 {
        self.pixels_per_metre(bounds.nearest(self.eye))
    }

    /// What it sees in a mirror that faces it, from `clearance` metres before the glass. Left and right are swapped,
    /// so that triangles keep their winding.
    pub(crate) fn mirrored(&self, mirror: &Plane, clearance: f32) -> Self {
        let (normal, height) = (mirror.normal(), mirror.signed_distance(self.eye));
        let reflect = |vector: Vector3<f32>| vector - normal * (2.0 * vector.dot(&normal));
        Self {
            eye: self.eye - normal * (2.0 * height),
            forward: reflect(self.forward),
            right: -reflect(self.right),
            up: reflect(self.up),
            shift: -self.shift,
            front: Plane::new(self.eye + normal * (clearance - height), normal),
            ..*self
        }
    }
}

/// The right and the up of something level that looks along a unit vector. Straight up or down, any roll is level.
pub(crate) fn level_axes(forward: Vector3<f32>) -> [Vector3<f32>; 2] {
    let right = forward.cross(&Vector3::y()).try_normalize(1e-6).unwrap_or_else(Vector3::x);
    [right, right.cross(&forward)]
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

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
