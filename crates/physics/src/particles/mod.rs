//! Point masses held together by links and angles: ropes, chains, banners and distant ragdolls. They need no
//! [`Physics`](crate::Physics) world, but can rest on one.
//!
//! ```
//! use throng_math::Point3;
//! use throng_physics::particles::{Floor, ParticleSettings, Particles};
//!
//! let mut rope = Particles::new();
//! let mut end = rope.add_pinned(Point3::new(0.0, 3.0, 0.0))?;
//! for knot in 1..=10_u8 {
//!     let next = rope.add(Point3::new(0.2 * f32::from(knot), 3.0, 0.0), 0.1)?;
//!     rope.link([end, next], 0.0..=0.2)?;
//!     end = next;
//! }
//! let settings = ParticleSettings::default().with_drag(2.0);
//! for _ in 0..600 {
//!     rope.step(&settings, 1.0 / 60.0, &Floor(0.0))?;
//! }
//! assert!((rope.positions()[end].y - 1.0).abs() < 0.02);
//! # Ok::<(), throng_physics::PhysicsError>(())
//! ```

mod constraint;
mod settings;
mod solver;
mod surfaces;

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use throng_math::{Point3, Vector3};

use self::constraint::{Constraint, Measure};
pub use self::settings::{Enforcement, ParticleSettings};
pub use self::solver::{Outcome, Solution};
pub use self::surfaces::{Floor, Surfaces};
use crate::error::{PhysicsError, check_mass, check_point, check_range, check_velocity};

/// Seconds. A longer step is cut short to this, so that a stall slows things down and doesn't fling them.
const LONGEST_STEP: f32 = 0.1;
/// Metres a second.
const FASTEST: f32 = 400.0;

/// One rope, banner or the like. Particles are numbered in the order in which they are added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Particles {
    positions: Vec<Point3<f32>>,
    velocities: Vec<Vector3<f32>>,
    /// Zero for one that is pinned.
    inverse_masses: Vec<f32>,
    constraints: Vec<Constraint>,
    /// The positions before the last step, and before the last pass.
    starts: Vec<Point3<f32>>,
    before_pass: Vec<Point3<f32>>,
    touches: Vec<Touch>,
}

/// A plane that a particle's centre stays above for a step.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Touch {
    particle: usize,
    point: Point3<f32>,
    normal: Vector3<f32>,
    /// How far it has pushed the particle, which bounds its friction.
    pressed: f32,
}

impl Particles {
    /// No particles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a particle at rest, with a mass in kilograms, and returns its number.
    pub fn add(&mut self, position: Point3<f32>, mass: f32) -> Result<usize, PhysicsError> {
        check_mass(mass)?;
        let particle = self.add_pinned(position)?;
        self.inverse_masses[particle] = mass.recip();
        Ok(particle)
    }

    /// Adds a particle that moves only when it is [put](Self::put) somewhere.
    pub fn add_pinned(&mut self, position: Point3<f32>) -> Result<usize, PhysicsError> {
        check_point(position)?;
        self.positions.push(position);
        self.velocities.push(Vector3::zeros());
        self.inverse_masses.push(0.0);
        Ok(self.positions.len() - 1)
    }

    /// Keeps two particles a distance apart: `length..=length` is a rod, and `0.0..=length` a string.
    pub fn link(&mut self, ends: [usize; 2], metres: RangeInclusive<f32>) -> Result<(), PhysicsError> {
        self.constrain(Measure::Distance(ends), metres, 1e6)
    }

    /// Keeps the angle at the middle one of three particles in a range, within `0..=π`, where π is straight.
    pub fn limit_angle(&mut self, corner: [usize; 3], radians: RangeInclusive<f32>) -> Result<(), PhysicsError> {
        self.constrain(Measure::Angle(corner), radians, PI)
    }

    /// Where each particle is.
    pub fn positions(&self) -> &[Point3<f32>] {
        &self.positions
    }

    /// How each is moving, in metres a second.
    pub fn velocities(&self) -> &[Vector3<f32>] {
        &self.velocities
    }

    /// The ends of each link.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.constraints.iter().filter_map(|constraint| constraint.particles().try_into().ok())
    }

    /// Sets where a particle is and how it moves.
    pub fn put(&mut self, particle: usize, position: Point3<f32>, velocity: Vector3<f32>) -> Result<(), PhysicsError> {
        check_point(position)?;
        check_velocity(velocity)?;
        *self.positions.get_mut(particle).ok_or(PhysicsError::BadParticles)? = position;
        self.velocities[particle] = velocity;
        Ok(())
    }

    /// Moves on by `dt` seconds, of which at most 0.1 count. Keep it the same from step to step. Once warm, it
    /// allocates nothing.
    pub fn step(
        &mut self,
        settings: &ParticleSettings,
        dt: f32,
        surfaces: &impl Surfaces,
    ) -> Result<Solution, PhysicsError> {
        settings.check()?;
        check_range("the time step", dt, 1e-5..=f32::MAX)?;
        let dt = dt.min(LONGEST_STEP);
        self.move_freely(settings, dt, surfaces);
        let solution = self.solve(settings, dt);
        for ((velocity, end), start) in self.velocities.iter_mut().zip(&self.positions).zip(&self.starts) {
            *velocity = ((end - start) / dt).cap_magnitude(FASTEST);
        }
        self.rub(settings.friction, dt);
        Ok(solution)
    }

    fn constrain(&mut self, measure: Measure, range: RangeInclusive<f32>, limit: f32) -> Result<(), PhysicsError> {
        let (least, most) = range.into_inner();
        check_range("the low end of a constraint's range", least, 0.0..=limit)?;
        check_range("the high end of a constraint's range", most, least..=limit)?;
        let constraint = Constraint { measure, least, most, multiplier: 0.0 };
        let named = constraint.particles();
        if named.iter().enumerate().any(|(place, one)| *one >= self.positions.len() || named[..place].contains(one)) {
            return Err(PhysicsError::BadParticles);
        }
        self.constraints.push(constraint);
        Ok(())
    }

    fn move_freely(&mut self, settings: &ParticleSettings, dt: f32, surfaces: &impl Surfaces) {
        self.starts.clone_from(&self.positions);
        self.touches.clear();
        for particle in (0..self.positions.len()).filter(|&particle| self.inverse_masses[particle] > 0.0) {
            let through_air = (self.velocities[particle] - settings.wind) / (1.0 + settings.drag * dt);
            self.positions[particle] += (settings.wind + through_air + settings.gravity * dt) * dt;
            surfaces.near([self.starts[particle], self.positions[particle]], settings.radius, &mut |point, normal| {
                if point.iter().chain(&normal).all(|number| number.is_finite()) {
                    self.touches.push(Touch {
                        particle,
                        point: point + normal * settings.radius,
                        normal,
                        pressed: 0.0,
                    });
                }
            });
        }
    }

    /// Coulomb friction, which slows a particle along a surface and never turns it back. A surface gives no bounce.
    fn rub(&mut self, friction: f32, dt: f32) {
        for touch in self.touches.iter().filter(|touch| touch.pressed > 0.0) {
            let velocity = &mut self.velocities[touch.particle];
            let along = *velocity - touch.normal * velocity.dot(&touch.normal);
            let lost = along.cap_magnitude(friction * touch.pressed / dt);
            *velocity = along - lost;
            if lost == along {
                self.positions[touch.particle] -= along * dt;
            }
        }
    }
}
