//! A camera that orbits a pivot and flies. Both move the one state, so there is no mode to switch.

use std::f32::consts::FRAC_PI_2;

use throng_math::{Point3, Vector3, heading, scalar};
use throng_render::{Camera, Stereo};

/// Just short of straight up or down, where left and right would swap.
const STEEPEST_PITCH: f32 = FRAC_PI_2 - 0.01;

/// How near to its pivot the camera zooms, in distances to the near plane.
const CLOSEST: f32 = 4.0;
/// And how far from it.
const FURTHEST: f32 = 1e6;
/// The slowest flight, in those distances a second, since a model's units may be anything.
const LEAST_SPEED: f32 = 40.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rig {
    eye: Point3<f32>,
    /// The heading that it looks along.
    yaw: f32,
    /// How far it looks above level, in radians.
    pitch: f32,
    /// How far ahead the pivot is, in metres.
    distance: f32,
    /// What it started as, which has the lens.
    first: Camera,
}

impl Rig {
    /// Starts as `camera`, with the pivot at the end of its direction.
    pub(super) fn new(camera: &Camera) -> Self {
        let direction = camera.direction;
        Self {
            eye: camera.eye,
            yaw: heading::of(direction),
            pitch: scalar::atan2(direction.y, direction.xz().norm()).clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
            distance: direction.norm(),
            first: *camera,
        }
    }

    pub(super) fn camera(&self) -> Camera {
        // Two eyes keep meeting at the pivot.
        let zoom = self.distance / self.first.direction.norm();
        let zoomed = |it: Stereo| Stereo::new(it.separation * zoom, it.convergence * zoom, it.layout);
        let mut camera = self.first.with_stereo(self.first.stereo.map(zoomed));
        (camera.eye, camera.direction) = (self.eye, self.forward() * self.distance);
        camera
    }

    /// How fast it flies, in metres a second: enough to reach the pivot in one.
    pub(super) fn speed(&self) -> f32 {
        self.distance.max(self.first.near * LEAST_SPEED)
    }

    /// Turns the view right and up about the eye, in radians.
    pub(super) fn look(&mut self, right: f32, up: f32) {
        self.yaw = heading::wrap(self.yaw - right);
        self.pitch = (self.pitch + up).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// Turns the view right and up about the pivot, in radians.
    pub(super) fn orbit(&mut self, right: f32, up: f32) {
        let pivot = self.pivot();
        self.look(right, up);
        self.eye = pivot - self.forward() * self.distance;
    }

    /// Multiplies the distance to the pivot.
    pub(super) fn zoom(&mut self, factor: f32) {
        let pivot = self.pivot();
        self.distance = (self.distance * factor).clamp(self.first.near * CLOSEST, self.first.near * FURTHEST);
        self.eye = pivot - self.forward() * self.distance;
    }

    /// Drags the scene right and up at the pivot's depth, by shares of the picture's height.
    pub(super) fn pan(&mut self, right: f32, up: f32) {
        let height = 2.0 * self.distance * scalar::tan(self.first.field_of_view * 0.5);
        self.eye -= (self.right() * right + self.right().cross(&self.forward()) * up) * height;
    }

    /// Moves to the view's right, straight up, and along the view, in metres.
    pub(super) fn fly(&mut self, [right, up, ahead]: [f32; 3]) {
        self.eye += self.right() * right + Vector3::y() * up + self.forward() * ahead;
    }

    fn pivot(&self) -> Point3<f32> {
        self.eye + self.forward() * self.distance
    }

    fn forward(&self) -> Vector3<f32> {
        let (rise, run) = scalar::sin_cos(self.pitch);
        heading::direction(self.yaw) * run + Vector3::y() * rise
    }

    fn right(&self) -> Vector3<f32> {
        heading::direction(self.yaw - FRAC_PI_2)
    }
}

#[cfg(test)]
mod tests {
    use throng_render::View;

    use super::*;

    const TARGET: Point3<f32> = Point3::new(1.0, 2.0, 3.0);

    /// Ten metres from the target, looking down -Z.
    fn rig() -> Rig {
        Rig::new(&Camera::looking_at(TARGET + Vector3::z() * 10.0, TARGET))
    }

    fn assert_near(actual: Point3<f32>, expected: Point3<f32>) {
        assert!((actual - expected).norm() < 1e-3, "{actual} is not {expected}");
    }

    #[test]
    fn it_starts_as_the_camera_it_is_given() {
        let given = Camera::looking_at(Point3::new(-4.0, 9.0, 2.0), TARGET).with_field_of_view(0.25).with_near(0.3);
        let camera = Rig::new(&given).camera();
        assert_eq!((camera.field_of_view, camera.near), (0.25, 0.3));
        assert_near(camera.eye, given.eye);
        assert_near(camera.eye + camera.direction, TARGET);
    }

    #[test]
    fn orbiting_and_zooming_keep_the_pivot() {
        let mut rig = rig();
        rig.orbit(FRAC_PI_2, 0.0);
        assert_near(rig.eye, TARGET - Vector3::x() * 10.0);
        rig.zoom(0.5);
        assert_near(rig.eye, TARGET - Vector3::x() * 5.0);
    }

    #[test]
    fn looking_keeps_the_eye_and_flying_follows_the_view() {
        let mut rig = rig();
        rig.look(FRAC_PI_2, 0.0);
        rig.fly([1.0, 2.0, 3.0]);
        assert_near(rig.eye, TARGET + Vector3::new(3.0, 2.0, 11.0));
    }

    #[test]
    fn a_pan_keeps_the_pivot_under_the_pointer() {
        let mut rig = rig();
        rig.orbit(0.7, -0.5);
        rig.pan(0.3, 0.1);
        let [x, y] = View::new(&rig.camera(), [200, 100]).unwrap().project(TARGET).unwrap();
        assert!((x - 130.0).abs() < 0.01 && (y - 40.0).abs() < 0.01, "{x}, {y}");
    }

    #[test]
    fn flight_keeps_to_the_scale_of_a_tiny_model() {
        let camera = Camera::looking_at(Point3::new(0.0, 0.0, 0.02), Point3::origin()).with_near(1e-4);
        assert!((Rig::new(&camera).speed() - 0.02).abs() < 1e-6);
    }

    #[test]
    fn it_never_tips_over_or_reaches_its_pivot() {
        let mut rig = rig();
        rig.orbit(0.0, -100.0);
        rig.zoom(0.0);
        assert!(rig.forward().z < 0.0 && rig.eye.y > TARGET.y + 0.1);
        rig.zoom(f32::INFINITY);
        assert!(View::new(&rig.camera(), [1, 1]).is_ok());
    }
}
