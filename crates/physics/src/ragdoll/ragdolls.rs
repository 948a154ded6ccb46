//! Every ragdoll in a world, and the budget that they share.

use std::collections::BTreeMap;

use throng_math::{Point3, Vector3, setters};

use super::doll::{Doll, Drive};
use super::figure::{Figure, Motion};
use super::power::Power;
use super::rigid::{Blow, Rigid};
use super::rise::Rise;
use super::stick::Stick;
use super::{Footing, Form, RagdollPlan, State};
use crate::Physics;
use crate::error::{PhysicsError, check_point, check_range, check_vector};

/// How many ragdolls may be simulated at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RagdollSettings {
    /// The most that are rigid bodies. One that is at rest is frozen to make room for a new one. The default is 32.
    pub max_rigid: usize,
    /// The most that are falling as particles. Any more freeze as they are. The default is 128.
    pub max_particle: usize,
}

impl Default for RagdollSettings {
    fn default() -> Self {
        Self { max_rigid: 32, max_particle: 128 }
    }
}

impl RagdollSettings {
    setters! {
        with_max_rigid: max_rigid: usize,
        with_max_particle: max_particle: usize,
    }
}

/// The ragdolls of one [`Physics`] world, by the caller's numbers for its agents. To roll back, clone it whenever that
/// world's snapshot is taken.
#[derive(Clone, Debug, Default)]
pub struct Ragdolls {
    settings: RagdollSettings,
    pub(super) dolls: BTreeMap<u32, Doll>,
}

impl Ragdolls {
    /// No ragdolls.
    pub fn new(settings: RagdollSettings) -> Self {
        Self { settings, dolls: BTreeMap::new() }
    }

    /// Lets an agent fall, with the velocities that its animation had, in the best form that the budget allows. One
    /// that is a ragdoll already falls from where it is.
    pub fn go_limp(
        &mut self,
        physics: &mut Physics,
        agent: u32,
        plan: &RagdollPlan,
        motion: Motion<'_>,
    ) -> Result<Form, PhysicsError> {
        motion.check(&plan.0)?;
        let (plan, figure) = match self.dolls.get_mut(&agent) {
            None => (plan.clone(), Figure::new(&plan.0, &motion)),
            Some(doll) if doll.form() == Form::Frozen => (doll.plan.clone(), doll.figure.clone()),
            Some(doll) => {
                doll.slacken(physics);
                return Ok(doll.form());
            }
        };
        let drive = if self.make_room(physics) {
            Drive::Limp(Rigid::new(physics, agent, &plan.0, &figure), Some(0.0))
        } else if self.count(|doll| doll.form() == Form::Particles && doll.state() == State::Falling)
            < self.settings.max_particle
        {
            Drive::Particles(Box::new(Stick::new(&plan.0, &figure)?))
        } else {
            Drive::Frozen
        };
        let doll = Doll { plan, figure, drive };
        let form = doll.form();
        self.dolls.insert(agent, doll);
        Ok(form)
    }

    /// Has an agent's ragdoll follow its animation through the next step, which `motion` should end with. Call it
    /// before every step; the first call makes the ragdoll. It returns `false`, and does nothing, if the agent has been
    /// knocked down or the budget has no room.
    pub fn power(
        &mut self,
        physics: &mut Physics,
        agent: u32,
        plan: &RagdollPlan,
        motion: Motion<'_>,
    ) -> Result<bool, PhysicsError> {
        motion.check(&self.dolls.get(&agent).map_or(plan, |doll| &doll.plan).0)?;
        if !self.dolls.contains_key(&agent) && self.make_room(physics) {
            let figure = Figure::new(&plan.0, &motion);
            let rigid = Rigid::new(physics, agent, &plan.0, &figure);
            let power = Box::new(Power::new(physics, &rigid, figure.clone()));
            self.dolls.insert(agent, Doll { plan: plan.clone(), figure, drive: Drive::Powered(rigid, power) });
        }
        let Some(Doll { plan, figure, drive: Drive::Powered(rigid, power) }) = self.dolls.get_mut(&agent) else {
            return Ok(false);
        };
        power.follow(physics, (&plan.0, figure), rigid, &motion);
        Ok(true)
    }

    /// Strikes the part nearest a point with an impulse, in newton seconds. A powered person staggers at 100, and is
    /// knocked down at 400. One that is frozen or getting up doesn't feel it until it has [gone limp](Self::go_limp).
    pub fn strike(
        &mut self,
        physics: &mut Physics,
        agent: u32,
        impulse: Vector3<f32>,
        at: Point3<f32>,
    ) -> Result<(), PhysicsError> {
        check_vector("a component of an impulse", impulse, 1e12)?;
        check_point(at)?;
        let doll = self.dolls.get_mut(&agent).ok_or(PhysicsError::NoSuchRagdoll(agent))?;
        doll.rigid().inspect(|rigid| rigid.strike(physics, (&doll.plan.0, &doll.figure), Blow { impulse, at }));
        match &mut doll.drive {
            Drive::Powered(_, power) => power.reel(impulse.norm() / doll.plan.mass()),
            Drive::Limp(_, falling) => *falling = Some(0.0),
            Drive::Particles(stick) => stick.push(impulse / doll.plan.mass())?,
            Drive::Frozen | Drive::Rising(_) => {}
        }
        Ok(())
    }

    /// Moves every ragdoll on. Call it once after each of the world's steps.
    pub fn step(&mut self, physics: &mut Physics) {
        self.dolls.values_mut().for_each(|doll| doll.step(physics));
        physics.correct_briskly(self.count(|doll| doll.form() == Form::Rigid && doll.state() != State::Resting) > 0);
    }

    /// Takes an agent's bodies out of the world, and has it get up so as to end at a footing: its
    /// [own](Self::footing), or one near that.
    pub fn get_up(&mut self, physics: &mut Physics, agent: u32, footing: Footing) -> Result<(), PhysicsError> {
        check_point(footing.position)?;
        check_range("the heading", footing.heading, -1e4..=1e4)?;
        let doll = self.dolls.get_mut(&agent).ok_or(PhysicsError::NoSuchRagdoll(agent))?;
        doll.freeze(physics);
        doll.drive = Drive::Rising(Box::new(Rise::new(&doll.plan.0, &doll.figure, footing)));
        Ok(())
    }

    /// Forgets an agent and removes its bodies. Returns whether it was a ragdoll.
    pub fn remove(&mut self, physics: &mut Physics, agent: u32) -> bool {
        self.dolls.remove(&agent).map(|mut doll| doll.freeze(physics)).is_some()
    }

    /// Whether there can be one more rigid ragdoll, perhaps after freezing the first that is at rest.
    fn make_room(&mut self, physics: &mut Physics) -> bool {
        if self.count(|doll| doll.form() == Form::Rigid) < self.settings.max_rigid {
            return true;
        }
        let resting = self.dolls.values_mut().find(|doll| matches!(doll.drive, Drive::Limp(_, None)));
        resting.map(|doll| doll.freeze(physics)).is_some()
    }

    fn count(&self, counts: impl Fn(&Doll) -> bool) -> usize {
        self.dolls.values().filter(|doll| counts(doll)).count()
    }
}
