//! Samples a navmesh.
//!
//! The cells cut each polygon into pieces, and pieces that meet inside a cell make one sample. Two samples are linked
//! if a polygon runs from one into the other. So the samples hang together just as the ground does, however narrow a
//! door or thin a wall, and it doesn't matter how the ground was cut into polygons.

use std::iter;

use throng_math::{Point3, Vector3};
use throng_nav::{Location, NavMesh, PolygonId};

use super::ground::{Ground, Heir};
use super::lattice::{Block, Lattice, Plan, STEPS};
use super::outline::{self, Side};

/// How far in from a corner a polygon is looked for, at most. Metres.
const INSET: f32 = 0.05;

/// The part of one polygon in one cell.
#[derive(Clone)]
struct Piece {
    polygon: PolygonId,
    cell: [i32; 2],
    /// Its point nearest to the cell's centre, and the squared distance between the two.
    place: Plan,
    gap: f32,
    /// That place on the ground.
    position: Point3<f32>,
    /// The piece before it in its cell.
    previous: Option<u32>,
    /// A piece of the same sample. The one nearest to the centre leads itself.
    leader: u32,
    /// The slot of its sample, and the one that stood for that ground before. Only a leader has them.
    slot: Option<u32>,
    forebear: Option<u32>,
}

/// Scratch space.
#[derive(Clone, Default)]
pub(super) struct Survey {
    /// The cells that are sampled, and those around, whose samples they are linked to.
    window: Block,
    pieces: Vec<Piece>,
    /// The last piece of each cell of the window.
    lasts: Vec<Option<u32>>,
    sides: Vec<Side>,
}

impl Survey {
    /// Replaces the samples of a block and their straight links. `polygons` has each polygon and the block around it.
    pub(super) fn run(
        &mut self,
        navmesh: &NavMesh,
        polygons: &[(PolygonId, Block)],
        block: Block,
        ground: &mut Ground,
        heirs: &mut Vec<Heir>,
    ) {
        let (lattice, window) = (ground.lattice, block.grown().within(ground.lattice.whole()));
        let polygons = || polygons.iter().filter(|(_, around)| around.meets(window)).map(|&(polygon, _)| polygon);
        self.window = window;
        self.pieces.clear();
        self.lasts.clear();
        self.lasts.resize(window.place_of(window.high) + 1, None);

        polygons().for_each(|polygon| self.cut(navmesh, polygon, lattice));
        polygons().for_each(|polygon| self.merge(navmesh, polygon, lattice));
        self.place_samples(block, ground, heirs);
        polygons().for_each(|polygon| self.link(navmesh, polygon, ground));
    }

    fn trace(&mut self, navmesh: &NavMesh, polygon: PolygonId, lattice: Lattice) {
        self.sides.clear();
        self.sides.extend(sides_of(navmesh, polygon, lattice));
    }

    fn cut(&mut self, navmesh: &NavMesh, polygon: PolygonId, lattice: Lattice) {
        let Some(foothold) = foothold(navmesh, polygon) else { return };
        self.trace(navmesh, polygon, lattice);
        for cell in outline::cells_under(&self.sides, self.window) {
            let (place, gap) = outline::nearest_to_center(&self.sides, cell);
            let position = navmesh.slide(foothold, lattice.to_world(place)).position();
            let leader = self.pieces.len() as u32;
            let previous = self.lasts[self.window.place_of(cell)].replace(leader);
            self.pieces.push(Piece {
                polygon,
                cell,
                place,
                gap,
                position,
                previous,
                leader,
                slot: None,
                forebear: None,
            });
        }
    }

    /// Gives the pieces on both sides of each of a polygon's openings one leader.
    fn merge(&mut self, navmesh: &NavMesh, polygon: PolygonId, lattice: Lattice) {
        for edge in navmesh.edges(polygon) {
            let Some(neighbor) = edge.neighbor else { continue };
            let side = [[edge.start, edge.end].map(|end| lattice.to_plan(end))];
            for cell in outline::cells_under(&side, self.window) {
                if let (Some(a), Some(b)) = (self.leader(polygon, cell), self.leader(neighbor, cell)) {
                    let rank = |piece: &Piece| (piece.gap, piece.place.x, piece.place.y);
                    let (first, second) = if rank(&self.pieces[a]) <= rank(&self.pieces[b]) { (a, b) } else { (b, a) };
                    self.pieces[second].leader = first as u32;
                }
            }
        }
    }

