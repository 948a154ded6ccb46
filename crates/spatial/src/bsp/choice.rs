//! Which plane a node takes.
//!
//! A query is taken to fall evenly in the node's cell, so a side costs its share of the volume times the work left
//! there (Naylor, 1993). A large empty side costs nothing, and is cut off early however lopsided that makes the tree.

use super::cell::Cell;
use super::piece::{Divider, Piece, Placing};
use crate::solids::{Point, Vector, edges, extent};

/// How many pieces offer their own planes, besides the largest.
const FACES_TRIED: usize = 6;
/// How many pieces offer the planes that stand on their edges.
const EDGES_TRIED: usize = 3;
/// A plane that takes no piece out of the way must cut off this share of the cell.
const LEAST_EMPTY_SHARE: f64 = 0.2;
/// From this depth on, planes are chosen to finish soon, which bounds the stack that queries need.
const HURRY_FROM_DEPTH: usize = 64;

/// The cheapest of a few likely planes, or `None` if there are no pieces.
pub(super) fn choose(pieces: &[Piece], cell: &Cell, depth: usize, tolerance: f64) -> Option<Divider> {
    if let [only] = pieces {
        return Some(only.plane);
    }
    let priced = candidates(pieces, cell).into_iter().filter_map(|divider| {
        let tally = Tally::new(pieces, &divider, tolerance);
        let cost = if depth < HURRY_FROM_DEPTH {
            tally.expected_cost(cell.share_in_front(&divider))?
        } else {
            tally.front.max(tally.back) as f64
        };
        Some((cost, divider))
    });
    cheapest(priced)
}

fn cheapest<T>(priced: impl Iterator<Item = (f64, T)>) -> Option<T> {
    priced.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, choice)| choice)
}

/// The faces of a convex mesh never divide each other, and alone would make a chain as long as the mesh. Planes across
/// the axes and planes that stand on edges do divide them.
fn candidates(pieces: &[Piece], cell: &Cell) -> Vec<Divider> {
    let sample = |count: usize| {
        let stride = pieces.len().div_ceil(count).max(1);
        pieces.iter().skip(stride / 2).step_by(stride)
    };
    let mut dividers: Vec<_> = sample(FACES_TRIED).map(|piece| piece.plane).collect();
    if pieces.len() > FACES_TRIED {
        let largest = pieces.iter().map(|piece| (piece.area(), piece)).max_by(|(a, _), (b, _)| a.total_cmp(b));
        dividers.extend(largest.map(|(_, piece)| piece.plane));
        dividers.extend(sample(EDGES_TRIED).filter_map(on_longest_edge));
        dividers.extend((0..3).flat_map(|axis| across_axis(pieces, cell, axis)));
    }
    dividers
}

fn on_longest_edge(piece: &Piece) -> Option<Divider> {
    let length = |(from, to): &(Point, Point)| (to - from).norm_squared();
    let (from, to) = edges(&piece.corners).max_by(|a, b| length(a).total_cmp(&length(b)))?;
    Divider::new(from, (to - from).cross(&piece.plane.normal))
}

/// Two planes across an axis: the one that halves the pieces, and the cheapest where a piece begins or ends.
fn across_axis(pieces: &[Piece], cell: &Cell, axis: usize) -> impl Iterator<Item = Divider> {
    let (mut starts, mut ends): (Vec<_>, Vec<_>) =
        pieces.iter().map(|piece| extent(piece.corners.iter().copied(), axis)).unzip();
    starts.sort_unstable_by(f64::total_cmp);
    ends.sort_unstable_by(f64::total_cmp);
    let (low, high) = extent(cell.corners(), axis);
    let priced = starts.iter().chain(&ends).filter_map(|&place| {
        let total = pieces.len();
        let back = starts.partition_point(|&start| start < place);
        let front = total - ends.partition_point(|&end| end <= place);
        let tally = Tally { total, front, back, crossing: (front + back).saturating_sub(total) };
        Some((tally.expected_cost(((high - place) / (high - low)).clamp(0.0, 1.0))?, place))
    });
    let places = cheapest(priced).into_iter().chain([starts[starts.len() / 2]]);
    places.filter_map(move |place| Divider::new(Vector::ith(axis, place).into(), Vector::ith(axis, 1.0)))
}

/// How many pieces a plane would leave on each side; one that crosses it counts on both.
struct Tally {
    total: usize,
    front: usize,
    back: usize,
    crossing: usize,
}

impl Tally {
    fn new(pieces: &[Piece], divider: &Divider, tolerance: f64) -> Self {
        let (mut front, mut back, mut crossing) = (0, 0, 0);
        for piece in pieces {
            match piece.placing(divider, tolerance) {
                Placing::Front => front += 1,
                Placing::Back => back += 1,
                Placing::Crossing => crossing += 1,
                Placing::Coplanar => {}
            }
        }
        Self { total: pieces.len(), front: front + crossing, back: back + crossing, crossing }
    }

    /// `None` if the plane gets the build no further.
    fn expected_cost(&self, front_share: f64) -> Option<f64> {
        let sides = [(self.front, front_share), (self.back, 1.0 - front_share)];
        let simplifies = self.front.max(self.back) < self.total;
        let clears = sides.iter().any(|&(count, share)| count == 0 && share >= LEAST_EMPTY_SHARE);
        // A line through a surface of n pieces passes near about √n of them.
        let work: f64 = sides.iter().map(|&(count, share)| share * (count as f64).sqrt()).sum();
        let growth = 1.0 + self.crossing as f64 / self.total as f64;
        (simplifies || clears).then_some(work * growth)
    }
}
