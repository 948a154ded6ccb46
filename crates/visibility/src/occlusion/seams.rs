//! Which triangles lie along each edge of each triangle.
//!
//! Edge `e` of triangle `t` has the number `3 t + e`, and is the one that faces corner `e`.

use throng_math::{Aabb, Point3};
use throng_spatial::{Bvh, SpatialQuery};

use super::Triangle;

/// Edges that are within this many metres of each other are joined. Far from the origin, rounding adds to it.
const WELD: f32 = 1e-4;
/// The most neighbours that one edge keeps, which bounds the work on a heap of identical triangles.
const MOST_NEIGHBORS: usize = 32;

/// Another triangle's edge that runs along a stretch of this one.
#[derive(Clone, Copy, Debug)]
struct Neighbor {
    edge: u32,
    /// The stretch, in lengths of this edge.
    from: f32,
    to: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Seams {
    /// Where each edge's neighbours begin, and last where they all end.
    starts: Vec<u32>,
    /// Those of one edge are in order along it.
    neighbors: Vec<Neighbor>,
}

impl Seams {
    pub(super) fn of(triangles: &[Triangle]) -> Self {
        let ends = |&[a, b, c]: &Triangle| [[b, c], [c, a], [a, b]];
        let edges: Vec<[Point3<f32>; 2]> = triangles.iter().flat_map(ends).collect();
        let mut pairs = Vec::new();
        let loose = join_twins(&edges, &mut pairs);
        join_overlaps(&edges, &loose, &mut pairs);

        pairs.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.from.total_cmp(&b.1.from)));
        let mut starts = vec![0; edges.len() + 1];
        pairs.iter().for_each(|&(edge, _)| starts[edge as usize + 1] += 1);
        (1..starts.len()).for_each(|edge| starts[edge] += starts[edge - 1]);
        Self { starts, neighbors: pairs.into_iter().map(|(_, neighbor)| neighbor).collect() }
    }

    /// Whether all of an edge has a neighbour that `carries_on`, which is given a triangle and its far corner.
    #[inline]
    pub(super) fn is_sealed(&self, triangle: usize, edge: usize, carries_on: impl Fn(usize, usize) -> bool) -> bool {
        let [start, end] = [0, 1].map(|next| self.starts[3 * triangle + edge + next] as usize);
        let mut reach = 0.0;
        for &Neighbor { edge, from, to } in &self.neighbors[start..end] {
            if from <= reach && to > reach && carries_on(edge as usize / 3, edge as usize % 3) {
                reach = to;
            }
        }
        reach >= 1.0
    }
}

/// Pairs the edges that have the same two ends, and returns the rest.
fn join_twins(edges: &[[Point3<f32>; 2]], pairs: &mut Vec<(u32, Neighbor)>) -> Vec<u32> {
    let name = |ends: &[Point3<f32>; 2]| {
        // Adding zero makes -0 and 0 alike.
        let [a, b] = ends.map(|end| [end.x, end.y, end.z].map(|number| (number + 0.0).to_bits()));
        [a.min(b), a.max(b)]
    };
    let mut named: Vec<_> = edges.iter().map(name).zip(0_u32..).collect();
    named.sort_unstable();

    let mut loose = Vec::new();
    for twins in named.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, edge)] = twins {
            loose.push(*edge);
        }
        for &(_, own) in twins {
            let others = twins.iter().filter(|&&(_, edge)| edge != own).take(MOST_NEIGHBORS);
            pairs.extend(others.map(|&(_, edge)| (own, Neighbor { edge, from: 0.0, to: 1.0 })));
        }
    }
    loose
}

/// Pairs the loose edges that share a stretch, as at a T-junction.
fn join_overlaps(edges: &[[Point3<f32>; 2]], loose: &[u32], pairs: &mut Vec<(u32, Neighbor)>) {
    let around = |&edge: &u32| Aabb::around(edges[edge as usize]).grown(tolerance(edges[edge as usize]));
    let boxes: Vec<Aabb> = loose.iter().map(around).collect();
    let tree = Bvh::new(&boxes).expect("the boxes are few, and in range");
    for (&own, bounds) in loose.iter().zip(&boxes) {
        let most = pairs.len() + MOST_NEIGHBORS;
        tree.for_each_in_box(bounds, |other| {
            let edge = loose[other];
            if edge / 3 != own / 3 && pairs.len() < most {
                let stretch = shared_stretch(edges[own as usize], edges[edge as usize]);
                pairs.extend(stretch.map(|[from, to]| (own, Neighbor { edge, from, to })));
            }
        });
    }
}

fn tolerance([a, b]: [Point3<f32>; 2]) -> f32 {
    WELD + a.coords.amax().max(b.coords.amax()) * f32::EPSILON
}

/// The part of `own` that `other` runs along, in lengths of `own` and widened by the tolerance.
fn shared_stretch(own: [Point3<f32>; 2], other: [Point3<f32>; 2]) -> Option<[f32; 2]> {
    let (along, tolerance) = ((own[1] - own[0]).cast::<f64>(), f64::from(tolerance(own)));
    let ends = other.map(|end| end.cast::<f64>() - own[0].cast::<f64>());
    let [first, second] = ends.map(|end| end.dot(&along) / along.norm_squared());
    let (from, to, slack) = (first.min(second).max(0.0), first.max(second).min(1.0), tolerance / along.norm());
    let is_close_at = |share: f64| {
        let on_other = ends[0].lerp(&ends[1], (share - first) / (second - first));
        (on_other - along * share).norm() <= tolerance
    };
    (to - from > slack && is_close_at(from) && is_close_at(to)).then_some([(from - slack) as f32, (to + slack) as f32])
}
