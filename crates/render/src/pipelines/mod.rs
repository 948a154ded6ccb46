//! Every way of drawing, each compiled when it is first needed with the features that it doesn't use left out.

mod layouts;
mod recipe;

use std::collections::BTreeMap;

use wgpu::TextureFormat;

pub(crate) use self::layouts::Layouts;
use self::recipe::Recipe;
use crate::settings::ANTI_ALIASING_SAMPLES;
use crate::{Gpu, Skinning, ToneMap};

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// Light, before it is tone mapped.
pub(crate) const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The colours and the normals of impostors.
pub(crate) const FILM_FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm];

/// How far a shadow map's depths are pushed from the sun, in texels of their own slope.
const SHADOW_SLOPE_BIAS: f32 = 1.5;

/// The parts of a material that choose a pipeline. Solid finishes sort first, then cut-outs, and blended ones last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finish {
    pub(crate) blended: bool,
    pub(crate) cut_out: bool,
    pub(crate) textured: bool,
    pub(crate) bumpy: bool,
    /// Whether it has a metallic-roughness, an emissive or an occlusion map.
    pub(crate) mapped: bool,
    pub(crate) shiny: bool,
    /// Whether its shine is too faint to be missed.
    pub(crate) dull: bool,
    pub(crate) mirror: bool,
    pub(crate) unlit: bool,
    pub(crate) double_sided: bool,
}

impl Finish {
    /// Without what costs the most and shows the least.
    fn plain(self) -> Self {
        Self { bumpy: false, shiny: self.shiny && (self.mirror || !self.dull), ..self }
    }

    /// As much of it as a target needs, so that shadows and films take few pipelines.
    pub(crate) fn on(self, target: Target) -> Self {
        let Self { blended, cut_out, textured, double_sided, .. } = self;
        match target {
            Target::Shadow => {
                Self { blended, cut_out, textured: textured && cut_out, double_sided: true, ..Self::default() }
            }
            Target::Film => Self { blended, cut_out, textured, double_sided, ..Self::default() },
            Target::Light { .. } | Target::Display(_) => self,
        }
    }
}

/// What a batch of characters asks of the vertex shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deformation {
    /// 1, 2, 4 or 8.
    pub(crate) influences: u8,
    pub(crate) morphed: bool,
    pub(crate) skinning: Skinning,
    /// Whether any joint or placement mirrors.
    pub(crate) mirrored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    Level {
        finish: Finish,
        grid: bool,
    },
    /// The level's depth alone.
    LevelDepth {
        double_sided: bool,
    },
    Character {
        finish: Finish,
        deformation: Deformation,
    },
    Impostor,
    ContactShadow,
    Sprite {
        blended: bool,
    },
    Sky,
    Lines,
    Develop {
        tone_map: ToneMap,
        anaglyph: bool,
    },
}

/// What a pass draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// The light that reaches an eye or a mirror.
    Light {
        samples: u32,
        /// Whether the frame has any lamps, and any mist. A software driver pays for a branch that no pixel takes.
        lamps: bool,
        mist: bool,
    },
    Shadow,
    Film,
    /// The caller's texture, which has no depth.
    Display(TextureFormat),
}

impl Target {
    pub(crate) fn samples(self) -> u32 {
        match self {
            Self::Light { samples, .. } => samples,
            Self::Film => ANTI_ALIASING_SAMPLES,
            Self::Shadow | Self::Display(_) => 1,
        }
    }

    /// Whether a display would take its values for sRGB although the device writes them as they come.
    fn needs_encoding(self) -> bool {
        use TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};
        matches!(self, Self::Display(Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm))
    }

    /// The fragment shader's entry point, and what that writes.
    fn outputs(self, recipe: &Recipe<'_>) -> Option<(&'static str, Vec<Option<wgpu::ColorTargetState>>)> {
        // Alpha stays as it was: opaque.
        let color = |format| wgpu::ColorTargetState {
            format,
            blend: recipe.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: match (recipe.is_unseen, recipe.blends) {
                (true, _) => wgpu::ColorWrites::empty(),
                (false, true) => wgpu::ColorWrites::COLOR,
                (false, false) => wgpu::ColorWrites::ALL,
            },
        };
        match self {
            Self::Light { .. } if recipe.is_unseen => Some(("unseen", vec![Some(color(LIGHT_FORMAT))])),
            Self::Light { .. } => Some(("fragment", vec![Some(color(LIGHT_FORMAT))])),
            Self::Display(format) => Some(("fragment", vec![Some(color(format))])),
            Self::Film => Some(("film", FILM_FORMATS.map(|format| Some(format.into())).into())),
            Self::Shadow => recipe.has_holes.then(|| ("shadow", Vec::new())),
        }
    }

    fn depth(self, recipe: &Recipe<'_>) -> Option<wgpu::DepthStencilState> {
        let slope_scale = if self == Self::Shadow { -SHADOW_SLOPE_BIAS } else { 0.0 };
        (!matches!(self, Self::Display(_))).then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(recipe.writes_depth),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
        })
    }
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub(crate) layouts: Layouts,
    /// Whether all finishes are [plain](Finish::plain), and shadows too.
    is_plain: bool,
    modules: BTreeMap<&'static str, wgpu::ShaderModule>,
    /// A scene uses a few dozen, so a list is searched as fast as a map.
    compiled: Vec<((Program, Target), wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, is_plain: bool) -> Self {
        let (device, layouts) = (gpu.device.clone(), Layouts::new(&gpu.device));
        Self { device, layouts, is_plain, modules: BTreeMap::new(), compiled: Vec::new() }
    }

    pub(crate) fn get(&mut self, mut program: Program, target: Target) -> &wgpu::RenderPipeline {
        if let Program::Level { finish, .. } | Program::Character { finish, .. } = &mut program {
            *finish = Finish { dull: false, ..if self.is_plain { finish.plain() } else { *finish } };
        }
        let index = self.compiled.iter().position(|(key, _)| *key == (program, target)).unwrap_or_else(|| {
            let pipeline = self.compile(program, target);
            self.compiled.push(((program, target), pipeline));
            self.compiled.len() - 1
        });
        &self.compiled[index].1
    }

    fn compile(&mut self, program: Program, target: Target) -> wgpu::RenderPipeline {
        let _span = tracing::info_span!("compile shaders").entered();
        let recipe = Recipe::of(program, target, &self.layouts).with("PLAIN", self.is_plain);
        let (label, source) = (Some(recipe.name), wgpu::ShaderSource::Wgsl(recipe.source.into()));
        let parse = || self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let module = &*self.modules.entry(recipe.name).or_insert_with(parse);
        let groups: Vec<_> = [&self.layouts.frame].into_iter().chain(recipe.groups.iter().copied()).map(Some).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &groups, immediate_size: 0 };
        let options = || wgpu::PipelineCompilationOptions { constants: &recipe.constants, ..Default::default() };
        let outputs = target.outputs(&recipe);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: options(),
                buffers: recipe.buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: recipe.topology,
                cull_mode: recipe.culls_backs.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: target.depth(&recipe),
            multisample: wgpu::MultisampleState {
                count: target.samples(),
                alpha_to_coverage_enabled: recipe.alpha_covers,
                ..Default::default()
            },
            fragment: outputs.as_ref().map(|(entry_point, targets)| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: options(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
