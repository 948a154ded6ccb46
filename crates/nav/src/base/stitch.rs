//! Finds who is behind each edge. Seams are cut wherever the other side has a corner, so that in the base mesh every
//! edge is a wall or has exactly one neighbour, which has the same edge the other way round.

use super::Face;
use crate::BakeSettings;
use crate::ground::Ground;
use crate::mesh::{Side, WALL};
use crate::plan::{self, Lattice};
use crate::tile::{Border, Grid, Tile};

/// The most seams over one another that are told apart. It bounds the work that a hostile file can ask for.
const MAX_STACKED_SEAMS: usize = 2048;
/// Both sides of a seam sample the same cells, so their grounds agree, while floors over one another are at least an
/// agent's height apart. This share of that height tells the two cases apart.
const MAX_RISE_SHARE: f32 = 0.75;

/// An edge of a base polygon, in the grid's cells.
struct BaseEdge<'a> {
    start: Lattice,
    end: Lattice,
    border: Border,
    polygon: u32,
    /// The tile's number and the layer's.
    layer: (usize, u32),
    ground: &'a Ground,
}

/// The part of a base edge that has a certain polygon behind it.
struct Opening {
    edge: usize,
    start: Lattice,
    end: Lattice,
    neighbor: u32,
}

pub(super) fn join(tiles: &[Tile], grid: Grid, settings: &BakeSettings) -> (Vec<Face>, Vec<Side>) {
    let edges = base_edges(tiles, grid);
    let mut openings = Vec::new();
    pair_inner_edges(&edges, &mut openings);
    pair_seams(&edges, grid, settings.agent_height, &mut openings);
    openings.sort_by_key(|opening| {
        let from = edges[opening.edge].start;
        (opening.edge, from[0].abs_diff(opening.start[0]) + from[1].abs_diff(opening.start[1]))
    });

    let (mut faces, mut sides) = (Vec::new(), Vec::new());
    let mut openings = openings.into_iter().peekable();
    let mut numbers = 0..;
    for ring in edges.chunk_by(|a, b| a.polygon == b.polygon) {
        let first = sides.len() as u32;
        let mut add = |start: Lattice, end: Lattice, neighbor: u32| {
            if start != end {
                sides.push(Side::new(grid.to_world(start), grid.to_world(end), neighbor));
            }
        };
        for (edge, number) in ring.iter().zip(&mut numbers) {
            let mut reached = edge.start;
            while let Some(opening) = openings.next_if(|opening| opening.edge == number) {
                add(reached, opening.start, WALL);
                add(opening.start, opening.end, opening.neighbor);
                reached = opening.end;
            }
            add(reached, edge.end, WALL);
        }
        let corners = ring.iter().map(|edge| grid.to_world(edge.start));
        faces.push(Face::new(first..sides.len() as u32, ring[0].ground.clone(), corners));
    }
    (faces, sides)
}

fn base_edges(tiles: &[Tile], grid: Grid) -> Vec<BaseEdge<'_>> {
    let mut edges = Vec::new();
    let mut numbers = 0..;
    for (tile_number, tile) in tiles.iter().enumerate() {
        let [x, z] = grid.tile_corner(tile.key);
        for (base, polygon) in tile.polygons.iter().zip(&mut numbers) {
            edges.extend(plan::ring_pairs(&base.corners).map(|(start, end)| BaseEdge {
                start: [x + start.at[0], z + start.at[1]],
                end: [x + end.at[0], z + end.at[1]],
                border: start.border,
                polygon,
                layer: (tile_number, base.layer),
                ground: &base.ground,
            }));
        }
    }
    edges
}

/// Opens the part of edge `a` from `start` to `end`, and the same part of edge `b`, which runs the other way.
fn open(edges: &[BaseEdge], [a, b]: [usize; 2], [start, end]: [Lattice; 2], openings: &mut Vec<Opening>) {
    openings.push(Opening { edge: a, start, end, neighbor: edges[b].polygon });
    openings.push(Opening { edge: b, start: end, end: start, neighbor: edges[a].polygon });
}

fn pair_inner_edges(edges: &[BaseEdge], openings: &mut Vec<Opening>) {
    let inner = edges.iter().enumerate().filter(|(_, edge)| edge.border == Border::Inner);
    let mut keyed: Vec<_> =
        inner.map(|(index, edge)| ((edge.layer, edge.start.min(edge.end), edge.start.max(edge.end)), index)).collect();
    keyed.sort_unstable();
    for same in keyed.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, a), (_, b)] = *same
            && edges[a].start == edges[b].end
        {
            open(edges, [a, b], [edges[a].start, edges[a].end], openings);
        }
    }
}

/// A seam as a stretch of a grid line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    /// The axis that it runs along, and its place on the other.
    line: (usize, i32),
    /// The part that has no neighbour yet.
    low: i32,
    high: i32,
    is_rising: bool,
    edge: usize,
}

impl Stretch {
    fn of(index: usize, edge: &BaseEdge) -> Self {
        let axis = usize::from(edge.start[0] == edge.end[0]);
        let (from, to) = (edge.start[axis], edge.end[axis]);
        let line = (axis, edge.start[1 - axis]);
        Self { line, low: from.min(to), high: from.max(to), is_rising: from < to, edge: index }
    }

    fn at(&self, along: i32) -> Lattice {
        if self.line.0 == 0 { [along, self.line.1] } else { [self.line.1, along] }
    }
}

/// Sweeps along each grid line, and gives each seam the one facing it that is nearest in height.
fn pair_seams(edges: &[BaseEdge], grid: Grid, agent_height: f32, openings: &mut Vec<Opening>) {
    let seams = edges.iter().enumerate().filter(|(_, edge)| edge.border == Border::Seam);
    let mut stretches: Vec<Stretch> = seams.map(|(index, edge)| Stretch::of(index, edge)).collect();
    stretches.sort_unstable();

    let mut waiting: Vec<Stretch> = Vec::new();
    for mut stretch in stretches {
        waiting.retain(|other| other.line == stretch.line && other.high > stretch.low.max(other.low));
        waiting.truncate(MAX_STACKED_SEAMS);
        let rise_to = |other: &Stretch| {
            let ends = [stretch.low, stretch.high.min(other.high)].map(|along| grid.to_world(stretch.at(along)));
            let middle = plan::along(ends[0], ends[1], 0.5);
            (edges[stretch.edge].ground.height_at(middle) - edges[other.edge].ground.height_at(middle)).abs()
        };
        let facing =
            waiting.iter_mut().filter(|other| other.is_rising != stretch.is_rising && other.low <= stretch.low);
        let nearest = facing.map(|other| (rise_to(other), other)).min_by(|a, b| a.0.total_cmp(&b.0));

        if let Some((_, other)) = nearest.filter(|&(rise, _)| rise < agent_height * MAX_RISE_SHARE) {
            let high = stretch.high.min(other.high);
            let pair = if stretch.is_rising { [stretch.edge, other.edge] } else { [other.edge, stretch.edge] };
            open(edges, pair, [stretch.at(stretch.low), stretch.at(high)], openings);
            (stretch.low, other.low) = (high, high);
        }
        waiting.push(stretch);
    }
}
