//! The storage buffer that the poses of a frame share.
//!
//! It is one *page* until a crowd outgrows the device's limit on such a buffer. Only then are there more, and with them
//! more draw calls.

use wgpu::BufferUsages;

use crate::buffer::{self, Stream};
use crate::pipelines::Layouts;
use crate::{Gpu, RenderError};

/// Room for some poses, side by side on one page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub(crate) page: usize,
    /// Where it starts, in bytes.
    pub(crate) offset: u64,
    pub(crate) poses: usize,
}

#[derive(Debug)]
pub(crate) struct Pages {
    page_bytes: u64,
    /// The bytes that have been claimed on each page.
    claimed: Vec<u64>,
    buffers: Vec<(Stream, wgpu::BindGroup)>,
}

impl Pages {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        // The shader counts its way through a page in 32 bits.
        let page_bytes = buffer::limit(gpu, BufferUsages::STORAGE).min(u32::MAX.into());
        Self { page_bytes, claimed: Vec::new(), buffers: Vec::new() }
    }

    /// Forgets all claims, and keeps the buffers.
    pub(crate) fn clear(&mut self) {
        self.claimed.clear();
    }

    /// Claims room for as many of the poses that are `wanted` as fit on one page: at least one.
    pub(crate) fn claim(&mut self, wanted: usize, pose_bytes: u64) -> Result<Room, RenderError> {
        if pose_bytes > self.page_bytes {
            let (what, limit) = ("one character's joints", self.page_bytes);
            return Err(RenderError::TooLarge { what, bytes: pose_bytes, limit });
        }
        if self.claimed.last().is_none_or(|claimed| claimed + pose_bytes > self.page_bytes) {
            self.claimed.push(0);
        }
        let page = self.claimed.len() - 1;
        let offset = self.claimed[page];
        let poses = wanted.min(((self.page_bytes - offset) / pose_bytes.max(1)) as usize);
        self.claimed[page] += poses as u64 * pose_bytes;
        Ok(Room { page, offset, poses })
    }

    /// Makes the buffers large enough for what has been claimed.
    pub(crate) fn allocate(&mut self, gpu: &Gpu, layouts: &Layouts) -> Result<(), RenderError> {
        let bind = |stream: &Stream| gpu.bind(&layouts.storage, [stream.buffer.as_entire_binding()]);
        while self.buffers.len() < self.claimed.len() {
            let stream = Stream::new(gpu, "the characters' poses", BufferUsages::STORAGE)?;
            let bindings = bind(&stream);
            self.buffers.push((stream, bindings));
        }
        for ((stream, bindings), &bytes) in self.buffers.iter_mut().zip(&self.claimed) {
            if stream.reserve(gpu, bytes)? {
                *bindings = bind(stream);
            }
        }
        Ok(())
    }

    pub(crate) fn buffer(&self, page: usize) -> &wgpu::Buffer {
        &self.buffers[page].0.buffer
    }

    pub(crate) fn bindings(&self, page: usize) -> &wgpu::BindGroup {
        &self.buffers[page].1
    }
}
