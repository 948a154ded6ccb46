//! What levels and characters have in common: vertices, and triangles merged into as few materials as possible.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use throng_model::{AlphaMode, Material, Mesh, Texture};

use crate::pipelines::{Finish, Layouts};
use crate::texture::GpuTexture;
use crate::{Gpu, RenderError, buffer};

/// Blended surfaces are cut out below this alpha, so that their clear parts hide nothing in the z-buffer.
const FAINTEST_ALPHA: f32 = 1.0 / 255.0;

/// The `Vertex` of `surface.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub(crate) position: [f32; 3],
    /// And last, whether it takes the instance's tint.
    normal: [i16; 4],
    uv: [f32; 2],
    color: [u16; 4],
}

impl Vertex {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Float32x2, 3 => Unorm16x4],
    };

    /// The material's colour and tint go into the vertices, so materials that differ only in those share a draw call.
    fn new(mesh: &Mesh, index: usize, material: &Material) -> Self {
        let normal: [f32; 4] = mesh.normals[index].push(f32::from(material.tinted)).into();
        let own_color = mesh.colors.get(index).unwrap_or(&[1.0; 4]);
        let color = [0, 1, 2, 3].map(|channel| own_color[channel] * material.base_color[channel]);
        Self {
            position: mesh.positions[index].into(),
            normal: normal.map(|part| (part * f32::from(i16::MAX)).round() as i16),
            uv: mesh.uvs.get(index).copied().unwrap_or_default(),
            color: color.map(|part| (part * f32::from(u16::MAX)).round() as u16),
        }
    }
}

/// What is left of a material once its colour is in the vertices. Triangles of one look are drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Look {
    finish: Finish,
    texture: Option<usize>,
    /// The bits of the `Material` of `surface.wgsl`.
    uniform: [u32; 4],
}

impl Look {
    fn of(material: &Material, has_backs: bool) -> Self {
        let cutoff = match material.alpha {
            AlphaMode::Opaque => None,
            AlphaMode::Mask { cutoff } => Some(cutoff),
            AlphaMode::Blend => Some(FAINTEST_ALPHA),
        };
        let finish = Finish {
            blended: material.alpha == AlphaMode::Blend,
            cut_out: cutoff.is_some(),
            textured: material.texture.is_some(),
            unlit: material.unlit,
            double_sided: material.double_sided || has_backs,
        };
        let [red, green, blue] = material.emissive;
        Self { finish, texture: material.texture, uniform: [red, green, blue, cutoff.unwrap_or(0.0)].map(f32::to_bits) }
    }
}

/// Checked meshes as one list of vertices, in the meshes' order, and a list of triangles for each look.
#[derive(Debug, Default)]
pub(crate) struct Merged {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: BTreeMap<Look, Vec<[u32; 3]>>,
}

impl Merged {
    /// `has_backs` says which meshes are drawn from both sides whatever their material says.
    pub(crate) fn new(meshes: &[Mesh], materials: &[Material], has_backs: impl Fn(&Mesh) -> bool) -> Self {
        let mut merged = Self::default();
        for mesh in meshes {
            let (material, first) = (&materials[mesh.material], merged.vertices.len() as u32);
            merged.vertices.extend((0..mesh.positions.len()).map(|index| Vertex::new(mesh, index, material)));
            let triangles = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex));
            merged.triangles.entry(Look::of(material, has_backs(mesh))).or_default().extend(triangles);
        }
        merged.triangles.retain(|_, triangles| !triangles.is_empty());
        merged
    }
}

/// A look on the device.
#[derive(Debug)]
pub(crate) struct GpuMaterial {
    pub(crate) finish: Finish,
    pub(crate) bindings: wgpu::BindGroup,
}

/// Uploads the looks of one model, and each texture that they use once.
pub(crate) struct MaterialLoader<'a> {
    gpu: &'a Gpu,
    layouts: &'a Layouts,
    textures: &'a [Texture],
    uploaded: BTreeMap<Option<usize>, GpuTexture>,
}

impl<'a> MaterialLoader<'a> {
    pub(crate) fn new(gpu: &'a Gpu, layouts: &'a Layouts, textures: &'a [Texture]) -> Self {
        Self { gpu, layouts, textures, uploaded: BTreeMap::new() }
    }

    pub(crate) fn load(&mut self, look: &Look) -> Result<GpuMaterial, RenderError> {
        let texture = self.uploaded.entry(look.texture).or_insert_with(|| match look.texture {
            Some(index) => GpuTexture::new(self.gpu, &self.textures[index]),
            None => GpuTexture::new(self.gpu, &Texture::new(1, 1, vec![u8::MAX; 4])),
        });
        let uniform = buffer::filled(self.gpu, "a material's factors", wgpu::BufferUsages::UNIFORM, &look.uniform)?;
        let resources = [
            wgpu::BindingResource::TextureView(&texture.view),
            wgpu::BindingResource::Sampler(&texture.sampler),
            uniform.as_entire_binding(),
        ];
        Ok(GpuMaterial { finish: look.finish, bindings: self.gpu.bind(&self.layouts.material, resources) })
    }
}
