use std::sync::Arc;

use throng_math::Affine;
use throng_model::{Character, Level, Texture};

use crate::arena::Arena;
use crate::crowd::{Crowd, Film, GpuCharacter, Poses};
use crate::level::{Chunk, GpuLevel, Selection};
use crate::lighting::Lighting;
use crate::pass::Tools;
use crate::passes::{Canvases, Passes};
use crate::pipelines::Pipelines;
use crate::scene::Scene;
use crate::settings::Preset;
use crate::sprite::Sheets;
use crate::views::SLOTS;
use crate::{
    Batch, Drawn, Frame, Gpu, LevelChunk, Picture, Purpose, RenderError, RenderSettings, SheetId, ViewPlanner, Views,
    attachments,
};

/// A kind of character that has been added to a [`Renderer`]. It means nothing to another renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CharacterId(u64);

impl CharacterId {
    /// For a character that is still being loaded.
    pub(crate) const NONE: Self = Self(u64::MAX);
}

/// Holds a level, some kinds of character and some sprite sheets on a device, and draws frames of them.
///
/// A picture depends on what is loaded and on the frame alone, never on the frames before it.
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    preset: Preset,
    tools: Tools,
    lighting: Lighting,
    canvases: Canvases,
    level: Option<GpuLevel>,
    /// What the view in each slot last drew of the level.
    selections: Vec<Selection>,
    /// In order of their ids, none of which is used twice.
    characters: Vec<(CharacterId, GpuCharacter)>,
    next_id: u64,
    poses: Poses,
    sheets: Sheets,
}

impl Renderer {
    /// A renderer with nothing loaded.
    pub fn new(gpu: &Gpu, settings: RenderSettings) -> Result<Self, RenderError> {
        let _span = tracing::info_span!("start renderer").entered();
        gpu.checked(|| {
            let preset = Preset::new(gpu, &settings);
            let pipelines = Pipelines::new(gpu, preset.plain_surfaces);
            Ok(Self {
                gpu: gpu.clone(),
                preset,
                lighting: Lighting::new(gpu, &pipelines.layouts)?,
                tools: Tools { pipelines, arena: Arena::new(gpu) },
                canvases: Canvases::default(),
                level: None,
                selections: Vec::new(),
                characters: Vec::new(),
                next_id: 0,
                poses: Poses::new(gpu),
                sheets: Sheets::default(),
            })
        })
    }

    /// The device that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Replaces the level, and says how it was divided, for [`Frame::hidden_chunks`]. After an error, the old one is
    /// still drawn.
    ///
    /// Opaque meshes that [occlude](throng_model::Mesh::occludes) are drawn from both sides, as they block sight.
    pub fn set_level(&mut self, level: &Level) -> Result<Vec<LevelChunk>, RenderError> {
        let _span = tracing::info_span!("upload level").entered();
        let (level, chunks) = self.gpu.checked(|| GpuLevel::new(&self.gpu, &self.tools.pipelines.layouts, level))?;
        self.level = Some(level);
        self.selections.clear();
        Ok(chunks)
    }

    /// What lists the views of this renderer's frames, while it has this level.
    pub fn view_planner(&self) -> ViewPlanner {
        let level = self.level.as_ref().map_or_else(Arc::default, |level| Arc::clone(&level.outline));
        ViewPlanner { preset: self.preset, level }
    }

    /// Loads a kind of character, of which any number can then be drawn. Each is drawn at the coarsest of its meshes'
    /// [detail levels](throng_model::Mesh::detail_levels) that looks the same.
    pub fn add_character(&mut self, character: &Character) -> Result<CharacterId, RenderError> {
        let loaded = self.gpu.checked(|| GpuCharacter::new(&self.gpu, &self.tools.pipelines.layouts, character))?;
        Ok(self.keep(loaded))
    }

