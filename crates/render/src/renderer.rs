use throng_model::{Character, Level, Texture};
use wgpu::BufferUsages;

use crate::attachments::{self, Attachments};
use crate::buffer::{self, Stream};
use crate::character::GpuCharacter;
use crate::environment::FrameUniform;
use crate::level::GpuLevel;
use crate::pass::Pass;
use crate::pipelines::{Pipelines, Program, TargetFormat};
use crate::poses::Poses;
use crate::sprite::{Sheets, SpriteQueue};
use crate::{Batch, Drawn, Frame, Gpu, LevelChunk, Picture, RenderError, SheetId};

/// The one count above 1 that WebGPU promises.
const ANTI_ALIASING_SAMPLES: u32 = 4;

/// Choices that trade looks for speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderSettings {
    /// Whether edges are smoothed, with four samples a pixel. By default they are, unless the adapter is software.
    pub anti_aliasing: Option<bool>,
}

impl RenderSettings {
    /// Sets [`anti_aliasing`](Self::anti_aliasing).
    #[must_use]
    pub fn with_anti_aliasing(mut self, anti_aliasing: bool) -> Self {
        self.anti_aliasing = Some(anti_aliasing);
        self
    }
}

/// A kind of character that has been added to a [`Renderer`]. It means nothing to another renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CharacterId(u64);

/// Holds a level, some kinds of character and some sprite sheets on a device, and draws frames of them.
///
/// A picture depends on what is loaded and on the frame alone, never on the frames before it.
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    samples: u32,
    pipelines: Pipelines,
    level: Option<GpuLevel>,
    /// In order of their ids, none of which is used twice.
    characters: Vec<(CharacterId, GpuCharacter)>,
    next_id: u64,
    uniform: wgpu::Buffer,
    uniform_bindings: wgpu::BindGroup,
    poses: Poses,
    sheets: Sheets,
    sprites: SpriteQueue,
    lines: Stream,
    attachments: Option<Attachments>,
}

impl Renderer {
    /// A renderer with nothing loaded.
    pub fn new(gpu: &Gpu, settings: &RenderSettings) -> Result<Self, RenderError> {
        gpu.checked(|| {
            let pipelines = Pipelines::new(gpu);
            let uniform_bytes = size_of::<FrameUniform>() as u64;
            let uniform = buffer::empty(gpu, "the view and the light", BufferUsages::UNIFORM, uniform_bytes)?;
            Ok(Self {
                gpu: gpu.clone(),
                samples: if settings.anti_aliasing.unwrap_or(!gpu.is_software()) { ANTI_ALIASING_SAMPLES } else { 1 },
                uniform_bindings: gpu.bind(&pipelines.layouts.frame, [uniform.as_entire_binding()]),
                pipelines,
                level: None,
                characters: Vec::new(),
                next_id: 0,
                uniform,
                poses: Poses::new(gpu)?,
                sheets: Sheets::default(),
                sprites: SpriteQueue::new(gpu)?,
                lines: Stream::new(gpu, "the sketch's lines", BufferUsages::VERTEX)?,
                attachments: None,
            })
        })
    }

    /// The device that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Replaces the level. After an error, the old one is still drawn.
    ///
    /// Opaque meshes that [occlude](throng_model::Mesh::occludes) are drawn from both sides, as they block sight.
    pub fn set_level(&mut self, level: &Level) -> Result<(), RenderError> {
        self.set_level_in_chunks(level).map(drop)
    }

    /// As [`set_level`](Self::set_level), and says how the level was divided, for [`Frame::hidden_chunks`].
    pub fn set_level_in_chunks(&mut self, level: &Level) -> Result<Vec<LevelChunk>, RenderError> {
        let (level, chunks) = self.gpu.checked(|| GpuLevel::new(&self.gpu, &self.pipelines.layouts, level))?;
        self.level = Some(level);
        Ok(chunks)
    }

    /// Loads a kind of character, of which any number can then be drawn.
    pub fn add_character(&mut self, character: &Character) -> Result<CharacterId, RenderError> {
        let loaded = self.gpu.checked(|| GpuCharacter::new(&self.gpu, &self.pipelines.layouts, character))?;
        let id = CharacterId(self.next_id);
        self.next_id += 1;
        self.characters.push((id, loaded));
        Ok(id)
    }

