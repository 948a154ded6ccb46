//! Times Throng beside its peers. `cargo xtask bench` builds this with the features that the chosen benchmarks need.

#[cfg(feature = "recast")]
mod ai_budget;
mod bake_load;
#[cfg(feature = "bonsai")]
mod behavior_tick;
mod city;
#[cfg(feature = "parry")]
mod collision_contact;
#[cfg(feature = "parry")]
mod collision_pairs;
#[cfg(feature = "recast")]
mod crowd_race;
#[cfg(feature = "recast")]
mod detour_crowd;
#[cfg(feature = "rayon")]
mod jobs_loop;
#[cfg(feature = "recast")]
mod nav;
#[cfg(feature = "polyanya")]
mod nav_any_angle;
#[cfg(feature = "recast")]
mod nav_carve;
#[cfg(feature = "grid-pathfinding")]
mod nav_grid;
#[cfg(feature = "rapier")]
mod physics_ragdolls;
#[cfg(feature = "bevy")]
mod pose_blend;
mod pose_input;
mod pose_size;
#[cfg(feature = "recast")]
mod recast;
#[cfg(feature = "render")]
mod render_crowd;
#[cfg(feature = "kiddo")]
mod spatial_neighbors;
#[cfg(feature = "obvhs")]
mod spatial_rays;
#[cfg(feature = "dodgy")]
mod steering_avoid;
#[cfg(feature = "recast")]
mod tile_cache;
mod trips;
mod world_scaling;
#[cfg(feature = "game")]
mod world_serial;
#[cfg(feature = "game")]
mod world_spikes;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use throng_benches::Bench;

type Benchmark = fn(&Bench) -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    #[cfg(feature = "recast")]
    ("ai.budget", ai_budget::run),
    ("bake.load", bake_load::run),
    #[cfg(feature = "bonsai")]
    ("behavior.tick", behavior_tick::run),
    #[cfg(feature = "parry")]
    ("collision.contact", collision_contact::run),
    #[cfg(feature = "parry")]
    ("collision.pairs", collision_pairs::run),
    #[cfg(feature = "recast")]
    ("crowd.step", crowd_race::crowd_step),
    #[cfg(feature = "rayon")]
    ("jobs.loop", jobs_loop::run),
    #[cfg(feature = "polyanya")]
    ("nav.any-angle", nav_any_angle::run),
    #[cfg(feature = "recast")]
    ("nav.bake", nav::bake),
    #[cfg(feature = "recast")]
    ("nav.carve", nav_carve::run),
    #[cfg(feature = "grid-pathfinding")]
    ("nav.grid", nav_grid::run),
    #[cfg(feature = "recast")]
    ("nav.path", nav::path),
    #[cfg(feature = "rapier")]
    ("physics.ragdolls", physics_ragdolls::run),
    #[cfg(feature = "bevy")]
    ("pose.blend", pose_blend::run),
    ("pose.size", pose_size::run),
    #[cfg(feature = "render")]
    ("render.crowd", render_crowd::run),
    #[cfg(feature = "kiddo")]
    ("spatial.neighbors", spatial_neighbors::run),
    #[cfg(feature = "obvhs")]
    ("spatial.rays", spatial_rays::run),
    #[cfg(feature = "dodgy")]
    ("steering.avoid", steering_avoid::run),
    ("world.growth", world_scaling::growth),
    #[cfg(feature = "game")]
    ("world.serial", world_serial::run),
    #[cfg(feature = "game")]
    ("world.spikes", world_spikes::run),
    ("world.threads", world_scaling::threads),
    #[cfg(feature = "recast")]
    ("world.tick", crowd_race::world_tick),
];

/// Times Throng and a peer on the same work, in turns. The ratio is the peer's cost over ours.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// Run only the benchmarks whose names begin with one of these
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    #[command(flatten)]
    bench: Bench,
}

fn main() -> Result<()> {
    let Arguments { prefixes, bench } = Arguments::parse();
    for prefix in &prefixes {
        ensure!(
            BENCHMARKS.iter().any(|(name, _)| name.starts_with(prefix)),
            "no benchmark's name begins with {prefix}"
        );
    }
    for (name, run) in BENCHMARKS {
        if prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            run(&bench).context(*name)?;
        }
    }
    Ok(())
}
