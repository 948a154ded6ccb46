//! The flags that say how a level is read and baked.

use std::path::PathBuf;
use std::sync::Arc;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, Id};
use throng_bake::{Agent, LevelFile};
use throng_import::{LevelSettings, UpAxis};
use throng_nav::links::Abilities;
use throng_world::scene::Scene;

use super::Purpose;
use crate::numbers::{finite, within};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Level")]
#[group(id = "level-options")]
pub(crate) struct Options {
    /// A .gltf, .glb or .obj mesh, a Quake or Moving AI .map, a .png heightmap, a baked .throng or a scene .toml
    /// [default: the built-in castle]
    #[arg(value_name = "LEVEL")]
    pub(crate) level: Option<PathBuf>,

    /// Multiplies all coordinates, to make them metres
    #[arg(long, value_name = "K", default_value_t = 1.0, value_parser = within(1e-6..=1e6))]
    pub(crate) scale: f32,

    /// The axis that points up in a mesh
    #[arg(long, value_enum, default_value_t = Up::Y, ignore_case = true)]
    pub(super) up: Up,

    /// The distance between a heightmap's samples, in metres; or one across the picture and one down it
    #[arg(long, value_name = "M[,M]", default_value = "1", value_parser = spacing)]
    sample_spacing: [f32; 2],

    /// The heights of black and white in a heightmap, in metres [default: the darkest sample at 0, and the brightest
    /// at a twentieth of the longer side]
    #[arg(long, value_name = "BLACK:WHITE", allow_hyphen_values = true, value_parser = heights)]
    height_range: Option<[f32; 2]>,

    /// How far agents keep from walls, and half of how far from each other, in metres
    #[arg(long, value_name = "M", default_value_t = 0.3, value_parser = within(0.0..=50.0))]
    pub(crate) agent_radius: f32,

    /// The headroom that agents need, and the height that characters are scaled to, in metres
    #[arg(long, value_name = "M", default_value_t = 1.8, value_parser = within(0.02..=100.0))]
    pub(crate) agent_height: f32,

    /// The highest step that agents walk up, in metres [default: 0.5, or half of a small agent's height]
    #[arg(long, value_name = "M", value_parser = within(0.0..=100.0))]
    agent_climb: Option<f32>,

    /// The steepest ground that agents walk on
    #[arg(long, value_name = "DEGREES", default_value_t = 45.0, value_parser = within(0.0..=89.0))]
    max_slope: f32,

    /// The width of the bake's voxels, in metres [default: from the agent, or from the area of wide terrain]
    #[arg(long, value_name = "M", value_parser = within(0.001..=100.0))]
    cell_size: Option<f32>,

    /// How far ground may stray from a plane and still be stored as one, in metres [default: from the agent]
    #[arg(long, value_name = "M", value_parser = within(0.001..=100.0))]
    cell_height: Option<f32>,

    /// The widest gap that agents jump, in metres
    #[arg(long, value_name = "M", default_value_t = 2.0, value_parser = within(0.0..=100.0))]
    agent_jump: f32,

    /// The deepest drop that agents take, in metres
    #[arg(long, value_name = "M", default_value_t = 3.0, value_parser = within(0.0..=1000.0))]
    agent_drop: f32,

    /// The highest ledge or fence that agents vault, in metres
    #[arg(long, value_name = "M", default_value_t = 1.5, value_parser = within(0.0..=100.0))]
    agent_vault: f32,

    /// Walk only: no jumps, drops, vaults or ladders
    #[arg(long)]
    no_links: bool,

