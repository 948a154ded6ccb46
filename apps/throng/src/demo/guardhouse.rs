//! A walled yard with guards and a thief, for the demos of senses and of behaviour.

use anyhow::{Context, Result};
use throng_animation::PoseScratch;
use throng_bake::{Agent, Cache};
use throng_crowd::AgentId;
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Affine, Point3, Vector3};
use throng_model::{Fit, Level, Mark, MarkKind, Material};
use throng_nav::BakeSettings;
use throng_render::{Batch, Instance, Pen, Renderer, Sketch};
use throng_world::mind::{Appearance, Glossary, Library, Role, Scenery, Senses, Signal};
use throng_world::{Action, Command, Content, Event, Person, Task, World, WorldSettings};

use super::navmesh::block;
use super::townsperson::Townsperson;

pub(super) const KINDS: [&str; 1] = ["thief"];
pub(super) const GUARD: &str = include_str!("guard.behavior");
pub(super) const DOOR: Aabb = Aabb::new(Point3::new(-0.1, 0.0, -1.0), Point3::new(0.1, 2.2, 1.0));

const COLORS: [[f32; 4]; 2] = [[0.1, 0.13, 0.12, 1.0], [0.3, 0.28, 0.25, 1.0]];
/// The ground, a wall with the door in it, two screens and a low wall that hides only one who crouches.
const BLOCKS: [(usize, [f32; 3], [f32; 3]); 6] = [
    (0, [-14.0, -1.0, -8.0], [14.0, 0.0, 8.0]),
    (1, [-0.2, 0.0, -8.0], [0.2, 2.2, -1.0]),
    (1, [-0.2, 0.0, 1.0], [0.2, 2.2, 5.0]),
    (1, [-8.0, 0.0, -2.5], [-6.0, 2.2, 2.5]),
    (1, [5.0, 0.0, -3.0], [9.0, 2.2, -2.4]),
    (1, [4.0, 0.0, 2.4], [10.0, 1.2, 2.9]),
];
const PLACES: [(&str, f32, f32); 4] = [("a", -3.0, -5.0), ("b", -3.0, 5.0), ("c", -11.0, 5.0), ("d", -11.0, -5.0)];
/// Where the thief goes by itself, and the ticks that it gives each leg.
const PROWL: [[f32; 2]; 4] = [[2.0, 0.0], [11.0, -5.5], [12.0, 6.0], [-1.5, 6.5]];
const LEG_TICKS: u64 = 540;
/// The seconds for which a sound's ring spreads.
const RING_SECONDS: f32 = 0.8;
const TINTS: [[f32; 3]; 2] = [[0.05, 0.05, 0.06], [0.15, 0.3, 0.9]];

/// The thief is first in the crowd, and the guards follow.
pub(super) struct Guardhouse {
    pub(super) world: World,
    /// For the next tick.
    pub(super) actions: Vec<Action>,
    pub(super) prowls: bool,
    /// The level alone, with no role.
    content: Content,
    /// Sounds, each with the seconds since it was made.
    rings: Vec<(Signal, f32)>,
    townsperson: Townsperson,
    fit: Fit,
    instances: Vec<Instance>,
    palettes: Vec<Affine>,
    scratch: PoseScratch,
}

pub(super) fn senses() -> Senses {
    Senses::default().with_sight(13.0, 110_f32.to_radians()).with_temper(2.0, 0.06).with_memory(20.0)
}

impl Guardhouse {
    /// With a guard on each of the first few places of the round.
    pub(super) fn new(renderer: &mut Renderer, guards: usize) -> Result<Self> {
        let door = Mark::new("door", MarkKind::Door { is_open: true }, DOOR.corners().to_vec());
        let materials = COLORS.map(Material::plain).to_vec();
        let level = Level::new(BLOCKS.map(block).to_vec(), materials, Vec::new()).with_marks(vec![door]);
        renderer.set_level(&level)?;
        let (jobs, progress) = (Jobs::serial(), Progress::new());
        let navmesh =
            Cache::none().navmesh(&level, &Agent::new(BakeSettings::default(), None), &jobs, &progress)?.value;
        let leaf: Vec<_> = block((0, DOOR.min.into(), DOOR.max.into())).triangle_corners().collect();
        let scenery = Scenery::new(&level.occluding_triangles())?.with_door(0, &leaf)?;

        let townsperson = Townsperson::new(renderer)?;
        let fit = townsperson.character.fit(1.8)?;
        let content = Content::new(navmesh).with_scenery(scenery).with_character(fit.locomotion.clone());
        let (world, (actions, rings, instances, palettes, scratch)) =
            (cast(&content, GUARD, guards)?, Default::default());
        Ok(Self { world, actions, prowls: true, content, rings, townsperson, fit, instances, palettes, scratch })
    }

