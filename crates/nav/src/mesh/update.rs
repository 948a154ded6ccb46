//! Brings the live polygons into line with the base mesh, the volumes and the links.
//!
//! The pieces of a face follow from the face and the volumes that touch it, and from nothing that went before. So any
//! history of changes leaves the same mesh, and a change costs only the faces that it touches and their neighbours.

use std::{mem, slice};

use super::weld::Welder;
use super::{DEAD, NavMesh, Polygon};
use crate::base::{DeadEnds, Served};
use crate::carve::{Carver, Carving, Mark, Turn};
use crate::ground::Ground;
use crate::reach::Flood;

/// What has become of a face.
#[derive(Clone)]
pub(crate) struct FaceState {
    /// The polygon that it is while it is whole. That is kept for it meanwhile, so its handle comes back with it.
    pub home: u32,
    /// The volumes that cut it, in order.
    pub volumes: Vec<Turn>,
    pub carving: Option<Box<Carving>>,
    /// The polygon that each piece of the carving is.
    pub pieces: Vec<u32>,
}

impl FaceState {
    #[inline]
    pub(crate) fn polygons(&self) -> &[u32] {
        if self.carving.is_some() { &self.pieces } else { slice::from_ref(&self.home) }
    }
}

/// The working space of a change, kept for the next.
#[derive(Clone, Default)]
pub(super) struct Workshop {
    carver: Carver,
    welder: Welder,
    flood: Flood,
    /// A carving whose buffers can be used again.
    spare: Option<Box<Carving>>,
    /// The signature and the polygon of each piece that a face had.
    former: Vec<(u64, u32)>,
    /// The polygons whose sides are to be worked out.
    rewired: Vec<u32>,
}

impl NavMesh {
    /// Follows a change of the links or the base mesh, which can open a dead end anywhere. The links at some places
    /// are anchored anew, and some faces are cut anew.
    pub(crate) fn rechart(&mut self, links: &[usize], faces: &[u32]) {
        links.iter().for_each(|&place| self.anchor_link(place));
        self.links.file_by_face(self.faces.len());
        self.dead_ends = DeadEnds::new(&self.base, |face| self.links.faces_joined_to(face));
        self.update(faces);
        self.signpost_gates();
        links.iter().for_each(|&place| self.settle_link(place));
        self.charted_at = self.revision;
    }

    /// Tells every gate which places it may be on the way to.
    fn signpost_gates(&mut self) {
        for (face, state) in self.faces.iter().enumerate() {
            let serves = |beyond: u32| {
                let mut sides = self.base.faces[face].sides.clone().map(|side| side as usize);
                let side = sides.find(|&side| self.base.sides[side].neighbor == self.polygons[beyond as usize].face);
                side.filter(|_| state.carving.is_none()).map_or(Served::ALL, |side| self.dead_ends.served[side])
            };
            for &polygon in state.polygons() {
                self.gates.signpost(polygon, self.dead_ends.order[face], serves);
            }
        }
    }

    /// Follows a change of the volumes that cut some faces.
    pub(crate) fn update(&mut self, faces: &[u32]) {
        self.revision += 1;
        let mut shop = self.workshop.take().unwrap_or_default();
        shop.rewired.clear();
        for &face in faces {
            self.recut(face, &mut shop);
        }
        for &face in faces {
            self.enlist_round(face, &mut shop.rewired);
        }
        for &polygon in &shop.rewired {
            shop.welder.weld(self, polygon);
            let live = &mut self.polygons[polygon as usize];
            self.sides.replace(&mut live.sides, &shop.welder.sides);
            self.gates.replace(polygon, self.dead_ends.order[live.face as usize], &shop.welder.gates);
        }
        for &polygon in &shop.rewired {
            self.gates.pair(polygon);
        }
        for &face in faces {
            self.settle_links_on(face);
        }
        self.regions.relabel(&self.gates, &shop.rewired, &mut shop.flood);
        self.workshop = Some(shop);
    }

