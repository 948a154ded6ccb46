//! What a view can't see: by its frustum, then by portals and the PVS, and then by the z-buffer.

use throng_jobs::Jobs;
use throng_math::{Aabb, Frustum};
use throng_model::{AlphaMode, Level, MarkKind, Mesh};
use throng_render::{LevelChunk, View};
use throng_visibility::Sight;
use throng_visibility::occlusion::{DepthBuffer, Lens, Occluders};

use super::rooms::{Rooms, Survey};
use crate::level;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Culling {
    /// Also what is behind walls, shut doors and hills
    All,
    /// What is outside the picture
    Frustum,
    /// Nothing
    None,
}

/// What the last view can see. Before the first, and for [`Culling::None`], that is everything.
#[derive(Default)]
pub(super) struct Culler {
    frustum: Option<Frustum>,
    occlusion: Option<Occlusion>,
    hidden_chunks: Vec<bool>,
}

struct Occlusion {
    chunks: Vec<Aabb>,
    shut_doors: Vec<bool>,
    occluders: Occluders,
    depths: DepthBuffer,
    survey: Survey,
    sight: Sight,
}

impl Culler {
    /// One that knows what hides what. `level` has all its doors, and `chunks` are what is drawn of it. Unless it
    /// `waits`, the level's visibility is baked in the background, and used as it comes.
    pub(super) fn occluding(
        options: &level::Options,
        level: &Level,
        chunks: Vec<LevelChunk>,
        waits: bool,
        jobs: &Jobs,
    ) -> Self {
        let occlusion = Occlusion {
            chunks: chunks.iter().map(|chunk| chunk.bounds).collect(),
            shut_doors: level.doors().map(|door| door.kind == MarkKind::Door { is_open: false }).collect(),
            survey: if waits {
                Survey::now(options, level, &chunks, jobs)
            } else {
                Survey::start(options, level, chunks, jobs)
            },
            occluders: occluders(level),
            depths: DepthBuffer::default(),
            sight: Sight::new(),
        };
        Self { occlusion: Some(occlusion), ..Self::default() }
    }

    pub(super) fn look(&mut self, view: &View) {
        let frustum = *self.frustum.insert(view.frustum());
        let Some(occlusion) = &mut self.occlusion else { return };
        occlusion.look(view);
        let is_hidden = |(chunk, bounds)| !(frustum.intersects_aabb(bounds) && occlusion.sees_chunk(chunk));
        self.hidden_chunks.clear();
        self.hidden_chunks.extend(occlusion.chunks.iter().enumerate().map(is_hidden));
    }

    /// Whether any of a box is in the picture, hidden or not.
    pub(super) fn frames(&self, bounds: &Aabb) -> bool {
        self.frustum.is_none_or(|frustum| frustum.intersects_aabb(bounds))
    }

    pub(super) fn sees(&self, bounds: &Aabb) -> bool {
        self.frames(bounds) && self.occlusion.as_ref().is_none_or(|occlusion| occlusion.sees(bounds))
    }

    pub(super) fn hidden_chunks(&self) -> &[bool] {
        &self.hidden_chunks
    }

    /// The share of the PVS that is baked, while that goes on.
    pub(super) fn baking(&self) -> Option<f32> {
        self.occlusion.as_ref()?.survey.progress()
    }
}

impl Occlusion {
    fn look(&mut self, view: &View) {
        self.depths.draw(&self.occluders, &Lens::new(view.eye(), &view.clip_from_eye(), view.near()));
        self.survey.catch_up();
        if let Some(Rooms { visibility, .. }) = self.survey.rooms() {
            let is_shut = |door: u32| self.shut_doors.get(door as usize) == Some(&true);
            self.sight.look(visibility, &view.clip_from_world(), is_shut);
        }
    }

    fn sees_chunk(&self, chunk: usize) -> bool {
        let bounds = &self.chunks[chunk];
        self.survey.rooms().is_none_or(|rooms| self.sight.sees_in(&rooms.chunk_cells[chunk], bounds))
            && self.depths.may_see(bounds)
    }

    fn sees(&self, bounds: &Aabb) -> bool {
        self.survey.rooms().is_none_or(|rooms| self.sight.sees(&rooms.visibility, bounds))
            && self.depths.may_see(bounds)
    }
}

/// What is drawn opaque from both sides, shut doors included.
fn occluders(level: &Level) -> Occluders {
    let open = open_door_meshes(level);
    let blocks_sight = |(index, mesh): &(usize, &Mesh)| {
        mesh.occludes && level.materials[mesh.material].alpha == AlphaMode::Opaque && !open.contains(index)
    };
    let meshes = level.meshes.iter().enumerate().filter(blocks_sight);
    Occluders::new(&meshes.flat_map(|(_, mesh)| mesh.triangle_corners()).collect::<Vec<_>>())
}

/// A door is modelled shut, so an open one is not drawn.
pub(super) fn open_door_meshes(level: &Level) -> Vec<usize> {
    let open = level.doors().filter(|door| door.kind == MarkKind::Door { is_open: true });
    open.flat_map(|door| &door.meshes).copied().collect()
}
