use std::fmt;
use std::sync::mpsc;

use crate::{Gpu, RenderError, buffer};

/// A frame that has been read back from the device.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Red, green, blue and alpha bytes, in sRGB, row by row from the top. Alpha is always 255.
    pub pixels: Vec<u8>,
}

impl Picture {
    pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

    /// The red, green and blue of one pixel, counted from the top left, or `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 3]> {
        let index = (x < self.width).then(|| y as usize * self.width as usize + x as usize)?;
        self.pixels.get(index * 4..)?.first_chunk().copied()
    }

    /// Waits for all that has been submitted, and reads a texture of [`FORMAT`](Self::FORMAT).
    pub(crate) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, RenderError> {
        let (width, height) = (texture.width(), texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(stride) * u64::from(height);
        let buffer = buffer::empty(gpu, "the picture's pixels", wgpu::BufferUsages::MAP_READ, bytes)?;

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        gpu.queue.submit([encoder.finish()]);

        let (sender, receiver) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        gpu.check_alive()?;
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(unreadable)?;
        receiver.recv().map_err(unreadable)?.map_err(unreadable)?;

        let padded = buffer.get_mapped_range(..).map_err(unreadable)?;
        let rows: Vec<_> = padded.chunks(stride as usize).map(|row| &row[..width as usize * 4]).collect();
        Ok(Self { width, height, pixels: rows.concat() })
    }
}

fn unreadable(cause: impl fmt::Display) -> RenderError {
    RenderError::Device(format!("the picture couldn't be read back: {cause}"))
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Picture({}x{})", self.width, self.height)
    }
}
