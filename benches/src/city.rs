//! The scene of the `world` benchmarks: whole characters on trips through a city, among a few thieves.

use anyhow::{Context, Result, ensure};
use throng_animation::{Clip, Gait, Playback, PoseScratch};
use throng_import::{CharacterSettings, Source};
use throng_jobs::{Jobs, Scratch};
use throng_math::{Affine, Point3};
use throng_model::Character;
use throng_nav::{BakeSettings, NavMesh};
use throng_world::mind::{Alertness, Appearance, Deed, Glossary, Library, Role, Scenery, Senses};
use throng_world::{Action, Command, Content, Event, Person, Task, World, WorldSettings};

use crate::trips::{TICKS_A_SECOND, Trip};

/// One agent in so many is a thief, whom the others can see. It is prime, so that every part of a list gets some.
const THIEVES: usize = 499;
const THIEF: u8 = 0;

/// What the default budget gives each of 10,000 agents or more in a tick. A smaller crowd gets no more here.
const RAYS_EACH: f32 = 0.3;

/// What is blended into a gait that plays a single clip, so that every pose is made of two.
const GESTURE: (&str, f32) = ("Wave", 0.25);

/// Characters for each job.
const CHUNK: usize = 64;

/// The first note counts an agent's turns, and the next three hold its goal.
const BEHAVIOR: &str = "
behavior citizen
    parallel
        repeat: add turns 1
        repeat: rules
            when sees thief and alarmed_by thief: cooldown 20s: shout thief 12
            when alarmed_by thief and distance_to thief < 3: flee thief 5
            otherwise
                travel
                wander
                wait 3s
";

/// What every world in one level shares.
pub(crate) struct City {
    content: Content,
    role: u32,
    gesture: Clip,
}

/// A world, with a pose for everyone in it.
pub(crate) struct Day {
    pub(crate) world: World,
    gesture: Clip,
    /// In model space.
    matrices: Vec<Affine>,
    scratch: Scratch<PoseScratch>,
}

impl City {
    pub(crate) fn bake(triangles: &[[Point3<f32>; 3]]) -> Result<Self> {
        let navmesh = NavMesh::bake(triangles, &BakeSettings::default(), &Jobs::all_cores()?)?;
        let locomotion = character()?.fit(navmesh.settings().agent_height)?.locomotion;
        Self::with_content(Content::new(navmesh).with_scenery(Scenery::new(triangles)?).with_character(locomotion))
    }

    /// The content's first character is the built-in one.
    pub(crate) fn with_content(content: Content) -> Result<Self> {
        let glossary = Glossary::new().with_kinds(["thief"]).with_notes(["turns"]);
        let vocabulary = glossary.vocabulary().with_action("travel", |_| {
            Ok(Deed::new(|mind, _| Ok(mind.go_to([1, 2, 3].map(|note| mind.note(note)).into(), 1.0)?)))
        });
        let library = Library::load(&vocabulary, [("city.behavior", BEHAVIOR)])?;
        let role = Role::new(library.get("citizen").context("no citizen")?.clone(), Senses::default());
        let character = character()?;
        let gesture = character.clips[character.find_clip(GESTURE.0)?].clone().unpacked();
        Ok(Self { role: content.roles().len() as u32, content: content.with_role(role), gesture })
    }

    pub(crate) fn navmesh(&self) -> &NavMesh {
        self.content.navmesh()
    }

