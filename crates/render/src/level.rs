//! A level on the device.
//!
//! The triangles of the chunks in view are copied, on the device, into one run for each material. So culling is as
//! fine as the chunks are, and a material still takes one draw call.

use std::ops::Range;

use throng_math::{Frustum, Point3};
use throng_model::{AlphaMode, Level, Mesh};
use wgpu::BufferUsages;

use crate::chunks::{self, Chunk};
use crate::pass::Pass;
use crate::pipelines::{Layouts, Program};
use crate::surface::{GpuMaterial, MaterialLoader, Merged};
use crate::{Gpu, LevelChunk, RenderError, buffer};

const TRIANGLE_BYTES: u64 = size_of::<[u32; 3]>() as u64;

#[derive(Debug)]
pub(crate) struct GpuLevel {
    vertices: wgpu::Buffer,
    all_triangles: wgpu::Buffer,
    visible_triangles: wgpu::Buffer,
    parts: Vec<Part>,
    /// The runs of `all_triangles` that `visible_triangles` holds, end to end.
    gathered: Vec<Range<u32>>,
    /// Those that the present frame needs.
    wanted: Vec<Range<u32>>,
}

/// The triangles of one material.
#[derive(Debug)]
struct Part {
    material: GpuMaterial,
    chunks: Vec<Chunk>,
    /// Its run in `visible_triangles`.
    visible: Range<u32>,
}

impl GpuLevel {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts, level: &Level) -> Result<(Self, Vec<LevelChunk>), RenderError> {
        level.check()?;
        let blocks_sight = |mesh: &Mesh| mesh.occludes && level.materials[mesh.material].alpha == AlphaMode::Opaque;
        let Merged { vertices, triangles } = Merged::new(&level.meshes, &level.materials, blocks_sight);
        let position = |vertex: u32| Point3::from(vertices[vertex as usize].position);
        let level_triangles = level.triangle_count();
        let mut materials = MaterialLoader::new(gpu, layouts, &level.textures);
        let (mut parts, mut all) = (Vec::new(), Vec::new());
        for (look, mut own) in triangles {
            let chunks = chunks::split(&mut own, all.len() as u32, level_triangles, position);
            parts.push(Part { material: materials.load(&look)?, chunks, visible: 0..0 });
            all.append(&mut own);
        }
        let all_triangles = buffer::filled(gpu, "the level's triangles", BufferUsages::COPY_SRC, &all)?;
        let describe = |Chunk { bounds, triangles }: &Chunk| LevelChunk {
            bounds: *bounds,
            triangles: triangles.clone().map(|triangle| all[triangle as usize].map(position)).collect(),
        };
        let chunks = parts.iter().flat_map(|part| &part.chunks).map(describe).collect();
        let level = Self {
            vertices: buffer::filled(gpu, "the level's vertices", BufferUsages::VERTEX, &vertices)?,
            visible_triangles: buffer::empty(gpu, "the triangles in view", BufferUsages::INDEX, all_triangles.size())?,
            all_triangles,
            parts,
            gathered: Vec::new(),
            wanted: Vec::new(),
        };
        Ok((level, chunks))
    }

    /// Chooses what [`draw`](Self::draw) draws, and returns how many triangles that is.
    pub(crate) fn cull(&mut self, gpu: &Gpu, frustum: Option<&Frustum>, hidden: &[bool]) -> usize {
        self.wanted.clear();
        let (mut count, mut hidden) = (0, hidden.iter());
        for part in &mut self.parts {
            let first = count;
            let in_view = |chunk: &&Chunk| {
                hidden.next() != Some(&true) && frustum.is_none_or(|frustum| frustum.intersects_aabb(&chunk.bounds))
            };
            for Chunk { triangles, .. } in part.chunks.iter().filter(in_view) {
                count += triangles.end - triangles.start;
                match self.wanted.last_mut() {
                    Some(run) if run.end == triangles.start => run.end = triangles.end,
                    _ => self.wanted.push(triangles.clone()),
                }
            }
            part.visible = first..count;
        }
        if self.wanted != self.gathered {
            std::mem::swap(&mut self.wanted, &mut self.gathered);
            self.gather(gpu);
        }
        count as usize
    }

    /// The copies are submitted apart from the frame, so that one which then fails can't leave them undone.
    fn gather(&self, gpu: &Gpu) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut filled = 0;
        for run in &self.gathered {
            let [start, length] = [run.start, run.end - run.start].map(|count| u64::from(count) * TRIANGLE_BYTES);
            encoder.copy_buffer_to_buffer(&self.all_triangles, start, &self.visible_triangles, filled, length);
            filled += length;
        }
        gpu.queue.submit([encoder.finish()]);
    }

    /// Draws either the blended materials or the rest.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, blended: bool, grid: bool) {
        pass.commands.set_vertex_buffer(0, self.vertices.slice(..));
        pass.commands.set_index_buffer(self.visible_triangles.slice(..), wgpu::IndexFormat::Uint32);
        for Part { material, visible, .. } in &self.parts {
            if material.finish.blended == blended && !visible.is_empty() {
                pass.commands.set_bind_group(1, &material.bindings, &[]);
                pass.draw_triangles(Program::Level { finish: material.finish, grid }, visible.clone(), 0..1);
            }
        }
    }
}
