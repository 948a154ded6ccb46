use crate::Gpu;
use crate::pipelines::{DEPTH_FORMAT, TargetFormat};
use crate::texture::extent;

/// The z-buffer and the samples behind a target. They are kept until its size or format changes.
#[derive(Debug)]
pub(crate) struct Attachments {
    size: [u32; 2],
    format: TargetFormat,
    depth: wgpu::TextureView,
    samples: Option<wgpu::TextureView>,
}

impl Attachments {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], format: TargetFormat) -> Self {
        let attach = |texels| {
            texture(gpu, size, texels, format.samples, wgpu::TextureUsages::empty()).create_view(&Default::default())
        };
        Self { size, format, depth: attach(DEPTH_FORMAT), samples: (format.samples > 1).then(|| attach(format.color)) }
    }

    pub(crate) fn suit(&self, size: [u32; 2], format: TargetFormat) -> bool {
        (self.size, self.format) == (size, format)
    }

    /// Begins a pass that starts from nothing and leaves its picture in `target`.
    pub(crate) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
    ) -> wgpu::RenderPass<'a> {
        let target = target.create_view(&Default::default());
        let (view, resolve_target, store) = match &self.samples {
            Some(samples) => (samples, Some(&target), wgpu::StoreOp::Discard),
            None => (&target, None, wgpu::StoreOp::Store),
        };
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store };
        // Depth is reversed: 0 is infinitely far.
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard });
        let depth = wgpu::RenderPassDepthStencilAttachment { view: &self.depth, depth_ops, stencil_ops: None };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("main view"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }
}

/// A texture that can be drawn to, and used as `also` says.
pub(crate) fn texture(
    gpu: &Gpu,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    also: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("attachment"),
        size: extent(size),
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | also,
        view_formats: &[],
    })
}
