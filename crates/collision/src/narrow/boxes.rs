//! The gap between two oriented boxes in 3D, from their fifteen separating axes.
//!
//! The axis with the widest separation gives the gap if its features face each other squarely: a corner over a face, or
//! two edges that cross. Overlapping boxes are like that unless some of their sides are parallel.

use super::Gap;
use crate::pose::Frame;
use crate::vector::{Vec3, box_corner};

/// Edges whose sine has a smaller square are parallel, and the faces beside them give the same axes.
const PARALLEL: f64 = 1e-12;

#[derive(Clone, Copy)]
enum Axis {
    FirstFace(usize),
    SecondFace(usize),
    Edges(usize, usize),
}

/// For boxes of these half sizes, in the first's frame. `None` if the features don't face each other squarely.
pub(super) fn gap(first: Vec3, second: Vec3, frame: &Frame) -> Option<Gap> {
    let (distance, axis) = widest_separation(first, second, frame);
    let direction = match axis {
        Axis::FirstFace(axis) => Vec3::ith(axis, 1.0),
        Axis::SecondFace(axis) => frame.axis(axis),
        Axis::Edges(own, other) => Vec3::ith(own, 1.0).cross(&frame.axis(other)).normalize(),
    };
    let normal = direction * direction.dot(&frame.origin).signum();
    let (on_first, on_second) = (box_corner(first, normal), box_corner(second, frame.vector_in(-normal)));

    // Where the second's corner is once the gap has been closed.
    let closed = frame.point_out(on_second) - normal * distance;
    let is_within = |point: Vec3, half: Vec3, axis: usize| point[axis].abs() <= half[axis];
    let is_on_face =
        |point, half, axis: usize| is_within(point, half, (axis + 1) % 3) && is_within(point, half, (axis + 2) % 3);
    let point = match axis {
        Axis::FirstFace(axis) => is_on_face(closed, first, axis).then_some(closed)?,
        Axis::SecondFace(axis) => {
            is_on_face(frame.point_in(on_first + normal * distance), second, axis).then_some(on_first)?
        }
        Axis::Edges(own, other) => {
            let sideways = frame.axis(other).cross(&normal);
            let crossing = on_first + Vec3::ith(own, (closed - on_first).dot(&sideways) / sideways[own]);
            (is_within(crossing, first, own) && is_within(frame.point_in(crossing), second, other))
                .then_some(crossing)?
        }
    };
    Some(Gap { distance, normal, point })
}

/// Each box's shadow on an axis comes from the entries of the rotation (Gottschalk, Lin and Manocha, 1996).
#[inline]
fn widest_separation(first: Vec3, second: Vec3, frame: &Frame) -> (f64, Axis) {
    let (rotation, offset) = (&frame.rotation, frame.origin);
    let mut widest = (f64::NEG_INFINITY, Axis::FirstFace(0));
    let mut offer =
        |distance: f64, axis| widest = std::hint::select_unpredictable(distance > widest.0, (distance, axis), widest);
    for own in 0..3 {
        let (row, column) = (Vec3::new(rotation[(own, 0)], rotation[(own, 1)], rotation[(own, 2)]), frame.axis(own));
        offer(offset[own].abs() - first[own] - row.abs().dot(&second), Axis::FirstFace(own));
        offer(offset.dot(&column).abs() - second[own] - column.abs().dot(&first), Axis::SecondFace(own));

        let (next, last) = ((own + 1) % 3, (own + 2) % 3);
        for other in 0..3 {
            let (u, v) = (rotation[(next, other)], rotation[(last, other)]);
            let (after, before) = ((other + 1) % 3, (other + 2) % 3);
            let shadows = first[next] * v.abs()
                + first[last] * u.abs()
                + second[after] * row[before].abs()
                + second[before] * row[after].abs();
            let sine_squared = u * u + v * v;
            if sine_squared > PARALLEL {
                let distance = ((offset[last] * u - offset[next] * v).abs() - shadows) / sine_squared.sqrt();
                offer(distance, Axis::Edges(own, other));
            }
        }
    }
    widest
}
