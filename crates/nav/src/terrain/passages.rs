//! A bridge or a corridor is held at either end, so it has two chokes where Perkins' method finds one.

use std::collections::BTreeSet;

use throng_math::Vector2;

use super::triangulation::{Triangulation, next, previous};

/// A passage goes on while it is no wider than this many times its narrowest.
const FLARE: f32 = 1.15;
/// It ends at a way out to the side that is this share of its width.
const SIDE_DOOR: f32 = 0.5;

/// Replaces each wall in a passage that is `min_length` times as long as it is wide with one at each end. The ground
/// stands off the real walls by `margin`.
pub(super) fn wall_both_ends(ground: &Triangulation, walls: &mut Vec<usize>, min_length: f32, margin: f32) {
    let both_sides = |edge: usize| [Some(edge), ground.twin(edge)].into_iter().flatten();
    let mut taken: BTreeSet<usize> = walls.iter().copied().flat_map(both_sides).collect();
    for wall in std::mem::take(walls) {
        let ends: Vec<_> = both_sides(wall).map(|side| end_of_passage(ground, side, &mut taken)).collect();
        if ends.iter().map(|&(_, length)| length).sum::<f32>() > min_length * (ground.length(wall) + 2.0 * margin) {
            walls.extend(ends.into_iter().map(|(end, _)| end));
        } else {
            walls.push(wall);
        }
    }
}

/// Walks into the triangle of an edge and on while the way stays narrow. Returns the last edge, and how far off it is.
fn end_of_passage(ground: &Triangulation, first: usize, taken: &mut BTreeSet<usize>) -> (usize, f32) {
    let width = ground.length(first);
    let middle = |edge| ground.ends(edge)[0].lerp(&ground.ends(edge)[1], 0.5);
    let (mut entry, mut length, mut end) = (first, 0.0, (first, 0.0));
    loop {
        let room = |edge| ground.twin(edge).map_or(0.0, |_| ground.length(edge));
        let [a, b] = [next(entry), previous(entry)];
        let [exit, aside] = if room(a) >= room(b) { [a, b] } else { [b, a] };
        // Every other edge slants from a point on one wall to the next point on the other.
        let slant = ground.length(aside).min(width);
        let goes_on = room(exit) <= Vector2::new(FLARE * width, slant).norm();
        match ground.twin(exit) {
            Some(twin) if goes_on && room(aside) < SIDE_DOOR * width && taken.insert(exit) && taken.insert(twin) => {
                length += (middle(exit) - middle(entry)).norm();
                // The end is not put in the mouth, where the way only widens.
                if room(exit) <= room(entry).min(FLARE * width) {
                    end = (twin, length);
                }
                entry = twin;
            }
            _ => return end,
        }
    }
}
