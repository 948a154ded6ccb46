use std::ops::Range;

use crate::pipelines::{Pipelines, Program, TargetFormat};

/// A render pass that finds the pipeline for each draw call, and counts them.
pub(crate) struct Pass<'a> {
    pub(crate) commands: wgpu::RenderPass<'a>,
    draw_calls: usize,
    pipelines: &'a mut Pipelines,
    format: TargetFormat,
    program: Option<Program>,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(commands: wgpu::RenderPass<'a>, pipelines: &'a mut Pipelines, format: TargetFormat) -> Self {
        Self { commands, draw_calls: 0, pipelines, format, program: None }
    }

    /// Draws a run of the bound index buffer for each instance.
    pub(crate) fn draw_triangles(&mut self, program: Program, triangles: Range<u32>, instances: Range<u32>) {
        self.begin_call(program);
        self.commands.draw_indexed(triangles.start * 3..triangles.end * 3, 0, instances);
    }

    /// Draws a strip of four vertices for each instance.
    pub(crate) fn draw_quads(&mut self, program: Program, count: usize) {
        self.draw_some_quads(program, 0..count as u32);
    }

    /// Draws a strip of four vertices for each of a run of instances.
    pub(crate) fn draw_some_quads(&mut self, program: Program, instances: Range<u32>) {
        self.begin_call(program);
        self.commands.draw(0..4, instances);
    }

    /// Ends the pass, and returns how many draw calls it made.
    pub(crate) fn finish(self) -> usize {
        self.draw_calls
    }

    fn begin_call(&mut self, program: Program) {
        if self.program.replace(program) != Some(program) {
            self.commands.set_pipeline(self.pipelines.get(program, self.format));
        }
        self.draw_calls += 1;
    }
}
