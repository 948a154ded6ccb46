//! The model as a ragdoll on the floor. Physics is in metres, and what comes out is in the file's own units again.

use anyhow::Result;
use throng_math::{Affine, Point3, Vector3, heading};
use throng_model::Character;
use throng_physics::ragdoll::{Frame, Motion, RagdollPlan, Ragdolls, State};
use throng_physics::{Body, Physics, PhysicsSettings, Shape};
use throng_render::Sketch;

use super::guides;
use crate::window::TICK;

/// Metres: how tall the model is taken to be.
const HEIGHT: f32 = 1.8;
/// Metres a second, and radians from ahead. It is nudged back and aside, or a quadruped could be left standing.
const NUDGE: f32 = 1.0;
const NUDGE_HEADING: f32 = 2.2;
const AGENT: u32 = 0;

pub(super) struct Fall {
    physics: Physics,
    ragdolls: Ragdolls,
    to_file: Affine,
    units_a_metre: f32,
}

impl Fall {
    /// Lets a character go limp from its joints a tick ago and now.
    pub(super) fn new(character: &Character, joints: &[Vec<Affine>; 2]) -> Result<Self> {
        let (fit, dt) = (character.fit(HEIGHT)?, TICK.as_secs_f32());
        let plan = RagdollPlan::new(character, &fit)?;
        let mut physics = Physics::new(PhysicsSettings::default().with_step(dt))?;
        physics.add(&Body::fixed(Shape::cuboid(Vector3::new(400.0, 2.0, 400.0))?).at(Point3::new(0.0, -1.0, 0.0)))?;

        let (placement, mut ragdolls) = (fit.placement(Point3::origin(), fit.locomotion.facing()), Ragdolls::default());
        let [before, now] = joints.each_ref().map(|joints| Frame::new(placement, joints));
        ragdolls.go_limp(&mut physics, AGENT, &plan, Motion::new(before, now, dt))?;
        let chest = ragdolls.position(AGENT).unwrap_or_default() + Vector3::y() * (HEIGHT / 4.0);
        let nudge = heading::direction(fit.locomotion.facing() + NUDGE_HEADING) * NUDGE;
        ragdolls.strike(&mut physics, AGENT, nudge * plan.mass(), chest)?;
        Ok(Self {
            physics,
            ragdolls,
            to_file: placement.inverse().unwrap_or_default(),
            units_a_metre: fit.scale.recip(),
        })
    }

    pub(super) fn tick(&mut self) {
        self.physics.step();
        self.ragdolls.step(&mut self.physics);
    }

    pub(super) fn state(&self) -> Option<State> {
        self.ragdolls.state(AGENT)
    }

    pub(super) fn get_up(&mut self) -> Result<()> {
        let Some(footing) = self.ragdolls.footing(&self.physics, AGENT) else { return Ok(()) };
        Ok(self.ragdolls.get_up(&mut self.physics, AGENT, footing)?)
    }

    pub(super) fn write(&self, progress: f32, joints: &mut [Affine]) {
        if let Some(placement) = self.ragdolls.pose(AGENT, progress, joints) {
            joints.iter_mut().for_each(|joint| *joint = self.to_file * placement * *joint);
        }
    }

    pub(super) fn draw_shapes(&self, sketch: &mut Sketch) {
        for part in self.ragdolls.parts(AGENT) {
            let ends = part.ends.map(|end| self.to_file.transform_point(end));
            guides::capsule(sketch, ends, part.radius * self.units_a_metre);
        }
    }
}

#[cfg(test)]
mod tests {
    use throng_import::{CharacterSettings, Source};
    use throng_jobs::Jobs;

    use super::*;

    #[test]
    fn a_dropped_model_starts_in_its_pose_lies_down_and_stands_again() {
        let source = Source::bytes("character.glb", throng_assets::CHARACTER);
        let character =
            throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial()).unwrap().value;
        let (rest, head) = (character.skeleton.rest_matrices(), character.skeleton.find("head").unwrap());
        let mut fall = Fall::new(&character, &[rest.clone(), rest.clone()]).unwrap();
        let head_after = |fall: &mut Fall, ticks| {
            let mut joints = rest.clone();
            (0..ticks).for_each(|_| fall.tick());
            fall.write(1.0, &mut joints);
            joints[head].translation()
        };
        assert!((head_after(&mut fall, 0) - rest[head].translation()).norm() < 1e-4);
        assert!((0.0..0.5).contains(&head_after(&mut fall, 300).y));
        fall.get_up().unwrap();
        assert!((head_after(&mut fall, 300).y - rest[head].translation().y).abs() < 0.05);
        assert_eq!(fall.state(), Some(State::Standing));
    }
}
