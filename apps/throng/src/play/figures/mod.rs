//! From agents to what the renderer takes: cull them, and then pose only those who are left and near.

mod bones;
mod troupe;

use anyhow::Result;
use throng_animation::detail::{Detail, PoserScratch, PoserState};
use throng_crowd::AgentId;
use throng_jobs::{Jobs, Scratch};
use throng_math::{Aabb, Affine, Point3};
use throng_render::{Batch, CharacterId, ContactShadow, Impostor, Renderer};

use self::troupe::Troupe;
use super::culling::Sieve;
use crate::cast::{Floor, Stance};
use crate::simulation::Simulation;

/// Characters for each job: tens of microseconds of posing.
const CHUNK: usize = 32;

/// The radius of a contact shadow, in agent heights.
const SHADOW_RADIUS: f32 = 0.32;

/// In a game, one whose middle line is within this many of its heights of the eye is not drawn, or the camera would
/// look out through its head.
const ELBOW_ROOM: f32 = 0.3;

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

impl Figures {
    pub(super) fn new(simulation: &Simulation, renderer: &mut Renderer) -> Result<Self> {
        let troupes = simulation.cast().iter().map(|member| Troupe::new(member, simulation, renderer));
        Ok(Self {
            troupes: troupes.collect::<Result<_>>()?,
            shadows: Vec::new(),
            floor: Floor::of(simulation.level(), simulation.agent_height())?,
            agent_height: simulation.agent_height(),
            memories: Vec::new(),
            scratch: Scratch::new(),
        })
    }

    /// Keeps the agents who may show in some view. They come in the order of the crowd, as they are a share `progress`
    /// of the way through the last tick.
    pub(super) fn choose(
        &mut self,
        simulation: &Simulation,
        agents: impl Iterator<Item = Stance>,
        progress: f32,
        sieve: &Sieve<'_>,
    ) {
        self.shadows.clear();
        for troupe in &mut self.troupes {
            [&mut troupe.instances, &mut troupe.fallen].into_iter().for_each(Vec::clear);
            troupe.fallen_joints.clear();
            troupe.impostors.clear();
            troupe.parts.drain(..).for_each(|part| self.memories[part.index].state = Some(part.state));
        }
        let (world, game) = (simulation.world(), simulation.game());
        self.memories.resize_with(self.memories.len().max(world.crowd().len()), Memory::default);
        for (index, stance) in agents.enumerate() {
            let (troupe, livery) = (&mut self.troupes[stance.kind], game.and_then(|game| game.tint_of(index)));
            let was_posed = self.memories[index].posed.take() == Some(stance.agent);
            if let Some(placement) = world.ragdoll_pose(stance.agent, progress, &mut troupe.doll) {
                troupe.add_fallen(troupe.wardrobe.dress(stance.agent, livery, placement, stance.feet), sieve);
            } else if !(game.is_some() && self.is_in_the_way(stance.feet, sieve.eye)) {
                self.add_upright(index, stance, livery, was_posed, sieve);
            }
        }
    }

    fn is_in_the_way(&self, feet: Point3<f32>, eye: Point3<f32>) -> bool {
        let line = Aabb::new(feet, Point3::new(feet.x, feet.y + self.agent_height, feet.z));
        (line.nearest(eye) - eye).norm() < ELBOW_ROOM * self.agent_height
    }

    fn add_upright(
        &mut self,
        index: usize,
        stance: Stance,
        livery: Option<[f32; 3]>,
        was_posed: bool,
        sieve: &Sieve<'_>,
    ) {
        let (center, radius) = (stance.feet, self.agent_height * SHADOW_RADIUS);
        if stance.link.is_none() && !stance.manner.is_aloft() && sieve.frames(&Aabb::around([center]).grown(radius)) {
            self.shadows.push(ContactShadow::new(center, radius));
        }

        let Troupe { performer, wardrobe, reach, instances, parts, impostors, .. } = &mut self.troupes[stance.kind];
        let is_plain = stance.link.is_none() && stance.manner.is_plain();
        // A link's clip strays from the agent's own arc, but not by more than the link's length and a body.
        let stray = stance.link.map_or(0.0, |link| (link.end - link.start).norm());
        let stray = if is_plain { 0.0 } else { stray + self.agent_height };
        let bounds = Aabb::new(stance.feet + reach.min.coords, stance.feet + reach.max.coords).grown(stray);
        let Some(seen) = sieve.seeing(&bounds) else { return };

        let placement = performer.cue(&stance).placement;
        let instance = wardrobe.dress(stance.agent, livery, placement, stance.feet).with_seen(seen);
        if is_plain && sieve.views.suits_impostor(stance.feet, self.agent_height) {
            impostors.push(Impostor::new(instance, performer.still(&stance)));
            return;
        }
        instances.push(instance);
        let memory = &mut self.memories[index];
        let mut state = memory.state.take().unwrap_or_default();
        if !was_posed {
            state.reset();
        }
        let detail = Detail::for_size(self.agent_height / ((stance.feet - sieve.eye).norm() * PICTURE_HEIGHT));
        parts.push(Part { index, stance, detail, state });
        memory.posed = Some(stance.agent);
    }

    /// Poses those who were chosen, `dt` seconds after the last time.
    pub(super) fn pose(&mut self, dt: f32, jobs: &Jobs) {
        for Troupe { performer, skin, parts, joints, .. } in &mut self.troupes {
            joints.resize(parts.len() * skin.len(), Affine::IDENTITY);
            let each = skin.len().max(1);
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

    pub(super) fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        self.troupes.iter().flat_map(|it| {
            let upright = Batch::new(it.character, &it.instances, &it.joints).with_impostors(&it.impostors);
            [upright, Batch::new(it.character, &it.fallen, &it.fallen_joints)]
        })
    }

    /// The ends of the bones of those who are posed and in the picture.
    pub(super) fn bones(&self) -> impl Iterator<Item = [Point3<f32>; 2]> {
        self.troupes.iter().flat_map(|it| {
            let each = it.skin.len().max(1);
            let everyone =
                it.instances.iter().chain(&it.fallen).zip(it.joints.chunks(each).chain(it.fallen_joints.chunks(each)));
            let seen = everyone.filter(|(instance, _)| instance.seen.is_direct());
            seen.flat_map(|(instance, palette)| it.bones.posed(instance.placement, palette))
        })
    }

    pub(super) fn characters(&self) -> impl Iterator<Item = CharacterId> {
        self.troupes.iter().map(|troupe| troupe.character)
    }
}
