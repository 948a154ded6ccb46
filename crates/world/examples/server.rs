//! A headless server for the castle with three players. Ten times a second it packs, for each, the agents that are
//! near, with all that it takes to pose them. A stand-in for each client unpacks that and poses them.

#![expect(clippy::print_stdout, reason = "an example")]

use std::error::Error;

use throng_animation::{Gait, PoseScratch};
use throng_jobs::Jobs;
use throng_math::{Affine, Point3};
use throng_world::game::{Act, Game, GameSettings, Loading, Member, Script, Setup};
use throng_world::scene::Scene;

const TICK_RATE: u32 = 10;
const SECONDS: u32 = 8;
/// A client is told of the agents within this many metres.
const INTEREST: f32 = 15.0;
/// What would come over the network.
const PLAYERS: [&str; 3] = ["run_to bridge_end", "walk_to market", "sneak_to escape"];

/// One agent, as a client gets it.
struct Sighting {
    kind: u32,
    feet: Point3<f32>,
    heading: f32,
    gait: Gait,
    /// What to play over the gait, and from when.
    act: Option<(Act, f32)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let jobs = Jobs::all_cores()?;
    let setup = Setup::load(&Scene::castle(), Loading::default(), &jobs)?;
    let settings =
        GameSettings::default().with_tick_rate(TICK_RATE).with_players(PLAYERS.len() as u32).with_crowd(1000);
    let mut game = Game::new(&setup, settings)?;
    let script = |(player, step)| Script::parse(&setup, player, "client", &format!("behavior script: {step}"));
    let mut scripts = (0..).zip(PLAYERS).map(script).collect::<Result<Vec<_>, _>>()?;

    let (mut inputs, mut scratch) = (Vec::new(), PoseScratch::default());
    for tick in 1..=SECONDS * TICK_RATE {
        inputs.clear();
        scripts.iter_mut().for_each(|script| script.play(&game, &mut inputs));
        game.tick(&inputs, &jobs);
        for player in 0..PLAYERS.len() {
            let packet = near(&game, player);
            let highest = packet
                .iter()
                .map(|agent| pose(&setup.cast()[agent.kind as usize], agent, &mut scratch))
                .fold(0.0, f32::max);
            if tick.is_multiple_of(4 * TICK_RATE) {
                let busy = packet.iter().filter(|agent| agent.act.is_some()).count();
                println!(
                    "tick {tick}: player {player} poses {} agents, {busy} busy, up to {highest:.2} m",
                    packet.len()
                );
            }
        }
    }
    println!("state hash {:016x}", game.state_hash());
    Ok(())
}

fn near(game: &Game, player: usize) -> Vec<Sighting> {
    let (world, crowd) = (game.world(), game.world().crowd());
    let is_near = |&index: &usize| (crowd.positions()[index] - crowd.positions()[player]).norm() < INTEREST;
    let sighting = |index: usize| Sighting {
        kind: world.kinds()[index],
        feet: crowd.positions()[index],
        heading: crowd.headings()[index],
        gait: world.gaits()[index],
        act: game.act_of(index),
    };
    (0..crowd.len()).filter(is_near).map(sighting).collect()
}

/// On a client, which has the same characters and no world. Returns the height of the pose's top.
fn pose(Member { character, fit, .. }: &Member, agent: &Sighting, scratch: &mut PoseScratch) -> f32 {
    let mut palette = vec![Affine::IDENTITY; character.skin.len()];
    fit.locomotion.pose(&[agent.gait], &character.skin, scratch, &mut palette);
    character.skin_bounds().posed(&palette).transformed(&fit.placement(agent.feet, agent.heading)).max.y
}
