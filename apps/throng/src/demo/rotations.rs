//! Each interpolation method flies a paper plane between the same two orientations, and a gimbal locks.

use anyhow::Result;
use throng_math::rotation::{Euler, EulerOrder, Interpolation};
use throng_math::{Aabb, Point3, UnitQuaternion, Vector3};
use throng_render::{Camera, Frame, Pen, Sketch, View};

use super::swing::{Swing, angle_slider};
use crate::studio;
use crate::window::Show;

const YAW_PITCH_ROLL: Euler = Euler::intrinsic(EulerOrder::YXZ);
const ANGLE_NAMES: [&str; 3] = ["Yaw", "Pitch", "Roll"];

const METHODS: [(Interpolation, &str, [f32; 3]); 5] = [
    (Interpolation::Lerp, "Lerp", [1.0, 0.25, 0.2]),
    (Interpolation::Nlerp, "Nlerp", [1.0, 0.7, 0.1]),
    (Interpolation::Slerp, "Slerp", [0.3, 0.9, 0.3]),
    (Interpolation::ExponentialMap, "Exponential map", [0.2, 0.65, 1.0]),
    (Interpolation::LogQuaternion, "Log quaternion", [0.8, 0.4, 1.0]),
];

/// Every globe has a radius of 1.
const GLOBE_SPACING: f32 = 2.5;
const GLOBE_HEIGHT: f32 = 1.7;
const GIMBAL: Point3<f32> = Point3::new(0.0, -1.5, 0.0);

/// The dots of a trail are equal steps of time, so where they crowd, the plane is slow.
const TRAIL_STEPS: u8 = 16;
/// The sine of the angle between the gimbal's outer and inner axes, below which it is called locked.
const LOCKED: f32 = 0.05;

const FAINT: Pen = Pen::new([0.16, 0.18, 0.22]);
const WHITE: Pen = Pen::new([0.9; 3]);

pub(super) struct Rotations {
    swing: Swing,
    /// Yaw, pitch and roll, in degrees.
    from: [f32; 3],
    to: [f32; 3],
    /// The gimbal's yaw and roll, in degrees. Its pitch follows the swing.
    gimbal: [f32; 2],
    sketch: Sketch,
}

impl Rotations {
    pub(super) fn new(sketch: Sketch) -> Self {
        // More than half a turn of yaw apart, which is where the methods disagree most.
        let (from, to) = ([-110.0, 30.0, 0.0], [115.0, -25.0, 70.0]);
        Self { swing: Swing::from(0.2), from, to, gimbal: [130.0, 35.0], sketch }
    }

    fn draw_methods(&mut self) {
        let (from, to) = (orientation(self.from), orientation(self.to));
        for (column, (method, name, color)) in (-2_i8..).zip(METHODS) {
            let (centre, pen) = (Point3::new(f32::from(column) * GLOBE_SPACING, GLOBE_HEIGHT, 0.0), Pen::new(color));
            let nose = |t: f32| centre + method.between(from, to, t) * -Vector3::z();
            let trail = |steps: u8| (0..=steps).map(move |step| nose(f32::from(step) / f32::from(steps)));
            self.sketch.sphere(centre, 1.0, FAINT);
            self.sketch.polyline(trail(TRAIL_STEPS * 8), pen);
            trail(TRAIL_STEPS).for_each(|place| self.sketch.dot(place, pen.with_width(6.0)));
            draw_plane(&mut self.sketch, centre, method.between(from, to, self.swing.value()));
            self.sketch.label(centre + Vector3::y() * 1.2, name, pen);
        }
    }

    fn draw_gimbal(&mut self) {
        let ([yaw, roll], pitch) = (self.gimbal, self.swing.value() * 90.0);
        let rings = [[yaw, 0.0, 0.0], [yaw, pitch, 0.0], [yaw, pitch, roll]].map(orientation);
        let pivots = [rings[0] * Vector3::y(), rings[1] * Vector3::x(), rings[2] * Vector3::z()];
        // A ring passes through its own pivots, and through those of the ring that it carries.
        let normals = [rings[0] * Vector3::z(), rings[1] * Vector3::y(), rings[2] * Vector3::x()];
        let looks = [(1.4, [0.3, 0.9, 0.3]), (1.22, [1.0, 0.25, 0.2]), (1.04, [0.2, 0.65, 1.0])];
        for (ring, (radius, color)) in looks.into_iter().enumerate() {
            let (pen, pivot) = (Pen::new(color).with_width(3.0), pivots[ring]);
            self.sketch.circle(GIMBAL, normals[ring], radius, pen);
            for outward in [pivot, -pivot] {
                self.sketch.line(GIMBAL + outward * radius, GIMBAL + outward * (radius + 0.18), pen.with_width(7.0));
            }
            let line = format!("{} {:.0}", ANGLE_NAMES[ring], [yaw, pitch, roll][ring]);
            self.sketch.label(GIMBAL + Vector3::new(-3.0, 0.4 - 0.5 * ring as f32, 0.0), &line, Pen::new(color));
        }
        draw_plane(&mut self.sketch, GIMBAL, rings[2]);

        let is_locked = pivots[0].cross(&pivots[2]).norm() < LOCKED;
        let verdict =
            if is_locked { ["Gimbal lock:", "yaw and roll are one"] } else { ["Three rings,", "three ways to turn"] };
        for (line, height) in verdict.into_iter().zip([0.15, -0.35]) {
            self.sketch.label(GIMBAL + Vector3::new(3.6, height, 0.0), line, WHITE);
        }
    }
}

fn orientation(degrees: [f32; 3]) -> UnitQuaternion<f32> {
    YAW_PITCH_ROLL.rotation(degrees.map(f32::to_radians))
}

/// A paper plane whose nose is at -Z.
fn draw_plane(sketch: &mut Sketch, centre: Point3<f32>, orientation: UnitQuaternion<f32>) {
    let corners = [[0.0, 0.0, -1.0], [-0.5, 0.0, 0.5], [0.5, 0.0, 0.5], [0.0, 0.0, 0.35], [0.0, 0.35, 0.55]];
    let [nose, left, right, tail, fin] = corners.map(|corner| centre + orientation * Vector3::from(corner));
    sketch.polyline([nose, left, tail, right, nose, tail, fin, centre], WHITE.with_width(2.0));
}

impl Show for Rotations {
    fn tick(&mut self) -> Result<()> {
        self.swing.tick();
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::facing(&Aabb::new(Point3::new(-6.5, -3.4, 0.0), Point3::new(6.5, 3.5, 0.0)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.draw_methods();
        self.draw_gimbal();
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.swing.panel(ui);
        for (end, angles) in [("From", &mut self.from), ("To", &mut self.to)] {
            ui.label(end);
            ANGLE_NAMES.into_iter().zip(angles).for_each(|(name, angle)| angle_slider(ui, name, angle, 180.0));
        }
        ui.label("Gimbal");
        ["Yaw", "Roll"]
            .into_iter()
            .zip(&mut self.gimbal)
            .for_each(|(name, angle)| angle_slider(ui, name, angle, 180.0));
    }
}
