//! Lower bounds from landmarks (Goldberg and Harrelson, 2005): two places are at least as far apart as their
//! distances to a third differ. Unlike a straight line, the bound knows of walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::subgoals::{Link, Subgoals};

/// How many landmarks each connected part has. A subgoal's distances fill a cache line.
const COUNT: usize = 16;
/// Distances are cut off here, which keeps every bound true and every difference in range.
const FARTHEST: i32 = 1 << 30;

/// How far a place is from each landmark of its part.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Distances([i32; COUNT]);

impl Distances {
    const UNKNOWN: Self = Self([FARTHEST; COUNT]);

    /// No path between the two places costs less.
    #[inline]
    pub(super) fn bound(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).fold(0, |most, (a, b)| most.max((a - b).abs())) as u32
    }
}

#[derive(Clone)]
pub(super) struct Landmarks {
    distances: Vec<Distances>,
}

impl Landmarks {
    /// Puts each landmark as far as can be from those before it. `parts` has each subgoal's connected part.
    pub(super) fn new(graph: &Subgoals, parts: &[u32]) -> Self {
        let mut by_part = Vec::from_iter(0..parts.len());
        by_part.sort_by_key(|&subgoal| parts[subgoal]);
        let farthest = |gaps: &[i32]| -> Vec<usize> {
            let members = by_part.chunk_by(|&a, &b| parts[a] == parts[b]);
            members.filter_map(|members| members.iter().copied().max_by_key(|&subgoal| gaps[subgoal])).collect()
        };
        let mut distances = vec![Distances::UNKNOWN; parts.len()];
        let mut gaps = distances_from(graph, &farthest(&vec![0; parts.len()]));
        for landmark in 0..COUNT {
            for (subgoal, distance) in distances_from(graph, &farthest(&gaps)).into_iter().enumerate() {
                distances[subgoal].0[landmark] = distance;
                gaps[subgoal] = if landmark == 0 { distance } else { gaps[subgoal].min(distance) };
            }
        }
        Self { distances }
    }

    #[inline]
    pub(super) fn of(&self, subgoal: u32) -> &Distances {
        &self.distances[subgoal as usize]
    }

    /// The distances of a cell that has these ways onto the graph.
    pub(super) fn through(&self, entries: &[Link]) -> Distances {
        let mut least = Distances::UNKNOWN;
        for entry in entries {
            for (least, distance) in least.0.iter_mut().zip(self.of(entry.to).0) {
                *least = (distance + entry.cost as i32).min(*least);
            }
        }
        least
    }
}

/// Dijkstra's search, from one subgoal of each part.
fn distances_from(graph: &Subgoals, sources: &[usize]) -> Vec<i32> {
    let mut distances = vec![FARTHEST; graph.cells.len()];
    sources.iter().for_each(|&source| distances[source] = 0);
    let mut frontier: BinaryHeap<_> = sources.iter().map(|&source| Reverse((0, source as u32))).collect();
    while let Some(Reverse((so_far, subgoal))) = frontier.pop() {
        if so_far > distances[subgoal as usize] {
            continue;
        }
        for link in graph.links(subgoal) {
            let distance = so_far + link.cost as i32;
            if distance < distances[link.to as usize] {
                distances[link.to as usize] = distance;
                frontier.push(Reverse((distance, link.to)));
            }
        }
    }
    distances
}
