//! From agents to what the renderer takes: cull them, and then pose only those who are left and near.

use anyhow::Result;
use throng_animation::detail::{Detail, PoserScratch, PoserState};
use throng_jobs::{Jobs, Scratch};
use throng_math::{Aabb, Affine, Point3};
use throng_render::{Batch, CharacterId, ContactShadow, Impostor, Instance, Renderer, Seen, Views};
use throng_world::AgentId;

use super::culling::Culler;
use super::looks::Wardrobe;
use crate::cast::{Floor, Member, Performer, Stance};
use crate::simulation::Simulation;

/// Characters for each job: tens of microseconds of posing.
const CHUNK: usize = 32;

/// The radius of a contact shadow, in agent heights.
const SHADOW_RADIUS: f32 = 0.32;

/// How far planting and its own height may move a character out of its animated poses, in agent heights.
const PLANTING_MARGIN: f32 = 0.2;

/// About how many metres the picture spans from top to bottom, a metre from the eye.
const PICTURE_HEIGHT: f32 = 1.0;

pub(super) struct Figures {
    /// One for each member of the cast.
    troupes: Vec<Troupe>,
    /// Of everyone in the picture, hidden or not: a shadow may show where its owner doesn't.
    shadows: Vec<ContactShadow>,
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
    wardrobe: Wardrobe,
    palette_length: usize,
    /// Holds the character in any gait and at any heading, around its feet.
    reach: Aabb,
    instances: Vec<Instance>,
    parts: Vec<Part>,
    joints: Vec<Affine>,
    impostors: Vec<Impostor>,
}

/// The box that holds some poses at any heading. Both are in metres, around the feet.
fn at_any_heading(poses: &Aabb) -> Aabb {
    let radius = poses.min.coords.abs().sup(&poses.max.coords.abs()).xz().norm();
    Aabb::new(Point3::new(-radius, poses.min.y, -radius), Point3::new(radius, poses.max.y, radius))
}

impl Figures {
    pub(super) fn new(simulation: &mut Simulation, agent_height: f32, renderer: &mut Renderer) -> Result<Self> {
        let troupe = |member: &mut Member| {
            let wardrobe = Wardrobe::fit(&mut member.character);
            let Member { character, fit, .. } = &*member;
            let poses = fit.locomotion.bounds(&character.skin, &character.skin_bounds());
            let poses = poses.transformed(&fit.placement(Point3::origin(), 0.0)).grown(agent_height * PLANTING_MARGIN);
            Ok(Troupe {
                character: renderer.add_character_with_impostors(character, &fit.locomotion.stills(&character.skin))?,
                performer: Performer::new(member)?,
                wardrobe,
                palette_length: character.skin.len(),
                reach: at_any_heading(&poses),
                instances: Vec::new(),
                parts: Vec::new(),
                joints: Vec::new(),
                impostors: Vec::new(),
            })
        };
        Ok(Self {
            troupes: simulation.cast.iter_mut().map(troupe).collect::<Result<_>>()?,
            shadows: Vec::new(),
            floor: Floor::of(&simulation.level, agent_height)?,
            agent_height,
            memories: Vec::new(),
            scratch: Scratch::new(),
        })
    }

    /// Keeps the agents who may show in some view; with no culler, all of them. They come in the order of the crowd.
    pub(super) fn choose(
        &mut self,
        agents: impl Iterator<Item = Stance>,
        eye: Point3<f32>,
        views: &Views,
        culler: Option<&Culler>,
    ) {
        self.shadows.clear();
        for troupe in &mut self.troupes {
            troupe.instances.clear();
            troupe.impostors.clear();
            troupe.parts.drain(..).for_each(|part| self.memories[part.index].state = Some(part.state));
        }
        for (index, stance) in agents.enumerate() {
            let (center, radius) = (stance.feet, self.agent_height * SHADOW_RADIUS);
            if stance.link.is_none() && culler.is_none_or(|culler| culler.frames(&Aabb::around([center]).grown(radius)))
            {
                self.shadows.push(ContactShadow { center, radius });
            }

            self.memories.resize_with(self.memories.len().max(index + 1), Memory::default);
            let Memory { posed, state } = &mut self.memories[index];
            let Troupe { performer, wardrobe, reach, instances, parts, impostors, .. } = &mut self.troupes[stance.kind];
            let was_posed = posed.take() == Some(stance.agent);
            // A link's clip strays from the agent's own arc, but not by more than the link's length and a body.
            let stray = stance.link.map_or(0.0, |link| (link.end - link.start).norm() + self.agent_height);
            let bounds = Aabb::new(stance.feet + reach.min.coords, stance.feet + reach.max.coords).grown(stray);
            let seen = culler.map_or(Seen::EVERYWHERE, |culler| match views.seeing(&bounds) {
                seen if seen.is_direct() && culler.hides(&bounds) => seen.indirect(),
                seen => seen,
            });
            if seen.is_nowhere() {
                continue;
            }

            let instance = wardrobe.dress(stance.agent, performer.cue(&stance).placement, stance.feet).with_seen(seen);
            if stance.link.is_none() && views.suits_impostor(stance.feet, self.agent_height) {
                impostors.push(Impostor { instance, pose: performer.still(&stance) });
                continue;
            }
            instances.push(instance);
            let mut state = state.take().unwrap_or_default();
            if !was_posed {
                state.reset();
            }
            let detail = Detail::for_size(self.agent_height / ((stance.feet - eye).norm() * PICTURE_HEIGHT));
            parts.push(Part { index, stance, detail, state });
            *posed = Some(stance.agent);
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

    pub(super) fn shadows(&self) -> &[ContactShadow] {
        &self.shadows
    }

    pub(super) fn batches(&self) -> Vec<Batch<'_>> {
        self.troupes
            .iter()
            .map(|it| Batch::new(it.character, &it.instances, &it.joints).with_impostors(&it.impostors))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reach_holds_an_outstretched_arm_at_every_heading() {
        let lance = Aabb::new(Point3::new(-0.4, 0.0, -0.3), Point3::new(0.6, 2.2, 3.0));
        let reach = at_any_heading(&lance);
        for heading in (0..63).map(|step| step as f32 * 0.1) {
            for corner in [lance.min, lance.max, Point3::new(0.6, 0.0, 3.0)] {
                let turned = Affine::standing(Point3::origin(), heading, 1.0).transform_point(corner);
                assert!(reach.grown(1e-5).contains(turned));
            }
        }
        assert!(reach.max.x < 3.1);
    }
}