    /// Cuts a face anew. Pieces that come out as they were keep their polygons.
    fn recut(&mut self, face: u32, shop: &mut Workshop) {
        let state = &mut self.faces[face as usize];
        let (home, mut pieces) = (state.home, mem::take(&mut state.pieces));
        shop.former.clear();
        if let Some(old) = state.carving.take() {
            shop.former.extend(old.pieces.iter().map(|piece| piece.signature).zip(pieces.drain(..)));
            shop.former.sort_unstable();
            shop.spare = Some(old);
        }

        let carving = (!state.volumes.is_empty()).then(|| {
            let mut carving = shop.spare.take().unwrap_or_default();
            shop.carver.carve(self, face, &mut carving);
            carving
        });
        if let Some(carving) = &carving {
            self.empty(home);
            for (piece, number) in carving.pieces.iter().zip(0..) {
                let same = shop.former.binary_search_by_key(&piece.signature, |&(signature, _)| signature);
                let polygon = same.map_or_else(|_| self.take_vacancy(), |at| shop.former.remove(at).1);
                self.fill(polygon, face, number, piece.signature, piece.mark);
                pieces.push(polygon);
            }
        } else {
            self.fill(home, face, 0, self.base.faces[face as usize].signature, Mark::default());
        }
        for &(_, polygon) in &shop.former {
            self.vacate(polygon);
        }
        let state = &mut self.faces[face as usize];
        (state.carving, state.pieces) = (carving, pieces);
    }

    /// Lists the polygons of a face, and those of other faces that lie along it.
    fn enlist_round(&mut self, face: u32, rewired: &mut Vec<u32>) {
        let mut enlist = |polygon: u32| {
            if mem::replace(&mut self.polygons[polygon as usize].rewired_at, self.revision) != self.revision {
                rewired.push(polygon);
            }
        };
        self.faces[face as usize].polygons().iter().copied().for_each(&mut enlist);
        for side in self.base.faces[face as usize].sides.clone().map(|side| side as usize) {
            match self.faces.get(self.base.sides[side].neighbor as usize) {
                Some(FaceState { carving: Some(carving), pieces, .. }) => {
                    carving.edges_on(self.base.twins[side]).for_each(|edge| enlist(pieces[edge.piece as usize]));
                }
                Some(whole) => enlist(whole.home),
                None => {}
            }
        }
    }

    pub(super) fn take_vacancy(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            let (ground, mark) = (Ground::level(0.0), Mark::default());
            self.polygons.push(Polygon {
                generation: DEAD,
                sides: 0..0,
                ground,
                face: 0,
                piece: 0,
                mark,
                rewired_at: 0,
            });
            self.regions.forget(self.polygons.len() as u32 - 1);
            self.polygons.len() as u32 - 1
        })
    }

    fn fill(&mut self, polygon: u32, face: u32, piece: u32, signature: u64, mark: Mark) {
        let live = &mut self.polygons[polygon as usize];
        self.live_count += usize::from(live.generation == DEAD);
        (live.generation, live.ground) = (signature as u32 | 1, self.base.faces[face as usize].ground.clone());
        (live.face, live.piece, live.mark) = (face, piece, mark);
    }

    fn empty(&mut self, polygon: u32) {
        let live = &mut self.polygons[polygon as usize];
        if mem::replace(&mut live.generation, DEAD) != DEAD {
            self.live_count -= 1;
            self.sides.replace(&mut live.sides, &[]);
            self.gates.replace(polygon, 0, &[]);
            self.regions.forget(polygon);
        }
    }

    pub(super) fn vacate(&mut self, polygon: u32) {
        self.empty(polygon);
        self.vacant.push(polygon);
    }

    /// Whether a polygon is there, has the gates that it had at some revision, and has gained no link.
    pub(crate) fn is_unchanged_since(&self, polygon: u32, revision: u64) -> bool {
        let is_as_wired = |live: &Polygon| live.generation != DEAD && live.rewired_at <= revision;
        self.charted_at <= revision
            && self.polygons.get(polygon as usize).is_some_and(is_as_wired)
            && !self.has_gained_leaps_since(polygon, revision)
    }
}
