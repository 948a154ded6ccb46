//! `throng view`: one character and its clips, as the game's own sampler and renderer show them.

mod fall;
pub(crate) mod grab;
pub(crate) mod guides;
mod handles;
mod puppet;
mod transport;

use std::path::PathBuf;

use anyhow::{Context, Result};
use throng_math::{Aabb, Affine, Vector3};
use throng_physics::ragdoll::State;
use throng_render::{Batch, Camera, CharacterId, Frame, Instance, Sketch, Skinning, View};

use self::fall::Fall;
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

    /// Drop it as a ragdoll; with --skeleton, its shapes are drawn too
    #[arg(long)]
    ragdoll: bool,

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
        let mut viewer = Viewer {
            id: renderer.add_character(puppet.character()).context(name.clone())?,
            transport: Transport::new(clips, clip, args.time),
            puppet,
            handles,
            layers: Layers { skin: true, skeleton: args.skeleton, names: false },
            dual_quaternions: args.dual_quaternions,
            fall: None,
            complaint: None,
            sketch: Sketch::new(),
        };
        if args.ragdoll {
            viewer.let_fall().context(name)?;
        }
        Ok(viewer)
    })
}

struct Viewer {
    id: CharacterId,
    puppet: Puppet,
    handles: Handles,
    transport: Transport,
    layers: Layers,
    dual_quaternions: bool,
    /// While there is one, it poses the model in place of the clip.
    fall: Option<Fall>,
    /// Why the last ragdoll failed.
    complaint: Option<String>,
    sketch: Sketch,
}

/// What is drawn.
struct Layers {
    skin: bool,
    skeleton: bool,
    names: bool,
}

impl Viewer {
    fn let_fall(&mut self) -> Result<()> {
        let moments = self.transport.stride(TICK.as_secs_f32());
        let joints = moments.map(|moment| self.puppet.matrices(moment, |pose| self.handles.solve(pose)));
        self.fall = Some(Fall::new(self.puppet.character(), &joints)?);
        Ok(())
    }

    fn ragdoll_panel(&mut self, ui: &mut egui::Ui) {
        let outcome = match &mut self.fall {
            None => ui.button("Drop as a ragdoll").clicked().then(|| self.let_fall()),
            Some(fall) => {
                let is_down = matches!(fall.state(), Some(State::Falling | State::Resting));
                ui.add_enabled(is_down, egui::Button::new("Get up")).clicked().then(|| fall.get_up())
            }
        };
        if let Some(outcome) = outcome {
            self.complaint = outcome.err().map(|error| format!("{error:#}"));
        }
        self.complaint.iter().for_each(|complaint| _ = ui.label(complaint));
    }
}

impl Show for Viewer {
    fn tick(&mut self) -> Result<()> {
        match &mut self.fall {
            Some(fall) => fall.tick(),
            None => self.transport.advance(TICK.as_secs_f32()),
        }
        self.fall.take_if(|fall| fall.state() == Some(State::Standing));
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        let bounds = self.puppet.bounds_over(self.transport.moments());
        let room = Vector3::new(1.0, 0.0, 1.0) * if self.fall.is_some() { bounds.size().y / 4.0 } else { 0.0 };
        studio::around(&Aabb::new(bounds.min - room, bounds.max + room), size)
    }

    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let Self { puppet, handles, sketch, layers, .. } = self;
        puppet.strike(self.transport.moment((progress - 1.0) * TICK.as_secs_f32()), |pose| handles.solve(pose));
        self.fall.as_ref().inspect(|fall| puppet.rearrange(|joints| fall.write(progress, joints)));
        sketch.clear();
        guides::floor(sketch, puppet.size());
        handles.draw(sketch, view);
        if layers.skeleton {
            guides::skeleton(sketch, puppet);
            self.fall.as_ref().inspect(|fall| fall.draw_shapes(sketch));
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
        self.ragdoll_panel(ui);
        row(ui, "Joints", self.puppet.joints().count());
        row(ui, "Floor squares, in its units", guides::square_size(self.puppet.size()));
    }

    fn report(&self) -> serde_json::Map<String, serde_json::Value> {
        let moment = self.transport.moment(0.0);
        let ragdoll = self.fall.as_ref().and_then(Fall::state).map(|state| format!("{state:?}").to_lowercase());
        let clip = ("clip".to_owned(), moment.map(|(clip, _)| clip.name()).into());
        [clip].into_iter().chain(ragdoll.map(|state| ("ragdoll".to_owned(), state.into()))).collect()
    }
}
