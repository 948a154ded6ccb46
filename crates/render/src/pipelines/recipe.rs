//! What sets each program's pipeline apart.

use super::{Deformation, Finish, Layouts, Program, Target};
use crate::crowd::{Binding, Card, Disc, GpuInstance};
use crate::sketch::Line;
use crate::sprite::Quad;
use crate::surface::Vertex;
use crate::{Skinning, ToneMap};

pub(super) struct Recipe<'a> {
    pub(super) name: &'static str,
    pub(super) source: &'static str,
    /// Those that it binds after the frame's.
    pub(super) groups: Vec<&'a wgpu::BindGroupLayout>,
    pub(super) buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    /// The values of the shader's `override`s.
    pub(super) constants: Vec<(&'static str, f64)>,
    pub(super) topology: wgpu::PrimitiveTopology,
    pub(super) culls_backs: bool,
    pub(super) blends: bool,
    pub(super) writes_depth: bool,
    /// Whether it leaves colours as they are.
    pub(super) is_unseen: bool,
    /// Whether it discards some pixels, and so needs a fragment shader even for its shadow.
    pub(super) has_holes: bool,
    /// Whether alpha decides how many of a pixel's samples are covered.
    pub(super) alpha_covers: bool,
}

impl<'a> Recipe<'a> {
    pub(super) fn of(program: Program, target: Target, layouts: &'a Layouts) -> Self {
        let recipe = match program {
            Program::Level { finish, grid } => Self {
                groups: vec![&layouts.material],
                buffers: &[Some(Vertex::LAYOUT)],
                writes_depth: !finish.blended,
                ..Self::surface("level", throng_shaders::LEVEL, finish, false).with("GRID", grid)
            },
            Program::LevelDepth { double_sided } => {
                let finish = Finish { double_sided, ..Finish::default() };
                return Self { is_unseen: true, ..Self::of(Program::Level { finish, grid: false }, target, layouts) };
            }
            Program::Character { finish, deformation } => Self::character(finish, deformation, layouts),
            Program::Impostor => Self {
                groups: vec![&layouts.film],
                buffers: &[Some(Card::LAYOUT)],
                writes_depth: true,
                has_holes: true,
                alpha_covers: target.samples() > 1,
                ..Self::quads("impostor", throng_shaders::IMPOSTOR)
            },
            Program::ContactShadow => Self {
                buffers: &[Some(Disc::LAYOUT)],
                blends: true,
                ..Self::quads("contact shadow", throng_shaders::CONTACT_SHADOW)
            },
            Program::Sprite { blended } => Self {
                groups: vec![&layouts.sheet],
                buffers: &[Some(Quad::LAYOUT)],
                blends: blended,
                writes_depth: !blended,
                ..Self::quads("sprite", throng_shaders::SPRITE)
                    .with("BLENDED", blended)
                    .with("ON_SCREEN", matches!(target, Target::Display(_)))
            },
            Program::Sky => Self::quads("sky", throng_shaders::SKY),
            Program::Lines => Self { buffers: &[Some(Line::LAYOUT)], ..Self::quads("lines", throng_shaders::LINES) },
            Program::Develop { tone_map, anaglyph } => Self {
                groups: vec![&layouts.eyes],
                ..Self::quads("develop", throng_shaders::DEVELOP)
                    .with("SOFT_HIGHLIGHTS", tone_map == ToneMap::Soft)
                    .with("ANAGLYPH", anaglyph)
            },
        };
        recipe
            .with("ENCODE_SRGB", target.needs_encoding())
            .with("CASTS_SHADOW", target == Target::Shadow)
            .with("MULTISAMPLED", target.samples() > 1)
            .with("LAMPS", matches!(target, Target::Light { lamps: true, .. }))
            .with("MIST", matches!(target, Target::Light { mist: true, .. }))
    }

    /// Hair and eyes are often marked as blended with the whole body, so characters always write depth.
    fn character(finish: Finish, deformation: Deformation, layouts: &'a Layouts) -> Self {
        Self {
            groups: vec![&layouts.material, &layouts.storage, &layouts.storage],
            buffers: &[Some(Vertex::LAYOUT), Some(Binding::LAYOUT), Some(GpuInstance::LAYOUT)],
            writes_depth: true,
            ..Self::surface("character", throng_shaders::CHARACTER, finish, deformation.mirrored)
                .with("INFLUENCES", deformation.influences)
                .with("MORPHED", deformation.morphed)
                .with("DUAL_QUATERNIONS", deformation.skinning == Skinning::DualQuaternion)
        }
    }

    fn quads(name: &'static str, source: &'static str) -> Self {
        Self {
            name,
            source,
            groups: Vec::new(),
            buffers: &[],
            constants: Vec::new(),
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            culls_backs: false,
            blends: false,
            writes_depth: false,
            is_unseen: false,
            has_holes: false,
            alpha_covers: false,
        }
    }

    fn surface(name: &'static str, source: &'static str, finish: Finish, mirrored: bool) -> Self {
        let recipe = Self {
            topology: wgpu::PrimitiveTopology::TriangleList,
            culls_backs: !finish.double_sided && !mirrored,
            blends: finish.blended,
            has_holes: finish.cut_out,
            ..Self::quads(name, source)
        };
        recipe
            .with("TEXTURED", finish.textured)
            .with("BUMPY", finish.bumpy)
            .with("MAPPED", finish.mapped)
            .with("SHINY", finish.shiny)
            .with("MIRROR", finish.mirror)
            .with("CUT_OUT", finish.cut_out)
            .with("BLENDED", finish.blended)
            .with("UNLIT", finish.unlit)
            .with("CULL_IN_SHADER", !finish.double_sided && mirrored)
    }

    pub(super) fn with(mut self, constant: &'static str, value: impl Into<f64>) -> Self {
        self.constants.push((constant, value.into()));
        self
    }
}
