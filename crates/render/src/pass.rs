use std::ops::Range;

use bytemuck::Pod;

use crate::arena::Arena;
use crate::pipelines::{Pipelines, Program, Target};

/// What every pass draws with.
#[derive(Debug)]
pub(crate) struct Tools {
    pub(crate) pipelines: Pipelines,
    pub(crate) arena: Arena,
}

/// A render pass that finds the pipeline for each draw call, stores its instances, and counts the calls.
pub(crate) struct Pass<'a> {
    pub(crate) commands: wgpu::RenderPass<'a>,
    pub(crate) target: Target,
    draw_calls: usize,
    tools: &'a mut Tools,
    program: Option<Program>,
}

impl<'a> Pass<'a> {
    /// `frame` is what [`Lighting::bind`](crate::lighting::Lighting::bind) gave for its view.
    pub(crate) fn new(
        mut commands: wgpu::RenderPass<'a>,
        target: Target,
        frame: &wgpu::BindGroup,
        tools: &'a mut Tools,
    ) -> Self {
        commands.set_bind_group(0, frame, &[]);
        Self { commands, target, draw_calls: 0, tools, program: None }
    }

    /// Draws a run of the bound index buffer, `count` times.
    pub(crate) fn draw_triangles(&mut self, program: Program, triangles: Range<u32>, count: u32) {
        self.begin_call(program);
        self.commands.draw_indexed(triangles.start * 3..triangles.end * 3, 0, 0..count);
    }

    /// Draws some triangles of the bound vertices, in order.
    pub(crate) fn draw_listed(&mut self, program: Program, triangles: &[[u32; 3]]) {
        for part in self.tools.arena.split(triangles) {
            self.commands.set_index_buffer(self.tools.arena.push(part), wgpu::IndexFormat::Uint32);
            self.draw_triangles(program, 0..part.len() as u32, 1);
        }
    }

    /// Binds as many instances as fit in one buffer at a time, and has `draw` draw that many.
    pub(crate) fn with_instances<T: Pod>(&mut self, slot: u32, instances: &[T], mut draw: impl FnMut(&mut Self, u32)) {
        for part in self.tools.arena.split(instances) {
            self.commands.set_vertex_buffer(slot, self.tools.arena.push(part));
            draw(self, part.len() as u32);
        }
    }

    /// Draws a strip of four vertices for each instance.
    pub(crate) fn draw_quads<T: Pod>(&mut self, program: Program, instances: &[T]) {
        self.with_instances(0, instances, |pass, count| {
            pass.begin_call(program);
            pass.commands.draw(0..4, 0..count);
        });
    }

    /// Draws one quad over the whole target.
    pub(crate) fn fill(&mut self, program: Program) {
        self.begin_call(program);
        self.commands.draw(0..4, 0..1);
    }

    /// Ends the pass, and returns how many draw calls it made.
    pub(crate) fn finish(self) -> usize {
        self.draw_calls
    }

    fn begin_call(&mut self, program: Program) {
        if self.program.replace(program) != Some(program) {
            self.commands.set_pipeline(self.tools.pipelines.get(program, self.target));
        }
        self.draw_calls += 1;
    }
}
