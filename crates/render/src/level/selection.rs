//! The triangles of a level that one view draws.
//!
//! They are copied, on the device, into one run for each material. So culling is as fine as the chunks are, and a
//! material still takes one draw call.

use std::ops::Range;

use super::GpuLevel;
use super::chunks::Chunk;
use crate::buffer::Stream;
use crate::{Gpu, RenderError};

const TRIANGLE_BYTES: u64 = size_of::<[u32; 3]>() as u64;

#[derive(Debug)]
pub(crate) struct Selection {
    pub(super) triangles: Stream,
    /// The run of each part in `triangles`. A blended part has none, since its panes are sorted.
    pub(super) parts: Vec<Range<u32>>,
    /// Whether each chunk is drawn.
    pub(super) chunks: Vec<bool>,
    pub(crate) triangle_count: usize,
    /// The runs of the level's triangles that `triangles` holds, end to end.
    gathered: Vec<Range<u32>>,
}

impl Selection {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        let triangles = Stream::new(gpu, "the triangles in view", wgpu::BufferUsages::INDEX)?;
        Ok(Self { triangles, parts: Vec::new(), chunks: Vec::new(), triangle_count: 0, gathered: Vec::new() })
    }

    /// `choose` is given each chunk with its number, and says which triangles stand for it, if any do.
    pub(crate) fn update(
        &mut self,
        gpu: &Gpu,
        level: &GpuLevel,
        choose: impl Fn(usize, &Chunk) -> Option<Range<u32>>,
    ) -> Result<(), RenderError> {
        let (mut wanted, mut end) = (Vec::<Range<u32>>::with_capacity(self.gathered.len()), 0);
        self.parts.clear();
        self.chunks.clear();
        self.triangle_count = 0;
        for part in &level.parts {
            let start = end;
            for index in part.chunks.clone() {
                let chosen = choose(index, &level.chunks[index]);
                self.chunks.push(chosen.is_some());
                self.triangle_count += chosen.as_ref().map_or(0, Range::len);
                let Some(triangles) = chosen.filter(|_| !part.material.finish.blended) else { continue };
                end += triangles.end - triangles.start;
                match wanted.last_mut() {
                    Some(run) if run.end == triangles.start => run.end = triangles.end,
                    _ => wanted.push(triangles),
                }
            }
            self.parts.push(start..end);
        }
        if wanted != self.gathered {
            self.triangles.reserve(gpu, u64::from(end) * TRIANGLE_BYTES)?;
            self.gathered = wanted;
            self.gather(gpu, level);
        }
        Ok(())
    }

    /// The copies are submitted apart from the frame, so that one which then fails can't leave them undone.
    fn gather(&self, gpu: &Gpu, level: &GpuLevel) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut filled = 0;
        for run in &self.gathered {
            let [start, length] = [run.start, run.end - run.start].map(|count| u64::from(count) * TRIANGLE_BYTES);
            encoder.copy_buffer_to_buffer(&level.triangles, start, &self.triangles.buffer, filled, length);
            filled += length;
        }
        gpu.queue.submit([encoder.finish()]);
    }
}