    /// As [`add_character`](Self::add_character), and takes its picture from 48 sides in each of some poses, for
    /// [`Impostor`](crate::Impostor)s. `palettes` has the skinning matrices of each pose in turn, such as
    /// [`Locomotion::stills`](throng_animation::Locomotion::stills) gives. A pose takes half a megabyte.
    pub fn add_character_with_impostors(
        &mut self,
        character: &Character,
        palettes: &[Affine],
    ) -> Result<CharacterId, RenderError> {
        let _span = tracing::info_span!("draw impostors").entered();
        let Self { gpu, tools, lighting, .. } = self;
        let loaded = gpu.checked(|| {
            let mut loaded = GpuCharacter::new(gpu, &tools.pipelines.layouts, character)?;
            loaded.film = Some(Film::new(gpu, (tools, lighting), (character, &loaded), palettes)?);
            Ok(loaded)
        })?;
        Ok(self.keep(loaded))
    }

    fn keep(&mut self, character: GpuCharacter) -> CharacterId {
        let id = CharacterId(self.next_id);
        self.next_id += 1;
        self.characters.push((id, character));
        id
    }

    /// Frees a kind of character. From then on, a batch with its id is an error.
    pub fn remove_character(&mut self, id: CharacterId) {
        self.characters.retain(|(other, _)| *other != id);
    }

    /// Loads a texture that sprites are cut from. Its sampler says whether their pixels are sharp or smooth.
    pub fn add_sheet(&mut self, texture: &Texture) -> Result<SheetId, RenderError> {
        self.sheets.add(&self.gpu, &self.tools.pipelines.layouts, texture)
    }

    /// Frees a sprite sheet. From then on, a batch with its id is an error.
    pub fn remove_sheet(&mut self, id: SheetId) {
        self.sheets.remove(id);
    }

    /// Draws a frame, waits for it, and reads it back.
    pub fn capture(&mut self, frame: &Frame<'_>) -> Result<(Picture, Drawn), RenderError> {
        let _span = tracing::info_span!("capture").entered();
        let (gpu, [width, height]) = (self.gpu.clone(), frame.view.size());
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            return Err(RenderError::PictureSize { width, height, limit });
        }
        let (target, drawn) = gpu.checked(|| {
            let target = attachments::describe([width, height], Picture::FORMAT, wgpu::TextureUsages::COPY_SRC);
            let target = gpu.device.create_texture(&target);
            self.submit(frame, &target).map(|drawn| (target, drawn))
        })?;
        Ok((gpu.checked(|| Picture::read(&gpu, &target))?, drawn))
    }

    pub(crate) fn submit(&mut self, frame: &Frame<'_>, target: &wgpu::Texture) -> Result<Drawn, RenderError> {
        frame.check([target.width(), target.height()])?;
        self.sheets.check(frame.sprites)?;
        let views = &self.view_planner().views(frame);
        self.select(frame, views)?;

        let Self { gpu, preset, tools, lighting, poses, selections, sheets, .. } = self;
        let characters = &characters_of(frame.batches, &self.characters)?;
        poses.upload(gpu, &tools.pipelines.layouts, frame.batches, characters)?;
        lighting.lamps.upload(gpu, frame.lamps)?;
        let crowd = Crowd { batches: frame.batches, characters, poses, tolerance: preset.tolerance };
        let scene = Scene { frame, level: self.level.as_ref(), selections, crowd, sheets };
        let encoder = gpu.device.create_command_encoder(&Default::default());
        Ok(Passes { gpu, preset, tools, lighting, scene, views, encoder }.submit(&mut self.canvases, target))
    }

    /// Chooses the level's triangles for each view. All take the detail that the eye does, or ground would shade
    /// itself.
    fn select(&mut self, frame: &Frame<'_>, views: &Views) -> Result<(), RenderError> {
        let Some(level) = &self.level else { return Ok(()) };
        while self.selections.len() < SLOTS {
            self.selections.push(Selection::new(&self.gpu)?);
        }
        views.viewpoints().try_for_each(|viewpoint| {
            let hidden = if viewpoint.purpose == Purpose::Eye { frame.hidden_chunks } else { &[] };
            let is_drawn = viewpoint.purpose != Purpose::Shadow || frame.environment.level_shadows;
            self.selections[viewpoint.slot].update(&self.gpu, level, |index, chunk @ Chunk { bounds, .. }| {
                let shows = is_drawn
                    && hidden.get(index) != Some(&true)
                    && (!frame.cull_level || views.shows_in(viewpoint, bounds));
                shows.then(|| chunk.within(self.preset.tolerance / frame.view.pixels_per_metre_in(bounds)))
            })
        })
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