    /// Starts again with other behaviours. After a mistake in them, it goes on as it was.
    pub(super) fn restart(&mut self, text: &str) -> Result<()> {
        self.world = cast(&self.content, text, self.world.crowd().len() - 1)?;
        Ok(())
    }

    pub(super) fn thief(&self) -> AgentId {
        self.world.crowd().ids()[0]
    }

    /// Has a stone land somewhere.
    pub(super) fn throw_stone(&mut self, place: Point3<f32>) {
        let noise = Signal::noise(place, 0, 12.0, 0.6);
        self.actions.push(Action::Signal(noise));
        self.rings.push((noise, 0.0));
    }

    pub(super) fn tick(&mut self) {
        let now = self.world.next_tick();
        if self.prowls && now % LEG_TICKS == 1 {
            let [x, z] = PROWL[(now / LEG_TICKS) as usize % PROWL.len()];
            self.actions.push(Action::Order(self.thief(), Task::GoTo(Point3::new(x, 0.0, z))));
        }
        self.rings.retain_mut(|(_, age)| {
            *age += crate::window::TICK.as_secs_f32();
            *age < RING_SECONDS
        });
        let commands: Vec<_> = self.actions.drain(..).map(|action| Command::new(now, action)).collect();
        for event in self.world.tick(&commands, &Jobs::serial()) {
            if let Event::Sent(_, signal) = event {
                self.rings.push((*signal, 0.0));
            }
        }
    }

    /// Draws the door and the sounds.
    pub(super) fn draw(&self, sketch: &mut Sketch) {
        let is_open = self.world.navmesh().is_door_open(0) == Some(true);
        let pen = if is_open { Pen::new([0.3, 0.9, 0.3]) } else { Pen::new([1.0, 0.2, 0.15]).with_width(3.0) };
        sketch.cuboid(&DOOR, &Affine::IDENTITY, pen);
        for (signal, age) in &self.rings {
            let radius = signal.carries().unwrap_or(1.0) * age / RING_SECONDS;
            sketch.circle(signal.origin(), Vector3::y(), radius, Pen::new([0.5, 0.8, 1.0]).with_width(2.0));
        }
    }

    pub(super) fn batch(&mut self) -> Batch<'_> {
        let (crowd, skin) = (self.world.crowd(), &self.townsperson.character.skin);
        let gaits = self.world.gaits();
        self.palettes.resize(gaits.len() * skin.len(), Affine::IDENTITY);
        self.fit.locomotion.pose(gaits, skin, &mut self.scratch, &mut self.palettes);
        self.instances.clear();
        for (index, (&feet, &facing)) in crowd.positions().iter().zip(crowd.headings()).enumerate() {
            self.instances.push(Instance::new(self.fit.placement(feet, facing)).with_tint(TINTS[index.min(1)]));
        }
        Batch::new(self.townsperson.id(), &self.instances, &self.palettes)
    }
}

/// A world with the thief and some guards who have the behaviour `guard` of a text.
fn cast(content: &Content, text: &str, guards: usize) -> Result<World> {
    let place = |&(_, x, z): &(&str, f32, f32)| Point3::new(x, 0.0, z);
    let glossary = PLACES.iter().fold(Glossary::new().with_kinds(KINDS), |names, it| names.with_place(it.0, place(it)));
    let library = Library::load(&glossary.vocabulary(), [("guard.behavior", text)])?;
    let behavior = library.get("guard").context("guard.behavior has no `behavior guard`")?;
    let mut world =
        World::new(content.clone().with_role(Role::new(behavior.clone(), senses())), WorldSettings::default())?;

    let thief = Action::Spawn(Point3::new(8.0, 0.0, -6.0), Person::default().with_appearance(Appearance::of_kind(0)));
    let guard = |it| Action::Spawn(place(it) - Vector3::z(), Person::default().with_task(Task::Play(0)));
    let actions = [thief].into_iter().chain(PLACES[..guards].iter().map(guard));
    world.tick(&actions.map(|action| Command::new(0, action)).collect::<Vec<_>>(), &Jobs::serial());
    Ok(world)
}
