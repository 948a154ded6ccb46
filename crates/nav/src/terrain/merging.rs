//! Merges regions whose choke is hardly narrower than they are. The three shares are Perkins'.

use super::voronoi::{Narrow, Voronoi};
use crate::graph::DisjointSets;

/// Two regions merge if their choke's radius is above this share of the smaller one's, or that of the larger one's.
const OF_SMALLER: f32 = 0.9;
const OF_LARGER: f32 = 0.85;
/// A region with just two chokes merges through the wider if that is above this share of its radius. Unlike
/// Perkins, we merge a dead end by the same rule, or a base would lose its bays.
const OF_THOROUGHFARE: f32 = 0.7;

/// The sides of triangles that span the chokes which are left.
pub(super) fn surviving_chokes(voronoi: &Voronoi<'_>, mut narrows: Vec<Narrow>, min_radius: f32) -> Vec<usize> {
    narrows.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    let mut regions = Regions { voronoi, sets: DisjointSets::new(voronoi.nodes.len()) };
    for narrow in &narrows {
        let [smaller, larger] = regions.beside(narrow).map(|region| voronoi.nodes[region].radius);
        if smaller < min_radius || narrow.radius > (OF_SMALLER * smaller).min(OF_LARGER * larger) {
            regions.merge(narrow);
        }
    }
    while regions.merge_thoroughfares(&mut narrows) {}
    narrows.into_iter().map(|narrow| narrow.edge).collect()
}

/// Sets of region nodes. Each is known by its node with the most room.
struct Regions<'a> {
    voronoi: &'a Voronoi<'a>,
    sets: DisjointSets,
}

impl Regions<'_> {
    /// The smaller and the larger region at a choke.
    fn beside(&mut self, narrow: &Narrow) -> [usize; 2] {
        let [a, b] = narrow.between.map(|node| self.sets.root(node));
        if self.voronoi.nodes[a].radius <= self.voronoi.nodes[b].radius { [a, b] } else { [b, a] }
    }

    fn merge(&mut self, narrow: &Narrow) {
        let [smaller, larger] = self.beside(narrow);
        self.sets.join(larger, smaller);
    }

    /// Drops the chokes that no longer part two regions, and makes one pass over the rest, which are sorted widest
    /// first. Returns whether it merged any.
    fn merge_thoroughfares(&mut self, narrows: &mut Vec<Narrow>) -> bool {
        narrows.retain(|narrow| self.sets.root(narrow.between[0]) != self.sets.root(narrow.between[1]));
        let sides: Vec<[usize; 2]> = narrows.iter().map(|narrow| self.beside(narrow)).collect();
        let mut choke_counts = vec![0_usize; self.voronoi.nodes.len()];
        sides.as_flattened().iter().for_each(|&region| choke_counts[region] += 1);

        // A region that has met its wider choke, or has merged, waits for the next pass.
        let mut has_merged = false;
        for (narrow, sides) in narrows.iter().zip(sides) {
            let gives_way = |&region: &usize| {
                (1..=2).contains(&choke_counts[region])
                    && narrow.radius > OF_THOROUGHFARE * self.voronoi.nodes[region].radius
            };
            if sides.iter().any(gives_way) {
                self.merge(narrow);
                has_merged = true;
            }
            sides.into_iter().for_each(|region| choke_counts[region] = 0);
        }
        has_merged
    }
}
