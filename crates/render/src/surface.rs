//! What levels and characters have in common: vertices, and materials merged into as few looks as possible.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use throng_math::{Point3, Vector3};
use throng_model::{AlphaMode, Material, Mesh, Texture};

use crate::pipelines::{Finish, Layouts};
use crate::texture::{Content, GpuTexture};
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

    /// Those of some checked meshes, in order, and where each mesh's begin.
    pub(crate) fn of_all(meshes: &[Mesh], materials: &[Material]) -> (Vec<Self>, Vec<u32>) {
        let (mut vertices, mut firsts) = (Vec::new(), Vec::new());
        for mesh in meshes {
            firsts.push(vertices.len() as u32);
            vertices.extend((0..mesh.positions.len()).map(|index| Self::new(mesh, index, &materials[mesh.material])));
        }
        (vertices, firsts)
    }

    /// The vertex at a point of a triangle.
    pub(crate) fn within(corners: [Self; 3], point: Point3<f32>) -> Self {
        let [a, b, c] = corners.map(|corner| Point3::from(corner.position).cast::<f64>() - point.cast::<f64>());
        let normal = (b - a).cross(&(c - a));
        let areas = Vector3::from([b.cross(&c), c.cross(&a), a.cross(&b)].map(|area| area.dot(&normal)));
        let weights = (areas / areas.sum()).cast::<f32>();
        let mix = |of: &dyn Fn(Self) -> f32| weights.dot(&Vector3::from(corners.map(of)));
        Self {
            position: point.into(),
            normal: std::array::from_fn(|part| mix(&|corner| corner.normal[part].into()).round() as i16),
            uv: std::array::from_fn(|part| mix(&|corner| corner.uv[part])),
            color: std::array::from_fn(|part| mix(&|corner| corner.color[part].into()).round() as u16),
        }
    }
}

/// A mesh's triangles, for a list of vertices in which its own begin at `first`.
pub(crate) fn shifted(triangles: &[[u32; 3]], first: u32) -> impl Iterator<Item = [u32; 3]> {
    triangles.iter().map(move |triangle| triangle.map(|vertex| first + vertex))
}

/// What is left of a material once its colour is in the vertices. Triangles of one look are drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Look {
    pub(crate) finish: Finish,
    textures: [Option<usize>; 5],
    /// The bits of the numbers in the `Material` of `surface.wgsl`.
    factors: [u32; 9],
    mirror: u32,
}

impl Look {
    /// One that `has_backs` is drawn from both sides, whatever its material says.
    pub(crate) fn of(material: &Material, has_backs: bool) -> Self {
        let Material { emissive: [red, green, blue], metallic, specular, normal_scale, occlusion_strength, .. } =
            *material;
        let cutoff = match material.alpha {
            AlphaMode::Opaque => None,
            AlphaMode::Mask { cutoff } => Some(cutoff),
            AlphaMode::Blend => Some(FAINTEST_ALPHA),
        };
        let textures @ [base, normals, others @ ..] = material.textures();
        let finish = Finish {
            blended: material.alpha == AlphaMode::Blend,
            cut_out: cutoff.is_some(),
            textured: base.is_some(),
            bumpy: normals.is_some(),
            mapped: others.iter().any(Option::is_some),
            shiny: metallic > 0.0 || specular > 0.0,
            dull: metallic <= 0.0 && material.roughness >= 0.5,
            mirror: false,
            unlit: material.unlit,
            double_sided: material.double_sided || has_backs,
        };
        let roughness = if finish.shiny { material.roughness } else { 1.0 };
        let [metallic, roughness, specular] = [metallic, roughness, specular].map(|share| share.clamp(0.0, 1.0));
        let cutoff = cutoff.unwrap_or(0.0);
        let factors = [red, green, blue, cutoff, metallic, roughness, specular, normal_scale, occlusion_strength];
        Self { finish, textures, factors: factors.map(f32::to_bits), mirror: 0 }
    }

    /// This look on the plane of one of the level's mirrors.
    pub(crate) fn in_mirror(self, mirror: usize) -> Self {
        Self { finish: Finish { mirror: true, ..self.finish }, mirror: mirror as u32, ..self }
    }

    /// Which of the level's mirrors it is on.
    pub(crate) fn mirror(&self) -> Option<usize> {
        self.finish.mirror.then_some(self.mirror as usize)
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
    uploaded: BTreeMap<(Option<usize>, Content), GpuTexture>,
}

impl<'a> MaterialLoader<'a> {
    pub(crate) fn new(gpu: &'a Gpu, layouts: &'a Layouts, textures: &'a [Texture]) -> Self {
        Self { gpu, layouts, textures, uploaded: BTreeMap::new() }
    }

    pub(crate) fn load(&mut self, look: &Look) -> Result<GpuMaterial, RenderError> {
        use Content::{Color, Data};
        use wgpu::BindingResource::{Sampler, TextureView};

        let contents = [Color, Data, Data, Color, Data];
        let maps: Vec<_> = look.textures.into_iter().zip(contents).map(|map| self.upload(map)).collect();
        let numbers = [&look.factors[..], &[look.mirror]].concat();
        let uniform = buffer::filled(self.gpu, "a material's factors", wgpu::BufferUsages::UNIFORM, &numbers)?;
        let maps = maps.iter().flat_map(|map| [TextureView(&map.view), Sampler(&map.sampler)]);
        let bindings = self.gpu.bind(&self.layouts.material, [uniform.as_entire_binding()].into_iter().chain(maps));
        Ok(GpuMaterial { finish: look.finish, bindings })
    }

    /// A map that is missing is white.
    fn upload(&mut self, (index, content): (Option<usize>, Content)) -> GpuTexture {
        let upload = || match index {
            Some(index) => GpuTexture::new(self.gpu, &self.textures[index], content),
            None => GpuTexture::new(self.gpu, &Texture::new(1, 1, vec![u8::MAX; 4]), content),
        };
        self.uploaded.entry((index, content)).or_insert_with(upload).clone()
    }
}