    /// Frees a kind of character. From then on, a batch with its id is an error.
    pub fn remove_character(&mut self, id: CharacterId) {
        self.characters.retain(|(other, _)| *other != id);
    }

    /// Loads a texture that sprites are cut from. Its sampler says whether their pixels are sharp or smooth.
    pub fn add_sheet(&mut self, texture: &Texture) -> Result<SheetId, RenderError> {
        self.sheets.add(&self.gpu, &self.pipelines.layouts, texture)
    }

    /// Frees a sprite sheet. From then on, a batch with its id is an error.
    pub fn remove_sheet(&mut self, id: SheetId) {
        self.sheets.remove(id);
    }

    /// Draws a frame, waits for it, and reads it back.
    pub fn capture(&mut self, frame: &Frame<'_>) -> Result<(Picture, Drawn), RenderError> {
        let (gpu, [width, height]) = (self.gpu.clone(), frame.view.size());
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            return Err(RenderError::PictureSize { width, height, limit });
        }
        let (target, drawn) = gpu.checked(|| {
            let target = attachments::texture(&gpu, [width, height], Picture::FORMAT, 1, wgpu::TextureUsages::COPY_SRC);
            self.submit(frame, &target).map(|drawn| (target, drawn))
        })?;
        Ok((gpu.checked(|| Picture::read(&gpu, &target))?, drawn))
    }

    pub(crate) fn submit(&mut self, frame: &Frame<'_>, target: &wgpu::Texture) -> Result<Drawn, RenderError> {
        let Self { gpu, level, poses, sheets, sprites, .. } = self;
        let (size, format) = (frame.view.size(), TargetFormat { color: target.format(), samples: self.samples });
        let target_size = [target.width(), target.height()];
        if size != target_size {
            return Err(RenderError::Invalid(format!("the view is {size:?} pixels, but its target {target_size:?}")));
        }
        let characters = characters_of(frame.batches, &self.characters)?;
        let lines = frame.sketch.map_or(&[][..], |sketch| &sketch.lines);

        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&frame.environment.uniform(&frame.view)?));
        poses.upload(gpu, &self.pipelines.layouts, frame, &characters)?;
        sprites.upload(gpu, sheets, frame.sprites, &frame.view)?;
        self.lines.write(gpu, lines)?;
        let frustum = frame.cull_level.then(|| frame.view.frustum());
        let level_triangles = level.as_mut().map_or(0, |level| level.cull(gpu, frustum.as_ref(), frame.hidden_chunks));

        self.attachments.take_if(|attachments| !attachments.suit(size, format));
        let attachments = self.attachments.get_or_insert_with(|| Attachments::new(gpu, size, format));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = Pass::new(attachments.begin(&mut encoder, target), &mut self.pipelines, format);
        pass.commands.set_bind_group(0, &self.uniform_bindings, &[]);

        // Shadows darken only the level, and the sky fills only what is left.
        let grid = frame.environment.grid > 0.0;
        level.iter().for_each(|level| level.draw(&mut pass, false, grid));
        poses.draw_shadows(&mut pass);
        poses.draw_characters(&mut pass, &characters, false);
        sprites.draw(&mut pass, sheets, false);
        pass.draw_quads(Program::Sky, 1);
        poses.draw_characters(&mut pass, &characters, true);
        level.iter().for_each(|level| level.draw(&mut pass, true, false));
        sprites.draw(&mut pass, sheets, true);
        if !lines.is_empty() {
            pass.commands.set_vertex_buffer(0, self.lines.buffer.slice(..));
            pass.draw_quads(Program::Lines, lines.len());
        }

        let draw_calls = pass.finish();
        gpu.queue.submit([encoder.finish()]);
        Ok(Drawn { characters: poses.instance_count(), level_triangles, sprites: sprites.len(), draw_calls })
    }
}

fn characters_of<'a>(
    batches: &[Batch<'_>],
    loaded: &'a [(CharacterId, GpuCharacter)],
) -> Result<Vec<&'a GpuCharacter>, RenderError> {
    let find = |(index, batch): (usize, &Batch<'_>)| match loaded.binary_search_by_key(&batch.character, |(id, _)| *id)
    {
        Ok(place) => Ok(&loaded[place].1),
        Err(_) => Err(RenderError::Invalid(format!("batch {index} is of a character that this renderer doesn't hold"))),
    };
    batches.iter().enumerate().map(find).collect()
}
