//! Leaves into cells, and openings into portals. A cell is the leaves of one tile that are joined within it, so the
//! two sides of a wall are different cells whatever its shape, and a hole in it only makes them one.

use throng_jobs::Jobs;

use crate::Visibility;
use crate::geometry::{Plane, Vec3, winding};
use crate::graph::Portal;
use crate::partition::{Opening, Partition};
use crate::tree::NOWHERE;

/// Beside a door, openings merge only if their hull is no larger than this times their area, lest it span the door.
const TIGHT_HULL: f64 = 1.05;
/// Soup has thousands of closed pockets, such as the insides of props. They share this many cells.
const MOST_POCKETS: u32 = 64;

pub(super) fn join(partition: &Partition, is_open: &[bool], jobs: &Jobs) -> Visibility {
    let tolerance = partition.space.tolerance;
    let mut openings = partition.openings(jobs);
    openings.retain(|opening| {
        opening.leaves.iter().all(|&leaf| leaf != NOWHERE && is_open[leaf as usize])
            && winding::is_wider_than(&opening.corners, tolerance)
    });
    let (mut between_tiles, within_tiles): (Vec<_>, Vec<_>) =
        openings.into_iter().partition(|opening| partition.is_structural(opening.node));

    let mut groups = Groups((0..partition.leaf_count as u32).collect());
    for opening in &within_tiles {
        groups.unite(opening.leaves);
    }
    let (cells, cell_count) = number_cells(&mut groups, is_open, &between_tiles);

    for opening in &mut between_tiles {
        opening.leaves = opening.leaves.map(|leaf| cells[leaf as usize]);
    }
    between_tiles.sort_by_key(|opening| (opening.node, opening.leaves, opening.door));
    let mut portals = Vec::new();
    for shared in between_tiles.chunk_by(|a, b| (a.node, a.leaves) == (b.node, b.leaves)) {
        merge(shared, &partition.tree.nodes[shared[0].node as usize].plane, tolerance, &mut portals);
    }
    Visibility::new(partition.tree.renumbered(|leaf| cells[leaf as usize]), cell_count, portals, tolerance)
}

/// The cell of each leaf, and how many there are. The pockets, which have no portal, come last.
fn number_cells(groups: &mut Groups, is_open: &[bool], between_tiles: &[Opening]) -> (Vec<u32>, usize) {
    let mut has_portal = vec![false; is_open.len()];
    for leaf in between_tiles.iter().flat_map(|opening| opening.leaves) {
        has_portal[groups.first(leaf) as usize] = true;
    }
    let all_joined = has_portal.iter().filter(|&&has| has).count() as u32;
    let (mut cells, mut joined, mut pockets) = (Vec::with_capacity(is_open.len()), 0, 0);
    for leaf in 0..is_open.len() {
        let first = groups.first(leaf as u32) as usize;
        if !is_open[leaf] {
            cells.push(NOWHERE);
        } else if first < leaf {
            cells.push(cells[first]);
        } else if has_portal[leaf] {
            cells.push(joined);
            joined += 1;
        } else {
            cells.push(all_joined + pockets % MOST_POCKETS);
            pockets += 1;
        }
    }
    (cells, (all_joined + pockets.min(MOST_POCKETS)) as usize)
}

/// Makes portals of the openings that two cells share in one plane: as a rule one for each door, and one for the rest.
fn merge(shared: &[Opening], plane: &Plane, tolerance: f64, portals: &mut Vec<Portal>) {
    let has_door = shared.iter().any(|opening| opening.door.is_some());
    let hull = |openings: &[Opening]| -> Vec<Vec3> {
        winding::hull(openings.iter().flat_map(|opening| opening.corners.iter().copied()), plane, 0.1 * tolerance)
    };
    for alike in shared.chunk_by(|a, b| a.door == b.door) {
        let Opening { leaves, door, .. } = alike[0];
        let area: f64 = alike.iter().map(|opening| winding::area(&opening.corners)).sum();
        let stay_apart = has_door && door.is_none() && winding::area(&hull(alike)) > TIGHT_HULL * area;
        let merged = alike.chunks(if stay_apart { 1 } else { alike.len() });
        portals.extend(merged.map(|openings| Portal::new(*plane, &hull(openings), leaves, door)));
    }
}

/// Disjoint sets of leaves. Each leaf names an earlier one of its set, or itself if it is the first.
struct Groups(Vec<u32>);

impl Groups {
    fn first(&mut self, mut leaf: u32) -> u32 {
        while self.0[leaf as usize] != leaf {
            self.0[leaf as usize] = self.0[self.0[leaf as usize] as usize];
            leaf = self.0[leaf as usize];
        }
        leaf
    }

    fn unite(&mut self, leaves: [u32; 2]) {
        let [a, b] = leaves.map(|leaf| self.first(leaf));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
