//! Cuts a simple polygon into convex parts: ear clipping, then Hertel and Mehlhorn's removal of needless diagonals,
//! which leaves at most four times the fewest parts possible. Every decision is an exact sign.

use std::collections::BTreeMap;

use throng_math::Point2;
use throng_spatial::turn;

use crate::ShapeError;
use crate::shape::check_points;
use crate::vector::ring;

/// One of the convex polygons that fill a larger one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConvexPart {
    /// Counter-clockwise.
    pub corners: Vec<Point2<f32>>,
    /// For the edge from each corner to the next, whether it is shared with another part and so is no real surface.
    pub is_internal: Vec<bool>,
}

/// Cuts a polygon into convex parts. Its corners may run either way and may repeat at once, but its outline must not
/// cross or touch itself.
pub fn decompose(outline: &[Point2<f32>]) -> Result<Vec<ConvexPart>, ShapeError> {
    check_points(outline)?;
    let corners = simple_ring(outline)?;
    let triangles = clip_ears(&corners).ok_or(ShapeError::Flat)?;
    let part = |indices: Vec<usize>| ConvexPart {
        corners: indices.iter().map(|&index| corners[index]).collect(),
        is_internal: ring(&indices).map(|[from, to]| to != (from + 1) % corners.len()).collect(),
    };
    Ok(merge(&corners, triangles).into_iter().map(part).collect())
}

/// The corners where the outline bends, counter-clockwise.
fn simple_ring(outline: &[Point2<f32>]) -> Result<Vec<Point2<f32>>, ShapeError> {
    let (numbers, edges): (Vec<_>, Vec<_>) = ring(outline).enumerate().filter(|(_, [from, to])| from != to).unzip();
    let bends = ring(&edges).map(|[[from, corner], [_, to]]| [from, corner, to]).filter(|&bend| turn(bend) != 0.0);
    // The least corner is on the hull, so the outline turns there the way that it runs.
    let place = |[_, corner, _]: &[Point2<f32>; 3]| (corner.x, corner.y);
    let least = bends.clone().reduce(|a, b| if place(&b) < place(&a) { b } else { a }).ok_or(ShapeError::Flat)?;
    for first in 0..edges.len() {
        let mut apart = first + 2..edges.len() - usize::from(first == 0);
        if let Some(second) = apart.find(|&second| meet(edges[first], edges[second])) {
            return Err(ShapeError::Crossing(numbers[first], numbers[second]));
        }
    }
    let mut corners: Vec<_> = bends.map(|[_, corner, _]| corner).collect();
    if turn(least) < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}

fn meet([a, b]: [Point2<f32>; 2], [c, d]: [Point2<f32>; 2]) -> bool {
    a.inf(&b) <= c.sup(&d)
        && c.inf(&d) <= a.sup(&b)
        && turn([a, b, c]) * turn([a, b, d]) <= 0.0
        && turn([c, d, a]) * turn([c, d, b]) <= 0.0
}

/// A simple polygon always has an ear: a corner whose triangle holds no other.
fn clip_ears(corners: &[Point2<f32>]) -> Option<Vec<Vec<usize>>> {
    let (mut left, mut triangles, mut start) = ((0..corners.len()).collect::<Vec<_>>(), Vec::new(), 0);
    while left.len() >= 3 {
        let triangle_at = |place: usize| [0, 1, 2].map(|step| left[(place + step) % left.len()]);
        let is_ear = |&place: &usize| {
            let triangle = triangle_at(place);
            let ear = triangle.map(|index| corners[index]);
            let holds = |index: usize| ring(&ear).all(|[from, to]| turn([from, to, corners[index]]) >= 0.0);
            turn(ear) > 0.0 && !left.iter().any(|index| !triangle.contains(index) && holds(*index))
        };
        let place = (start..start + left.len()).find(is_ear)?;
        triangles.push(triangle_at(place).to_vec());
        // Going on past the ear makes short diagonals, where a fan would make slivers.
        start = (place + 1) % left.len();
        left.remove(start);
    }
    Some(triangles)
}

/// Joins the two parts at each diagonal, if the result is convex.
fn merge(corners: &[Point2<f32>], mut parts: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut owners = BTreeMap::new();
    for (index, part) in parts.iter().enumerate() {
        owners.extend(ring(part).map(|edge| (edge, index)));
    }
    let mut diagonals: Vec<_> =
        owners.keys().copied().filter(|&[a, b]| a < b && owners.contains_key(&[b, a])).collect();
    let length = |[a, b]: [usize; 2]| (corners[a] - corners[b]).norm_squared();
    diagonals.sort_by(|&first, &second| length(second).total_cmp(&length(first)));

    for [a, b] in diagonals {
        let (kept, gone) = (owners[&[a, b]], owners[&[b, a]]);
        let walk = |part: usize, from: usize| {
            let corners = parts[part].iter().copied().cycle();
            corners.skip_while(move |&corner| corner != from).take(parts[part].len() - 1)
        };
        let joined: Vec<_> = walk(kept, b).chain(walk(gone, a)).collect();
        let bend_at =
            |place: usize| [joined.len() - 1, 0, 1].map(|step| corners[joined[(place + step) % joined.len()]]);
        if turn(bend_at(0)) >= 0.0 && turn(bend_at(parts[kept].len() - 1)) >= 0.0 {
            owners.extend(ring(&parts[gone]).map(|edge| (edge, kept)));
            (parts[kept], parts[gone]) = (joined, Vec::new());
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}
