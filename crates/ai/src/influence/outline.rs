//! Where a convex outline lies among the cells. A point on a border belongs to the cell above it, as a read has it.

use std::ops::RangeInclusive;

use throng_math::closest;

use super::lattice::{Block, Plan};

/// How far from a cell's centre a side still counts as in it, for all rounding. Cells.
const HALF_CELL: f32 = 0.501;

pub(super) type Side = [Plan; 2];

/// The cells of the box around some sides.
pub(super) fn block_around(sides: impl Iterator<Item = Side>) -> Block {
    sides.flatten().map(Block::at).reduce(Block::union).unwrap_or_default()
}

/// The columns of a window that an outline touches in one row.
fn columns_in(sides: &[Side], row: i32, window: Block) -> RangeInclusive<i32> {
    let (low, high) = (row as f32, row as f32 + 1.0);
    let (mut least, mut most) = (f32::INFINITY, f32::NEG_INFINITY);
    for &[start, end] in sides {
        // Two polygons go along their common side in opposite ways, and must round alike.
        let [from, to] = if start.y <= end.y { [start, end] } else { [end, start] };
        if from.y <= high && to.y >= low {
            let across = |y: f32| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
            let first = if from.y >= low { from.x } else { across(low) };
            let last = if to.y <= high { to.x } else { across(high) };
            (least, most) = (least.min(first).min(last), most.max(first).max(last));
        }
    }
    (least.floor() as i32).max(window.low[0])..=(most.floor() as i32).min(window.high[0])
}

/// The cells of a window that an outline touches, row by row.
pub(super) fn cells_under(sides: &[Side], window: Block) -> impl Iterator<Item = [i32; 2]> {
    let block = block_around(sides.iter().copied()).within(window);
    (block.low[1]..=block.high[1]).flat_map(move |row| columns_in(sides, row, window).map(move |column| [column, row]))
}

/// Of the part of an outline that is in a cell, the point nearest to the cell's centre, and its squared distance.
pub(super) fn nearest_to_center(sides: &[Side], [column, row]: [i32; 2]) -> (Plan, f32) {
    let center = Plan::new(column as f32 + 0.5, row as f32 + 0.5);
    if sides.iter().all(|&[start, end]| (end - start).perp(&(center - start)) <= 0.0) {
        return (center, 0.0);
    }
    let rated = |place: Plan| (place, (place - center).norm_squared());
    let nearer = |a: (Plan, f32), b: (Plan, f32)| if b.1 < a.1 { b } else { a };
    let on_side = |side| rated(closest::on_segment(center, side));
    let inside = sides.iter().filter_map(|&side| clip(side, center)).map(on_side).reduce(nearer);
    inside.or_else(|| sides.iter().copied().map(on_side).reduce(nearer)).unwrap_or(rated(center))
}

/// The part of a side that is in the cell with some centre, by Liang and Barsky's method.
fn clip([start, end]: Side, center: Plan) -> Option<Side> {
    let (along, offset) = (end - start, center - start);
    let (mut first, mut last) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        if along[axis] != 0.0 {
            let [a, b] = [-HALF_CELL, HALF_CELL].map(|border| (offset[axis] + border) / along[axis]);
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        } else if offset[axis].abs() > HALF_CELL {
            return None;
        }
    }
    (first <= last).then(|| [start + along * first, start + along * last])
}
