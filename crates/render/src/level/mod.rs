//! A level on the device.

mod chunks;
mod load;
mod mirrors;
mod panes;
mod selection;

use std::ops::Range;
use std::sync::Arc;

use throng_math::Aabb;

pub(crate) use self::chunks::Chunk;
pub(crate) use self::mirrors::{MOST_MIRRORS, Mirror};
pub(crate) use self::panes::Pane;
use self::panes::Panes;
pub(crate) use self::selection::Selection;
use crate::pass::Pass;
use crate::pipelines::{Finish, Program, Target};
use crate::surface::GpuMaterial;

#[derive(Debug)]
pub(crate) struct GpuLevel {
    pub(crate) outline: Arc<Outline>,
    pub(crate) panes: Panes,
    vertices: wgpu::Buffer,
    /// Those of every chunk, at every detail level.
    triangles: wgpu::Buffer,
    parts: Vec<Part>,
    chunks: Vec<Chunk>,
}

/// As much of a level as choosing a frame's views needs.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) bounds: Aabb,
    pub(crate) mirrors: Vec<Mirror>,
}

impl Default for Outline {
    fn default() -> Self {
        Self { bounds: Aabb::EMPTY, mirrors: Vec::new() }
    }
}

/// The chunks of one look.
#[derive(Debug)]
struct Part {
    material: GpuMaterial,
    chunks: Range<usize>,
}

impl GpuLevel {
    /// Fills the z-buffer with what has no holes, so that only the nearest surface in a pixel is then shaded.
    pub(crate) fn draw_depth(&self, pass: &mut Pass<'_>, selection: &Selection) {
        let mut parts = self.bind(pass, selection);
        parts.retain(|(material, _)| !material.finish.cut_out);
        for run in parts.chunk_by(|a, b| a.0.finish.double_sided == b.0.finish.double_sided && a.1.end == b.1.start) {
            let (material, triangles) = (run[0].0, run[0].1.start..run[run.len() - 1].1.end);
            pass.commands.set_bind_group(1, &material.bindings, &[]);
            pass.draw_triangles(Program::LevelDepth { double_sided: material.finish.double_sided }, triangles, 1);
        }
    }

    /// Draws all that isn't blended. What is unlit, such as a painted sky, casts no shadow.
    pub(crate) fn draw_solid(&self, pass: &mut Pass<'_>, selection: &Selection, grid: bool) {
        let (mut parts, is_shadow) = (self.bind(pass, selection), pass.target == Target::Shadow);
        parts.retain(|(material, _)| !(is_shadow && material.finish.unlit));

        // In a shadow, only holes tell one material from another.
        let is_plain = |finish: Finish| is_shadow && !finish.cut_out;
        for run in parts.chunk_by(|a, b| is_plain(a.0.finish) && is_plain(b.0.finish) && a.1.end == b.1.start) {
            let (material, triangles) = (run[0].0, run[0].1.start..run[run.len() - 1].1.end);
            pass.commands.set_bind_group(1, &material.bindings, &[]);
            pass.draw_triangles(Program::Level { finish: material.finish.on(pass.target), grid }, triangles, 1);
        }
    }

    /// Binds the selected triangles, and returns the run of them that each material has.
    fn bind(&self, pass: &mut Pass<'_>, selection: &Selection) -> Vec<(&GpuMaterial, Range<u32>)> {
        pass.commands.set_vertex_buffer(0, self.vertices.slice(..));
        pass.commands.set_index_buffer(selection.triangles.buffer.slice(..), wgpu::IndexFormat::Uint32);
        let parts = self.parts.iter().map(|part| &part.material).zip(selection.parts.iter().cloned());
        parts.filter(|(_, run)| !run.is_empty()).collect()
    }

    /// Draws panes in order, with a call for each run of one look.
    pub(crate) fn draw_panes(&self, pass: &mut Pass<'_>, panes: &[&Pane]) {
        pass.commands.set_vertex_buffer(0, self.vertices.slice(..));
        for run in panes.chunk_by(|a, b| a.part == b.part) {
            let GpuMaterial { finish, bindings } = &self.parts[run[0].part].material;
            let triangles: Vec<_> = run.iter().flat_map(|pane| pane.triangles()).collect();
            pass.commands.set_bind_group(1, bindings, &[]);
            pass.draw_listed(Program::Level { finish: *finish, grid: false }, &triangles);
        }
    }
}

impl Selection {
    pub(crate) fn includes(&self, pane: &Pane) -> bool {
        self.chunks[pane.chunk]
    }
}
