//! Fixed steps, and frames of any length.

use crate::convert::placement;
use crate::error::{PhysicsError, check_range};
use crate::fast_bodies::FORESIGHT;
use crate::physics::Ledger;
use crate::{BodyId, Physics, Placement};

/// A frame that falls short of a step by this share of one still takes it, or rounding would make steps come unevenly
/// when the frame rate is the step rate.
const SLACK: f64 = 1e-4;

impl Physics {
    /// Takes one step, for a caller that has a fixed tick of its own.
    pub fn step(&mut self) {
        self.ledger.contacts.forget_events();
        self.step_and_keep_events();
    }

    /// Lets a frame's `elapsed` seconds pass, and returns how many steps that took. `before_step` is the place for
    /// forces and kinematic moves, so that the outcome doesn't depend on the frame rate.
    pub fn advance(&mut self, elapsed: f32, mut before_step: impl FnMut(&mut Self)) -> Result<u16, PhysicsError> {
        check_range("the elapsed time", elapsed, 0.0..=f32::MAX)?;
        let Ledger { settings, owed, contacts, .. } = &mut self.ledger;
        let (step, most) = (f64::from(settings.step), f64::from(settings.max_catch_up));
        *owed += f64::from(elapsed).min(most * step);
        let steps = (*owed / step + SLACK).floor().min(most);
        *owed -= steps * step;
        contacts.forget_events();
        for _ in 0..steps as u16 {
            before_step(self);
            self.step_and_keep_events();
        }
        Ok(steps as u16)
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.ledger.steps
    }

    /// Where to draw a body after [`advance`](Self::advance): one step behind the present, so that it moves smoothly.
    pub fn interpolated(&self, id: BodyId) -> Option<Placement> {
        self.between_steps(id, (self.ledger.owed / f64::from(self.ledger.settings.step)) as f32)
    }

    /// Where a body was a share `progress`, in `0..=1`, of the way through the last step.
    pub(crate) fn between_steps(&self, id: BodyId, progress: f32) -> Option<Placement> {
        let after = placement(self.rapier.bodies.get(id.handle())?.position());
        let before = placement(&self.ledger.records[id.slot()].pose);
        let progress = if progress > 0.0 { progress.min(1.0) } else { 0.0 };
        let rotation = throng_math::rotation::Interpolation::Nlerp.between(before.rotation, after.rotation, progress);
        Some(Placement::from_parts(
            before.translation.vector.lerp(&after.translation.vector, progress).into(),
            rotation,
        ))
    }

    fn step_and_keep_events(&mut self) {
        for (handle, body) in self.rapier.bodies.iter() {
            let record = &mut self.ledger.records[BodyId::of(handle).slot()];
            (record.pose, record.velocity) = (*body.position(), body.linvel());
            if body.is_dynamic() && body.linvel().length() * self.ledger.settings.step > FORESIGHT {
                self.ledger.fast.push(BodyId::of(handle));
            }
        }
        while let Some(id) = self.ledger.fast.pop() {
            self.close_in(id);
        }
        self.rapier.step();

        let Ledger { settings, records, contacts, forced, steps, .. } = &mut self.ledger;
        for id in forced.drain(..) {
            if let Some(body) = self.rapier.bodies.get_mut(id.handle()) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
        contacts.gather(&self.rapier, records, settings);
        *steps += 1;
    }
}
