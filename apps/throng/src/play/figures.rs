//! From agents to what the renderer takes: cull them, and then pose only those who are left.

use anyhow::Result;
use throng_animation::{Gait, PoseScratch};
use throng_jobs::{Jobs, Scratch};
use throng_math::{Aabb, Affine, Frustum, Point3, Vector3};
use throng_render::{Batch, CharacterId, Instance, Renderer};

use super::motion::Stance;
use super::tints;
use crate::cast::Member;

/// Characters for each job: tens of microseconds of posing.
const CHUNK: usize = 32;

/// The radius of a contact shadow, in agent heights.
const SHADOW_RADIUS: f32 = 0.32;

pub(super) struct Figures {
    /// One for each member of the cast.
    troupes: Vec<Troupe>,
    shadow_radius: f32,
    scratch: Scratch<PoseScratch>,
}

/// The visible agents of one kind.
struct Troupe {
    character: CharacterId,
    reach: Reach,
    instances: Vec<Instance>,
    gaits: Vec<Gait>,
    joints: Vec<Affine>,
}

/// A sphere that holds a character and its shadow, at any heading and in any gait.
#[derive(Clone, Copy, Debug)]
struct Reach {
    /// From the feet to its centre.
    offset: Vector3<f32>,
    radius: f32,
}

impl Reach {
    /// `poses` is in metres, around the feet.
    fn new(poses: &Aabb, shadow_radius: f32) -> Self {
        let shadow = Point3::new(shadow_radius, 0.0, shadow_radius);
        let bounds = poses.union(&Aabb::new(-shadow, shadow));
        let offset = Vector3::y() * bounds.center().y;
        Self { offset, radius: (bounds.min.coords - offset).abs().sup(&(bounds.max.coords - offset).abs()).norm() }
    }
}

impl Figures {
    pub(super) fn new(cast: &[Member], agent_height: f32, renderer: &mut Renderer) -> Result<Self> {
        let shadow_radius = agent_height * SHADOW_RADIUS;
        let troupe = |Member { character, fit, .. }: &Member| {
            let poses = fit.locomotion.bounds(&character.skin, &character.skin_bounds());
            Ok(Troupe {
                character: renderer.add_character(character)?,
                reach: Reach::new(&poses.transformed(&fit.placement(Point3::origin(), 0.0)), shadow_radius),
                instances: Vec::new(),
                gaits: Vec::new(),
                joints: Vec::new(),
            })
        };
        Ok(Self { troupes: cast.iter().map(troupe).collect::<Result<_>>()?, shadow_radius, scratch: Scratch::new() })
    }

    /// Keeps the agents who may be in view; with no frustum, all of them.
    pub(super) fn choose(&mut self, cast: &[Member], agents: impl Iterator<Item = Stance>, frustum: Option<&Frustum>) {
        for troupe in &mut self.troupes {
            troupe.instances.clear();
            troupe.gaits.clear();
        }
        for Stance { agent, kind, feet, heading, gait } in agents {
            let Troupe { reach, instances, gaits, .. } = &mut self.troupes[kind];
            if frustum.is_none_or(|frustum| frustum.intersects_sphere(feet + reach.offset, reach.radius)) {
                let instance = Instance::new(cast[kind].fit.placement(feet, heading));
                instances.push(instance.with_tint(tints::of(agent)).with_shadow(feet, self.shadow_radius));
                gaits.push(gait);
            }
        }
    }

    pub(super) fn pose(&mut self, cast: &[Member], jobs: &Jobs) {
        for (Troupe { gaits, joints, .. }, Member { character, fit, .. }) in self.troupes.iter_mut().zip(cast) {
            let (skin, each) = (&character.skin, character.skin.len());
            joints.resize(gaits.len() * each, Affine::IDENTITY);
            jobs.for_chunks(&mut joints[..], CHUNK * each.max(1), |start, joints| {
                let gaits = &gaits[start / each..][..joints.len() / each];
                self.scratch.with(|scratch| fit.locomotion.pose(gaits, skin, scratch, joints));
            });
        }
    }

    pub(super) fn batches(&self) -> Vec<Batch<'_>> {
        self.troupes.iter().map(|troupe| Batch::new(troupe.character, &troupe.instances, &troupe.joints)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reach_holds_an_outstretched_arm_at_every_heading() {
        let lance = Aabb::new(Point3::new(-0.4, 0.0, -0.3), Point3::new(0.6, 2.2, 3.0));
        let reach = Reach::new(&lance, 0.5);
        for heading in (0..63).map(|step| step as f32 * 0.1) {
            for corner in [lance.min, lance.max, Point3::new(0.6, 0.0, 3.0)] {
                let turned = Affine::standing(Point3::origin(), heading, 1.0).transform_point(corner);
                assert!((turned.coords - reach.offset).norm() <= reach.radius + 1e-5);
            }
        }
        assert!(reach.radius < 3.3);
    }
}