    /// Holds every door in this state [default: as authored]
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) doors: Option<Doors>,

    /// Bake anew, and leave the cache alone. THRONG_CACHE names the cache's folder
    #[arg(long)]
    pub(super) no_cache: bool,

    /// What LEVEL holds, if it is a baked file.
    #[arg(skip)]
    pub(super) baked: Option<Arc<LevelFile>>,

    /// What LEVEL holds, if it is a scene.
    #[arg(skip)]
    pub(super) scene: Option<Arc<Scene>>,

    /// Those of these flags that the user gave. They overrule what a baked file or a scene says.
    #[arg(skip)]
    typed: Vec<Id>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Up {
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Doors {
    Open,
    Shut,
}

fn spacing(text: &str) -> Result<[f32; 2], String> {
    let (across, down) = text.split_once(',').unwrap_or((text, text));
    let metres = within(1e-4..=1e5);
    Ok([metres(across)?, metres(down)?])
}

fn heights(text: &str) -> Result<[f32; 2], String> {
    let heights = text.split_once([':', ',']).and_then(|(black, white)| Some([finite(black)?, finite(white)?]));
    heights.ok_or_else(|| "expected two heights, such as -5:40".to_owned())
}

impl Options {
    pub(crate) fn note_typed(&mut self, matches: &ArgMatches) {
        let grammar = Self::augment_args(Command::new("level"));
        let flags = grammar.get_arguments().map(|flag| flag.get_id().clone());
        self.typed =
            flags.filter(|flag| matches.value_source(flag.as_str()) == Some(ValueSource::CommandLine)).collect();
    }

    /// Whether any flag says how the level is to be read or baked.
    pub(super) fn is_tuned(&self) -> bool {
        self.typed.iter().any(|flag| flag != "level" && flag != "no_cache")
    }

    /// Takes a scene's scale and up axis in place of the defaults.
    pub(super) fn adopt_axes(&mut self, LevelSettings { scale, up, .. }: LevelSettings) {
        if !self.typed.iter().any(|flag| flag == "scale") {
            self.scale = scale;
        }
        if !self.typed.iter().any(|flag| flag == "up") {
            self.up = if up == UpAxis::Z { Up::Z } else { Up::Y };
        }
    }

    /// Takes a baked file's agent in place of the defaults.
    pub(super) fn adopt(&mut self, file: LevelFile) {
        let is_default = |flag: &str| !self.typed.iter().any(|typed| typed == flag);
        let Agent { settings, abilities, .. } = &file.agent;
        let Abilities { jump, drop, vault, .. } = abilities.clone().unwrap_or_default();
        let moves = [
            ("agent_jump", &mut self.agent_jump, jump),
            ("agent_drop", &mut self.agent_drop, drop),
            ("agent_vault", &mut self.agent_vault, vault),
        ];
        self.no_links |= abilities.is_none() && moves.iter().all(|&(flag, ..)| is_default(flag));
        let sizes = [
            ("agent_radius", &mut self.agent_radius, settings.agent_radius),
            ("agent_height", &mut self.agent_height, settings.agent_height),
            ("max_slope", &mut self.max_slope, settings.max_slope.to_degrees()),
        ];
        for (_, value, stored) in moves.into_iter().chain(sizes).filter(|&(flag, ..)| is_default(flag)) {
            *value = stored;
        }
        let suits_the_height = is_default("agent_height") || settings.agent_climb <= self.agent_height * 0.5;
        self.agent_climb = self.agent_climb.or(suits_the_height.then_some(settings.agent_climb));
        self.cell_size = self.cell_size.or(settings.cell_size);
        self.cell_height = self.cell_height.or(settings.cell_height);
        self.baked = Some(Arc::new(file));
    }

    /// Whom the navmesh is for. What no flag covers is as in a baked file, or as usual.
    pub(crate) fn agent(&self) -> Agent {
        let Agent { settings, abilities, .. } = self.baked.as_ref().map_or_else(Agent::default, |it| it.agent.clone());
        // The way to degrees and back may round.
        let is_same_slope = self.max_slope == settings.max_slope.to_degrees();
        let max_slope = if is_same_slope { settings.max_slope } else { self.max_slope.to_radians() };
        let climb = self.agent_climb.unwrap_or(settings.agent_climb.min(self.agent_height * 0.5));
        let mut settings = settings
            .with_agent_radius(self.agent_radius)
            .with_agent_height(self.agent_height)
            .with_agent_climb(climb)
            .with_max_slope(max_slope);
        (settings.cell_size, settings.cell_height) = (self.cell_size, self.cell_height);

        let abilities = abilities.unwrap_or_default().with_jump(self.agent_jump).with_drop(self.agent_drop);
        Agent::new(settings, (!self.no_links).then(|| abilities.with_vault(self.agent_vault)))
    }

    pub(super) fn import_settings(&self, purpose: Purpose) -> LevelSettings {
        let up = match self.up {
            Up::Y => UpAxis::Y,
            Up::Z => UpAxis::Z,
        };
        let mut settings = LevelSettings::default().with_scale(self.scale).with_up(up);
        (settings.sample_spacing, settings.height_range) = (self.sample_spacing, self.height_range);
        settings.with_textures(purpose == Purpose::Drawing)
    }
}
