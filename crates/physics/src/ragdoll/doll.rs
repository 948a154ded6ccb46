//! One agent's ragdoll, and what moves it.

use throng_store::StateHasher;

use super::RagdollPlan;
use super::figure::Figure;
use super::power::Power;
use super::rigid::Rigid;
use super::rise::Rise;
use super::stick::Stick;
use crate::Physics;

/// What a ragdoll is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It is powered, and not yet back on its animation.
    Staggering,
    /// It is powered, and has kept to its animation for a moment, so it can be removed without a jump.
    Steady,
    /// It is limp, and moving.
    Falling,
    /// It is limp, and has stopped.
    Resting,
    /// It is getting up.
    Rising,
    /// It has got up, and waits at its footing to be removed.
    Standing,
}

/// How a ragdoll is simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// As jointed bodies in the world.
    Rigid,
    /// As a stick figure that only the level stops.
    Particles,
    /// Not at all: it holds its pose, or is getting up.
    Frozen,
}

#[derive(Clone, Debug)]
pub(super) struct Doll {
    pub(super) plan: RagdollPlan,
    pub(super) figure: Figure,
    pub(super) drive: Drive,
}

#[derive(Clone, Debug)]
pub(super) enum Drive {
    Powered(Rigid, Box<Power>),
    /// With the seconds for which it has been falling, unless it is asleep.
    Limp(Rigid, Option<f32>),
    Particles(Box<Stick>),
    Frozen,
    Rising(Box<Rise>),
}

impl Doll {
    pub(super) fn state(&self) -> State {
        match &self.drive {
            Drive::Powered(_, power) if power.is_steady() => State::Steady,
            Drive::Powered(..) => State::Staggering,
            Drive::Limp(_, Some(_)) => State::Falling,
            Drive::Particles(stick) if !stick.is_at_rest() => State::Falling,
            Drive::Limp(..) | Drive::Particles(_) | Drive::Frozen => State::Resting,
            Drive::Rising(rise) if rise.is_done(&self.plan.0) => State::Standing,
            Drive::Rising(_) => State::Rising,
        }
    }

    pub(super) fn form(&self) -> Form {
        match self.drive {
            Drive::Powered(..) | Drive::Limp(..) => Form::Rigid,
            Drive::Particles(_) => Form::Particles,
            Drive::Frozen | Drive::Rising(_) => Form::Frozen,
        }
    }

    pub(super) fn rigid(&self) -> Option<&Rigid> {
        match &self.drive {
            Drive::Powered(rigid, _) | Drive::Limp(rigid, _) => Some(rigid),
            _ => None,
        }
    }

    /// One that has lost a body, or has fallen out of the world, freezes.
    pub(super) fn step(&mut self, physics: &mut Physics) {
        let (plan, figure) = (&*self.plan.0, &mut self.figure);
        figure.age(physics.settings().step);
        match &mut self.drive {
            Drive::Powered(rigid, power) => match rigid.read(physics, &mut figure.parts) {
                Some(_) if power.watch(plan, figure) => {}
                Some(_) => self.slacken(physics),
                None => self.freeze(physics),
            },
            Drive::Limp(rigid, falling) => match rigid.read(physics, &mut figure.parts) {
                Some(is_asleep) => {
                    *falling = (!is_asleep).then(|| falling.unwrap_or(0.0) + figure.dt);
                    falling.inspect(|&seconds| rigid.tire(physics, seconds));
                }
                None => self.freeze(physics),
            },
            Drive::Particles(stick) => stick.step(physics, plan, figure).unwrap_or_else(|_| self.freeze(physics)),
            Drive::Rising(rise) if !rise.is_done(plan) => rise.step(plan, figure),
            Drive::Rising(_) | Drive::Frozen => {}
        }
    }

    /// Makes it limp, if it is powered.
    pub(super) fn slacken(&mut self, physics: &mut Physics) {
        if let Drive::Powered(rigid, power) = &self.drive {
            power.release(physics, &self.plan.0, rigid);
            self.drive = Drive::Limp(rigid.clone(), Some(0.0));
        }
    }

    /// Takes whatever it has out of the world.
    pub(super) fn freeze(&mut self, physics: &mut Physics) {
        self.slacken(physics);
        self.rigid().inspect(|rigid| rigid.remove(physics));
        self.drive = Drive::Frozen;
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.state() as u8, self.form() as u8]);
        for part in &self.figure.parts {
            hasher.write_slice(part.translation.vector.as_slice());
            hasher.write_slice(part.rotation.coords.as_slice());
        }
        match &self.drive {
            Drive::Powered(_, power) => hasher.write(&[power.calm, power.shock]),
            Drive::Particles(stick) => {
                stick.particles.velocities().iter().for_each(|it| hasher.write_slice(it.as_slice()));
            }
            Drive::Rising(rise) => hasher.write(&rise.time),
            Drive::Limp(_, falling) => hasher.write(&falling.unwrap_or(0.0)),
            Drive::Frozen => {}
        }
    }
}

/// How much readier to stop a ragdoll is, some seconds into a fall: 1 at first, and then twice as much with each
/// second. Without that, a round one would rock and roll for ever.
pub(super) fn tiredness(seconds: f32) -> f32 {
    const FRESH_FOR: f32 = 2.0;
    const MOST_DOUBLINGS: f32 = 5.0;

    f32::from(1_u8 << (seconds - FRESH_FOR).clamp(0.0, MOST_DOUBLINGS) as u8)
}
