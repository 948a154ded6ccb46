//! The only part of the API with wgpu's types in it.

use crate::{Drawn, Frame, Gpu, RenderError, Renderer};

impl Gpu {
    /// Draws with a device that you already have. It needs no features, and WebGPU's default limits.
    ///
    /// This takes over the device-lost callback, so that a loss comes back as [`RenderError::DeviceLost`].
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self::watching(device, queue)
    }

    /// Opens the fastest adapter that can draw to a window, and returns it too, for configuring the surface.
    pub fn for_surface(
        instance: &wgpu::Instance,
        surface: &wgpu::Surface<'_>,
    ) -> Result<(Self, wgpu::Adapter), RenderError> {
        Self::open(instance, Some(surface))
    }

    /// The device, for passes of your own.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// Its queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Runs commands of your own, and returns a validation error, a lack of memory or a lost device as an error.
    pub fn catch_errors<T>(&self, commands: impl FnOnce() -> T) -> Result<T, RenderError> {
        self.checked(|| Ok(commands()))
    }
}

impl Renderer {
    /// Draws a frame over the whole of a texture, and submits the work without waiting for it.
    ///
    /// The texture must be a render attachment of the view's size. Eight- and ten-bit formats receive sRGB values,
    /// whether or not they are marked as sRGB, and floating-point formats receive linear ones.
    pub fn draw(&mut self, frame: &Frame<'_>, target: &wgpu::Texture) -> Result<Drawn, RenderError> {
        let _span = tracing::info_span!("draw").entered();
        self.gpu().clone().checked(|| self.submit(frame, target))
    }
}
