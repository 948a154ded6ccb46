use std::f32::consts::FRAC_PI_4;

use throng_math::setters;

use crate::error::{PhysicsError, check_range};

/// The size and the abilities of a [`Controller`](super::Controller). The defaults match the navmesh's default agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ControllerSettings {
    /// Metres, in `0.05..=100`. The default is 0.3.
    pub radius: f32,
    /// Metres, from the step height and two radii up to 1,000. The default is 1.8.
    pub height: f32,
    /// The highest step that it walks up, or down without falling, in metres, in `0.05..=100`. The default is 0.5.
    pub step_height: f32,
    /// It slides down ground that is steeper than this, in radians, in `0..=1.4`. The default is 45°.
    pub max_slope: f32,
    /// How high a jump lifts its feet, in metres, in `0..=1000`. The default is 1.
    pub jump_height: f32,
    /// How fast it changes course in the air, in metres a second squared, in `0..=1000`. The default is 8.
    pub air_control: f32,
    /// The most that it pushes a dynamic body with, in newtons, in `0..=1e9`. The default is 500.
    pub push_force: f32,
}

impl Default for ControllerSettings {
    fn default() -> Self {
        Self {
            radius: 0.3,
            height: 1.8,
            step_height: 0.5,
            max_slope: FRAC_PI_4,
            jump_height: 1.0,
            air_control: 8.0,
            push_force: 500.0,
        }
    }
}

impl ControllerSettings {
    setters! {
        with_radius: radius: f32,
        with_height: height: f32,
        with_step_height: step_height: f32,
        with_max_slope: max_slope: f32,
        with_jump_height: jump_height: f32,
        with_air_control: air_control: f32,
        with_push_force: push_force: f32,
    }

    /// Whether every setting is in its range.
    pub fn check(&self) -> Result<(), PhysicsError> {
        check_range("the controller's radius", self.radius, 0.05..=100.0)?;
        check_range("the step height", self.step_height, 0.05..=100.0)?;
        check_range("the controller's height", self.height, self.step_height + 2.0 * self.radius..=1e3)?;
        check_range("the steepest slope", self.max_slope, 0.0..=1.4)?;
        check_range("the jump height", self.jump_height, 0.0..=1e3)?;
        check_range("the air control", self.air_control, 0.0..=1e3)?;
        check_range("the push force", self.push_force, 0.0..=1e9)
    }
}
