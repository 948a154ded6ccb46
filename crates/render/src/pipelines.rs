//! Every way of drawing, each compiled when it is first needed with the features that it doesn't use left out.

use std::borrow::Cow;

use crate::character::Binding;
use crate::poses::GpuInstance;
use crate::sketch::Line;
use crate::sprite::Quad;
use crate::surface::Vertex;
use crate::{Gpu, Skinning};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The parts of a material that choose a pipeline. Opaque finishes sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finish {
    pub(crate) blended: bool,
    pub(crate) cut_out: bool,
    pub(crate) textured: bool,
    pub(crate) unlit: bool,
    pub(crate) double_sided: bool,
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
    Level { finish: Finish, grid: bool },
    Character { finish: Finish, deformation: Deformation },
    ContactShadow,
    Sprite { blended: bool },
    Sky,
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TargetFormat {
    pub(crate) color: wgpu::TextureFormat,
    pub(crate) samples: u32,
}

impl TargetFormat {
    /// Whether a display would take its values for sRGB although the device writes them as they come.
    fn needs_encoding(self) -> bool {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};
        matches!(self.color, Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm)
    }
}

#[derive(Debug)]
pub(crate) struct Layouts {
    pub(crate) frame: wgpu::BindGroupLayout,
    pub(crate) material: wgpu::BindGroupLayout,
    /// One array that the vertex shader reads: poses, or morph offsets.
    pub(crate) storage: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(device: &wgpu::Device) -> Self {
        let layout = |visibility, types: &[wgpu::BindingType]| {
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let uniform = buffer(wgpu::BufferBindingType::Uniform);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        Self {
            frame: layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniform]),
            material: layout(wgpu::ShaderStages::FRAGMENT, &[texture, sampler, uniform]),
            storage: layout(
                wgpu::ShaderStages::VERTEX,
                &[buffer(wgpu::BufferBindingType::Storage { read_only: true })],
            ),
        }
    }
}

/// What sets one program's pipeline apart.
struct Recipe {
    name: &'static str,
    source: &'static str,
    /// How many of the groups frame, material, poses and morph offsets it binds.
    groups: usize,
    buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    /// The values of the shader's `override`s.
    constants: Vec<(&'static str, f64)>,
    topology: wgpu::PrimitiveTopology,
    culls_backs: bool,
    blends: bool,
    writes_depth: bool,
}

impl Recipe {
    fn of(program: Program) -> Self {
        match program {
            Program::Level { finish, grid } => Self {
                groups: 2,
                buffers: &[Some(Vertex::LAYOUT)],
                writes_depth: !finish.blended,
                ..Self::surface("level", throng_shaders::LEVEL, finish, false).with("GRID", grid)
            },
            // Hair and eyes are often marked as blended with the whole body, so characters always write depth.
            Program::Character { finish, deformation } => Self {
                groups: 4,
                buffers: &[Some(Vertex::LAYOUT), Some(Binding::LAYOUT), Some(GpuInstance::LAYOUT)],
                writes_depth: true,
                ..Self::surface("character", throng_shaders::CHARACTER, finish, deformation.mirrored)
                    .with("INFLUENCES", deformation.influences)
                    .with("MORPHED", deformation.morphed)
                    .with("DUAL_QUATERNIONS", deformation.skinning == Skinning::DualQuaternion)
            },
            Program::ContactShadow => Self {
                buffers: &[Some(GpuInstance::LAYOUT)],
                blends: true,
                ..Self::quads("contact shadow", throng_shaders::CONTACT_SHADOW)
            },
            Program::Sprite { blended } => Self {
                groups: 2,
                buffers: &[Some(Quad::LAYOUT)],
                blends: blended,
                writes_depth: !blended,
                ..Self::quads("sprite", throng_shaders::SPRITE).with("BLENDED", blended)
            },
            Program::Sky => Self::quads("sky", throng_shaders::SKY),
            Program::Lines => Self { buffers: &[Some(Line::LAYOUT)], ..Self::quads("lines", throng_shaders::LINES) },
        }
    }

    fn quads(name: &'static str, source: &'static str) -> Self {
        Self {
            name,
            source,
            groups: 1,
            buffers: &[],
            constants: Vec::new(),
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            culls_backs: false,
            blends: false,
            writes_depth: false,
        }
    }

    fn surface(name: &'static str, source: &'static str, finish: Finish, mirrored: bool) -> Self {
        let recipe = Self {
            topology: wgpu::PrimitiveTopology::TriangleList,
            culls_backs: !finish.double_sided && !mirrored,
            blends: finish.blended,
            ..Self::quads(name, source)
        };
        recipe
            .with("TEXTURED", finish.textured)
            .with("CUT_OUT", finish.cut_out)
            .with("BLENDED", finish.blended)
            .with("UNLIT", finish.unlit)
            .with("CULL_IN_SHADER", !finish.double_sided && mirrored)
    }

    fn with(mut self, constant: &'static str, value: impl Into<f64>) -> Self {
        self.constants.push((constant, value.into()));
        self
    }
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub(crate) layouts: Layouts,
    /// A scene uses a handful, so a list is searched as fast as a map.
    compiled: Vec<((Program, TargetFormat), wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { device: gpu.device.clone(), layouts: Layouts::new(&gpu.device), compiled: Vec::new() }
    }

    pub(crate) fn get(&mut self, program: Program, format: TargetFormat) -> &wgpu::RenderPipeline {
        let index = self.compiled.iter().position(|(key, _)| *key == (program, format)).unwrap_or_else(|| {
            let recipe = Recipe::of(program).with("ENCODE_SRGB", format.needs_encoding());
            self.compiled.push(((program, format), self.compile(&recipe, format)));
            self.compiled.len() - 1
        });
        &self.compiled[index].1
    }

    fn compile(&self, recipe: &Recipe, format: TargetFormat) -> wgpu::RenderPipeline {
        let label = Some(recipe.name);
        let source = wgpu::ShaderSource::Wgsl(Cow::Borrowed(recipe.source));
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let Layouts { frame, material, storage } = &self.layouts;
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[frame, material, storage, storage].map(Some)[..recipe.groups],
            immediate_size: 0,
        });
        let options = || wgpu::PipelineCompilationOptions { constants: &recipe.constants, ..Default::default() };
        // Alpha stays as the pass cleared it: opaque.
        let target = wgpu::ColorTargetState {
            format: format.color,
            blend: recipe.blends.then_some(wgpu::BlendState::ALPHA_BLENDING),
            write_mask: if recipe.blends { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::ALL },
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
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
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(recipe.writes_depth),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: format.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("fragment"),
                compilation_options: options(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
