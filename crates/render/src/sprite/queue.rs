//! From the batches of a frame to quads in drawing order.

use bytemuck::{Pod, Zeroable};
use throng_math::{Vector3, scalar};

use super::{Facing, SheetId, Sheets, Sprite, SpriteBatch, Transparency};
use crate::buffer::Stream;
use crate::pass::Pass;
use crate::pipelines::Program;
use crate::{Gpu, RenderError, View};

/// The `Sprite` of `sprite.wgsl`. Every way of facing is settled before this, so all share a draw call.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    middle: [f32; 3],
    right: [f32; 3],
    up: [f32; 3],
    region: [f32; 4],
    tint: [f32; 4],
}

impl Quad {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4, 4 => Float32x4,
        ],
    };

    fn new(sprite: &Sprite, [sheet_width, sheet_height]: [u32; 2], view: &View) -> Result<Self, String> {
        let region @ [left, top, width, height] = sprite.region.unwrap_or([0, 0, sheet_width, sheet_height]);
        let fits = |start: u32, length: u32, side: u32| (1..=side.saturating_sub(start)).contains(&length);
        if !(fits(left, width, sheet_width) && fits(top, height, sheet_height)) {
            return Err(format!(
                "has the region {region:?}, which is no part of its {sheet_width}x{sheet_height} sheet"
            ));
        }
        let (right, up) = match sprite.facing {
            Facing::Fixed(turn) => (turn * Vector3::x(), turn * Vector3::y()),
            Facing::Camera => (view.right.normalize(), view.up.normalize()),
        };
        let ((sin, cos), half) = (scalar::sin_cos(sprite.rotation), sprite.size * 0.5);
        let quad = Self {
            middle: (sprite.position - view.eye).into(),
            right: ((right * cos + up * sin) * half.x).into(),
            up: ((up * cos - right * sin) * half.y).into(),
            region: region.map(|pixels| pixels as f32),
            tint: sprite.tint,
        };
        let is_finite = bytemuck::cast_slice::<_, f32>(&[quad]).iter().all(|number| number.is_finite());
        if is_finite { Ok(quad) } else { Err(format!("has a number that is NaN or infinite: {sprite:?}")) }
    }
}

/// A sprite that is in view.
#[derive(Debug)]
struct Entry {
    quad: Quad,
    sheet: SheetId,
    /// How far ahead a blended one is.
    depth: Option<f32>,
}

/// The sprites of one frame: those that are cut out, batch by batch, and then the blended ones from far to near.
#[derive(Debug)]
pub(crate) struct SpriteQueue {
    entries: Vec<Entry>,
    quads: Vec<Quad>,
    stream: Stream,
}

impl SpriteQueue {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        let stream = Stream::new(gpu, "the sprites", wgpu::BufferUsages::VERTEX)?;
        Ok(Self { entries: Vec::new(), quads: Vec::new(), stream })
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn upload(
        &mut self,
        gpu: &Gpu,
        sheets: &Sheets,
        batches: &[SpriteBatch<'_>],
        view: &View,
    ) -> Result<(), RenderError> {
        self.entries.clear();
        for (index, batch) in batches.iter().enumerate() {
            self.gather(sheets, batch, view)
                .map_err(|cause| RenderError::Invalid(format!("in sprite batch {index}, {cause}")))?;
        }
        let depth = |entry: &Entry| entry.depth.unwrap_or(f32::INFINITY);
        self.entries.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        self.quads.clear();
        self.quads.extend(self.entries.iter().map(|entry| entry.quad));
        self.stream.write(gpu, &self.quads)
    }

    fn gather(&mut self, sheets: &Sheets, batch: &SpriteBatch<'_>, view: &View) -> Result<(), String> {
        let sheet = sheets.loaded.get(&batch.sheet).ok_or("the sheet is one that this renderer doesn't hold")?;
        let frustum = view.frustum();
        for (index, sprite) in batch.sprites.iter().enumerate() {
            let quad = Quad::new(sprite, sheet.size, view).map_err(|cause| format!("sprite {index} {cause}"))?;
            if frustum.intersects_sphere(sprite.position, sprite.size.norm() * 0.5) {
                let blended = batch.transparency == Transparency::Blend;
                let depth = blended.then(|| view.forward.dot(&Vector3::from(quad.middle)));
                self.entries.push(Entry { quad, sheet: batch.sheet, depth });
            }
        }
        Ok(())
    }

    /// Draws either the blended sprites or the others, with a call for each run from one sheet.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, sheets: &Sheets, blended: bool) {
        let look = |entry: &Entry| (entry.sheet, entry.depth.is_some());
        let mut next = 0;
        for run in self.entries.chunk_by(|a, b| look(a) == look(b)) {
            let quads = next..next + run.len() as u32;
            next = quads.end;
            if run[0].depth.is_some() == blended {
                pass.commands.set_bind_group(1, &sheets.loaded[&run[0].sheet].bindings, &[]);
                pass.commands.set_vertex_buffer(0, self.stream.buffer.slice(..));
                pass.draw_some_quads(Program::Sprite { blended }, quads);
            }
        }
    }
}
