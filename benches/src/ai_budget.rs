//! `ai.budget`: sensing and thinking for a crowd in the castle, beside DetourCrowd only moving as many there.
//!
//! The sides take turns a simulated second at a time. No time is reported unless every agent thought, and some
//! are alarmed.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use throng_bake::Cache;
use throng_benches::{Bench, Outcome, seconds};
use throng_import::{LevelSettings, Source};
use throng_jobs::{Jobs, Progress};
use throng_math::Point3;
use throng_model::Level;
use throng_nav::NavMesh;
use throng_world::mind::{Appearance, Glossary, Library, Role, Scenery, Senses, Signal};
use throng_world::{Action, Command, Content, Event, Person, Stage, Task, World, WorldSettings};

use crate::city::ensure_wakeful;
use crate::crowd_race::Course;
use crate::detour_crowd::DETOUR_CROWD;
use crate::trips::TICKS_A_SECOND;

const AGENTS: usize = 10_000;
const GUARDS: usize = 300;
const SECONDS: usize = 6;
const INTRUDER: u8 = 0;

const BEHAVIORS: &str = "
behavior guard
    parallel
        repeat: add turns 1
        repeat: rules
            when alarmed_by intruder: cooldown 10s: shout intruder 30
            when sees intruder and alarmed_by intruder: chase intruder
            when suspects intruder
                investigate intruder
                search intruder
                look_around
            otherwise
                wander 20
                look_around

behavior townsperson
    parallel
        repeat: add turns 1
        repeat: rules
            when sees intruder and alarmed_by intruder: cooldown 20s: shout intruder 12
            when alarmed_by intruder and distance_to intruder < 10: flee intruder 15
            when suspects intruder: cooldown 5s: face intruder
            otherwise
                wander
                wait 3s
";

/// One scene: its name, its intruders, and whether it is the worst case. In that, nobody gets less detail, and a bell
/// that all can hear rings once a second, so the budget is spent on every tick.
const SCENES: [(&str, usize, bool); 2] = [("castle", 4, false), ("castle in uproar", 500, true)];

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (source, jobs) = (Source::bytes("castle.glb", throng_assets::CASTLE), Jobs::serial());
    let level = throng_import::level(&source, &LevelSettings::default(), &jobs)?.value;
    let course = Course::new(&level.solid_triangles())?;
    let mut detour = course.detour_crowd()?;
    let content = content(&level, course.navmesh.clone())?;

    let mut worlds = SCENES
        .iter()
        .map(|&(_, intruders, is_worst)| populate(&content, intruders, is_worst))
        .collect::<Result<Vec<_>>>()?;
    let (mut ours, mut theirs) = ([0.0; SCENES.len()], 0.0);
    for _ in 0..SECONDS {
        for ((world, spent), (_, _, is_worst)) in worlds.iter_mut().zip(&mut ours).zip(SCENES) {
            *spent += live_a_second(world, is_worst)?;
        }
        theirs += seconds(|| (0..TICKS_A_SECOND).for_each(|_| detour.step(1.0 / TICKS_A_SECOND as f32)));
    }

    let each = |seconds: f64| seconds * 1e6 / (AGENTS * SECONDS * TICKS_A_SECOND) as f64;
    for ((world, ours), (input, _, is_worst)) in worlds.iter().zip(ours).zip(SCENES) {
        ensure_wakeful(world, SECONDS as f32, if is_worst { 3.0 } else { 1.0 }, INTRUDER).context(input)?;
        let (ours, theirs) = (each(ours), each(theirs));
        bench.report(&Outcome { name: "ai.budget", input, unit: "us", ours, peer: DETOUR_CROWD, theirs })?;
    }
    Ok(())
}

/// Role 0 is the townspeople's, and role 1 the guards'.
fn content(level: &Level, navmesh: NavMesh) -> Result<Content> {
    let rooms = Cache::none().visibility(level, &Jobs::all_cores()?, &Progress::new())?.value;
    let mut content = Content::new(navmesh).with_scenery(Scenery::new(&level.occluding_triangles())?.with_rooms(rooms));
    let glossary = Glossary::new().with_kinds(["intruder"]).with_notes(["turns"]);
    let library = Library::load(&glossary.vocabulary(), [("castle.behavior", BEHAVIORS)])?;
    for name in ["townsperson", "guard"] {
        content = content.with_role(Role::new(library.get(name).context(name)?.clone(), Senses::default()));
    }
    Ok(content)
}

fn populate(content: &Content, intruders: usize, is_worst: bool) -> Result<World> {
    let mut world = World::new(content.clone(), WorldSettings::default())?;
    let playing = |role| Person::default().with_task(Task::Play(role));
    let intruder = playing(0).with_appearance(Appearance::of_kind(INTRUDER));
    let groups = [(intruders, intruder), (GUARDS, playing(1)), (AGENTS - GUARDS - intruders, playing(0))];
    world.tick(&groups.map(|(count, person)| Command::new(0, Action::Populate(count, person))), &Jobs::serial());
    ensure!(world.crowd().len() == AGENTS, "the crowd doesn't fit");
    let players = world.crowd().ids()[..if is_worst { 0 } else { intruders }].iter();
    world.tick(
        &players.map(|&agent| Command::new(1, Action::Observe(agent, true))).collect::<Vec<_>>(),
        &Jobs::serial(),
    );
    Ok(world)
}

/// Returns the seconds that sensing and thinking took.
#[expect(clippy::disallowed_methods, reason = "benchmarks measure time")]
fn live_a_second(world: &mut World, rings: bool) -> Result<f64> {
    let (jobs, mut spent) = (Jobs::serial(), 0.0);
    for tick in 0..TICKS_A_SECOND {
        let bell = Action::Signal(Signal::noise(Point3::new(0.0, 12.0, 31.5), INTRUDER, 200.0, 0.1));
        let (commands, mut last) =
            ((rings && tick == 0).then(|| Command::new(world.next_tick(), bell)), Instant::now());
        let events = world.tick_observed(commands.as_slice(), &jobs, |stage| {
            let start = std::mem::replace(&mut last, Instant::now());
            spent += if matches!(stage, Stage::Sense | Stage::Think) { (last - start).as_secs_f64() } else { 0.0 };
        });
        ensure!(!events.iter().any(|event| matches!(event, Event::Faulted(..))), "a behaviour is at fault");
    }
    Ok(spent)
}
