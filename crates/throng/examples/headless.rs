//! The whole engine but the picture: a thousand people wander through the built-in castle for ten seconds.

use std::error::Error;
use std::io::{self, Write};

use throng::import::{self, CharacterSettings, LevelSettings, Source};
use throng::jobs::Jobs;
use throng::math::Affine;
use throng::nav::{BakeSettings, NavMesh};
use throng::world::{Action, Command, Content, World, WorldSettings};

fn main() -> Result<(), Box<dyn Error>> {
    let jobs = Jobs::all_cores()?;

    // For your own content, use `Source::file`.
    let (level, character) =
        (Source::bytes("castle", throng_assets::CASTLE), Source::bytes("person", throng_assets::CHARACTER));
    let level = import::level(&level, &LevelSettings::default(), &jobs)?.value;
    let character = import::character(&character, &CharacterSettings::default(), &jobs)?.value;

    let agent = BakeSettings::default();
    let navmesh = NavMesh::bake(&level.solid_triangles(), &agent, &jobs)?;
    let fit = character.fit(agent.agent_height)?;
    let mut world = World::new(Content::new(navmesh).with_character(fit.locomotion.clone()), WorldSettings::default())?;

    world.tick(&[Command::new(0, Action::populate(1000))], &jobs);
    while world.next_tick() < 600 {
        world.tick(&[], &jobs);
    }

    // What a renderer needs of an agent: where it is, and a matrix for each joint of its skin.
    let placement = fit.placement(world.crowd().positions()[0], world.crowd().headings()[0]);
    let mut palette = vec![Affine::IDENTITY; character.skin.len()];
    fit.locomotion.pose(&world.gaits()[..1], &character.skin, &mut Default::default(), &mut palette);
    let bounds = character.skin_bounds().posed(&palette).transformed(&placement);

    let mut out = io::stdout();
    writeln!(out, "state hash {:016x}", world.state_hash())?;
    Ok(writeln!(out, "the first agent's middle is at {:.2}", bounds.center())?)
}
