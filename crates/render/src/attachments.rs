//! The textures that passes draw on.

use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::Gpu;
use crate::pipelines::DEPTH_FORMAT;
use crate::texture::extent;

/// A z-buffer, and the samples behind some targets of one size.
#[derive(Debug)]
pub(crate) struct Attachments {
    depth: TextureView,
    /// One for each target, or none if a pixel has one sample.
    samples: Vec<TextureView>,
}

impl Attachments {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], formats: &[TextureFormat], sample_count: u32) -> Self {
        let attach = |&format: &TextureFormat| {
            let descriptor = wgpu::TextureDescriptor { sample_count, ..describe(size, format, TextureUsages::empty()) };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        Self {
            depth: attach(&DEPTH_FORMAT),
            samples: formats.iter().filter(|_| sample_count > 1).map(attach).collect(),
        }
    }

    /// Begins a pass that starts from nothing and leaves its pictures in `targets`.
    pub(crate) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        targets: &[&TextureView],
    ) -> wgpu::RenderPass<'a> {
        let attach = |(index, &target)| match self.samples.get(index) {
            Some(samples) => color(samples, Some(target), wgpu::StoreOp::Discard),
            None => color(target, None, wgpu::StoreOp::Store),
        };
        let colors: Vec<_> = targets.iter().enumerate().map(attach).collect();
        begin(encoder, &colors, Some((&self.depth, wgpu::StoreOp::Discard)))
    }
}

/// Begins a pass that draws only depth, and keeps it.
pub(crate) fn begin_depth<'a>(encoder: &'a mut wgpu::CommandEncoder, target: &TextureView) -> wgpu::RenderPass<'a> {
    begin(encoder, &[], Some((target, wgpu::StoreOp::Store)))
}

/// Begins a pass with no depth.
pub(crate) fn begin_flat<'a>(encoder: &'a mut wgpu::CommandEncoder, target: &TextureView) -> wgpu::RenderPass<'a> {
    begin(encoder, &[color(target, None, wgpu::StoreOp::Store)], None)
}

fn color<'a>(
    view: &'a TextureView,
    resolve_target: Option<&'a TextureView>,
    store: wgpu::StoreOp,
) -> Option<wgpu::RenderPassColorAttachment<'a>> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment<'_>>],
    depth: Option<(&TextureView, wgpu::StoreOp)>,
) -> wgpu::RenderPass<'a> {
    // Depth is reversed: 0 is furthest.
    let depth_stencil_attachment = depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
        stencil_ops: None,
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}

/// Pictures that are drawn one by one, and read as an array.
#[derive(Debug)]
pub(crate) struct Layers {
    pub(crate) all: TextureView,
    pub(crate) each: Vec<TextureView>,
}

impl Layers {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], format: TextureFormat, count: usize) -> Self {
        let mut descriptor = describe(size, format, TextureUsages::TEXTURE_BINDING);
        // OpenGL can't read a texture of one layer as an array.
        descriptor.size.depth_or_array_layers = count.max(2) as u32;
        let texture = gpu.device.create_texture(&descriptor);
        let view = |dimension, base_array_layer, array_layer_count| {
            let dimension = Some(dimension);
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        Self {
            all: view(wgpu::TextureViewDimension::D2Array, 0, None),
            each: (0..count as u32).map(|layer| view(wgpu::TextureViewDimension::D2, layer, Some(1))).collect(),
        }
    }
}

/// A plain texture that can be drawn to, and used as `also` says.
pub(crate) fn describe(size: [u32; 2], format: TextureFormat, also: TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("attachment"),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | also,
        view_formats: &[],
    }
}
