//! `throng view`: one character and its clips, as the game's own sampler and renderer show them.

pub(crate) mod grab;
pub(crate) mod guides;
mod handles;
mod puppet;
mod transport;

use std::path::PathBuf;

use anyhow::{Context, Result};
use throng_math::Affine;
use throng_render::{Batch, Camera, CharacterId, Frame, Instance, Sketch, Skinning, View};

use self::handles::{Handles, Pin};
use self::puppet::Puppet;
use self::transport::Transport;
use crate::cast::{self, Candidate};
use crate::cli::Global;
use crate::level::Purpose;
use crate::numbers::within;
use crate::studio;
use crate::window::{self, Show, TICK, row};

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

    /// Draw the skeleton over the skin
    #[arg(long)]
    skeleton: bool,

    /// Show IK handles on the hands, the feet and the gaze, to drag
    #[arg(long)]
    ik: bool,

    /// Put a joint's IK handle at a point, in the file's own units (repeatable)
    #[arg(long, value_name = "JOINT=X,Y,Z", value_parser = Pin::parse)]
    pin: Vec<Pin>,

    /// Skin with dual quaternions in place of matrices
    #[arg(long)]
    dual_quaternions: bool,

    #[command(flatten)]
    changes: cast::Changes,

    #[command(flatten)]
    window: window::Options,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let Candidate { name, character } =
        args.changes.load(args.model.as_slice(), Purpose::Drawing, &global.jobs()?)?.swap_remove(0);
    let clip = args.clip.as_ref().map(|clip| character.find_clip(clip)).transpose().context(name.clone())?;
    let (clips, puppet) = (character.clips.clone(), Puppet::new(character));
    let handles = Handles::new(puppet.character(), puppet.size(), &args.pin, args.ik).context(name.clone())?;
    window::present(&format!("Throng: {name}"), &args.window, global.json, |renderer| {
        Ok(Viewer {
            id: renderer.add_character(puppet.character()).context(name)?,
            transport: Transport::new(clips, clip, args.time),
            puppet,
            handles,
            layers: Layers { skin: true, skeleton: args.skeleton, names: false },
            dual_quaternions: args.dual_quaternions,
            sketch: Sketch::new(),
        })
    })
}

struct Viewer {
    id: CharacterId,
    puppet: Puppet,
    handles: Handles,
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
    fn tick(&mut self) -> Result<()> {
        self.transport.advance(TICK.as_secs_f32());
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::around(&self.puppet.bounds_over(self.transport.moments()), size)
    }

    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let Self { puppet, handles, sketch, layers, .. } = self;
        puppet.strike(self.transport.moment((progress - 1.0) * TICK.as_secs_f32()), |pose| handles.solve(pose));
        sketch.clear();
        guides::floor(sketch, puppet.size());
        handles.draw(sketch, view);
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
        draw(
            &Frame::new(view)
                .with_environment(studio::environment())
                .with_batches(batch.as_slice())
                .with_sketch(sketch),
        )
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
        self.handles.panel(ui);
        row(ui, "Joints", self.puppet.joints().count());
        row(ui, "Floor squares, in its units", guides::square_size(self.puppet.size()));
    }

    fn report(&self) -> serde_json::Map<String, serde_json::Value> {
        let moment = self.transport.moment(0.0);
        [("clip".to_owned(), moment.map(|(clip, _)| clip.name()).into())].into_iter().collect()
    }
}
