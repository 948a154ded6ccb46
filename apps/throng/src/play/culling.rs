//! What a view can't see: by its frustum, then by portals and the PVS, and then by the z-buffer.

use throng_jobs::Jobs;
use throng_math::{Aabb, Frustum, Point3};
use throng_model::{AlphaMode, Level, MarkKind, Mesh};
use throng_render::{LevelChunk, Projection, Quality, Seen, View, Views};
use throng_visibility::occlusion::{DepthBuffer, Lens, Occluders};
use throng_visibility::{Sight, Visibility};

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

/// What decides, in one frame, which views something is drawn in.
pub(super) struct Sieve<'a> {
    pub(super) eye: Point3<f32>,
    pub(super) views: &'a Views,
    /// With none, everything is drawn everywhere.
    pub(super) culler: Option<&'a Culler>,
}

impl Sieve<'_> {
    /// The views that something in a box may show in, if there are any.
    pub(super) fn seeing(&self, bounds: &Aabb) -> Option<Seen> {
        let seen = self.culler.map_or(Seen::EVERYWHERE, |culler| match self.views.seeing(bounds) {
            seen if seen.is_direct() && culler.hides(bounds) => seen.indirect(),
            seen => seen,
        });
        (!seen.is_nowhere()).then_some(seen)
    }

    /// Whether any of a box is in the picture, hidden or not.
    pub(super) fn frames(&self, bounds: &Aabb) -> bool {
        self.culler.and_then(|culler| culler.frustum).is_none_or(|frustum| frustum.intersects_aabb(bounds))
    }
}

/// What is not hidden from one eye.
#[derive(Default)]
struct Glance {
    view: Option<View>,
    depths: DepthBuffer,
    sight: Sight,
}

struct Occlusion {
    chunks: Vec<Aabb>,
    shut_doors: Vec<bool>,
    occluders: Occluders,
    /// How many pixels lower than its occluders the level may be drawn.
    ridge_error: f32,
    survey: Survey,
    /// One for each eye. A parallel view has none, and nothing is taken to be hidden from it.
    glances: Vec<Glance>,
}

impl Culler {
    /// One that knows what hides what. `level` has all its doors, and `chunks` are what is drawn of it, which is all
    /// but the meshes that are `left_out`. Unless it `waits`, its visibility is baked in the background, and used as it
    /// comes.
    pub(super) fn occluding(
        options: &level::Options,
        level: &Level,
        left_out: &[usize],
        chunks: Vec<LevelChunk>,
        waits: bool,
        jobs: &Jobs,
    ) -> Self {
        let has_detail_levels = level.meshes.iter().any(|mesh| !mesh.detail_levels.is_empty());
        let occlusion = Occlusion {
            chunks: chunks.iter().map(|chunk| chunk.bounds).collect(),
            shut_doors: level.doors().map(|door| door.kind == MarkKind::Door { is_open: false }).collect(),
            survey: if waits {
                Survey::now(options, level, &chunks, jobs)
            } else {
                Survey::start(options, level, chunks, jobs)
            },
            occluders: occluders(level, left_out),
            ridge_error: if has_detail_levels { Quality::Low.detail_error() } else { 0.0 },
            glances: Vec::new(),
        };
        Self { occlusion: Some(occlusion), ..Self::default() }
    }

    /// Says which doors cover their portals, in the order of the level's.
    pub(super) fn set_shut_doors(&mut self, shut: impl Iterator<Item = bool>) {
        if let Some(occlusion) = &mut self.occlusion {
            occlusion.shut_doors.clear();
            occlusion.shut_doors.extend(shut);
        }
    }

    pub(super) fn look(&mut self, view: &View) {
        let frustum = *self.frustum.insert(view.frustum());
        let Some(occlusion) = &mut self.occlusion else { return };
        occlusion.look(view);
        let is_hidden = |(chunk, bounds)| !(frustum.intersects_aabb(bounds) && occlusion.sees_chunk(chunk));
        self.hidden_chunks.clear();
        self.hidden_chunks.extend(occlusion.chunks.iter().enumerate().map(is_hidden));
    }

    /// Whether a box that is in the picture is behind something.
    fn hides(&self, bounds: &Aabb) -> bool {
        self.occlusion.as_ref().is_some_and(|occlusion| !occlusion.sees(bounds))
    }

    pub(super) fn hidden_chunks(&self) -> &[bool] {
        &self.hidden_chunks
    }

    /// The cells and portals, once they are known.
    pub(super) fn visibility(&self) -> Option<&Visibility> {
        Some(&self.occlusion.as_ref()?.survey.rooms()?.visibility)
    }

    /// The share of the PVS that is baked, while that goes on.
    pub(super) fn baking(&self) -> Option<f32> {
        self.occlusion.as_ref()?.survey.progress()
    }
}

impl Occlusion {
    fn look(&mut self, view: &View) {
        self.survey.catch_up();
        let count = if view.projection() == Projection::Perspective { view.eyes().len() } else { 0 };
        self.glances.resize_with(count, Glance::default);
        for (Glance { view, depths, sight }, eye) in self.glances.iter_mut().zip(view.eyes()) {
            *view = Some(eye);
            depths.draw(&self.occluders, &Lens::new(eye.eye(), &eye.clip_from_eye(), eye.near()));
            if let Some(Rooms { visibility, .. }) = self.survey.rooms() {
                let is_shut = |door: u32| self.shut_doors.get(door as usize) == Some(&true);
                sight.look(visibility, &eye.clip_from_world(), is_shut);
            }
        }
    }

    fn sees_chunk(&self, chunk: usize) -> bool {
        let bounds = &self.chunks[chunk];
        self.any_eye_sees(bounds, |sight, rooms| sight.sees_in(&rooms.chunk_cells[chunk], bounds))
    }

    fn sees(&self, bounds: &Aabb) -> bool {
        self.any_eye_sees(bounds, |sight, rooms| sight.sees(&rooms.visibility, bounds))
    }

    fn any_eye_sees(&self, bounds: &Aabb, through_portals: impl Fn(&Sight, &Rooms) -> bool) -> bool {
        let sees = |Glance { view, depths, sight }: &Glance| {
            let mut raised = *bounds;
            raised.max.y += view.map_or(0.0, |view| self.ridge_error / view.pixels_per_metre(bounds.center()));
            self.survey.rooms().is_none_or(|rooms| through_portals(sight, rooms)) && depths.may_see(&raised)
        };
        self.glances.is_empty() || self.glances.iter().any(sees)
    }
}

/// What is drawn opaque from both sides, and never moves.
fn occluders(level: &Level, left_out: &[usize]) -> Occluders {
    let blocks_sight = |(index, mesh): &(usize, &Mesh)| {
        mesh.occludes && level.materials[mesh.material].alpha == AlphaMode::Opaque && !left_out.contains(index)
    };
    let meshes = level.meshes.iter().enumerate().filter(blocks_sight);
    Occluders::new(&meshes.flat_map(|(_, mesh)| mesh.triangle_corners()).collect::<Vec<_>>())
}

/// The meshes that are not drawn with the level: those of every door if `doors_move`, and else of the open ones, since
/// a door is modelled shut.
pub(super) fn unfixed_meshes(level: &Level, doors_move: bool) -> Vec<usize> {
    let doors = level.doors().filter(|door| doors_move || door.kind == MarkKind::Door { is_open: true });
    doors.flat_map(|door| &door.meshes).copied().collect()
}
