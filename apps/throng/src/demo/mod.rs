//! `throng demo`: a small scene for each technique.

mod audio;
mod behavior;
mod billboards;
mod bsp;
mod chart;
mod collision;
mod constraints;
mod dart;
mod flocking;
mod guardhouse;
mod ik;
mod influence;
mod learning;
mod motion;
mod navmesh;
mod perception;
mod portals;
mod projections;
mod ragdolls;
mod rotations;
mod searches;
mod skinning;
mod spatial;
mod sprites;
mod steering;
mod swing;
mod terrain;
mod townsperson;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;
use throng_render::Sketch;

use crate::cli::Global;
use crate::window::{self, present};

#[derive(Serialize)]
struct Demo {
    name: &'static str,
    about: &'static str,
    /// Presents it under a title, with the window's options and whether to print JSON.
    #[serde(skip)]
    run: fn(&str, &window::Options, bool) -> Result<()>,
}

const DEMOS: &[Demo] = &[
    Demo {
        name: "rotations",
        about: "Five ways to interpolate a rotation, side by side, and gimbal lock",
        run: |title, options, json| present(title, options, json, |_| Ok(rotations::Rotations::new(canvas(options)))),
    },
    Demo {
        name: "skinning",
        about: "A twisted limb under linear-blend and dual-quaternion skinning",
        run: |title, options, json| {
            present(title, options, json, |renderer| skinning::Limbs::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "motion",
        about: "An animation graph with root motion, layers, a sword and a cart",
        run: |title, options, json| {
            present(title, options, json, |renderer| motion::Parade::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "ik",
        about: "Aim, two bones, a limited chain and two hands on one spear",
        run: |title, options, json| {
            present(title, options, json, |renderer| ik::Reaching::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "spatial",
        about: "Six kinds of query on moving points, in a hash grid, a quadtree, an octree or a BVH",
        run: |title, options, json| present(title, options, json, |_| spatial::Swirl::new(canvas(options))),
    },
    Demo {
        name: "bsp",
        about: "A BSP tree's fragments in painting order, its outer shape, and balls swept through it",
        run: |title, options, json| present(title, options, json, |renderer| bsp::Yard::new(renderer, canvas(options))),
    },
    Demo {
        name: "collision",
        about: "Bodies that bounce and slide over a polygon's seams and through a trigger, and GJK and EPA contacts",
        run: |title, options, json| present(title, options, json, |_| collision::Pit::new(canvas(options))),
    },
    Demo {
        name: "sprites",
        about: "A small 2.5D platformer, with a six-point body and pixel-exact hits",
        run: |title, options, json| {
            present(title, options, json, |renderer| sprites::Platformer::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "constraints",
        about: "A chain under three kinds of enforcement, and a banner in the wind",
        run: |title, options, json| present(title, options, json, |_| constraints::Constraints::new(canvas(options))),
    },
    Demo {
        name: "ragdolls",
        about: "Rigid and particle ragdolls that tumble down a stair and get up, and a powered one that takes blows",
        run: |title, options, json| {
            present(title, options, json, |renderer| ragdolls::Stairway::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "searches",
        about: "Six searches on one grid, a flow field and placed waypoints",
        run: |title, options, json| present(title, options, json, |_| searches::Searches::new(canvas(options))),
    },
    Demo {
        name: "navmesh",
        about: "A path that follows a moving obstacle and a door, and takes links that were found",
        run: |title, options, json| {
            present(title, options, json, |renderer| navmesh::Yard::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "terrain",
        about: "The regions and chokes of a grid and of the castle",
        run: |title, options, json| present(title, options, json, |_| terrain::Maps::new(canvas(options))),
    },
    Demo {
        name: "steering",
        about: "Twelve steering behaviours, each in a pen of its own",
        run: |title, options, json| present(title, options, json, |_| steering::Steering::new(canvas(options))),
    },
    Demo {
        name: "flocking",
        about: "Birds, ants in single file, a swarm and a band with a leader",
        run: |title, options, json| present(title, options, json, |_| flocking::Flocking::new(canvas(options))),
    },
    Demo {
        name: "portals",
        about: "A house's cells and portals from above, and the frusta that they narrow as doors open and shut",
        run: |title, options, json| {
            present(title, options, json, |renderer| portals::House::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "perception",
        about: "Guards who see, hear and tell each other of a thief whom you steer, and what each believes",
        run: |title, options, json| {
            present(title, options, json, |renderer| perception::Watch::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "behavior",
        about: "A guard's live tree of rules and states, which you can edit as it runs",
        run: |title, options, json| {
            present(title, options, json, |renderer| behavior::Drill::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "influence",
        about: "Two sides' influence in a walled town, their front, a refuge, and a path that shuns deaths",
        run: |title, options, json| present(title, options, json, |_| influence::Town::new(canvas(options))),
    },
    Demo {
        name: "learning",
        about: "A duel with a guard who learns what you do next, and where you parry worst",
        run: |title, options, json| {
            present(title, options, json, |renderer| learning::Duel::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "billboards",
        about: "A glade at dusk made of sprites: four ways to face, flipbooks, halos, a colour key and a pond",
        run: |title, options, json| {
            present(title, options, json, |renderer| billboards::Glade::new(renderer, canvas(options)))
        },
    },
    Demo {
        name: "projections",
        about: "The castle through perspective, isometric, dimetric, trimetric, side-on and stereo cameras",
        run: |title, options, json| present(title, options, json, |renderer| projections::Tour::new(renderer, options)),
    },
    Demo {
        name: "audio",
        about: "A horn that passes the listener, through an echoing hall whose door opens and shuts",
        run: |title, options, json| {
            present(title, options, json, |_| audio::Hall::new(canvas(options), options.screenshot.is_none()))
        },
    },
];

/// What a demo draws its lines and labels on. A screenshot has no text.
fn canvas(options: &window::Options) -> Sketch {
    Sketch::new().with_labels(options.screenshot.is_none())
}

/// Show a small interactive scene for one technique, or list them
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng demo skinning")]
pub(crate) struct Args {
    /// Which one [default: list them]
    #[arg(value_parser = PossibleValuesParser::new(DEMOS.iter().map(|demo| PossibleValue::new(demo.name))))]
    name: Option<String>,

    /// Write the audio demo's sound to this file and exit, with no window
    #[arg(long, value_name = "FILE.wav", conflicts_with = "screenshot")]
    wav: Option<PathBuf>,

    #[command(flatten)]
    window: window::Options,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    if let Some(path) = &args.wav {
        ensure!(args.name.as_deref() == Some("audio"), "only `throng demo audio` has sound to write");
        return audio::record(path);
    }
    if let Some(demo) = DEMOS.iter().find(|demo| Some(demo.name) == args.name.as_deref()) {
        return (demo.run)(&format!("Throng: {}", demo.name), &args.window, global.json);
    }
    ensure!(args.window.screenshot.is_none(), "name the demo to take a screenshot of; `throng demo` lists them");
    let mut out = io::stdout();
    if global.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(DEMOS)?)?);
    }
    Ok(DEMOS.iter().try_for_each(|Demo { name, about, .. }| writeln!(out, "{name:<12}{about}"))?)
}
