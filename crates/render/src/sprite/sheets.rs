//! The textures that sprites are cut from.

use std::collections::BTreeMap;

use throng_model::Texture;

use crate::pipelines::Layouts;
use crate::texture::{Content, GpuTexture};
use crate::{Gpu, RenderError, buffer};

/// A sprite sheet that has been added to a [`Renderer`](crate::Renderer). It means nothing to another renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SheetId(u64);

#[derive(Debug)]
pub(super) struct Sheet {
    /// In pixels.
    pub(super) size: [u32; 2],
    pub(super) bindings: wgpu::BindGroup,
}

#[derive(Debug, Default)]
pub(crate) struct Sheets {
    pub(super) loaded: BTreeMap<SheetId, Sheet>,
    next_id: u64,
}

impl Sheets {
    pub(crate) fn add(&mut self, gpu: &Gpu, layouts: &Layouts, texture: &Texture) -> Result<SheetId, RenderError> {
        let sheet = gpu.checked(|| Sheet::new(gpu, layouts, texture))?;
        let id = SheetId(self.next_id);
        self.next_id += 1;
        self.loaded.insert(id, sheet);
        Ok(id)
    }

    pub(crate) fn remove(&mut self, id: SheetId) {
        self.loaded.remove(&id);
    }
}

impl Sheet {
    fn new(gpu: &Gpu, layouts: &Layouts, source: &Texture) -> Result<Self, RenderError> {
        let (size @ [width, height], bytes) = ([source.width, source.height], source.pixels.len());
        if bytes == 0 || u128::from(width) * u128::from(height) * 4 != bytes as u128 {
            return Err(RenderError::Invalid(format!(
                "a sprite sheet needs at least one pixel and four bytes for each, but {width}x{height} has {bytes}"
            )));
        }
        let texture = GpuTexture::new(gpu, source, Content::Color);
        let extent = size.map(|side| side as f32);
        let uniform = buffer::filled(gpu, "a sprite sheet's sides", wgpu::BufferUsages::UNIFORM, &extent)?;
        let resources = [
            wgpu::BindingResource::TextureView(&texture.view),
            wgpu::BindingResource::Sampler(&texture.sampler),
            uniform.as_entire_binding(),
        ];
        Ok(Self { size, bindings: gpu.bind(&layouts.sheet, resources) })
    }
}

/// A sheet for [glows](crate::Transparency::Glow): white, with an alpha that falls from 1 in the middle to 0 at the
/// rim.
pub fn halo() -> Texture {
    const SIDE: u32 = 64;
    let texel = |index: u32| {
        let [x, y] = [index % SIDE, index / SIDE].map(|place| (place as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0);
        let inside = (1.0 - (x * x + y * y).sqrt()).max(0.0);
        [u8::MAX, u8::MAX, u8::MAX, (inside * inside * inside * 255.0).round() as u8]
    };
    Texture::new(SIDE, SIDE, (0..SIDE * SIDE).flat_map(texel).collect())
}
