use throng_math::{Vector3, setters};

use crate::error::{PhysicsError, check_range, check_vector};

/// How constraints are made to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Enforcement {
    /// Particles move freely, and each violated constraint in turn then moves its own just far enough to hold
    /// (Jakobsen, 2001). It is stiff and lively, and the one to use unless there is a reason.
    #[default]
    Relaxation,
    /// A violated constraint pulls back like a spring, so things are stretchy. The springs are integrated implicitly
    /// (Macklin, Müller and Chentanez, 2016), and are stable however stiff.
    PenaltySprings {
        /// Newtons a metre for a link, and newton metres a radian for an angle, in `0.001..=1e12`.
        stiffness: f32,
    },
    /// Particles stop at the moment when they would violate a constraint, so none is ever violated. They stop dead and
    /// don't swing, so it suits constraints with some slack.
    ZeroTolerance,
}

/// How [`Particles`](super::Particles) move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleSettings {
    /// How constraints are made to hold.
    pub enforcement: Enforcement,
    /// Metres a second squared, up to 1,000 along each axis. The default is 9.81 down.
    pub gravity: Vector3<f32>,
    /// The velocity of the air, in metres a second.
    pub wind: Vector3<f32>,
    /// The rate at which particles take up the wind's velocity, per second, in `0..=1000`. The default is 0.1.
    pub drag: f32,
    /// The size of each particle against surfaces, in metres, in `0.001..=100`. The default is 0.03.
    pub radius: f32,
    /// The coefficient of friction against surfaces, in `0..=100`. The default is 0.6.
    pub friction: f32,
    /// A constraint holds when it is out by no more than this, in metres or radians, in `1e-6..=1`. The default is
    /// 0.001.
    pub tolerance: f32,
    /// The most passes over the constraints in a step. The default is 20.
    pub max_iterations: u16,
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self {
            enforcement: Enforcement::Relaxation,
            gravity: Vector3::new(0.0, -9.81, 0.0),
            wind: Vector3::zeros(),
            drag: 0.1,
            radius: 0.03,
            friction: 0.6,
            tolerance: 1e-3,
            max_iterations: 20,
        }
    }
}

impl ParticleSettings {
    setters! {
        with_enforcement: enforcement: Enforcement,
        with_gravity: gravity: Vector3<f32>,
        with_wind: wind: Vector3<f32>,
        with_drag: drag: f32,
        with_radius: radius: f32,
        with_friction: friction: f32,
        with_tolerance: tolerance: f32,
        with_max_iterations: max_iterations: u16,
    }

    /// Whether every setting is in its range.
    pub fn check(&self) -> Result<(), PhysicsError> {
        if let Enforcement::PenaltySprings { stiffness } = self.enforcement {
            check_range("the stiffness", stiffness, 1e-3..=1e12)?;
        }
        check_vector("a component of gravity", self.gravity, 1e3)?;
        check_vector("a component of the wind", self.wind, 1e3)?;
        check_range("the drag", self.drag, 0.0..=1e3)?;
        check_range("the particle's radius", self.radius, 1e-3..=100.0)?;
        check_range("the friction", self.friction, 0.0..=100.0)?;
        check_range("the tolerance", self.tolerance, 1e-6..=1.0)?;
        check_range("the most iterations", self.max_iterations.into(), 1.0..=65_535.0)
    }
}
