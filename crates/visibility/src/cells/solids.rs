//! What is indoors, among brushes. As in Quake's compiler, a first tree of all their sides is flooded from the
//! entities, so that the tree of the cells need only have the sides that can be seen.

use std::collections::VecDeque;

use throng_jobs::Jobs;

use crate::Brush;
use crate::geometry::{Bounds, Vec3, winding};
use crate::graph::Enclosure;
use crate::partition::{Face, Opening, Partition, Role, Space, Tiling};
use crate::tree::{NOWHERE, Tree};

/// How far a leaf may stick out of a brush and still be solid, in tolerances.
const SOLID_OVERLAP: f64 = 3.0;
/// How far from a leaf's middle to its corners it is sampled.
const SAMPLE_SHARE: f64 = 0.9;

/// The space that gets cells: what the inside points can reach if the level is sealed, or else all that isn't solid.
pub(super) struct Interior {
    tree: Tree,
    /// For each leaf.
    is_open: Vec<bool>,
    tolerance: f64,
    pub(super) enclosure: Enclosure,
}

impl Interior {
    pub(super) fn new(brushes: &[&Brush], insides: &[Vec3], space: Space, jobs: &Jobs) -> Self {
        let partition = Partition::new(sides(brushes), space, Tiling::Whole, jobs);
        let is_empty = empty_leaves(&partition, brushes, jobs);
        let mut openings = partition.openings(jobs);
        openings.retain(|opening| {
            opening.leaves.iter().all(|&leaf| leaf == NOWHERE || is_empty[leaf as usize])
                && winding::is_wider_than(&opening.corners, space.tolerance)
        });

        let seeds = insides.iter().map(|&point| (partition.tree.leaf_at(point), point));
        let seeds: Vec<_> = seeds.filter(|&(leaf, _)| leaf == NOWHERE || is_empty[leaf as usize]).collect();
        let (is_open, enclosure) = match flood(&seeds, &openings, partition.leaf_count) {
            _ if seeds.is_empty() => (is_empty, Enclosure::Open),
            Ok(reached) => (reached, Enclosure::Sealed),
            Err(way) => (is_empty, Enclosure::Leaking(way.into_iter().map(Vec3::to_point).collect())),
        };
        Self { tree: partition.tree, is_open, tolerance: space.tolerance, enclosure }
    }

    /// The brushes' sides that face the interior, each cut down to the hull of its parts that do.
    pub(super) fn surface(&self, brushes: &[&Brush], jobs: &Jobs) -> Vec<Face> {
        let trimmed = jobs.map(&sides(brushes), |side| {
            let lift = side.plane.normal * (2.0 * SOLID_OVERLAP * self.tolerance);
            let lifted: Vec<Vec3> = side.corners.iter().map(|&corner| corner + lift).collect();
            let mut exposed = Vec::new();
            self.tree.for_each_part(self.tree.root, &lifted, 0.0, &mut |leaf, part| {
                if self.is_open(leaf) && winding::is_wider_than(part, self.tolerance) {
                    exposed.extend(part.iter().map(|&corner| corner - lift));
                }
            });
            side.part(winding::hull(exposed, &side.plane, 0.1 * self.tolerance))
        });
        trimmed.into_iter().flatten().collect()
    }

    /// Whether a convex volume that the surface doesn't cross is in the interior. A sliver along a wall counts as in.
    pub(super) fn reaches_into(&self, corners: &[Vec3]) -> bool {
        let center = winding::center(corners);
        corners.iter().any(|&corner| self.is_open(self.tree.leaf_at(center.lerp(corner, SAMPLE_SHARE))))
    }

    fn is_open(&self, leaf: u32) -> bool {
        leaf != NOWHERE && self.is_open[leaf as usize]
    }
}

fn sides(brushes: &[&Brush]) -> Vec<Face> {
    let sides = brushes.iter().flat_map(|brush| &brush.sides);
    sides.map(|(plane, corners)| Face::in_plane(*plane, corners.clone(), Role::Side)).collect()
}

/// For each leaf, whether no brush holds all of it.
fn empty_leaves(partition: &Partition, brushes: &[&Brush], jobs: &Jobs) -> Vec<bool> {
    let corners = partition.leaf_corners(jobs);
    let margin = SOLID_OVERLAP * partition.space.tolerance;
    let mut is_empty = vec![true; partition.leaf_count];
    for brush in brushes {
        partition.tree.for_each_in_box(&Bounds::around(brush.corners()).grown(margin), |leaf| {
            if leaf != NOWHERE && is_empty[leaf as usize] && brush.contains(&corners[leaf as usize], margin) {
                is_empty[leaf as usize] = false;
            }
        });
    }
    is_empty
}

/// The leaves that some seeds reach, or the way through the fewest leaves from one of them to the void.
fn flood(seeds: &[(u32, Vec3)], openings: &[Opening], leaf_count: usize) -> Result<Vec<bool>, Vec<Vec3>> {
    let mut exits = vec![Vec::new(); leaf_count];
    for opening in openings {
        let [front, back] = opening.leaves;
        for (from, to) in [(front, back), (back, front)].into_iter().filter(|&(from, _)| from != NOWHERE) {
            exits[from as usize].push((to, opening));
        }
    }
    // For each leaf that was reached: where it was entered, and from which other.
    let mut entries: Vec<Option<(Vec3, Option<u32>)>> = vec![None; leaf_count];
    let mut queue: VecDeque<_> = seeds.iter().map(|&(leaf, point)| (leaf, (point, None))).collect();
    while let Some((leaf, entry)) = queue.pop_front() {
        if leaf == NOWHERE {
            let steps = std::iter::successors(Some(entry), |&(_, from)| entries[from? as usize]);
            let mut way: Vec<Vec3> = steps.map(|(point, _)| point).collect();
            way.reverse();
            return Err(way);
        }
        if entries[leaf as usize].is_none() {
            entries[leaf as usize] = Some(entry);
            let onward = exits[leaf as usize].iter();
            queue.extend(onward.map(|&(to, opening)| (to, (winding::center(&opening.corners), Some(leaf)))));
        }
    }
    Ok(entries.iter().map(Option::is_some).collect())
}
