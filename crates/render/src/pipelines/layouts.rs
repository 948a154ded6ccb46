//! What the shaders bind, group by group.

use wgpu::{BindingType, BufferBindingType, SamplerBindingType, ShaderStages, TextureSampleType, TextureViewDimension};

#[derive(Debug)]
pub(crate) struct Layouts {
    /// The view and the light.
    pub(crate) frame: wgpu::BindGroupLayout,
    pub(crate) material: wgpu::BindGroupLayout,
    /// One array that the vertex shader reads: poses, or morph offsets.
    pub(crate) storage: wgpu::BindGroupLayout,
    pub(crate) sheet: wgpu::BindGroupLayout,
    pub(crate) film: wgpu::BindGroupLayout,
    /// The light that reached the left and the right eye.
    pub(crate) eyes: wgpu::BindGroupLayout,
}

impl Layouts {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let layout = |types: &[BindingType], stages: ShaderStages| {
            let entry = |(&ty, binding)| {
                let is_uniform = matches!(ty, BindingType::Buffer { ty: BufferBindingType::Uniform, .. });
                let visibility = if is_uniform { ShaderStages::VERTEX_FRAGMENT } else { stages };
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };

        let [uniform, array] = [BufferBindingType::Uniform, BufferBindingType::Storage { read_only: true }].map(buffer);
        let [sampler, comparer] =
            [SamplerBindingType::Filtering, SamplerBindingType::Comparison].map(BindingType::Sampler);
        let colors = TextureSampleType::Float { filterable: true };
        let (map, maps) = (texture(colors, TextureViewDimension::D2), texture(colors, TextureViewDimension::D2Array));
        let depths = texture(TextureSampleType::Depth, TextureViewDimension::D2Array);
        Self {
            frame: layout(&[uniform, depths, comparer, array, array, maps, sampler], ShaderStages::FRAGMENT),
            material: layout(&[&[uniform][..], &[map, sampler].repeat(5)].concat(), ShaderStages::FRAGMENT),
            storage: layout(&[array], ShaderStages::VERTEX),
            sheet: layout(&[map, sampler, uniform], ShaderStages::FRAGMENT),
            film: layout(&[map, map, sampler], ShaderStages::VERTEX_FRAGMENT),
            eyes: layout(&[map, map], ShaderStages::FRAGMENT),
        }
    }
}
