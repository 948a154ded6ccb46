//! `throng view`: one character and its clips, as the game's own sampler and renderer show them.

mod framing;
mod guides;
mod puppet;
mod transport;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Affine, Vector3};
use throng_model::Character;
use throng_render::{Batch, Camera, CharacterId, Environment, Frame, Instance, Sketch, Skinning, View};

use self::puppet::Puppet;
use self::transport::Transport;
use crate::cli::Global;
use crate::console;
use crate::numbers::within;
use crate::window::{self, Show, row};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Look at one character, its clips and its skeleton
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng view knight.glb --clip Walk --skeleton")]
pub(crate) struct Args {
    /// A .gltf or .glb file [default: the built-in character]
    #[arg(value_name = "MODEL")]
    model: Option<PathBuf>,

    /// The clip to play [default: the rest pose]
    #[arg(long, value_name = "NAME|INDEX")]
    clip: Option<String>,

    /// Hold the clip at this time, in seconds
    #[arg(long, value_name = "T", requires = "clip", allow_negative_numbers = true, value_parser = within(-1e6..=1e6))]
    time: Option<f32>,

    /// Add the clips of another file for the same rig; may be repeated
    #[arg(long, value_name = "FILE")]
    clips: Vec<PathBuf>,

    /// Drop the meshes on and under a node, such as a prop; may be repeated
    #[arg(long, value_name = "NODE")]
    hide: Vec<String>,

    /// Draw the skeleton over the skin
    #[arg(long)]
    skeleton: bool,

    /// Skin with dual quaternions in place of matrices
    #[arg(long)]
    dual_quaternions: bool,

    #[command(flatten)]
    window: window::Options,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let built_in = Source::bytes("the built-in character", throng_assets::CHARACTER);
    let source = args.model.as_ref().map_or(built_in, Source::file);
    let name = source.name().display().to_string();
    let character = load(&source, args, &global.jobs()?)?;
    let clip = args.clip.as_ref().map(|clip| character.find_clip(clip)).transpose().context(name.clone())?;
    window::present(&format!("Throng: {name}"), &args.window, global.json, |renderer| {
        Ok(Viewer {
            id: renderer.add_character(&character).context(name)?,
            transport: Transport::new(character.clips.clone(), clip, args.time),
            puppet: Puppet::new(character),
            layers: Layers { skin: true, skeleton: args.skeleton, names: false },
            dual_quaternions: args.dual_quaternions,
            sketch: Sketch::new(),
        })
    })
}

fn load(source: &Source<'_>, args: &Args, jobs: &Jobs) -> Result<Character> {
    let imported = throng_import::character(source, &CharacterSettings::default(), jobs)?;
    console::warn_of(&imported.warnings);
    let (mut character, name) = (imported.value, source.name().display());
    for node in &args.hide {
        character.hide(node).with_context(|| name.to_string())?;
    }
    for path in &args.clips {
        let (clips, file) = (throng_import::clips(&Source::file(path), jobs)?, path.display());
        console::warn_of(&clips.warnings);
        let bones = character.add_clips(&clips.value, None).with_context(|| file.to_string())?.join(", ");
        if !bones.is_empty() {
            console::warn_of([format!("{file}: its clips move bones that {name} lacks: {bones}")]);
        }
    }
    Ok(character)
}

struct Viewer {
    id: CharacterId,
    puppet: Puppet,
    transport: Transport,
    layers: Layers,
    dual_quaternions: bool,
    sketch: Sketch,
}

/// What is drawn.
struct Layers {
    skin: bool,
    skeleton: bool,
    names: bool,
}

impl Show for Viewer {
    fn tick_length(&self) -> Duration {
        TICK
    }

    fn tick(&mut self) -> Result<()> {
        self.transport.advance(TICK.as_secs_f32());
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        framing::around(&self.puppet.bounds_over(self.transport.moments()), size)
    }

    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let Self { puppet, sketch, layers, .. } = self;
        puppet.strike(self.transport.moment((progress - 1.0) * TICK.as_secs_f32()));
        sketch.clear();
        guides::floor(sketch, puppet.size());
        if layers.skeleton {
            guides::skeleton(sketch, puppet);
        }
        if layers.names {
            guides::names(sketch, puppet);
        }

        let skinning = if self.dual_quaternions { Skinning::DualQuaternion } else { Skinning::Linear };
        let instances = [Instance::new(Affine::IDENTITY)];
        let batch = Batch::new(self.id, &instances, puppet.palette()).with_morph_weights(puppet.morph_weights());
        let batch = layers.skin.then(|| batch.with_skinning(skinning));
        draw(&Frame::new(view).with_environment(studio()).with_batches(batch.as_slice()).with_sketch(sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.transport.panel(ui);
        ui.separator();
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.layers.skin, "Skin");
            ui.checkbox(&mut self.layers.skeleton, "Skeleton");
            ui.checkbox(&mut self.layers.names, "Names");
        });
        ui.checkbox(&mut self.dual_quaternions, "Dual quaternions");
        row(ui, "Joints", self.puppet.joints().count());
        row(ui, "Floor squares, in its units", guides::square_size(self.puppet.size()));
    }

    fn report(&self) -> serde_json::Map<String, serde_json::Value> {
        let moment = self.transport.moment(0.0);
        [("clip".to_owned(), moment.map(|(clip, _)| clip.name()).into())].into_iter().collect()
    }
}

/// White light and a plain backdrop, so that colours are the file's own. A model may be of any size, so no haze.
fn studio() -> Environment {
    let light =
        Environment::default().with_sun(Vector3::new(-0.3, 0.6, 0.75), [0.65; 3]).with_ambient([0.5; 3], [0.25; 3]);
    light.with_sky([0.03, 0.04, 0.06], [0.09, 0.11, 0.14]).with_haze(0.0)
}
