//! From agents to what the renderer takes: cull them, and then pose only those who are left.

use anyhow::Result;
use throng_animation::detail::{Detail, PoserScratch, PoserState};
use throng_jobs::{Jobs, Scratch};
use throng_math::{Aabb, Affine, Frustum, Point3, Vector3};
use throng_render::{Batch, CharacterId, Instance, Renderer};
use throng_world::AgentId;

use super::tints;
use crate::cast::{Floor, Member, Performer, Stance};
use crate::simulation::Simulation;

/// Characters for each job: tens of microseconds of posing.
const CHUNK: usize = 32;

/// The radius of a contact shadow, in agent heights.
const SHADOW_RADIUS: f32 = 0.32;

/// How far planting may move a character out of its animated poses, in agent heights.
const PLANTING_MARGIN: f32 = 0.2;

/// About how many metres the picture spans from top to bottom, a metre from the eye.
const PICTURE_HEIGHT: f32 = 1.0;

pub(super) struct Figures {
    /// One for each member of the cast.
    troupes: Vec<Troupe>,
    floor: Floor,
    agent_height: f32,
    /// One for each place in the crowd.
    memories: Vec<Memory>,
    scratch: Scratch<PoserScratch>,
}

#[derive(Default)]
struct Memory {
    /// Who was at this place, if they were posed in the last frame.
    posed: Option<AgentId>,
    /// Away while a [`Part`] has it.
    state: Option<Box<PoserState>>,
}

/// An agent who is posed in this frame.
struct Part {
    /// Its place in the crowd.
    index: usize,
    stance: Stance,
    detail: Detail,
    state: Box<PoserState>,
}

/// The visible agents of one kind.
struct Troupe {
    character: CharacterId,
    performer: Performer,
    palette_length: usize,
    reach: Reach,
    instances: Vec<Instance>,
    parts: Vec<Part>,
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
    pub(super) fn new(simulation: &Simulation, agent_height: f32, renderer: &mut Renderer) -> Result<Self> {
        let shadow_radius = agent_height * SHADOW_RADIUS;
        let troupe = |member @ Member { character, fit, .. }: &Member| {
            let poses = fit.locomotion.bounds(&character.skin, &character.skin_bounds());
            let poses = poses.transformed(&fit.placement(Point3::origin(), 0.0)).grown(agent_height * PLANTING_MARGIN);
            Ok(Troupe {
                character: renderer.add_character(character)?,
                performer: Performer::new(member)?,
                palette_length: character.skin.len(),
                reach: Reach::new(&poses, shadow_radius),
                instances: Vec::new(),
                parts: Vec::new(),
                joints: Vec::new(),
            })
        };
        Ok(Self {
            troupes: simulation.cast.iter().map(troupe).collect::<Result<_>>()?,
            floor: Floor::of(&simulation.level, agent_height)?,
            agent_height,
            memories: Vec::new(),
            scratch: Scratch::new(),
        })
    }

    /// Keeps the agents who may be in view; with no frustum, all of them. They come in the order of the crowd.
    pub(super) fn choose(&mut self, agents: impl Iterator<Item = Stance>, eye: Point3<f32>, frustum: Option<&Frustum>) {
        for troupe in &mut self.troupes {
            troupe.instances.clear();
            troupe.parts.drain(..).for_each(|part| self.memories[part.index].state = Some(part.state));
        }
        for (index, stance) in agents.enumerate() {
            self.memories.resize_with(self.memories.len().max(index + 1), Memory::default);
            let Memory { posed, state } = &mut self.memories[index];
            let Troupe { performer, reach, instances, parts, .. } = &mut self.troupes[stance.kind];
            let was_posed = posed.take() == Some(stance.agent);
            // A link's clip strays from the agent's own arc, but not by more than the link's length and a body.
            let stray = stance.link.map_or(0.0, |link| (link.end - link.start).norm() + self.agent_height);
            if frustum.is_none_or(|frustum| frustum.intersects_sphere(stance.feet + reach.offset, reach.radius + stray))
            {
                let instance = Instance::new(performer.cue(&stance).placement).with_tint(tints::of(stance.agent));
                let shadowed = instance.with_shadow(stance.feet, self.agent_height * SHADOW_RADIUS);
                instances.push(if stance.link.is_some() { instance } else { shadowed });

                let mut state = state.take().unwrap_or_default();
                if !was_posed {
                    state.reset();
                }
                let detail = Detail::for_size(self.agent_height / ((stance.feet - eye).norm() * PICTURE_HEIGHT));
                parts.push(Part { index, stance, detail, state });
                *posed = Some(stance.agent);
            }
        }
    }

    /// Poses those who were chosen, `dt` seconds after the last time.
    pub(super) fn pose(&mut self, dt: f32, jobs: &Jobs) {
        for Troupe { performer, palette_length, parts, joints, .. } in &mut self.troupes {
            joints.resize(parts.len() * *palette_length, Affine::IDENTITY);
            let each = (*palette_length).max(1);
            let mut chunks: Vec<_> = parts.chunks_mut(CHUNK).zip(joints.chunks_mut(CHUNK * each)).collect();
            jobs.for_chunks(&mut chunks[..], 1, |_, chunks| {
                let (parts, joints) = &mut chunks[0];
                self.scratch.with(|scratch| {
                    for (Part { stance, detail, state, .. }, palette) in parts.iter_mut().zip(joints.chunks_mut(each)) {
                        let (cue, ground) = (performer.cue(stance).with_detail(*detail), |at| self.floor.near(at));
                        performer.poser.pose(state, &cue, dt, ground, scratch, palette);
                    }
                });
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
