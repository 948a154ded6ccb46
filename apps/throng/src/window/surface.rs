//! The window's side of the device: the textures that end up on screen.

use std::sync::Arc;

use anyhow::{Context, Result};
use throng_render::{Gpu, RenderError};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

/// Enough to find a surface outdated, then lost, and to make another.
const TRIES: usize = 3;

/// How many frames in a row may fail before the window is given up. That is some seconds, as a display that is being
/// plugged in or woken may need.
const MOST_FAILURES: u32 = 50;

pub(super) struct Surface {
    gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// `None` from when it is lost until another is made.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has taken `config`, and hasn't complained since.
    configured: bool,
    /// Whether the last texture was said to suit the window badly.
    suboptimal: bool,
    /// Failed frames since the last good one.
    failures: u32,
}

impl Surface {
    pub(super) fn new(display: OwnedDisplayHandle, window: &Arc<Window>) -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)));
        // With no driver at all, this fails with an empty list of their complaints.
        let no_driver = |cause: String| RenderError::NoAdapter(cause.trim_end_matches(": {}").to_owned());
        let surface = instance.create_surface(window.clone()).map_err(|cause| no_driver(cause.to_string()))?;
        let (gpu, adapter) = Gpu::for_surface(&instance, &surface)?;
        let mut config = surface.get_default_config(&adapter, 1, 1).context("the adapter can't draw to the window")?;
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats.into_iter().find(wgpu::TextureFormat::is_srgb).unwrap_or(config.format);
        let (window, surface) = (window.clone(), Some(surface));
        Ok(Self { gpu, instance, window, surface, config, configured: false, suboptimal: false, failures: 0 })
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

        for _ in 0..TRIES {
            match self.try_acquire() {
                Ok(CurrentSurfaceTexture::Success(texture)) => return Ok(Some(self.accept(texture, false))),
                Ok(CurrentSurfaceTexture::Suboptimal(texture)) => return Ok(Some(self.accept(texture, true))),
                Ok(CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded) => break,
                Ok(CurrentSurfaceTexture::Outdated) => self.configured = false,
                Ok(CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation) => self.discard(),
                Err(error) => return self.tolerate(error).map(|()| None),
            }
        }
        Ok(None)
    }

    fn accept(&mut self, texture: wgpu::SurfaceTexture, suboptimal: bool) -> wgpu::SurfaceTexture {
        // Some displays are never satisfied, and configuring waits for the device, so it is tried only once.
        self.configured = !suboptimal || self.suboptimal;
        (self.suboptimal, self.failures) = (suboptimal, 0);
        texture
    }

    /// A surface that is lost may say so by refusing its configuration, so a later frame tries a new one.
    fn tolerate(&mut self, error: anyhow::Error) -> Result<()> {
        self.discard();
        self.failures += 1;
        if self.failures > MOST_FAILURES || matches!(error.downcast_ref(), Some(RenderError::DeviceLost(_))) {
            return Err(error.context("the window can no longer be drawn to"));
        }
        Ok(())
    }

    fn discard(&mut self) {
        (self.surface, self.configured) = (None, false);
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
        // On Wayland, this holds back the next frame until the display is ready for it.
        if self.config.present_mode == wgpu::PresentMode::AutoVsync {
            self.window.pre_present_notify();
        }
        Ok(self.gpu.catch_errors(|| self.gpu.queue().present(texture))?)
    }
}