    /// An agent at the start of each trip. Nobody is an observer, so everyone moves with full care and asks
    /// for ten turns a second. The budget is always spent.
    pub(crate) fn begin(&self, trips: &[Trip]) -> Result<Day> {
        let settings = WorldSettings::default().with_think_budget((RAYS_EACH * trips.len() as f32) as u32);
        let mut world = World::new(self.content.clone(), settings)?;
        let citizen = Person::default().with_task(Task::Stand).with_kind(0);
        let spawn = |(index, &[start, _]): (usize, &Trip)| match index % THIEVES {
            0 => Action::Spawn(start, citizen.with_appearance(Appearance::of_kind(THIEF))),
            _ => Action::Spawn(start, citizen),
        };
        tick(&mut world, trips.iter().enumerate().map(spawn).collect(), &Jobs::serial())?;

        let orders = world.crowd().ids().iter().zip(trips).flat_map(|(&agent, [_, goal])| {
            let notes = (0..3).map(move |axis| Action::Note(agent, 1 + axis, goal[axis]));
            [Action::Order(agent, Task::Play(self.role))].into_iter().chain(notes)
        });
        let orders = orders.collect();
        tick(&mut world, orders, &Jobs::serial())?;

        let matrices = vec![Affine::IDENTITY; trips.len() * self.gesture.skeleton().len()];
        Ok(Day { world, gesture: self.gesture.clone(), matrices, scratch: Scratch::new() })
    }
}

impl Day {
    /// Ticks for a second, and poses everyone after each tick.
    pub(crate) fn live_a_second(&mut self, jobs: &Jobs) -> Result<()> {
        (0..TICKS_A_SECOND).try_for_each(|_| tick(&mut self.world, Vec::new(), jobs).map(|()| self.pose(jobs)))
    }

    fn pose(&mut self, jobs: &Jobs) {
        let Self { world, gesture, matrices, scratch } = self;
        let (locomotion, joints) = (world.content().character(0).expect("it was added"), gesture.skeleton().len());
        let playback = |gait: Gait| match gait.pace().fract() {
            0.0 => locomotion.playback(gait).toward(gesture, gait.phase() * gesture.duration(), GESTURE.1),
            _ => locomotion.playback(gait),
        };
        jobs.for_chunks(&mut matrices[..], CHUNK * joints, |start, matrices| {
            let (gaits, mut playbacks) = (&world.gaits()[start / joints..], [Playback::new(gesture, 0.0); CHUNK]);
            let playbacks = &mut playbacks[..matrices.len() / joints];
            playbacks.iter_mut().zip(gaits).for_each(|(place, &gait)| *place = playback(gait));
            scratch.with(|scratch| gesture.skeleton().pose(playbacks, scratch, matrices));
        });
    }

    /// Fails unless everyone has thought at least three times a second, and some have been alarmed by a thief.
    pub(crate) fn ensure_wakeful(&self) -> Result<()> {
        ensure_wakeful(&self.world, self.world.next_tick() as f32 / TICKS_A_SECOND as f32, 1.0 / 3.0, THIEF)
    }
}

/// Fails unless, over some seconds, every agent has thought once in the `longest` wait, by the count in its first note,
/// and some are alarmed by a kind of thing.
pub(crate) fn ensure_wakeful(world: &World, seconds: f32, longest: f32, kind: u8) -> Result<()> {
    let agents = world.crowd().ids().iter();
    let turns = agents.clone().filter_map(|&agent| Some(world.notes(agent)?[0])).fold(f32::INFINITY, f32::min);
    ensure!(seconds / turns <= longest, "an agent thought only once in {} s", seconds / turns);
    let mut beliefs = agents.filter_map(|&agent| world.beliefs(agent));
    ensure!(beliefs.any(|it| it.alertness(kind) == Alertness::Alarmed), "nobody is alarmed");
    Ok(())
}

fn character() -> Result<Character> {
    let source = Source::bytes("character.glb", throng_assets::CHARACTER);
    Ok(throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial())?.value)
}

/// Fails if an action is refused, or a behaviour is at fault.
pub(crate) fn tick(world: &mut World, actions: Vec<Action>, jobs: &Jobs) -> Result<()> {
    let commands: Vec<_> = actions.into_iter().map(|action| Command::new(world.next_tick(), action)).collect();
    let fault = world.tick(&commands, jobs).iter().find(|it| matches!(it, Event::Faulted(..) | Event::Rejected { .. }));
    ensure!(fault.is_none(), "{fault:?}");
    Ok(())
}