    /// The leader of a polygon's piece in a cell of the window.
    fn leader(&self, polygon: PolygonId, cell: [i32; 2]) -> Option<usize> {
        let piece = |index: u32| &self.pieces[index as usize];
        let mut in_cell = iter::successors(self.lasts[self.window.place_of(cell)], |&index| piece(index).previous);
        let mut index = in_cell.find(|&index| piece(index).polygon == polygon)?;
        while piece(index).leader != index {
            index = piece(index).leader;
        }
        Some(index as usize)
    }

    /// Makes a sample of each leader in the block, and finds the samples that those around it already have.
    fn place_samples(&mut self, block: Block, ground: &mut Ground, heirs: &mut Vec<Heir>) {
        let lattice = ground.lattice;
        for piece in leaders(&mut self.pieces) {
            piece.forebear = if block.contains(piece.cell) {
                ground.sample_near(piece.position)
            } else {
                ground.nearest_of(ground.samples_in(lattice.number(piece.cell)), piece.position)
            };
        }
        for cell in self.window.cells() {
            if block.contains(cell) {
                ground.empty(lattice.number(cell), heirs);
            } else {
                let leads_in = |way: usize| block.contains([cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]]);
                ground.relink(lattice.number(cell), |ground, slot| {
                    std::array::from_fn(|way| if leads_in(way) { 0 } else { ground.links[slot as usize][way] })
                });
            }
        }
        for piece in leaders(&mut self.pieces) {
            if block.contains(piece.cell) {
                piece.slot = ground.add(lattice.number(piece.cell), piece.position);
                heirs.extend(piece.slot.map(|slot| (slot, piece.forebear)));
            } else {
                piece.slot = piece.forebear;
            }
        }
    }

    /// Links the samples on both sides of each border that a polygon lies across.
    fn link(&mut self, navmesh: &NavMesh, polygon: PolygonId, ground: &mut Ground) {
        self.trace(navmesh, polygon, ground.lattice);
        let sample = |cell| self.pieces[self.leader(polygon, cell)?].slot;
        let mut join = |[column, row]: [i32; 2], way: usize| {
            let beyond = [column + STEPS[way][0], row + STEPS[way][1]];
            if self.window.contains(beyond)
                && let (Some(from), Some(to)) = (sample([column, row]), sample(beyond))
            {
                ground.join(ground.lattice.number([column, row]), way, [from, to]);
            }
        };
        // The polygon is convex, so its pieces in two cells that are side by side always meet.
        for cell in outline::cells_under(&self.sides, self.window) {
            join(cell, 0);
            join(cell, 1);
        }
    }
}

fn leaders(pieces: &mut [Piece]) -> impl Iterator<Item = &mut Piece> {
    pieces.iter_mut().zip(0..).filter(|(piece, index)| piece.leader == *index).map(|(piece, _)| piece)
}

pub(super) fn sides_of(navmesh: &NavMesh, polygon: PolygonId, lattice: Lattice) -> impl Iterator<Item = Side> {
    navmesh.edges(polygon).map(move |edge| [edge.start, edge.end].map(|end| lattice.to_plan(end)))
}

/// A place in a polygon, from which a slide finds the height of any other. It is looked for by a corner, since only the
/// corners' heights are known and the middle may be a hill.
fn foothold(navmesh: &NavMesh, polygon: PolygonId) -> Option<Location> {
    let corners = || navmesh.edges(polygon).map(|edge| edge.start);
    let first = corners().next()?;
    let inward = corners().map(|corner| corner - first).sum::<Vector3<f32>>() / corners().count() as f32;
    navmesh.nearest(first + inward.cap_magnitude(INSET))
}
