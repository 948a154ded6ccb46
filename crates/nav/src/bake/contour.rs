//! Traces the outlines of a layer along the sides of its cells.

use super::heightfield::NONE;
use super::layers::Layer;
use super::window::{SOUTH, STEPS};
use crate::plan::Lattice;
use crate::tile::{BaseCorner, Border};

/// A closed line with the ground on its left: counter-clockwise round a layer, and clockwise round a hole in it.
pub(super) type Outline = Vec<BaseCorner>;

/// The corner of a cell at which its right-hand side begins, for each direction of travel.
const SIDE_STARTS: [Lattice; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];

pub(super) fn trace(layer: &Layer) -> Vec<Outline> {
    // Every outline runs south along the western side of some cell.
    let mut starts: Vec<Lattice> = layer.western_cells().collect();
    starts.sort_unstable();
    let mut is_traced = vec![false; starts.len()];
    let mut outlines = Vec::new();
    for index in 0..starts.len() {
        if !is_traced[index] {
            outlines.push(follow(layer, starts[index], |cell| {
                if let Ok(passed) = starts.binary_search(&cell) {
                    is_traced[passed] = true;
                }
            }));
        }
    }
    outlines
}

/// Walks with the right hand on the outline, and keeps a corner wherever it turns or its border changes.
fn follow(layer: &Layer, start: Lattice, mut pass_western_side: impl FnMut(Lattice)) -> Outline {
    let mut outline = Outline::new();
    let (mut cell, mut direction) = (start, SOUTH);
    let mut previous = None;
    loop {
        let right = (direction + 3) % 4;
        let is_open = layer.floors.has_room(layer.floors.link(layer.floor_at(cell), right));
        let border = if is_open { Border::Seam } else { Border::Wall };
        if previous.replace((direction, border)) != Some((direction, border)) {
            outline.push(BaseCorner { at: offset(cell, SIDE_STARTS[direction]), border });
        }
        if direction == SOUTH {
            pass_western_side(cell);
        }

        let ahead = offset(cell, STEPS[direction]);
        let round_the_corner = offset(ahead, STEPS[right]);
        (cell, direction) = if layer.floor_at(ahead) == NONE {
            (cell, (direction + 1) % 4)
        } else if layer.floor_at(round_the_corner) == NONE {
            (ahead, direction)
        } else {
            (round_the_corner, right)
        };
        // The start is the northernmost cell of its side, so the outline turns there.
        if (cell, direction) == (start, SOUTH) {
            return outline;
        }
    }
}

fn offset(cell: Lattice, by: Lattice) -> Lattice {
    [cell[0] + by[0], cell[1] + by[1]]
}
