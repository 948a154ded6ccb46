//! Puts a base mesh under the live one: the first, or one with other tiles. Only the faces that differ from the last
//! one's are cut anew, and only the links near them are anchored anew.

use std::collections::BTreeSet;
use std::mem;

use throng_math::Aabb;

use super::update::FaceState;
use super::{NavMesh, Side, WALL};
use crate::base::{Base, Source};
use crate::tile::Grid;
use crate::{BakeSettings, plan};

/// The face of the last base mesh that had the same corners as one of the new.
#[derive(Clone, Copy)]
struct Forebear {
    face: u32,
    /// Whether it had the same ground and the same neighbours too.
    is_alike: bool,
}

impl NavMesh {
    pub(crate) fn new(settings: BakeSettings, grid: Grid, source: Source) -> Self {
        let mut navmesh = Self {
            base: Base::new(&source, grid, &settings),
            settings,
            grid,
            source,
            volumes: Default::default(),
            links: Default::default(),
            unbaked: BTreeSet::new(),
            dead_ends: Default::default(),
            faces: Vec::new(),
            polygons: Vec::new(),
            vacant: Vec::new(),
            live_count: 0,
            sides: Default::default(),
            gates: Default::default(),
            regions: Default::default(),
            tolerance: 0.0,
            revision: 0,
            charted_at: 0,
            workshop: None,
        };
        navmesh.adopt_base(&vec![None; navmesh.base.faces.len()]);
        navmesh
    }

    /// Follows a change of the source. Faces that have the corners they had keep their polygons.
    pub(crate) fn rebase(&mut self) {
        let old = mem::replace(&mut self.base, Base::new(&self.source, self.grid, &self.settings));
        self.adopt_base(&forebears(&old, &self.base));
    }

    fn adopt_base(&mut self, forebears: &[Option<Forebear>]) {
        let (mut renumbered, mut changed) = (vec![None; self.faces.len()], Vec::new());
        self.inherit_states(forebears);
        for (forebear, face) in forebears.iter().zip(0..) {
            let state = &mut self.faces[face as usize];
            if let Some(Forebear { face: old, is_alike: true }) = *forebear {
                renumbered[old as usize] = Some(face);
                state.polygons().iter().for_each(|&polygon| self.polygons[polygon as usize].face = face);
            } else {
                state.volumes.clear();
                changed.push(face);
            }
        }

        let bounds = self.bounds();
        let farthest =
            if bounds.is_empty() { 0.0 } else { bounds.min.xz().coords.amax().max(bounds.max.xz().coords.amax()) };
        let tolerance = plan::rounding_at(farthest, self.grid.cell_size);
        // What covers or blocks a link is judged with the tolerance, so no anchor outlives that.
        if mem::replace(&mut self.tolerance, tolerance) != tolerance {
            renumbered.clear();
        }

        let extent = changed.iter().fold(Aabb::EMPTY, |extent, &face| extent.union(self.base.index.bounds_of(face)));
        self.deal_out_volumes(&extent);
        let loose = self.carry_anchors_over(&renumbered, &extent);
        self.rechart(&loose, &changed);
    }

    /// Gives each face the state of its forebear, or a new one, and frees the polygons of the faces that are gone.
    fn inherit_states(&mut self, forebears: &[Option<Forebear>]) {
        let mut former: Vec<_> = mem::take(&mut self.faces).into_iter().map(Some).collect();
        let kept: Vec<_> = forebears.iter().map(|&forebear| former[forebear?.face as usize].take()).collect();
        for state in former.into_iter().flatten() {
            state.pieces.into_iter().chain([state.home]).for_each(|polygon| self.vacate(polygon));
        }
        for state in kept {
            let new =
                || FaceState { home: self.take_vacancy(), volumes: Vec::new(), carving: None, pieces: Vec::new() };
            let state = state.unwrap_or_else(new);
            self.faces.push(state);
        }
    }
}

/// For each face of a new base mesh. No old face is the forebear of two.
fn forebears(old: &Base, new: &Base) -> Vec<Option<Forebear>> {
    let mut unclaimed: BTreeSet<_> = old.faces.iter().map(|face| face.signature).zip(0..).collect();
    let mut claim = |signature: u64| {
        let &key = unclaimed.range((signature, 0)..=(signature, u32::MAX)).next()?;
        unclaimed.take(&key).map(|(_, face)| face)
    };
    let claimed: Vec<Option<u32>> = new.faces.iter().map(|face| claim(face.signature)).collect();

    let forebear = |(&face, heir): (&Option<u32>, u32)| {
        let face = face?;
        let was = old.sides_of(face).iter().map(|side| (side.start, Some(side.neighbor)));
        let behind = |side: &Side| if side.neighbor == WALL { Some(WALL) } else { claimed[side.neighbor as usize] };
        let is_alike = old.faces[face as usize].ground.is_copy_of(&new.faces[heir as usize].ground)
            && was.eq(new.sides_of(heir).iter().map(|side| (side.start, behind(side))));
        Some(Forebear { face, is_alike })
    };
    claimed.iter().zip(0..).map(forebear).collect()
}
