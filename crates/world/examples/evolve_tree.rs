//! Evolves a behaviour tree for a miller who carries sacks across a field with wolves in it, and saves it as an
//! ordinary behaviour file: `cargo run --release -p throng-world --example evolve_tree [FILE]`.

#![expect(clippy::print_stdout, reason = "an example")]

use std::error::Error;
use std::f32::consts::TAU;

use throng_jobs::Jobs;
use throng_learning::evolve::{Branch, EvolutionSettings, Grammar, GrammarSettings, Kind, Programs};
use throng_math::Point3;
use throng_nav::{BakeSettings, NavMesh};
use throng_world::mind::{Appearance, Deed, Glossary, Library, Role, Senses, Status};
use throng_world::{Action, Command, Content, Person, Task, World, WorldSettings};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const PLAIN: &str = "behavior miller\n    haul\n";
const WOLF: &str = "
behavior wolf
    rules
        when distance_to miller < 4: investigate miller 0.5
        otherwise: wander 6
";

const ENDS: [Point3<f32>; 2] = [Point3::new(-9.0, 0.0, 0.0), Point3::new(9.0, 0.0, 0.0)];
const TICK_RATE: u32 = 10;
const SHIFT_SECONDS: u32 = 50;
/// A wolf that is this near, in metres, spoils a sack in each second.
const BITE: f32 = 1.2;

fn main() -> Result<()> {
    let jobs = Jobs::all_cores()?;
    let [a, b, c, d] =
        [(-14.0, -12.0), (-14.0, 12.0), (14.0, 12.0), (14.0, -12.0)].map(|(x, z)| Point3::new(x, 0.0, z));
    let field = Content::new(NavMesh::bake(&[[a, b, c], [a, c, d]], &BakeSettings::default(), &jobs)?);

    let mut programs = Programs::new(grammar()?, EvolutionSettings::default().with_population(40))?;
    for _ in 0..8 {
        programs.advance(&jobs, |tree, rng| shift(&field, &file(tree), rng.next_u32().into()).unwrap_or(-1e3))?;
    }
    let evolved = file(programs.best().ok_or("nothing was tried")?.0);

    let on_new_days = |text| (0..12).map(|seed| Ok(shift(&field, text, 1 << 40 | seed)? / 12.0)).sum::<Result<f32>>();
    let (before, after) = (on_new_days(PLAIN)?, on_new_days(&evolved)?);
    println!(
        "{evolved}\nSacks a shift, on days that it never worked: {before:.1} for the plain tree, {after:.1} for this"
    );
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, &evolved)?;
    }
    if after > before { Ok(()) } else { Err("the evolved tree is no better".into()) }
}

fn grammar() -> Result<Grammar> {
    let node = |text| Kind::new("node", text);
    let kinds = vec![
        node("rules").with_children(&["rule", "node"]),
        node("sequence").with_children(&["node", "node"]),
        node("haul"),
        node("face wolf"),
        node("wander 4"),
        node("wait {}s").with_constant(0.0..=3.0, 1),
        node("flee wolf {}").with_constant(2.0..=9.0, 1),
        Kind::new("rule", "when distance_to wolf < {}").with_constant(1.0..=7.0, 1).with_children(&["node"]),
    ];
    Ok(Grammar::new("node", kinds, GrammarSettings::default().with_max_nodes(8).with_node_cost(0.02))?)
}

fn file(tree: Branch<'_>) -> String {
    format!("behavior miller\n{tree:4}\n")
}

/// The sacks that a miller with some behaviour delivers, less those that the wolves spoil.
fn shift(field: &Content, miller: &str, seed: u64) -> Result<f32> {
    let glossary = Glossary::new().with_kinds(["miller", "wolf"]);
    let vocabulary = glossary.vocabulary().with_action("haul", |_| Ok(haul()));
    let library = Library::load(&vocabulary, [("miller.behavior", miller), ("wolf.behavior", WOLF)])?;
    let mut content = field.clone();
    for (name, prey) in [("miller", 1), ("wolf", 0)] {
        let senses = Senses::default().with_sight(8.0, TAU).with_memory(1.0).with_interests([prey]);
        content = content.with_role(Role::new(library.get(name).ok_or(name)?.clone(), senses));
    }

    let mut world = World::new(content, WorldSettings::default().with_tick_rate(TICK_RATE).with_seed(seed))?;
    let spawn = |(place, role): (Point3<f32>, u8)| {
        let person = Person::default().with_task(Task::Play(role.into())).with_appearance(Appearance::of_kind(role));
        Command::new(0, Action::Spawn(place, person))
    };
    let (jobs, mut spoilt) = (Jobs::serial(), 0.0);
    world.tick(&[(ENDS[0], 0), (Point3::new(0.0, 0.0, 3.0), 1), (Point3::new(2.0, 0.0, -3.0), 1)].map(spawn), &jobs);
    for _ in 0..SHIFT_SECONDS * TICK_RATE {
        world.tick(&[], &jobs);
        let [miller, wolves @ ..] = world.crowd().positions() else { break };
        spoilt += wolves.iter().filter(|&wolf| (wolf - miller).norm() < BITE).count() as f32 / TICK_RATE as f32;
    }
    Ok(world.notes(world.crowd().ids()[0]).map_or(0.0, |notes| notes[0]) - spoilt)
}

/// Carries a sack to the far end of the field, and counts it in note 0.
fn haul() -> Deed {
    Deed::new(|mind, _| {
        let sacks = mind.note(0);
        let status = mind.go_to(ENDS[(sacks as usize + 1) % 2], 1.3)?;
        mind.set_note(0, sacks + f32::from(status == Status::Success))?;
        Ok(status)
    })
}
