//! The window's side of the device: the textures that end up on screen.

use std::sync::Arc;

use anyhow::{Context, Result};
use throng_render::{Gpu, RenderError};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

/// Enough to find a surface outdated, then lost, and to make another.
const TRIES: usize = 3;

pub(super) struct Surface {
    gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// `None` from when it is lost until another is made.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has taken `config`, and hasn't complained since.
    configured: bool,
}

impl Surface {
    pub(super) fn new(display: OwnedDisplayHandle, window: &Arc<Window>) -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)));
        // This fails when no driver at all is installed.
        let surface =
            instance.create_surface(window.clone()).map_err(|cause| RenderError::NoAdapter(cause.to_string()))?;
        let (gpu, adapter) = Gpu::for_surface(&instance, &surface)?;
        let mut config = surface.get_default_config(&adapter, 1, 1).context("the adapter can't draw to the window")?;
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats.into_iter().find(wgpu::TextureFormat::is_srgb).unwrap_or(config.format);
        Ok(Self { gpu, instance, window: window.clone(), surface: Some(surface), config, configured: false })
    }

    pub(super) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(super) fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The texture to draw this frame to, or `None` if there is none just now and the frame is to be skipped.
    pub(super) fn acquire(&mut self, size: [u32; 2], vsync: bool) -> Result<Option<wgpu::SurfaceTexture>> {
        if size.contains(&0) {
            return Ok(None);
        }
        let [width, height] = size.map(|side| side.min(self.gpu.device().limits().max_texture_dimension_2d));
        let present_mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        let wanted = wgpu::SurfaceConfiguration { width, height, present_mode, ..self.config.clone() };
        self.configured &= wanted == self.config;
        self.config = wanted;

        for tries_left in (0..TRIES).rev() {
            match self.try_acquire() {
                Ok(CurrentSurfaceTexture::Success(texture)) => return Ok(Some(texture)),
                Ok(CurrentSurfaceTexture::Suboptimal(texture)) => {
                    self.configured = false;
                    return Ok(Some(texture));
                }
                Ok(CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded) => break,
                Ok(CurrentSurfaceTexture::Outdated) => self.configured = false,
                Err(error) if tries_left == 0 => return Err(error.context("the window can no longer be drawn to")),
                // A surface that is lost may say so by refusing its configuration.
                Ok(CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation) | Err(_) => {
                    (self.surface, self.configured) = (None, false);
                }
            }
        }
        Ok(None)
    }

    fn try_acquire(&mut self) -> Result<CurrentSurfaceTexture> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface(self.window.clone())?),
        };
        if !self.configured {
            self.gpu.catch_errors(|| surface.configure(self.gpu.device(), &self.config))?;
            self.configured = true;
        }
        Ok(self.gpu.catch_errors(|| surface.get_current_texture())?)
    }

    pub(super) fn present(&self, texture: wgpu::SurfaceTexture) -> Result<()> {
        self.window.pre_present_notify();
        Ok(self.gpu.catch_errors(|| self.gpu.queue().present(texture))?)
    }
}
