//! Passes over the constraints, until all hold, nothing moves or the cap is reached.

use throng_math::Point3;

use super::constraint::Constraint;
use super::{Enforcement, ParticleSettings, Particles};

/// A pass that moves no particle by more than this share of the tolerance has moved nothing.
const STILL: f32 = 0.01;
/// Radians. A larger correction at once would follow the tangent too far from the arc.
const WIDEST_TURN: f32 = 0.5;
/// How often the search for the moment of a violation halves the step.
const HALVINGS: usize = 12;

/// Why the passes of a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every constraint holds.
    Satisfied,
    /// A pass moved nothing, though some don't hold: they conflict, or springs balance their load.
    Settled,
    /// The cap on passes was reached.
    Capped,
}

/// How a step went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Why it ended.
    pub outcome: Outcome,
    /// How many passes it made.
    pub iterations: u16,
    /// How far out the worst constraint is left, in metres or radians.
    pub error: f32,
}

impl Particles {
    pub(super) fn solve(&mut self, settings: &ParticleSettings, dt: f32) -> Solution {
        self.constraints.iter_mut().for_each(|constraint| constraint.multiplier = 0.0);
        let mut iterations = 0;
        let outcome = loop {
            self.before_pass.clone_from(&self.positions);
            self.pass(settings, dt);
            iterations += 1;
            let moved =
                |(now, before): (&Point3<f32>, &Point3<f32>)| (now - before).amax() > settings.tolerance * STILL;
            if self.errors().all(|error| error <= settings.tolerance) {
                break Outcome::Satisfied;
            } else if !self.positions.iter().zip(&self.before_pass).any(moved) {
                break Outcome::Settled;
            } else if iterations == settings.max_iterations {
                break Outcome::Capped;
            }
        };
        Solution { outcome, iterations, error: self.errors().fold(0.0, f32::max) }
    }

    fn errors(&self) -> impl Iterator<Item = f32> {
        self.constraints.iter().map(|constraint| constraint.excess(|particle| self.positions[particle]).abs())
    }

    fn pass(&mut self, settings: &ParticleSettings, dt: f32) {
        for index in 0..self.constraints.len() {
            let constraint = self.constraints[index];
            match settings.enforcement {
                Enforcement::Relaxation => _ = self.project(&constraint, 0.0),
                Enforcement::PenaltySprings { stiffness } => {
                    self.constraints[index].multiplier += self.project(&constraint, 1.0 / (stiffness * dt * dt));
                }
                Enforcement::ZeroTolerance => self.stop_short(&constraint, settings.tolerance),
            }
        }
        for touch in &mut self.touches {
            let depth = (touch.point - self.positions[touch.particle]).dot(&touch.normal).max(0.0);
            self.positions[touch.particle] += touch.normal * depth;
            touch.pressed += depth;
        }
    }

    /// Moves a constraint's particles toward holding it, the lighter ones further, and returns the multiplier.
    fn project(&mut self, constraint: &Constraint, compliance: f32) -> f32 {
        let mut excess = constraint.excess(|particle| self.positions[particle]) + compliance * constraint.multiplier;
        if excess == 0.0 {
            return 0.0;
        }
        if constraint.particles().len() == 3 {
            excess = excess.clamp(-WIDEST_TURN, WIDEST_TURN);
        }
        let levers = constraint.particles().iter().zip(constraint.gradient(&self.positions));
        let give: f32 = levers.clone().map(|(&particle, way)| self.inverse_masses[particle] * way.norm_squared()).sum();
        if give == 0.0 {
            return 0.0;
        }
        let multiplier = -excess / (give + compliance);
        levers.for_each(|(&particle, way)| {
            self.positions[particle] += way * (multiplier * self.inverse_masses[particle]);
        });
        multiplier
    }

    /// Takes a violated constraint's particles back along their way to the last moment when it held.
    fn stop_short(&mut self, constraint: &Constraint, tolerance: f32) {
        let at = |particle: usize, share: f32| self.starts[particle].lerp(&self.positions[particle], share);
        let error = |share| constraint.excess(|particle| at(particle, share)).abs();
        // One that was violated from the start may get no worse.
        let allowed = error(0.0).max(tolerance / 2.0);
        if error(1.0) <= allowed {
            return;
        }
        let (mut holds, mut fails) = (0.0, 1.0);
        for _ in 0..HALVINGS {
            let middle = f32::midpoint(holds, fails);
            *if error(middle) <= allowed { &mut holds } else { &mut fails } = middle;
        }
        for &particle in constraint.particles() {
            self.positions[particle] = self.starts[particle].lerp(&self.positions[particle], holds);
        }
    }
}
