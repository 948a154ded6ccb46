use throng_math::{Vector3, setters};

use crate::error::{PhysicsError, check_range, check_vector};

/// How a [`Physics`](crate::Physics) world steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsSettings {
    /// Metres a second squared, up to 1,000 along each axis. The default is 9.81 down.
    pub gravity: Vector3<f32>,
    /// The length of a step, in seconds, in `0.0001..=0.05`. The default is a sixtieth.
    pub step: f32,
    /// The most steps that one frame makes up for, in `1..=1000`. After a longer stall the rest of the time is
    /// dropped, so that slow steps don't cause ever more of them. The default is 8.
    pub max_catch_up: u16,
    /// The solver's passes in a step, in `1..=255`. More make tall stacks and joints stiffer. The default is 4.
    pub substeps: u8,
    /// A contact that changes a body's velocity by this many metres a second in a step is reported as a
    /// [hit](crate::ContactEvent::Hit). In `0.01..=10_000`; the default is 1.
    pub hit_speed: f32,
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Self { gravity: Vector3::new(0.0, -9.81, 0.0), step: 1.0 / 60.0, max_catch_up: 8, substeps: 4, hit_speed: 1.0 }
    }
}

impl PhysicsSettings {
    setters! {
        with_gravity: gravity: Vector3<f32>,
        with_step: step: f32,
        with_max_catch_up: max_catch_up: u16,
        with_substeps: substeps: u8,
        with_hit_speed: hit_speed: f32,
    }

    /// Whether every setting is in its range.
    pub fn check(&self) -> Result<(), PhysicsError> {
        check_vector("a component of gravity", self.gravity, 1e3)?;
        check_range("the length of a step", self.step, 1e-4..=0.05)?;
        check_range("the most steps to catch up", self.max_catch_up.into(), 1.0..=1000.0)?;
        check_range("the number of substeps", self.substeps.into(), 1.0..=255.0)?;
        check_range("the speed of a hit", self.hit_speed, 0.01..=1e4)
    }
}
