//! Turns the staircases of traced walls into straight lines (Douglas and Peucker, 1973). Seams stay as they are, so
//! that both sides agree on them, and no outline comes to cross or touch another.

use super::contour::Outline;
use crate::plan::{self, Lattice, Point, lattice_side};
use crate::tile::Border;

/// How far a straightened wall may move toward the obstacle, eating into the agent's clearance. In cells.
const MAX_GAIN: f32 = 0.75;
/// How far it may move the other way, giving up ground. In cells.
const MAX_LOSS: f32 = 2.0;

pub(super) fn straighten(outlines: &[Outline]) -> Vec<Outline> {
    let mut chords = Vec::new();
    for (index, outline) in outlines.iter().enumerate() {
        let anchors = anchors(outline);
        for (&from, &to) in plan::ring_pairs(&anchors) {
            let to = if to > from { to } else { to + outline.len() };
            Chord::new(outlines, index, from, to).refine(outlines, &mut chords);
        }
    }
    while split_collisions(outlines, &mut chords) {}

    chords.sort_unstable_by_key(|chord| (chord.outline, chord.from));
    let corner = |chord: &Chord| outlines[chord.outline][chord.from % outlines[chord.outline].len()];
    chords.chunk_by(|a, b| a.outline == b.outline).map(|ring| ring.iter().map(corner).collect()).collect()
}

/// The corners that must stay, in order: the ends of seams, or two far apart if there is no seam.
fn anchors(outline: &Outline) -> Vec<usize> {
    let count = outline.len();
    let is_seam = |index: usize| outline[index % count].border == Border::Seam;
    let mut anchors: Vec<usize> = (0..count).filter(|&index| is_seam(index) || is_seam(index + count - 1)).collect();
    if anchors.is_empty() {
        anchors.extend((0..count).min_by_key(|&index| outline[index].at));
        anchors.extend((0..count).max_by_key(|&index| outline[index].at));
        anchors.sort_unstable();
    }
    anchors
}

/// A straight line in place of the corners between two of an outline. Indices may run past its end, and wrap.
#[derive(Clone, Copy)]
struct Chord {
    outline: usize,
    from: usize,
    to: usize,
    ends: [Lattice; 2],
}

impl Chord {
    fn new(outlines: &[Outline], outline: usize, from: usize, to: usize) -> Self {
        let corners = &outlines[outline];
        Self { outline, from, to, ends: [from, to].map(|index| corners[index % corners.len()].at) }
    }

    /// Adds this chord, or as many parts of it as it takes to stay near the outline. Splitting alone leaves corners
    /// that later splits made needless, so each part is joined to those before it if it can be.
    fn refine(self, outlines: &[Outline], chords: &mut Vec<Chord>) {
        let first = chords.len();
        let mut pending = vec![self];
        while let Some(mut chord) = pending.pop() {
            if let Some(corner) = chord.straying_corner(outlines) {
                pending.extend(chord.split(outlines, corner).into_iter().rev());
                continue;
            }
            while let Some(before) = chords[first..].last() {
                let joined = Self::new(outlines, self.outline, before.from, chord.to);
                if joined.straying_corner(outlines).is_some() {
                    break;
                }
                chords.pop();
                chord = joined;
            }
            chords.push(chord);
        }
    }

    /// The corner to split at, if the chord strays too far or is no line at all.
    fn straying_corner(&self, outlines: &[Outline]) -> Option<usize> {
        let (corner, error) = self.worst_corner(outlines)?;
        (error > 1.0 || self.ends[0] == self.ends[1]).then_some(corner)
    }

    fn split(self, outlines: &[Outline], corner: usize) -> [Self; 2] {
        [(self.from, corner), (corner, self.to)].map(|(from, to)| Self::new(outlines, self.outline, from, to))
    }

    /// The skipped corner that strays most, and its squared distance as a share of what is allowed.
    fn worst_corner(&self, outlines: &[Outline]) -> Option<(usize, f32)> {
        let corners = &outlines[self.outline];
        let to_point = |[x, z]: Lattice| Point::new(x as f32, z as f32);
        let [start, end] = self.ends.map(to_point);
        let error = |index: usize| {
            let corner = to_point(corners[index % corners.len()].at);
            let allowed = if plan::side(start, end, corner) > 0.0 { MAX_GAIN } else { MAX_LOSS };
            plan::distance_squared(corner, plan::closest_on_segment(start, end, corner)) / (allowed * allowed)
        };
        (self.from + 1..self.to).map(|index| (index, error(index))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn extent(&self, axis: usize) -> (i32, i32) {
        let [start, end] = self.ends.map(|end| end[axis]);
        (start.min(end), start.max(end))
    }

    /// Whether two chords have more in common than one end.
    fn collides_with(&self, other: &Self) -> bool {
        let ([a, b], [c, d]) = (self.ends, other.ends);
        let straddles = |[from, to]: [Lattice; 2], [p, q]: [Lattice; 2]| {
            lattice_side(from, to, p).signum() * lattice_side(from, to, q).signum() < 0
        };
        let is_inside = |[from, to]: [Lattice; 2], point: Lattice| {
            from.min(to) < point && point < from.max(to) && lattice_side(from, to, point) == 0
        };
        (straddles([a, b], [c, d]) && straddles([c, d], [a, b]))
            || [c, d].into_iter().any(|end| is_inside([a, b], end))
            || [a, b].into_iter().any(|end| is_inside([c, d], end))
            || [a, b] == [c, d]
            || [a, b] == [d, c]
    }
}

/// Splits each chord that collides with another, and says whether there were any. It must come to an end, since the
/// traced outlines don't collide.
fn split_collisions(outlines: &[Outline], chords: &mut Vec<Chord>) -> bool {
    chords.sort_by_key(|chord| chord.extent(0));
    let mut collides = vec![false; chords.len()];
    for (index, chord) in chords.iter().enumerate() {
        let ((_, east), (north, south)) = (chord.extent(0), chord.extent(1));
        let nearby = chords.iter().enumerate().skip(index + 1).take_while(|(_, other)| other.extent(0).0 <= east);
        for (other_index, other) in nearby {
            if other.extent(1).0 <= south && other.extent(1).1 >= north && chord.collides_with(other) {
                (collides[index], collides[other_index]) = (true, true);
            }
        }
    }

    for index in (0..collides.len()).rev().filter(|&index| collides[index]) {
        if let Some((corner, _)) = chords[index].worst_corner(outlines) {
            for half in chords.swap_remove(index).split(outlines, corner) {
                half.refine(outlines, chords);
            }
        }
    }
    chords.len() > collides.len()
}
