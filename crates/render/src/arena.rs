//! Room on the device for the instances and indices that a frame makes as it is drawn.

use bytemuck::Pod;
use wgpu::BufferUsages;

use crate::{Gpu, buffer};

const USAGE: BufferUsages = BufferUsages::VERTEX.union(BufferUsages::INDEX).union(BufferUsages::COPY_DST);

const FIRST_BYTES: u64 = 1 << 16;

/// A buffer never moves once a command has used it: when one is full, a larger one follows.
#[derive(Debug)]
pub(crate) struct Arena {
    gpu: Gpu,
    limit: u64,
    /// Each buffer, and what is to be written to it.
    blocks: Vec<(wgpu::Buffer, Vec<u8>)>,
}

impl Arena {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), limit: buffer::limit(gpu, USAGE).min(u32::MAX.into()) & !3, blocks: Vec::new() }
    }

    /// Empties it, and keeps its largest buffers.
    pub(crate) fn clear(&mut self) {
        let largest = self.blocks.last().map(|(buffer, _)| buffer.size());
        self.blocks.retain(|(buffer, _)| Some(buffer.size()) == largest);
        self.blocks.iter_mut().for_each(|(_, bytes)| bytes.clear());
    }

    /// A list in parts that each fit in a buffer.
    pub(crate) fn split<'a, T>(&self, items: &'a [T]) -> std::slice::Chunks<'a, T> {
        items.chunks(self.limit as usize / size_of::<T>())
    }

    /// Stores one of the parts that [`split`](Self::split) gives.
    pub(crate) fn push<T: Pod>(&mut self, items: &[T]) -> wgpu::BufferSlice<'_> {
        let length = size_of_val(items) as u64;
        let roomy = self.blocks.iter().position(|(buffer, bytes)| bytes.len() as u64 + length <= buffer.size());
        let index = roomy.unwrap_or_else(|| self.add_block(length));
        let (buffer, bytes) = &mut self.blocks[index];
        let start = bytes.len() as u64;
        bytes.extend_from_slice(bytemuck::cast_slice(items));
        buffer.slice(start..start + length)
    }

    /// Sends all that has been stored, ahead of the commands that are submitted next.
    pub(crate) fn flush(&self) {
        self.blocks.iter().for_each(|(buffer, bytes)| self.gpu.queue.write_buffer(buffer, 0, bytes));
    }

    fn add_block(&mut self, least: u64) -> usize {
        let doubled = self.blocks.last().map_or(FIRST_BYTES, |(buffer, _)| buffer.size() * 2);
        let size = doubled.max(least.next_power_of_two()).min(self.limit);
        let descriptor = wgpu::BufferDescriptor { label: Some("arena"), size, usage: USAGE, mapped_at_creation: false };
        self.blocks.push((self.gpu.device.create_buffer(&descriptor), Vec::new()));
        self.blocks.len() - 1
    }
}
