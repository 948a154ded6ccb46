//! Buffers on the device, made so that a size past its limits is an error.

use bytemuck::Pod;
use wgpu::BufferUsages;

use crate::{Gpu, RenderError};

/// wgpu binds no empty buffer, nor one that is shorter than an element of the shader's array.
const LEAST_BYTES: u64 = 64;

/// The most bytes that a buffer may have, if all of it is to be bound at once.
pub(crate) fn limit(gpu: &Gpu, usage: BufferUsages) -> u64 {
    let limits = gpu.device.limits();
    let binding = if usage.contains(BufferUsages::STORAGE) { limits.max_storage_buffer_binding_size } else { u64::MAX };
    limits.max_buffer_size.min(binding)
}

/// A zeroed buffer of at least `bytes`. `what` names its contents, in the plural.
pub(crate) fn empty(
    gpu: &Gpu,
    what: &'static str,
    usage: BufferUsages,
    bytes: u64,
) -> Result<wgpu::Buffer, RenderError> {
    let limit = limit(gpu, usage);
    if bytes > limit {
        return Err(RenderError::TooLarge { what, bytes, limit });
    }
    Ok(gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(what),
        size: bytes.max(LEAST_BYTES),
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    }))
}

/// A buffer that holds `items`. wgpu's own `create_buffer_init` panics on a lost device.
pub(crate) fn filled<T: Pod>(
    gpu: &Gpu,
    what: &'static str,
    usage: BufferUsages,
    items: &[T],
) -> Result<wgpu::Buffer, RenderError> {
    let buffer = empty(gpu, what, usage, size_of_val(items) as u64)?;
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    Ok(buffer)
}

/// A buffer that is written anew every frame, and grows to fit.
#[derive(Debug)]
pub(crate) struct Stream {
    what: &'static str,
    pub(crate) buffer: wgpu::Buffer,
}

impl Stream {
    pub(crate) fn new(gpu: &Gpu, what: &'static str, usage: BufferUsages) -> Result<Self, RenderError> {
        Ok(Self { what, buffer: empty(gpu, what, usage, 0)? })
    }

    /// Makes room for `bytes`, and says whether that took a new buffer.
    pub(crate) fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> Result<bool, RenderError> {
        let grows = bytes > self.buffer.size();
        if grows {
            let usage = self.buffer.usage();
            let roomy = bytes.next_power_of_two().min(limit(gpu, usage)).max(bytes);
            self.buffer = empty(gpu, self.what, usage, roomy)?;
        }
        Ok(grows)
    }

    pub(crate) fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) -> Result<(), RenderError> {
        if !items.is_empty() {
            self.reserve(gpu, size_of_val(items) as u64)?;
            gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
        }
        Ok(())
    }
}
